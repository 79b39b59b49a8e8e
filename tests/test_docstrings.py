"""Every public function documents its arguments and its result, with an example that runs."""

import dataclasses
import doctest
import inspect
import re
from pathlib import Path

import pytest

import ordering

NAMES = {name: getattr(ordering, name) for name in ordering.__all__ if name != "__version__"}
CLASSES = {name: each for name, each in NAMES.items() if inspect.isclass(each)}
FUNCTIONS = {name: each for name, each in NAMES.items() if name not in CLASSES} | {
    f"{name}.{member}": function
    for name, kind in CLASSES.items()
    for member, function in inspect.getmembers(kind, inspect.isroutine)
    if member in vars(kind) and not member.startswith("_")
}
WITH_EXAMPLES = {
    name: each
    for name, each in {"ordering": ordering, **CLASSES, **FUNCTIONS}.items()
    if ">>>" in (each.__doc__ or "")
}


def entries(documented, heading):
    section = re.search(rf"^{heading}:\n((?: .*\n?)+)", inspect.getdoc(documented), re.MULTILINE)
    return re.findall(r"^    \**(\w+):", section[1], re.MULTILINE) if section else []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_documents_its_arguments_and_result(name):
    function = FUNCTIONS[name]
    signature = inspect.signature(function)
    assert entries(function, "Args") == [each for each in signature.parameters if each != "self"]
    assert signature.return_annotation is None or "Return" in function.__doc__
    assert name in WITH_EXAMPLES


@pytest.mark.parametrize("name", [name for name, each in CLASSES.items() if dataclasses.is_dataclass(each)])
def test_a_record_documents_its_fields(name):
    fields = {field.name for field in dataclasses.fields(CLASSES[name]) if not field.name.startswith("_")}
    assert fields <= set(entries(CLASSES[name], "Attributes"))


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "cache"))
    names = {"ordering": ordering, "Path": Path}
    example = doctest.DocTestParser().get_doctest(WITH_EXAMPLES[name].__doc__, names, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert (failed, attempted > 0) == (0, True)
