import pytest

from ordering.corpora.earthquakes_accidents import clean_accident, clean_earthquake
from ordering.corpora.registry import load_corpus
from ordering.errors import ResourceError
from tests.corpora.archives import prose, write_zip

pytestmark = pytest.mark.usefixtures("no_downloads")


def write(data, name, files):
    folder = data / "benchmarks" / name
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        (folder / file).write_bytes(text.encode())


def by_split(corpus):
    return {
        split: [text.sentences for text in corpus.texts if text.id in ids]
        for split, ids in corpus.splits.items()
    }


def test_nips_is_not_split_again_and_keeps_repeats(data):
    write(
        data,
        "nips",
        {
            "train.lower": "a ? b . <eos> c .\n" * 2,
            "val.lower": "d . <eos> e .\n",
            "test.lower": "f . <eos> g .",
        },
    )
    corpus = load_corpus("nips")
    assert by_split(corpus) == {
        "train": [("a ? b .", "c .")] * 2,
        "validation": [("d .", "e .")],
        "test": [("f .", "g .")],
    }
    assert corpus.texts[0].group == corpus.texts[1].group != corpus.texts[2].group


def test_rocstories_has_csv_quoting_and_takes_a_training_file(data):
    write(
        data,
        "rocstories",
        {"valid.tsv": '"Al said ""hi""."\tBo  waved.\r\n', "test.tsv": "Cy ran.\tDi hid.\r\n"},
    )
    expected = {"validation": [('Al said "hi".', "Bo waved.")], "test": [("Cy ran.", "Di hid.")]}
    assert by_split(load_corpus("rocstories")) == expected
    write(data, "rocstories", {"train.tsv": "Ed sat.\tFay stood.\n"})
    assert by_split(load_corpus("rocstories")) == expected | {"train": [("Ed sat.", "Fay stood.")]}


def test_sind_keeps_its_units(data):
    write(data, "sind", {"dev.tsv": "we ate  <eos> it rained. we left. \r\n", "test.tsv": "a. <eos> b.\r\n"})
    assert by_split(load_corpus("sind"))["validation"] == [("we ate", "it rained. we left.")]


@pytest.mark.parametrize(
    ("text", "cause"), [("a. <eos> b.\nno units\n", "line 2 is not divided"), ("", "it is empty")]
)
def test_a_file_in_another_format_is_named(data, text, cause):
    write(data, "sind", {"dev.tsv": text, "test.tsv": "a. <eos> b.\n"})
    with pytest.raises(ResourceError, match=rf"dev\.tsv is damaged.*{cause}"):
        load_corpus("sind")


def test_all_missing_files_are_named_at_once(data):
    with pytest.raises(ResourceError, match=r"(?s)train\.lower.*val\.lower.*test\.lower"):
        load_corpus("nips")


@pytest.mark.parametrize("initials", ["(ab-cd)", "ab", "ab/cd"])
def test_earthquake_giveaways_go(initials):
    lines = [
        "BC-Orlo-Quake|Tremor Hits",
        "Town ORLO, Peru (AP) A tremor struck.",
        "``It was mild,'' he said.",
        initials,
    ]
    raw = "".join(f"apwsE1.2-0: {line} \n" for line in lines)
    assert clean_earthquake(raw) == ("A tremor struck.", '"It was mild," he said.')


def test_accident_giveaways_go():
    raw = "ntsb1txt-1-1 This is preliminary information.\nntsb1txt-1-2 The glider landed. \nntsb1txt-1-3 It broke."
    assert clean_accident(raw) == ("The glider landed.", "It broke.")


def test_a_training_report_that_repeats_a_test_report_goes(data):
    reports = {
        "train/a": "glider",
        "train/b": "balloon",
        "test/c.perm-1": "glider",
        "test_staging/c.perm-2": "kite",
    }
    write_zip(
        data / "benchmarks" / "earthquakes-accidents.zip",
        {f"ntsb/{file}": "\n".join(prose(subject, 3)) for file, subject in reports.items()},
    )
    assert by_split(load_corpus("accidents")) == {
        "train": [tuple(prose("balloon", 3))],
        "test": [tuple(prose("glider", 3))],
    }
