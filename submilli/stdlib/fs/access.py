"""The way from a module to the filesystem: normalise, ask the gate, look up, and ask again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import Thrown, error, quota_error
from submilli.lang.values.meter import Meter
from submilli.stdlib.context import SessionRun
from submilli.vfs import Costs, FileError, Place, QuotaExceeded, ReadOnly
from submilli.vfs.paths import MAX_PATH_LENGTH

MAX_READ_SIZE = 52_428_800
FUEL_PER_STEP = 16


class MeteredCosts(Costs):
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def work(self, steps: int) -> None:
        self._meter.spend(steps * FUEL_PER_STEP)

    def allocate(self, size: int) -> None:
        self._meter.allocate(size)


def explain(run: SessionRun, function: str, failure: FileError) -> Thrown:
    """A file error as a program sees it."""
    throw = quota_error if isinstance(failure, QuotaExceeded) else error
    return throw(f"{function}: {failure}")


class FileAccess:
    """As a context manager it turns file errors into guest errors that name `function`."""

    def __init__(self, run: SessionRun, function: str = "") -> None:
        self.run = run
        self.filesystem = run.filesystem
        self.costs = MeteredCosts(run.meter)
        self._function = function

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, failure: BaseException | None, __: object) -> None:
        if isinstance(failure, FileError):
            raise explain(self.run, self._function, failure) from None

    def resolve(self, path: str, capability: str | None = None) -> str:
        """A guest string as an absolute host-text path. A NUL is a denial of `capability`."""
        text = from_units(path[: MAX_PATH_LENGTH + 1])
        self.run.meter.spend(10 + len(text) // 2)
        if capability and "\0" in text:
            reason = "a path cannot contain a NUL character, and no rule can allow one"
            raise self.run.refuse(capability, {"path": text}, "invariant", reason)
        return self.filesystem.resolve(text)

    def require_writable(self, path: str, capability: str, context: dict[str, Any]) -> None:
        if mount := self.filesystem.read_only_mount(path):
            raise self.run.refuse(capability, context, "read_only", str(ReadOnly(path, mount)))

    def locate(
        self,
        capability: str,
        path: str,
        /,
        *,
        follow: bool = False,
        links: bool = True,
        **fields: Any,
    ) -> Place:
        """Where a resolved path leads, once the gate allows both it and its real path."""
        self.run.check(capability, path=path, **fields)
        place = Place(self.filesystem, path, self.costs, follow=follow, links=links)
        if place.real_path != path:
            try:
                self.run.check(capability, path=place.real_path, **fields)
            except BaseException:
                place.close()
                raise
        return place

    def locate_for_write(self, capability: str, path: str, /, **options: Any) -> Place:
        fields = {name: value for name, value in options.items() if name != "follow"}
        self.require_writable(path, capability, {"path": path, **fields})
        return self.locate(capability, path, **options)

    @contextmanager
    def locate_pair(
        self, capability: str, source: str, target: str, **fields: Any
    ) -> Iterator[tuple[Place, Place]]:
        """The two ends of a move or a copy, as guest strings."""
        source, target = self.resolve(source, capability), self.resolve(target, capability)
        context = {"from": source, "to": target, **fields}
        for changed in (source, target) if capability == "fs.move" else (target,):
            self.require_writable(changed, capability, context)
        self.run.check(capability, **context)
        with (
            Place(self.filesystem, source, self.costs) as start,
            Place(self.filesystem, target, self.costs) as end,
        ):
            real = {"from": start.real_path, "to": end.real_path, **fields}
            if real != context:
                self.run.check(capability, **real)
            yield start, end


def for_reading(run: SessionRun, capability: str, path: str, /, **options: Any) -> Place:
    """Where the guest string `path` leads. A link at its end is followed."""
    access = FileAccess(run)
    return access.locate(capability, access.resolve(path, capability), follow=True, **options)


def for_writing(run: SessionRun, capability: str, path: str, /, **options: Any) -> Place:
    access = FileAccess(run)
    return access.locate_for_write(capability, access.resolve(path, capability), **options)
