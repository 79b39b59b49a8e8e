"""What a heading or a label, such as "Against" or "Myth:", says about the text below it."""

import re
from typing import Literal, NamedTuple

# "for" and "against" take sides on a motion, while "benefits" and "harms" may be those of the thing it would ban.
# "plain" ends the force of any heading above it. An "aside" holds no argument.
Kind = Literal["for", "against", "benefits", "harms", "counterpoint", "myth", "aside", "plain"]


class Section(NamedTuple):
    kind: Kind
    subject: str = ""  # what it is for or against, if it says: "a ban" in "The case against a ban"


_LONGEST = 12  # words
_CASE = r"(?:arguments?|args|points?|reasons?|case|evidence)"
_POINTS = rf"(?:{_CASE}|ideas|lines|notes|speech|stuff|side|team|bench)"
_OURS = (
    rf"(?:(?:the|our|my|some|main|key|best|other|more|possible|strongest|potential|common) )*(?:{_POINTS} )?"
)
_TAIL = rf"(?: {_POINTS})*"
_OF = r"(?: (?:of|to|from|with|about|for) (?P<subject>.+))?"
_WHY = r"why (?P<subject>.+?)(?: is| are|'s| would be| might be| could be)"
_KINDS: list[tuple[Kind, str]] = [
    ("plain", r".*\b(?:for|pros?|myths?|benefits|advantages) (?:and|&|or|vs?\.?|versus) (?:the )?"
              r"(?:against|cons?|facts?|realit\w+|truths?|risks|harms|costs|disadvantages|drawbacks)\b.*"),
    ("plain", rf"{_OURS}(?:facts?|reality|truth|in fact|background|context|definitions?|neutral|both sides|either side"
              r"|rebuttals?|responses?|reply|replies|answers?|comebacks?)"),
    ("myth", rf"{_OURS}(?:\w+ )?(?:myths?|misconceptions?|false claims?|fallacies)(?: (?:about|of|around) .+)?"),
    ("aside", r"(?:things |still |stuff )?to[ -]?dos?(?: list)?|to (?:check|find|find out|research|read|look up)"
              r"|references|sources|bibliography|works cited|footnotes|further reading|see also|related \w+"
              r"|contact(?: us| details)?|acknowledge?ments|have your say|how to respond|reminders?"),
    ("counterpoint", rf"{_OURS}(?:counter[ -]?(?:points?|arguments?)?|objections?|other side|opposing views?)"
                     r"|what (?:they|the other (?:side|team))(?: will|'ll| might| may)? (?:say|argue)"
                     r"|they(?: will|'ll| might| may) (?:say|argue)"),
    ("for", rf"{_OURS}(?:for|in favou?r|in support|prop|proposition|proposing|aff|affirmative|yes|agree|supporting"
            rf"|gov){_TAIL}|if (?:we|i)(?: are| am|'re|'m| get)? (?:propos\w+|prop|for)"
            r"|what (?:supporters|proponents) say|(?:supporters|proponents) say|why we should|reasons to"),
    ("against", rf"{_OURS}(?:against|opp|opposition|opposing|neg|no|not to|disagree|anti){_TAIL}"
                r"|if (?:we|i)(?: are| am|'re|'m| get)? (?:oppos\w+|opp|against)"
                r"|what (?:opponents|critics) say|(?:opponents|critics) say|why (?:not|we should(?: not|n't))"),
    ("for", rf"(?:(?:\w+ )?\w+ )?{_CASE} (?:for|to|in favou?r of|in support of|supporting) (?P<subject>.+)"),
    ("for", r"(?:in favou?r of|in support of|pro[ -]|why we should(?! not|n't)) ?(?P<subject>.+)"),
    ("for", r"for (?P<subject>(?:the |an? )?(?:motion|resolution|proposal|ban|banning|change|plan|idea)\b.*)"),
    ("against", rf"(?:(?:(?:\w+ )?\w+ )?{_CASE} (?:against|not to)|against|anti|why we should(?: not|n't)|why not)"
                r"[ -](?P<subject>.+)"),
    ("benefits", rf"{_OURS}(?:pros?|benefits|advantages|upsides?|positives|plus(?:es)?|good(?: things)?){_TAIL}{_OF}"),
    ("harms", rf"{_OURS}(?:cons?|harms|disadvantages|downsides?|drawbacks|negatives?|minus(?:es)?|risks|dangers"
              rf"|problems|concerns|bad(?: things)?){_TAIL}{_OF}"),
    ("benefits", rf"{_WHY}(?: a)? (?:good|great|right|better)\b.*"),
    ("harms", rf"{_WHY}(?: a)? (?:bad|terrible|wrong|mistake|worse)\b.*"),
]  # fmt: skip
_PATTERNS = [(kind, re.compile(source)) for kind, source in _KINDS]
_DECORATION = re.compile(r"^[\W_]*(?:(?:\d{1,2}|[a-e]|[ivx]{1,4})[.)] +)?|(?: #?\d{1,2})?[\W_]*$")
_REMARK = re.compile(r" *(?:[(\[/=]| [-–—] ).*")  # "Against (our side)"
_LABEL = re.compile(r"([^\W\d][\w' ’#-]{0,30}?)(?::| [-–—]) +(?=\S)")
# At the start of a sentence, the others are more often its own words: "No - it was worse".
_LABELS = re.compile(r"(?!(?:yes|no|good|bad|plus|minus|problems|concerns|risks)$).*")


def section_under(heading: str) -> Section | None:
    """Return what a heading announces, or None if it only names a topic."""
    words = " ".join(heading.replace("’", "'").lower().split())
    if words.count(" ") >= _LONGEST:
        return None
    label, _, rest = words.partition(": ")
    for text in (words, _REMARK.sub("", _DECORATION.sub("", words)), label):
        if section := _section_named(_DECORATION.sub("", text)):
            # "Myth: bats are blind" is itself the myth, and the text below it is the answer.
            return Section("plain") if section.kind == "myth" and rest else section
    return None


def split_label(sentence: str) -> tuple[Section | None, str]:
    """Return what a label such as "Myth:" announces, if the sentence opens with one, and the sentence without it."""
    if found := _LABEL.match(sentence):
        label = _DECORATION.sub("", found[1].replace("’", "'").lower())
        if _LABELS.match(label) and (section := _section_named(label)):
            return section, sentence[found.end() :]
    return None, sentence


def _section_named(words: str) -> Section | None:
    for kind, pattern in _PATTERNS:
        if found := pattern.fullmatch(words):
            return Section(kind, found.groupdict().get("subject") or "")
    return None
