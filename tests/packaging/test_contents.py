"""What the sdist holds, and the wheel that is built from it. `make wheel` installs and runs that wheel."""

import configparser
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from types import SimpleNamespace

import pytest

import ordering
from tests.needs import ROOT, need
from tests.packaging.bounds import EXTRAS, at_their_bounds, requirements_of

PLACE_IN_THE_WHEEL = {
    "ordering/": "ordering/",
    "wrappers/": "wrappers/",
    "examples/": "ordering/examples/",
    "third_party/": "wrappers/third_party/",
}
OF_A_NEW_KIND = "ordering/data/new/deeper/weights.unheard-of"
NEVER_DISTRIBUTED = (
    "third_party/bin/svm_rank_learn",
    "third_party/bin/source/svm_struct.c",
    "ordering/__pycache__/model.cpython-311.pyc",
    "ordering/readers/formats/__pycache__/word.cpython-311.pyc",
    "tests/__pycache__/needs.cpython-311.pyc",
)


def git(*arguments):
    need(shutil.which("git") and (ROOT / ".git").exists(), "this is not a git checkout")
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout.decode()


def build(kind, source, into):
    code = f"import sys, setuptools.build_meta as backend; backend.build_{kind}(sys.argv[1])"
    done = subprocess.run(
        [sys.executable, "-P", "-c", code, into], cwd=source, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    (built,) = into.iterdir()
    return built


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    tracked = [name for name in git("ls-files", "-z").split("\0") if (ROOT / name).is_file()]
    files = {name: (ROOT / name).read_bytes() for name in tracked} | {OF_A_NEW_KIND: b"new"}
    for name, content in (files | dict.fromkeys(NEVER_DISTRIBUTED, b"private")).items():
        (folder / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "clone" / name).write_bytes(content)
    with tarfile.open(build("sdist", folder / "clone", folder / "sdist")) as archive:
        sdist = {
            each.name.partition("/")[2]: archive.extractfile(each).read() for each in archive if each.isfile()
        }
    for name, content in sdist.items():
        (folder / "unpacked" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "unpacked" / name).write_bytes(content)
    wheels = []
    for source in ("unpacked", "clone"):
        with zipfile.ZipFile(build("wheel", folder / source, folder / f"wheel-{source}")) as archive:
            wheels.append({name: archive.read(name) for name in archive.namelist()})
    information = f"sentence_ordering-{ordering.__version__}.dist-info/"
    return SimpleNamespace(
        files=files, sdist=sdist, wheel=wheels[0], direct=wheels[1], information=information
    )


def test_the_wheel_holds_every_tracked_file_of_the_packages_and_nothing_else(built):
    expected = {
        place + name.removeprefix(folder): content
        for name, content in built.files.items()
        for folder, place in PLACE_IN_THE_WHEEL.items()
        if name.startswith(folder)
    }
    found = {name: content for name, content in built.wheel.items() if not name.startswith(built.information)}
    assert found.keys() == expected.keys()
    assert [name for name in found if found[name] != expected[name]] == []
    assert found.keys() >= {
        *("ordering/py.typed", "wrappers/py.typed"),
        *("wrappers/corenlp/Launcher.java", "wrappers/third_party/corenlp.toml"),
    }


def test_a_wheel_built_from_a_clone_is_the_same(built):
    assert built.direct.keys() == built.wheel.keys()
    different = {name for name in built.wheel if built.direct[name] != built.wheel[name]}
    assert different <= {built.information + "RECORD"}  # whose lines may come in another order


def test_the_sdist_holds_the_whole_project_and_nothing_private(built):
    assert {name for name in built.files.keys() - built.sdist.keys() if not name.startswith(".git")} == set()
    assert built.sdist.keys().isdisjoint(NEVER_DISTRIBUTED)


def test_the_only_command_is_ordering(built):
    entries = configparser.ConfigParser()
    entries.read_string(built.wheel[built.information + "entry_points.txt"].decode())
    assert {section: list(entries[section]) for section in entries.sections()} == {
        "console_scripts": ["ordering"]
    }


def test_licences_and_credit_travel(built):
    for name in ("LICENSE", "LICENSES/Apache-2.0.txt", "NOTICE", "third_party/README.md"):
        assert built.wheel[f"{built.information}licenses/{name}"] == built.files[name]
    assert b"END OF TERMS AND CONDITIONS" in built.files["LICENSES/Apache-2.0.txt"]
    metadata = built.wheel[built.information + "METADATA"].decode()
    declared = re.search(r"^License-Expression: (.*)", metadata, re.MULTILINE)[1].split(" AND ")
    notice = built.files["NOTICE"].decode().replace("CC BY ", "CC-BY-")
    assert set(declared) == {"MIT", *re.findall(r"licensed under ([\w.-]+\d)", notice)}


def test_bundled_weights_were_trained_only_on_what_the_notice_credits():
    notice = (ROOT / "NOTICE").read_text(encoding="utf-8")
    credited = "ArguAna|Wikinews|Pratham|Microsoft|MedQuAD|ACL Anthology|eLife|Commonwealth of Australia"
    assert [name for name in credited.split("|") if name not in notice] == []
    manifests = [json.loads(path.read_bytes()) for path in ROOT.glob("ordering/data/*/model.json")]
    assert manifests
    for manifest in manifests:
        data = re.search(r"\|data:([^|]*)", manifest["signature"])[1]
        assert {each.partition("@")[0] for each in data.split("+")} <= {
            "mix",
            "mix-large",
            "debatabase-rebuttals",
        }
        if base := manifest["settings"].get("base"):
            assert base.partition("@")[0] in notice


def test_no_checkout_converts_the_line_ends_of_a_model():
    name = "ordering/data/lite/lite.json"
    assert "\r" not in git("-c", "core.autocrlf=true", "cat-file", "--filters", f"HEAD:{name}")


def test_the_citation_names_this_version():
    assert f"\nversion: {ordering.__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")


def test_every_dependency_has_a_lower_bound_and_is_locked():
    assert [each for each in at_their_bounds(EXTRAS.keys() - {"test"}) if "==" not in each] == []

    def names(requirements):
        return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}

    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    locked = names(line for line in lines if line and not line.startswith("#"))
    assert names(at_their_bounds(EXTRAS)) - names(requirements_of(["stanza"])) - locked == set()
