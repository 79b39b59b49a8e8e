"""`ordering reproduce`."""

import logging
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ordering.cli.options import FOLDER, settings_from, training_options, use_one_blas_thread
from ordering.cli.terminal import echo
from ordering.errors import ResourceError
from ordering.evaluation.formatting import as_text
from ordering.storage.model_folder import REPRODUCED_MODELS

if TYPE_CHECKING:
    from ordering.reproduction.findings import Findings

_WIDTH = 110
_BANNER = (
    "SAMPLE: a small model-written corpus. This checks the pipeline; its figures say nothing about the paper."
)

_log = logging.getLogger(__name__)


@click.command()
@click.argument("paper", type=click.Choice(REPRODUCED_MODELS), required=False)
@click.option("--full", is_flag=True, help="Add other folds, readings, ablations and corpora.")
@click.option("--sample", is_flag=True, help="Run on the bundled sample, which needs no corpus.")
@click.option("-o", "--output", type=FOLDER, default="results", metavar="DIR")
@training_options
def reproduce(
    paper: str | None,
    full: bool,
    sample: bool,
    output: Path,
    coref: str | None,
    assignments: tuple[str, ...],
    without: tuple[str, ...],
    seed: int,
    **tool_options: Any,
) -> int:
    """Rebuild the tables of one paper, or of both.

    Exits 1 if a figure is outside the tolerance of our record, in either direction, and 3 if a corpus is missing.
    """
    use_one_blas_thread()
    from ordering.methods.toolbox import Toolbox, ToolChoice
    from ordering.reproduction import run
    from ordering.reproduction.report.write import write_report
    from ordering.reproduction.study import Plan

    papers = [paper] if paper else list(run.PAPERS)
    plan = Plan(full, sample, seed, settings_from(assignments, coref), without)
    no_data, misses, omissions = None, 0, []
    with Toolbox(ToolChoice(**tool_options), seed=seed, reuse=True) as tools:
        run.prepare(papers, plan, tools)
        try:
            if not sample:
                run.fetch_data(papers, plan)
        except ResourceError as error:
            _log.warning("%s\nRunning on the sample instead.", error)
            no_data, plan = error, replace(plan, sample=True)
        for name in papers:
            findings, model = run.reproduce(name, plan, tools, output)
            _print(findings)
            misses += len(findings.misses)
            omissions += [str(each) for each in findings.omissions if each.lacking == "corpus"]
            _log.info(
                "Order your own text with: ordering order --model %s", model if model.name != name else name
            )
        folder = run.results_folder(output, plan, tools)
    _log.info("The report is %s", write_report(folder))
    if no_data:
        raise ResourceError(f"those were the sample's figures, not the paper's.\n{no_data}")
    if omissions and not misses:
        raise ResourceError("\n".join(["the other tables are complete.", *omissions]))
    return 1 if misses else 0


def _print(findings: "Findings") -> None:
    from ordering.reproduction.layout import grid

    banner = [_BANNER] if findings.sample else []
    parts = [f"{findings.citation}\n{'=' * len(findings.citation)}", *banner]
    for name, table in findings.tables.items():
        notes = (textwrap.fill(note, _WIDTH, subsequent_indent="  ") for note in table.notes)
        parts.append("\n".join([table.title, as_text(grid(findings, name)), *notes]))
    claims = (
        f"{claim.claim}: {claim.verdict}.\n{textwrap.indent(textwrap.fill(claim.evidence, _WIDTH - 2), '  ')}"
        for claim in findings.claims
    )
    misses = (
        f"MISS: table {each.table}, {each.row}, {each.metric}: {each.value:.4f}, "
        f"expected {each.expected:.4f} ± {each.tolerance:g}"
        for each in findings.misses
    )
    parts += [
        "\n".join(["The paper's claims", *claims]),
        *(f"LEFT OUT. {omission}" for omission in findings.omissions),
        "\n".join([*misses, findings.check_summary]),
        f"Signature: {findings.signature}",
        *banner,
    ]
    echo("\n\n".join(parts) + "\n")
