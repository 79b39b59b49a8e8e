"""The rule resolver's word lists, all in lower case. They are model-written."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each form, and the pronoun that it agrees with.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
    )
    for form in forms.split()
}
DEFINITE = _words("the this that these those both")

MALE = _words(
    """mr sir lord king prince duke emperor sheikh pope man boy father dad son brother husband uncle nephew
    grandfather grandson boyfriend gentleman widower monk businessman spokesman"""
)
FEMALE = _words(
    """mrs ms miss dame lady queen princess duchess baroness empress woman girl mother mum mom daughter sister
    wife aunt niece grandmother granddaughter girlfriend widow nun actress waitress businesswoman spokeswoman
    chairwoman"""
)
TITLES = _words("mr mrs ms miss dr prof sir dame lord lady")
PEOPLE = (
    MALE
    | FEMALE
    | _words(
        """actor adviser advisor agent aide ambassador analyst architect artist assistant athlete attorney
        author baby banker bishop boss broker candidate captain chairman champion chancellor chef chief child
        citizen coach colleague commander commissioner consultant cousin critic customer dealer defendant
        defender delegate deputy designer detective diplomat director doctor driver editor employee engineer
        executive expert farmer founder friend governor guest historian inspector journalist judge lawyer
        leader manager mayor minister musician neighbor neighbour nurse officer official owner painter parent
        passenger patient person pilot player poet policeman politician premier president priest prisoner
        professor prosecutor pupil reporter representative researcher resident sailor secretary senator
        singer soldier source speaker spokesperson student surgeon suspect teacher teenager trader treasurer
        veteran victim visitor winner witness worker writer"""
    )
)
PERSON_ENDINGS = ("ologist", "ntist", "omist", "ician")

# What a named organisation or place may be called afterwards.
ORGANISATIONS = _words("company firm group organisation organization corporation")
PLACES = _words("country nation city town")
# Singular nouns that can speak, and that may be "they".
COLLECTIVES = ORGANISATIONS | _words(
    """administration agency airline army association audience band bank board club commission committee
    council couple court crew crowd department family government jury ministry party police staff team
    union"""
)
COMPANY_ENDINGS = _words("inc corp co ltd plc llc ag sa nv gmbh")

SPEECH = _words("say add tell announce explain note report state warn")
# Verbs whose "it" stands for nothing, or for a clause that follows.
WEATHER = _words("rain snow drizzle hail")
SEEMING = _words("seem appear happen emerge remain become take turn follow matter")
NEGATIONS = _words("not never no n't")
