"""The bundled models, for tests that skip if a base has not been fetched."""

from functools import cache

import ordering
from ordering.methods.fine_tuning.base import ACCURATE_BASES, NEURAL_BASES
from tests.needs import need


@cache
def shipped(name):
    if name != "lite":
        try:
            {"neural": NEURAL_BASES, "accurate": ACCURATE_BASES}[name].find_default()
        except ordering.ResourceError as error:
            need(False, f"{name}'s base is not here: {error}")
    return ordering.load(name)
