import re
import subprocess

import pytest

from tests.wrappers.support import need_liblinear, posix_only, write_program
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound
from wrappers.drivers.link import link_programs
from wrappers.drivers.toolchain import (
    PROGRAM_NAMES,
    describe_learners,
    find_classifier,
    find_ranker,
)

pytestmark = posix_only


def programs(folder, script="true"):
    for name in PROGRAM_NAMES:
        write_program(folder / name, script)
    return folder


@pytest.mark.parametrize(("find", "variable"), [(find_ranker, "RANKER"), (find_classifier, "CLASSIFIER")])
def test_the_order_of_looking(tmp_path, checkout, monkeypatch, find, variable):
    first, second = programs(tmp_path / "a", "echo a"), programs(tmp_path / "b", "echo b")
    monkeypatch.setenv("PATH", str(first))
    assert find().identity() == "builtin"
    programs(checkout)
    assert find().identity() == find(checkout).identity() != "builtin"
    monkeypatch.setenv(f"ORDERING_{variable}", str(second))
    assert find().identity() == find(second).identity() != find(checkout).identity()
    assert find(first).identity() != find().identity()
    assert find("builtin").identity() == "builtin"


def test_an_identity_depends_on_the_programs_and_not_on_their_place(tmp_path):
    here, there = programs(tmp_path / "here"), programs(tmp_path / "there")
    assert re.fullmatch("svm_rank@[0-9a-f]{10}", find_ranker(here).identity())
    assert find_ranker(here).identity() == find_ranker(there).identity()
    write_program(there / "svm_rank_classify", "false")
    assert find_ranker(here).identity() != find_ranker(there).identity()
    assert find_ranker("builtin", seed=4, max_pairs=9).identity() == "builtin (at most 9 pairs, seed 4)"


def test_liblinear_always_names_its_subset():
    need_liblinear()
    for max_pairs in (None, 10**9):
        identity = find_ranker("liblinear", seed=2, max_pairs=max_pairs).identity()
        assert re.fullmatch(r"liblinear@[0-9a-f]{10} \(at most 300000 pairs, seed 2\)", identity)


def test_what_is_missing_is_named_and_never_passed_over(tmp_path, checkout, monkeypatch):
    with pytest.raises(ToolNotFound, match=r"builtin, liblinear or a folder.*biultin is not a folder"):
        find_ranker("biultin")
    write_program(checkout / "svm_rank_learn", "true")
    with pytest.raises(ToolNotFound, match=r"has no svm_rank_classify.*cornell"):
        find_ranker()
    assert find_classifier().identity() == "builtin"
    (checkout / "svm_rank_classify").touch()
    with pytest.raises(ToolNotFound, match=r"svm_rank_classify is not executable"):
        find_ranker()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolNotFound, match="apt install liblinear-tools"):
        find_classifier(reads="liblinear")


def test_a_stored_model_gets_a_program_that_reads_it(tmp_path, checkout, monkeypatch):
    need_liblinear()
    assert (
        find_ranker(reads="svm_rank").identity() == find_classifier(reads="classias").identity() == "builtin"
    )
    programs(checkout)
    assert find_ranker(reads="svm_rank").identity() == find_ranker(checkout).identity()
    assert find_ranker(reads="liblinear").format == find_classifier(reads="liblinear").format == "liblinear"
    with pytest.raises(
        ToolError, match=r"liblinear format, which builtin \(chosen by --ranker\) cannot read"
    ):
        find_ranker("builtin", reads="liblinear")
    monkeypatch.setenv("ORDERING_CLASSIFIER", "liblinear")
    with pytest.raises(
        ToolError, match=r"classias format, which liblinear \(chosen by ORDERING_CLASSIFIER\)"
    ):
        find_classifier(reads="classias")
    with pytest.raises(ToolError, match="no ranker reads a model of the format 'classias'"):
        find_ranker(reads="classias")


def test_the_description_says_what_is_found_and_how_to_get_the_rest(tmp_path, checkout, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    rows = describe_learners(ranker=programs(tmp_path / "mine"))
    assert [(row.role, row.choice, row.chosen, row.found) for row in rows] == [
        ("classifier", "builtin", True, True),
        ("classifier", "folder", False, False),
        ("classifier", "liblinear", False, False),
        ("ranker", "builtin", False, True),
        ("ranker", "folder", True, True),
        ("ranker", "liblinear", False, False),
    ]
    assert "github.com/chokkan/classias" in rows[1].detail
    assert "liblinear-tools" in rows[2].detail
    assert rows[4].detail == str(tmp_path / "mine")
    wrong = describe_learners(classifier=tmp_path / "absent")[1]
    assert (wrong.chosen, wrong.found) == (True, False)


def test_linked_programs_run_from_a_folder_with_a_module_named_like_ours(tmp_path):
    paths = link_programs(tmp_path / "new bin")
    assert [path.name for path in paths] == list(PROGRAM_NAMES)
    assert link_programs(tmp_path / "new bin") == paths
    (tmp_path / "wrappers.py").write_text("raise SystemExit('the wrong module')")
    (tmp_path / "my model").write_text("@classias\tlinear\tbinary\n0.5\tx\n")
    done = subprocess.run(
        [paths[1], "-w", "-m", "my model"], cwd=tmp_path, input=b"-1 x:3\n", capture_output=True
    )
    assert (done.stdout, done.stderr) == (b"+1:1.5\n", b"")


@pytest.mark.parametrize(
    "make", [lambda path: path.write_text("theirs"), lambda path: path.symlink_to("gone")]
)
def test_linking_never_replaces_a_file_that_is_not_ours(tmp_path, make):
    make(tmp_path / "svm_rank_classify")
    before = (tmp_path / "svm_rank_classify").lstat()
    with pytest.raises(ToolFailed, match="already holds svm_rank_classify"):
        link_programs(tmp_path)
    assert [(path.lstat().st_ino, path.lstat().st_size) for path in tmp_path.iterdir()] == [
        (before.st_ino, before.st_size)
    ]
