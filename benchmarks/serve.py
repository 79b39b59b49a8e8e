"""`ordering serve` under 32 clients at once, beside the bulk command: its rate, its failures and its memory."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import click
import psutil

from benchmarks.measure import ORDERING, against, measure
from benchmarks.models import texts_of
from ordering.evaluation.export import write_lines

_CLIENTS, _ROUNDS, _IN_BULK, _LENGTH = 32, 10, 3000, 7


def _call(address: str, records: Sequence[object]) -> list[float | None]:
    """Send the records one by one over one connection. Return each one's seconds, or None if it failed."""
    found: list[float | None] = []
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        for record in records:
            started = time.perf_counter()
            connection.request("POST", "/v1/order", json.dumps(record).encode())
            response = connection.getresponse()
            is_ordered = "order" in json.loads(response.read()) and response.status == 200
            found.append(time.perf_counter() - started if is_ordered else None)
    return found


@click.command(help=__doc__)
@click.option("--requests", "count", default=50_000)
def main(count: int) -> None:
    records = [{"sentences": text} for text in texts_of(_LENGTH, count)]
    with TemporaryDirectory() as scratch:
        write_lines(given := Path(scratch, "texts.jsonl"), records[:_IN_BULK])
        bulk = (
            min(count, _IN_BULK)
            / measure([*ORDERING, "order", given, "-o", Path(scratch, "out.jsonl")]).seconds
        )
    with subprocess.Popen([*ORDERING, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            drags = _call(address, [each | {"explain": True, "blocks": [[3, 1]]} for each in records[:200]])
            seconds, memory, started = [], [], time.perf_counter()
            with ThreadPoolExecutor(_CLIENTS) as pool:
                for part in range(_ROUNDS):
                    some = records[part * count // _ROUNDS : (part + 1) * count // _ROUNDS]
                    shares = [some[client::_CLIENTS] for client in range(_CLIENTS)]
                    seconds += [
                        each for done in pool.map(_call, [address] * _CLIENTS, shares) for each in done
                    ]
                    memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            rate = count / (time.perf_counter() - started)
        finally:
            server.terminate()
    click.echo(
        f"One reorder with its reasons: {against(1000 * statistics.median(filter(None, drags)), 200, 'ms')}"
    )
    click.echo(f"{count:,} requests: {rate:.0f} a second, and the command with one job {bulk:.0f}")
    click.echo(f"Ratio: {against(rate / bulk, 0.5, 'times', at_least=True)}")
    click.echo(f"Failed: {against(seconds.count(None), 0, 'requests')}")
    click.echo(f"Memory after each tenth, in MB: {', '.join(f'{each:.0f}' for each in memory)}")


if __name__ == "__main__":
    main()
