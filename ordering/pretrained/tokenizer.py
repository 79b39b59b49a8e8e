"""A pretrained model's tokenizer, under either interface of the tokenizers library."""

from functools import partial
from pathlib import Path


class Tokenizer:
    """Neither pads nor truncates. `marks` adds the model's [CLS] and [SEP]; those in the text itself stay text."""

    def __init__(self, file: Path, *, marks: bool = True) -> None:
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(file))
        options: dict[str, object] = {"add_special_tokens": marks}
        if hasattr(tokenizer, "compile"):  # from version 1, which transformers does not accept
            tokenizer = tokenizer.compile()
            options |= {"encode_special_tokens": True, "padding": None, "truncation": None}
        else:
            tokenizer.no_padding()
            tokenizer.no_truncation()
            tokenizer.encode_special_tokens = True
        self._encode = partial(tokenizer.encode, **options)
        self.token_to_id = tokenizer.token_to_id
        self.id_to_token = tokenizer.id_to_token

    def ids(self, text: str) -> list[int]:
        return list(self._encode(text.encode(errors="replace").decode()).ids)  # it refuses lone surrogates
