"""The way into `worker.py`, for workers that may lack it."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Requirement(NamedTuple):
    """What every worker must have installed."""

    distribution: str
    module: str  # has a __version__
    version: str


def make_gate(requirement: Requirement) -> Callable[..., tuple[Any, str, str]]:
    """Return a function that checks a worker, acts there, and gives a result, a fault and a traceback.

    Dask sends a nested function whole, not by name. So it must use nothing from this module.
    """
    distribution, module, version = requirement

    def gate(action: str, *arguments: Any, dask_worker: Any = None) -> tuple[Any, str, str]:
        import importlib
        import traceback

        import distributed

        here = dask_worker or distributed.get_worker()
        name = f"the Dask worker {here.address}"
        advice = f"Install {distribution} {version} on every worker, and restart them."
        try:
            found = getattr(importlib.import_module(module), "__version__", None)
            if found and found != version:
                return None, f"{name} has {distribution} {found}, and this is {version}. {advice}", ""
            worker = importlib.import_module("wrappers.cluster.worker")
        except ImportError as error:
            return None, f"{name} does not have {distribution} ({error}). {advice}", traceback.format_exc()
        try:
            if action == "serve":
                return worker.serve(*arguments, here.local_directory), "", ""
            if action == "end":
                worker.end(*arguments)
            return None, "", ""
        except Exception as error:
            is_ours = isinstance(error, importlib.import_module("wrappers.common.errors").OrderingError)
            cause = error if is_ours else f"{type(error).__name__}: {error}"
            return None, f"on {name}: {cause}", traceback.format_exc()

    return gate
