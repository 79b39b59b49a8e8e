"""A baseline that learns nothing: the likelihood of an order under a small causal language model."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from ordering.errors import InputError
from ordering.methods.method import Method
from ordering.methods.settings import Setting
from ordering.paragraph import Paragraph
from ordering.pretrained.download import FILES, PINNED, SMOLLM2, WEIGHTS, download
from ordering.pretrained.libraries import reporting, require
from ordering.pretrained.tokenizer import Tokenizer
from ordering.search.scores import Scores
from wrappers.common.files import sha256_of

LIBRARIES = ("torch", "transformers")

_LONGEST_SENTENCE = 128  # tokens; a longer one is scored by its start, and read as context by its end
_TOKENS_AT_ONCE = 1024  # each has a logit for every word of the vocabulary


class LanguageModel(Method):
    """An order's score is log P(s₁) + Σ log P(sᵢ₊₁ | sᵢ): each sentence is conditioned on the one before it.

    Whole prefixes would need a pass for every order; this takes one for each pair, and search is exact.
    """

    _declared_settings: ClassVar[Mapping[str, Setting]] = {"language-model": Setting(SMOLLM2)}
    _slow_to_fit = True  # so that folds do not run side by side, each with a copy of the network

    def load(self, folder: Path) -> None:
        self._network, self._tokenizer, self._start = self._tools.remember(self._folder, self._read)

    def score(self, paragraph: Paragraph) -> Scores:
        texts = [sentence.text for sentence in paragraph.sentences]
        opening, following = ([self._tokenizer.encode(lead + text) for text in texts] for lead in ("", " "))
        follows = np.zeros((len(texts), len(texts)))
        for before, tokens in enumerate(opening):
            others = [after for after in range(len(texts)) if after != before]
            context = [self._start, *tokens[-_LONGEST_SENTENCE:]]
            follows[before, others] = self._log_likelihoods(context, [following[after] for after in others])
        return Scores(follows=follows, first=np.array(self._log_likelihoods([self._start], opening)))

    def _log_likelihoods(self, context: list[int], continuations: Sequence[list[int]]) -> list[float]:
        """Return the log probability of each continuation after the context."""
        import torch

        continuations = [tokens[:_LONGEST_SENTENCE] for tokens in continuations]
        width = max(1, *map(len, continuations))
        step, found = max(1, _TOKENS_AT_ONCE // (len(context) + width)), []
        for start in range(0, len(continuations), step):
            some = continuations[start : start + step]
            # Padding comes last, where no earlier token can see it.
            tokens = torch.tensor([context + each + [self._start] * (width - len(each)) for each in some])
            with torch.inference_mode():
                output = self._network(tokens[:, :-1], logits_to_keep=width, use_cache=False)
                logits = output.logits[:, -width:]
                logs = logits.gather(2, tokens[:, -width:, None])[..., 0] - logits.logsumexp(dim=2)
            found += [float(row[: len(each)].sum()) for row, each in zip(logs, some, strict=True)]
        return found

    def _read(self) -> tuple[Any, Tokenizer, int]:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        remedy = "restore it, or name another in the setting language-model"
        with reporting(f"cannot use {self._folder} as a causal language model", remedy):
            network = transformers.AutoModelForCausalLM.from_pretrained(
                str(self._folder), dtype=torch.float32, use_safetensors=True, trust_remote_code=False
            )
            return network, Tokenizer(self._folder, special_tokens=False), int(network.config.bos_token_id)

    def _identities(self) -> dict[str, str]:
        return {"language-model": sha256_of(self._folder / WEIGHTS)[:8]}

    @cached_property
    def _folder(self) -> Path:
        return download_model(self._settings["language-model"])


def download_model(name: str = SMOLLM2) -> Path:
    """Return the folder of the named model, downloaded first if need be."""
    require("the model language-model", "language-model", LIBRARIES)
    if PINNED.fullmatch(name):
        remedy = f"go online, or name a folder that holds {', '.join(FILES)} in the setting language-model"
        return download(name, name.partition("@")[0], remedy)
    folder = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - Path's own raises for an unknown user
    if not all(os.path.isfile(folder / file) for file in FILES):  # noqa: PTH113 - never raises
        raise InputError(
            f"the language model {name!r} is neither OWNER/MODEL@COMMIT, with 40 hex digits, "
            f"nor a folder that holds {', '.join(FILES)}"
        )
    return folder
