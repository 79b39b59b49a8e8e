"""Explains lite's orders: adds up the features' contributions by topic, and quotes the words behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ordering.methods.calibration import weights_at
from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, features_of
from ordering.methods.lite.model_files import LiteModel
from ordering.methods.lite.sentence_features import ParsedSentence
from ordering.methods.lite.word_scores import WORD_SCORES, Floats32, WordScores, keys_of
from wrappers.drivers.interface import Floats

_WORDS_SHOWN = 3
_LEAST_WEIGHT = 0.08  # a word with less weight is not worth naming
_RIVALS = 12  # the opening is compared with this many of the sentences after it

_WHOLE_TEXT = "whole text"
_TOPICS = {
    "wording": WORD_SCORES,
    "length": ("length",),
    "long or rare words": ("word length", "rarity"),
    "names": ("names", "opens:name"),
    "numbers and dates": ("numbers", "year", "later year"),
    "tense": ("past forms", "has:past", "has:present"),
    "punctuation": ("has:comma", "has:aside", "has:question"),
    "quotation marks": ("has:quotation", "opens:quotation", "open quotation"),
    "articles": ("has:the", "has:a", "unexplained definite"),
    "pronouns": ("first pronoun", "has:he or she", "has:they", "has:it", "has:we or I"),
    "words that point back": ("first pointer", "has:this", "has:comparison"),
    "connectives": ("has:contrast", "has:result", "has:addition", "has:example", "has:sequence"),
    "modal verbs": ("has:possibility", "has:obligation"),
    "negation": ("has:negation",),
    "reported speech": ("has:speech",),
    "words of the motion": ("motion", "motion share"),
    "full and short names": ("full name>short name",),
    _WHOLE_TEXT: ("sentences", "has motion", "has capitals", "cohesion"),
}
_TOPIC_OF = {feature: topic for topic, features in _TOPICS.items() for feature in features}
_OPENING_WORDS = "first words"
_TIES = "ties to the other sentences"


def reasons(
    model: LiteModel, parsed: Sequence[ParsedSentence], motion: ParsedSentence | None, order: Sequence[int]
) -> list[dict[str, float]]:
    """Return what each topic adds to the log odds of the opening of `order`, and then of each of its links."""
    weights = weights_at(model.calibration, len(order))
    forests, at, width = model.terms.forests, np.array(order), len(SENTENCE_FEATURES)
    features = features_of(parsed, motion, model.words)
    lateness = features.sentences[:, SENTENCE_FEATURES.index("relative:late")]
    labels = _Labels(model.words, parsed, keys_of(parsed), motion, lateness)

    def precedence(before: Sequence[int], after: Sequence[int]) -> Floats:
        ahead, behind = (
            forests["precedes"].contributions(features.pair_rows(np.array(one), np.array(two)))
            for one, two in ((before, after), (after, before))
        )
        behind[:, : 2 * width] = np.roll(behind[:, : 2 * width], width, axis=1)
        return weights["precedes"] * (ahead - behind) / 2

    rivals = order[1 : 1 + _RIVALS]
    against = precedence([order[0]] * len(rivals), rivals).sum(axis=0)
    own = weights["first"] * forests["first"].contributions(features.sentences[at[:1]])[0] + against[:width]
    found = [labels.of_opening(order[0], own, against[2 * width :])]
    links = weights["follows"] * forests["follows"].contributions(features.pair_rows(at[:-1], at[1:]))
    links += precedence(order[:-1], order[1:])
    return found + [labels.of_link(*link) for link in zip(order, order[1:], links, strict=False)]


def topic_of(feature: str) -> str:
    kind, _, base = feature.partition(":")
    if kind == "opens" and feature not in _TOPIC_OF:
        return _OPENING_WORDS
    return _TOPIC_OF.get(feature) or _TOPIC_OF.get(base) or _TIES


def _by_topic(features: Sequence[str], amounts: Floats) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for feature, amount in zip(features, amounts.tolist(), strict=True):
        totals[topic_of(feature)] += amount
    return totals


@dataclass(frozen=True, slots=True)
class _Labels:
    """Turns the contributions of features into those of topics, each labelled with words of the text."""

    words: WordScores
    parsed: Sequence[ParsedSentence]
    keys: list[list[str]]
    motion: ParsedSentence | None
    lateness: Floats32

    def of_opening(self, sentence: int, own: Floats, pair: Floats) -> dict[str, float]:
        topics = _by_topic([*SENTENCE_FEATURES, *PAIR_FEATURES], np.concatenate([own, pair]))
        return _without_whole_text((self._label(topic, sentence), amount) for topic, amount in topics.items())

    def of_link(self, before: int, after: int, amounts: Floats) -> dict[str, float]:
        earlier, later, both = np.split(amounts, [len(SENTENCE_FEATURES), 2 * len(SENTENCE_FEATURES)])
        previous, own = _by_topic(SENTENCE_FEATURES, earlier), _by_topic(SENTENCE_FEATURES, later)
        labelled = []
        for topic, amount in _by_topic(PAIR_FEATURES, both).items():
            if topic == _TIES:
                label = self._shared_words("shared words", self.parsed[before], self.parsed[after])
                labelled.append((label, amount))
            else:  # a difference between the two, so each gets half
                previous[topic] += amount / 2
                own[topic] += amount / 2
        labelled += [(self._label(topic, after), amount) for topic, amount in own.items()]
        for topic, amount in previous.items():
            labelled.append((f"previous sentence's {self._label(topic, before)}", amount))
        return _without_whole_text(labelled)

    def _label(self, topic: str, sentence: int) -> str:
        parsed = self.parsed[sentence]
        if topic == "wording":
            late = bool(self.lateness[sentence] > 0)
            return _quote(f"{'late' if late else 'early'} wording", self._strongest_words(sentence, late))
        if topic == "words of the motion":
            return self._shared_words(topic, self.motion, parsed) if self.motion else "lack of a motion"
        return _quote(topic, (phrase for cue, phrase in parsed.cues.items() if topic_of(cue) == topic))

    def _strongest_words(self, sentence: int, late: bool) -> list[str]:
        """Return the words that do most to make the sentence sound late, or early."""
        parsed, keys = self.parsed[sentence], self.keys[sentence]
        spelt = {f"s{token.stem}": token.word for token in parsed.tokens}
        spelt |= {f"c{cue}": phrase for cue, phrase in parsed.cues.items()}
        totals: dict[str, float] = defaultdict(float)
        for key, weight in zip(keys, self.words.weights[self.words.rows(keys), 0].tolist(), strict=True):
            phrase = key[1:] if key[0] in "webo" else spelt.get(key, "")
            if phrase.replace(" ", "").isalpha():
                totals[phrase] += weight if late else -weight
        strong = [phrase for phrase in totals if totals[phrase] > _LEAST_WEIGHT]
        return sorted(strong, key=lambda phrase: -totals[phrase])

    def _shared_words(self, label: str, source: ParsedSentence, parsed: ParsedSentence) -> str:
        shared = {
            token.stem: token.word if token.word.isalpha() else token.stem
            for token in parsed.tokens
            if token.stem in source.mentions
        }
        if not shared:
            return f"lack of {label}"
        rarest = sorted(shared, key=lambda stem: -self.words.rarity.get(stem, 1.0))
        return _quote(label, (shared[stem] for stem in rarest))


def _quote(label: str, phrases: Iterable[str]) -> str:
    shown = [f'"{phrase}"' for phrase in dict.fromkeys(phrases) if phrase[0].isalnum()][:_WORDS_SHOWN]
    return f"{label} ({', '.join(shown)})" if shown else label


def _without_whole_text(labelled: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Drop the features of the whole text, which change the score of every order."""
    return {label: amount for label, amount in labelled if amount and not label.endswith(_WHOLE_TEXT)}
