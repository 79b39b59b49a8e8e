"""Finds a sentence's mentions: pronouns, names and descriptions.

A mention has aliases, by which a later one may refer to it. So "Anna Berg" has the alias "berg", to which
"Berg" refers, while "Berg" does not have the alias "anna berg".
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
    pronouns: frozenset[str]  # the pronouns that can stand for it
    aliases: tuple[str, ...] = ()
    refers_to: str | None = None  # an alias; None for a pronoun, and for what introduces something new
    pronoun: str | None = None


def find_mentions(tree: Tree) -> list[Mention]:
    """Return the mentions, in the order of their heads."""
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
    """Yield runs of one entity type, and runs of other proper nouns that head a phrase."""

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
    aliases = [_name_alias(parts), _name_alias(core), _noun_alias(core[-1]), *_acronyms(tree, span, core)]
    if entity == "LOCATION":
        aliases += map(_noun_alias, word_lists.PLACES)
        pronouns = _SPEAKER
    elif entity == "ORGANIZATION" or core != parts:
        aliases += [_name_alias(core[:end]) for end in range(1, len(core))]
        aliases += [_name_alias(core[start:]) for start in range(1, len(core) - 1)]
        aliases += map(_noun_alias, word_lists.ORGANISATIONS)
        pronouns = _COLLECTIVE
    else:
        pronouns = _agreement(tree, head)
    is_description = len(parts) == 1 and parts[0] in _ROLES and _is_definite(tree, head)  # "the Bank"
    refers_to = _noun_alias(parts[0]) if is_description else _name_alias(parts)
    return Mention(head, pronouns | _as_group(tree, head), tuple(aliases), refers_to)


def _acronyms(tree: Tree, span: list[int], core: list[str]) -> list[str]:
    """Return two acronyms: of the name's nouns, and of all its words but an ending such as "Corp"."""
    nouns = [tree.words[token] for token in span if tree.tags[token].startswith("NN")]
    return [_name_alias(["".join(part[:1] for part in parts)]) for parts in (nouns, core) if len(parts) > 1]


def _personal_name(tree: Tree, span: list[int], head: int, parts: list[str]) -> Mention:
    core = [part for part in parts if part not in word_lists.TITLES] or parts
    before = [token for token in tree.dependents(head, "compound") if token < span[0]]
    titles = {parts[0], *(tree.words[token].rstrip(".") for token in [*before, max(span[0] - 1, 0)])}
    aliases = [_name_alias(core[start:]) for start in range(len(core))]
    aliases += [_name_alias(core[:1]), _name_alias([core[0], core[-1]])]
    aliases += [_noun_alias(title) for title in titles & word_lists.PEOPLE]  # "mayor Anna Berg", "the mayor"
    return Mention(head, _gender(titles) | _as_group(tree, head), tuple(aliases), _name_alias(core))


def _description(tree: Tree, head: int) -> Mention:
    """Return a common noun's mention. If definite, it refers to one with its noun and last modifier."""
    noun = tree.words[head]
    names = [token for token in tree.dependents(head, "nmod") if tree.tags[token].startswith("NNP")]
    modifiers = [tree.words[token] for token in tree.dependents(head, "amod", "compound", "nummod") + names]
    aliases = (_noun_alias(noun), *(_noun_alias(f"{modifier} {noun}") for modifier in modifiers))
    refers_to = aliases[-1] if _is_definite(tree, head) else None
    return Mention(head, _agreement(tree, head) | _as_group(tree, head), aliases, refers_to)


def _is_definite(tree: Tree, head: int) -> bool:
    return any(
        tree.relations[token] == "nmod:poss" or tree.words[token] in word_lists.DEFINITE
        for token in tree.dependents(head, "det", "nmod:poss")
    )


def _name_alias(parts: list[str]) -> str:
    return "name " + " ".join(parts)


def _noun_alias(phrase: str) -> str:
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
    """Return "they" for a first conjunct, which stands for the whole of "Anna and Tom"."""
    return _PLURAL if tree.dependents(head, "conj") else frozenset()


def _is_pleonastic(tree: Tree, token: int) -> bool:
    """Return whether this is the "it" of "it rains", "it is hard to say" or "it seems that"."""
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
    takes_clause = lemma in word_lists.SEEMING or relation == "nsubj:pass"
    return takes_clause and bool(tree.dependents(governor, "ccomp"))
