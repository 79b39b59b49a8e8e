"""The external tools of one run, each found or started only when a method first asks for it."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, cast

from ordering.paragraph import Annotations
from wrappers.drivers.interface import Classifier, Ranker

if TYPE_CHECKING:
    from ordering.annotation.annotator import Annotator
    from ordering.annotation.coreference.registry import Resolver
    from wrappers.cluster import Cluster
    from wrappers.drivers.toolchain import KeptFiles

T = TypeVar("T")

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


class Toolbox:
    """The learners, CoreNLP and coreference resolvers of one run, and a cache of its features."""

    def __init__(
        self,
        choice: ToolChoice,
        *,
        seed: int = 0,
        reuse: bool = False,
        formats: Mapping[str, str] | None = None,
    ) -> None:
        """`reuse` keeps features between fits. `formats` are those of a stored model's files."""
        self.choice = choice
        self.formats = dict(formats or {})
        self._stored = formats is not None
        self._seed = seed
        self._cluster = _cluster.get()
        self._reuse = reuse
        self._results = Memo()
        self._learners = Memo()
        self._servers = Memo()
        self._running = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
        from wrappers.drivers.toolchain import classifier_for, find_classifier

        def find() -> Classifier:
            if self._stored:
                return classifier_for(self.formats["classifier"], self.choice.classifier)
            found = find_classifier(self.choice.classifier, keep=self._kept_files())
            self.formats["classifier"] = found.format
            return found

        return self._learners.get("classifier", find)

    @property
    def ranker(self) -> Ranker:
        from wrappers.drivers.toolchain import find_ranker, ranker_for

        def find() -> Ranker:
            if self._stored:
                return ranker_for(self.formats["ranker"], self.choice.ranker)
            found = find_ranker(
                self.choice.ranker, keep=self._kept_files(), seed=self._seed, max_pairs=self.choice.max_pairs
            )
            self.formats["ranker"] = found.format
            return found

        return self._learners.get("ranker", find)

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

    def _kept_files(self) -> "KeptFiles | None":
        from wrappers.drivers.toolchain import KeptFiles

        folder = self.choice.keep_files
        return None if folder is None else self._learners.get("kept files", lambda: KeptFiles(folder))
