import io
import tarfile

import pytest

from ordering.corpora.bbc import clean_article
from ordering.corpora.cleaning import content_id
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.duplicates import clusters, near_duplicates
from ordering.corpora.registry import load_corpus
from ordering.corpora.reuters import clean_story, first_stories
from tests.corpora.archives import prose, write_zip

pytestmark = pytest.mark.usefixtures("no_downloads")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("The caf&#233; shut.The owner left.", (("The café shut.", "The owner left."),)),
        (
            "Rain fell. Play was stopped for the rest of the day",
            (("Rain fell.", "Play was stopped for the rest of the day."),),
        ),
        ("Rain fell. Young sprinter\n\nwon the race. Fans cheered.", (("Rain fell.",), ("Fans cheered.",))),
        ("Mill Road\n\n1500 GMT\n\nRain fell.", (("Rain fell.",),)),
        ("Rain fell. Prizes include:\n\n- A hamper of food.", (("Rain fell.",),)),
        ("Rain fell.\n\nSubs Not Used: Orlo, Brane, Tull.\n\nOrlo 12, Tull 80.", (("Rain fell.",),)),
        ("''We were poor. \"But we won,\" he said.", (('"We were poor.', '"But we won," he said.'),)),
    ],
)
def test_bbc_dirt_goes(body, expected):
    assert clean_article("sport/001.txt", f"A headline\n\n{body}\n").paragraphs == expected


def test_bbc_corpora(data):
    ferry, otter = prose("ferry", 7), [*prose("otter", 4), "It cost £5 to watch."]
    write_zip(
        data / "bbc-fulltext.zip",
        {
            "bbc/README.TXT": "Not an article.",
            "bbc/tech/001.txt": f"Ferry\n\n{ferry[0]}\n\n{' '.join(ferry[1:3])}\n\n{' '.join(ferry[3:])}",
            "bbc/tech/002.txt": f"Boat returns\n\n{' '.join(ferry[:6])}",
            "bbc/tech/003.txt": f"Ferry!\n\n{' '.join(prose('barge', 5))}",
            "bbc/sport/001.txt": "\n\n".join(["Otter seen", *otter]).encode("latin-1"),
        },
    )

    def sentences(name):
        return sorted(list(text.sentences) for text in load_corpus(name).texts)

    assert sentences("bbc") == [ferry[:5], otter]
    assert sentences("bbc-control") == [ferry[1:6]]
    assert sentences("bbc-seven") == [ferry]
    assert sentences("bbc-duplicates") == [prose("barge", 5), ferry[:5], ferry[:5], otter]
    assert sentences("bbc-paragraphs") == sorted([ferry[1:3], ferry[3:]])
    assert {text.group for text in load_corpus("bbc-paragraphs").texts} == {
        load_corpus("bbc-seven").texts[0].id
    }
    assert len({text.id for text in load_corpus("bbc-duplicates").texts}) == 4


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "Orlo Inc said\nit grew.\n    It gave no figures.\n Reuter\n&#3;",
            ("Orlo Inc said it grew.", "It gave no figures."),
        ),
        ("Orlo Inc grew.\n MORE\n&#3;", ("Orlo Inc grew.",)),
        (
            "Orlo NV &lt;ORLO.AS>, bought &lt;Brane Mills Ltd>.\n REUTER\n&#3;",
            ("Orlo NV, bought Brane Mills Ltd.",),
        ),
        ("The U.S. And Peru met.\n    The U.K. Has left.", ("The U.S. and Peru met.", "The U.K. has left.")),
        ("Shr 12 cts vs 10 cts.\n    Net was flat.\n Reuter\n&#3;", ()),
        ("Output fell.\n    Oats     12.0     14.5\n    It gave no cause.", ("Output fell.",)),
        ("Output fell.\n    - Corrects the month.", ("Output fell.",)),
    ],
)
def test_reuters_dirt_goes(body, expected):
    assert clean_story(body) == expected


def test_reuters_corpora(data):
    long = [*prose("tanker", 8), "It sank."]
    stories = [None, long, long[:7], prose("mill", 3), prose("bank", 2)]
    records = "".join(
        f'<REUTERS NEWID="{number}">\n<TEXT>&#2;<TITLE>\xfc</TITLE>'
        + ("<BODY>" + "\n    ".join(story) + "\n Reuter\n&#3;</BODY>" if story else "")
        + "</TEXT>\n</REUTERS>\n"
        for number, story in enumerate(stories)
    ).encode("latin-1")
    with tarfile.open(data / "reuters21578.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("reut2-000.sgm")
        member.size = len(records)
        archive.addfile(member, io.BytesIO(records))
    assert sorted(list(text.sentences) for text in load_corpus("reuters").texts) == [
        prose("mill", 3),
        long[:8],
    ]
    assert len(load_corpus("reuters-duplicates").texts) == 3


@pytest.mark.parametrize(("shared", "expected"), [(8, []), (9, [(0, 1)])])
def test_near_duplicates_share_a_fifth_of_their_8_grams(shared, expected):
    first = [f"a{number}" for number in range(17)]  # ten 8-grams
    second = first[:shared] + [f"b{number}" for number in range(30)]
    assert near_duplicates([" ".join(first), " ".join(second).upper()]) == expected


def test_clusters_follow_chains():
    assert clusters(6, [(4, 5), (2, 4), (0, 3), (1, 5)]) == [0, 1, 1, 0, 1, 1]


def test_the_first_stories_are_the_wires_first_with_their_repeats():
    def corpus(numbers):
        texts = (Text(content_id("reuters", [str(number)]), (str(number),)) for number in numbers)
        return Corpus("reuters", tuple(sorted(texts, key=lambda text: text.id)))

    found = first_stories(corpus(range(1, 100, 2)), corpus(range(1, 100)), 4)
    assert [sorted(int(text.sentences[0]) for text in each.texts) for each in found] == [
        [1, 3, 5, 7],
        [*range(1, 8)],
    ]
