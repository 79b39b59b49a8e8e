"""Record a run's figures, and regenerate docs/results.md and the README's plot from the record."""

from dataclasses import replace
from pathlib import Path

import click

from ordering.errors import InputError
from ordering.reproduction.expected import EXPECTED, read_expected, record, with_kept_tables
from ordering.reproduction.findings import Findings
from ordering.reproduction.report.loading import PAPERS, read_findings, saved_files
from ordering.reproduction.report.pages import render
from ordering.reproduction.report.plot_selection import headline
from ordering.reproduction.report.svg import as_svg
from ordering.reproduction.yanase2015_microtexts import CLAIMS_TABLE, add_bundled_models, stated_claims
from ordering.storage.model_folder import BUNDLED_MODELS
from wrappers.common.files import write_text

DOCS = Path(__file__).resolve().parent.parent / "docs"

_DEFAULTS = {"seed": "0", "classifier": "builtin", "ranker": "builtin"}


def record_folder(results: Path, expected: Path) -> None:
    """Records all of the folder's findings, or none."""
    papers = [read_findings(path) for path in saved_files(results)]
    if not papers:
        raise InputError(f"{results} holds no findings; make them with: ordering reproduce")
    for findings in papers:
        if departure := _departure(findings):
            raise InputError(
                f"{results / findings.paper}.json is from a run with {departure}; only a default run is recorded"
            )
        _refuse_omissions(findings)
    before = read_expected(expected)
    for findings in [with_kept_tables(each, before.get(each.paper)) for each in papers]:
        record(findings, expected)
        click.echo(f"Recorded {len(findings.rows)} figures of {findings.paper} in {expected}", err=True)
        if kept := [name for name, table in findings.tables.items() if table.kept_from]:
            click.echo(f"These tables are kept from an earlier run: {', '.join(kept)}", err=True)


def record_bundled_models(expected: Path) -> None:
    """Their rows need no training, so a new or retrained model costs no whole run."""
    recorded = read_expected(expected).get("yanase2015")
    if recorded is None or CLAIMS_TABLE not in recorded.tables:
        raise InputError(f"{expected} has no table for the bundled models; record a run of yanase2015 first")
    measured = Findings(recorded.paper, recorded.citation)
    if arguments := stated_claims(measured):
        add_bundled_models(measured, arguments, BUNDLED_MODELS)
    _refuse_omissions(measured)
    if not measured.data.items() <= recorded.data.items():
        raise InputError("the microtexts differ from those of the record; record a run of yanase2015")
    others = [each for each in recorded.rows if each.table != CLAIMS_TABLE or each.row not in BUNDLED_MODELS]
    end = max(place for place, each in enumerate(others, 1) if each.table == CLAIMS_TABLE)
    record(replace(recorded, rows=[*others[:end], *measured.rows, *others[end:]]), expected)
    click.echo(f"Recorded the rows of {', '.join(BUNDLED_MODELS)} in {expected}", err=True)


def _refuse_omissions(findings: Findings) -> None:
    if findings.omissions:
        raise InputError(f"only a complete run is recorded. {findings.omissions[0]}")


def _departure(findings: Findings) -> str | None:
    """How the run differed from a default one. A signature names only the learners that its method uses."""
    if findings.sample:
        return "the sample"
    if (method := _fields(findings.signature).get("method")) != findings.paper:
        return f"method {method}"
    for signature in (findings.signature, *findings.signatures.values()):
        for name, value in _fields(signature).items():
            if _DEFAULTS.get(name, value) != value:
                return f"{name} {value}"
    return None


def _fields(signature: str) -> dict[str, str]:
    return dict(part.partition(":")[::2] for part in signature.split("|"))


def documents(expected: Path) -> dict[str, str]:
    """Each generated file's text, by its path under docs/."""
    recorded = read_expected(expected)
    papers = [recorded[paper] for paper in PAPERS if paper in recorded]
    columns = [column for findings in papers if (column := headline(findings))]
    if not columns:
        raise InputError(f"{expected} records no headline figures; name a results folder to record")
    return {
        "results.md": render("results.md", papers),
        "figures/headline.svg": as_svg("headline", columns, margin=14),
    }


def publish(
    results: Path | None, expected: Path = EXPECTED, docs: Path = DOCS, *, bundled_models: bool = False
) -> None:
    if results is not None:
        record_folder(results, expected)
    if bundled_models:
        record_bundled_models(expected)
    for name, text in documents(expected).items():
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        write_text(docs / name, text)
        click.echo(f"Wrote {docs / name}", err=True)


@click.command(help=__doc__)
@click.argument("results_dir", type=click.Path(exists=True, file_okay=False, path_type=Path), required=False)
@click.option(
    "--bundled-models", is_flag=True, help="Measure the bundled models' rows again, and record them."
)
def main(results_dir: Path | None, bundled_models: bool) -> None:
    try:
        publish(results_dir, bundled_models=bundled_models)
    except InputError as error:
        raise click.UsageError(str(error)) from error


if __name__ == "__main__":
    main()
