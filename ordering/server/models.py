"""The models that requests may name: the bundled ones, and the one that the server was started with."""

import asyncio
from collections.abc import Container
from pathlib import Path
from typing import Any

import ordering
from ordering.pretrained.download import ALBERT, ANLI_DEBERTA, MINILM, download_progress
from ordering.server.batching import Batcher
from ordering.server.errors import Refusal

_BASES = {"lite": (), "neural": (MINILM,), "accurate": (ALBERT,)}


class Models:
    def __init__(self, model: ordering.Model, given: str) -> None:
        """Serve `model` by default. It was loaded from `given`, whose path no client is told."""
        self.default = given if given in _BASES else Path(model.folder).name
        if self.default != given and self.default in _BASES:
            self.default += "-own"
        self._given = given
        self._ready = {self.default: Batcher(model)}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._errors: dict[str, str] = {}

    @property
    def waiting(self) -> int:
        return sum(each.waiting for each in self._ready.values())

    def location(self, name: str) -> str:
        """Return what `ordering.load` takes for a name."""
        if name not in self._names():
            raise Refusal(422, f"unknown model {name!r:.60}; choose from {', '.join(self._names())}", "model")
        return self._given if name == self.default else name

    async def batcher(self, name: str | None) -> Batcher:
        name = self.default if name is None else name
        if name not in self._ready:
            await asyncio.shield(self.start_loading(name))  # others may be waiting for it too
        if name not in self._ready:
            raise ordering.ResourceError(self._errors[name])
        return self._ready[name]

    def start_loading(self, name: str) -> asyncio.Task[None]:
        location = self.location(name)

        async def load() -> None:
            try:
                if name not in self._ready:
                    self._ready[name] = Batcher(await asyncio.to_thread(ordering.load, location))
            except ordering.OrderingError as error:
                self._errors[name] = str(error)
            finally:
                del self._loading[name]

        if name not in self._loading:
            self._loading[name] = asyncio.create_task(load())
        return self._loading[name]

    def describe(self) -> dict[str, Any]:
        def state(name: str) -> str:
            states: dict[str, Container[str]] = {
                "ready": self._ready,
                "loading": self._loading,
                "failed": self._errors,
            }
            return next((each for each, names in states.items() if name in names), "available")

        listed = [
            {
                "name": name,
                "state": state(name),
                "error": self._errors[name] if state(name) == "failed" else None,
            }
            | download_progress(_BASES.get(name, ()))
            for name in self._names()
        ]
        return {
            "default": self.default,
            "models": listed,
            "speech": download_progress((MINILM, ANLI_DEBERTA)),
        }

    def close(self) -> None:
        for each in self._ready.values():
            each.close()

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*_BASES, self.default]))
