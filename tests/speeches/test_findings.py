"""Both extractors that read sentences, on the same sentences."""

import pytest

from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.speeches import quotability
from ordering.speeches.motion import analyse
from ordering.speeches.paper.extractors.registry import extractor_named
from ordering.speeches.paper.marking import Marker
from tests.needs import need
from wrappers import corenlp

STANCES = {
    "Smoking causes cancer.": -1,
    "Smoking does not cause cancer.": 1,
    "Smoking doesn't improve health.": -1,
    "Smoking damages health.": -1,
    "Smoking reduces stress.": 1,
    "Smoking never reduces stress.": -1,
    "Smoking creates jobs.": 1,
    "Smoking is dangerous.": -1,
    "Smoking is not dangerous.": 1,
    "Smoking leads to poor health.": -1,
    "Smoking not only causes disease, it is costly.": -1,
    "Cancer is caused by smoking.": -1,
    "A ban on smoking prevents disease.": -1,
    "A ban on smoking destroys jobs.": 1,
    "Banning smoking increases crime.": 1,
    "Smoking bans protect workers from disease.": -1,
    "Smoking bans do not improve health.": 1,
    "Regulated smoking supports jobs.": 1,
    "Smoking rooms protect endangered businesses.": 1,
    "Smoking rooms fail to protect health.": -1,
    "Nobody has shown that smoking causes depression.": 1,
    "Stopping smoking would reduce suffering.": -1,
    "Smoking improves concentration.": 1,
    "Although smoking relieves stress, smoking causes disease and death.": -1,
}
FIRES = "Careless smoking causes fires that destroy homes and cost lives."


@pytest.fixture(scope="module", params=["patterns", "corenlp"])
def findings(request, tmp_path_factory):
    if request.param == "corenlp":
        missing = [part.detail for part in corenlp.describe() if not part.found]
        need(not missing, " ".join(missing))
    marker = Marker(analyse("THW ban smoking"), read_values(BUILTIN_VALUES), lambda word: 0.01)
    texts = [*STANCES, FIRES, "Smoking came to Europe by ship.", "Smoking and public health in the city."]
    extractor = extractor_named(request.param)
    try:
        return dict(zip(texts, extractor.find(texts, marker), strict=True))
    finally:
        extractor.close()


@pytest.mark.parametrize("text", STANCES)
def test_a_statements_stance(findings, text):
    assert (findings[text].stance, findings[text].is_statement) == (STANCES[text], True)


def test_the_relation_is_named(findings):
    texts = ("Smoking causes cancer.", "Smoking reduces stress.", "Smoking is dangerous.")
    assert [findings[text].relation for text in texts] == ["promotes", "suppresses", "is"]


def test_suppression_ends_at_the_next_verb(findings):
    assert findings[FIRES].stance == -1


def test_a_bare_fact_takes_no_side(findings):
    assert findings["Smoking came to Europe by ship."].stance == 0


def test_a_title_has_no_verb(findings):
    assert not findings["Smoking and public health in the city."].has_verb


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Smoking causes disease.", None),
        ("It is wrong to smoke near children.", None),
        ("Those who smoke die younger.", None),
        ("Drugs such as tobacco are addictive.", None),
        ("Smoking causes disease. [12]", None),
        ("Smoking and health", quotability.FRAGMENT),
        ("and smoking causes disease.", quotability.FRAGMENT),
        ('Smoking kills," the report ends.', quotability.FRAGMENT),
        ("Does smoking cause disease?", quotability.QUESTION),
        ("Critics often claim that smoking is harmless.", quotability.REPORTED),
        ("This makes smoking dangerous.", quotability.LEANS),
        ("It also causes disease in smokers.", quotability.LEANS),
        ("However, smoking causes disease.", quotability.LEANS),
        ("Secondly, smoking causes disease.", quotability.LEANS),
        ("Smoking in these places causes disease.", quotability.LEANS),
        ("Smoking causes disease, as noted above.", quotability.LEANS),
        ("Smoking " + "really " * 60 + "kills.", quotability.TOO_LONG),
    ],
)
def test_whether_a_sentence_stands_alone(text, fault):
    assert quotability.fault_of(text) == fault


def test_what_a_leaning_sentence_needs():
    texts = ("Moreover, smoking is dear.", "Moreover, it is dear.", "Secondly, smoking is dear.")
    assert list(map(quotability.only_adds, texts)) == [True, False, False]
    assert list(map(quotability.can_follow_its_neighbour, texts)) == [True, True, False]
