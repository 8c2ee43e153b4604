"""A mapping whose values are made on first use."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


class LazyTable(Mapping[str, T]):
    """A program uses two or three of an array's forty members. Threads may share it."""

    __slots__ = ("_load", "_made", "_names")

    def __init__(self, names: Collection[str], load: Callable[[str], T]) -> None:
        self._names = names
        self._load = load
        self._made: dict[str, T] = {}

    def get(self, name: str, default: Any = None) -> Any:
        made = self._made.get(name)
        if made is None:
            return self[name] if name in self._names else default
        return made

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            if name not in self._names:
                raise KeyError(name)
            self._made.setdefault(name, self._load(name))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
