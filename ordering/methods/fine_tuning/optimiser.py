"""The fine-tuning loop: Adam, its schedule, and checkpoints from which it resumes to the same result."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from ordering.errors import InputError, ResourceError
from ordering.pretrained.bert import Weights
from wrappers.common.files import cache_home, replacing
from wrappers.common.progress import progress

_WARM_UP = 0.06
_MAX_GRADIENT_NORM = 5.0
_SECONDS_BETWEEN_CHECKPOINTS = 120

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Task:
    method: str
    weights: Mapping[str, Tensor]
    rates: Mapping[str, float]  # the learning rate of each weight that is not frozen
    steps: int
    loss: Callable[[Mapping[str, Tensor], torch.dtype, int], Tensor]  # of the weights, precision and step


def checkpoint_path(inputs: Iterable[object]) -> Path:
    """Return a path in the cache that depends on everything that training does, given as JSON values."""
    key = hashlib.sha256()
    for each in inputs:
        key.update(json.dumps(each).encode())
    return cache_home() / "checkpoints" / f"{key.hexdigest()[:16]}.safetensors"


def fine_tune(task: Task, checkpoint: Path) -> Weights:
    """Train, resuming from the checkpoint if there is one, and return the weights that were not frozen."""
    trainer = _Trainer(task)
    done = 0
    if checkpoint.exists():
        with _using(checkpoint, "read", "delete it to train from the start"):
            done = trainer.restore(checkpoint)
        _log.info("resuming from %s, after %d of %d batches", checkpoint, done, task.steps)
    saved = time.monotonic()
    with progress(f"Training {task.method}", task.steps - done, "batch") as advance:
        for step in range(done, task.steps):
            trainer.train_step(step)
            finished = step + 1 == task.steps
            # The early one shows at once if the cache cannot be written.
            if finished or step == 0 or time.monotonic() - saved >= _SECONDS_BETWEEN_CHECKPOINTS:
                with _using(checkpoint, "write", "make room, or name another folder in ORDERING_HOME"):
                    trainer.save(checkpoint, step + 1, finished=finished)
                saved = time.monotonic()
            advance(1)
    return {name: weight.detach().cpu().numpy() for name, weight in trainer.trained.items()}


@contextmanager
def _using(checkpoint: Path, action: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, KeyError) as error:
        raise ResourceError(f"cannot {action} the checkpoint {checkpoint} ({error}); {remedy}") from error


class _Trainer:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._device, self._precision = _hardware()
        self._weights = {name: weight.to(self._device) for name, weight in task.weights.items()}
        self.trained = {name: self._weights[name].requires_grad_() for name in task.rates}
        groups = [{"params": [weight]} for weight in self.trained.values()]
        self._optimizer = torch.optim.Adam(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)

    def train_step(self, step: int) -> None:
        with torch.enable_grad():  # whatever the caller has set
            error = self._task.loss(self._weights, self._precision, step)
        torch.autograd.backward(error)
        if not torch.nn.utils.clip_grad_norm_(self.trained.values(), _MAX_GRADIENT_NORM).isfinite():
            raise InputError(f"training diverged at batch {step + 1}; lower the setting learning-rate")
        steps = self._task.steps
        share = min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps), 1)
        for group, rate in zip(self._optimizer.param_groups, self._task.rates.values(), strict=True):
            group["lr"] = rate * share
        self._optimizer.step()
        self._optimizer.zero_grad()
        _log.debug("batch %d of %d: loss %.3f", step + 1, steps, error.item())

    def save(self, checkpoint: Path, done: int, *, finished: bool) -> None:
        tensors = {"done": torch.tensor(done), **self.trained}
        if not finished:
            for name, weight in self.trained.items():
                tensors |= {f"{name}/{part}": value for part, value in self._optimizer.state[weight].items()}
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        with replacing(checkpoint) as temporary:
            save_file({name: tensor.detach().cpu() for name, tensor in tensors.items()}, str(temporary))

    def restore(self, checkpoint: Path) -> int:
        """Load a checkpoint, and return the number of batches done."""
        tensors = load_file(str(checkpoint))
        for name, weight in self.trained.items():
            weight.detach().copy_(tensors[name])
            self._optimizer.state[weight] = {
                key.removeprefix(f"{name}/"): value.to(self._device, copy=True)
                for key, value in tensors.items()
                if key.startswith(f"{name}/")
            }
        return int(tensors["done"])


def _hardware() -> tuple[torch.device, torch.dtype]:
    """Return the device and precision. bfloat16 halves the time where it is native, and is far slower elsewhere."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported(False) else torch.float32
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return torch.device("cpu"), torch.bfloat16 if native else torch.float32
