"""`ordering tools`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

import click

from ordering.cli.options import FOLDER, learner_options, settings_from, split_options, training_options
from ordering.errors import ResourceError
from wrappers.common.errors import OrderingError


@click.group(invoke_without_command=True)
@learner_options
@click.pass_context
def tools(context: click.Context, ranker: str | None, classifier: str | None) -> None:
    """Show which tools, corpora and models are found, where, and how to get the rest."""
    if context.invoked_subcommand is not None:
        context.default_map = {context.invoked_subcommand: {"ranker": ranker, "classifier": classifier}}
        return
    from ordering.corpora.registry import FAMILIES
    from ordering.corpora.sources import OPINION_LEXICON, WORDNET, find, how_to_get
    from ordering.methods.fine_tuning.base import ACCURATE_BASES, NEURAL_BASES
    from ordering.pretrained.download import ANLI_DEBERTA
    from ordering.speeches.arguments.stance import StanceModel
    from ordering.storage.model_folder import BUNDLED_MODELS, REPRODUCED_MODELS, find_model
    from wrappers import corenlp
    from wrappers.common.files import cache_home
    from wrappers.drivers.toolchain import describe_learners

    click.secho("Annotation", bold=True)
    for part in corenlp.describe():
        _row(part.found, part.name, part.detail)
    click.secho("Learners", bold=True)
    for row in describe_learners(ranker=ranker, classifier=classifier):
        name = f"{row.role}: {row.choice}{' (in use)' if row.chosen else ''}"
        _row(
            row.found,
            name,
            row.detail if row.identity in ("", "builtin") else f"{row.identity} in {row.detail}",
        )
    click.secho("Corpora and word lists", bold=True)
    for corpus in FAMILIES:
        _row(corpus.found, corpus.names[0], str(corpus.location or corpus.how_to_get))
    for source in (WORDNET, OPINION_LEXICON):
        _row(find(source) is not None, source.title, str(find(source) or how_to_get(source)))
    click.secho("Models", bold=True)
    finders: dict[str, Callable[[], Path]] = {
        name: partial(find_model, name) for name in (*BUNDLED_MODELS, *REPRODUCED_MODELS)
    }
    pretrained: dict[str, Callable[[], Path]] = {
        "neural's base": NEURAL_BASES.find_default,
        "accurate's base": ACCURATE_BASES.find_default,
        "speech's models": lambda: StanceModel(offline=True).encoders.folders[ANLI_DEBERTA],
    }
    for name, finder in {**finders, **pretrained}.items():
        try:
            _row(True, name, str(finder()))
        except ResourceError as error:
            _row(False, name, str(error))
    click.echo(f"The cache is {cache_home()}; ORDERING_HOME moves it.")


def _row(found: bool, name: str, detail: str) -> None:
    start = f"  {'found' if found else 'missing':<8} {name:<31} "
    click.echo(start + detail.replace("\n", "\n" + " " * len(start)))


@tools.command()
@click.option("--data", is_flag=True, help="Also fetch the corpora and word lists of both papers.")
def install(data: bool) -> None:
    """Fetch CoreNLP, and the pretrained models of the extras that are installed, now instead of on first use."""
    from ordering.methods import language_model
    from ordering.methods.fine_tuning.base import ACCURATE_BASES, NEURAL_BASES
    from ordering.pretrained.libraries import RUNTIME_LIBRARIES, missing
    from ordering.speeches.arguments.stance import StanceModel
    from wrappers import corenlp

    parts: dict[str, Callable[[], object]] = {"CoreNLP": corenlp.install}
    if not missing(RUNTIME_LIBRARIES):
        parts["neural's base"] = NEURAL_BASES.download_default
        parts["accurate's base"] = ACCURATE_BASES.download_default
        parts["speech's models"] = StanceModel
    if not missing(language_model.LIBRARIES):
        parts["the language model"] = language_model.download_model
    if data:
        from ordering.reproduction import run
        from ordering.reproduction.study import Plan

        parts["the papers' data"] = partial(run.fetch_data, list(run.PAPERS), Plan(full=True))
    failures = []
    for name, fetch in parts.items():
        try:
            fetch()
        except OrderingError as error:  # someone without Java still wants the rest
            failures.append(f"{name} could not be installed: {error}")
        else:
            click.echo(f"Ready: {name}")
    if failures:
        raise ResourceError("\n".join(failures))
    click.echo("Installed. `ordering tools` shows where.")


@tools.command()
@learner_options
def check(ranker: str | None, classifier: str | None) -> int:
    """Run the chosen learners on small problems with known optima. Exits 1 unless both conform."""
    from wrappers.drivers.conformance import check_classifier, check_ranker
    from wrappers.drivers.toolchain import find_classifier, find_ranker

    chosen_classifier, chosen_ranker = find_classifier(classifier), find_ranker(ranker)
    conforming = []
    for role, identity, checks in (
        ("classifier", chosen_classifier.identity(), check_classifier(chosen_classifier)),
        ("ranker", chosen_ranker.identity(), check_ranker(chosen_ranker)),
    ):
        conforming.append(all(each.passed for each in checks))
        click.secho(
            f"The {role}, {identity}, {'conforms' if conforming[-1] else 'DOES NOT conform'}", bold=True
        )
        for each in checks:
            click.echo(f"  {'ok' if each.passed else 'FAILED':<7} {each.name}: {each.detail}")
    return 0 if all(conforming) else 1


@tools.command()
@click.argument("corpus", default="debatabase")
@click.option("--method", default="yanase2015", metavar="NAME")
@click.option(
    "--against", default="builtin", metavar="builtin|liblinear|DIR", help="Toolchain A, for both learners."
)
@split_options
@training_options
def compare(
    corpus: str,
    method: str,
    against: str,
    encoding: str | None,
    folds: int | None,
    by: Literal["item", "motion"],
    split: str | None,
    ranker: str | None,
    classifier: str | None,
    corenlp: str | None,
    coref: str | None,
    assignments: tuple[str, ...],
    without: tuple[str, ...],
    keep_files: Path | None,
    seed: int,
) -> None:
    """Train toolchain A (ours) and B (--ranker and --classifier) on the same feature files of CORPUS.

    It uses fold 0 unless --folds or --split says otherwise.
    """
    from ordering.corpora.user_texts import open_corpus
    from ordering.evaluation.folds import make_split
    from ordering.evaluation.formatting import as_text
    from ordering.evaluation.presentation import as_tables
    from ordering.evaluation.toolchain_comparison import compare_toolchains, weight_distance
    from ordering.methods.spec import Spec, for_corpus
    from ordering.methods.toolbox import ToolChoice

    texts = open_corpus(corpus, encoding)
    spec = for_corpus(Spec.parse(method).changing(settings_from(assignments, coref), without), texts.name)
    only = "0" if split is None and folds is None and not texts.splits else split
    choices = [
        ToolChoice(against, against, corenlp, keep_files and keep_files / "A"),
        ToolChoice(ranker, classifier, corenlp, keep_files and keep_files / "B"),
    ]
    found = compare_toolchains(
        spec, texts, make_split(texts, folds=folds, by=by, only=only, seed=seed), choices, seed
    )
    if all(a.identity == b.identity for a, b in found.fits):
        click.echo(
            "warning: both sides ran the same programs; choose others with --ranker or --classifier", err=True
        )
    lines = [["", "Objective A", "Objective B", "Seconds A", "Seconds B", "Distance between weights"]]
    for a, b in found.fits:
        figures = (f"{a.objective:.6f}", f"{b.objective:.6f}", f"{a.seconds:.2f}", f"{b.seconds:.2f}")
        lines.append([a.learner, *figures, f"{weight_distance(a, b):.3%}"])
    click.echo(
        f"{as_text(lines)}\n\nIdentical orders: {found.identical_orders:.1%}\n\n{as_tables(found.evaluations)}"
    )


@tools.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
def link(folder: Path) -> None:
    """Write our four learner programs into DIR, as drop-in replacements for the originals."""
    from wrappers.drivers.link import link_programs

    for path in link_programs(folder):
        click.echo(path)
