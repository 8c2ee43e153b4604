"""Reading an open file, whole or in pieces. Memory and work are paid for before each read."""

import os
from collections.abc import Iterator
from typing import Self

from submilli.vfs import disk
from submilli.vfs.costs import Costs
from submilli.vfs.errors import reporting

BLOCK_SIZE = 64 * 1024


class Reader:
    """A regular file, up to the size it had when it was opened. Closes itself when dropped."""

    _file = -1

    def __init__(self, directory: int, name: str, path: str, costs: Costs) -> None:
        self.path = path
        self._costs = costs
        costs.work(3)
        with reporting(path):
            self._file, status = disk.open_file(directory, name, os.O_RDONLY, path)
        self.size = status.st_size

    def read(self, offset: int, length: int) -> bytearray:
        """Short only at the end of the file."""
        length = max(0, min(length, self.size - offset))
        self._costs.allocate(length)
        self._costs.transfer(length)
        data = bytearray(length)
        filled = 0
        with reporting(self.path), memoryview(data) as view:
            while filled < length and (got := os.preadv(self._file, [view[filled:]], offset)):
                filled += got
                offset += got
        del data[filled:]
        return data

    def chunks(self, size: int) -> Iterator[bytearray]:
        for offset in range(0, self.size, size):
            if chunk := self.read(offset, size):
                yield chunk

    def line_blocks(self) -> Iterator[bytearray]:
        """The file in pieces that end after a line feed, or at its end."""
        block = bytearray()
        for chunk in self.chunks(BLOCK_SIZE):
            end = chunk.rfind(b"\n") + 1
            self._costs.allocate(len(chunk))
            if end:
                block += chunk[:end]
                yield block
                block = chunk[end:]
            else:
                block += chunk
        if block:
            yield block

    def close(self) -> None:
        file, self._file = self._file, -1
        if file >= 0:
            os.close(file)

    __del__ = close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
