"""Fetches a pretrained model from the model hub, through its client and that client's cache."""

import io
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ordering.errors import ResourceError
from wrappers.common.progress import progress

FOLDER_VARIABLE = "ORDERING_NEURAL_BASE"


def fetched(model: str, names: tuple[str, ...], what: str, remedy: str) -> Path:
    """The folder that holds the files of OWNER/MODEL@COMMIT. No request is made for those that are cached."""
    from huggingface_hub import try_to_load_from_cache

    repository, _, commit = model.partition("@")
    try:
        for name in names:
            path = try_to_load_from_cache(repository, name, revision=commit)
            if not isinstance(path, str):
                _check_connection(repository, commit, name)
                path = _download(repository, commit, name)
    except Exception as error:  # the client's errors share no base, and change with its HTTP library
        raise ResourceError(f"cannot fetch {what} ({_cause(error)}). {remedy}") from error
    return Path(str(path)).parent


def cached(model: str, names: tuple[str, ...]) -> Path:
    """Like `fetched`, but it never makes a request."""
    from huggingface_hub import try_to_load_from_cache

    repository, _, commit = model.partition("@")
    paths = [try_to_load_from_cache(repository, name, revision=commit) for name in names]
    if not all(isinstance(path, str) for path in paths):
        raise ResourceError(f"{repository} is fetched on first use, or by `ordering tools install`")
    return Path(str(paths[0])).parent


def _check_connection(repository: str, commit: str, name: str) -> None:
    """Raise at once if the hub cannot be reached. A download would retry for 23 seconds, and log each try."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    with suppress(HfHubHTTPError):  # it answered, and the download knows which answers to retry
        get_hf_file_metadata(hf_hub_url(repository, name, revision=commit))


def _cause(error: BaseException) -> str:
    """The client's own message is the same whatever went wrong."""
    while error.__cause__ is not None:
        error = error.__cause__
    if (reply := getattr(error, "response", None)) is not None:
        return f"the server answered {reply.status_code}"
    return str(error).partition("\n")[0] or type(error).__name__


def _download(repository: str, commit: str, name: str) -> str:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """Prints nothing itself, and passes the first bar's count on to our own progress."""

        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())
            self._advance: Callable[[int], object] = lambda _: None
            if not bars and self.total:
                self._advance = stack.enter_context(progress(f"Downloading {name}", int(self.total), "B"))
                bars.append(self)

        def update(self, n: float | None = 1) -> None:
            self._advance(int(n or 0))

    bars: list[Bar] = []
    with ExitStack() as stack:
        return str(hf_hub_download(repository, name, revision=commit, tqdm_class=Bar))
