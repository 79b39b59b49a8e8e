"""The external tools of one run, each found or started only when a method first asks for it."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from ordering.paragraph import Annotations
from wrappers.common.closable import Closable
from wrappers.drivers.interface import Classifier, Ranker
from wrappers.drivers.kept_files import KeptFiles

if TYPE_CHECKING:
    from ordering.annotation.annotator import Annotator
    from ordering.annotation.coreference.registry import Resolver
    from wrappers.cluster import Cluster

T = TypeVar("T")
L = TypeVar("L", Classifier, Ranker)

_cluster: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)


@contextmanager
def annotating_on(cluster: "Cluster") -> Iterator[None]:
    """Make the toolboxes that are created in this block annotate on the cluster. It changes no result."""
    token = _cluster.set(cluster)
    try:
        yield
    finally:
        _cluster.reset(token)


@dataclass(frozen=True, slots=True)
class ToolChoice:
    """The tools that the user asked for. None leaves one to the environment and the defaults."""

    ranker: str | Path | None = None
    classifier: str | Path | None = None
    corenlp: str | None = None  # the address of the user's own server
    keep_files: Path | None = None
    max_pairs: int | None = None


class Memo:
    """Computes each key once, however many threads ask for it."""

    def __init__(self) -> None:
        self._values: dict[Hashable, object] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = compute()
            return cast(T, self._values[key])

    def clear(self) -> None:
        self._values.clear()
        self._locks.clear()


class Toolbox(Closable):
    """The learners, CoreNLP and coreference resolvers of one run, and a cache of its features."""

    def __init__(
        self,
        choice: ToolChoice,
        *,
        seed: int = 0,
        reuse: bool = False,
        formats: Mapping[str, str] | None = None,
    ) -> None:
        """Find nothing yet. `reuse` keeps features between fits; `formats` are those of a stored model's files."""
        self.choice = choice
        self.formats = dict(formats or {})
        self._keep = KeptFiles(choice.keep_files) if choice.keep_files else None
        self._seed = seed
        self._cluster = _cluster.get()
        self._reuse = reuse
        self._results = Memo()
        self._learners = Memo()
        self._servers = Memo()
        self._running = ExitStack()

    def close(self) -> None:
        self.stop_servers()
        self.forget()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return `compute()`, cached under `key` if `reuse` is set: folds and ablations repeat much work."""
        return self._results.get(key, compute) if self._reuse else compute()

    def forget(self) -> None:
        self._results.clear()

    def stop_servers(self) -> None:
        """Free the JVM's memory. Another starts if a new sentence needs it."""
        self._running.close()
        self._servers.clear()

    @property
    def classifier(self) -> Classifier:
        from wrappers.drivers.toolchain import find_classifier

        return self._learner("classifier", partial(find_classifier, self.choice.classifier))

    @property
    def ranker(self) -> Ranker:
        from wrappers.drivers.toolchain import find_ranker

        find = partial(find_ranker, self.choice.ranker, seed=self._seed, max_pairs=self.choice.max_pairs)
        return self._learner("ranker", find)

    def _learner(self, role: str, find: Callable[..., L]) -> L:
        found = self._learners.get(role, partial(find, keep=self._keep, reads=self.formats.get(role)))
        self.formats[role] = found.format
        return found

    def annotator(self, annotations: Annotations) -> "Annotator":
        from ordering.annotation.annotator import Annotator

        return self._servers.get(
            annotations,
            lambda: self._running.enter_context(
                Annotator(annotations, server=self.choice.corenlp, cluster=self._cluster)
            ),
        )

    def resolver(self, name: str) -> "Resolver":
        from ordering.annotation.coreference.registry import open_resolver

        return self._servers.get(
            ("resolver", name),
            lambda: self._running.enter_context(open_resolver(name, server=self.choice.corenlp)),
        )
