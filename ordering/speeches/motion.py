"""Motion analysis (Yanase et al., section 7): what a motion is about, and whether it is for or against that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ordering.errors import InputError
from ordering.speeches.words import (
    BACKING,
    BAD,
    CURBING_VERBS,
    CURBS,
    FIGHTS,
    FUNCTION_WORDS,
    GOOD,
    NEGATIONS,
    PROMOTE,
    SUPPRESS,
    VAGUE,
    WRONGS,
    base_of,
    stem_of,
    tokens_of,
)

Role = Literal["subject", "rival", "context"]

LONGEST_MOTION = 1000  # characters


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_LABEL = re.compile(r"^\W*(?:motion|topic|(?:be it )?resolved)\b\W*|[-(]\s*junior\)?\W*$", re.IGNORECASE)
_ROLE_PLAYED = r"(?:\s*\(as [^)]*\)|\s*, as [^,]*,)?"
_HOUSE = re.compile(rf"(?:this house|th\b){_ROLE_PLAYED}\s*|(?=T+H(?:W|BT?|S|O|R|P)\b)T+H", re.IGNORECASE)
_ABBREVIATED = {"w": "would", "b": "believes", "bt": "believes", "s": "supports", "o": "opposes"}
_ABBREVIATED |= {"r": "regrets", "p": "prefers"}
_BELIEF = re.compile(r"(?:believes?|belives|thinks|holds|contends|feels)\b(?! in\b)\s*", re.IGNORECASE)
_PHRASES = {
    r"\b(?:does|do|did|has done|have done|causes?) more harm than good": "is harmful",
    r"\b(?:does|do|did|has done|have done) more good than harm": "is beneficial",
    r"^(?:on balance,? )?(?:do )?the (?:benefits|advantages) of (.+?) outweigh .*": r"\1 is beneficial",
    r"^(?:on balance,? )?(?:do )?the (?:harms|costs|risks|disadvantages) of (.+?) outweigh .*": r"\1 is harmful",
    r"\b(?:has|have) no place\b": "is wrong",
    r"\b(?:a thing of the past|a waste of \w+|dead|outdated|obsolete|overrated|immoral|unjust|unfair)\b": "bad",
    r"\b(?:unethical|dangerous|unsafe|evil|cruel)\b": "bad",
    r"\b(?:illegal|a crime|a criminal offen[cs]e)(?=\W*$| in | for | to )": "banned",
    r"(?<!the )\blegal(?=\W*$| in | for | to )": "allowed",
    r"\b(?:give up|get rid of|do away with|pull out of|phase out|scale back|crack down on|put an end to)\b": "abolish",
    r"\b(?:is|are) (?:against|opposed to)\b": "opposes",
    r"\b(?:is|are) (?:for|in favou?r of)\b|\bbelieves? in\b": "supports",
    r"^(?:it is|is it) (?:high )?time (?:to|for)\b": "should",
    r"\b(?:is|are|was|were) (?:\w+ )?(?:right|correct|justified) (?:to|in)\b": "should",
    r"\b(?:is|are|was|were) wrong to\b": "should not",
    r"\b(?:has|have) (?:a|the) right to\b": "should have the right to",
    r"\b(?:has|have) no right to\b": "should not have the right to",
    r"\b(?:rather than|instead of|in favou?r of|in place of)\b": "than",
}
_MODALS = _words("should would must ought shall will can could may might")
_COPULAS = _words("is are was were be been has have do does did")
_ACTORS = frozenset(["we", "i", "you", "it", "there"])
# What follows these only narrows the subject, so a "ban" or "not" there is not the motion's own.
_NARROWERS = _words("that which who whom whose where when if unless because even so despite")
_PREPOSITIONS = _words("in at for from within during by as through across among under via into with")
_MANNERS = _words(
    "later earlier sooner longer late early faster slower online indoors outdoors daily weekly yearly"
)
_PREFERRING = frozenset(map(base_of, ("prefer", "prioritise", "favour", "value")))
_VERDICTS = BAD | WRONGS | {base_of(word) for word in ("threat", "obstacle", "barrier")}


@dataclass(frozen=True, slots=True)
class Keyword:
    word: str
    stem: str
    role: Role  # a rival is what the subject is preferred to


@dataclass(frozen=True, slots=True)
class Motion:
    text: str
    statement: str  # as a plain sentence: "We should ban smoking."
    keywords: tuple[Keyword, ...]
    polarity: int  # +1 if the motion wants its subject, -1 if it wants less of it

    def words(self, role: Role) -> list[str]:
        return [keyword.word for keyword in self.keywords if keyword.role == role]


def analyse(text: str) -> Motion:
    if len(text) > LONGEST_MOTION:
        raise InputError(f"the motion has {len(text):,} characters, and the limit is {LONGEST_MOTION:,}")
    body, is_action = _unframed(text)
    statement = _statement(body, is_action)
    for phrase, plain in _PHRASES.items():
        body = re.sub(phrase, plain, body, flags=re.IGNORECASE)
    tokens = tokens_of(body)
    if sum(token.isupper() for token in tokens) > max(1, len(tokens) // 2):
        tokens = [token.lower() for token in tokens]
    if not is_action:
        tokens = _as_statement(tokens)
    roles, polarity = _roles(tokens, 0 if is_action else _verb_place(tokens))
    keywords = _keywords(tokens, roles)
    if not keywords:
        raise InputError(
            f"the motion {text!r} names no subject; write one such as 'This House would ban gambling'"
        )
    return Motion(text, statement, keywords, polarity)


def _unframed(text: str) -> tuple[str, bool]:
    """Return the motion without "This House", and whether it then starts with its verb."""
    body = _LABEL.sub("", " ".join(text.replace("’", "'").split())).strip(" \"'“”‘")
    is_action = False
    if house := _HOUSE.match(body):
        body = re.sub(_ROLE_PLAYED, "", body[house.end() :])
        first, _, rest = body.partition(" ")
        body = f"{_ABBREVIATED.get(first.lower().rstrip(':,.'), first)} {rest}"
        belief = _BELIEF.match(body)
        body, is_action = (body[belief.end() :], False) if belief else (body, True)
    return re.sub(r"^that\b,?\s*", "", body, flags=re.IGNORECASE), is_action


def _statement(body: str, is_action: bool) -> str:
    words = body.rstrip("?.!\"'”’ ").split()
    if not words:
        return ""
    first = words[0].lower()
    if is_action:
        verb = {"would": "should", "is": "are", "has": "have", "does": "do", "doesn't": "don't"}.get(first)
        words = ["We", verb or first.removesuffix("s"), *words[1:]]
    elif first in _MODALS | _COPULAS:
        words = _as_statement([first, *words[1:]])
    elif _verb_place(words) == 0:
        words = ["We", "should", first, *words[1:]]
    sentence = " ".join(words)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _as_statement(tokens: list[str]) -> list[str]:
    """Turn a question into a statement: "Should smoking be banned?" becomes "smoking should be banned"."""
    if not tokens or tokens[0].lower() not in _MODALS | _COPULAS:
        return tokens
    opener, *rest = tokens
    start = 2 if rest and rest[0].lower() == "not" else 1
    verbs = (at for at in range(start, len(rest)) if _is_predicate(rest[at]))
    verb = next(verbs, min(start, len(rest)) if opener.lower() in _MODALS else max(len(rest) - 1, start))
    if rest and _acts(rest[0]) and not rest[0].endswith("ing"):
        verb = 0
    return [*rest[:verb], opener, *rest[verb:]]


def _is_predicate(token: str) -> bool:
    base = base_of(token)
    return token.lower() in ("be", "not") or _acts(token) or base in GOOD | _VERDICTS | PROMOTE | SUPPRESS


def _acts(token: str) -> bool:
    return base_of(token) in CURBS | CURBING_VERBS | BACKING


def _verb_place(tokens: Sequence[str]) -> int:
    """Return where the predicate starts: 0 for an order such as "Ban smoking", the length if there is none."""
    lower = [token.lower() for token in tokens]
    for auxiliaries in (_MODALS, _COPULAS):
        if found := [at for at, word in enumerate(lower) if word in auxiliaries]:
            return found[0]
    if lower and _acts(lower[0]) and not lower[0].endswith("ing"):
        return 0
    effects = (at for at in range(1, len(lower)) if base_of(lower[at]) in PROMOTE | SUPPRESS | _VERDICTS)
    return next(effects, len(lower))


def _roles(tokens: Sequence[str], verb: int) -> tuple[list[Role | None], int]:
    """Return each token's role, or None for one that only carries polarity; and the polarity."""
    before, after = tokens[:verb], tokens[verb:]
    lower = [token.lower() for token in after]
    has_topic = any(_is_content(token) and token.lower() not in _ACTORS for token in before)
    is_proposal = not has_topic or (bool(lower) and lower[0] in ("should", "must", "ought", "shall"))
    if not is_proposal:  # "X is harmful"
        topic, sign = _phrase(before, "subject", opens_with_verb=False)
        comment, verdict = _comment(after)
        return topic + comment, sign * verdict
    said = [token.lower() for token in after if _is_content(token)]
    if has_topic and len(said) > 1 and said[1] in _MANNERS and base_of(said[0]) not in CURBS:
        # "Schools should start later" is about all three words.
        end = verb + lower.index(said[1]) + 1
        whole: list[Role | None] = [
            ("subject" if at < end else "context") if _is_content(token) else None
            for at, token in enumerate(tokens)
        ]
        return whole, -1 if NEGATIONS.intersection(lower[: end - verb]) else 1
    has_object = sum(map(_is_content, after)) > 1  # "zoos should close" has none
    is_passive = has_topic and ("be" in lower[:3] or not has_object)
    topic, sign = _phrase(before, "subject" if is_passive else "context", opens_with_verb=False)
    action, act = _phrase(after, "subject", opens_with_verb=True)
    return topic + action, act * (sign if is_passive else 1)


def _phrase(tokens: Sequence[str], role: Role, *, opens_with_verb: bool) -> tuple[list[Role | None], int]:
    """Return the roles and sign of a phrase like "not lift the ban on smoking", where each act flips the sign."""
    roles: list[Role | None] = []
    sign, named, turning, expects_verb = 1, False, True, opens_with_verb
    curbed = replaces = False
    for at, token in enumerate(tokens):
        word, base = token.lower(), base_of(token)
        following = base_of(tokens[at + 1]) if at + 1 < len(tokens) else ""
        is_purpose = word == "to" and named and (following in FIGHTS or tokens[at - 1].lower() == "order")
        if word in _NARROWERS or is_purpose or word == "(":
            role, turning = "context" if named else role, not named
        elif (
            word == "than"
            or (word in ("to", "over") and _prefers(tokens[:at]) and named)
            or (word in ("with", "by") and replaces)
        ):
            role, turning = "rival", False
        elif word in _PREPOSITIONS and named and role == "subject":
            role = "context"
        previous = tokens[at - 1].lower() if at else ""
        curbs = base in CURBS or (expects_verb and base in CURBING_VERBS and not _sets_a_figure(tokens))
        turns = curbs or word in NEGATIONS
        repeats = curbed and previous in ("and", "or", "/", ",")  # "ban or restrict"
        if turning and (curbs or (turns and not named)) and not repeats:
            sign, curbed, replaces = -sign, curbed or curbs, replaces or base == base_of("replace")
            if named and role == "subject" and previous == "to":  # "allow firms to block sites"
                roles = [each and "context" for each in roles]
                named = False
            roles.append(None)
        elif not _is_content(token) or turns or (base in BACKING and not named and not token.isupper()):
            roles.append(None)
        else:
            roles.append(role)
            named = named or base not in VAGUE
        expects_verb = expects_verb and (word in FUNCTION_WORDS | NEGATIONS or word.endswith("ly"))
    return roles, sign


def _sets_a_figure(tokens: Sequence[str]) -> bool:
    """Return whether the motion sets a figure: "lower the voting age to 16" is for voting at 16."""
    return any(word.lower() == "to" and figure[0].isdigit() for word, figure in pairwise(tokens))


def _prefers(tokens: Sequence[str]) -> bool:
    return any(base_of(token) in _PREFERRING for token in tokens)


def _comment(tokens: Sequence[str]) -> tuple[list[Role | None], int]:
    """Return the roles and sign of a predicate like "is not a threat to health"."""
    roles: list[Role | None] = []
    role: Role = "context"
    sign, judged = 1, False
    for at, token in enumerate(tokens):
        word, base = token.lower(), base_of(token)
        if word == "than" or (word == "to" and at and tokens[at - 1].lower() in ("preferable", "superior")):
            role, judged = "rival", True
        judges = not judged and (base in GOOD | _VERDICTS or base in CURBS)
        if (word in NEGATIONS and not judged) or (judges and base not in GOOD):
            sign = -sign
        judged = judged or judges or word in _NARROWERS
        is_effect = base in PROMOTE | SUPPRESS | BACKING
        roles.append(role if _is_content(token) and not judges and not is_effect else None)
    return roles, sign


def _is_content(token: str) -> bool:
    is_initials = token.isupper() and len(token) > 1
    return token[0].isalnum() and (
        is_initials or (len(token) > 1 and token.lower() not in FUNCTION_WORDS | NEGATIONS)
    )


def _keywords(tokens: Sequence[str], roles: Sequence[Role | None]) -> tuple[Keyword, ...]:
    telling = {at for at, role in enumerate(roles) if role == "subject" and base_of(tokens[at]) not in VAGUE}
    found = [
        Keyword(token, stem_of(token), role)
        for at, (token, role) in enumerate(zip(tokens, roles, strict=True))
        # A vague word stays only in a compound, such as "sex work".
        if role and (base_of(token) not in VAGUE or not telling or telling & {at - 1, at + 1})
    ]
    if not any(each.role == "subject" for each in found):
        found = [Keyword(each.word, each.stem, "subject") for each in found]
    by_stem = {each.stem: each for each in sorted(found, key=lambda each: each.role == "subject")}
    return tuple(each for each in dict.fromkeys(found) if by_stem[each.stem] == each)
