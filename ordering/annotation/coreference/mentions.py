"""Finds a sentence's mentions: pronouns, names and descriptions.

A mention lists the forms by which a later one may refer to it, and the forms that it takes itself. So
"Anna Berg" answers to "berg" and "Berg" seeks it, while "Berg" does not answer to "anna berg".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ordering.annotation.coreference import word_lists
from ordering.annotation.coreference.tree import SUBJECTS, Tree

_NAMED = ("PERSON", "ORGANIZATION", "LOCATION")
_QUANTITIES = frozenset(("DATE", "TIME", "DURATION", "SET", "MONEY", "PERCENT", "NUMBER", "ORDINAL"))
_NOT_REFERRING = frozenset(("compound", "flat", "fixed", "amod", "nummod", "obl:tmod", "nmod:tmod"))
_SPEAKING_IT = "it said"  # a pronoun of its own: a bank can be this "it", and a loan cannot
_PERSON = frozenset(("he", "she"))
_THING = frozenset(("it",))
_SPEAKER = _THING | {_SPEAKING_IT}
_PLURAL = frozenset(("they",))
_COLLECTIVE = _SPEAKER | _PLURAL
_ROLES = word_lists.COLLECTIVES | word_lists.PEOPLE


@dataclass(frozen=True, slots=True)
class Mention:
    head: int
    agrees: frozenset[str]  # the pronouns that can stand for it
    answers: tuple[str, ...] = ()
    seeks: str | None = None  # None for a pronoun, and for what introduces something new
    pronoun: str | None = None


def find_mentions(tree: Tree) -> list[Mention]:
    """In the order of their heads."""
    mentions = []
    in_names: set[int] = set()
    for span in _name_spans(tree):
        in_names.update(span)
        mentions.append(_name(tree, span))
    for token, tag in enumerate(tree.tags):
        if token in in_names:
            continue
        if tag.startswith("PRP") and tree.words[token] in word_lists.PRONOUNS:
            if not _is_pleonastic(tree, token):
                mentions.append(_pronoun(tree, token))
        elif (
            tag.startswith("NN")
            and tree.relations[token] not in _NOT_REFERRING
            and tree.entities[token] not in _QUANTITIES
        ):
            mentions.append(_description(tree, token))
    return sorted(mentions, key=lambda mention: mention.head)


def _pronoun(tree: Tree, token: int) -> Mention:
    pronoun = word_lists.PRONOUNS[tree.words[token]]
    if pronoun != "it":
        return Mention(token, frozenset((pronoun,)), pronoun=pronoun)
    speaks = tree.relations[token] == "nsubj" and tree.lemmas[tree.heads[token]] in word_lists.SPEECH
    return Mention(token, _SPEAKER, pronoun=_SPEAKING_IT if speaks else pronoun)


def _name_spans(tree: Tree) -> Iterator[list[int]]:
    """Runs of one entity type, and runs of other proper nouns that head a phrase."""

    def kind(token: int) -> str | None:
        entity = tree.entities[token]
        if entity in _NAMED:
            return entity
        return "other" if tree.tags[token].startswith("NNP") and entity not in _QUANTITIES else None

    for label, run in groupby(range(len(tree.words)), kind):
        if label:
            span = list(run)
            if label != "other" or tree.relations[_head_of(tree, span)] not in _NOT_REFERRING:
                yield span


def _head_of(tree: Tree, span: list[int]) -> int:
    return next((token for token in reversed(span) if tree.heads[token] not in span), span[-1])


def _name(tree: Tree, span: list[int]) -> Mention:
    head = _head_of(tree, span)
    entity = tree.entities[head]
    parts = [tree.words[token].replace(".", "") for token in span]
    if entity == "PERSON" or (len(parts) > 1 and parts[0] in word_lists.TITLES):
        return _personal_name(tree, span, head, parts)
    core = [part for part in parts if part.strip(",") and part not in word_lists.COMPANY_ENDINGS] or parts
    answers = [_named(parts), _named(core), _described(core[-1]), *_acronyms(tree, span, core)]
    if entity == "LOCATION":
        answers += map(_described, word_lists.PLACES)
        agrees = _SPEAKER
    elif entity == "ORGANIZATION" or core != parts:
        answers += [_named(core[:end]) for end in range(1, len(core))]
        answers += [_named(core[start:]) for start in range(1, len(core) - 1)]
        answers += map(_described, word_lists.ORGANISATIONS)
        agrees = _COLLECTIVE
    else:
        agrees = _agreement(tree, head)
    is_description = len(parts) == 1 and parts[0] in _ROLES and _is_definite(tree, head)  # "the Bank"
    seeks = _described(parts[0]) if is_description else _named(parts)
    return Mention(head, agrees | _as_group(tree, head), tuple(answers), seeks)


def _acronyms(tree: Tree, span: list[int], core: list[str]) -> list[str]:
    """With and without the small words, and the "Corp"."""
    nouns = [tree.words[token] for token in span if tree.tags[token].startswith("NN")]
    return [_named(["".join(part[:1] for part in parts)]) for parts in (nouns, core) if len(parts) > 1]


def _personal_name(tree: Tree, span: list[int], head: int, parts: list[str]) -> Mention:
    core = [part for part in parts if part not in word_lists.TITLES] or parts
    before = [token for token in tree.dependents(head, "compound") if token < span[0]]
    titles = {parts[0], *(tree.words[token].rstrip(".") for token in [*before, max(span[0] - 1, 0)])}
    answers = [_named(core[start:]) for start in range(len(core))]
    answers += [_named(core[:1]), _named([core[0], core[-1]])]
    answers += [_described(title) for title in titles & word_lists.PEOPLE]  # "mayor Anna Berg", "the mayor"
    return Mention(head, _gender(titles) | _as_group(tree, head), tuple(answers), _named(core))


def _description(tree: Tree, head: int) -> Mention:
    """Only a definite description refers back, and only to a mention that has its noun and its last modifier."""
    noun = tree.words[head]
    names = [token for token in tree.dependents(head, "nmod") if tree.tags[token].startswith("NNP")]
    modifiers = [tree.words[token] for token in tree.dependents(head, "amod", "compound", "nummod") + names]
    answers = (_described(noun), *(_described(f"{modifier} {noun}") for modifier in modifiers))
    seeks = answers[-1] if _is_definite(tree, head) else None
    return Mention(head, _agreement(tree, head) | _as_group(tree, head), answers, seeks)


def _is_definite(tree: Tree, head: int) -> bool:
    return any(
        tree.relations[token] == "nmod:poss" or tree.words[token] in word_lists.DEFINITE
        for token in tree.dependents(head, "det", "nmod:poss")
    )


def _named(parts: list[str]) -> str:
    return "name " + " ".join(parts)


def _described(phrase: str) -> str:
    return "the " + phrase


def _agreement(tree: Tree, head: int) -> frozenset[str]:
    lemma = tree.lemmas[head]
    if tree.tags[head].endswith("S"):
        return _PLURAL
    if lemma in word_lists.PEOPLE or lemma.endswith(word_lists.PERSON_ENDINGS):
        return _gender({lemma})
    return _COLLECTIVE if lemma in word_lists.COLLECTIVES else _THING


def _gender(clues: set[str]) -> frozenset[str]:
    if clues & word_lists.FEMALE:
        return frozenset(("she",))
    return frozenset(("he",)) if clues & word_lists.MALE else _PERSON


def _as_group(tree: Tree, head: int) -> frozenset[str]:
    """The first conjunct stands for the whole of "Anna and Tom"."""
    return _PLURAL if tree.dependents(head, "conj") else frozenset()


def _is_pleonastic(tree: Tree, token: int) -> bool:
    """The "it" of "it rains", "it is hard to say" and "it seems that"."""
    if tree.words[token] != "it":
        return False
    relation, governor = tree.relations[token], tree.heads[token]
    if relation not in SUBJECTS or governor < 0:
        return relation == "expl"
    lemma = tree.lemmas[governor]
    if lemma in word_lists.WEATHER or tree.dependents(governor, "csubj"):
        return True
    if tree.dependents(governor, "cop"):
        return bool(tree.dependents(governor, "ccomp", "xcomp"))
    return (lemma in word_lists.SEEMING or relation == "nsubj:pass") and bool(
        tree.dependents(governor, "ccomp")
    )
