"""The fine-tuning loop: Adam, its schedule, and checkpoints from which it resumes to the same result."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from ordering.errors import InputError, ResourceError
from ordering.methods.neural.inputs import Text
from ordering.methods.neural.loss import loss
from ordering.methods.neural.network import Network, initial_weights, make_batch
from ordering.methods.neural.training_examples import Example, epoch_batches
from ordering.pretrained.bert import Shape, Weights
from wrappers.common.files import replacing
from wrappers.common.progress import progress

_WARM_UP = 0.06
_LAYER_DECAY = 0.9  # each layer's learning rate, as a share of the one above
_NEW_RATE, _RELATION_RATE = 7e-4, 1e-2
_DROPOUT = 0.1
_MAX_GRADIENT_NORM = 5.0
_TEXTS_IN_A_BATCH = 8  # roughly
_SECONDS_BETWEEN_CHECKPOINTS = 120

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Recipe:
    epochs: int
    learning_rate: float
    seed: int
    mask_token: int


def fine_tune(
    shape: Shape, base: Weights, texts: Sequence[Text], recipe: Recipe, checkpoint: Path
) -> Weights:
    """Train, resuming from the checkpoint if there is one, and return the weights that were not frozen."""
    random = np.random.default_rng(recipe.seed)
    batches = [batch for _ in range(recipe.epochs) for batch in epoch_batches(texts, random)]
    trainer = _Trainer(shape, base, recipe)
    done = 0
    if checkpoint.exists():
        with _using(checkpoint, "read", "delete it to train from the start"):
            done = trainer.restore(checkpoint)
        _log.info("resuming from %s, after %d of %d batches", checkpoint, done, len(batches))
    saved = time.monotonic()
    with progress("Training neural", len(batches) - done, "batch") as advance:
        for step in range(done, len(batches)):
            trainer.train_step(batches[step], step, len(batches))
            finished = step + 1 == len(batches)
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
    def __init__(self, shape: Shape, base: Weights, recipe: Recipe) -> None:
        self._shape, self._recipe = shape, recipe
        self._device, self._precision = _hardware()
        weights = {name: torch.tensor(array) for name, array in base.items()}
        weights |= initial_weights(shape, recipe.seed)
        self._weights = {name: weight.to(self._device) for name, weight in weights.items()}
        self._rates = {name: rate for name in weights if (rate := _rate(name, shape, recipe.learning_rate))}
        self.trained = {name: self._weights[name].requires_grad_() for name in self._rates}
        groups = [{"params": [weight]} for weight in self.trained.values()]
        self._optimizer = torch.optim.Adam(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)

    def train_step(self, examples: Sequence[Example], step: int, steps: int) -> None:
        random = np.random.default_rng([self._recipe.seed, step])
        layouts = [example.masked_layout(self._recipe.mask_token, random) for example in examples]
        network = Network(self._shape, self._weights, self._precision, _dropout(random))
        with torch.enable_grad():  # whatever the caller has set
            error = loss(network.terms(make_batch(layouts, self._device)), examples) / _TEXTS_IN_A_BATCH
        torch.autograd.backward(error)
        if not torch.nn.utils.clip_grad_norm_(self.trained.values(), _MAX_GRADIENT_NORM).isfinite():
            raise InputError(f"training diverged at batch {step + 1}; lower the setting learning-rate")
        share = min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps), 1)
        for group, rate in zip(self._optimizer.param_groups, self._rates.values(), strict=True):
            group["lr"] = rate * share
        self._optimizer.step()
        self._optimizer.zero_grad()
        _log.debug("batch %d: loss %.3f", step, error.item() * _TEXTS_IN_A_BATCH / len(examples))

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


def _rate(name: str, shape: Shape, learning_rate: float) -> float:
    """Return a weight's learning rate, which is 0 if it is frozen."""
    if name.endswith(".relations"):
        return _RELATION_RATE
    if name == "roles" or name.startswith("head."):
        return _NEW_RATE
    layer = int(name.partition(".")[0].removeprefix("layer")) if name.startswith("layer") else -1
    return learning_rate * _LAYER_DECAY ** (shape.layers - 1 - layer) if layer >= shape.frozen_layers else 0.0


def _dropout(random: np.random.Generator) -> Callable[[Tensor], Tensor]:
    """Return a dropout function. Random numbers are slow on a CPU, so each mask is a slice of one shared pool."""
    pool: list[Tensor] = []

    def drop(states: Tensor) -> Tensor:
        size = states.numel()
        if not pool:
            kept = random.random(2 * size, dtype=np.float32) >= _DROPOUT
            pool.append(torch.from_numpy(kept).to(states) / (1 - _DROPOUT))
        start = int(random.integers(size))
        return states * pool[0][start : start + size].view_as(states)

    return drop
