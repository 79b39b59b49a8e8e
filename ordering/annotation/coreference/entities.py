"""Groups the mentions of one sentence into entities, before any other sentence is looked at."""

from dataclasses import dataclass

from ordering.annotation.coreference import word_lists
from ordering.annotation.coreference.mentions import Mention, find_mentions
from ordering.annotation.coreference.tree import SUBJECTS, Tree

_ROLE_RANKS = {"nsubj": 0, "nsubj:pass": 0, "obj": 1, "iobj": 1, "nmod:poss": 1, "compound": 3}
_OTHER_ROLE = 2
_ARGUMENTS = ("obj", "iobj")


@dataclass(eq=False, slots=True)
class Entity:
    mentions: list[Mention]
    pronouns: frozenset[str]

    def absorb(self, other: "Entity") -> None:
        self.mentions += other.mentions
        self.pronouns = (self.pronouns & other.pronouns) or self.pronouns


def find_entities(tree: Tree) -> list[Entity]:
    """Return the entities, the most salient first: subjects, then objects, each by depth in the tree."""
    mentions = find_mentions(tree)
    salience = {mention.head: _salience(tree, mention.head) for mention in mentions}
    entity_at: dict[int, Entity] = {}
    for place, mention in enumerate(mentions):
        entity = Entity([mention], mention.pronouns)
        if (antecedent := _antecedent(tree, mention, mentions[:place], entity_at, salience)) is not None:
            entity_at[antecedent].absorb(entity)
            entity = entity_at[antecedent]
        entity_at[mention.head] = entity
    return list(dict.fromkeys(entity_at[head] for head in sorted(salience, key=salience.__getitem__)))


def _salience(tree: Tree, head: int) -> tuple[int, int, int]:
    return _ROLE_RANKS.get(tree.relations[head], _OTHER_ROLE), sum(1 for _ in tree.ancestors(head)), head


def _antecedent(
    tree: Tree,
    mention: Mention,
    earlier: list[Mention],
    entity_at: dict[int, Entity],
    salience: dict[int, tuple[int, int, int]],
) -> int | None:
    """Return the head of the earlier mention that this one refers to, if any."""
    if (equated := _equated_with(tree, mention.head)) in entity_at:
        return equated
    if not mention.pronoun:
        heads = [other.head for other in earlier if mention.refers_to in other.aliases]
        return min(heads, key=salience.__getitem__, default=None)
    barred = {entity_at[other.head] for other in earlier if _is_coargument(tree, mention.head, other.head)}
    heads = [
        other.head
        for other in earlier
        if mention.pronoun in entity_at[other.head].pronouns
        and entity_at[other.head] not in barred
        and (other.pronoun or _may_bind(tree, mention.head, other.head))
    ]
    for clause in tree.ancestors(mention.head):  # the subject of the nearest clause comes first
        for subject in tree.dependents(clause, *SUBJECTS):
            if subject in heads:
                return subject
    return min(heads, key=salience.__getitem__, default=None)


def _equated_with(tree: Tree, head: int) -> int | None:
    """Return the first half of an apposition, or the subject of a predicate nominative."""
    if tree.relations[head] == "appos":
        first = tree.heads[head]
        is_address = tree.entities[first] == tree.entities[head] == "LOCATION"  # "Bergen, Norway"
        return None if is_address else first
    if not tree.dependents(head, "cop") or tree.dependents(head, "case"):
        return None
    if any(tree.words[child] in word_lists.NEGATIONS for child in tree.children[head]):
        return None
    return next(iter(tree.dependents(head, *SUBJECTS)), None)


def _is_coargument(tree: Tree, pronoun: int, other: int) -> bool:
    """Return whether they are one verb's object and subject: in "Tom saw him", "him" is not Tom."""
    return (
        tree.relations[pronoun] in _ARGUMENTS
        and tree.relations[other] in SUBJECTS
        and tree.heads[pronoun] == tree.heads[other]
        and not tree.words[pronoun].endswith(("self", "selves"))
    )


def _may_bind(tree: Tree, pronoun: int, other: int) -> bool:
    if tree.relations[other] == "compound" or other == tree.heads[pronoun]:
        return False
    if tree.relations[pronoun] not in SUBJECTS:
        return True
    # A subject does not refer to what its own clause holds ("Tom is wrong, he said"; "Near Tom, he sat"),
    # unless that is an adverbial clause ("When Tom came, he sat").
    below = other
    for ancestor in tree.ancestors(other):
        if ancestor == tree.heads[pronoun]:
            return tree.relations[below] == "advcl"
        below = ancestor
    return True
