"""The method `arguments`, on the real models."""

import pytest

import ordering
from ordering.speeches import encoders
from ordering.speeches.arguments import retrieval
from tests.speeches.speeches import EXAMPLES, need_models, said

BAN = "This House would ban gambling"
BETTING = "Betting shops ruin poor families, who lose the rent on slot machines and fall deep into debt."
ELSEWHERE = "Cycling improves the health of commuters, and every city should build more lanes for it."


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_HOME", str(tmp_path_factory.mktemp("home")))
        yield


def draft(sources=EXAMPLES, side="for", motion=BAN, **options):
    return ordering.speech(motion, side, sources, **need_models() | options)


def files(folder, *texts):
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    return folder


def test_it_is_the_default_and_orders_with_the_best_installed_model():
    need_models()
    signature = ordering.speech(BAN, "for", EXAMPLES).signature
    assert "|extractor:stance@" in signature
    assert "|method:accurate" in signature


@pytest.mark.parametrize(("side", "wrong"), [("for", "let-people-bet"), ("against", "harms-briefing")])
def test_a_speech_has_three_points_from_its_side_and_subject_word_for_word(side, wrong):
    made = draft(side=side)
    assert made.shortfall is None
    assert len({paragraph["heading"] for paragraph in made.paragraphs}) == 3
    assert len(set(said(made))) == len(said(made))
    for sentence in (each for paragraph in made.paragraphs for each in paragraph["sentences"]):
        path = EXAMPLES / sentence["source"].partition("#")[0]
        assert wrong not in path.name
        assert "smok" not in sentence["text"].lower()
        assert sentence["text"] in " ".join(path.read_text().replace("*", "").split())


def test_evidence_is_found_by_meaning(tmp_path):
    assert said(draft(files(tmp_path, BETTING, ELSEWHERE))) == [BETTING]


def test_among_many_sentences_the_closest_passages_lend_their_words_to_the_search(tmp_path, monkeypatch):
    monkeypatch.setattr(retrieval, "ALL_COMPARED", 0)
    named = ["Gambling in betting shops feeds organised crime.", "Gambling and betting damage mental health."]
    assert set(said(draft(files(tmp_path, BETTING, ELSEWHERE, *named)))) == {BETTING, *named}


def test_it_says_when_it_has_nothing():
    made = draft(motion="THW abolish the monarchy")
    assert (made.paragraphs, made.shortfall[:9]) == ([], "No speech")


def test_a_concession_is_left_out_and_nothing_dangles(tmp_path):
    kept = [
        "gambling causes debt and misery in the poorest families.",
        "This debt destroys their homes and health.",
    ]
    text = f"Admittedly, gambling is harmless fun and should stay legal. However, {kept[0]} {kept[1]}"
    made = draft(files(tmp_path, text))
    assert said(made) == kept
    assert made.paragraphs[0]["sentences"][0]["original"] == f"However, {kept[0]}"
    assert "\nGambling causes debt" in made.render()


def test_a_rebuttal_answers_a_point_on_its_own_ground(tmp_path):
    crime = "Banning gambling increases crime, because gangs take over the trade."
    answer = "Gambling increases crime, because addicts steal and gangs launder money in casinos."
    privacy = "A ban on gambling violates privacy, since the state must watch our phones."
    health = "Gambling damages mental health and causes depression."
    made = draft(files(tmp_path, crime, answer, privacy, health), rebuttal=True)
    answers = {
        each["rebuts"][0]["text"]: [one["text"] for one in each["sentences"]] for each in made.rebuttal
    }
    assert answers == {crime: [answer], privacy: []}
    assert "The sources have no answer to this." in made.render()


def test_our_own_words_are_marked():
    made = draft()
    lines = made.render().split("\n\n", 1)[1].splitlines()
    assert lines[0] == f"+ We support the motion: {BAN}."
    assert sum(line.startswith("+ ") for line in lines) == 5


def test_a_second_run_loads_no_encoder_and_accounts_for_every_sentence(monkeypatch):
    first = draft()
    monkeypatch.delattr(encoders, "Deberta")
    monkeypatch.delattr(encoders, "SentenceEncoder")
    second = draft()
    assert second.paragraphs == first.paragraphs
    assert f"Of 169 sentences looked at, the speech quotes {len(said(second))} " in second.explanation()
