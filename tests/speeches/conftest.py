from functools import cache

import pytest

from ordering.speeches import encoders


@pytest.fixture(scope="module", autouse=True)
def models_loaded_once():
    """Each speech loads the real models anew, which takes seconds."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("Deberta", "SentenceEncoder"):
            patch.setattr(encoders, name, cache(getattr(encoders, name)))
        yield
