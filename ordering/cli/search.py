"""`ordering search`: the order search alone, on a matrix."""

import json
from typing import BinaryIO

import click

from ordering.cli.terminal import echo
from ordering.readers.input_file import InputFile, within_memory
from ordering.search.matrix import parse_matrix
from ordering.search.settings import DEFAULT_SEARCH, STRATEGIES, Search, Strategy


@click.command()
@click.argument("matrix", type=click.File("rb"))
@click.option(
    "--method",
    type=click.Choice(STRATEGIES),
    default="auto",
    help=f"auto is exhaustive up to {DEFAULT_SEARCH.exact_limit} rows, and local above.",
)
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help="Run local or genetic search for this long. Without it, the work is the same on any machine.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Seeds local and genetic search.")
@click.option(
    "--json", "as_json", is_flag=True, help='Print {"order", "value", "exact"}, counting rows from 0.'
)
def search(matrix: BinaryIO, method: Strategy, seconds: float | None, seed: int, as_json: bool) -> None:
    """Find the best order for a matrix of preferences.

    MATRIX is a file, or - for standard input. It holds n, then n rows of n numbers. The number in row u and
    column v is earned if u comes anywhere before v; the diagonal does not count.
    """
    settings = Search(method, seed=seed, seconds=seconds)
    name = getattr(matrix, "name", "<stdin>").replace("<stdin>", "standard input")
    with within_memory(name):
        parsed = parse_matrix(InputFile(matrix, name).text(), name)
    found = parsed.best_order(settings)
    if as_json:
        echo(json.dumps({"order": found.order, "value": found.value, "exact": found.exact}))
        return
    echo(f"order: {' '.join(str(row + 1) for row in found.order)}")
    echo(f"value: {found.value}")
    echo(f"exact: {'yes' if found.exact else 'no'}")
