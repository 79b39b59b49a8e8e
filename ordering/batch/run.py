"""Answers a stream of records in batches: in this process, in worker processes or on a cluster."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ordering.batch.batching import batches
from ordering.batch.jobs import Answer, Entry, Job
from ordering.batch.processes import in_processes
from ordering.model import BATCH, Model
from ordering.record import Record
from ordering.result import Critique, Insertion, Result

if TYPE_CHECKING:
    from wrappers.cluster import Cluster

_USUAL_SENTENCES = 8


def run_job(
    model: Model, job: Job, entries: Iterable[Entry], *, processes: int = 1, cluster: "Cluster | None" = None
) -> Generator[tuple[list[Entry], list[Answer]], None, None]:
    """Yield each batch with its answers, in input order."""

    def work() -> Iterator[tuple[list[Entry], list[Entry]]]:
        for batch in batches(entries, BATCH, _weight):
            prepared = list(map(job.prepare, batch))
            model._suitability.check(each for each in prepared if isinstance(each, Record))
            yield batch, prepared

    if cluster is not None:
        from ordering.batch.cluster import on_cluster

        done = on_cluster(model, job, work(), cluster)
    elif processes > 1:
        done = in_processes(model, job, work(), processes)
    else:
        done = ((batch, job.answer(model, prepared)) for batch, prepared in work())
    with closing(done):
        for batch, answers in done:
            yield batch, list(map(_with_objects, batch, answers))


def _weight(entry: Entry) -> float:
    """Return a text's share of a batch. Long texts make small batches, which bounds their memory."""
    return len(entry.sentences) / _USUAL_SENTENCES if isinstance(entry, Record) else 1


def _with_objects(entry: Entry, answer: Any) -> Any:
    """Put back the sentence objects that `Job.prepare` left out."""
    if not isinstance(entry, Record) or entry.items == entry.sentences:
        return answer
    if isinstance(answer, Result):
        others = tuple(_with_objects(entry, each) for each in answer.alternatives)
        return replace(answer, sentences=[entry.items[index] for index in answer.order], alternatives=others)
    if isinstance(answer, Insertion):  # the new sentence is printed only as text
        at = answer.position
        return replace(answer, sentences=[*entry.items[:at], answer.sentences[at], *entry.items[at:]])
    return replace(answer, sentences=list(entry.items)) if isinstance(answer, Critique) else answer
