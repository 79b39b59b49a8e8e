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
    from ordering.errors import InputError, ResourceError
    from ordering.evaluation.evaluate import evaluate
    from ordering.evaluation.summary import Evaluation
    from ordering.methods.method import Method
    from ordering.model import Model, load, order
    from ordering.result import Result
    from ordering.search.scores import Scores
    from ordering.text.paragraph import Paragraph, Sentence
    from ordering.training import train
    from wrappers.errors import OrderingError, ToolError

__all__ = [
    "Evaluation",
    "InputError",
    "Method",
    "Model",
    "OrderingError",
    "Paragraph",
    "ResourceError",
    "Result",
    "Scores",
    "Sentence",
    "ToolError",
    "__version__",
    "evaluate",
    "load",
    "order",
    "train",
]

# Each name is imported on first use, so that importing the package loads nothing heavy.
_HOMES = {
    "ordering.errors": ("InputError", "ResourceError"),
    "ordering.evaluation.evaluate": ("evaluate",),
    "ordering.evaluation.summary": ("Evaluation",),
    "ordering.methods.method": ("Method",),
    "ordering.model": ("Model", "load", "order"),
    "ordering.result": ("Result",),
    "ordering.search.scores": ("Scores",),
    "ordering.text.paragraph": ("Paragraph", "Sentence"),
    "ordering.training": ("train",),
    "wrappers.errors": ("OrderingError", "ToolError"),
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
