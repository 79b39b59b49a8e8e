from tests.cli.conftest import in_an_empty_folder
from tests.methods.homes import annotations, home

__all__ = ["annotations", "home", "in_an_empty_folder"]
