"""Finds a sentence's relation and sentiment from the order of its words, without a parser."""

from collections.abc import Iterator, Sequence

from ordering.speeches.paper.finding import (
    ABSENCES,
    CONCESSIONS,
    DENIALS,
    DUTIES,
    LESSENING,
    Finding,
    Relation,
    news_of_verb,
)
from ordering.speeches.paper.marking import Marked
from ordering.speeches.words import (
    AUXILIARIES,
    FUNCTION_WORDS,
    HURTS,
    NEGATIONS,
    PROMOTE,
    SHIELDS,
    SUPPRESS,
    WRONGS,
)

# Negation and suppression reach as far as one of these.
_BREAKS = frozenset([*",;:.()–—", "-", "but", "because", "which", "if", "since", "so", "when", *CONCESSIONS])
_COPULAS = frozenset(["is", "are", "was", "were", "be", "been", "has", "have", "remains", "becomes"])
_OPENERS = _BREAKS | {"that", "and", "as"}
_PREPOSITIONS = frozenset(["in", "to", "for", "with", "at", "from", "by", "against", "about", "than", "into"])
_DOUBTS = frozenset(
    ["doubt", "deny", "denying", "denies", "question", "secret", "surprise", "surprising", "only"]
)
_LONGEST_SUBJECT = 8  # tokens from the mention to its verb
_BEFORE_THE_SUBJECT = 5
_FURTHER_WORD = 0.6  # the first good or bad word of a clause is nearest to its verb
_ASIDE = 0.4  # the weight of what comes before the mention


def find(sentence: Marked, polarity: int) -> Finding:
    """Return what a sentence says of the subject. If the motion's `polarity` is -1, a bare "the ban" mentions it."""
    kept = _main_clauses(sentence.words)
    mention, place = _first_mention(sentence, kept, polarity)
    has_verb = any(_may_be_verb(sentence, at) for at in range(1, len(sentence.words)))
    before, after = [at for at in kept if at < place], [at for at in kept if at > place]
    if not mention:
        return Finding(0, _sentiment(sentence, kept), has_verb=has_verb)
    if (verb := _verb_after(sentence, before, after)) is not None:
        predicate = [at for at in after if at >= _start_of_verb(sentence, verb, place)]
        if sentiment := _sentiment(sentence, predicate, fading=0.7):
            denied = _is_denied(sentence, before)
            return Finding(mention, -sentiment if denied else sentiment, relation_of(sentence, verb))
    if (cause := _passive_before(sentence, before)) is not None:
        denied = any(sentence.words[at] in NEGATIONS for at in before if cause - 3 <= at < cause)
        subject = [at for at in before if at < cause and sentence.words[at] not in NEGATIONS]
        effect, base = _sentiment(sentence, subject), sentence.bases[cause]
        if sentiment := (-effect or news_of_verb(base)) if base in SUPPRESS else effect:
            return Finding(mention, -sentiment if denied else sentiment, relation_of(sentence, cause))
    aside = [at for at in before if sentence.words[at] not in ABSENCES | LESSENING]
    sentiment = _sentiment(sentence, after) + _ASIDE * _sentiment(sentence, aside)
    return Finding(mention, sentiment, has_verb=has_verb)


def _first_mention(sentence: Marked, places: Sequence[int], polarity: int) -> tuple[int, int]:
    """Return the first mention's sign, as in `Finding`, and its index."""
    named = [at for at in places if sentence.sides[at]]
    curbs = [at for at in places if sentence.curbs[at]]
    if not named:
        return (-1, curbs[0]) if curbs and polarity < 0 else (0, -1)
    place, side = named[0], sentence.sides[named[0]]
    end = place
    while end + 1 in named:
        end += 1
    for at in curbs:
        between = sentence.words[end + 1 : at]
        # "a ban on smoking", "smoking bans", "smoking should be banned"; but not "smoking restricts breathing"
        is_noun = at == end + 1 and sentence.bases[at] not in SUPPRESS
        if 0 < place - at <= 6 or is_noun or (0 < at - end <= 5 and _COPULAS.intersection(between)):
            return -side, min(at, place)
    if curbs and curbs[0] < place and polarity < 0:
        return -1, curbs[0]
    absent = (ABSENCES | LESSENING).intersection(sentence.words[max(0, place - 3) : place])
    return -side if absent else side, place


def _sentiment(sentence: Marked, places: Sequence[int], fading: float = 1.0) -> float:
    """Sum the sentiment of the clauses. Each counts `fading` times as much as the one before it."""
    total, weight = 0.0, 1.0
    for clause in _clauses(sentence, places):
        if sentiment := _clause_sentiment(sentence, clause):
            total, weight = total + weight * sentiment, weight * fading
    return total


def _clauses(sentence: Marked, places: Sequence[int]) -> Iterator[list[int]]:
    """Split into clauses. A list stays whole, so that "reduces crime, poverty and disease" suppresses all three."""
    clause: list[int] = []
    for at in places:
        word, follows = sentence.words[at], at + 1 < len(sentence.words)
        takes_object = follows and sentence.signs[at + 1 : at + 3] == [-1, 1]  # "and cost lives"
        new_verb = word in ("and", "by") and follows and (_is_relation(sentence, at + 1) or takes_object)
        in_list = word == "," and follows and sentence.signs[at + 1] and not _is_relation(sentence, at + 1)
        if new_verb or (word in _BREAKS and not in_list):
            yield clause
            clause = []
        else:
            clause.append(at)
    yield clause


def _clause_sentiment(sentence: Marked, clause: Sequence[int]) -> float:
    """Return a clause's sentiment. `fallback` is that of its verbs, which counts if no other word has any."""
    total, turn, fallback, weight = 0.0, 1, 0.0, 1.0
    shielded = False
    for at in clause:
        word, base, sign = sentence.words[at], sentence.bases[at], sentence.signs[at]
        following = sentence.words[at + 1] if at + 1 < len(sentence.words) else ""
        if sentence.sides[at] or (sentence.curbs[at] and not _acts_on_another(sentence, at)):
            continue
        shielded = shielded and word not in ("from", "against")
        if shielded and (sign < 0 or base in SUPPRESS):
            continue
        shielded = shielded or base in SHIELDS
        if base in PROMOTE and not sign:
            fallback = turn * news_of_verb(base) or fallback
        elif word in NEGATIONS:
            if following not in ("only", "just", "merely", "doubt"):
                turn, fallback = -turn, -fallback or -0.5 * turn
        elif word in DUTIES:
            fallback = 0.5 * turn
        elif _is_harm(sentence, at, clause):
            return total - weight * turn
        elif base in SUPPRESS:
            turn, fallback = -turn, turn * (news_of_verb(base) or sign)
        elif word in ("from", "against") and total > 0:  # "protects workers from disease"
            turn = -turn
        elif sign:
            # "poor health" and "unfair advantage" count once, as negative.
            if sign > 0 and at and sentence.signs[at - 1] < 0 and sentence.bases[at - 1] not in SUPPRESS:
                continue
            total, fallback, weight = total + weight * turn * sign, 0.0, weight * _FURTHER_WORD
    return total or fallback


def _is_harm(sentence: Marked, at: int, clause: Sequence[int]) -> bool:
    """Return whether a word is bad news whatever follows: "harms addicts", "causes damage and illness"."""
    is_caused = any(sentence.bases[each] in PROMOTE for each in clause if at - 4 <= each < at)
    is_noun = (
        is_caused and sentence.words[at - 1] not in ("to", "and") and not sentence.words[at].endswith("ing")
    )
    return sentence.bases[at] in HURTS or (is_noun and sentence.bases[at] in WRONGS)


def _acts_on_another(sentence: Marked, at: int) -> bool:
    """Return whether a verb curbs something other than the subject: "restricts freedom", not "restricts smoking"."""
    return sentence.bases[at] in SUPPRESS and not any(sentence.sides[at + 1 : at + 4])


def _main_clauses(words: Sequence[str]) -> list[int]:
    """Return the indices of the words outside concessions, such as a clause after "although"."""
    kept: list[int] = []
    conceded = False
    for at, word in enumerate(words):
        if word in CONCESSIONS and (at < 3 or word != "while"):
            conceded = True
        elif word in (",", ";"):
            conceded = False
        if not conceded:
            kept.append(at)
    return kept or list(range(len(words)))


def _verb_after(sentence: Marked, before: Sequence[int], after: Sequence[int]) -> int | None:
    """Return the verb that the mention is the subject of."""
    for count, at in enumerate(reversed(before)):
        word = sentence.words[at]
        if word in _OPENERS:
            break
        governs = word in AUXILIARIES or (count == 0 and word in _PREPOSITIONS)
        if governs or count >= _BEFORE_THE_SUBJECT or (at and _is_relation(sentence, at) and word[-1] == "s"):
            return None
    for at in after[:_LONGEST_SUBJECT]:
        word = sentence.words[at]
        if word in _BREAKS - {"which", ","}:
            return None
        if sentence.sides[at] or sentence.words[at - 1] in ("of", "the", "a", "an", "on", "in", "nor"):
            continue
        previous = sentence.words[at - 1]
        agrees = (word[-1] == "s") != (previous[-1] == "s")  # "smoking kills", "bans protect"
        is_effect = bool(sentence.signs[at]) and (agrees or previous in AUXILIARIES)
        if word in _COPULAS:
            verbs = (near for near in after if at < near <= at + 3 and _is_relation(sentence, near))
            return next(verbs, at)
        if _is_relation(sentence, at) or (is_effect and not any(sentence.signs[at + 1 : at + 2])):
            return at
    return None


def _is_denied(sentence: Marked, before: Sequence[int]) -> bool:
    """Return whether the mention follows a denial, such as "Neither" or "Nobody has shown that"."""
    words = [sentence.words[at] for at in before]
    if {"neither", "nor"}.intersection(words[-3:]) or "no" in words[-3:-2] + words[-1:]:  # "no form of"
        return True
    if "that" not in words[-_BEFORE_THE_SUBJECT:]:
        return False
    lead_in = set(words[max(words.index("that") - 5, 0) : words.index("that")])
    return bool(lead_in & (NEGATIONS | DENIALS)) and not lead_in & _DOUBTS


def _start_of_verb(sentence: Marked, verb: int, place: int) -> int:
    """Return where the verb starts, with "does not" and the like before it."""
    start = verb
    while start - 1 > place and (
        sentence.words[start - 1] in FUNCTION_WORDS | NEGATIONS - {"nor"}
        or sentence.words[start - 1].endswith("ly")
    ):
        start -= 1
    return start


def _passive_before(sentence: Marked, before: Sequence[int]) -> int | None:
    """Return the passive verb whose agent is the mention, as in "cancer is caused by smoking"."""
    for at in before[-4:]:
        if sentence.words[at] == "by" and at and _is_relation(sentence, at - 1):
            return at - 1
    return None


def _is_relation(sentence: Marked, at: int) -> bool:
    return any(sentence.bases[at] in verbs for verbs in (PROMOTE, SUPPRESS, SHIELDS))


def relation_of(sentence: Marked, verb: int) -> Relation:
    """Return the relation that a verb expresses."""
    base = sentence.bases[verb]
    return "suppresses" if base in SUPPRESS else "promotes" if base in PROMOTE else "is"


def _may_be_verb(sentence: Marked, at: int) -> bool:
    """Guess generously whether a word is a verb, so that only headings like "Smoking and public health" have none."""
    word = sentence.words[at]
    return word in AUXILIARIES or _is_relation(sentence, at) or word.endswith(("ed", "s")) or at > 9
