import pytest

from tests.neural import tiny
from tests.neural.conftest import torch

__all__ = ["torch"]


@pytest.fixture(scope="session")
def albert(tmp_path_factory):
    tiny.need_libraries()
    return tiny.write_albert(tmp_path_factory.mktemp("albert"))


@pytest.fixture(autouse=True)
def _no_moved_base(monkeypatch):
    monkeypatch.delenv("ORDERING_ACCURATE_BASE", raising=False)
