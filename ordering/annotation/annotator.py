"""Turns strings into annotated sentences, through the cache and then CoreNLP."""

import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ordering.annotation.cache import AnnotationCache
from ordering.errors import InputError
from ordering.paragraph import Annotations, Sentence
from wrappers.cluster import Cluster, Fatal, Remote
from wrappers.common.closable import Closable
from wrappers.common.errors import ToolFailed
from wrappers.common.progress import progress
from wrappers.corenlp import CoreNLP, Document, Pipeline, annotatable

LONGEST_SENTENCE = 10_000  # characters

_SECONDS_BETWEEN_COMMITS = 1
_TEXTS_IN_A_LOOKUP = 2_000  # so that few strings wait in memory to be interned
_TEXTS_FOR_A_WORKER = 100
_TAGGERS = ("tokenize", "ssplit", "pos", "lemma", "ner")
_PROPERTIES = {
    # One sentence a request: tokens would otherwise depend on their neighbours, and so betray the true order.
    "ssplit.isOneSentence": "true",
    # No feature reads what these add, and together they cost many times the rest.
    "ner.applyFineGrained": "false",
    "ner.applyNumericClassifiers": "false",
    "ner.buildEntityMentions": "false",
    "ner.useSUTime": "false",
}
PIPELINES: dict[Annotations, Pipeline] = {
    "tags": Pipeline(_TAGGERS, _PROPERTIES),
    "dependencies": Pipeline(
        (*_TAGGERS, "depparse"),
        _PROPERTIES,
        tuning={"depparse.numCached": "40000"},  # 160 MB of hidden-layer sums that it need not redo
        heap="1500m",  # the models fill 620 MB; in 1 GB a third of the time goes to collecting garbage
    ),
}

# What the cache holds: words, lemmas, tags and entities, then heads and relations if they were asked for.
_Record = Sequence[Any]
_TAG_COLUMNS = 4


class Annotator(Closable):
    """Annotates sentences, and is thread-safe. A JVM starts at the first cache miss, and ends at `close`.

    `server` is the URL of the user's own CoreNLP server, else ORDERING_CORENLP_URL.
    With a `cluster`, the JVMs are its workers', and the cache is still this machine's.
    """

    def __init__(
        self, annotations: Annotations, *, server: str | None = None, cluster: Cluster | None = None
    ) -> None:
        if annotations not in PIPELINES:
            raise InputError(f"unknown annotations {annotations!r}; choose from {', '.join(PIPELINES)}")
        self._parses = annotations == "dependencies"
        self._corenlp = CoreNLP(PIPELINES[annotations], server=server)
        self._parser = CoreNLP(PIPELINES["dependencies"], server=server)  # only to look up cached parses
        self._cache = AnnotationCache()
        self._workers = cluster and _Workers(cluster, _WorkerService(annotations, server, self.identity()))

    def identity(self) -> str:
        """Return CoreNLP's version and settings, for signatures. It starts nothing."""
        return self._corenlp.identity()

    def annotate(self, texts: Sequence[str]) -> list[Sentence]:
        """Return one sentence for each text, annotated as if it stood alone."""
        if isinstance(texts, str):
            raise InputError("annotate takes a list of sentences, not one string")
        requests = [_request_for(text) for text in texts]
        records: dict[str, _Record] = {"": ()}
        records |= self._look_up([request for request in dict.fromkeys(requests) if request])
        if missing := [request for request in dict.fromkeys(requests) if request not in records]:
            records |= self._compute(missing)
        return [Sentence(text, *records[request]) for text, request in zip(texts, requests, strict=True)]

    def close(self) -> None:
        self._corenlp.close()
        if self._workers:
            self._workers.close()

    def _look_up(self, requests: list[str]) -> dict[str, _Record]:
        identity, parser = self.identity(), self._parser.identity()
        records: dict[str, _Record] = {}
        for start in range(0, len(requests), _TEXTS_IN_A_LOOKUP):
            some = requests[start : start + _TEXTS_IN_A_LOOKUP]
            found = self._cache.get(identity, some)
            if not self._parses:  # the parser runs last and changes no tag, so its records serve too
                parsed = self._cache.get(parser, (request for request in some if request not in found))
                found |= {request: record[:_TAG_COLUMNS] for request, record in parsed.items()}
            records |= {request: _intern(record) for request, record in found.items()}
        return records

    def _compute(self, requests: list[str]) -> dict[str, _Record]:
        if not self._workers:
            self._corenlp.start()  # first, so that it does not distort the estimate of the time left
        identity = self.identity()
        records: dict[str, _Record] = {}
        unsaved: dict[str, _Record] = {}
        saved_at = time.monotonic()
        computed = self._workers.records(requests) if self._workers else self._records(requests)
        task = "Parsing" if self._parses else "Tagging"
        with progress(task, len(requests), unit="sentence") as advance, closing(computed):
            try:
                for request, record in computed:
                    records[request] = unsaved[request] = _intern(record)
                    advance(1)
                    if time.monotonic() - saved_at >= _SECONDS_BETWEEN_COMMITS:
                        self._cache.put(identity, unsaved)
                        unsaved, saved_at = {}, time.monotonic()
            finally:  # also after Ctrl-C or a failure, so that the next run resumes here
                self._cache.put(identity, unsaved)
        return records

    def _records(self, requests: Sequence[str]) -> Generator[tuple[str, _Record], None, None]:
        with closing(self._corenlp.documents(requests)) as documents:
            for request, document in documents:
                yield request, _record_of(document, self._parses)


@dataclass(frozen=True, slots=True)
class _WorkerService:
    """The service that annotates on each Dask worker."""

    annotations: Annotations
    server: str | None
    identity: str

    @contextmanager
    def open(self, folder: Path) -> Iterator[Callable[[Sequence[str]], list[_Record]]]:
        with Annotator(self.annotations, server=self.server) as annotator:
            if (identity := annotator.identity()) != self.identity:  # its records would be cached as ours
                theirs, ours = (each.partition(" annotators=")[0] for each in (identity, self.identity))
                raise ToolFailed(f"it has {theirs}, and here it is {ours}. Give both the same CoreNLP.")

            def in_order(requests: Sequence[str]) -> list[_Record]:
                records = dict(annotator._records(requests))
                return [records[request] for request in requests]

            yield in_order


class _Workers:
    """Annotates on a cluster. The workers' JVMs start at the first cache miss and end at `close`."""

    def __init__(self, cluster: Cluster, service: _WorkerService) -> None:
        self._cluster, self._service = cluster, service
        self._remote: Remote[str, _Record] | None = None
        self._lock = threading.Lock()

    def records(self, requests: Sequence[str]) -> Generator[tuple[str, _Record], None, None]:
        with self._lock:
            self._remote = remote = self._remote or Remote(self._cluster, self._service)
        size = _TEXTS_FOR_A_WORKER
        batches = (requests[start : start + size] for start in range(0, len(requests), size))
        with closing(remote.map((batch, batch) for batch in batches)) as done:
            for batch, records in done:
                for request, record in zip(batch, records, strict=True):
                    if isinstance(record, Fatal):
                        raise ToolFailed(
                            f"every Dask worker that tried the sentence that begins {request[:40]!r} died. "
                            "Give them more memory, or split it."
                        )
                    yield request, record

    def close(self) -> None:
        with self._lock:
            remote, self._remote = self._remote, None
        if remote:
            remote.close()


def _request_for(text: str) -> str:
    """Return the text that CoreNLP sees, which is also the cache's key."""
    if not isinstance(text, str):
        raise InputError(f"a sentence must be a string, not {type(text).__name__}")
    request = " ".join(annotatable(text).split())
    if len(request) > LONGEST_SENTENCE:
        raise InputError(
            f"the sentence that begins {request[:40]!r} has {len(request):,} characters, "
            f"and the limit is {LONGEST_SENTENCE:,}. Split it."
        )
    return text if request == text else request  # the same object, where it can be, to save memory


def _record_of(document: Document, with_dependencies: bool) -> _Record:
    if not document.sentence:
        return ()
    tokens = list(document.sentence[0].token)
    record: list[Sequence[Any]] = [
        [token.word for token in tokens],
        [token.lemma.lower() for token in tokens],
        [token.pos for token in tokens],
        [token.ner for token in tokens],
    ]
    if with_dependencies:
        record += _tree_of(document.sentence[0].basicDependencies, len(tokens))
    if len(document.sentence) > 1 or any("" in column for column in record[2:]):
        raise ToolFailed(
            f"the CoreNLP server did not return one fully annotated sentence for {document.text[:60]!r}. "
            "It must be version 4 or later and accept the properties of each request."
        )
    return record


def _tree_of(graph: Any, length: int) -> tuple[list[int], list[str]]:
    heads, relations = [-1] * length, [""] * length
    for root in graph.root:  # CoreNLP counts tokens from 1
        relations[root - 1] = "root"
    for edge in graph.edge:
        heads[edge.target - 1] = edge.source - 1
        relations[edge.target - 1] = edge.dep
    return heads, relations


def _intern(record: _Record) -> _Record:
    """Intern the strings, since a corpus has millions of tokens and few distinct ones."""
    return tuple(
        tuple(column if place == _TAG_COLUMNS else map(sys.intern, column))
        for place, column in enumerate(record)
    )
