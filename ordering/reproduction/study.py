"""What the two reproductions share: running methods on a corpus, and entering their scores in tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.registry import load_corpus
from ordering.corpora.shuffling import drawn
from ordering.evaluation.cross_validation import cross_validate
from ordering.evaluation.folds import Split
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
    def __init__(self, findings: Findings, plan: Plan, tools: Toolbox) -> None:
        self.findings = findings
        self.plan = plan
        self.tools = tools
        self.predictions: dict[str, Run] = {}

    def corpus(self, name: str) -> Corpus:
        corpus = load_corpus(name)
        self.findings.data[name] = corpus.digest
        return corpus

    def annotate(self, annotations: Annotations, *corpora: Iterable[Text]) -> None:
        """Fill the cache for all these texts at once, as a JVM takes half a minute to reach its speed."""
        wanted = [
            each for texts in corpora for text in texts for each in (*text.sentences, text.motion) if each
        ]
        self.tools.annotator(annotations).annotate(wanted)

    def spec(self, method: str) -> Spec:
        """The user's settings apply wherever a row does not set its own."""
        spec = Spec.parse(method)
        if self.plan.sample:
            spec = for_corpus(spec, "sample")
        settings = {
            name: value for name, value in self.plan.settings.items() if name not in dict(spec.changed)
        }
        # A row that tests one group alone keeps it.
        return applicable(spec, settings, self.plan.without if len(spec.groups) > 1 else ())

    def label(self, method: str) -> str:
        """The sample's word lists do not count as a change of settings."""
        return applicable(self.spec(method), {"lexicon": "wordnet"} if self.plan.sample else {}, ()).label

    def run(
        self,
        methods: Iterable[str],
        corpus: Corpus,
        split: Split,
        *,
        listed: bool = False,
        extra: Corpus | None = None,
    ) -> dict[str, Run]:
        """`listed` runs go into the predictions file. `extra` names the source of other training texts."""
        specs = {method: self.spec(method) for method in methods}
        done = cross_validate(
            list(specs.values()), corpus, split, self.tools, seed=self.plan.seed, extra=extra
        )
        runs = {method: replace(done[spec], label=self.label(method)) for method, spec in specs.items()}
        if listed:
            self.predictions |= {run.label: run for run in runs.values()}
            self.findings.signatures |= {run.label: run.signature for run in runs.values()}
        return runs

    def table(self, name: str, title: str, *notes: str, split: Split | None = None) -> "TableWriter":
        self.findings.tables[name] = Table(title, list(notes))
        return TableWriter(self.findings, name, split)

    def add_examples(self, run: Run, corpus: Corpus) -> None:
        texts = {text.id: text for text in corpus.texts}
        scored = {
            each.id: (tau, each)
            for tau, each in zip(run.scores("tau").tolist(), run.predictions, strict=True)
        }
        short = [
            name for name in drawn(scored, self.plan.seed) if len(texts[name].sentences) in _EXAMPLE_LENGTHS
        ]
        for kind, sign in (("well", -1), ("badly", 1)):
            ranked = sorted(short, key=lambda name: sign * scored[name][0])[:_EXAMPLES_OF_EACH_KIND]
            self.findings.examples[kind] = [
                Example(
                    each.id,
                    texts[each.id].motion,
                    tau,
                    list(each.order),
                    [texts[each.id].sentences[place] for place in each.order],
                )
                for tau, each in map(scored.__getitem__, ranked)
            ]


@dataclass(frozen=True, slots=True)
class TableWriter:
    findings: Findings
    name: str
    split: Split | None

    def note(self, text: str) -> None:
        self.findings.tables[self.name].notes.append(text)

    def number(self, row: str, metric: str, value: float, paper: float | None = None) -> None:
        self.findings.rows.append(Figure(self.name, row, metric, float(value), paper))

    def mean(self, row: str, metric: str, run: Run, scores: Floats, paper: float | None = None) -> Figure:
        """The mean of one score for each of the run's texts, with its interval."""
        units = [self.split.units[each.id] for each in run.predictions] if self.split else None
        figure = self.average(row, metric, scores, units, paper)
        figure.method = run.label
        return figure

    def average(
        self,
        row: str,
        metric: str,
        scores: Floats,
        units: Sequence[str] | None = None,
        paper: float | None = None,
    ) -> Figure:
        """The mean of any scores, with an interval that resamples whole `units`."""
        found = estimate(scores, units)
        figure = Figure(self.name, row, metric, found.value, paper, low=found.low, high=found.high)
        self.findings.rows.append(figure)
        return figure

    def scores(
        self, row: str, run: Run, metrics: Iterable[str], paper: Mapping[str, float] | None = None
    ) -> None:
        for metric in metrics:
            self.mean(row, metric, run, run.scores(metric), (paper or {}).get(metric))

    def difference(self, row: str, metric: str, run: Run, other: Run) -> Figure:
        return self.mean(row, metric, run, run.scores(metric) - other.scores(metric))


def subset(run: Run, keep: Iterable[bool]) -> Run:
    return replace(run, predictions=[each for each, kept in zip(run.predictions, keep, strict=True) if kept])


def by_length(run: Run, shortest: Sequence[int]) -> dict[str, Run]:
    bands = length_bands([len(each.order) for each in run.predictions], shortest)
    return {name: subset(run, chosen) for name, chosen in bands.items()}
