"""Table 6 of Yanase et al. 2015, and whether models open with the claim, where people have marked it."""

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from ordering.corpora.corpus import Corpus
from ordering.corpora.microtexts import Argument, Role, read_arguments
from ordering.corpora.sample import read_sample_arguments
from ordering.errors import ResourceError
from ordering.evaluation.folds import Fold, Split, usable_extra
from ordering.evaluation.runs import predict, score_texts
from ordering.model import load
from ordering.reproduction.findings import Findings, Omission
from ordering.reproduction.study import Study, TableWriter
from ordering.storage.model_folder import BUNDLED_MODELS
from wrappers.common.errors import OrderingError
from wrappers.drivers.interface import Floats

CLAIMS_TABLE = "claims"

_POSITIONS = ("Position 1", "Position 2", "Position 3", "Position 4", "Position 5+")
_PAPER: dict[Role, tuple[float, ...]] = {
    "claim": (0.625, 0.0893, 0.0714, 0.0536, 0.161),
    "support": (0.0393, 0.197, 0.202, 0.174, 0.387),
}
# Step 1 alone chooses the opening, so these need no second ranker.
_METHODS = {
    "Ranking": "ranking",
    "Proposed": "yanase2015:random-rest",
    "Proposed, literal P(w)": "yanase2015:literal,random-rest",
    "Proposed, classes balanced": "yanase2015:balanced,random-rest",
}
_CREDIT = (
    "The paper’s 56 annotated items are unpublished. Ours are the argumentative microtexts, annotated by people: "
    "part 1 by Peldszus and Stede 2015, and part 2 by Skeppstedt, Peldszus and Stede 2018."
)

_log = logging.getLogger(__name__)


def stated_claims(findings: Findings) -> list[Argument]:
    """Return the texts that state their claim. If they cannot be had, return none, and say why in the findings."""
    try:
        arguments = read_sample_arguments() if findings.sample else read_arguments()
    except ResourceError as error:
        _leave_out(findings, Omission("corpus", "Table 6 and the table of claims found", str(error)))
        return []
    labels = json.dumps(
        [(each.text.id, each.text.sentences, each.text.motion, each.roles) for each in arguments]
    )
    findings.data[_corpus_name(findings)] = hashlib.sha256(labels.encode()).hexdigest()[:12]
    return [each for each in arguments if "claim" in each.roles]


def add_table_6(study: Study, arguments: Sequence[Argument]) -> None:
    length = np.mean([len(each.roles) for each in arguments])
    table = study.table(
        "6",
        "Table 6: sentence type annotation in constructive speech",
        "The roles are model-labelled." if study.plan.sample else _CREDIT,
        f"Each column shares out the sentences of one role, over the {len(arguments)} texts that state their claim. "
        "A sentence is a claim if it holds part of the main claim or restates it, else support if it argues on the "
        "writer’s side. Objections count as neither. Intervals resample whole topics.",
        f"These texts average {length:.1f} sentences against the paper’s 7.2, so the early positions hold more of "
        "the support.",
    )
    for role, paper in _PAPER.items():
        _add_column(table, role, role, arguments, paper)
    if len(parts := sorted({each.part for each in arguments})) > 1:
        for role, part in product(_PAPER, parts):
            in_part = [each for each in arguments if each.part == part]
            _add_column(table, f"{role}_part_{part}", role, in_part)


def _add_column(
    table: TableWriter, metric: str, role: Role, arguments: Sequence[Argument], paper: Sequence[float] = ()
) -> None:
    found = [
        (place, _topic(each)) for each in arguments for place, own in enumerate(each.roles) if own == role
    ]
    bands = np.minimum([place for place, _ in found], len(_POSITIONS) - 1)
    for band, row in enumerate(_POSITIONS):
        shares = (bands == band).astype(float)
        table.add_mean(row, metric, shares, [topic for _, topic in found], paper[band] if paper else None)


def add_claims_found(study: Study, arguments: Sequence[Argument], debates: Corpus) -> None:
    table = study.table(
        CLAIMS_TABLE,
        "How often a model opens with the annotated claim",
        "The texts of Table 6, shuffled, with their question as the motion where they have one. The paper’s methods "
        f"are trained on {debates.name}, and no model has seen these texts.",
        "Chance is the share of a text’s sentences that are claims. Models learn first sentences, not claims, so the "
        "writer’s own first sentence is shown for reference.",
    )
    topics = list(map(_topic, arguments))
    table.add_mean("Chance", "claim_first", _chance(arguments), topics)
    _add_row(table, "The writer’s first sentence", arguments, [0] * len(arguments))
    corpus = Corpus(_corpus_name(study.findings), tuple(each.text for each in arguments))
    fold = Fold(0, tuple(usable_extra(debates, corpus.texts)), corpus.texts)
    for row, run in study.run(_METHODS, corpus, Split("all-tested", (fold,), {}), extra=debates).items():
        _add_row(table, row, arguments, [each.order[0] for each in run.predictions], run.signature)
    # The sample must need no download, and every model but the default may.
    add_bundled_models(study.findings, arguments, BUNDLED_MODELS[:1] if study.plan.sample else BUNDLED_MODELS)


def add_bundled_models(findings: Findings, arguments: Sequence[Argument], names: Iterable[str]) -> None:
    """Add a row for each model. No note or verdict rests on these, so they can be recorded again alone."""
    fold = Fold(0, (), tuple(each.text for each in arguments))
    for name in names:
        try:
            with load(name) as model:
                predictions = predict(fold, score_texts(model._method, fold.test), model._search)
        except (OrderingError, ImportError) as error:
            _leave_out(findings, Omission("model", f"The row of the model {name}", str(error)))
        else:
            table = TableWriter(findings, CLAIMS_TABLE, None)
            _add_row(table, name, arguments, [each.order[0] for each in predictions], model.signature)


def _add_row(
    table: TableWriter,
    row: str,
    arguments: Sequence[Argument],
    openings: Sequence[int],
    signature: str | None = None,
) -> None:
    topics = list(map(_topic, arguments))
    right = np.array([each.roles[at] == "claim" for each, at in zip(arguments, openings, strict=True)], float)
    table.add_mean(row, "claim_first", right, topics).signature = signature
    table.add_mean(row, "over_chance", right - _chance(arguments), topics)
    if signature:
        table.add_mean(row, "first", np.equal(openings, 0).astype(float), topics)


def _chance(arguments: Sequence[Argument]) -> Floats:
    return np.array([each.roles.count("claim") / len(each.roles) for each in arguments])


def _topic(argument: Argument) -> str:
    return argument.text.group or argument.text.id


def _corpus_name(findings: Findings) -> str:
    return "sample-claims" if findings.sample else "microtexts-claims"


def _leave_out(findings: Findings, omission: Omission) -> None:
    _log.warning("%s", omission)
    findings.omissions.append(omission)
