"""Where what is worked out about a type is kept.

Each type has a home, the youngest module that any part of it comes from. So the globals and the
Packages, which outlive a run, never hold on to a run's types.
"""

import itertools
from collections.abc import Hashable
from typing import Any

serial = itertools.count(1).__next__

_MAX_SHARED_SIZE = 60_000
"""In parts of keys."""


class Home:
    """A module's caches. Create it after those of the modules that it imports."""

    __slots__ = ("cache", "rank", "shared", "size")

    def __init__(self, shared: bool = True) -> None:
        self.rank = serial()
        self.shared = shared
        self.size = 0
        self.cache: dict[Hashable, Any] = {}

    def remember(self, key: tuple[Any, ...], value: Any) -> Any:
        """Cache `value`, unless another thread was first; give the one that is cached."""
        if self.shared:
            self.size += len(key)
            if self.size > _MAX_SHARED_SIZE:
                self.cache.clear()
                self.size = 0
        return self.cache.setdefault(key, value)

    def intern(self, structure: tuple[Any, ...]) -> Hashable:
        """A flat key for a structure of keys."""
        key: Hashable = self.cache.get(structure) or self.remember(structure, serial())
        return key


ROOT = Home()
