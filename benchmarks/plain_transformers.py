"""The encoder of `accurate` in plain transformers: every ordered pair, a text to a batch, in float32."""

import time
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from ordering.methods.accurate.inputs import TUNED_LAYERS, read_base
from ordering.methods.fine_tuning import model_files
from ordering.methods.fine_tuning.base import ACCURATE_BASES
from ordering.pretrained.albert import LAYER, PARTS
from ordering.storage.model_folder import find_model


def encoder_and_tokenizer() -> tuple[Any, Any]:
    import torch
    from transformers import AlbertConfig, AlbertModel, PreTrainedTokenizerFast

    stored = model_files.load(find_model("accurate"), "accurate")
    base = ACCURATE_BASES.of_model(stored.base, stored.base_digests)
    weights = model_files.apply_changes(read_base(base)[2], stored.changes)
    config = AlbertConfig.from_pretrained(base.folder, num_hidden_groups=1 + TUNED_LAYERS, hidden_act="gelu")
    state = {
        f"embeddings.{theirs}_embeddings.weight": weights[ours]
        for ours, theirs in (("words", "word"), ("positions", "position"), ("types", "token_type"))
    }
    for group in range(config.num_hidden_groups):
        for kind in ("weight", "bias"):
            layer = LAYER.replace("groups.0", f"groups.{group}")
            for ours, theirs in PARTS.items():
                state[f"{theirs.replace(LAYER, layer)}.{kind}"] = weights[
                    f"{ours.replace('0', str(group))}.{kind}"
                ]
            stacked = weights[f"layer{group}.attend.{kind}"]
            for name, part in zip(
                ("query", "key", "value"), stacked.reshape(3, -1, *stacked.shape[1:]), strict=True
            ):
                state[f"{layer}.attention.{name}.{kind}"] = part
    encoder = AlbertModel(config).eval()
    encoder.load_state_dict({name: torch.tensor(array) for name, array in state.items()})
    return encoder, PreTrainedTokenizerFast(
        tokenizer_file=str(base.folder / "tokenizer.json"), pad_token="<pad>"
    )


def texts_a_second(texts: Sequence[Sequence[str]]) -> float:
    """Return the rate of the encoder alone, once loaded and warm, on all cores."""
    import torch

    encoder, tokenizer = encoder_and_tokenizer()

    def read(text: Sequence[str]) -> None:
        with torch.inference_mode():
            pairs = list(permutations(text, 2))
            encoder(**tokenizer(pairs, padding=True, return_token_type_ids=True, return_tensors="pt"))

    read(texts[0])
    started = time.perf_counter()
    for text in texts:
        read(text)
    return len(texts) / (time.perf_counter() - started)
