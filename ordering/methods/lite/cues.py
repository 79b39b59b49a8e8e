"""Word lists for lite's features: connectives, pronouns and other function words."""


def _phrases(listed: str) -> frozenset[str]:
    return frozenset(phrase.replace("_", " ") for phrase in listed.split())


_CONTRAST = """however but yet nevertheless nonetheless instead conversely unfortunately though whereas rather
    by_contrast in_contrast on_the_other on_the_contrary even_so despite_this alternatively otherwise"""
_RESULT = """therefore thus hence consequently accordingly thereby as_a_result as_such this_means which_means
    for_this_reason for_these_reasons because_of_this that_is_why this_is_why it_follows in_this_way"""
_ADDITION = """also moreover furthermore additionally similarly likewise besides equally in_addition as_well
    what_is_more too again meanwhile"""
_EXAMPLE = (
    "for_example for_instance e.g. an_example one_example in_particular specifically namely in_fact indeed"
)
_SUMMARY = (
    "finally lastly ultimately overall eventually in_conclusion in_short in_sum in_the_end to_sum at_last"
)
_NEXT = "second secondly third thirdly fourth next then later afterwards subsequently soon after_that"

# What a sentence may begin with. The longest phrase wins.
OPENERS = {
    "contrast": _phrases(_CONTRAST + " still"),
    "result": _phrases(_RESULT + " so"),
    "addition": _phrases(_ADDITION + " and further or nor plus another"),
    "example": _phrases(_EXAMPLE + " take consider"),
    "summary": _phrases(_SUMMARY),
    "first point": _phrases("first firstly initially at_first to_begin the_first"),
    "next point": _phrases(_NEXT + " the_second the_third"),
    "condition": _phrases("if when while whilst although even unless because since as by without once after"),
    "he or she": _phrases("he she his her"),
    "they": _phrases("they their"),
    "it": _phrases("it its"),
    "this": _phrases("this these that those such both"),
    "the": _phrases("the"),
    "we or I": _phrases("we our i my"),
}

# What a sentence may hold anywhere.
CUES = {
    "contrast": _phrases(_CONTRAST),
    "result": _phrases(_RESULT),
    "addition": _phrases(_ADDITION),
    "example": _phrases(_EXAMPLE),
    "sequence": _phrases(_SUMMARY + " " + _NEXT),
    "comparison": _phrases("other another same similar latter former further additional either neither"),
    "he or she": _phrases("he she his her him"),
    "they": _phrases("they their them"),
    "it": _phrases("it its"),
    "this": _phrases("this these such"),
    "we or I": _phrases("we our us i my me you your"),
    "the": _phrases("the"),
    "a": _phrases("a an"),
    "possibility": _phrases("would could will may might"),
    "obligation": _phrases("should must ought need needs"),
    "negation": _phrases("not no never cannot nothing none"),
    "past": _phrases("was were had did"),
    "present": _phrases("is are has have"),
    "speech": _phrases("said says told added according_to"),
    "question": _phrases("?"),
    "comma": _phrases(","),
    "aside": _phrases("( : ;"),
    "quotation": _phrases('"'),
}

DEMONSTRATIVES = _phrases("this these such those")
TITLES = _phrases("mr mrs ms dr")

FUNCTION_WORDS = _phrases(
    """a an the this that these those such some any each every all both either neither no none other another
    many much more most few less several own same one i me my we us our you your he him his she her it its they
    them their itself themselves himself herself who whom whose which what when where why how there here
    be am is are was were been being have has had having do does did can cannot could will would shall should
    may might must ought not never nor and or but yet so if unless because since as while whilst although though
    whereas whether than then of in on at to for from by with without within into onto about over under between
    among through during before after against across despite upon up down out off per also too very just only
    even still already again now often always however therefore thus hence moreover furthermore instead rather
    indeed 's 're 've 'll 'd 'm said says mr mrs ms dr"""
)
