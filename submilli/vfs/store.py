"""A host directory that holds guest files, and the account of its size limit."""

import os
import threading
import weakref

from submilli.vfs import disk
from submilli.vfs.costs import Costs
from submilli.vfs.errors import FileError, QuotaExceeded


class Store:
    """One account for all the sessions and threads that use a directory.

    The directory is measured when a change first needs room, and the figure is then kept up to
    date. Bytes on their way to the disk are `reserved`. Whoever changes the directory holds `lock`
    from looking at an entry until the account agrees with the disk again.
    """

    durable = True

    def __init__(self, directory: str, limit: int | None, *, shared: bool = False) -> None:
        self._directory = directory
        self.limit = limit
        self.lock = threading.RLock()
        self.reserved = 0
        self._shared = shared
        self._used: int | None = None

    def directory(self) -> str:
        return self._directory

    def record(self, growth: int) -> None:
        if self._used is not None:
            self._used += growth

    def forget_size(self) -> None:
        """Measure again before the next change."""
        with self.lock:
            self._used = None

    def free_space(self, costs: Costs) -> int | None:
        if self.limit is None:
            return None
        with self.lock:
            if self._used is None:
                try:
                    self._used = disk.measure(None, self.directory(), costs)
                except OSError:
                    raise QuotaExceeded(
                        f"the filesystem cannot be measured against its size limit of "
                        f"{self.limit} bytes, so it counts as full"
                    ) from None
            return self.limit - self._used - self.reserved

    def reserve(self, size: int, path: str, costs: Costs) -> None:
        with self.lock:
            was_known = self._used is not None
            free = self.free_space(costs)
            if free is not None and size > free:
                if was_known and self.durable:  # The host may have made room since.
                    self._used = None
                    return self.reserve(size, path, costs)
                sharing = ", which is shared with other runs," if self._shared else ""
                raise QuotaExceeded(
                    f"{path} needs {size} more bytes, but the filesystem's size limit of "
                    f"{self.limit} bytes{sharing} leaves {max(free, 0)}; remove files to make room"
                )
            self.reserved += size
        return None


class TemporaryStore(Store):
    """A private directory that is made on first use and deleted by `discard`."""

    durable = False

    def __init__(self, limit: int | None, start: str) -> None:
        """`start` is a directory, relative to the top, that the store begins with."""
        super().__init__("", limit)
        self._start = start
        self._closed = False
        self._delete: weakref.finalize[..., TemporaryStore] | None = None

    def directory(self) -> str:
        return self._directory or self._create()

    def _create(self) -> str:
        import shutil
        import tempfile

        with self.lock:
            if self._closed:
                raise FileError("the session's files are gone: it has been closed")
            if not self._directory:
                made = os.path.realpath(tempfile.mkdtemp(prefix="submilli-"))
                self._delete = weakref.finalize(self, shutil.rmtree, made, ignore_errors=True)
                os.makedirs(os.path.join(made, self._start), exist_ok=True)
                self._directory, self._used = made, 0
            return self._directory

    def discard(self, *, for_good: bool) -> None:
        with self.lock:
            self._closed |= for_good
            self._directory = ""
            if self._delete:
                self._delete()


class Reservation:
    """Room that one change holds in a store. What the change frees stays its own until the end."""

    def __init__(self, store: Store, costs: Costs) -> None:
        self._store = store
        self._costs = costs
        self._held = 0
        self._claimed = 0  # The part of `_held` that unfinished files take up.

    def ensure(self, size: int, path: str) -> None:
        """Hold at least `size` bytes that nothing has claimed."""
        lacking = self._claimed + size - self._held
        if lacking > 0:
            self._store.reserve(lacking, path, self._costs)
            self._held += lacking

    def claim(self, size: int, path: str) -> None:
        self.ensure(size, path)
        self._claimed += size

    def unclaim(self, size: int) -> None:
        self._claimed -= size

    def spend(self, growth: int) -> None:
        """Record that the files grew by `growth`, which was ensured, or shrank."""
        with self._store.lock:
            self._held -= growth
            self._store.reserved -= growth
            self._store.record(growth)

    def release(self) -> None:
        with self._store.lock:
            self._store.reserved -= self._held
            self._held = 0
