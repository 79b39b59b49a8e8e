"""One contract, run against every real back end."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import minimize

from tests.wrappers.support import CHOICES, all_pairs, need_liblinear, posix_only, problem, rows_of
from wrappers.common.errors import ToolFailed
from wrappers.drivers.conformance import check_classifier, check_ranker
from wrappers.drivers.feature_rows import UnusableRows
from wrappers.drivers.interface import Indicators, Rows
from wrappers.drivers.kept_files import KeptFiles
from wrappers.drivers.objectives import logistic_objective, ranking_objective
from wrappers.drivers.toolchain import find_classifier, find_ranker


@pytest.fixture
def model(tmp_path):
    """A path that the originals would corrupt: over 200 bytes, and not ASCII."""
    folder = tmp_path / ("é $x" * 45)
    folder.mkdir()
    return folder / "m"


def test_it_conforms(choice):
    checks = check_ranker(find_ranker(choice)) + check_classifier(find_classifier(choice))
    assert [check.passed for check in checks] == [True] * 7, checks


def test_the_ranker_reaches_the_optimum_and_scores_with_it(choice, model):
    matrix, rows, targets, groups = problem()
    ranker = find_ranker(choice)
    ranker.fit(rows, targets, groups, model, cost=0.05, loss=1)
    weights, bias = ranker.weights(model, rows.names)

    higher, lower = all_pairs(targets, groups).T
    differences = matrix[higher] - matrix[lower]

    def negated_dual(alpha):
        w = alpha @ differences
        return w @ w / 2 - alpha.sum(), differences @ w - 1

    bound = -minimize(negated_dual, np.zeros(len(higher)), jac=True, bounds=[(0, 0.05)] * len(higher)).fun
    reached = ranking_objective(rows, targets, groups, weights, cost=0.05, loss=1)
    assert bound <= reached <= bound + 0.001 * 0.05 * len(higher)
    assert bias == 0
    assert find_ranker(choice, reads=ranker.format).score(rows, model) == pytest.approx(
        matrix @ weights, abs=1e-6
    )
    assert sorted(path.name for path in model.parent.iterdir()) == ["m", "m.log"]


def test_the_classifier_reaches_the_optimum_and_scores_with_it(choice, model):
    matrix, _, targets, _ = problem()
    rows = rows_of(matrix, 3, ["a:1", "a b", "", "__BIAS__", "\t\r\n", "#", "@boi\xa0", "\ud83d"])
    positive = targets > 0
    classifier = find_classifier(choice)
    classifier.fit(rows, positive, model)
    weights, bias = classifier.weights(model, rows.names)
    best = minimize(lambda x: logistic_objective(rows, positive, x[1:], x[0]), np.zeros(9))
    assert [bias, *weights] == pytest.approx(best.x, abs=1e-3)
    scores = find_classifier(choice, reads=classifier.format).score(rows, model)
    assert scores == pytest.approx(matrix @ weights + bias, abs=1e-5)


def test_confident_rows_do_not_tie_and_unseen_features_count_nothing(choice, model):
    classifier = find_classifier(choice)
    classifier.fit(rows_of([[-1, 0], [1, 0]], 1), np.array([False, True]), model)
    (weight, unseen), _ = classifier.weights(model, ["f0", "f1"])
    scores = classifier.score(rows_of([[500, 1], [501, 0], [-1e7, 1]], 1), model)
    assert scores == pytest.approx(weight * np.array([500, 501, -1e7]), rel=1e-5)
    assert unseen == 0
    assert classifier.score(rows_of(np.empty((0, 2)), 1), model).shape == (0,)


def test_one_pair_is_enough_however_close_its_targets(choice, model):
    ranker = find_ranker(choice)
    ranker.fit(
        rows_of([[0, 0], [1, 0]], 1), np.array([1, 1 + 1e-12]), np.array([-4, -4]), model, cost=0.5, loss=1
    )
    assert ranker.score(rows_of([[2, 1], [0, 0], [0, 1]], 1), model) == pytest.approx([1, 0, 0], abs=0.01)


def test_features_that_are_all_zero_give_zero_scores(choice, model):
    rows = rows_of(np.zeros((2, 2)), 1)
    ranker, classifier = find_ranker(choice), find_classifier(choice)
    ranker.fit(rows, np.array([1.0, 0]), np.array([0, 0]), model, cost=1, loss=1)
    assert ranker.score(rows, model).tolist() == [0, 0]
    classifier.fit(rows, np.array([True, False]), model)
    assert classifier.score(rows, model).tolist() == [0, 0]


@pytest.mark.parametrize("loss", [1, 2])
@pytest.mark.parametrize("other", [choice for choice in CHOICES if choice != "liblinear"])
def test_liblinear_and_another_ranker_train_on_the_same_subset(tmp_path, other, loss):
    need_liblinear()
    _, rows, targets, groups = problem(200)

    def weights(choice, seed):
        ranker = find_ranker(choice, seed=seed, max_pairs=40)
        ranker.fit(rows, targets, groups, tmp_path / "m", cost=0.01 * loss**3, loss=loss)
        return ranker.weights(tmp_path / "m", rows.names)[0]

    reference = weights("liblinear", 3)
    assert np.linalg.norm(weights(other, 3) - reference) < 0.05 * np.linalg.norm(reference)
    assert np.linalg.norm(weights("liblinear", 4) - reference) > 0.2 * np.linalg.norm(reference)


def test_a_stored_model_survives_crlf_and_is_refused_when_cut(choice, model):
    _, rows, targets, _ = problem()
    classifier = find_classifier(choice)
    classifier.fit(rows, targets > 0, model)
    text, scores = model.read_bytes(), classifier.score(rows, model)
    model.write_bytes(text.replace(b"\n", b"\r\n"))
    assert classifier.score(rows, model).tolist() == scores.tolist()
    for damaged in (text[:-3], b"", b"\xff\n"):
        model.write_bytes(damaged)
        for learner in (classifier, find_ranker(choice)):
            with pytest.raises(ToolFailed, match="Restore it or train it again"):
                learner.score(rows, model)


@posix_only
def test_kept_files_repeat_every_step_by_hand(choice, tmp_path):
    _, rows, targets, groups = problem()
    keep = KeptFiles(tmp_path / "kept files")
    ranker, classifier = find_ranker(choice, keep=keep), find_classifier(choice, keep=keep)
    ranker.fit(rows, targets, groups, tmp_path / "rank $1.model", cost=0.1, loss=1)
    ranker.score(rows, tmp_path / "rank $1.model")
    classifier.fit(rows, targets > 0, tmp_path / "first")
    find_classifier(choice, keep=KeptFiles(keep.folder)).score(rows, tmp_path / "first")  # as a later run

    moved = shutil.move(keep.folder, tmp_path / "moved")
    steps = ["001-fit-rank_1.model", "002-score-rank_1.model", "003-fit-first", "004-score-first"]
    assert sorted(path.name for path in moved.iterdir()) == [*steps, "commands.sh"]
    assert all((moved / step / "log.txt").is_file() for step in steps)
    outputs = [moved / step / ("model.txt" if "fit" in step else "predictions.txt") for step in steps]
    before = [path.read_bytes() for path in outputs]
    for path in outputs:
        path.unlink()
    subprocess.run([moved / "commands.sh"], check=True, capture_output=True)
    assert [path.read_bytes() for path in outputs] == before
    assert before[0] == (tmp_path / "rank $1.model").read_bytes()


def test_folds_train_side_by_side_with_one_result(tmp_path):
    _, rows, targets, groups = problem()
    ranker = find_ranker("builtin", keep=KeptFiles(tmp_path / "kept"))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: ranker.fit(rows, targets, groups, tmp_path / "m", cost=1, loss=1), range(3)))
    models = [(tmp_path / "kept" / f"00{n}-fit-m" / "model.txt").read_bytes() for n in (1, 2, 3)]
    assert models == [(tmp_path / "m").read_bytes()] * 3
    assert (tmp_path / "kept" / "commands.sh").read_text().count("\n(cd ") == 3


def test_modules_in_the_working_folder_do_not_stand_in_for_ours(tmp_path, monkeypatch):
    for name in ("wrappers", "numpy", "subprocess", "signal"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    monkeypatch.chdir(tmp_path)
    ranker = find_ranker("builtin")
    ranker.fit(rows_of([[1], [0]], 1), np.array([1.0, 0]), np.array([0, 0]), tmp_path / "m", cost=0.5, loss=1)
    assert ranker.weights(tmp_path / "m", ["f0"])[0] == pytest.approx([0.5], abs=0.01)


def sparse(starts, columns):
    return Rows("ab", np.empty((3, 0), np.float32), Indicators(np.array(starts), np.array(columns, np.int32)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": rows_of([[1], [np.nan], [0]], 1)}, "'f0' is nan in row 1"),
        ({"rows": rows_of([[1], [0], [-np.inf]], 1)}, "'f0' is -inf in row 2"),
        ({"rows": Rows(["big"], np.array([[1e39], [0], [0]]))}, "finite in single precision"),
        ({"rows": rows_of(np.eye(3), 3, ["a", "b", "a"])}, "two features are called 'a'"),
        ({"rows": Rows(["a"], np.eye(3, dtype=np.float32))}, "1 feature names do not fit"),
        ({"rows": sparse([0, 1, 3, 3], [1, 1, 0])}, "row 1 are not strictly increasing"),
        ({"rows": sparse([0, 1, 1, 1], [2])}, "between 0 and 1"),
        ({"rows": sparse([0, 1, 1], [0])}, "must be 4 numbers"),
        (
            {"rows": rows_of(np.empty((0, 1)), 1), "targets": np.empty(0), "groups": np.empty(0)},
            "there is none",
        ),
        ({"targets": np.ones(3)}, "there is none"),
        ({"targets": np.array([1, np.nan, 0])}, "target of row 1"),
        ({"targets": np.ones(2)}, "3 rows, 2 targets"),
        (
            {"rows": rows_of(np.eye(4), 4), "targets": np.arange(4), "groups": np.array([0, 0, 1, 0])},
            "contiguous",
        ),
        ({"cost": 0}, "above 0"),
        ({"cost": np.nan}, "above 0"),
        ({"loss": 3}, "1 or 2"),
    ],
)
def test_rows_that_would_mislead_a_ranker_are_refused(choice, model, change, message):
    good = {"rows": rows_of(np.eye(3), 1), "targets": np.arange(3.0), "groups": np.zeros(3, int)}
    with pytest.raises(UnusableRows, match=message):
        find_ranker(choice).fit(**{**good, "cost": 1, "loss": 1, **change}, model=model)


def test_rows_that_would_mislead_a_classifier_are_refused(choice, model):
    classifier = find_classifier(choice)
    with pytest.raises(UnusableRows, match="2 of 2 rows are positive"):
        classifier.fit(rows_of(np.eye(2), 2), np.array([True, True]), model)
    with pytest.raises(UnusableRows, match="0 of 0 rows"):
        classifier.fit(rows_of(np.empty((0, 1)), 1), np.empty(0, bool), model)
    with pytest.raises(UnusableRows, match="is nan"):
        classifier.fit(rows_of([[np.nan], [0]], 1), np.array([True, False]), model)
    for learner in (classifier, find_ranker(choice)):
        with pytest.raises(UnusableRows, match="is nan"):
            learner.score(rows_of([[np.nan]], 1), model)
