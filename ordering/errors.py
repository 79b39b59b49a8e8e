"""Errors raised by the library."""

from dataclasses import dataclass

from wrappers.common.errors import OrderingError


class InputError(OrderingError, ValueError):
    """A file, record, argument or setting is wrong. The message names the place and the cause."""


class ResourceError(OrderingError):
    """A model, corpus or word list is missing or damaged. The message says how to get it."""


@dataclass
class BadRecord(InputError):
    """One text of a file cannot be read. `read` can yield this in its place, so that the others go on.

    Attributes:
        id: The record's id, or None if it has none that can be read.
        line: Where the fault is, from 1.
        error: The cause and its remedy.
    """

    id: object
    line: int
    error: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.error}"


class ReadError(InputError):
    """A whole file cannot be read."""

    def __init__(self, name: str, cause: str, line: int | None = None) -> None:
        super().__init__(name, cause, line)
        self.name, self.cause, self.line = name, cause, line

    def __str__(self) -> str:
        place = self.name if self.line is None else f"{self.name}, line {self.line}"
        return f"{place}: {self.cause}"


class NoTextError(ReadError):
    """A file is sound, but holds no text."""
