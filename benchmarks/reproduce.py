"""Time and memory of `ordering reproduce` with nothing cached but the downloads."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import ORDERING, against, measure
from wrappers import corenlp
from wrappers.common.files import cache_home

_DOWNLOADS = ("corenlp", "data")


@click.command(help=__doc__)
def main() -> None:
    corenlp.install()
    with TemporaryDirectory() as scratch:
        for name in _DOWNLOADS:
            if (cache_home() / name).is_dir():
                shutil.copytree(cache_home() / name, Path(scratch, name))
        env = os.environ | {"ORDERING_HOME": scratch}
        cost = measure([*ORDERING, "reproduce", "-o", Path(scratch, "results")], env)
    click.echo(
        f"Both papers: {against(cost.seconds / 60, 25, 'minutes')}, {against(cost.peak_gigabytes, 4, 'GB')}"
    )


if __name__ == "__main__":
    main()
