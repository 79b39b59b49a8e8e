"""Methods whose right answers can be worked out by hand."""

import numpy as np

import ordering


def _alphabetical(paragraph):
    texts = [sentence.text for sentence in paragraph.sentences]
    return np.array([[float(u < v) for v in texts] for u in texts])


class Alphabetical(ordering.Method):
    """An order's value is its number of pairs in alphabetical order."""

    def score(self, paragraph):
        if any("unscorable" in sentence.text for sentence in paragraph.sentences):
            raise ordering.InputError("this method cannot score that")
        return ordering.Scores(precedes=_alphabetical(paragraph))


class Sorting(ordering.Method):
    """Answers with an order."""

    def score(self, paragraph):
        return sorted(range(len(paragraph)), key=lambda index: paragraph.sentences[index].text)


class LongestThenAlphabetical(Alphabetical):
    def score_openings(self, paragraphs):
        return [np.array([float(len(each.text)) for each in paragraph.sentences]) for paragraph in paragraphs]


class Constant(ordering.Method):
    def score(self, paragraph):
        return ordering.Scores(precedes=np.zeros((len(paragraph), len(paragraph))))


class ConstantTwoSteps(Constant):
    def score_openings(self, paragraphs):
        return [np.zeros(len(paragraph)) for paragraph in paragraphs]


class CoinFlips(ordering.Method):
    """Its cycles leave many ties, which a careless search would break by true position."""

    def load(self, folder):
        self.generator = np.random.default_rng(self.seed)

    def score(self, paragraph):
        return ordering.Scores(precedes=self.generator.integers(2, size=(len(paragraph), len(paragraph))))


class ByPosition(ordering.Method):
    """Keeps the sentences as it is shown them."""

    def score(self, paragraph):
        return ordering.Scores(precedes=np.triu(np.ones((len(paragraph), len(paragraph)))))


def alphabetical_texts(count, size=5):
    return [
        [f"Text {number} makes point {'abcdefghij'[place]}." for place in range(size)]
        for number in range(count)
    ]
