"""The base of objects that hold a server, a connection or a cache."""

from typing import Self


class Closable:
    """A context manager that calls `close` on leaving."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
