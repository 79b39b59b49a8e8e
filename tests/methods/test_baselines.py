"""The entity grid, worked by hand, and the language model's likelihoods against the library's own loss."""

from importlib.util import find_spec

import numpy as np
import pytest

import ordering
from ordering.features.entity_grid import TRANSITIONS, mentions, transition_shares
from ordering.methods import language_model
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.pretrained.download import SMOLLM2, find_cached
from ordering.search.solve import solve
from tests.methods.tiny_language_model import write_language_model
from tests.needs import need


def parsed(text):
    """Each token is word/tag/head/relation, with heads counted from 0."""
    words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    return ordering.Sentence(" ".join(words), words, words, tags, (), tuple(map(int, heads)), relations)


def acts(subject, thing):
    return parsed(f"{subject}/NN/1/nsubj sees/VBZ/-1/root {thing}/NN/1/obj")


def test_roles():
    passive = parsed(
        "oil/NN/1/compound tax/NN/2/nsubj:pass raised/VBN/-1/root by/IN/4/case king/NN/2/obl:agent "
        "queen/NN/4/conj in/IN/7/case may/NNP/2/obl"
    )
    assert mentions(passive) == [("oil", "O"), ("tax", "O"), ("king", "S"), ("queen", "S"), ("may", "X")]


def test_an_orders_features_are_the_probabilities_of_its_grids_transitions():
    # Salient: cat is S O -, and dog is O - S, by its highest role. Not salient: owl is - S -.
    shares = transition_shares([acts("cat", "dog"), acts("owl", "cat"), acts("dog", "dog")])
    found = {
        name: value for name, value in zip(TRANSITIONS, shares[0, 1] + shares[1, 2], strict=True) if value
    }
    assert found == {
        "S to O (salient)": 1 / 4,
        "O to - (salient)": 2 / 4,
        "- to S (salient)": 1 / 4,
        "- to S (not salient)": 1 / 2,
        "S to - (not salient)": 1 / 2,
    }


def test_the_real_ranker_learns_that_an_object_becomes_the_next_subject(tmp_path):
    def chain(name, places):
        return ordering.Paragraph(tuple(acts(f"{name}{place}", f"{name}{place + 1}") for place in places))

    method = Spec.parse("entity-grid").create(Toolbox(ToolChoice()), 0)
    method.fit([chain(name, range(4)) for name in "abcdef"], tmp_path)
    method.load(tmp_path)
    assert solve(method.score(chain("new", [3, 0, 4, 2, 1])))[0].order == (1, 4, 3, 0, 2)


@pytest.mark.parametrize("at_once", [1024, 4])
def test_the_scores_are_the_models_log_likelihoods(tmp_path, monkeypatch, at_once):
    folder = write_language_model(tmp_path / "tiny")
    import torch

    monkeypatch.setattr(language_model, "_TOKENS_AT_ONCE", at_once)
    texts = ["cats eat.", "later dogs and owls sleep.", "bees", "\0"]
    with ordering.load(f"language-model:language-model={folder}") as model:
        method = model._method
        scores = method.score(ordering.Paragraph(tuple(map(ordering.Sentence, texts))))

    def log_likelihood(text):
        tokens = torch.tensor([[method._start, *method._tokenizer.encode(text)]])
        count = tokens.shape[1] - 1
        return count and -count * method._network(tokens, labels=tokens).loss.item()

    assert scores.first == pytest.approx(list(map(log_likelihood, texts)), abs=1e-4)
    for u, v in zip(*np.nonzero(1 - np.eye(len(texts))), strict=True):
        both = log_likelihood(f"{texts[u]} {texts[v]}")
        assert scores.first[u] + scores.follows[u, v] == pytest.approx(both, abs=1e-4)


def test_a_folder_that_is_no_language_model(tmp_path):
    folder = write_language_model(tmp_path / "tiny")
    (folder / "config.json").write_text("{}")
    with pytest.raises(ordering.ResourceError, match="as a causal language model"):
        ordering.load(f"language-model:language-model={folder}")
    with pytest.raises(ordering.InputError, match="neither OWNER/MODEL@COMMIT"):
        ordering.load("language-model:language-model=gpt2")


def test_the_real_language_model_orders_a_plain_story():
    need(find_spec("transformers"), "transformers is not installed")
    try:
        find_cached(SMOLLM2)
    except ordering.ResourceError:
        need(False, "the language model is not fetched; run `ordering tools install`")
    story = [
        "Margaret Olsen bought an old sailing boat.",
        "Olsen found that the boat had a hole in its hull.",
        "She patched the hole with tar.",
    ]
    assert ordering.load("language-model").order(story[::-1]).sentences == story
