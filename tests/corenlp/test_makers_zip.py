"""The route without Maven, with the real pins and jars, in a zip laid out as the makers' is."""

import os
import shutil
import struct
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ordering.annotation.annotator import Annotator
from ordering.annotation.coreference.registry import open_resolver
from tests.corenlp.helpers import posix_only
from tests.needs import need
from wrappers.common.files import sha256_of
from wrappers.corenlp import jars
from wrappers.corenlp.java import find_java
from wrappers.corenlp.versions import pins

# lib/ of a clone of CoreNLP. Never required, as CI has no such clone.
MAKERS_LIB = os.environ.get("ORDERING_CORENLP_LIB")
# The second at which the makers built them. In all else these two are Maven's, so CI can make them exactly.
BUILT_AT = {"ejml-ddense-0.39.jar": 6, "ejml-simple-0.39.jar": 8}
RENAMED = {"joda-time-2.13.0.jar": "joda-time.jar"}
UNUSED = ("README.txt", "slf4j-api.jar", "ejml-core-0.39-sources.jar", "stanford-corenlp-4.5.10-javadoc.jar")


def restamped(jar):
    """Every entry's time of day is in its own header and in the directory, before its date and checksum."""
    content = jar.read_bytes()
    with zipfile.ZipFile(jar) as archive:
        (*_, hour, minute, second), *others = {entry.date_time for entry in archive.infolist()}
    date = (2020 - 1980) << 9 | 4 << 5 | 6
    old, new = (
        struct.pack("<HH", h << 11 | m << 5 | s // 2, date)
        for h, m, s in ((hour, minute, second), (18, 13, BUILT_AT[jar.name]))
    )
    return content if others else content.replace(old, new)


def write_zip(path, installed, lib):
    with zipfile.ZipFile(path, "w") as archive:
        for jar in pins().jars:
            name = f"stanford-corenlp-{pins().version}/{RENAMED.get(jar.name, jar.name)}"
            if lib and (lib / jar.name).exists():
                archive.write(lib / jar.name, name)
            elif jar.name in BUILT_AT:
                archive.writestr(name, restamped(installed / jar.name))
            else:
                archive.write(installed / jar.name, name)
        for name in UNUSED:
            archive.writestr(f"stanford-corenlp-{pins().version}/{name}", name)


@pytest.fixture
def served(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder / "latest.zip", f"http://127.0.0.1:{server.server_port}/latest.zip"
        server.shutdown()
    shutil.rmtree(tmp_path)  # a gigabyte


@posix_only
@pytest.mark.parametrize(
    "lib",
    [
        None,
        pytest.param(MAKERS_LIB, marks=pytest.mark.skipif(not MAKERS_LIB, reason="no ORDERING_CORENLP_LIB")),
    ],
    ids=["two jars as theirs", "their own jars"],
)
def test_corenlp_is_installed_from_the_zip_and_runs(installation, home, served, monkeypatch, lib):
    need(not os.environ.get("CORENLP_HOME"), "CORENLP_HOME hides the pinned jars")
    archive, url = served
    write_zip(archive, installation / pins().version, lib and Path(lib))
    for client in installation.glob("stanza-*"):
        shutil.copytree(client, home / "corenlp" / client.name)
    monkeypatch.setenv("JAVA_HOME", str(find_java().path.resolve().parent.parent))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(jars, "pins", lambda: replace(pins(), zip_url=url))

    with Annotator("dependencies" if lib else "tags") as annotator:
        text = annotator.annotate(["Anna opened the window in Oslo.", "Then Anna closed it."])
    assert text[0].entities[::5] == ("PERSON", "LOCATION")
    assert list(home.rglob("*.zip")) == []
    archive.unlink()  # so a second download would fail
    found = {path.name: path for path in jars.install_jars(verify=True)}
    theirs = {
        jar.name for jar in pins().jars if jar.in_zip and sha256_of(found[jar.name]) == jar.in_zip.sha256
    }
    assert theirs >= BUILT_AT.keys()
    if lib:
        assert len(theirs) == 3
        with open_resolver("corenlp") as resolver:  # which is what needs EJML
            assert resolver.count([tuple(text)])[0][0, 1, 0] >= 1
