"""Trains the stance model of `speech` in about 40 minutes of one core, and scores it on debates that were kept back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.stance_examples import FOR, NEITHER, Example, examples
from benchmarks.stance_network import initial_weights, verdicts
from ordering.methods.fine_tuning.batches import batches_by_length
from ordering.methods.fine_tuning.optimiser import Task, checkpoint_path, fine_tune
from ordering.pretrained.deberta import DebertaFiles
from ordering.pretrained.download import ANLI_DEBERTA
from ordering.speeches.arguments.stance import WEIGHTS, StanceModel, pair_of
from ordering.speeches.encoders import Encoders
from wrappers.common.progress import show_progress

_RATE, _HEAD_RATE = 8e-4, 1e-4
_TOKENS_IN_A_BATCH, _BATCHES_IN_A_STEP, _EXAMPLES_IN_A_STEP = 380, 2, 16
_OF_RELEVANCE = 0.4  # its weight in the loss, beside the side's
_SURE = 1.0  # log odds


def train(shown: Sequence[Example]) -> None:
    """Show each example once."""
    files = DebertaFiles(Encoders(ANLI_DEBERTA, "the stance model").folders[ANLI_DEBERTA])
    pairs = [pair_of(files.tokenizer, each.passage, each.statement) for each in shown]
    random = np.random.default_rng(0)
    drawn: list[int] = random.permutation(len(pairs)).tolist()
    batches = batches_by_length(drawn, lambda at: sum(map(len, pairs[at])), _TOKENS_IN_A_BATCH, random)
    steps = [batches[at : at + _BATCHES_IN_A_STEP] for at in range(0, len(batches), _BATCHES_IN_A_STEP)]

    def loss(weights: Mapping[str, Tensor], _precision: torch.dtype, step: int) -> Tensor:
        found = torch.cat([verdicts(files, weights, [pairs[at] for at in batch]) for batch in steps[step]])
        labels = [shown[at].label for batch in steps[step] for at in batch]
        truth = found.new_tensor([(label == FOR, label != NEITHER) for label in labels])
        counted = found.new_tensor([(label != NEITHER, _OF_RELEVANCE) for label in labels])
        total = functional.binary_cross_entropy_with_logits(found, truth, counted, reduction="sum")
        return total / _EXAMPLES_IN_A_STEP

    base = {name: torch.tensor(array) for name, array in files.weights()}
    adapter = initial_weights(files, base)
    rates = dict.fromkeys(adapter, _RATE) | {"head": _HEAD_RATE}
    checkpoint = checkpoint_path([rates, pairs, steps, [each.label for each in shown]])
    trained = fine_tune(Task("the stance model", base | adapter, rates, len(steps), loss), checkpoint)
    arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in trained.items()}
    np.savez(WEIGHTS, **arrays)


def report(held_out: Sequence[Example]) -> Iterator[str]:
    model = StanceModel()
    for kind in ("point", "written", "reversed"):
        margins = np.array(
            [
                model.judge([each.passage], each.statement)[0].lean * (1 if each.label == FOR else -1)
                for each in held_out
                if each.kind == kind and each.label != NEITHER
            ]
        )
        sure = np.abs(margins) >= _SURE
        yield (
            f"{kind}: {np.mean(margins > 0):.1%} of {len(margins)} right; "
            f"{np.mean(margins[sure] > 0):.1%} of the {sure.mean():.0%} with log odds of {_SURE:g} or more"
        )


@click.command(help=__doc__)
def main() -> None:
    show_progress()
    found = examples()
    train([each for each in found if not each.held_out])
    for line in report([each for each in found if each.held_out]):
        click.echo(line)


if __name__ == "__main__":
    main()
