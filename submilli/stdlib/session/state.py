"""A session's entries, within their quotas. Keys and JSON texts are guest strings here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from submilli.lang.utf16 import from_units, to_units
from submilli.stdlib.pool import OverBudget, Pool

if TYPE_CHECKING:
    from submilli.stdlib.session.cursors import Cursors

MAX_KEYS = 1024
MAX_TOTAL_BYTES = 16 << 20


class StateStore(Protocol):
    """Where one session's entries live, as JSON texts. A `dict` is one.

    The store outlives its session, so another process can open the next session on it.
    """

    def get(self, key: str, /) -> str | None: ...

    def items(self) -> Iterable[tuple[str, str]]: ...

    def __setitem__(self, key: str, text: str, /) -> None: ...

    def __delitem__(self, key: str, /) -> None: ...


class StoreFailure(Exception):
    """The embedder's store raised. Its message may hold anything, so only the host sees it."""


def size_of(units: str) -> int:
    return 2 * len(units)


class SessionState:
    """Only the session's own memory draws on `pool`: an embedder's store is the embedder's."""

    def __init__(self, store: StateStore | None, pool: Pool) -> None:
        self._store: StateStore = {} if store is None else store
        self._pool = pool if store is None else None
        self._sizes: dict[str, int] | None = None
        self._total = 0

    @cached_property
    def cursors(self) -> Cursors:
        from submilli.stdlib.session.cursors import Cursors

        return Cursors()

    def get(self, key: str) -> str | None:
        with _store_access():
            text = self._store.get(_host_text(key))
            return None if text is None else to_units(text)

    def set(self, key: str, text: str) -> None:
        sizes = self.sizes()
        growth = size_of(text) - sizes[key] if key in sizes else size_of(key) + size_of(text)
        if key not in sizes and len(sizes) >= MAX_KEYS:
            raise OverBudget(f"the session already has {MAX_KEYS} keys, which is its limit")
        if growth > 0 and self._total + growth > MAX_TOTAL_BYTES:
            raise OverBudget(
                f"the session's state would take {self._total + growth} bytes, "
                f"and its limit is {MAX_TOTAL_BYTES}"
            )
        self._draw(growth)
        with _store_access():
            self._store[_host_text(key)] = _host_text(text)
        sizes[key] = size_of(text)
        self._total += growth

    def remove(self, key: str) -> bool:
        sizes = self.sizes()
        if key not in sizes:
            return False
        with _store_access():
            del self._store[_host_text(key)]
        freed = size_of(key) + sizes.pop(key)
        self._total -= freed
        self._draw(-freed)
        return True

    def sizes(self) -> dict[str, int]:
        """The size of each key's value."""
        if self._sizes is None:
            with _store_access():
                entries = self._store.items()
                self._sizes = {to_units(key): size_of(to_units(text)) for key, text in entries}
            self._total = sum(size_of(key) + size for key, size in self._sizes.items())
        return self._sizes

    def end_run(self) -> None:
        if self._pool is None:  # Others may write to the embedder's store between runs.
            self._sizes = None

    def close(self) -> None:
        self._draw(-self._total)
        self._store, self._sizes, self._total = {}, None, 0

    def _draw(self, size: int) -> None:
        pool = self._pool
        if pool is not None and not pool.take(size):
            raise OverBudget(
                f"this needs {size} more bytes of session state, and the budget of "
                f"{pool.limit} that is shared with other sessions has {pool.left} left"
            )


def _host_text(units: str) -> str:
    return from_units(units, "surrogatepass")


@contextmanager
def _store_access() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise StoreFailure from error
