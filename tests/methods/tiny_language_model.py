"""A tiny random GPT-2, with the tiny BERT's words."""

import json
from importlib.util import find_spec

from tests.needs import need
from tests.neural import tiny


def need_transformers():
    need(find_spec("transformers") and find_spec("torch"), "the language-model extra is not installed")


def write_language_model(folder):
    need_transformers()
    import torch
    from transformers import GPT2Config, GPT2LMHeadModel

    torch.manual_seed(0)
    sizes = {"n_embd": 8, "n_layer": 1, "n_head": 2, "n_positions": 260, "vocab_size": len(tiny.PIECES)}
    GPT2LMHeadModel(
        GPT2Config(**sizes, bos_token_id=2, eos_token_id=3, initializer_range=0.5)
    ).save_pretrained(folder)
    (folder / "tokenizer.json").write_text(json.dumps(tiny._tokenizer()))
    return folder
