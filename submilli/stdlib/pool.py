"""A budget that all the sessions of one `Runtime` draw on."""

import threading


class OverBudget(Exception):
    """A call does not fit. Nothing was taken for it."""


class Pool:
    """Tokens or bytes. Safe from any thread."""

    __slots__ = ("_lock", "_used", "limit")

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._used = 0
        self._lock = threading.Lock()

    @property
    def left(self) -> int:
        return max(0, self.limit - self._used)

    def take(self, amount: int) -> bool:
        """False if it does not fit. A negative amount gives back."""
        with self._lock:
            fits = amount <= self.left
            if fits:
                self._used += amount
            return fits

    def add(self, amount: int) -> None:
        """For what is already spent, or given back."""
        with self._lock:
            self._used += amount
