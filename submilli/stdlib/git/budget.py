"""What one operation may spend: the meter's fuel and free memory, and its own time."""

from collections.abc import Iterator
from contextlib import contextmanager

from submilli.lang.values.meter import Meter
from submilli.net import Deadline
from submilli.stdlib.fs.access import FUEL_PER_STEP
from submilli.stdlib.git.errors import GitError
from submilli.vfs import Costs

SECONDS = 60
_FUEL_BETWEEN_CHECKS = 2_000


class Budget(Costs):
    """Working data dies with the operation, so running out of room for it is a plain error."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.deadline = Deadline(SECONDS, meter.poll)
        self.memory = meter.free_memory(0)
        self._held = 0
        self._unchecked = 0
        self._is_exact = False

    def spend(self, fuel: int) -> None:
        self.meter.spend(fuel)
        self._unchecked += fuel
        if self._unchecked > _FUEL_BETWEEN_CHECKS:
            self._unchecked = 0
            self.deadline.check()

    def work(self, steps: int) -> None:
        self.spend(steps * FUEL_PER_STEP)

    def allocate(self, size: int) -> None:
        """Require room for `size` bytes that are needed for a moment only."""
        needed = self._held + size
        if needed > self.memory and not self._is_exact:  # So far, garbage has counted as live.
            self._is_exact = True
            self.memory = max(self.memory, self.meter.free_memory(needed))
        if needed > self.memory:
            raise GitError(
                f"the operation needs more working memory than the {self.memory:,} bytes "
                "that are free; raise the `memory` limit"
            )

    def hold(self, size: int) -> None:
        """Take `size` bytes until they are released, or the operation ends."""
        self.allocate(size)
        self._held += size

    def release(self, size: int) -> None:
        self._held -= size

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        self.hold(size)
        yield
        self.release(size)
