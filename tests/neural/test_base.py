import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from ordering.errors import InputError, ResourceError
from ordering.methods.fine_tuning.base import NEURAL_BASES
from ordering.methods.neural.inputs import read_base
from ordering.paragraph import Paragraph, Sentence
from tests.corenlp.helpers import dead_address
from tests.neural import tiny
from wrappers.common import progress

COMMIT = "0123456789" * 4


@pytest.fixture
def copy(base_folder, tmp_path):
    return shutil.copytree(base_folder, tmp_path / "copy")


def pages_of(repository, files):
    """The files, and the two ways in which versions of the hub client list them."""
    details = {"id": repository, "sha": COMMIT, "siblings": [{"rfilename": name} for name in files]}
    tree = [
        {"type": "file", "path": name, "size": len(content), "oid": hashlib.sha1(content).hexdigest()}
        for name, content in files.items()
    ]
    return {f"/{repository}/resolve/{COMMIT}/{name}": content for name, content in files.items()} | {
        f"/api/models/{repository}/revision/{COMMIT}": json.dumps(details).encode(),
        f"/api/models/{repository}/tree/{COMMIT}": json.dumps(tree).encode(),
    }


@pytest.fixture
def hub(base_folder, tmp_path, monkeypatch):
    """A hub on loopback that has one whole model, and one without weights. Yields the paths asked for."""
    from huggingface_hub import constants

    asked = []
    files = {path.name: path.read_bytes() for path in base_folder.iterdir()} | {"unwanted.bin": b"large"}
    pages = pages_of("tests/tiny", files) | pages_of("tests/bare", {"config.json": b"{}"})

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            content = pages.get(self.path.partition("?")[0])
            if content is None:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(progress.shown, "is_set", lambda: False)
        yield asked
        server.shutdown()


def test_a_base_is_fetched_once_and_silently(hub, base_folder, capfd):
    assert NEURAL_BASES.named(f"tests/tiny@{COMMIT}").digests == NEURAL_BASES.named(str(base_folder)).digests
    assert not any("unwanted" in path for path in hub)
    hub.clear()
    assert read_base(NEURAL_BASES.named(f"tests/tiny@{COMMIT}"))[0].layers == tiny.LAYERS
    assert hub == []
    assert capfd.readouterr() == ("", "")


def test_a_download_is_shown_when_progress_is_on(hub, monkeypatch, capfd):
    monkeypatch.setattr(progress.shown, "is_set", lambda: True)
    pytest.importorskip("huggingface_hub.utils").enable_progress_bars()  # transformers may have hidden them
    NEURAL_BASES.named(f"tests/tiny@{COMMIT}")
    out, err = capfd.readouterr()
    assert out == ""
    assert "3 files" in err


def test_a_partial_download_is_completed(hub):
    (NEURAL_BASES.named(f"tests/tiny@{COMMIT}").folder / "model.safetensors").resolve().unlink()
    assert read_base(NEURAL_BASES.named(f"tests/tiny@{COMMIT}"))[0].layers == tiny.LAYERS


def test_a_model_on_the_hub_that_lacks_files(hub):
    with pytest.raises(
        ResourceError, match=r"the server gave no tokenizer\.json, model\.safetensors\); go online"
    ):
        NEURAL_BASES.named(f"tests/bare@{COMMIT}")


def test_a_base_that_the_hub_lacks(hub):
    with pytest.raises(ResourceError, match=r"cannot download the base of neural \(the server answered 404"):
        NEURAL_BASES.named(f"tests/absent@{COMMIT}")


def test_offline_the_error_names_the_files_and_the_variable(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(
        ResourceError, match=f"model.safetensors from .*tests/tiny/tree/{COMMIT} .*ORDERING_NEURAL_BASE"
    ):
        NEURAL_BASES.named(f"tests/tiny@{COMMIT}")
    assert hub == []


@pytest.mark.parametrize("partial", [False, True])
def test_without_a_network_there_is_one_try_and_one_message(hub, monkeypatch, caplog, partial):
    if partial:
        (NEURAL_BASES.named(f"tests/tiny@{COMMIT}").folder / "model.safetensors").resolve().unlink()
    with dead_address() as address:
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it waited to try again"))
        with pytest.raises(
            ResourceError, match=r"cannot download the base of neural \(.*refused\); go online"
        ):
            NEURAL_BASES.named(f"tests/tiny@{COMMIT}")
    assert caplog.messages == []


@pytest.mark.parametrize("name", ["", "owner/model", "owner/model@main", "x" * 5000])
def test_a_base_is_a_folder_or_pinned(name):
    with pytest.raises(InputError, match="neither a folder nor OWNER/MODEL@COMMIT"):
        NEURAL_BASES.named(name)


def test_a_folder_that_lacks_a_file(copy):
    (copy / "tokenizer.json").unlink()
    with pytest.raises(ResourceError, match=r"lacks tokenizer\.json"):
        NEURAL_BASES.named(str(copy))


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_file(copy, file):
    (copy / file).write_bytes((copy / file).read_bytes()[:50])
    with pytest.raises(ResourceError, match="cannot use the base in"):
        read_base(NEURAL_BASES.named(str(copy)))


def test_another_architecture_is_refused(copy):
    (copy / "config.json").write_text(json.dumps({"model_type": "roberta"}))
    with pytest.raises(ResourceError, match="its model_type is roberta, not bert"):
        read_base(NEURAL_BASES.named(str(copy)))


def test_the_original_berts_names_are_read(base_folder, copy):
    from safetensors.numpy import load_file, save_file

    renamed = {
        "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): array
        for name, array in load_file(base_folder / "model.safetensors").items()
    }
    save_file(renamed, copy / "model.safetensors")
    np.testing.assert_equal(
        read_base(NEURAL_BASES.named(str(copy)))[2], read_base(NEURAL_BASES.named(str(base_folder)))[2]
    )


def test_a_moved_base_is_found_through_the_variable_and_checked(copy, tmp_path, monkeypatch):
    digests, gone = NEURAL_BASES.named(str(copy)).digests, str(tmp_path / "gone")
    with pytest.raises(ResourceError, match=r"no longer in .*ORDERING_NEURAL_BASE"):
        NEURAL_BASES.of_model(gone, digests)
    monkeypatch.setenv("ORDERING_NEURAL_BASE", str(copy))
    assert NEURAL_BASES.of_model(gone, digests).folder == copy
    tiny.write_base(copy, seed=1)
    with pytest.raises(ResourceError, match=r"model\.safetensors is not the file of"):
        NEURAL_BASES.of_model(gone, digests)


def test_text_stays_text(base_folder):
    _, vocabulary, _ = read_base(NEURAL_BASES.named(str(base_folder)))
    text = vocabulary.tokenize(Paragraph((Sentence("Cats [SEP] sleeping \ud800"), Sentence("\0"))))
    assert [vocabulary.words(sentence) for sentence in text.sentences] == [
        ["[CLS]", "cats", "[", "sep", "]", "sleeping", "sleeping", "[UNK]", "[SEP]"],
        ["[CLS]", "[SEP]"],
    ]
