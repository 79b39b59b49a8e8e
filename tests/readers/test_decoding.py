import codecs
import gzip
import pickle
import random

import pytest

from ordering.errors import InputError
from ordering.readers.decoding import decode, decode_lines
from tests.readers.helpers import records

TEXT = "“Déjà vu,” she said…\nIt’s £5 – or €6.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_whole_or_byte_by_byte(encoding, end):
    data = TEXT.replace("\n", end).encode(encoding)
    assert decode(data, "f") == TEXT
    assert [line.text for line in decode_lines((bytes([byte]) for byte in data), "f")] == TEXT.split("\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_other_scripts_and_invisible_characters_are_unchanged(encoding):
    text = "👩\u200d🔧 e\u0301 中文 שלום so\u00adft\u200b \ufffd a\u2028b\x85c\ufeff"
    assert decode(text.encode(encoding), "f") == text


def test_big_endian_mark_and_end_of_file_mark():
    assert decode(codecs.BOM_UTF16_BE + "Hi.\x1a".encode("utf-16-be"), "f") == "Hi."


def test_concatenated_encodings():
    assert decode("café\n".encode() + "café\n".encode("cp1252"), "f") == "café\ncafé\n"


@pytest.mark.parametrize(
    "text", ["£5", "—", "…", "It costs £5.", "“Yes.”", "é", "5 µg – ½ a dose", "• €9", "Café"]
)
def test_short_western_lines_are_read_rightly_with_one_warning(text, caplog):
    assert decode(f"Fine.\n{text}\n{text}".encode("cp1252"), "f") == f"Fine.\n{text}\n{text}"
    [message] = caplog.messages
    assert message.startswith("f, line 2: not UTF-8, so read as Windows-1252")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Это плохо.", "cp1251"),
        ("これは悪い。", "shift_jis"),
        ("これは悪い。", "iso2022_jp"),
        ("It costs £4 in the café.", "cp850"),
        ("这样不好。", "gbk"),
        ("I don’t know.", "mac_roman"),
        ("To była pomyłka.", "cp1250"),
    ],
)
def test_other_encodings_are_read_when_named_and_never_garbled_in_silence(text, encoding, caplog):
    data = f"Fine.\n{text}".encode(encoding)
    assert (decode(data, "f", encoding), caplog.text) == (f"Fine.\n{text}", "")
    _, line = decode_lines([data], "f")
    assert "--encoding" in (line.fault or caplog.text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Автомобили шумят и загрязняют воздух.", "cp1251"), ("汽车很吵，应该禁止。", "gbk")],
)
def test_a_sentence_in_another_script_is_refused(text, encoding):
    with pytest.raises(InputError, match="not valid UTF-8 or Windows-1252"):
        decode(text.encode(encoding), "f")


def test_an_encoding_other_than_utf8_is_announced(caplog):
    caplog.set_level("INFO")
    decode(TEXT.encode("utf-8-sig"), "f")
    decode(TEXT.encode("utf-16"), "g")
    assert caplog.messages == ["g: read as UTF-16; --encoding names another"]


@pytest.mark.parametrize(("data", "encoding"), [(b"unassigned \x81", None), (b"caf\xe9", "utf-8")])
def test_bytes_that_the_encoding_lacks_are_refused(data, encoding):
    with pytest.raises(InputError, match=r"^f, line 2: the text is not valid UTF-8.*--encoding"):
        decode(b"Fine.\n" + data, "f", encoding)


def test_utf16_cut_in_mid_character():
    with pytest.raises(InputError, match="line 2: the text is not valid UTF-16"):
        decode("One.\nTwo.".encode("utf-16")[:-1], "f")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an old or password-protected Office file"),
        (gzip.compress(b"Hello."), "decompress it"),
        (random.Random(0).randbytes(2000), "binary"),
        (bytes(100), "is not text"),
    ],
    ids=["doc", "gzip", "noise", "zeros"],
)
def test_files_that_are_not_text(data, cause):
    with pytest.raises(InputError, match=cause):
        records(data)


def test_the_error_survives_a_trip_to_another_process():
    with pytest.raises(InputError) as caught:
        decode(b"Fine.\n\x81", "f")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
