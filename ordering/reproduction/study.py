"""What the two reproductions share: running methods on a corpus, and entering their scores in tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.registry import load_corpus
from ordering.corpora.shuffling import drawn
from ordering.evaluation.cross_validation import cross_validate
from ordering.evaluation.folds import By, Split, make_split
from ordering.evaluation.runs import Run, length_bands
from ordering.evaluation.significance import estimate
from ordering.methods.spec import Spec, applicable, for_corpus
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Annotations
from ordering.reproduction.findings import Example, Figure, Findings, Table
from wrappers.drivers.interface import Floats

_EXAMPLES_OF_EACH_KIND = 3
_EXAMPLE_LENGTHS = range(4, 7)


@dataclass(frozen=True, slots=True)
class Plan:
    """What the user asked for."""

    full: bool = False
    sample: bool = False
    seed: int = 0
    settings: Mapping[str, object] = field(default_factory=dict)
    without: Sequence[str] = ()


class Study:
    """One paper's reproduction in progress, which collects its findings and predictions."""

    def __init__(self, findings: Findings, plan: Plan, tools: Toolbox) -> None:
        self.findings = findings
        self.plan = plan
        self.tools = tools
        self.predictions: dict[str, Run] = {}

    def corpus(self, name: str) -> Corpus:
        corpus = load_corpus(name)
        self.findings.data[name] = corpus.digest
        return corpus

    def split(self, corpus: Corpus, by: By = "item") -> Split:
        return make_split(corpus, by=by, seed=self.plan.seed)

    def annotate(self, annotations: Annotations, *corpora: Iterable[Text]) -> None:
        """Fill the cache for all these texts at once, as a JVM takes half a minute to reach its speed."""
        wanted = [
            each for texts in corpora for text in texts for each in (*text.sentences, text.motion) if each
        ]
        self.tools.annotator(annotations).annotate(wanted)

    def spec(self, method: str) -> Spec:
        """Return the method with the user's settings, wherever it does not set its own."""
        spec = Spec.parse(method)
        if self.plan.sample:
            spec = for_corpus(spec, "sample")
        settings = {
            name: value for name, value in self.plan.settings.items() if name not in dict(spec.changed)
        }
        # A row that tests one group alone keeps it.
        return applicable(spec, settings, self.plan.without if len(spec.groups) > 1 else ())

    def label(self, method: str) -> str:
        """Return the method's name in the files. The sample's word lists do not count as a change of settings."""
        return applicable(self.spec(method), {"lexicon": "wordnet"} if self.plan.sample else {}, ()).label

    def run(
        self,
        methods: Mapping[str, str],
        corpus: Corpus,
        split: Split,
        *,
        listed: bool = False,
        extra: Corpus | None = None,
    ) -> dict[str, Run]:
        """Cross-validate each row's method, and return the runs by row.

        `listed` runs go into the predictions file. `extra` names the source of other training texts.
        """
        specs = [self.spec(method) for method in methods.values()]
        done = cross_validate(specs, corpus, split, self.tools, seed=self.plan.seed, extra=extra)
        runs = {
            row: replace(done[spec], label=self.label(method))
            for (row, method), spec in zip(methods.items(), specs, strict=True)
        }
        if listed:
            self.predictions |= {run.label: run for run in runs.values()}
            self.findings.signatures |= {run.label: run.signature for run in runs.values()}
        return runs

    def run_one(self, method: str, corpus: Corpus, split: Split) -> Run:
        return self.run({method: method}, corpus, split)[method]

    def table(self, name: str, title: str, *notes: str, split: Split | None = None) -> "TableWriter":
        self.findings.tables[name] = Table(title, list(notes))
        return TableWriter(self.findings, name, split)

    def add_examples(self, run: Run, corpus: Corpus) -> None:
        """Keep the short texts that the run ordered best and worst."""
        texts, examples = {text.id: text for text in corpus.texts}, {}
        for each, tau in zip(run.predictions, run.scores("tau").tolist(), strict=True):
            if len(each.order) in _EXAMPLE_LENGTHS:
                sentences = [texts[each.id].sentences[place] for place in each.order]
                examples[each.id] = Example(each.id, texts[each.id].motion, tau, list(each.order), sentences)
        shuffled = [examples[name] for name in drawn(examples, self.plan.seed)]
        for kind, sign in (("well", -1), ("badly", 1)):
            ranked = sorted(shuffled, key=lambda example: sign * example.tau)
            self.findings.examples[kind] = ranked[:_EXAMPLES_OF_EACH_KIND]


@dataclass(frozen=True, slots=True)
class TableWriter:
    """Adds figures to one table. With a split, intervals resample its units; without, single texts."""

    findings: Findings
    name: str
    split: Split | None

    def add_note(self, text: str) -> None:
        self.findings.tables[self.name].notes.append(text)

    def add(self, row: str, metric: str, value: float, paper: float | None = None) -> None:
        self.findings.rows.append(Figure(self.name, row, metric, float(value), paper))

    def add_mean(
        self,
        row: str,
        metric: str,
        scores: Floats,
        units: Sequence[str] | None = None,
        paper: float | None = None,
    ) -> Figure:
        """Add the mean of any scores, with an interval that resamples whole `units`."""
        found = estimate(scores, units)
        figure = Figure(self.name, row, metric, found.value, paper, low=found.low, high=found.high)
        self.findings.rows.append(figure)
        return figure

    def add_scores(
        self, row: str, metric: str, run: Run, scores: Floats, paper: float | None = None
    ) -> Figure:
        """Add the mean of one score for each of the run's texts."""
        units = [self.split.units[each.id] for each in run.predictions] if self.split else None
        figure = self.add_mean(row, metric, scores, units, paper)
        figure.method = run.label
        return figure

    def add_metrics(
        self, row: str, run: Run, metrics: Iterable[str], paper: Mapping[str, float] | None = None
    ) -> None:
        for metric in metrics:
            self.add_scores(row, metric, run, run.scores(metric), (paper or {}).get(metric))

    def add_runs(self, runs: Mapping[str, Run], metrics: Sequence[str]) -> None:
        for row, run in runs.items():
            self.add_metrics(row, run, metrics)

    def add_difference(self, row: str, metric: str, run: Run, other: Run) -> Figure:
        return self.add_scores(row, metric, run, run.scores(metric) - other.scores(metric))


def subset(run: Run, keep: Iterable[bool]) -> Run:
    return replace(run, predictions=[each for each, kept in zip(run.predictions, keep, strict=True) if kept])


def by_length(run: Run, shortest: Sequence[int]) -> dict[str, Run]:
    bands = length_bands([len(each.order) for each in run.predictions], shortest)
    return {name: subset(run, chosen) for name, chosen in bands.items()}
