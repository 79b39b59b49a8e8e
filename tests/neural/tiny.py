"""A tiny random BERT and ALBERT, and texts whose order they can learn in seconds."""

import json
from importlib.util import find_spec

import numpy as np

from tests.needs import need

STEPS = ["first", "next", "later", "finally"]
NOUNS = ["cats", "dogs", "owls", "bees", "eels", "hens", "rams", "yaks"]
VERBS = ["eat", "sleep", "play", "hide"]
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
PIECES = [*SPECIAL, ".", "[", "]", "sep", "##ing", "ban", *STEPS, *NOUNS, *VERBS]
WIDTH, LAYERS = 32, 3


def need_libraries(*more):
    absent = [
        name
        for name in ("onnxruntime", "tokenizers", "safetensors", "huggingface_hub", *more)
        if not find_spec(name)
    ]
    need(not absent, f"neural's libraries are not installed: {', '.join(absent)}")


def texts(count, seed=0):
    random = np.random.default_rng(seed)
    return [
        {
            "id": str(number),
            "motion": f"ban {random.choice(NOUNS)}",
            "sentences": [f"{step} {random.choice(NOUNS)} {random.choice(VERBS)}." for step in STEPS],
        }
        for number in range(count)
    ]


def write_base(folder, seed=0):
    from safetensors.numpy import save_file

    folder.mkdir(parents=True, exist_ok=True)
    config = {
        "model_type": "bert",
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "hidden_size": WIDTH,
        "max_position_embeddings": 64,
    }
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(_tokenizer()))
    save_file(_weights(np.random.default_rng(seed)), folder / "model.safetensors")
    return folder


def write_albert(folder, seed=0):
    from safetensors.numpy import save_file

    random, narrow = np.random.default_rng(seed), WIDTH // 2
    write_base(folder)
    config = json.loads((folder / "config.json").read_text())
    changes = {"model_type": "albert", "num_hidden_layers": 6, "max_position_embeddings": 512}
    (folder / "config.json").write_text(json.dumps(config | changes))
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(scale=scale, size=(rows, narrow))
        for name, rows, scale in (("word", len(PIECES), 1), ("position", 512, 0.2), ("token_type", 2, 0.2))
    }
    at = "encoder.albert_layer_groups.0.albert_layers.0"
    shapes = {f"{at}.attention.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value", "dense")}
    shapes |= {
        f"{at}.ffn": (2 * WIDTH, WIDTH),
        f"{at}.ffn_output": (WIDTH, 2 * WIDTH),
        "pooler": (WIDTH, WIDTH),
    }
    for name, shape in (shapes | {"encoder.embedding_hidden_mapping_in": (WIDTH, narrow)}).items():
        weights[f"{name}.weight"] = random.normal(scale=0.1, size=shape)
        weights[f"{name}.bias"] = random.normal(scale=0.1, size=shape[0])
    norms = {
        "embeddings.LayerNorm": narrow,
        f"{at}.attention.LayerNorm": WIDTH,
        f"{at}.full_layer_layer_norm": WIDTH,
    }
    for name, width in norms.items():
        weights[f"{name}.weight"], weights[f"{name}.bias"] = random.normal([[1], [0]], 0.1, (2, width))
    stored = {f"albert.{name}": array.astype(np.float32) for name, array in weights.items()}
    save_file(stored, folder / "model.safetensors")
    return folder


def _tokenizer():
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": at, "content": mark, "special": True, **flags} for at, mark in enumerate(SPECIAL)
        ],
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 3], "cls": ["[CLS]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: at for at, piece in enumerate(PIECES)},
        },
    }


def _weights(random):
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(size=(rows, WIDTH))
        for name, rows in (("word", len(PIECES)), ("position", 64), ("token_type", 2))
    }
    norms = ["embeddings"]
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}"
        norms += [f"{at}.attention.output", f"{at}.output"]
        shapes = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
        shapes |= {
            "attention.output.dense": (WIDTH, WIDTH),
            "intermediate.dense": (2 * WIDTH, WIDTH),
            "output.dense": (WIDTH, 2 * WIDTH),
        }
        for name, shape in shapes.items():
            weights[f"{at}.{name}.weight"] = random.normal(scale=0.15, size=shape)
            weights[f"{at}.{name}.bias"] = random.normal(scale=0.1, size=shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)
    return {name: array.astype(np.float32) for name, array in weights.items()}
