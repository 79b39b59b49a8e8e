"""`lite` in bulk: memory against the input's size, two jobs and two Dask workers against one process."""

import json
import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import loopback
from benchmarks.measure import ORDERING, against, measure
from benchmarks.models import texts_of
from ordering.evaluation.export import write_lines
from wrappers.common.files import sha256_of

_SENTENCES = 7
_TEN_MILLION = 10_000_000
# As docs/scaling.md advises. By default Dask has malloc trim the heap after nearly every array.
_MALLOC = {"MALLOC_TRIM_THRESHOLD_": 1 << 27, "MALLOC_MMAP_THRESHOLD_": 1 << 25}
_WORKERS = {
    "DASK_DISTRIBUTED__NANNY__PRE_SPAWN_ENVIRON": json.dumps(
        {"OMP_NUM_THREADS": 1, "OPENBLAS_NUM_THREADS": 1, **_MALLOC}
    )
}


@dataclass(frozen=True, slots=True)
class Run:
    texts: int
    seconds: float
    cpu_seconds: float  # of the command and the children that it waited for
    megabytes: float
    bytes_in: int
    bytes_out: int
    digest: str

    @property
    def rate(self) -> float:
        return self.texts / self.seconds

    @property
    def hours_for_ten_million(self) -> float:
        return _TEN_MILLION / self.rate / 3600

    def __str__(self) -> str:
        return f"{self.seconds:,.1f} s, {self.rate:,.0f} texts a second"


def order(folder: Path, texts: int, *options: str) -> Run:
    given, output = folder / f"{texts}.jsonl", folder / "ordered.jsonl"
    if not given.exists():
        numbered = enumerate(texts_of(_SENTENCES, texts))
        write_lines(given, ({"id": number, "sentences": text} for number, text in numbered))
    before = os.times()
    cost = measure([*ORDERING, "order", given, "-o", output, *options])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    with output.open("rb") as lines:
        if sum(1 for _ in lines) != texts:
            raise click.ClickException(f"{texts:,} texts did not give as many answers")
    sizes = given.stat().st_size, output.stat().st_size
    return Run(texts, cost.seconds, cpu, 1000 * cost.peak_gigabytes, *sizes, sha256_of(output))


def on_two_workers(folder: Path, texts: int) -> tuple[Run, Run, float]:
    """A run of one text, the real run, and the cluster's megabytes after it. Starting the cluster is not timed."""
    with ExitStack() as stack:
        scheduler = stack.enter_context(loopback.scheduler(folder / "scheduler"))
        workers = [
            stack.enter_context(loopback.worker(scheduler.address, folder / name, env=_WORKERS))
            for name in "ab"
        ]
        for worker in workers:
            worker.wait_until_joined()
        start_up, run = (order(folder, count, "--scheduler", scheduler.address) for count in (1, texts))
        resident = sum(each.memory_info().rss for node in (scheduler, *workers) for each in node.family())
    return start_up, run, resident / 1e6


@click.command(help=__doc__)
@click.option("--texts", type=click.IntRange(min=10), default=100_000, help="For memory.")
@click.option("--compared", type=click.IntRange(min=2), default=12_000, help="For the speed-ups.")
def main(texts: int, compared: int) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        whole = order(folder, texts, "--jobs", "2")
        click.echo(f"{texts:,} texts with two jobs: {whole}, {against(whole.megabytes, 500, 'MB')}")
        tenth = order(folder, texts // 10, "--jobs", "2")
        click.echo(f"{tenth.texts:,} texts with two jobs: {tenth}, {tenth.megabytes:,.0f} MB")

        one = order(folder, compared)
        click.echo(f"{compared:,} texts with one job: {one}, {one.megabytes:,.0f} MB")
        two = order(folder, compared, "--jobs", "2")
        click.echo(f"  With two jobs: {two}, {against(two.rate / one.rate, 1.7, 'times', at_least=True)}")
        start_up, dask, resident = on_two_workers(folder, compared)
        click.echo(
            f"  With two Dask workers: {dask}, {dask.rate / one.rate:.2f} times; "
            f"{dask.megabytes:,.0f} MB in the client, and {resident:,.0f} MB in the cluster afterwards"
        )
    if not one.digest == two.digest == dask.digest:
        raise click.ClickException("the three outputs differ")
    click.echo("  The three outputs are the same, byte for byte.")

    client_seconds = max(dask.cpu_seconds - start_up.cpu_seconds, 0) / (compared - 1)
    scale = _TEN_MILLION / texts
    click.echo(
        f"Ten million texts of {_SENTENCES} sentences, at these rates:\n"
        f"  {one.cpu_seconds / compared * _TEN_MILLION / 3600:,.1f} core-hours in one process\n"
        f"  {whole.hours_for_ten_million:,.1f} hours with two jobs, "
        f"and {dask.hours_for_ten_million:,.1f} with two Dask workers\n"
        f"  At least {client_seconds * _TEN_MILLION / 3600:,.2f} hours with any number of workers, "
        f"as their one client takes {1000 * client_seconds:.2f} ms of CPU a text\n"
        f"  {whole.bytes_in * scale / 1e9:,.1f} GB read and {whole.bytes_out * scale / 1e9:,.1f} GB written"
    )


if __name__ == "__main__":
    main()
