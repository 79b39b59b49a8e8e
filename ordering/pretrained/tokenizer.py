"""A pretrained model's tokenizer, under either interface of the tokenizers library."""

from functools import partial
from pathlib import Path

from ordering.pretrained.download import TOKENIZER


class Tokenizer:
    """Turns text into token ids. `special_tokens` adds [CLS] and [SEP]; any in the text itself stay text."""

    def __init__(self, folder: Path, *, special_tokens: bool = True) -> None:
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
        options: dict[str, object] = {"add_special_tokens": special_tokens}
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

    def encode(self, text: str, limit: int | None = None) -> list[int]:
        """Return the text's token ids. If they are cut to `limit`, the closing [SEP] is kept."""
        ids = list(self._encode(text.encode(errors="replace").decode()).ids)  # it refuses lone surrogates
        return ids if limit is None or len(ids) <= limit else [*ids[: limit - 1], ids[-1]]
