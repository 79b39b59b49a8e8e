"""Texts as the base's tokens, and tokens as words."""

from pathlib import Path

import numpy as np

from ordering.methods.neural.inputs import Text, Tokens
from ordering.paragraph import Paragraph
from ordering.pretrained.tokenizer import Tokenizer

_CONTINUES = "##"


class Vocabulary:
    def __init__(self, file: Path) -> None:
        self._tokenizer = Tokenizer(file)
        mask_token = self._tokenizer.token_to_id("[MASK]")
        if mask_token is None or len(self._encode("")) != 2:
            raise ValueError("its tokenizer lacks [MASK], [CLS] or [SEP]")
        self.mask_token: int = mask_token

    def read(self, paragraph: Paragraph) -> Text:
        motion = self._encode(paragraph.motion.text) if paragraph.motion else None
        return Text([self._encode(sentence.text) for sentence in paragraph.sentences], motion)

    def words(self, tokens: Tokens) -> list[str]:
        """For each token, the whole word that it is a piece of."""
        words: list[list[str]] = []
        for token in tokens.tolist():
            piece = self._tokenizer.id_to_token(token) or ""
            if words and piece.startswith(_CONTINUES):
                words[-1].append(piece.removeprefix(_CONTINUES))
            else:
                words.append([piece])
        return ["".join(pieces) for pieces in words for _ in pieces]

    def _encode(self, text: str) -> Tokens:
        return np.array(self._tokenizer.ids(text), dtype=np.int64)
