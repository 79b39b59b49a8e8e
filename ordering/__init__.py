"""Puts sentences in order.

>>> import ordering
>>> ordering.order(["So it should be banned.", "Gambling ruins families."]).sentences
['Gambling ruins families.', 'So it should be banned.']

The names in `__all__` are the whole public interface. Every submodule is private.
"""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

from ordering._version import VERSION as __version__

if TYPE_CHECKING:
    from ordering.errors import BadRecord, InputError, ResourceError
    from ordering.evaluation.evaluate import evaluate
    from ordering.evaluation.summary import Evaluation
    from ordering.methods.method import Method
    from ordering.model import Model, load, order
    from ordering.paragraph import Paragraph, Sentence
    from ordering.readers.omissions import Omission
    from ordering.readers.texts import Reading, read
    from ordering.record import Record
    from ordering.result import Critique, Insertion, Result
    from ordering.search.scores import Scores
    from ordering.speeches.speech import Speech, speech
    from ordering.training import train
    from wrappers.common.errors import OrderingError, ToolError

__all__ = [
    "BadRecord",
    "Critique",
    "Evaluation",
    "InputError",
    "Insertion",
    "Method",
    "Model",
    "Omission",
    "OrderingError",
    "Paragraph",
    "Reading",
    "Record",
    "ResourceError",
    "Result",
    "Scores",
    "Sentence",
    "Speech",
    "ToolError",
    "__version__",
    "evaluate",
    "load",
    "order",
    "read",
    "speech",
    "train",
]

# Each name is imported on first use, so that importing the package loads nothing heavy.
_HOMES = {
    "ordering.errors": ("BadRecord", "InputError", "ResourceError"),
    "ordering.evaluation.evaluate": ("evaluate",),
    "ordering.evaluation.summary": ("Evaluation",),
    "ordering.methods.method": ("Method",),
    "ordering.model": ("Model", "load", "order"),
    "ordering.paragraph": ("Paragraph", "Sentence"),
    "ordering.readers.omissions": ("Omission",),
    "ordering.readers.texts": ("Reading", "read"),
    "ordering.record": ("Record",),
    "ordering.result": ("Critique", "Insertion", "Result"),
    "ordering.search.scores": ("Scores",),
    "ordering.speeches.speech": ("Speech", "speech"),
    "ordering.training": ("train",),
    "wrappers.common.errors": ("OrderingError", "ToolError"),
}

for _package in ("ordering", "wrappers"):
    logging.getLogger(_package).addHandler(logging.NullHandler())

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'ordering' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
