"""The extractor `entailment`, on its real models."""

import os

import pytest

import ordering
from ordering.errors import ResourceError
from ordering.pretrained import libraries
from ordering.pretrained.deberta import Deberta
from ordering.pretrained.download import MINILM, NLI_DEBERTA
from ordering.pretrained.sentence_encoder import SentenceEncoder
from ordering.speeches import encoders
from tests.needs import need
from tests.speeches.speeches import quoted, write

FOR = (
    "Zoos keep wild animals in cages for the whole of their lives, and that is cruel. "
    "Elephants in zoos pace up and down in distress and die years before their time. "
    "No afternoon of entertainment can justify so much suffering in zoos."
)
AGAINST = (
    "Zoos must stay open, because they save rare species from extinction. "
    "Breeding programmes in zoos have returned many endangered birds to their habitat. "
    "Closing zoos would be a disaster for wildlife and for conservation."
)
ELSEWHERE = (
    "The trading floor was a zoo on Monday, as fraud and panic ruined many investors. "
    "Shares in the banks lost a fifth of their value, and the recession deepened."
)


@pytest.fixture(scope="module")
def folders():
    try:
        return encoders.Encoders(
            NLI_DEBERTA, "this test", offline=os.environ.get("ORDERING_REQUIRE_ALL") != "1"
        ).folders
    except ResourceError as error:
        need(False, str(error))


def test_the_entailer_agrees_with_its_makers_library(folders):
    # Long enough for distances to share places. The figures are from transformers, in float32.
    deberta = Deberta(folders[NLI_DEBERTA])
    pair = map(deberta.tokenizer.encode, (" ".join([FOR, AGAINST, ELSEWHERE]), "We should ban zoos."))
    logits = deberta.infer(*pair).logits
    assert logits == pytest.approx({"contradiction": 5.658, "entailment": -3.63, "neutral": -1.403}, abs=0.05)


def test_the_retriever_agrees_with_its_makers_library(folders):
    retriever = SentenceEncoder(folders[MINILM])
    cosines = [retriever.embed(text) @ retriever.embed("We should ban zoos.") for text in (FOR, ELSEWHERE)]
    assert cosines == pytest.approx([0.618, 0.306], abs=0.005)


def test_passages_go_to_their_sides_and_a_second_run_loads_no_model(folders, tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    for name, text in {"a.txt": FOR, "b.txt": AGAINST, "c.txt": ELSEWHERE}.items():
        (tmp_path / name).write_text(text)
    sources = sorted(tmp_path.glob("*.txt"))
    speech = write(sources, "THW ban zoos", "for", "entailment")
    assert len(quoted(speech)) >= 2
    assert all(text in FOR for text in quoted(speech))
    monkeypatch.delattr(encoders, "Deberta")
    monkeypatch.delattr(encoders, "SentenceEncoder")
    other = quoted(write(sources, "THW ban zoos", "against", "entailment"))
    assert len(other) >= 2
    assert all(text in AGAINST for text in other)


@pytest.mark.parametrize("named", [{"extractor": "entailment"}, {"method": "arguments"}])
def test_without_the_extra_auto_says_why_and_a_named_one_refuses(named, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path))
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)
    assert "|extractor:patterns|" in ordering.speech("THW ban zoos", "for", "sample").signature
    assert "needs the neural extra" in caplog.text
    with pytest.raises(ResourceError, match="needs the neural extra"):
        ordering.speech("THW ban zoos", "for", "sample", **named)
