"""The extractor that needs no Java: it reads relations and negation from the order of the words."""

from collections.abc import Iterator, Sequence

from ordering.speeches.finding import (
    ABSENCES,
    CONCESSIONS,
    DENIALS,
    DUTIES,
    LESSENING,
    Finding,
    Relation,
    news_of_verb,
)
from ordering.speeches.marking import Marked
from ordering.speeches.words import AUXILIARIES, FUNCTION_WORDS, NEGATIONS, PROMOTE, SHIELDS, SUPPRESS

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
    """`polarity` is the motion's: under a ban, a bare "the ban" means a ban on its subject."""
    kept = _main_clauses(sentence.words)
    mention, place = mention_in(sentence, kept, polarity)
    has_verb = any(_may_be_verb(sentence, at) for at in range(1, len(sentence.words)))
    before, after = [at for at in kept if at < place], [at for at in kept if at > place]
    if not mention:
        return Finding(0, sentiment_of(sentence, kept), has_verb=has_verb)
    if (verb := _verb_after(sentence, before, after)) is not None:
        predicate = [at for at in after if at >= _start_of_verb(sentence, verb, place)]
        if news := sentiment_of(sentence, predicate, fading=0.7):
            return Finding(
                mention, -news if _is_denied(sentence, before) else news, _relation(sentence, verb)
            )
    if (cause := _passive_before(sentence, before)) is not None:
        denied = any(sentence.words[at] in NEGATIONS for at in before if cause - 3 <= at < cause)
        effect = sentiment_of(
            sentence, [at for at in before if at < cause and sentence.words[at] not in NEGATIONS]
        )
        base = sentence.bases[cause]
        if news := (-effect or news_of_verb(base)) if base in SUPPRESS else effect:
            return Finding(mention, -news if denied else news, _relation(sentence, cause))
    aside = [at for at in before if sentence.words[at] not in ABSENCES | LESSENING]
    news = sentiment_of(sentence, after) + _ASIDE * sentiment_of(sentence, aside)
    return Finding(mention, news, has_verb=has_verb)


def mention_in(sentence: Marked, places: Sequence[int], polarity: int) -> tuple[int, int]:
    """The first mention's sign, as in `Finding`, and its place."""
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


def sentiment_of(sentence: Marked, places: Sequence[int], fading: float = 1.0) -> float:
    """Each clause counts `fading` times as much as the one before, so that the main one decides."""
    total, weight = 0.0, 1.0
    for clause in _clauses(sentence, places):
        if news := _news(sentence, clause):
            total, weight = total + weight * news, weight * fading
    return total


def _clauses(sentence: Marked, places: Sequence[int]) -> Iterator[list[int]]:
    """A list of things stays in one clause, so that "reduces crime, poverty and disease" suppresses all three."""
    clause: list[int] = []
    for at in places:
        word, follows = sentence.words[at], at + 1 < len(sentence.words)
        takes_object = follows and sentence.signs[at + 1 : at + 3] == [-1, 1]  # "and cost lives"
        new_verb = word in ("and", "by") and follows and (_is_relation(sentence, at + 1) or takes_object)
        in_list = (
            word == "," and follows and bool(sentence.signs[at + 1]) and not _is_relation(sentence, at + 1)
        )
        if new_verb or (word in _BREAKS and not in_list):
            yield clause
            clause = []
        else:
            clause.append(at)
    yield clause


def _news(sentence: Marked, clause: Sequence[int]) -> float:
    total, turn, unless_more, weight = 0.0, 1, 0.0, 1.0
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
            unless_more = turn * news_of_verb(base) or unless_more
        elif word in NEGATIONS:
            if following not in ("only", "just", "merely", "doubt"):
                turn, unless_more = -turn, -unless_more or -0.5 * turn
        elif word in DUTIES:
            unless_more = 0.5 * turn
        elif base in SUPPRESS or (
            word in ("from", "against") and total > 0
        ):  # "protects workers from disease"
            if base in SUPPRESS:
                unless_more = turn * (news_of_verb(base) or sign)
            turn = -turn
        elif sign:
            # "poor health" and "unfair advantage" are bad news once, not both kinds.
            if sign > 0 and at and sentence.signs[at - 1] < 0 and sentence.bases[at - 1] not in SUPPRESS:
                continue
            total, unless_more, weight = total + weight * turn * sign, 0.0, weight * _FURTHER_WORD
    return total or unless_more


def _acts_on_another(sentence: Marked, at: int) -> bool:
    """ "restricts freedom", as against "restricts smoking"."""
    return sentence.bases[at] in SUPPRESS and not any(sentence.sides[at + 1 : at + 4])


def _main_clauses(words: Sequence[str]) -> list[int]:
    """A writer grants what follows "although", and means the rest."""
    kept: list[int] = []
    granted = False
    for at, word in enumerate(words):
        if word in CONCESSIONS and (at < 3 or word != "while"):
            granted = True
        elif word in (",", ";"):
            granted = False
        if not granted:
            kept.append(at)
    return kept or list(range(len(words)))


def _verb_after(sentence: Marked, before: Sequence[int], after: Sequence[int]) -> int | None:
    """The verb that the mention is the subject of."""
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
        if sentence.sides[at] or sentence.words[at - 1] in ("of", "the", "a", "an", "on", "in"):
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
    """ "Nobody has shown that ..."."""
    words = [sentence.words[at] for at in before]
    if "that" not in words[-_BEFORE_THE_SUBJECT:]:
        return False
    lead_in = set(words[max(words.index("that") - 5, 0) : words.index("that")])
    return bool(lead_in & (NEGATIONS | DENIALS)) and not lead_in & _DOUBTS


def _start_of_verb(sentence: Marked, verb: int, place: int) -> int:
    """Back over "does not" and the like."""
    start = verb
    while start - 1 > place and (
        sentence.words[start - 1] in FUNCTION_WORDS | NEGATIONS or sentence.words[start - 1].endswith("ly")
    ):
        start -= 1
    return start


def _passive_before(sentence: Marked, before: Sequence[int]) -> int | None:
    """The verb of "cancer is caused by smoking"."""
    for at in before[-4:]:
        if sentence.words[at] == "by" and at and _is_relation(sentence, at - 1):
            return at - 1
    return None


def _is_relation(sentence: Marked, at: int) -> bool:
    return any(sentence.bases[at] in verbs for verbs in (PROMOTE, SUPPRESS, SHIELDS))


def _relation(sentence: Marked, verb: int) -> Relation:
    base = sentence.bases[verb]
    return "suppresses" if base in SUPPRESS else "promotes" if base in PROMOTE else "is"


def _may_be_verb(sentence: Marked, at: int) -> bool:
    """Generous, as words alone cannot tell: it only catches the likes of "Smoking and public health"."""
    word = sentence.words[at]
    return word in AUXILIARIES or _is_relation(sentence, at) or word.endswith(("ed", "s")) or at > 9
