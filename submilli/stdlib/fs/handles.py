"""What a program keeps open between calls: streams and writers. The end of the run closes them."""

from collections.abc import Generator, Iterable, Iterator
from weakref import WeakSet

from submilli.lang.values.iteration import GuestIterator
from submilli.lang.values.model import HostObject, Value
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess
from submilli.vfs import FileError, Place, Reader, Writer
from submilli.vfs.disk import Buffer

MAX_OPEN_FILES = 256
"""Descriptors belong to the host process, so one run may take only so many."""

_BUFFER_SIZE = 32 * 1024
_HANDLE_BYTES = 2048


class _OpenFiles:
    """A stream that the program drops closes itself. A writer stays until it is closed."""

    def __init__(self) -> None:
        self.readers: WeakSet[Reader] = WeakSet()
        self.writers: set[Writer] = set()
        self.closes_on_exit = False

    def close_all(self) -> None:
        for reader in self.readers:
            reader.close()
        for writer in self.writers:
            writer.discard()


def _room_for_another(run: SessionRun) -> _OpenFiles:
    run.meter.allocate(_HANDLE_BYTES)
    files = run.cache(_OpenFiles)
    if not files.closes_on_exit:
        files.closes_on_exit = True
        run.on_exit(files.close_all)
    if len(files.readers) + len(files.writers) >= MAX_OPEN_FILES:
        raise FileError(
            f"{MAX_OPEN_FILES} files are open already, which is the limit; "
            "call close() on the writers and iterators that are done"
        )
    return files


def open_reader(run: SessionRun, place: Place) -> Reader:
    files = _room_for_another(run)
    reader = place.reader()
    files.readers.add(reader)
    return reader


def stream(
    run: SessionRun, function: str, items: Iterator[Value], reader: Reader | None = None
) -> GuestIterator:
    """A guest iterator over `items`, which closes `reader` when it ends or is closed."""

    def release() -> None:
        if reader:
            run.cache(_OpenFiles).readers.discard(reader)
            reader.close()

    def steps(source: Iterator[Value]) -> Generator[Value, None, None]:
        with FileAccess(run, function):
            try:
                yield from source
            except FileError:
                release()
                raise
        release()

    def close() -> None:
        generator.close()
        release()

    generator = steps(items)
    return GuestIterator(generator, close)


class FileWriter(HostObject):
    __slots__ = ("_buffer", "_files", "_path", "_writer")

    def __init__(self, run: SessionRun, place: Place) -> None:
        self._files = _room_for_another(run)
        self._path = place.path
        self._buffer = bytearray()
        self._writer = Writer(place)
        self._files.writers.add(self._writer)

    def footprint(self) -> int:
        return _HANDLE_BYTES

    def write(self, run: SessionRun, chunks: Iterable[Buffer], size: int) -> None:
        """Passing the size limit changes nothing. After any other failure the file is given up."""
        self._require_open()
        self._writer.make_room(len(self._buffer) + size)
        try:
            for chunk in chunks:
                if len(self._buffer) + len(chunk) > _BUFFER_SIZE:
                    self._flush()
                if len(chunk) > _BUFFER_SIZE:
                    self._writer.write(chunk)
                else:
                    run.meter.allocate(len(chunk))
                    self._buffer += chunk
        except FileError:
            self._finish()
            raise

    def close(self) -> None:
        self._require_open()
        try:
            self._flush()
            self._writer.commit()
        finally:
            self._finish()

    def _flush(self) -> None:
        pending, self._buffer = self._buffer, bytearray()
        self._writer.write(pending)

    def _finish(self) -> None:
        self._files.writers.discard(self._writer)
        self._writer.discard()

    def _require_open(self) -> None:
        if self._writer not in self._files.writers:
            raise FileError(f"the writer of {self._path} is closed")
