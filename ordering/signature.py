"""The line that says how a result was made, after sacreBLEU's."""

import hashlib
from collections.abc import Mapping

from ordering._version import VERSION


def signature(fields: Mapping[str, object]) -> str:
    return "|".join(f"{name}:{value}" for name, value in {"version": VERSION, **fields}.items())


def corenlp_source(identity: str) -> str:
    """Return the version, or the user's server, from an annotator's identity."""
    return identity.partition(" annotators=")[0].removeprefix("CoreNLP ")


def corenlp_field(identity: str) -> str:
    """Return CoreNLP's field in a signature: its version and a hash of its settings, which are long."""
    return f"{corenlp_source(identity)}@{hashlib.sha256(identity.encode()).hexdigest()[:6]}"
