"""The one rule of verdicts, and each claim's conditions, on the recorded figures with one of them changed."""

from copy import deepcopy
from dataclasses import replace

import pytest

from ordering.methods.spec import Spec
from ordering.reproduction import verdicts, yanase2015_readings
from ordering.reproduction.expected import CLAIMS, read_expected, with_kept_tables
from ordering.reproduction.findings import Figure, Findings

HELD, READING, FAILED = "held", "held only under a stated reading", "did not hold"
RECORDED = read_expected()
COMPARED = [reading for reading in yanase2015_readings.ALL if reading.baseline]


def figure(value, p=None):
    return Figure("table", "row", "tau", value, low=value - 0.02, high=value + 0.02, p=p)


@pytest.mark.parametrize(
    ("value", "above", "below", "reaches"),
    [
        (0.53, True, False, True),
        (0.51, False, False, True),
        (0.49, False, False, True),
        (0.47, False, True, False),
    ],
)
def test_a_condition_is_judged_by_the_interval_never_the_value(value, above, below, reaches):
    conditions = (verdicts.above, verdicts.below, verdicts.reaches)
    assert [each("τ", figure(value), 0.5).met for each in conditions] == [above, below, reaches]


@pytest.mark.parametrize(
    ("value", "p", "significant", "not_significant"),
    [(0.1, 0.009, True, False), (0.1, 0.02, False, True), (-0.1, 0.009, False, False)],
)
def test_significance_is_at_the_papers_level(value, p, significant, not_significant):
    assert verdicts.significant("τ", figure(value, p)).met == significant
    assert verdicts.not_significant("τ", figure(value, p)).met == not_significant


def test_no_verdict_can_rest_on_a_bare_value():
    with pytest.raises(ValueError, match="no interval"):
        verdicts.below("τ", Figure("table", "row", "tau", 0.05), 0.1)


def judged(**values):
    findings = Findings(
        "paper", "A paper", rows=[replace(figure(value), row=row) for row, value in values.items()]
    )
    return verdicts.judge(
        "It wins",
        {f"on {row}": row for row in ("news", "wire", "blogs")},
        lambda row: [verdicts.above("lead", findings.figure("table", row, "tau"))],
    )


def test_a_claim_holds_outright_only_under_every_reading_measured():
    assert judged() == []
    assert judged(news=0.1, blogs=0.1)[0].verdict == HELD
    assert judged(news=0, wire=0)[0].verdict == FAILED
    assert judged(news=0, wire=0.1)[0].verdict == READING
    (claim,) = judged(news=0.1, wire=0.01, blogs=0.1)
    assert (claim.verdict, claim.readings) == (READING, {"on news": True, "on wire": False, "on blogs": True})
    assert claim.evidence == (
        "It holds on news: lead 0.100 [0.080, 0.120]. It holds on blogs. It fails on wire (lead 0.010 [-0.010, 0.030])."
    )


@pytest.mark.parametrize(
    ("paper", "readings"),
    [("yanase2015", [10] + [6] * 4 + [1, 3, 3] + [2] * 5), ("tan2013", [6] * 4 + [1] * 2)],
)
def test_the_recorded_verdicts_follow_from_the_recorded_figures_under_every_reading(paper, readings):
    assert CLAIMS[paper](RECORDED[paper]) == RECORDED[paper].claims
    assert [len(claim.readings) for claim in RECORDED[paper].claims] == readings


def test_recording_a_default_run_keeps_the_full_runs_readings_in_the_verdicts():
    recorded = RECORDED["tan2013"]
    tables = {name: recorded.tables[name] for name in ("2", "differences", "3", "4", "control")}
    run = replace(
        recorded, full=False, tables=tables, rows=[each for each in recorded.rows if each.table in tables]
    )
    run.claims = CLAIMS["tan2013"](run)
    assert "on Reuters" not in run.claims[1].readings
    assert with_kept_tables(run, recorded).claims == recorded.claims


def test_each_reading_is_compared_with_a_baseline_of_the_same_features_and_loss():
    for reading in COMPARED:
        ours, theirs = (Spec.parse(method).settings for method in (reading.method, reading.baseline))
        words = ours["first-words"] if ours["word-features"] == "both-steps" else "none"
        assert theirs.pop("pair-words") == words.replace("per-word", "words")
        assert theirs.items() <= ours.items()


def holds(paper, words, reading, *keys, value, p=None):
    """Whether the claim holds under the reading once those figures have this value."""
    findings = deepcopy(RECORDED[paper])
    for key in keys:
        changed = findings.figure(*key)
        changed.value, changed.low, changed.high, changed.p = value, value - 0.005, value + 0.005, p
    (claim,) = (each for each in CLAIMS[paper](findings) if words in each.claim)
    return claim.readings[reading]


@pytest.mark.parametrize("reading", COMPARED, ids=lambda reading: reading.name)
def test_every_reading_of_yanase_is_held_to_the_same_p(reading):
    def leads(other, *metrics):
        return [(reading.differences, f"{reading.row} − {other}", metric) for metric in metrics]

    for words, keys, when_significant in (
        ("beat random", leads("Random", "tau", "spearman", "continuity"), True),
        ("whole speech", leads(reading.baseline_row, "tau", "spearman"), True),
        ("do not differ", leads(reading.baseline_row, "continuity"), False),
    ):
        assert holds("yanase2015", words, reading.name, *keys, value=0.1, p=0.005) == when_significant
        assert holds("yanase2015", words, reading.name, *keys, value=0.1, p=0.02) != when_significant


WORDS, MICROTEXTS = "with a feature for each word", "on the microtexts, which are shorter than their items"
LEADS = "on BBC’s first five sentences"
SEARCHES = ("exhaustive", "genetic", "greedy")
GROUPS = ("similarity", "overlap", "coreference", "noun", "verb", "modifier", "dependency")
TABLE_1 = ("Word overlap in neighbors", "Word overlap in non-neighbors", "Occurrence of named entity")


@pytest.mark.parametrize(
    ("paper", "words", "reading", "keys", "enough", "too_little"),
    [
        (
            "yanase2015",
            "42.6%",
            "with word features in both steps",
            [("4", "Proposed", "first")],
            0.422,
            0.42,
        ),
        (
            "yanase2015",
            "less word",
            "with BBC articles as the news",
            [("1", row, "debate") for row in TABLE_1],
            0.5,
            3,
        ),
        ("yanase2015", "62.5%", "on part 2", [("6", "Position 1", "claim_part_2")], 0.621, 0.619),
        ("yanase2015", "90%", MICROTEXTS, [("6", "Position 1", "support")], 0.09, 0.099),
        ("yanase2015", "conclusions", WORDS, [("conclusions", "Proposed", "over_chance")], 0.01, 0.004),
        ("yanase2015", "as −1", WORDS, [("weights", "Proposed", "first_positive")], 0.49, 0.499),
        (
            "yanase2015",
            "mainly",
            WORDS,
            [("weights", "Proposed, classes balanced", "first_positive")],
            0.51,
            0.501,
        ),
        ("yanase2015", "imbalance", WORDS, [("weights", "Proposed: the change", "first")], 0.01, 0.004),
        ("yanase2015", "selects", WORDS, [("claims", "Proposed", "over_chance")], 0.01, 0.004),
        ("tan2013", "0.577", "on Reuters", [("reuters", "Ranking, exhaustive", "tau")], 0.575, 0.57),
        (
            *("tan2013", "beats classification", "on Reuters"),
            [
                ("differences-full", f"Ranking, {each} − Classification, {each}", "reuters")
                for each in SEARCHES
            ],
            *(0.01, 0.004),
        ),
        (
            "tan2013",
            "Lapata",
            LEADS,
            [("differences", "Ranking, exhaustive − Probability", "tau")],
            0.01,
            0.004,
        ),
        (
            *("tan2013", "genetic > greedy", LEADS),
            [
                ("differences", f"{each}, genetic − {each}, greedy", "tau")
                for each in ("Ranking", "Classification")
            ],
            *(0.01, 0.004),
        ),
        (
            "tan2013",
            "Every feature",
            LEADS,
            [("3", group, "lost_by_removing") for group in GROUPS],
            0.01,
            0.004,
        ),
        ("tan2013", "insensitive", LEADS, [("4", "crossover", "range")], 0.01, 0.019),
    ],
)
def test_a_claim_turns_on_its_figures(paper, words, reading, keys, enough, too_little):
    assert holds(paper, words, reading, *keys, value=enough)
    assert not holds(paper, words, reading, *keys, value=too_little)
