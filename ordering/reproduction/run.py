"""Reproduces a paper: its findings, its result files and its model."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ordering.corpora.corpus import Corpus
from ordering.corpora.sources import locate_all
from ordering.errors import ResourceError
from ordering.evaluation.export import write_predictions
from ordering.evaluation.runs import describe
from ordering.evaluation.step_cache import load_step, save_step, step_key
from ordering.methods.spec import Spec, change_all
from ordering.methods.toolbox import Toolbox
from ordering.reproduction import tan2013, yanase2015
from ordering.reproduction.expected import CLAIMS, check, leave_unchecked, read_expected
from ordering.reproduction.findings import Findings
from ordering.reproduction.study import Plan, Study
from ordering.reproduction.yanase2015_microtexts import CLAIMS_TABLE
from ordering.signature import corenlp_source, signature
from ordering.storage.model_folder import MANIFEST, read_manifest, reproduced_folder
from ordering.training import store_model
from wrappers.common.extras import how_to_add
from wrappers.common.files import sha256_of
from wrappers.corenlp.versions import pins

# In this order, the news that Yanase et al.'s Table 1 needs tagged is already parsed.
PAPERS = {"tan2013": tan2013, "yanase2015": yanase2015}

_TOO_FEW_TEXTS = (
    "Not checked with swapped tools: near ties fall differently, and three texts would exceed the tolerance."
)

_log = logging.getLogger(__name__)


def prepare(papers: Sequence[str], plan: Plan, tools: Toolbox) -> None:
    """Fail now, not minutes into the run, for a wrong setting or a missing library or learner."""
    change_all(map(Spec.parse, papers), plan.settings, plan.without)
    if absent := [name for name in ("scipy", "matplotlib", "jinja2") if find_spec(name) is None]:
        raise ResourceError(f"reproducing needs {', '.join(absent)}; {how_to_add('reproduce')}")
    _swapped(tools)


def fetch_data(papers: Sequence[str], plan: Plan) -> None:
    locate_all([source for paper in papers for source in PAPERS[paper].sources(full=plan.full)])


def results_folder(output: Path, plan: Plan, tools: Toolbox) -> Path:
    """Return `output` for a default run, and for any other a folder in it that is named after the changes."""
    parts = ["sample"] if plan.sample else []
    if swapped := _swapped(tools):
        parts.append(f"swapped-{_short_hash(swapped)}")
    if _is_custom(plan):
        changes = plan.seed, sorted(plan.settings.items()), sorted(plan.without)
        parts.append(f"custom-{_short_hash(changes)}")
    return output / "-".join(parts)


def reproduce(paper: str, plan: Plan, tools: Toolbox, output: Path) -> tuple[Findings, Path]:
    """Write the result files, and return the findings and the folder of the paper's model."""
    folder = results_folder(output, plan, tools)
    folder.mkdir(parents=True, exist_ok=True)
    findings = Findings(paper, PAPERS[paper].CITATION, sample=plan.sample, full=plan.full)
    study = Study(findings, plan, tools)
    corpus = PAPERS[paper].reproduce(study)
    findings.claims = CLAIMS[paper](findings)
    findings.signature = findings.signatures[study.label(paper)]
    if not (plan.sample or _is_custom(plan) or check(findings, read_expected().get(paper))):
        _log.warning("the data differ from those of our record, so no figure is checked")
    if _swapped(tools) and CLAIMS_TABLE in findings.tables:
        leave_unchecked(findings, CLAIMS_TABLE, _TOO_FEW_TEXTS)
    write_predictions(folder / f"{paper}.predictions.jsonl", study.predictions)
    findings.save(folder / f"{paper}.json")
    model = reproduced_folder(paper) if folder == output else folder / f"{paper}-model"
    _store_once(study.spec(paper), corpus, model, tools, plan.seed)
    tools.forget()
    return findings, model


def _store_once(spec: Spec, corpus: Corpus, folder: Path, tools: Toolbox, seed: int) -> None:
    """Train the paper's model, unless the folder holds one from the same data, settings, tools and code."""

    def key() -> str:
        return step_key(signature(describe(spec, tools, corpus, None, seed)), sha256_of(folder / MANIFEST))

    with suppress(ResourceError):  # absent or damaged
        read_manifest(folder)
        if load_step(key()):
            return
    _log.info("Training the model %s on all of %s", spec.name, corpus.name)
    store_model(spec, corpus, folder, tools, seed=seed, held_out=True, side_by_side=True)
    save_step(key(), True)


def _swapped(tools: Toolbox) -> list[str]:
    """Return the tools' identities if any of them is not the default, else nothing."""
    corenlp = corenlp_source(tools.annotator("tags").identity())
    identities = [tools.classifier.identity(), tools.ranker.identity(), corenlp]
    return [] if identities == ["builtin", "builtin", pins().version] else identities


def _is_custom(plan: Plan) -> bool:
    return bool(plan.seed or plan.settings or plan.without)


def _short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:6]
