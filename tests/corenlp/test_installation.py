"""Finding and fetching. Tiny pinned files stand in for the real ones, so that nothing leaves this machine."""

import hashlib
import io
import os
import shutil
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ordering.annotation.annotator import Annotator
from tests.corenlp.helpers import dead_address, output_of, posix_only, script
from tests.needs import ROOT, need
from wrappers import corenlp
from wrappers.common.errors import ToolFailed, ToolNotFound
from wrappers.corenlp import jars, stanza_package
from wrappers.corenlp.java import find_java
from wrappers.corenlp.versions import Jar, pins

FILES = {"tagger-1.jar": b"the code", "tagger-1-models.jar": b"all of the models"}
JARS = tuple(
    Jar("example", "tagger", "1", classifier, len(content), hashlib.sha256(content).hexdigest())
    for classifier, content in zip(("", "models"), FILES.values(), strict=True)
)


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


RELEASE = zipped(
    {"release/renamed.jar": b"the code", "release/m.jar": b"all of the models", "x.jar": b"more"}
)


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with nothing on PATH, which is the folder returned."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("JAVA_HOME", "CORENLP_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(stanza_package, "_installed", lambda: None)
    return tmp_path / "bin"


@pytest.fixture
def pin_zip(monkeypatch):
    return lambda url: monkeypatch.setattr(jars, "pins", lambda: replace(pins(), jars=JARS, zip_url=url))


def fetched(home):
    return {
        path.name: path.read_bytes() for path in home.rglob("*") if path.suffix in (".jar", ".zip", ".tmp")
    }


def test_a_bare_machine_is_described_and_nothing_is_fetched(bare, home, monkeypatch):
    java, found_jars, client = corenlp.describe()
    assert [(part.name, part.found) for part in (java, found_jars, client)] == [
        ("Java", False),
        ("CoreNLP", False),
        ("stanza's client", False),
    ]
    assert "Run `ordering tools install` (487 MB)" in found_jars.detail
    assert not corenlp.is_installed()
    assert list(home.iterdir()) == []
    monkeypatch.setenv("ORDERING_CORENLP_URL", "http://kim:secret@127.0.0.1:9")
    assert corenlp.describe()[3].detail == "http://127.0.0.1:9, used in place of Java and the jars"


@pytest.mark.parametrize("use", [corenlp.install, lambda: Annotator("tags").annotate(["Hello."])])
def test_no_java_is_reported_before_anything_is_fetched(bare, home, use):
    with pytest.raises(ToolNotFound, match=r"needs Java, and there is none on PATH\. Install a JDK"):
        use()
    assert list(home.iterdir()) == []


def test_a_wrong_java_home_is_not_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(ToolNotFound, match="which has no bin/java"):
        find_java()


@posix_only
def test_a_runtime_without_a_compiler(installed, tmp_path, monkeypatch):
    script(tmp_path / "bin" / "java", f'exec "{find_java().path}" --limit-modules java.se "$@"')
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(ToolNotFound, match=r"runtime without a compiler.*Install a JDK"):
        Annotator("tags").annotate(["Hello."])


@posix_only
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo Unknown option >&2; exit 1", "(?s)too old.*Unknown option"),
        ("echo java.base@9.0.4", "not Java 11"),
    ],
)
def test_an_old_java(bare, body, message):
    script(bare / "java", body)
    with pytest.raises(ToolNotFound, match=message):
        find_java()


def test_no_protobuf_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.protobuf", None)
    with pytest.raises(
        ToolNotFound, match=r"needs protobuf\. Install this project with its `reproduce` extra"
    ):
        Annotator("tags").annotate(["Hello."])


def test_without_maven_two_runs_fetch_the_zip_once(bare, home, serve, pin_zip):
    server = serve(lambda _: RELEASE)
    pin_zip(server.url)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: jars.install_jars(verify=False), range(2))
    assert first == second == [home / "corenlp" / "4.5.10" / name for name in FILES]
    assert fetched(home) == FILES
    assert len(server.bodies) == 1


@pytest.mark.parametrize(("damage", "verify"), [(b"cut", False), (b"the c0de", True)])
def test_a_damaged_jar_is_replaced(bare, home, serve, pin_zip, damage, verify):
    pin_zip(serve(lambda _: RELEASE).url)
    jars.install_jars(verify=False)[0].write_bytes(damage)
    jars.install_jars(verify=verify)
    assert fetched(home) == FILES


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (
            zipped({"a.jar": b"the c0de", "b.jar": b"all of the models"}),
            "tagger-1.jar did not arrive with the",
        ),
        (zipped({"a.jar": b"the code"}), "tagger-1-models.jar did not arrive with the pinned SHA-256"),
        (b"<html>Sign in</html>", "not a sound zip file"),
    ],
    ids=["wrong checksum", "jar absent", "no zip"],
)
def test_a_bad_zip_installs_nothing_and_is_kept(bare, home, serve, pin_zip, reply, message):
    pin_zip(serve(lambda _: reply).url)
    with pytest.raises(ToolNotFound, match=message) as raised:
        jars.install_jars(verify=False)
    assert fetched(home) == {"stanford-corenlp-4.5.10.zip": reply}
    assert f"kept as {home / 'corenlp' / 'stanford-corenlp-4.5.10.zip'}" in str(raised.value)


@pytest.mark.parametrize(
    ("reply", "downloads"), [(RELEASE, 1), (b"<html>Sign in</html>", 2)], ids=["zip", "page"]
)
def test_a_kept_zip_is_not_downloaded_again(bare, home, serve, pin_zip, monkeypatch, reply, downloads):
    replies = iter([reply, RELEASE])
    server = serve(lambda _: next(replies))
    outdated = replace(pins(), jars=(replace(JARS[0], sha256="0" * 64), JARS[1]), zip_url=server.url)
    monkeypatch.setattr(jars, "pins", lambda: outdated)
    with pytest.raises(ToolNotFound):
        jars.install_jars(verify=False)
    pin_zip(server.url)
    jars.install_jars(verify=False)
    assert fetched(home) == FILES
    assert len(server.bodies) == downloads


def test_no_jars_no_maven_and_no_network_give_one_whole_message(bare, home, pin_zip):
    with dead_address() as address:
        pin_zip(address)
        with pytest.raises(ToolNotFound) as raised:
            jars.install_jars(verify=False)
    for part in (
        "no mvn on PATH",
        f"{address}: Connection refused",
        "Install Maven",
        str(home),
        "`lite` works",
    ):
        assert part in str(raised.value)


@posix_only
def test_what_maven_brings_is_checked(bare, home, pin_zip):
    pin_zip("unused")
    script(bare / "mvn", "printf 'the code' > tagger-1.jar; printf 'all of the m0dels' > tagger-1-models.jar")
    with pytest.raises(ToolNotFound, match=f"did not arrive with the pinned SHA-256, {JARS[1].sha256}"):
        jars.install_jars(verify=False)
    assert fetched(home) == {}


def test_the_real_maven_is_quoted_when_it_fails(tmp_path, monkeypatch):
    need(shutil.which("mvn"), "Maven is not installed")
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2" / "settings.xml").write_text("<settings><offline>true</offline></settings>")
    monkeypatch.setenv("MAVEN_OPTS", f"-Duser.home={tmp_path}")
    monkeypatch.setenv("MAVEN_SKIP_RC", "1")
    for name in ("CORENLP_HOME", "MAVEN_ARGS"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ToolNotFound, match=r"(?s)could not be fetched with Maven.*offline mode"):
        jars.install_jars(verify=False)


def test_a_cache_that_cannot_be_written_is_reported(bare, home, pin_zip):
    pin_zip("unused")
    (home / "corenlp").touch()
    with pytest.raises(ToolFailed, match="Set ORDERING_HOME to a writable folder"):
        jars.install_jars(verify=False)


@pytest.mark.parametrize(
    ("versions", "message"),
    [
        ([], "no stanford-corenlp-VERSION.jar"),
        (["4.5.1"], "no stanford-corenlp-4.5.1-models.jar"),
        (["3.6.0", "3.6.0-models"], "3.6.0, which is too old"),
        (["4.5.1", "4.5.2"], "several versions"),
    ],
)
def test_a_wrong_corenlp_home_is_not_passed_over(tmp_path, monkeypatch, versions, message):
    for version in versions:
        (tmp_path / f"stanford-corenlp-{version}.jar").touch()
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    with pytest.raises(ToolNotFound, match=message):
        jars.install_jars(verify=True)


def test_corenlp_home_gives_the_class_path_and_the_version(tmp_path, monkeypatch):
    wanted = ["joda-time.jar", "stanford-corenlp-4.5.7-models.jar", "stanford-corenlp-4.5.7.jar"]
    for name in (*wanted, "slf4j-api.jar", "stanford-corenlp-4.5.7-sources.jar"):
        (tmp_path / name).touch()
    monkeypatch.setenv("CORENLP_HOME", str(tmp_path))
    assert [jar.name for jar in jars.install_jars(verify=True)] == wanted
    assert Annotator("tags").identity().startswith("CoreNLP 4.5.7 ")


@pytest.fixture
def wheel(bare, tmp_path, monkeypatch):
    """A pinned wheel that, like stanza's, depends on torch. pip sees no other."""
    info = f"stanza-{pins().stanza_version}.dist-info"
    content = zipped(
        {
            "stanza/__init__.py": "import torch_which_is_absent",
            "stanza/server/__init__.py": "",
            "stanza/server/client.py": "ANSWER = 42",
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: stanza\nVersion: {pins().stanza_version}\n"
            "Requires-Dist: torch\n",
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{info}/RECORD": "",
        }
    )
    path = tmp_path / f"stanza-{pins().stanza_version}-py3-none-any.whl"
    path.write_bytes(content)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    pinned = replace(pins(), stanza_sha256=hashlib.sha256(content).hexdigest())
    monkeypatch.setattr(stanza_package, "pins", lambda: pinned)
    return path


@pytest.mark.parametrize("has_pip", [True, False])
def test_the_client_is_installed_and_imported_without_the_rest(wheel, monkeypatch, has_pip):
    if not has_pip:
        need(stanza_package._bundled_pip(), "this Python carries no wheel of pip")
        monkeypatch.setattr(stanza_package, "has_pip", lambda: False)
    assert stanza_package.client_module().ANSWER == 42
    assert "stanza" not in sys.modules


def test_a_wheel_with_a_wrong_checksum_is_refused(wheel, home):
    wheel.write_bytes(wheel.read_bytes() + b"\0")
    with pytest.raises(ToolNotFound, match=r"(?s)could not be fetched.*Expected sha256.*`stanza` extra"):
        stanza_package.install_stanza()
    assert list(home.rglob("*.py")) == []


def test_no_installer_at_all(wheel, monkeypatch):
    monkeypatch.setattr(stanza_package, "has_pip", lambda: False)
    monkeypatch.setattr(stanza_package, "_bundled_pip", lambda: None)
    with pytest.raises(ToolNotFound, match=r"(?s)no pip, and there is no uv on PATH.*Unzip the wheel"):
        stanza_package.install_stanza()


def test_an_installed_stanza_comes_first_and_stays_whole_for_its_user(tmp_path, monkeypatch):
    (tmp_path / "stanza" / "server").mkdir(parents=True)
    (tmp_path / "stanza" / "__init__.py").write_text("print('whole'); Pipeline = 7")
    (tmp_path / "stanza" / "server" / "client.py").write_text("ANSWER = 42")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    code = """
from wrappers.corenlp.stanza_package import client_module
print(client_module().ANSWER)
import stanza
print(stanza.Pipeline)
"""
    assert output_of(code).split() == ["42", "whole", "7"]


def test_the_pins_are_found_in_a_wheels_layout(tmp_path):
    (tmp_path / "wrappers" / "corenlp").mkdir(parents=True)
    shutil.copytree(ROOT / "third_party", tmp_path / "wrappers" / "third_party", ignore=lambda *_: ["bin"])
    module = shutil.copy(ROOT / "wrappers" / "corenlp" / "versions.py", tmp_path / "wrappers" / "corenlp")
    code = "import runpy, sys; print(runpy.run_path(sys.argv[1])['pins']().jars[1].name)"
    assert output_of(code, module) == "stanford-corenlp-4.5.10-models.jar"
