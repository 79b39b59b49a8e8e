"""Says in plain words which features and words weighed most."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, Features, features_of
from ordering.methods.lite.model_files import Learnt
from ordering.methods.lite.sentence_features import Reading
from ordering.methods.lite.word_scores import WORD_SCORES, keys_of
from wrappers.drivers.interface import Floats

_WORDS_SHOWN = 3
_FAINT = 0.08  # a word with less weight is not worth naming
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
    model: Learnt,
    weights: Mapping[str, float],
    readings: Sequence[Reading],
    motion: Reading | None,
    order: Sequence[int],
) -> list[dict[str, float]]:
    """For each place, what each kind of evidence adds to the log odds of the sentence's being there."""
    forests, at, width = model.terms.forests, np.array(order), len(SENTENCE_FEATURES)
    features = features_of(readings, motion, model.words)
    labels = _Labels(model, readings, motion, features)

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
    """The kind of evidence that a feature is."""
    kind, _, base = feature.partition(":")
    if kind == "opens" and feature not in _TOPIC_OF:
        return _OPENING_WORDS
    return _TOPIC_OF.get(feature) or _TOPIC_OF.get(base) or _TIES


def _by_topic(features: Sequence[str], amounts: Floats) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for feature, amount in zip(features, amounts.tolist(), strict=True):
        totals[topic_of(feature)] += amount
    return totals


class _Labels:
    def __init__(
        self, model: Learnt, readings: Sequence[Reading], motion: Reading | None, features: Features
    ) -> None:
        self._motion = motion
        self._words, self._readings, self._keys = model.words, readings, keys_of(readings)
        self._lateness = features.sentences[:, SENTENCE_FEATURES.index("relative:late")]

    def of_opening(self, sentence: int, own: Floats, pair: Floats) -> dict[str, float]:
        topics = _by_topic([*SENTENCE_FEATURES, *PAIR_FEATURES], np.concatenate([own, pair]))
        return _worth_telling((self._label(topic, sentence), amount) for topic, amount in topics.items())

    def of_link(self, before: int, after: int, amounts: Floats) -> dict[str, float]:
        earlier, later, both = np.split(amounts, [len(SENTENCE_FEATURES), 2 * len(SENTENCE_FEATURES)])
        previous, own = _by_topic(SENTENCE_FEATURES, earlier), _by_topic(SENTENCE_FEATURES, later)
        labelled = []
        for topic, amount in _by_topic(PAIR_FEATURES, both).items():
            if topic == _TIES:
                labelled.append(
                    (self._shared("shared words", self._readings[before], self._readings[after]), amount)
                )
            else:  # a difference between the two, so each gets half
                previous[topic] += amount / 2
                own[topic] += amount / 2
        labelled += [(self._label(topic, after), amount) for topic, amount in own.items()]
        labelled += [
            (f"previous sentence's {self._label(each, before)}", previous[each]) for each in previous
        ]
        return _worth_telling(labelled)

    def _label(self, topic: str, sentence: int) -> str:
        reading = self._readings[sentence]
        if topic == "wording":
            late = bool(self._lateness[sentence] > 0)
            return _quoting(f"{'late' if late else 'early'} wording", self._telling(sentence, late))
        if topic == "words of the motion":
            return self._shared(topic, self._motion, reading) if self._motion else "lack of a motion"
        return _quoting(topic, (phrase for cue, phrase in reading.cues.items() if topic_of(cue) == topic))

    def _telling(self, sentence: int, late: bool) -> list[str]:
        """The words that do most to make the sentence sound late, or early."""
        reading, keys = self._readings[sentence], self._keys[sentence]
        spelt = {f"s{token.stem}": token.word for token in reading.tokens}
        spelt |= {f"c{cue}": phrase for cue, phrase in reading.cues.items()}
        totals: dict[str, float] = defaultdict(float)
        for key, weight in zip(keys, self._words.weights[self._words.rows(keys), 0].tolist(), strict=True):
            phrase = key[1:] if key[0] in "webo" else spelt.get(key, "")
            if phrase.replace(" ", "").isalpha():
                totals[phrase] += weight if late else -weight
        return sorted(
            (phrase for phrase in totals if totals[phrase] > _FAINT), key=lambda phrase: -totals[phrase]
        )

    def _shared(self, label: str, source: Reading, reading: Reading) -> str:
        shared = {
            token.stem: token.word if token.word.isalpha() else token.stem
            for token in reading.tokens
            if token.stem in source.mentions
        }
        if not shared:
            return f"lack of {label}"
        rarest = sorted(shared, key=lambda stem: -self._words.rarity.get(stem, 1.0))
        return _quoting(label, (shared[stem] for stem in rarest))


def _quoting(label: str, phrases: Iterable[str]) -> str:
    shown = [f'"{phrase}"' for phrase in dict.fromkeys(phrases) if phrase[0].isalnum()][:_WORDS_SHOWN]
    return f"{label} ({', '.join(shown)})" if shown else label


def _worth_telling(labelled: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The size and style of the whole text change every order's score, so they are no reason for one."""
    return {label: amount for label, amount in labelled if amount and not label.endswith(_WHOLE_TEXT)}
