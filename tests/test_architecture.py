"""The directions of imports, what importing costs, and the public interface."""

import ast
import dataclasses
import inspect
import json
import subprocess
import sys
from functools import cache
from itertools import takewhile
from operator import attrgetter

import pytest

import ordering
from tests.needs import ROOT

HEAVY = {"nltk", "scipy", "torch", "lightgbm", "stanza", "requests", "matplotlib", "onnxruntime", "pandas"}

# Data flows from text to features to scores to search to printing, so each part may import only these others.
# A part comes after all those that it may import.
MAY_IMPORT = {
    "_version": "",
    "errors": "",
    "escaping": "",
    "limits": "",
    "paragraph": "",
    "permutations": "",
    "result": "",
    "signature": "_version",
    "storage": "errors",
    "pretrained": "errors",
    "search": "errors limits",
    "record": "search",
    "record_checks": "errors limits record",
    "readers": "errors limits record",
    "annotation": "errors paragraph storage",
    "corpora": "errors storage record readers",
    "features": "errors paragraph readers corpora",
    "methods": "errors paragraph signature storage pretrained search annotation corpora features",
    "pipeline": "errors paragraph search record features methods",
    "best_order": "result search record pipeline",
    "insertion": "errors result record pipeline",
    "grouping": "result search record pipeline",
    "strays": "search pipeline",
    "suitability": "record readers",
    "explanation": "result search methods pipeline",
    "critique": "permutations result search record pipeline",
    "model_lookup": "errors signature storage methods",
    "model": "errors result storage search record limits record_checks readers methods pipeline "
    "explanation critique "
    "best_order insertion grouping strays suitability model_lookup",
    "batch": "_version errors result storage record methods model",
    "evaluation": "errors escaping permutations signature storage search record record_checks readers corpora "
    "methods pipeline critique model_lookup model",
    "training": "signature storage search readers corpora methods critique model evaluation",
    "speeches": "errors escaping paragraph signature storage pretrained search readers annotation corpora "
    "features methods model evaluation",
    "grading": "errors escaping permutations signature storage readers corpora methods model_lookup evaluation",
    "reproduction": "errors escaping paragraph signature storage corpora features methods model evaluation "
    "training",
    # Beside the public library, which it imports by the package's own name.
    "server": "limits pretrained",
}
MAY_IMPORT_ANY = {"cli", "__init__", "__main__"}


@cache
def sources():
    paths = (path for package in ("ordering", "wrappers") for path in sorted((ROOT / package).rglob("*.py")))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def parts_imported(tree):
    """The parts of `ordering` that a file imports, inside functions too."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.partition(".")[2].partition(".")[0] for name in names if name.split(".")[0] == "ordering"}


def files_in(prefix):
    found = {name: tree for name, tree in sources().items() if name.startswith(prefix)}
    assert found
    return found


def library():
    outside = ("ordering/cli/", "ordering/__main__.py")
    return {name: tree for name, tree in files_in("ordering/").items() if not name.startswith(outside)}


def test_wrappers_never_import_ordering():
    assert [name for name, tree in files_in("wrappers/").items() if parts_imported(tree)] == []


def test_the_library_never_imports_the_command_line():
    assert [name for name, tree in library().items() if "cli" in parts_imported(tree)] == []


def private_uses(tree):
    """The underscore names that a file imports, or reads from anything but `self`."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) != "self":
            names.append(node.attr)
        elif isinstance(node, ast.ImportFrom):
            names += [*node.module.split("."), *(alias.name for alias in node.names)]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("getattr", "setattr"):
            names.append(str(getattr(node.args[1], "value", "")))
    return [name for name in names if name.startswith("_") and not name.endswith("__")]


def test_the_command_line_touches_no_private_member():
    sample = "from a._b import _c; model._d; getattr(model, '_e'); self._own; model.__doc__"
    assert sorted(private_uses(ast.parse(sample))) == ["_b", "_c", "_d", "_e"]
    assert {
        name: uses for name, tree in files_in("ordering/cli/").items() if (uses := private_uses(tree))
    } == {}


def part_of(name):
    return name.split("/")[1].removesuffix(".py")


def test_every_part_has_its_directions():
    assert set(map(part_of, files_in("ordering/"))) == MAY_IMPORT.keys() | MAY_IMPORT_ANY


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_data_flows_one_way(part):
    allowed = set(MAY_IMPORT[part].split())
    assert allowed <= set(takewhile(lambda earlier: earlier != part, MAY_IMPORT))
    allowed |= {"", *ordering.__all__} if part == "server" else set()
    for name, tree in files_in("ordering/").items():
        if part_of(name) == part:
            assert parts_imported(tree) - {part} - allowed == set(), name


def test_our_learners_are_reached_only_as_programs_by_the_library():
    assert [name for name, tree in library().items() if "wrappers.compat" in ast.unparse(tree)] == []


def test_only_the_command_line_and_our_programs_print_or_exit():
    forbidden = {"print", "exit", "quit", "SystemExit", "click", "sys.exit", "sys.stdout", "sys.stderr"}
    # These run as processes of their own, apart from progress, which the command line has to turn on.
    programs = (
        "wrappers/compat/",
        "wrappers/common/supervisor.py",
        "wrappers/drivers/program_run.py",
        "wrappers/common/progress.py",
    )
    files = library() | {
        name: tree for name, tree in files_in("wrappers/").items() if not name.startswith(programs)
    }
    uses = [
        f"{name}:{node.lineno}"
        for name, tree in files.items()
        for node in ast.walk(tree)
        if (isinstance(node, ast.Name) and node.id in forbidden)
        or (isinstance(node, ast.Attribute) and f"{getattr(node.value, 'id', '')}.{node.attr}" in forbidden)
    ]
    assert uses == []


def test_nothing_is_pickled():
    for name, tree in sources().items():
        assert not {"import pickle", "allow_pickle=True"} & {
            ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.keyword)
        }, name


WATCHED = """
import json, os, sys

def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("socket.", "subprocess.", "os.mkdir", "os.rename", "os.fork", "sqlite3.")):
        events.append(event)

events = []
sys.addaudithook(watch)
{}
print(json.dumps([events, sorted({{name.partition(".")[0] for name in sys.modules}})]))
"""


def watched(code):
    """What a fresh Python wrote, opened or started while running the code, and the packages that it loaded."""
    done = subprocess.run(
        [sys.executable, "-B", "-c", WATCHED.format(code)], capture_output=True, check=True, cwd=ROOT
    )
    assert done.stderr == b""
    events, packages = json.loads(done.stdout)
    return events, set(packages)


def test_importing_starts_nothing_and_loads_nothing_heavy():
    events, packages = watched("import ordering")
    assert events == []
    assert packages & (HEAVY | {"numpy", "click"}) == set()


def test_lite_loads_nothing_heavy_writes_nothing_and_opens_no_socket():
    events, packages = watched(
        "import ordering\n"
        "ordering.order(['So it goes.', 'Rain falls.', 'It is wet.'], 'Stay in', top=2, explain=True)\n"
        "list(ordering.load().order_many([{'text': 'It is point one. ' * 20}]))"
    )
    assert events == []
    assert packages & HEAVY == set()


def test_the_watch_would_notice(tmp_path):
    code = f"import socket; socket.socket().close(); open({str(tmp_path / 'file')!r}, 'w').close()"
    assert watched(code)[0] == ["socket.__new__", "open"]


def test_the_public_names():
    assert set(ordering.__all__) == {
        *("load", "order", "train", "evaluate", "read", "speech", "__version__"),
        *("Record", "BadRecord", "Reading", "Omission", "Critique", "Insertion", "Speech"),
        *("Model", "Result", "Evaluation", "Method", "Paragraph", "Sentence", "Scores"),
        *("OrderingError", "InputError", "ResourceError", "ToolError"),
    }
    for name in ("InputError", "ResourceError", "ToolError"):
        assert issubclass(getattr(ordering, name), ordering.OrderingError)


TOOLS = "ranker=None, classifier=None, corenlp=None"
SIGNATURES = {
    "load": f"(model='lite', *, {TOOLS})",
    "order": "(sentences, motion=None, **options)",
    "train": "(corpus, method, output, *, settings=None, without=(), extra=None, held_out=True, seed=0, "
    f"{TOOLS}, keep_files=None, encoding=None)",
    "evaluate": "(corpus, *, models=(), methods=(), predictions=(), folds=None, by='item', split=None, "
    f"shuffles=None, seed=0, settings=None, without=(), extra=None, {TOOLS}, keep_files=None, "
    "invalid='refuse', by_length=False, per_text=False, encoding=None)",
    "Model.order": "(self, sentences, motion=None, *, key=None, first=None, last=None, before=(), chains=(), "
    "top=1, explain=False, blocks=(), group=False)",
    "Model.insert": "(self, sentences, new, motion=None, *, key=None)",
    "Model.insert_many": "(self, paragraphs, *, key=None, errors='raise')",
    "Model.order_many": "(self, paragraphs, *, key=None, errors='raise', top=1, explain=False, group=False)",
    "read": "(source, *, input='auto', one_text=False, encoding=None, errors='raise', name=None)",
    "Model.score": "(self, sentences, motion=None, *, key=None)",
    "Model.score_many": "(self, paragraphs, *, key=None, errors='raise')",
    "Model.close": "(self)",
    "Method.fit": "(self, paragraphs, folder)",
    "Method.load": "(self, folder)",
    "Method.score": "(self, paragraph)",
    "Method.score_many": "(self, paragraphs)",
    "Method.score_openings": "(self, paragraphs)",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_public_signature(name):
    parameters = inspect.signature(attrgetter(name)(ordering)).parameters.values()
    assert (
        str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
        == SIGNATURES[name]
    )


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Result", "order sentences score exact signature alternatives explanation top groups"),
        ("Critique", "sentences score percentile model_order tau move signature stray stray_reported"),
        ("Insertion", "position sentences probabilities signature"),
        ("BadRecord", "id line error"),
        ("Evaluation", "name signature texts metrics differences invalid by_length per_text"),
        ("Scores", "precedes follows first last"),
        ("Paragraph", "sentences motion title opening"),
        ("Sentence", "text words lemmas tags entities heads relations"),
    ],
)
def test_a_public_record(name, fields):
    assert [field.name for field in dataclasses.fields(getattr(ordering, name))] == fields.split()
