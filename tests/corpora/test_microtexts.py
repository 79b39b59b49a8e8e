from xml.etree import ElementTree

import pytest

import ordering
from ordering.corpora.archives import read_members
from ordering.corpora.microtexts import PARTS, read_arguments, segments_of
from ordering.corpora.registry import load_corpus
from ordering.corpora.sample import read_sample_arguments
from ordering.corpora.sources import locate, missing
from tests.corpora.archives import write_zip
from tests.needs import SHARED, need

TOPICS = """# Topics

* `ferry` 
  
  de: Soll die Fähre bleiben?

  en: Should the ferry stay?  

* `tolls`

  de: Eine Frage zu einem anderen Thema?

* `hunting_improve_environment`

  Is a cull of the deer wise?
"""  # noqa: W291, W293 - the real list has such spaces


def graph(name, segments, relations, about='topic_id="ferry" stance="pro"', opposed=""):
    """Each segment is (unit, text), and each relation "source type target". Capitals mark an implicit one."""
    lines = [f"<?xml version='1.0' encoding='UTF-8'?><arggraph id='{name}' {about}>"]
    for number, (unit, text) in enumerate(segments):
        implicit = 'implicit="true"' * text.isupper()
        lines.append(f'<edu id="e{number}" {implicit}><![CDATA[{text}]]></edu>')
        if unit:
            lines.append(f'<edge id="s{number}" src="e{number}" trg="{unit}" type="seg"/>')
    for unit in {unit for unit, _ in segments if unit}:
        lines.append(f'<adu id="{unit}" type="{"opp" if unit in opposed else "pro"}"/>')
    for number, (source, kind, target) in enumerate(map(str.split, relations)):
        lines.append(f'<edge id="r{number}" src="{source}" trg="{target}" type="{kind}"/>')
    return "\n".join([*lines, "</arggraph>"])


def plain(name, **options):
    return graph(name, [("a", "The ferry must stay."), ("b", "Islanders need it.")], ["b sup a"], **options)


def install(data, first, second):
    """Laid out as GitHub's archives are."""
    for source, folder, graphs in zip(PARTS.values(), ("corpus/en", "corpus"), (first, second), strict=True):
        members = {f"top-1a2b/{folder}/micro_{place}.xml": xml for place, xml in enumerate(graphs)}
        others = {"top-1a2b/topics_triggers.md": TOPICS, "top-1a2b/corpus/de/micro_9.xml": plain("german")}
        write_zip(data / source.file, members | others)


def labelled(data, xml):
    install(data, [xml], [plain("other")])
    (argument,) = read_arguments([1])
    return list(zip(argument.roles, argument.text.sentences, strict=True))


def test_clauses_are_joined_and_a_sentence_takes_its_strongest_role(data):
    segments = [
        ("a", "The crossing is slow."),
        ("b", "It does lose money,"),
        ("c", "but so do roads."),
        ("d", "Since pupils use it,"),
        ("e", "the ferry must stay"),
    ]
    relations = ["a reb e", "b reb e", "c und r1", "d add r2"]
    assert labelled(data, graph("x", segments, relations, opposed="ab")) == [
        ("other", "The crossing is slow."),
        ("support", "It does lose money, but so do roads."),
        ("claim", "Since pupils use it, the ferry must stay."),
    ]


def test_a_restated_claim_a_segment_of_two_sentences_and_one_in_no_unit(data):
    segments = [
        (None, "I grew up on the island."),
        ("a", "The ferry must stay."),
        ("b", "It sails approx. 9 times a day.  Each boat is full,"),
        ("a", "so keep it."),
        ("c", "nobody swims."),
    ]
    assert labelled(data, graph("x", segments, ["b sup a", "c exa b"])) == [
        ("other", "I grew up on the island."),
        ("claim", "The ferry must stay."),
        ("support", "It sails approx. 9 times a day."),
        ("claim", "Each boat is full, so keep it."),
        ("support", "nobody swims."),
    ]


def test_a_claim_that_an_annotator_supplied_is_not_part_of_the_text(data):
    segments = [("b", "Boats are full."), ("c", "Tickets are cheap."), ("a", "THE FERRY MUST STAY.")]
    assert labelled(data, graph("x", segments, ["b sup a", "c sup a"])) == [
        ("support", "Boats are full."),
        ("support", "Tickets are cheap."),
    ]


def test_the_named_corpora_with_their_motions_and_sides(data):
    second = [
        plain("misspelt", about='topic_id="hunting_improves_environment" stance="con"'),
        plain("no-question", about='topic_id="tolls" stance="unclear"'),
        graph("one-sentence", [("a", "Keep it,"), ("b", "as we need it.")], ["b sup a"]),
    ]
    install(data, [plain("usual"), plain("no-topic", about="")], second)
    assert [(text.id, text.motion, text.side) for text in load_corpus("microtexts").texts] == [
        ("usual", "Should the ferry stay?", "pro"),
        ("no-topic", None, None),
        ("misspelt", "Is a cull of the deer wise?", "con"),
        ("no-question", None, None),
    ]
    assert [text.id for text in load_corpus("microtexts-2").texts] == ["misspelt", "no-question"]
    assert ordering.evaluate("microtexts", methods=["random"], folds=2)[0].texts == 4


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (plain("x")[:-20], "unclosed token"),
        (graph("x", [("a", "One."), ("b", "Two.")], []), "it has 2 main claims"),
        (graph("x", [("a", " ")], []), "it lacks an id or text"),
    ],
    ids=["cut short", "two claims", "no text"],
)
def test_a_damaged_file_is_named(data, xml, cause):
    install(data, [plain("fine")], [plain("fine"), xml])
    with pytest.raises(
        ordering.ResourceError, match=f"part2.zip is damaged .*corpus/micro_1.xml: {cause}.*Remove it"
    ):
        load_corpus("microtexts")


def test_the_samples_roles_fit_its_sentences():
    arguments = read_sample_arguments()
    assert len(arguments) == 8
    assert all(len(each.roles) == len(each.text.sentences) and "claim" in each.roles for each in arguments)


@pytest.fixture
def real(monkeypatch):
    if (SHARED / "data").is_dir():
        monkeypatch.setenv("ORDERING_DATA", str(SHARED / "data"))
    need(not missing(PARTS.values()), "the microtexts are not here")


@pytest.mark.parametrize(("part", "opening", "stated"), [(1, 60, 112), (2, 102, 137)])
def test_how_often_the_real_first_segment_is_the_claim(real, part, opening, stated):
    graphs = read_members(locate(PARTS[part]), r"corpus/(?:en/)?micro_\w+\.xml").values()
    texts = [[each.role for each in segments_of(ElementTree.fromstring(xml))] for xml in graphs]
    assert sum("claim" in roles for roles in texts) == stated
    assert sum(roles[0] == "claim" for roles in texts) == opening


def test_the_real_counts(real):
    for name, counts in {"microtexts-1": (112, 451, 23), "microtexts-2": (171, 754, 5)}.items():
        texts = load_corpus(name).texts
        sentences = sum(len(text.sentences) for text in texts)
        assert (len(texts), sentences, sum(text.motion is None for text in texts)) == counts
