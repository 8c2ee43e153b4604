"""`http.download`: streams a response into a file, which appears whole or not at all."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from submilli.lang.values.errors import range_error
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.model import HostObject, Value
from submilli.net import Deadline, TooLarge
from submilli.net.exchange import Response
from submilli.net.urls import Url
from submilli.stdlib.arguments import whole_number
from submilli.stdlib.context import SessionRun
from submilli.stdlib.http.sending import Arrival, Permit, Request, read_request, send
from submilli.stdlib.outbound import MAX_BODY_BYTES, deadline_for, paid_chunks

if TYPE_CHECKING:
    from submilli.net.decompress import Encoding
    from submilli.vfs import Writer

NAME = "http.download"
TIMEOUT_MS = 60_000

_BY_HEADER: dict[str, Encoding] = {"gzip": "gzip", "x-gzip": "gzip", "zstd": "zstd"}
_BY_SUFFIX: dict[str, Encoding] = {"gz": "gzip", "zst": "zstd"}


class DownloadResult(HostObject):
    __slots__ = ("fields",)

    def __init__(
        self, run: SessionRun, arrival: Arrival, path: str, size: int, seconds: float
    ) -> None:
        data = {
            "status": arrival.response.status,
            "path": path,
            "bytesWritten": size,
            "contentType": arrival.headers.get("content-type", "").lower(),
            "finalUrl": arrival.url,
            "duration_ms": round(1000 * seconds),
        }
        self.fields: dict[str, Value] = to_guest(run, data)


def download(
    run: SessionRun, url: str, path: str, options: dict[str, Value] | None = None
) -> DownloadResult:
    from submilli.stdlib.fs.access import FileAccess  # Most programs never download.
    from submilli.vfs import Writer

    options = options or {}
    max_bytes = _whole_number(options, "maxBytes", MAX_BODY_BYTES)
    timeout_ms = _whole_number(options, "timeout", TIMEOUT_MS)
    overwrite, unpack = options.get("overwrite", False), options.get("decompress", False)
    request = read_request(run, NAME, "GET", url, options.get("headers"))
    access = FileAccess(run, NAME)
    with access:
        target = access.resolve(path, NAME)

        def context(hop: Request) -> dict[str, object]:
            place = {"host": hop.url.host, "url_path": hop.url.path, "vfs_path": target}
            return {**place, "max_bytes": max_bytes, "overwrite": overwrite, "decompress": unpack}

        def check(hop: Request) -> Permit:
            run.check(NAME, **context(hop))
            return NAME, context(hop)

        access.require_writable(target, NAME, context(request))
        permit = check(request)
        with (
            access.locate_for_write("fs.write", target, max_bytes=max_bytes) as place,
            Writer(place, overwrite=overwrite) as writer,
        ):
            if place.real_path != target:
                target = place.real_path
                permit = check(request)
            started = time.monotonic()
            deadline = deadline_for(run, timeout_ms / 1000)
            with send(run, NAME, request, permit, check, deadline) as arrival:
                encoding = _encoding(arrival.response, request.url) if unpack else None
                _save(run, arrival.response, encoding, max_bytes, writer, deadline)
            writer.commit()
            return DownloadResult(run, arrival, path, writer.size, time.monotonic() - started)


def _whole_number(options: dict[str, Value], name: str, default: int) -> int:
    number = options.get(name, float(default))
    return whole_number(f"{NAME}: {name}", number, 0, failure=range_error)


def _encoding(response: Response, requested: Url) -> Encoding | None:
    declared = _BY_HEADER.get(response.headers.get("content-encoding", "").lower())
    if declared or response.status >= 300:  # An error page is not the file that the URL names.
        return declared
    return _BY_SUFFIX.get(requested.path.rpartition(".")[2].lower())


def _save(
    run: SessionRun,
    response: Response,
    encoding: Encoding | None,
    max_bytes: int,
    writer: Writer,
    deadline: Deadline,
) -> None:
    chunks = paid_chunks(run, response, max_bytes)
    try:
        for chunk in _unpacked(run, chunks, encoding, max_bytes) if encoding else chunks:
            deadline.check()  # One read from the socket can inflate to gigabytes.
            writer.write(chunk)
    except TooLarge as refusal:
        raise range_error(f"{NAME}: {refusal}; raise `maxBytes` to take more") from None


def _unpacked(
    run: SessionRun, chunks: Iterator[bytes], encoding: Encoding, limit: int
) -> Iterator[bytes]:
    from submilli.net.decompress import WORKING_BYTES, decompress

    def paid(chunk: bytes) -> bytes:
        run.meter.spend(len(chunk) >> 3)  # Input can take time and yield nothing.
        return chunk

    run.meter.allocate(WORKING_BYTES[encoding])
    return decompress(map(paid, chunks), encoding, limit)
