import json
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from benchmarks import lolib
from ordering.cli.search import search
from ordering.errors import InputError
from ordering.search.matrix import parse_matrix
from ordering.search.settings import STRATEGIES, Search
from tests.needs import ROOT, SHARED, need

CYCLE = "3\n9 2 0\n0 9 5\n4 0 9\n"


def run(text, *options):
    return CliRunner().invoke(search, ["-", *options], input=text, catch_exceptions=False).stdout


def test_text_counts_from_one():
    assert run(CYCLE) == "order: 2 3 1\nvalue: 9\nexact: yes\n"


@pytest.mark.parametrize("method", STRATEGIES)
def test_json_counts_from_zero(method):
    exact = method in ("auto", "exhaustive")
    assert json.loads(run(CYCLE, "--json", "--method", method)) == {
        "order": [1, 2, 0],
        "value": 9,
        "exact": exact,
    }


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("0\n", '{"order": [], "value": 0, "exact": true}'),
        ("1\n5\n", '{"order": [0], "value": 0, "exact": true}'),
        ("2\n0 -1.5\n2.5e-1 0\n", '{"order": [1, 0], "value": 0.25, "exact": true}'),
        (f"2\n0 {2**70}\n{2**70 + 1} 0\n", f'{{"order": [1, 0], "value": {2**70 + 1}, "exact": true}}'),
        (f"2\n0 0\n{2**70 + 1} 0\n", f'{{"order": [1, 0], "value": {2**70 + 1}, "exact": false}}'),
    ],
)
def test_numbers_keep_their_kind_and_every_digit(text, printed):
    assert run(text, "--json") == printed + "\n"


@pytest.mark.parametrize(
    "data",
    [
        CYCLE.replace("\n", "\r\n").encode("utf-8-sig"),
        CYCLE.replace(" ", "\t").encode("utf-16"),
        "3,,\n9,2,0\n0, 9, 5\n4,0,9",
        '3;;\n"9";"2";"0"\n0;9;5\n;;\n4;0;9\n',
        "# made up\n\n3 9 2 0 0 9 5 4 0 9",
        "3\n9 2\n0\n0 9\n5\n4 0\n9\n",
    ],
)
def test_other_layouts_read_the_same(data):
    assert run(data) == run(CYCLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "m is empty"),
        ("two\n", "m, line 1: expected the number of rows, not 'two'"),
        ("-2\n", "not '-2'"),
        ("0 1\n2 0\n", "m, line 1: expected the number of rows alone"),
        ("2\n0 1\n", "m: n is 2, so 4 numbers must follow it, but 2 do"),
        ("2\n0 1\n1 0\n1 1\n", "but 6 do"),
        ("99999999999\n1\n", "the limit is 2,000 rows"),
        ("2\n0 1 1\n0\n", "m, line 2: n is 2, but this row has a length of 3"),
        ("2\n0 1\n\nnan 0\n", "m, line 4: 'nan' is not a finite number"),
        ("2\n0 1,5\n1 0\n", "line 2: '1,5' is not a finite number written like 12, -0.5"),
        ("2\n0;1,5\n1;0\n", "line 2: '1,5' is not"),
        ("2\n0 1e999\n1 0\n", "line 2: '1e999' is too large"),
        ("1\n" + "9" * 5000, "is too large"),
    ],
)
def test_bad_matrices_are_named(text, message):
    with pytest.raises(InputError) as caught:
        parse_matrix(text, "m")
    assert message in str(caught.value)


def test_the_real_command_exits_2_on_a_bad_matrix():
    command = [sys.executable, "-m", "ordering", "search", "-"]
    done = subprocess.run(command, input="2\n0 x\n", capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (2, "")
    assert "standard input, line 2: 'x' is not a finite number" in done.stderr


def test_the_benchmark_checks_the_command_and_its_answers():
    instance = lolib.Instance("IO/made-up", best_known=9, upper_bound=9, text=CYCLE.encode())
    assert lolib.searched_value(instance, seconds=1) == 9
    with pytest.raises(click.ClickException, match="worth 7, the command said 9"):
        lolib.verified_value(instance, [0, 1, 2], 9)
    with pytest.raises(click.ClickException, match="not a permutation"):
        lolib.verified_value(instance, [1, 1, 2], 9)


@pytest.mark.parametrize(("equalled", "large", "met"), [(85, 990, True), (84, 989, False)])
def test_the_benchmark_verdicts_turn_at_the_targets(equalled, large, met):
    values = {lolib.Instance(f"IO/{k}", 1000, 1000, b""): 1000 if k < equalled else 999 for k in range(90)}
    values[lolib.Instance("xLOLIB/a", 1000, 2000, b"")] = large
    assert [verdict for _, verdict in lolib.verdicts(values)] == [met, met]


@pytest.mark.parametrize(
    ("name", "share"), [("IO/t70x11xx", 1), ("RandB/p40-01", 0.999), ("xLOLIB/stabu1_150", 0.98)]
)
def test_lolib_with_the_default_work(name, share):
    folder = SHARED / "data" / "lolib"
    need(folder.is_dir(), "LOLIB is not here")
    (instance,) = (each for each in lolib.read_instances(folder) if each.name == name)
    found = parse_matrix(instance.text.decode(), name).best_order(Search())
    assert lolib.verified_value(instance, list(found.order), found.value) >= share * instance.best_known
