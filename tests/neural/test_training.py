"""Whole runs of `train` on a tiny base."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

import ordering
from ordering.errors import ResourceError
from ordering.paragraph import Paragraph, Sentence
from tests.neural import tiny

SHUFFLED = ["later owls hide.", "first cats eat.", "finally bees play.", "next dogs sleep."]


def train(base_folder, output, count=60, seed=0, **settings):
    settings = {"base": base_folder, "epochs": 4, "learning-rate": 0.003} | settings
    return ordering.train(tiny.texts(count), "neural", output, settings=settings, seed=seed)


@pytest.fixture(scope="module")
def model(torch, base_folder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("ORDERING_NEURAL_BASE", raising=False)
        return train(base_folder, tmp_path_factory.mktemp("model"), 400, epochs=12)


@pytest.fixture
def checkpoints(torch, tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "checkpoints"


def test_it_learns_an_order_with_or_without_the_motion(model):
    assert json.loads((model.folder / "model.json").read_text())["held_out"]["scores"]["tau"] == 1
    assert model.order(SHUFFLED).order == model.order(SHUFFLED, "ban cats").order == [1, 3, 0, 2]


def test_the_word_that_decides_is_the_first_reason(model):
    opening, *links = model.order(SHUFFLED, explain=True).explanation.reasons
    assert opening.features[0][0] == '"first"'
    assert opening.features[0][1] > 0
    for link, before, own in zip(links, tiny.STEPS, tiny.STEPS[1:], strict=False):
        assert link.features[0][0] in (f'"{own}"', f'previous sentence\'s "{before}"')


@pytest.mark.parametrize("size", [2, 8, 9, 17])
def test_each_place_is_explained_by_its_own_two_sentences(model, size):
    words = [*tiny.STEPS, *tiny.NOUNS, *tiny.VERBS, "sleeping"][-size:]
    paragraph = Paragraph(tuple(Sentence(f"ban {word}.") for word in reversed(words)))
    opening, *links = model._method._reasons(paragraph, range(size)[::-1])
    assert set(opening) == {'"ban"', f'"{words[0]}"'}
    assert list(map(set, links)) == [
        {'"ban" in both', f'previous sentence\'s "{before}"', f'"{own}"'} for before, own in pairwise(words)
    ]


def test_the_same_answer_alone_in_a_batch_and_from_threads(model, monkeypatch):
    texts = tiny.texts(12, seed=1)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = [model.order(text["sentences"], text["motion"]) for text in texts]
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert list(model.order_many(texts)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: model.order(text["sentences"], text["motion"]), texts)) == alone


def test_the_largest_text(model):
    sentences = [f"{number} {'cats eat ' * 600}"[:5000] for number in range(100)]
    assert sorted(model.order(sentences, "ban " * 1250).order) == list(range(100))


def test_an_interrupted_run_resumes_to_the_same_model(base_folder, checkpoints, tmp_path, monkeypatch):
    from ordering.methods.fine_tuning import optimiser

    learn, steps, stops = optimiser._Trainer.train_step, [], []

    def interrupted(self, step):
        if step in stops:
            raise KeyboardInterrupt(stops.pop())
        steps.append(step)
        learn(self, step)

    monkeypatch.setattr(optimiser._Trainer, "train_step", interrupted)
    monkeypatch.setattr(optimiser, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    train(base_folder, tmp_path / "straight")
    next(checkpoints.iterdir()).unlink()
    stops.append(2)
    with pytest.raises(KeyboardInterrupt):
        train(base_folder, tmp_path / "resumed")
    train(base_folder, tmp_path / "resumed")
    train(base_folder, tmp_path / "again")
    assert steps == [0, 1, 2, 3] * 2
    assert (
        len({(tmp_path / name / "model.json").read_text() for name in ("straight", "resumed", "again")}) == 1
    )


def test_other_data_settings_seeds_and_bases_do_not_share_a_checkpoint(base_folder, checkpoints, tmp_path):
    changes = [{}, {"count": 4}, {"epochs": 2}, {"learning-rate": 0.001}, {"seed": 1}]
    for change in changes:
        train(base_folder, tmp_path / "model", **{"count": 3, "epochs": 1} | change)
    train(tiny.write_base(tmp_path / "other", seed=1), tmp_path / "model", count=3, epochs=1)
    assert len(list(checkpoints.iterdir())) == 6


def test_a_damaged_checkpoint_is_named(base_folder, checkpoints, tmp_path):
    train(base_folder, tmp_path / "model", 3, epochs=1)
    (checkpoint,) = checkpoints.iterdir()
    checkpoint.write_bytes(b"half")
    with pytest.raises(ResourceError, match=f"cannot read the checkpoint .*{checkpoint.name}.*delete it"):
        train(base_folder, tmp_path / "model", 3, epochs=1)


def test_a_cache_that_cannot_be_written(base_folder, checkpoints, tmp_path):
    checkpoints.parent.mkdir(exist_ok=True)
    checkpoints.touch()
    with pytest.raises(ResourceError, match=r"cannot write the checkpoint .*ORDERING_HOME"):
        train(base_folder, tmp_path / "model", 3)


def test_calibration_texts_share_no_motion_with_the_rest(torch):
    from ordering.methods.fine_tuning.held_out import split

    paragraphs = [
        Paragraph((Sentence(f"{number}"), Sentence("Then.")), Sentence(f"{number % 80}"))
        for number in range(400)
    ]
    learnt, kept = split(paragraphs, 0)
    assert (len(learnt), len(kept)) == (380, 20)
    assert {each.motion for each in learnt}.isdisjoint(each.motion for each in kept)


def test_a_multilingual_base_orders_german_without_a_warning(checkpoints, tmp_path, caplog):
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    steps = ["Zuerst", "Danach", "Später", "Zuletzt"]
    words = "der Hund und die Katze sind nicht müde"
    pieces = [
        "<s>",
        "</s>",
        "<unk>",
        "<mask>",
        "▁",
        ".",
        "▁mü",
        "de",
        *(f"▁{w}" for w in steps + words.split()[:-1]),
    ]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    base = tiny.write_base(tmp_path / "base")
    tokenizer.save(str(base / "tokenizer.json"))
    texts = [[f"{step} {words}{'.' * (1 + number % 4)}" for step in steps] for number in range(200)]
    settings = {"base": base, "epochs": 12, "learning-rate": 0.003}
    model = ordering.train(texts, "neural", tmp_path / "model", settings=settings, held_out=False)
    caplog.clear()
    found = model.order(texts[0][::-1], explain=True)
    assert (found.sentences, caplog.messages) == (texts[0], [])
    assert not any("▁" in name for reason in found.explanation.reasons for name, _ in reason.features)
