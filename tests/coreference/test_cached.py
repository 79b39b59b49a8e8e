import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from ordering.annotation.coreference.pair_cache import CachedResolver, log_estimate
from ordering.paragraph import Sentence
from tests.coreference.sentences import person, pronoun, thing
from wrappers.common.errors import ToolFailed

TEXT = [person("Anna Berg"), pronoun("She"), thing("A bridge")]


class Breakable(CachedResolver):
    """Links every pair, and fails after `limit` of them."""

    def __init__(self, name="one", limit=None):
        super().__init__()
        self.name, self.limit, self.asked = name, limit, []

    def identity(self):
        return self.name

    def _line(self, sentence):
        return sentence.text

    def _resolve(self, pairs):
        for pair in pairs:
            if len(self.asked) == self.limit:
                raise ToolFailed("broken")
            self.asked.append(pair)
            yield {pair: [(1, 2), (2, 0)]}


def test_a_failed_run_resumes_where_it_stopped():
    broken, resumed = Breakable(limit=4), Breakable()
    with pytest.raises(ToolFailed):
        broken.count([TEXT])
    [counts] = resumed.count([TEXT])
    assert len(resumed.asked) == 2
    assert not set(broken.asked) & set(resumed.asked)
    assert counts[:, :, 1].tolist() == [[0, 3, 3], [3, 0, 3], [3, 3, 0]]


def test_resolvers_do_not_share_results():
    Breakable().count([TEXT])
    other = Breakable("other")
    other.count([TEXT])
    assert len(other.asked) == 6


def test_each_pair_is_resolved_once_among_texts_and_threads():
    resolver = Breakable()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(resolver.count, [[TEXT, TEXT[::-1]]] * 4))
    assert len(resolver.asked) == 6


def test_a_sentence_without_tokens_is_never_sent():
    resolver = Breakable()
    [counts] = resolver.count([[TEXT[0], Sentence("\u200b")]])
    assert (resolver.asked, counts.sum()) == ([], 0)


@pytest.mark.parametrize(
    ("seconds", "said"), [(45, "45 seconds"), (600, "10 minutes"), (36_000, "10 hours"), (259_200, "3 days")]
)
def test_the_estimate_is_in_a_fitting_unit(caplog, seconds, said):
    with caplog.at_level(logging.INFO):
        log_estimate("ARKref", 1200, seconds)
    assert f"ARKref will take about {said} to resolve 1,200 pairs" in caplog.text
