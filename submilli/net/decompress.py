"""Streaming gzip and zstd in constant memory, however much a small body inflates to."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from submilli.net.errors import TooLarge, TransportError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Encoding = Literal["gzip", "zstd"]

_CHUNK_BYTES = 64 * 1024
_ZSTD_WINDOW_LOG = 23  # 8 MB: the most that HTTP allows (RFC 9659) and `zstd -19` uses.

WORKING_BYTES: dict[Encoding, int] = {"gzip": 256 * 1024, "zstd": 2**_ZSTD_WINDOW_LOG}
"""What a decoder holds while it runs."""


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        while not (count := self._current.readinto(buffer)):
            chunk = next(self._chunks, None)
            if chunk is None:
                break
            self._current = io.BytesIO(chunk)
        return count


def decompress(chunks: Iterator[bytes], encoding: Encoding, limit: int) -> Iterator[bytes]:
    """The decoded stream, of at most `limit` bytes. Concatenated members decode as one."""
    source = io.BufferedReader(_ChunkReader(chunks))
    if not source.peek(1):
        return
    options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: _ZSTD_WINDOW_LOG}
    decoded = 0
    try:
        with (
            gzip.open(source) if encoding == "gzip" else zstd.open(source, options=options) as file
        ):
            while chunk := file.read(_CHUNK_BYTES):
                decoded += len(chunk)
                if decoded > limit:
                    raise TooLarge(limit)
                yield chunk
    except EOFError:
        raise TransportError(f"the {encoding} body ends too early") from None
    except (gzip.BadGzipFile, zlib.error):
        raise TransportError("the body is not valid gzip") from None
    except zstd.ZstdError:
        raise TransportError("the body is not valid zstd with a window of at most 8 MB") from None
