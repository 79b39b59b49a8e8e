"""What an extractor reads from one sentence."""

from dataclasses import dataclass
from typing import Literal

from ordering.speeches.words import BETTERS, FIGHTS, WORSENS, WRONGS

Relation = Literal["promotes", "suppresses", "is"]

CONCESSIONS = frozenset(["although", "though", "while", "whilst", "whereas", "despite"])
DENIALS = frozenset(["myth", "false", "untrue"])
DUTIES = frozenset(["should", "must", "ought"])
ABSENCES = frozenset(["without", "lack", "absence", "less", "fewer"])
# Verbs that curb their object, and so stand for its absence: "reducing smoking saves lives".
LESSENING = frozenset(
    [
        "reducing",
        "ending",
        "stopping",
        "cutting",
        "removing",
        "quitting",
        "preventing",
        "denying",
        "closing",
        "shutting",
    ]
)


@dataclass(frozen=True, slots=True)
class Finding:
    mention: int  # +1 if it speaks of the subject; -1 if of a ban on it, its absence or its rival; else 0
    sentiment: float  # above 0 for good news, with negation and suppression applied
    relation: Relation | None = None  # set if the mention is what brings that news about
    has_verb: bool = True

    @property
    def is_statement(self) -> bool:
        return self.relation is not None and abs(self.sentiment) >= 1

    @property
    def stance(self) -> int:
        """+1 if the sentence speaks for the subject, -1 if against it."""
        return self.mention * sign_of(self.sentiment)


def sign_of(number: float) -> int:
    return (number > 0) - (number < 0)


def news_of_verb(base: str) -> int:
    """Return +1, -1 or 0 for a verb whose object is unknown: one combats bad things, and ruins good ones."""
    return (base in FIGHTS or base in BETTERS) - (base in WRONGS or base in WORSENS)
