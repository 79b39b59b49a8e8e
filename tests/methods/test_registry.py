import os
import shutil
import subprocess
import sys

import pytest

import ordering
from ordering.methods.spec import Spec
from tests.needs import ROOT

NEW_METHOD = """
from ordering.methods.method import Method
from ordering.methods.settings import choice


class ByLength(Method):
    _declared_settings = {"start": choice("shortest", "longest")}

    def score(self, paragraph):
        lengths = [len(sentence.text) for sentence in paragraph.sentences]
        return sorted(range(len(lengths)), key=lengths.__getitem__, reverse=self._settings["start"] == "longest")
"""


def test_a_new_method_is_one_file_and_one_line(tmp_path):
    methods = shutil.copytree(ROOT / "ordering", tmp_path / "ordering") / "methods"
    (methods / "by_length.py").write_text(NEW_METHOD)
    line = '    "by-length": "ordering.methods.by_length:ByLength",\n'
    registry = methods / "registry.py"
    registry.write_text(registry.read_text().replace("}", line + "}"))

    def run(*arguments):
        return subprocess.check_output(
            [sys.executable, "-m", "ordering", *arguments],
            input="It rained all day.\nWe left.\n",
            text=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])},
        )

    assert "by-length" in "".join(run("train", "--help").split())
    assert run("order", "--model", "by-length").startswith("We left.")
    assert "|method:by-length:longest|" in run(
        "train", "sample", "--method", "by-length:longest", "-o", "model"
    )
    assert run("order", "--model", "model").startswith("It rained")
    assert "by-length" in run("evaluate", "sample", "--method", "by-length")


@pytest.mark.parametrize(
    ("name", "explains", "calibrated"),
    [
        *(
            (name, True, False)
            for name in ("yanase2015", "ranking", "tan2013", "classification", "entity-grid")
        ),
        *((name, False, False) for name in ("lapata", "language-model", "random")),
        *((name, True, True) for name in ("lite", "neural")),
    ],
)
def test_which_methods_explain_and_which_are_calibrated(name, explains, calibrated):
    kind = Spec.parse(name).kind
    assert (kind._reasons is not ordering.Method._reasons, kind._calibrated) == (explains, calibrated)
