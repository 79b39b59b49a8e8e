"""The whole path of `evaluate`: no true order leaks, and no stale result is reused."""

import pytest

import ordering
from ordering.corpora.registry import load_corpus
from ordering.evaluation import runs, step_cache
from ordering.evaluation.runs import describe
from ordering.methods.papers.random_order import Chance
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from tests.methods import simple
from tests.methods.simple import Alphabetical, alphabetical_texts

TEXTS = alphabetical_texts(10)


@pytest.mark.parametrize("search", ["auto", "greedy", "genetic"])
def test_constant_and_random_scores_give_tau_near_zero(search):
    # The true order is also the input's and the alphabet's. The standard error of τ is 0.02.
    blind = [simple.Constant, simple.ConstantTwoSteps, simple.CoinFlips, simple.ByPosition, "random"]
    settings = {"search": search, "generations": 2}
    sighted, *others = ordering.evaluate(
        alphabetical_texts(400), methods=[Alphabetical, *blind], settings=settings
    )
    assert sighted.metrics["tau"].value > 0.7
    for each in others:
        assert each.metrics["tau"].value == pytest.approx(0, abs=0.06), each.name
        assert each.metrics["first"].value == pytest.approx(1 / 5, abs=0.06), each.name
        assert each.differences["tau"].p < 0.001


def test_a_method_is_trained_in_true_order_and_tested_on_other_texts_in_an_order_that_says_nothing():
    trained, shown = [], []

    class Watching(Alphabetical):
        def fit(self, paragraphs, folder):
            trained[:] = [[sentence.text for sentence in each.sentences] for each in paragraphs]

        def score(self, paragraph):
            shown.append([sentence.text for sentence in paragraph.sentences])
            assert sorted(shown[-1]) not in map(sorted, trained)
            return super().score(paragraph)

    (forwards,) = ordering.evaluate(TEXTS, methods=[Watching])
    assert len(trained) == 8
    assert all(text in TEXTS for text in trained)
    (backwards,) = ordering.evaluate([text[::-1] for text in TEXTS], methods=[Watching])
    assert shown[:10] == shown[10:]
    assert (forwards.texts, forwards.metrics["tau"].value, backwards.metrics["tau"].value) == (10, 1, -1)


def test_a_model_tested_on_its_training_texts_gets_a_warning(tmp_path, caplog):
    model = ordering.train(TEXTS[:4], Alphabetical, tmp_path / "model", held_out=False)
    ordering.evaluate(TEXTS[4:], models=[model])
    assert not caplog.messages
    ordering.evaluate(TEXTS, models=[tmp_path / "model"])
    assert "trained on 4 of these 10 texts" in caplog.text


@pytest.fixture
def fits(monkeypatch):
    """A function that evaluates, and returns how many folds had to be fitted."""
    calls, fit = [], runs.fit
    monkeypatch.setattr(runs, "fit", lambda *arguments: calls.append(1) or fit(*arguments))

    def count(corpus=TEXTS, methods=("random",), **options):
        calls.clear()
        ordering.evaluate(corpus, methods=methods, **{"folds": 2} | options)
        return len(calls)

    return count


def test_a_finished_step_is_reused_and_gives_the_same_result(fits):
    fresh = ordering.evaluate(TEXTS, methods=["random"], folds=2)
    assert fits() == 0
    assert ordering.evaluate(TEXTS, methods=["random"], folds=2) == fresh


@pytest.mark.parametrize(
    "change",
    [
        {"corpus": [*TEXTS[:-1], TEXTS[-1][::-1]]},
        {"corpus": [{"sentences": text, "motion": "A motion"} for text in TEXTS]},
        {"extra": [["One.", "Two."]]},
        {"settings": {"search": "greedy"}},
        {"seed": 1},
        {"folds": 3},
    ],
    ids=["order", "motion", "extra", "settings", "seed", "folds"],
)
def test_a_step_is_run_again_when_its_input_changes(fits, change):
    assert fits() == 2
    assert fits(**change) == change.get("folds", 2)


def test_a_step_is_run_again_when_a_tool_or_our_code_changes(fits, monkeypatch):
    fits()
    monkeypatch.setattr(Chance, "_identities", lambda _: {"ranker": "another"})
    assert fits() == 2
    monkeypatch.setattr(step_cache, "_code_digest", lambda: "edited")
    assert fits() == 2


def test_a_damaged_step_is_run_again(fits, home, caplog):
    fits()
    next((home / "steps").iterdir()).write_text('{"predi')
    assert fits() == 1
    assert "is damaged" in caplog.text


def test_a_users_method_is_never_reused_and_searches_share_one_fit(fits):
    assert [fits(methods=[Alphabetical]), fits(methods=[Alphabetical])] == [2, 2]
    assert fits(methods=["random:greedy", "random:genetic"]) == 2


def test_the_signature_names_each_tool_and_follows_the_contents_of_the_value_dictionary(tmp_path):
    def fields(content):
        (tmp_path / "values.toml").write_text(content)
        spec = Spec.parse("yanase2015").changing({"lexicon": "sample", "values": tmp_path / "values.toml"})
        with Toolbox(ToolChoice()) as tools:
            return describe(spec, tools, load_corpus("sample"), None, 0)

    before, after = fields("[health]\nsign = 1"), fields("[crime]\nsign = -1")
    assert before.keys() >= {"method", "data", "seed", "classifier", "ranker", "corenlp", "lexicon", "values"}
    assert [name for name in before if before[name] != after[name]] == ["values"]


def test_an_original_that_only_ties_with_its_shuffles_gets_half():
    def discrimination(texts, method):
        return ordering.evaluate(texts, methods=[method], shuffles=5)[0].metrics["discrimination"].value

    assert discrimination(TEXTS, Alphabetical) == 1
    assert discrimination([text[::-1] for text in TEXTS], Alphabetical) == 0
    assert discrimination(TEXTS, simple.Constant) == 0.5


def test_systems_of_one_name_are_told_apart():
    names = [each.name for each in ordering.evaluate(TEXTS, models=["lite", "lite"], methods=["random"])]
    assert names == ["lite (1)", "lite (2)", "random"]
