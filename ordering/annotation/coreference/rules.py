"""Our own resolver, after the ideas of Haghighi and Klein 2009 and of ARKref (O'Connor and Heilman 2013).

Each sentence is resolved once, alone. A pair then costs a few dictionary look-ups.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ordering.annotation.coreference.entities import Entity, find_entities
from ordering.annotation.coreference.resolver import Chain, Resolver, count_pairs, require_parses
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
                counts.append(count_pairs([_analyse(sentence) for sentence in text], _chains))
                advance(1)
        return counts


@dataclass(frozen=True, slots=True)
class _Analysis:
    """What a sentence offers as the first of a pair, and what it looks for as the second."""

    antecedents: dict[str, Entity]  # the most salient entity for each alias or pronoun
    anaphors: list[tuple[Entity, list[str]]]  # each entity that may refer back, and by which forms


def _analyse(sentence: Sentence) -> _Analysis:
    entities = find_entities(Tree(sentence))
    antecedents: dict[str, Entity] = {}
    for entity in reversed(entities):
        antecedents |= dict.fromkeys(entity.pronouns, entity)
        for mention in entity.mentions:
            antecedents |= dict.fromkeys(mention.aliases, entity)
    anaphors = [(entity, forms) for entity in entities if (forms := _unresolved_forms(entity))]
    return _Analysis(antecedents, anaphors)


def _unresolved_forms(entity: Entity) -> list[str]:
    """Return the forms that its own sentence leaves unresolved, unlike "Berg" after "Anna Berg"."""
    first = entity.mentions[0]
    forms = [first.pronoun] if first.pronoun else []
    supplied: set[str] = set()
    for mention in entity.mentions:
        if mention.refers_to and mention.refers_to not in supplied:
            forms.append(mention.refers_to)
        supplied.update(mention.aliases)
    return forms


def _chains(first: _Analysis, second: _Analysis) -> list[Chain]:
    references: dict[Entity, int] = {}  # how often the second sentence mentions each entity of the first
    for anaphor, forms in second.anaphors:
        for form in forms:
            if antecedent := first.antecedents.get(form):
                references[antecedent] = references.get(antecedent, 0) + len(anaphor.mentions)
                break
    return [(len(antecedent.mentions), count) for antecedent, count in references.items()]
