"""Runs batches on a Dask cluster. The model travels with them, since no disk is shared."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ordering._version import VERSION
from ordering.batch.jobs import Answer, Entry, Job
from ordering.batch.processes import Done, T, Work, open_for_a_worker
from ordering.errors import InputError, ResourceError
from ordering.methods.toolbox import ToolChoice
from ordering.model import Model
from ordering.storage.model_folder import MANIFEST
from wrappers.cluster import Cluster, Fatal, Remote
from wrappers.cluster.gate import Requirement

_FATAL = "every Dask worker that tried this text died, perhaps for lack of memory"


def connect(address: str) -> Cluster:
    if not address.strip():  # Dask would start a cluster of its own, or take the one in its settings
        raise InputError("the scheduler's address is empty; write it like tcp://HOST:8786")
    return Cluster(address.strip(), Requirement("sentence-ordering", "ordering", VERSION))


def on_cluster(model: Model, job: Job, work: Work[T], cluster: Cluster) -> Done[T]:
    service = _Answering(_files_of(model.folder), model._tools.choice, job, model.signature)
    with Remote(cluster, service) as remote, closing(remote.map(work)) as done:
        for batch, answers in done:
            yield batch, [InputError(_FATAL) if isinstance(each, Fatal) else each for each in answers]


@dataclass(frozen=True, slots=True)
class _Answering:
    files: dict[str, bytes]
    choice: ToolChoice
    job: Job
    signature: str

    @contextmanager
    def open(self, folder: Path) -> Iterator[Callable[[Sequence[Entry]], list[Answer]]]:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        with open_for_a_worker(folder, self.choice) as model:
            if model.signature != self.signature:
                raise ResourceError(
                    "its tools differ from those here, and so would its answers. Give both the same ones.\n"
                    f"  There: {model.signature}\n  Here:  {self.signature}"
                )
            yield partial(self.job.answer, model)


def _files_of(folder: Path) -> dict[str, bytes]:
    """Return only the model's own files: whatever else the user keeps in its folder stays here."""
    names = [MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["files"]]
    if outside := [name for name in names if Path(name).anchor or ".." in Path(name).parts]:
        raise ResourceError(f"the model in {folder} is damaged ({outside[0]} is outside it); train it again")
    return {name: (folder / name).read_bytes() for name in names}
