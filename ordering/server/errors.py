"""The API's errors: a status, a message, and the field that is to blame."""

import re

_PINS = {"first": "first", "last": "last", "before": "before", "chain": "chains", "block": "blocks"}
_PIN = re.compile(rf'\bpins? "({"|".join(_PINS)})\b')
_NAMED = re.compile(
    r'sentences\[\d+\]|(?<!with ")(?<=")(?:sentences|text|motion|first|last|before|chains|blocks|new)(?=")'
    r"|(?<=^the )motion"
    r"|^(?:side|paragraphs|sentences|minutes|pace)\b|(?<=unknown )(?:method|extractor|encoding)|(?<=^the )extractor"
)


class Refusal(Exception):
    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.status, self.field = status, field


class Busy(Refusal):
    """The queue is full."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(503, f"{message}; try again in a moment")
        self.seconds = seconds


def field_in(message: str, otherwise: str) -> str:
    """Return the field that one of the library's messages is about."""
    if pin := _PIN.search(message):
        return _PINS[pin[1]]
    return found[0] if (found := _NAMED.search(message)) else otherwise
