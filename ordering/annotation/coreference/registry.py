"""Chooses a coreference resolver by name."""

import os
from pathlib import Path

from ordering.annotation.coreference.resolver import Resolver as Resolver
from ordering.errors import InputError


def open_resolver(name: str = "rules", *, server: str | None = None) -> Resolver:
    """Open `rules`, `corenlp`, or the original ARKref in a folder. `server` is the user's CoreNLP server."""
    if name == "rules":
        from ordering.annotation.coreference.rules import RuleResolver

        return RuleResolver()
    if name == "corenlp":
        from ordering.annotation.coreference.corenlp import CoreNLPResolver

        return CoreNLPResolver(server=server)

    from ordering.annotation.coreference.arkref import ARKrefResolver
    from wrappers.drivers.arkref import is_arkref

    folder = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises for an unknown user
    if not name or not is_arkref(folder):
        raise InputError(
            f"{str(name)!r} is not a coreference resolver. "
            "Choose rules, corenlp, or the folder of the original ARKref, which holds arkref.jar."
        )
    return ARKrefResolver(folder)
