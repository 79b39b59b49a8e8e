"""`ordering grade`."""

import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ordering.cli.options import FOLDER, alone_in_output, seed_option, split_options
from ordering.cli.terminal import echo
from ordering.escaping import one_line
from ordering.evaluation.formatting import as_text, count_of, number, with_interval
from wrappers.common.files import write_text

if TYPE_CHECKING:
    from ordering.grading.results import Results

_STUDY = "study"


@click.group()
def grade() -> None:
    """Let people grade orders, as in section 5.2 of Yanase et al. Try `ordering grade new`."""


@grade.command()
@click.argument("corpus", default="sample")
@click.option("-o", "--output", default=_STUDY, type=FOLDER, metavar="DIR")
@click.option("--model", "models", multiple=True, metavar="NAME|DIR", help="Grade a trained model's orders.")
@click.option("--method", "methods", multiple=True, metavar="NAME", help="Train a method on the other folds.")
@click.option(
    "--predictions", multiple=True, metavar="FILE", help="Grade orders of the texts that `export` wrote."
)
@click.option(
    "--texts", type=click.IntRange(min=1), default=20, metavar="N", help="How many texts each judge orders."
)
@click.option(
    "--max-sentences", type=click.IntRange(min=3), default=8, metavar="N", help="Leave longer texts out."
)
@split_options
@seed_option
@alone_in_output
def new(corpus: str, output: Path, **options: Any) -> None:
    """Write a page for judges, and its key.

    CORPUS is a corpus name, or a file or folder of well-ordered texts; by default, the sample. Systems are
    named as for `ordering evaluate`; by default, lite and random.
    """
    from ordering.grading.design import check_free, make_study, write_study
    from ordering.grading.study import ANSWERS_FOLDER, KEY, PAGE

    check_free(output)  # before any training
    study = make_study(corpus, **options)
    write_study(study, output)
    names = ", ".join(one_line(method.name) for method in study.methods)
    orders = sum(len(text.to_grade) for text in study.texts)
    echo(output / PAGE)
    echo(
        f"Study {study.id}: {count_of(len(study.texts), 'text')} to order, "
        f"then up to {count_of(orders, 'order')} to grade ({names}).\n"
        f"Send judges {PAGE} alone; {KEY} holds the true orders and the methods.\n"
        f"Put the files that they save in {output / ANSWERS_FOLDER}, "
        f"and run: ordering grade report {shlex.quote(str(output))}",
        err=True,
    )


@grade.command()
@click.argument("folder", default=_STUDY, type=click.Path(path_type=Path), metavar="[DIR]")
@click.argument("answers", nargs=-1, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every grade.")
def report(folder: Path, answers: tuple[Path, ...], as_json: bool) -> None:
    """Count the judges' grades, and draw them in DIR/figure3.svg.

    DIR is the study's folder; by default, study. ANSWERS are files or folders; by default, DIR/answers.
    """
    from ordering.grading.answers import read_all
    from ordering.grading.figure import as_figure
    from ordering.grading.results import summarise
    from ordering.grading.study import ANSWERS_FOLDER, FIGURE, read_study

    study = read_study(folder)
    results = summarise(study, read_all(answers or [folder / ANSWERS_FOLDER], study))
    echo(json.dumps(asdict(results), indent=1) if as_json else _as_tables(results))
    write_text(folder / FIGURE, as_figure(results))
    echo(f"Drew {folder / FIGURE}", err=True)


def _as_tables(results: "Results") -> str:
    first, *others = results.methods
    total = sum(first.counts.values())
    grades = [["Method", *map(str.capitalize, first.counts)]] + [
        [one_line(method.name), *(f"{count} ({count / total:.1%})" for count in method.counts.values())]
        for method in results.methods
    ]
    comparisons = [[f"Texts, against {one_line(first.name)}", "Better", "Same", "Worse", "Sign test"]] + [
        [one_line(method.name), str(found.better), str(found.same), str(found.worse), _p(found.p)]
        for method in others
        if (found := method.against_first)
    ]
    judges = [["Judge", "Texts restored", "Orders graded"]] + [
        [one_line(judge.name), f"{judge.restored} of {results.texts}", str(judge.graded)]
        for judge in results.judges
    ]
    signatures = [(f"study {results.study}", results.signature)]
    signatures += [(method.name, method.signature) for method in results.methods]
    parts = [
        f"Graded: {results.graded_texts} of {count_of(results.texts, 'text')}, "
        f"with {results.mean_sentences:.2f} sentences on average.",
        *(as_text(table) for table in (grades, comparisons, judges) if table[1:]),
        *([_agreement(results)] if len(results.judges) > 1 else []),
        "\n".join(one_line(f"{name}: {signature}") for name, signature in signatures),
    ]
    return "\n\n".join(parts)


def _p(value: float) -> str:
    return f"p = {value:.4f}" if value >= 0.0001 else "p < 0.0001"


def _agreement(results: "Results") -> str:
    found = results.agreement
    if found is None:
        return "Agreement cannot be measured: no two judges restored the same text."
    if found.alpha is None:
        alpha = "undefined, as every grade is the same"
    elif found.low is None or found.high is None:
        alpha = f"{number(found.alpha, 'alpha')} (too few texts for an interval)"
    else:
        alpha = f"{with_interval(found.alpha, found.low, found.high, 'alpha')} (95% bootstrap interval)"
    return (
        f"Agreement, on the {count_of(found.orders, 'order')} of {count_of(found.texts, 'text')} "
        "that two or more judges graded\n"
        f"Krippendorff's ordinal α: {alpha}\n"
        f"Pairs of grades that are equal: {found.same_grade:.1%}"
    )
