"""Tables 2, 3 and 4 of Tan et al. 2013, and what explains the distance to their figures."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ordering.corpora.corpus import Corpus
from ordering.corpora.registry import sources_of
from ordering.corpora.reuters import first_stories
from ordering.corpora.shuffling import drawn
from ordering.corpora.sources import Source
from ordering.evaluation.folds import Split
from ordering.evaluation.runs import Run
from ordering.reproduction.study import Study, TableWriter, by_length, subset

CITATION = "Tan et al. 2013"

_RANKING, _GENETIC = "tan2013", "tan2013:genetic"
# Row: the method, and the paper's τ.
_ROWS: dict[str, tuple[str, float | None]] = {
    "Baseline": ("random", -0.0127),
    "Probability": ("lapata", 0.1859),
    "Probability, divided by P(b)": ("lapata:ratio", None),
    "Classification, greedy": ("classification:greedy", 0.5006),
    "Classification, exhaustive": ("classification", 0.5360),
    "Classification, genetic": ("classification:genetic", 0.5264),
    "Ranking, greedy": ("tan2013:greedy", 0.5191),
    "Ranking, exhaustive": (_RANKING, 0.5768),
    "Ranking, genetic": (_GENETIC, 0.5747),
}
_METHODS = {row: method for row, (method, _) in _ROWS.items()}
_BEST = "Ranking, exhaustive"
_LEARNT = ("Ranking", "Classification")
# The pairs of rows whose differences the paper's claims rest on.
_COMPARED = (
    *((f"Ranking, {search}", f"Classification, {search}") for search in ("exhaustive", "genetic", "greedy")),
    *((f"{method}, exhaustive", "Probability") for method in _LEARNT),
    *((f"{method}, exhaustive", "Probability, divided by P(b)") for method in _LEARNT),
    *((f"{method}, exhaustive", f"{method}, genetic") for method in _LEARNT),
    *((f"{method}, genetic", f"{method}, greedy") for method in _LEARNT),
)
_HEADLINE = ("tau", "first")
# Group: the paper's τ with it alone, and with it removed.
_PAPER_TABLE_3 = {
    "similarity": (0.0721, 0.4614),
    "overlap": (0.1284, 0.4631),
    "coreference": (0.0734, 0.4704),
    "noun": (0.3679, 0.3932),
    "verb": (0.0615, 0.4544),
    "modifier": (0.2650, 0.4258),
    "dependency": (0.2687, 0.4892),
}
# Setting: the values swept, and the paper's mean, maximum, minimum and standard deviation.
_SWEEPS = {
    "population": (np.linspace(10, 100, 10), (0.5731, 0.5859, 0.5606, 0.0046)),
    "crossover": (np.linspace(0.1, 1, 10), (0.5733, 0.5806, 0.5605, 0.0038)),
    "mutation": (np.linspace(0, 0.5, 11), (0.5741, 0.5803, 0.5337, 0.0045)),
}
_PAPER_TEST_SIZE = 200
_REUTERS_STORIES = 4000  # a third of them, and twice BBC; parsing is most of the cost
_LENGTH_BANDS = (2, 3, 4, 5, 6, 7, 8, 9)


def sources(*, full: bool) -> list[Source]:
    return sources_of("bbc", "reuters") if full else sources_of("bbc")


def reproduce(study: Study) -> Corpus:
    """Fill in the study's findings, and return the corpus to train the paper's model on."""
    news = study.corpus("sample-news" if study.plan.sample else "bbc")
    split = study.split(news)
    control = _control_corpus(study, news)
    study.annotate("dependencies", news.texts, control.texts)
    sweeps = {
        name: [f"{_GENETIC},{name}={value:.2f}" for value in values] for name, (values, _) in _SWEEPS.items()
    }
    # In one call, so that every search reads the scores of one fit.
    swept = study.run(_METHODS | {each: each for sweep in sweeps.values() for each in sweep}, news, split)
    runs = study.run(_METHODS, news, split, listed=True)
    _table_2(study, runs, split)
    _differences(study.table("differences", "Paired differences in τ", split=split), "tau", runs, paper=True)
    _table_3(study, news, split)
    _table_4(study, {name: [swept[method] for method in methods] for name, methods in sweeps.items()})
    _lengths(study, "lengths", news.name, runs, split)
    _control(study, control)
    heaviest = runs[_BEST].learnt[0]["pairs"]["heaviest"]
    study.findings.heaviest["Ranking: does one sentence precede the other?"] = heaviest
    study.add_examples(runs[_BEST], news)
    if study.plan.full:
        study.table("differences-full", "Paired differences in τ, under other readings and on other corpora")
        _readings(study, news, split)
        _learning_curve(study, news, split)
    if study.plan.full and not study.plan.sample:
        _other_corpora(study)
    return news


def _table_2(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table(
        "2",
        "Table 2: average τ of different methods",
        "Five folds over the first five sentences of each article. Brackets hold 95% bootstrap intervals.",
        "The paper tests on 200 texts, and trains on 80,000 paragraphs of another corpus.",
        split=split,
    )
    chosen = set(drawn(split.units, study.plan.seed)[:_PAPER_TEST_SIZE])
    for row, run in runs.items():
        table.add_scores(row, "tau", run, run.scores("tau"), _ROWS[row][1])
        few = subset(run, (prediction.id in chosen for prediction in run.predictions))
        table.add_scores(row, "tau_200", few, few.scores("tau"))
        table.add_metrics(row, run, ["first"])


def _differences(table: TableWriter, column: str, runs: Mapping[str, Run], *, paper: bool = False) -> None:
    for row, other in _COMPARED:
        ours, theirs = _ROWS[row][1], _ROWS[other][1]
        published = round(ours - theirs, 4) if paper and ours is not None and theirs is not None else None
        lead = runs[row].scores("tau") - runs[other].scores("tau")
        table.add_scores(f"{row} − {other}", column, runs[row], lead, published)


def _table_3(study: Study, news: Corpus, split: Split) -> None:
    table = study.table(
        "3",
        "Table 3: effects of different features",
        "τ of ranking with exhaustive search. The last four are Lapata's; modifiers are adjectives and adverbs.",
        split=split,
    )
    groups = study.spec(_RANKING).groups
    methods = {
        f"{key} {group}": f"{_RANKING}:{key}={group}" for group in groups for key in ("only", "without")
    }
    runs = study.run({"All": _RANKING} | methods, news, split, listed=True)
    everything = runs["All"]
    for group in groups:
        alone, removed = runs[f"only {group}"], runs[f"without {group}"]
        table.add_scores(group, "only", alone, alone.scores("tau"), _PAPER_TABLE_3[group][0])
        table.add_scores(group, "removed", removed, removed.scores("tau"), _PAPER_TABLE_3[group][1])
        table.add_scores(group, "lost_by_removing", removed, everything.scores("tau") - removed.scores("tau"))
    table.add_scores("All", "only", everything, everything.scores("tau"), _ROWS[_BEST][1])


def _table_4(study: Study, sweeps: Mapping[str, list[Run]]) -> None:
    table = study.table(
        "4",
        "Table 4: τ of the genetic search with different parameters",
        "Population 10 to 100, crossover 0.1 to 1 and mutation 0 to 0.5, each with the other two at their defaults.",
    )
    for name, runs in sweeps.items():
        each_text = np.array([run.scores("tau") for run in runs])
        taus, (mean, best, worst, spread) = each_text.mean(axis=1), _SWEEPS[name][1]
        table.add_scores(name, "mean", replace(runs[0], label=_GENETIC), each_text.mean(axis=0), mean)
        table.add(name, "max", taus.max(), best)
        table.add(name, "min", taus.min(), worst)
        table.add(name, "std", taus.std(ddof=1), spread)
        span = each_text[taus.argmax()] - each_text[taus.argmin()]
        table.add_mean(name, "range", span, paper=round(best - worst, 4))


def _lengths(study: Study, name: str, corpus: str, runs: Mapping[str, Run], split: Split) -> None:
    table = study.table(
        name, f"Ranking by text length, and genetic against exhaustive search: {corpus}", split=split
    )
    evolved = by_length(runs["Ranking, genetic"], _LENGTH_BANDS)
    for row, exact in by_length(runs[_BEST], _LENGTH_BANDS).items():
        table.add(row, "texts", len(exact.predictions))
        table.add_metrics(row, exact, ["tau"])
        table.add_scores(row, "gap", evolved[row], evolved[row].scores("tau") - exact.scores("tau"))
        best, found = (np.array([each.value for each in run.predictions]) for run in (exact, evolved[row]))
        table.add(row, "optimal", float(np.mean(found >= best - 1e-9)))


def _control_corpus(study: Study, news: Corpus) -> Corpus:
    if study.plan.sample:
        return Corpus(
            "sample-control", tuple(replace(text, sentences=text.sentences[1:6]) for text in news.texts)
        )
    return study.corpus("bbc-control")


def _control(study: Study, control: Corpus) -> None:
    split = study.split(control)
    table = study.table("control", "Control: sentences 2 to 6, without the article's opening", split=split)
    runs = study.run(_METHODS, control, split)
    table.add_runs(runs, _HEADLINE)
    _differences(TableWriter(study.findings, "differences", split), "control", runs)


def _readings(study: Study, news: Corpus, split: Split) -> None:
    table = study.table("readings", "Other readings of the paper", split=split)
    table.add_metrics("Defaults", study.run_one(_RANKING, news, split), _HEADLINE)
    for row, column, setting, changed in (
        ("Transitions not divided by P(b)", "conditional", "conditional", (_RANKING, "classification")),
        ("Texts weighted equally (-l 2)", "loss_2", "loss=2", (_RANKING,)),
    ):
        variants = {
            name: f"{method}{',' if ':' in method else ':'}{setting}"
            for name, method in _METHODS.items()
            if method.startswith(changed)
        }
        runs = study.run(_METHODS | variants, news, split, listed=True)
        table.add_metrics(row, runs[_BEST], _HEADLINE)
        _differences(TableWriter(study.findings, "differences-full", split), column, runs)


def _learning_curve(study: Study, corpus: Corpus, split: Split) -> None:
    table = study.table(f"curve-{corpus.name}", f"Learning curve of ranking: {corpus.name}", split=split)
    for divisor in (8, 4, 2, 1):
        folds = []
        for fold in split.folds:
            # Not the seed that dealt the folds, so that a smaller training set is an independent draw.
            shuffled = drawn((text.id for text in fold.train), study.plan.seed + 1)
            kept = set(shuffled[: len(fold.train) // divisor])
            folds.append(replace(fold, train=tuple(text for text in fold.train if text.id in kept)))
        row, smaller = "All the training texts", split
        if divisor > 1:
            row = f"1/{divisor} of the training texts"
            smaller = replace(split, name=f"{split.name}-training-on-1/{divisor}", folds=tuple(folds))
        table.add(row, "texts", len(folds[0].train))
        table.add_metrics(row, study.run_one(_RANKING, corpus, smaller), _HEADLINE)


def _other_corpora(study: Study) -> None:
    reuters, repeated = first_stories(
        study.corpus("reuters"), study.corpus("reuters-duplicates"), _REUTERS_STORIES
    )
    for corpus, title in (
        (study.corpus("bbc-paragraphs"), "BBC's own paragraphs"),
        (reuters, f"the first {_REUTERS_STORIES:,} stories of Reuters-21578, Distribution 1.0"),
    ):
        study.tools.forget()
        split = study.split(corpus)
        runs = study.run(_METHODS, corpus, split)
        study.table(corpus.name, f"Table 2 on {title}", split=split).add_runs(runs, _HEADLINE)
        differences = TableWriter(study.findings, "differences-full", split)
        _differences(differences, corpus.name.replace("-", "_"), runs)
        _lengths(study, f"lengths-{corpus.name}", corpus.name, runs, split)
        if corpus is reuters:
            _learning_curve(study, corpus, split)
    _duplicates(study, reuters, repeated)


def _duplicates(study: Study, reuters: Corpus, repeated: Corpus) -> None:
    table = study.table(
        "duplicates",
        "Ranking with duplicate articles removed and kept",
        "With duplicates kept, some test texts have a twin in training. Those rows measure a leak, not the method.",
    )
    for row, corpus in (
        ("bbc, removed", study.corpus("bbc")),
        ("bbc, kept", study.corpus("bbc-duplicates")),
        ("reuters, removed", reuters),
        ("reuters, kept", repeated),
    ):
        study.tools.forget()
        table.add(row, "texts", len(corpus.texts))
        table.add_metrics(row, study.run_one(_RANKING, corpus, study.split(corpus)), _HEADLINE)
