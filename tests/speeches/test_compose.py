import json
import random
from pathlib import Path

import pytest

import ordering
from ordering.speeches import case, quotability
from tests.speeches.speeches import BENEFITS, EXAMPLES, HARMS, NEITHER, quoted, said, write


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))


def notes(tmp_path, lines, name="notes.txt"):
    (tmp_path / name).write_text("\n".join(lines) + "\n")
    return [tmp_path / name]


@pytest.mark.parametrize("seed", range(4))
def test_notes_on_both_sides_are_sorted_by_side(tmp_path, seed):
    lines = HARMS + BENEFITS + NEITHER
    random.Random(seed).shuffle(lines)
    sources = notes(tmp_path, lines)
    assert set(quoted(write(sources, "THW ban gambling", "for", paragraphs=9))) == set(HARMS)
    assert set(quoted(write(sources, "THW ban gambling", "against", paragraphs=9))) == set(BENEFITS)


def test_sentences_with_no_passage_are_sorted_by_side(tmp_path):
    records = [json.dumps({"text": text}) for text in HARMS + BENEFITS + NEITHER]
    speech = write(notes(tmp_path, records, "cards.jsonl"), "THW ban gambling", "for", paragraphs=9)
    assert set(quoted(speech)) == set(HARMS)
    reasons = {quote.text: reason for quote, reason in speech.dropped}
    assert [reasons[text] for text in (BENEFITS[0], *NEITHER[:2])] == [
        case.OTHER_SIDE,
        case.NO_SIDE,
        quotability.LEANS,
    ]


@pytest.mark.parametrize("subject", ["smoking", "gambling"])
def test_opposite_motions_get_opposite_evidence(subject):
    ban, allow = (set(quoted(write([EXAMPLES], f"THW {verb} {subject}", "for"))) for verb in ("ban", "allow"))
    assert min(len(ban), len(allow)) >= 9
    assert not ban & allow
    assert set(quoted(write([EXAMPLES], f"THW ban {subject}", "against"))) == allow


def test_every_sentence_is_in_its_source_and_every_paragraph_opens_with_a_claim():
    speech = write([EXAMPLES], "THW ban smoking in public places", "for")
    assert len({point.value for point in speech.points}) == 3
    assert speech.points[0].value == "health"
    for point in speech.points:
        assert point.sentences[0].reason.startswith(("says that", "stands under a heading"))
        assert len(point.sentences) <= 7
        for each in point.sentences:
            source = Path(each.quote.source.partition("#")[0]).read_text().replace("*", "")
            assert each.quote.text in " ".join(source.split())


def test_every_hit_is_quoted_or_has_a_reason():
    speech = write([EXAMPLES], "THW ban gambling", "against")
    accounted = [*quoted(speech), *(quote.text for quote, _ in speech.dropped)]
    assert len(accounted) == len(set(accounted))
    assert sum("gambling" in text.lower() for text in accounted) == speech.on_topic


def test_a_near_duplicate_is_quoted_once(tmp_path):
    twins = [
        "Gambling causes serious addiction in young players.",
        "Gambling causes addiction in young players!",
    ]
    speech = write(notes(tmp_path, twins), "THW ban gambling", "for")
    assert len(quoted(speech)) == 1
    assert [reason for _, reason in speech.dropped] == [case.NEAR_DUPLICATE]


def test_a_leaning_sentence_comes_only_directly_after_its_neighbour(tmp_path):
    prose = [
        "Gambling causes addiction and ruins the health of many players.",
        "This addiction drives them into debt and misery within a few short years.",
        "Gambling also feeds addiction among the young, who suffer the worst harm.",
    ]
    sentences = quoted(write(notes(tmp_path, [" ".join(prose)]), "THW ban gambling", "for"))
    assert sentences[sentences.index(prose[0]) + 1] == prose[1]


def test_thin_evidence_is_said_and_not_padded(tmp_path):
    sources = notes(tmp_path, [HARMS[0], *NEITHER])

    def draft(motion, side, **sizes):
        return ordering.speech(motion, side, sources, extractor="patterns", **sizes)

    thin = draft("THW ban gambling", "for")
    assert said(thin) == [HARMS[0]]
    assert "1 of 3 paragraphs, 1 of 21 sentences" in thin.shortfall
    assert "none makes a point" in draft("THW ban gambling", "against").shortfall
    assert "is about “zoos”" in draft("THW ban zoos", "for").shortfall
    assert draft("THW ban gambling", "for", paragraphs=1, sentences=1).shortfall is None


def test_a_note_without_a_full_stop_is_not_joined_to_the_next(tmp_path):
    sources = notes(tmp_path, [HARMS[0], *NEITHER[:3], "Smoking causes disease in many people.", HARMS[1]])
    assert quoted(write(sources, "THW ban smoking", "for")) == ["Smoking causes disease in many people."]


def test_the_names_of_the_files_change_nothing(tmp_path):
    files = sorted(EXAMPLES.iterdir())
    for number, file in enumerate(reversed(files)):
        (tmp_path / "renamed").mkdir(exist_ok=True)
        (tmp_path / "renamed" / f"{number}{file.suffix}").write_bytes(file.read_bytes())
    renamed, original = (
        write([each], "THW ban gambling", "for") for each in (tmp_path / "renamed", EXAMPLES)
    )
    assert quoted(renamed) == quoted(original)
