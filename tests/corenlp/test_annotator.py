"""Annotations from the real CoreNLP."""

import asyncio
import random
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ordering.annotation.annotator import LONGEST_SENTENCE, Annotator
from ordering.annotation.cache import AnnotationCache
from ordering.errors import InputError
from ordering.paragraph import Sentence
from tests.corenlp.helpers import eventually, forward, is_running, output_of, posix_only, python
from wrappers.common.errors import ToolFailed

TEXTS = [
    "Maria sold two bicycles in Lisbon on Monday.",
    "The factory moved to the U.S.",
    "The mayor was not pleased.",
    "Everyone preferred plan B.",
    "Nobody at Siemens had read it, although it cost $40 in 2019.",
]
NUMBERED = [f"Boat number {number} left the harbour." for number in range(40)]


def annotate(kind, texts, url):
    with Annotator(kind, server=url) as annotator:
        return annotator.annotate(texts)


def forget(home):
    (home / "annotations.sqlite").unlink()


def test_every_column_of_a_sentence(url):
    assert annotate("dependencies", TEXTS[:1], url) == [
        Sentence(
            TEXTS[0],
            words=("Maria", "sold", "two", "bicycles", "in", "Lisbon", "on", "Monday", "."),
            lemmas=("maria", "sell", "two", "bicycle", "in", "lisbon", "on", "monday", "."),
            tags=("NNP", "VBD", "CD", "NNS", "IN", "NNP", "IN", "NNP", "."),
            entities=("PERSON", "O", "O", "O", "O", "LOCATION", "O", "DATE", "O"),
            heads=(1, -1, 3, 1, 5, 1, 7, 1, 1),
            relations=("nsubj", "root", "nummod", "obj", "case", "obl", "case", "obl", "punct"),
        )
    ]


def test_our_own_jvm_starts_at_a_miss_and_a_warm_run_needs_no_java(installed, monkeypatch, tmp_path):
    with Annotator("tags") as annotator:
        assert annotator.annotate(["", " \n"]) == [Sentence(""), Sentence(" \n")]
        assert annotator._corenlp.pid is None
        annotator.annotate(TEXTS[:2])
        pid = annotator._corenlp.pid
        annotator.annotate(TEXTS[2:])
        assert annotator._corenlp.pid == pid
    assert not is_running(pid)

    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    code = """
import sys
from ordering.annotation.annotator import Annotator
print(Annotator("tags").annotate(sys.argv[1:])[2].lemmas, {"requests", "google.protobuf"} & set(sys.modules))
"""
    assert output_of(code, *TEXTS) == "('the', 'mayor', 'be', 'not', 'pleased', '.') set()"


def test_a_sentence_does_not_depend_on_its_neighbours(url, home):
    together = annotate("dependencies", TEXTS, url)
    forget(home)
    assert annotate("dependencies", TEXTS[::-1], url) == together[::-1]
    forget(home)
    assert [annotate("dependencies", [text], url)[0] for text in TEXTS] == together


def test_cached_parses_serve_a_request_for_tags(url, serve, home):
    server = serve(lambda body: forward(server, body, url))
    tagged = annotate("tags", TEXTS, server.url)
    assert {(sentence.heads, sentence.relations) for sentence in tagged} == {((), ())}
    forget(home)
    annotate("dependencies", TEXTS, server.url)
    assert annotate("tags", TEXTS, server.url) == tagged
    assert len(server.bodies) == 2 * len(TEXTS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a+b %41", ("a", "+", "b", "%", "41")),
        (
            "It rained. We left.\r\nThey\u2028stayed",
            ("It", "rained", ".", "We", "left", ".", "They", "stayed"),
        ),
        ("half\ud83dway\x00there\x85now\x92", ("half", "way", "there", "now")),
        ("\ufeffCafé 🙂 Москва", ("Café", "🙂", "Москва")),
        ("  an <b open tag ", ("an", "<", "b", "open", "tag")),
        ("\u200b", ()),
        ("\ue000\ufffd", ()),
        ("\x00", ()),
        ("", ()),
    ],
    ids=ascii,
)
def test_odd_text_comes_back_unchanged(url, text, words):
    for _ in ("cold", "warm"):
        [sentence] = annotate("dependencies", [text], url)
        assert sentence.text is text
        assert sentence.words == words
        assert len(sentence.heads) == len(words)


def test_any_characters_give_one_tree(url):
    generator = random.Random(0)
    ranges = [(0, 128)] * 6 + [(128, 0x600), (0x2000, 0x3100), (0xD800, 0x10000), (0x1F300, 0x1F700)]
    texts = [
        "".join(chr(generator.randrange(*generator.choice(ranges))) for _ in range(30)) for _ in range(40)
    ]
    for sentence in annotate("dependencies", texts, url):
        assert sentence.heads.count(-1) == sentence.relations.count("root") == 1
        assert len(sentence.words) == len(sentence.lemmas) == len(sentence.heads)


def test_repeats_are_sent_once_and_tokens_are_shared(url, serve):
    server = serve(lambda body: forward(server, body, url))
    for _ in ("cold", "warm"):
        first, second, third = annotate("tags", [NUMBERED[0], NUMBERED[1], f" {NUMBERED[0]}\n"], server.url)
        assert first.words == third.words
        assert first.lemmas[-2] is second.words[-2]
    assert len(server.bodies) == 2


def test_threads_and_an_event_loop_get_the_serial_result(url, home):
    serial = annotate("tags", NUMBERED, url)
    forget(home)
    with Annotator("tags", server=url) as annotator, ThreadPoolExecutor(4) as pool:
        parts = pool.map(annotator.annotate, [NUMBERED[start : start + 20] for start in (0, 10, 20, 0)])
        assert list(parts) == [serial[:20], serial[10:30], serial[20:], serial[:20]]
    forget(home)

    async def in_a_loop():
        return annotate("tags", NUMBERED, url)

    assert asyncio.run(in_a_loop()) == serial


def test_two_processes_share_a_cache_and_never_import_torch(url, home, tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("ORDERING_CORENLP_URL", url)
    code = """
import sys
from ordering.annotation.annotator import Annotator
annotator = Annotator("tags")
print(*(annotator.annotate([text])[0].words[2] for text in sys.argv[1:]))
print([name for name in sys.modules if name.startswith(("stanza", "torch"))])
"""
    with python(code, *NUMBERED) as first, python(code, *NUMBERED[::-1]) as second:
        assert first.communicate() == (" ".join(map(str, range(40))) + "\n[]\n", "")
        assert second.communicate() == (" ".join(map(str, range(39, -1, -1))) + "\n[]\n", "")
    with closing(sqlite3.connect(home / "annotations.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM records").fetchone() == (40,)


def test_a_failed_run_resumes(url, serve):
    server = serve(
        lambda body: (500, b"broken") if body.decode() == NUMBERED[-1] else forward(server, body, url)
    )
    with pytest.raises(ToolFailed, match=r"answered 500: 'broken' \(the text began 'Boat number 39"):
        annotate("tags", NUMBERED, server.url)
    saved = AnnotationCache().get(Annotator("tags", server=server.url).identity(), NUMBERED)
    assert len(saved) >= 30  # all but those in flight

    sent = []
    server.reply = lambda body: sent.append(body.decode()) or forward(server, body, url)
    assert [sentence.words[2] for sentence in annotate("tags", NUMBERED, server.url)] == list(
        map(str, range(40))
    )
    assert set(sent) == set(NUMBERED) - set(saved)


@posix_only
def test_ctrl_c_does_not_wait_for_a_silent_server_and_keeps_the_work_done(url, serve):
    def reply(body):
        if body.decode() in NUMBERED[:5]:
            return forward(server, body, url)
        return server.released.wait() and None

    server = serve(reply)
    code = """
import signal, sys
from contextlib import nullcontext
from ordering.annotation import annotator
signal.signal(signal.SIGINT, signal.default_int_handler)
annotator.progress = lambda *_, **__: nullcontext(lambda count: print(count, flush=True))
annotator.Annotator("tags", server=sys.argv[1]).annotate(sys.argv[2:])
"""
    with python(code, server.url, *NUMBERED) as process:
        assert [process.stdout.readline() for _ in range(5)] == ["1\n"] * 5
        process.send_signal(signal.SIGINT)
        assert eventually(lambda: process.poll() == -signal.SIGINT)
    identity = Annotator("tags", server=server.url).identity()
    assert set(AnnotationCache().get(identity, NUMBERED)) == set(NUMBERED[:5])


def test_a_users_server_has_its_own_identity_and_records(url, monkeypatch):
    monkeypatch.delenv("CORENLP_HOME", raising=False)
    annotate("tags", TEXTS, url)
    pinned = Annotator("tags").identity()
    assert pinned == (
        "CoreNLP 4.5.10 annotators=tokenize,ssplit,pos,lemma,ner ner.applyFineGrained=false "
        "ner.applyNumericClassifiers=false ner.buildEntityMentions=false ner.useSUTime=false "
        "ssplit.isOneSentence=true tokenize.codepoint=true"
    )
    assert AnnotationCache().get(pinned, TEXTS) == {}
    monkeypatch.setenv("ORDERING_CORENLP_URL", "http://kim:secret@127.0.0.1:9/")
    assert Annotator("tags").identity() == pinned.replace("4.5.10", "own server http://127.0.0.1:9")
    assert len(AnnotationCache().get(Annotator("tags", server=url).identity(), TEXTS)) == len(TEXTS)


@pytest.mark.parametrize(("asked", "served"), [("isOneSentence", "ignored"), ("%2Cner", "")])
def test_a_server_that_ignores_our_settings_is_refused(url, serve, home, asked, served):
    def reply(body):
        server.path = server.path.replace(asked, served)
        return forward(server, body, url)

    server = serve(reply)
    with pytest.raises(ToolFailed, match="did not return one fully annotated sentence"):
        annotate("tags", ["It rained. We left."], server.url)
    assert not (home / "annotations.sqlite").exists()


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("One string.", "a list of sentences, not one string"),
        ([b"bytes"], "must be a string, not bytes"),
        (["x" * (LONGEST_SENTENCE + 1)], "has 10,001 characters, and the limit is 10,000"),
    ],
)
def test_bad_input_is_refused_before_anything_starts(texts, message):
    with pytest.raises(InputError, match=message):
        Annotator("tags").annotate(texts)


def test_unknown_annotations_are_refused():
    with pytest.raises(InputError, match="choose from tags, dependencies"):
        Annotator("trees")
