"""Our own resolver, after the ideas of Haghighi and Klein 2009 and of ARKref (O'Connor and Heilman 2013).

Each sentence is resolved once, alone. A pair then costs a few dictionary look-ups.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ordering.annotation.coreference.counts import Counts, Resolver, count_pairs, require_parses, tally
from ordering.annotation.coreference.entities import Entity, find_entities
from ordering.annotation.coreference.tree import Tree
from ordering.paragraph import Sentence
from wrappers.common.progress import progress
from wrappers.drivers.interface import Floats

_VERSION = 1  # raise it whenever a count can change


class RuleResolver(Resolver):
    def identity(self) -> str:
        return f"rules {_VERSION}"

    def count(self, texts: Sequence[Sequence[Sentence]]) -> list[Floats]:
        require_parses(texts)
        counts = []
        with progress("Resolving coreference", len(texts), unit="text") as advance:
            for text in texts:
                counts.append(count_pairs([_read(sentence) for sentence in text], _count))
                advance(1)
        return counts


@dataclass(frozen=True, slots=True)
class _Reading:
    """A sentence as the first of a pair, and as the second."""

    antecedents: dict[str, Entity]  # the most salient entity that answers to each form or pronoun
    anaphors: list[tuple[Entity, list[str]]]  # each entity that may refer back, and the forms that it seeks


def _read(sentence: Sentence) -> _Reading:
    entities = find_entities(Tree(sentence))
    antecedents: dict[str, Entity] = {}
    for entity in reversed(entities):
        antecedents |= dict.fromkeys(entity.agrees, entity)
        for mention in entity.mentions:
            antecedents |= dict.fromkeys(mention.answers, entity)
    return _Reading(antecedents, [(entity, forms) for entity in entities if (forms := _sought(entity))])


def _sought(entity: Entity) -> list[str]:
    """Only what its own sentence does not supply: the "Berg" after "Anna Berg" seeks no further."""
    first = entity.mentions[0]
    forms = [first.pronoun] if first.pronoun else []
    supplied: set[str] = set()
    for mention in entity.mentions:
        if mention.seeks and mention.seeks not in supplied:
            forms.append(mention.seeks)
        supplied.update(mention.answers)
    return forms


def _links(first: _Reading, second: _Reading) -> dict[Entity, list[Entity]]:
    """Entities of the first sentence, each with those of the second that refer to it."""
    links: dict[Entity, list[Entity]] = {}
    for anaphor, forms in second.anaphors:
        for form in forms:
            if antecedent := first.antecedents.get(form):
                links.setdefault(antecedent, []).append(anaphor)
                break
    return links


def _count(first: _Reading, second: _Reading) -> Counts:
    return tally(
        (len(antecedent.mentions), sum(len(anaphor.mentions) for anaphor in anaphors))
        for antecedent, anaphors in _links(first, second).items()
    )
