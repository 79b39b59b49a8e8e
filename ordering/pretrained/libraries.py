"""Checks that the optional libraries are installed, and turns their errors into ours."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from ordering.errors import ResourceError
from wrappers.common.extras import how_to_add

RUNTIME_LIBRARIES = ("onnxruntime", "tokenizers", "safetensors", "huggingface_hub")


def missing(libraries: Iterable[str]) -> list[str]:
    """Return the libraries that are not installed."""
    return [name for name in libraries if find_spec(name) is None]


def require(purpose: str, extra: str, libraries: Iterable[str]) -> None:
    """Raise a ResourceError that says how to install the extra, if one of its libraries is missing."""
    if absent := ", ".join(missing(libraries)):
        raise ResourceError(f"{purpose} needs the {extra} extra (missing: {absent}); {how_to_add(extra)}")


@contextmanager
def reporting(problem: str, remedy: str) -> Iterator[None]:
    """Turn any error in the block into a ResourceError: "problem (cause); remedy"."""
    try:
        yield
    except Exception as error:  # these libraries' errors share no base class, and some are bare Exceptions
        raise ResourceError(f"{problem} ({_root_cause(error)}); {remedy}") from error


def _root_cause(error: BaseException) -> str:
    while error.__cause__ is not None:  # the hub client's outer message is the same whatever went wrong
        error = error.__cause__
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    if isinstance(error, KeyError):
        return f"it lacks {error}"
    return str(error).partition("\n")[0] or type(error).__name__
