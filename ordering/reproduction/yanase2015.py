"""Tables 1 and 3 to 6 of Yanase et al. 2015, and how far they depend on our readings of it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from ordering.corpora.corpus import Corpus
from ordering.corpora.registry import sources_of
from ordering.corpora.sources import OPINION_LEXICON, WORDNET, Source
from ordering.evaluation.folds import Split
from ordering.evaluation.formatting import metric_title
from ordering.evaluation.metrics import continuity_as_printed
from ordering.evaluation.runs import Run
from ordering.evaluation.significance import Anova, anova
from ordering.features.words import lower_words
from ordering.paragraph import Sentence
from ordering.reproduction.study import Study, TableWriter, by_length
from ordering.reproduction.verdicts import p_value
from ordering.reproduction.yanase2015_errors import add_class_weights, add_conclusions
from ordering.reproduction.yanase2015_microtexts import add_claims_found, add_table_6, stated_claims
from ordering.reproduction.yanase2015_readings import BY_MOTION, DEFAULT, MAIN, OTHERS, Reading

CITATION = "Yanase et al. 2015"

_RANDOM_REST = "Proposed step 1, the rest at random"
_ROWS = {
    "Random": "random",
    "Ranking": "ranking",
    **{reading.row: reading.method for reading in MAIN},
    _RANDOM_REST: "yanase2015:random-rest",
    **{row: method for reading in MAIN for row, method in reading.rows.items()},
}
# Row: the share of first sentences found, and its standard deviation over the folds.
_PAPER_TABLE_4 = {"Random": (0.179, 0.0081), "Ranking": (0.233, 0.0061), "Proposed": (0.426, 0.0158)}
_PAPER_TABLE_5 = {
    "Random": {"tau": -0.000692, "spearman": -0.00191, "continuity": 0.0592},
    "Ranking": {"tau": 0.0622, "spearman": 0.0789, "continuity": 0.0713},
    "Proposed": {"tau": 0.117, "spearman": 0.144, "continuity": 0.0836},
}
_PAPER_TABLE_1 = {
    "Word overlap in neighbors": (3.14, 4.30),
    "Word overlap in non-neighbors": (3.09, 4.22),
    "Occurrence of named entity": (0.372, 0.832),
}
_ORDER_METRICS = ("tau", "spearman", "continuity")
_LENGTH_BANDS = (2, 6, 8, 11)  # a narrower first band would move by more than its tolerance between solvers
_HEADLINE = ("first", "tau")
_TUKEY = (
    "A star marks p < 0.01 in Tukey’s test over Random, Proposed and its Ranking baseline, as in the paper. "
    "It is not applied to first sentences, nor to other pairs."
)


def sources(*, full: bool) -> list[Source]:
    """Return the data that every run needs. Without the microtexts, only their own tables are left out."""
    return [*sources_of("debatabase", "bbc-seven"), WORDNET, OPINION_LEXICON]


def reproduce(study: Study) -> Corpus:
    """Fill in the study's findings, and return the corpus to train the paper's model on."""
    arguments = stated_claims(study.findings)  # first, so that their absence is told at once
    names = ("sample", "sample-news") if study.plan.sample else ("debatabase", "bbc-seven")
    debates, news = map(study.corpus, names)
    split = study.split(debates)
    study.annotate("tags", debates.texts, news.texts, [each.text for each in arguments])
    _table_1(study, debates, news)
    _table_3(study, debates)
    runs = study.run(_ROWS, debates, split, listed=True)
    _table_4(study, runs, split)
    _table_5(study, runs, split)
    _differences(study, runs, split)
    _lengths(study, runs, split)
    add_conclusions(study, runs, split)
    add_class_weights(study, debates, split)
    if arguments:
        add_table_6(study, arguments)
        add_claims_found(study, arguments, debates)
    for step, title in (
        ("first", "Step 1: is it the opening?"),
        ("pairs", "Step 2: does one sentence precede the other?"),
    ):
        if learnt := runs["Proposed"].learnt[0].get(step):
            study.findings.heaviest[title] = learnt["heaviest"]
    study.add_examples(runs["Proposed"], debates)
    if study.plan.full:
        _readings(study, debates, split)
        _ablations(study, debates, split)
        _by_motion(study, debates)
    return debates


def _table_1(study: Study, debates: Corpus, news: Corpus) -> None:
    table = study.table(
        "1",
        "Table 1: characteristics of debate texts and news articles",
        "Overlap: distinct lower-cased words that two sentences share. Entities: the share of sentences that have one.",
        "News: the first seven sentences of each article. The paper's are from Gigaword.",
    )
    annotator = study.tools.annotator("tags")
    for column, (name, corpus) in enumerate({"debate": debates, "news": news}.items()):
        annotated = iter(
            annotator.annotate([sentence for text in corpus.texts for sentence in text.sentences])
        )
        measured = characteristics([[next(annotated) for _ in text.sentences] for text in corpus.texts])
        for (row, paper), by_text in zip(_PAPER_TABLE_1.items(), measured, strict=True):
            units = [text.id for text, values in zip(corpus.texts, by_text, strict=True) for _ in values]
            table.add_mean(row, name, np.concatenate(by_text), units, paper[column])


def characteristics(texts: Sequence[Sequence[Sentence]]) -> list[list[list[int]]]:
    """Return what the three rows of Table 1 average (section 3), text by text."""
    neighbours, others = [], []
    for text in texts:
        words = [set(lower_words(sentence)) for sentence in text]
        shared = [(b - a, len(words[a] & words[b])) for a, b in combinations(range(len(text)), 2)]
        neighbours.append([count for distance, count in shared if distance == 1])
        others.append([count for distance, count in shared if distance > 1])
    has_entity = [
        [int(any(kind != "O" for kind in sentence.entities)) for sentence in text] for text in texts
    ]
    return [neighbours, others, has_entity]


def _table_3(study: Study, debates: Corpus) -> None:
    table = study.table("3", "Table 3: the constructive speech dataset")
    for row, sides, items, sentences in (
        ("Affirmative", {"pro"}, 1939, 14021),
        ("Negative", {"con"}, 1815, 13041),
        ("Both", {"pro", "con"}, 3754, 27062),
    ):
        texts = [text for text in debates.texts if text.side in sides]
        count = sum(len(text.sentences) for text in texts)
        table.add(row, "items", len(texts), items)
        table.add(row, "sentences", count, sentences)
        table.add(row, "sentences_per_item", count / len(texts), sentences / items)
    table.add("Both", "motions", len({text.motion for text in debates.texts}), 501)


def _table_4(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table(
        "4",
        "Table 4: first sentence estimation",
        "Five folds by item. Brackets hold 95% bootstrap intervals.",
        "Proposed reads “we used P(w)” as one feature for each word, a default picked after seeing results on this "
        "corpus, and gives those features to both steps. The literal rows use mean log P(w) instead.",
        "Ranking has neither. Each Proposed row is compared with the Ranking row that has the features and the loss "
        "of its step 2. Items weigh equally under SVM-rank’s -l 2.",
        split=split,
    )
    for row, run in runs.items():
        right, (paper, paper_spread) = run.scores("first"), _PAPER_TABLE_4.get(row, (None, None))
        folds = np.array([prediction.fold for prediction in run.predictions])
        table.add_scores(row, "first", run, right, paper)
        spread = np.std([right[folds == fold].mean() for fold in np.unique(folds)], ddof=1)
        table.add(row, "first_std", float(spread), paper_spread)


def _table_5(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table("5", "Table 5: overall sentence ordering", split=split)
    others = study.table(
        "accuracy", "Whole orders and positions, which the paper does not report", split=split
    )
    for row, run in runs.items():
        table.add_metrics(row, run, _ORDER_METRICS, _PAPER_TABLE_5.get(row))
        others.add_metrics(row, run, ("perfect", "position"))
        others.add(row, "exact", float(np.mean([bool(each.exact) for each in run.predictions])))
    for metric in _ORDER_METRICS:
        test = _anova(runs, DEFAULT, metric)
        table.add_note(
            f"{metric_title(metric)} of Random, {DEFAULT.baseline_row} and Proposed: "
            f"ANOVA F = {test.statistic:.1f}, {p_value(test.p)}."
        )
    costs = ", ".join(str(learnt["pairs"]["cost"]) for learnt in runs["Proposed"].learnt if "pairs" in learnt)
    table.add_note(f"Proposed's cost per query (-c over the number of queries) in each fold: {costs}.")


def _anova(runs: Mapping[str, Run], reading: Reading, metric: str) -> Anova:
    return anova({row: runs[row].scores(metric) for row in ("Random", *reversed(reading.rows))})


def _differences(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table("differences", "Paired differences", _TUKEY, split=split)
    _leads(table, runs, MAIN)
    for other in ("Ranking", "Proposed, words in step 1 only", _RANDOM_REST):
        for metric in ("first", *_ORDER_METRICS):
            table.add_difference(f"Proposed − {other}", metric, runs["Proposed"], runs[other])


def _leads(table: TableWriter, runs: Mapping[str, Run], readings: Iterable[Reading]) -> None:
    """Add each reading's lead over Random and over its own baseline, with the paper's test."""
    for reading in readings:
        if reading.baseline_row is None:
            continue
        tests = {metric: _anova(runs, reading, metric) for metric in _ORDER_METRICS}
        for other in ("Random", reading.baseline_row):
            row = f"{reading.row} − {other}"
            table.add_difference(row, "first", runs[reading.row], runs[other])
            for metric, test in tests.items():
                lead = table.add_difference(row, metric, runs[reading.row], runs[other])
                lead.p = test.tukey[other, reading.row]


def _lengths(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table("lengths", "τ by text length", split=split)
    for column in ("Ranking", "Proposed", "Ranking with word features"):
        for row, part in by_length(runs[column], _LENGTH_BANDS).items():
            if column == "Ranking":
                table.add(row, "texts", len(part.predictions))
            table.add_scores(row, column.lower().replace(" ", "_"), part, part.scores("tau"))


def _readings(study: Study, debates: Corpus, split: Split) -> None:
    table = study.table("readings", "Other readings of the paper", split=split)
    rows = {"Defaults": "yanase2015", "Random": "random"}
    rows |= {row: method for reading in OTHERS for row, method in reading.rows.items()}
    rows |= {"Ranking without words, items weighted equally": "ranking:loss=2"}
    runs = study.run(rows, debates, split, listed=True)
    table.add_runs(runs, (*_HEADLINE, "continuity"))
    for row in ("Defaults", "Random"):
        printed = runs[row].scores(continuity_as_printed)
        table.add_scores(f"{row}, equation 11 as printed", "continuity", runs[row], printed)
    title = "Paired differences under the other readings"
    _leads(study.table("differences-readings", title, _TUKEY, split=split), runs, OTHERS)


def _ablations(study: Study, debates: Corpus, split: Split) -> None:
    groups = study.spec("yanase2015").groups
    notes, fixed = ["The transition group includes the word features."], ""
    if not {"cost", "loss"} & study.plan.settings.keys():
        fixed = "cost=0.001"
        notes.append("The cost per query is fixed at 0.001, so that rows differ in their features alone.")
    for name, title, key in (
        ("only", "Each feature group alone", "only"),
        ("removed", "Each feature group removed", "without"),
    ):
        table = study.table(name, title, *notes, split=split)
        rows = {group: f"yanase2015:{fixed},{key}={group}" for group in groups}
        runs = study.run({"All": f"yanase2015:{fixed}"} | rows, debates, split, listed=True)
        table.add_runs(runs, _HEADLINE)


def _by_motion(study: Study, debates: Corpus) -> None:
    split = study.split(debates, by="motion")
    table = study.table("motions", "Five folds by motion: what a user with a new motion gets", split=split)
    study.tools.forget()
    rows = {row: _ROWS[row] for row in ("Random", "Ranking", *BY_MOTION.rows, _RANDOM_REST)}
    runs = study.run(rows, debates, split)
    table.add_runs(runs, ("first", *_ORDER_METRICS))
    title = "Paired differences with folds by motion"
    _leads(study.table(BY_MOTION.differences, title, _TUKEY, split=split), runs, [BY_MOTION])
