import logging

import pytest

from ordering.annotation.coreference.registry import open_resolver
from tests.coreference.sentences import FIRST, SECOND, both_ways, saying
from wrappers.common.errors import ToolFailed
from wrappers.corenlp.stanza_package import client_module


def test_the_real_resolver_links_one_way_and_then_answers_from_the_cache(installed, caplog):
    storm = [saying("Workers gathered at dawn."), saying("They sang loudly.")]
    awkward = [saying("Prices rose\u2028 5% when x <a\x85b"), saying("c> fell\r\nsharply \ud83d.")]
    with caplog.at_level(logging.INFO), open_resolver("corenlp") as resolver:
        counts = [both_ways(resolver, *pair) for pair in (storm, (FIRST, SECOND), awkward)]
    # Unlike the other two, it lets a "He" refer to a name that follows.
    assert counts == [([1, 2], [0, 0]), ([1, 2], [1, 2]), ([0, 0], [0, 0])]
    assert "CoreNLP will take about" in caplog.messages[0]
    caplog.clear()
    with caplog.at_level(logging.INFO), open_resolver("corenlp") as resolver:
        assert both_ways(resolver, *storm[::-1]) == ([0, 0], [1, 2])
    assert caplog.messages == []


def test_opening_it_starts_and_fetches_nothing(home):
    with open_resolver("corenlp") as resolver:
        assert "coref.algorithm=statistical" in resolver.identity()
        assert resolver.count([[FIRST]])[0].tolist() == [[[0, 0]]]
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(("sentences", "resolved"), [(1, True), (2, False)])
def test_a_server_that_does_not_resolve_the_pair_is_an_error(installed, serve, sentences, resolved):
    def reply(body):
        document = client_module().Document(text=body.decode(), hasCorefAnnotation=resolved)
        for _ in range(sentences):
            document.sentence.add(tokenOffsetBegin=0, tokenOffsetEnd=0)
        message = document.SerializeToString()
        return bytes([len(message)]) + message

    with (
        open_resolver("corenlp", server=serve(reply).url) as resolver,
        pytest.raises(ToolFailed, match="did not return two resolved sentences"),
    ):
        resolver.count([[FIRST, FIRST]])
