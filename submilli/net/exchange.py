"""One request and its response, on httpx's transport layer, `httpcore`.

`httpx.Client` would add only what must not happen here: a second parse of the URL, cookies,
unbounded decompression, and a log line that holds the query and so any credential in it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import httpcore

from submilli.net.connections import PinningBackend, current_deadline
from submilli.net.deadline import Deadline
from submilli.net.errors import TooLarge, TransportError
from submilli.net.headers import basic_auth, checked_headers
from submilli.net.network import Network
from submilli.net.urls import Url

_DEFAULT_HEADERS = {"user-agent": "submilli", "accept": "*/*", "accept-encoding": "identity"}
_METHODS_WITH_CONTENT = frozenset({"POST", "PUT", "PATCH"})


class Response:
    """A status and headers, with a body that is still on the wire."""

    __slots__ = ("_announced", "_host", "_source", "headers", "reason", "status")

    def __init__(self, source: httpcore.Response, method: str, host: str) -> None:
        self._source = source
        self._host = host
        self.status = source.status
        self.reason: str = source.extensions["reason_phrase"].decode(errors="replace")
        self.headers = {
            name.decode().lower(): value.decode(errors="replace") for name, value in source.headers
        }
        bodiless = method == "HEAD" or source.status in (204, 304)
        length = self.headers.get("content-length", "")
        self._announced = int(length) if length.isdigit() and not bodiless else 0

    def chunks(self, limit: int) -> Iterator[bytes]:
        """The body as it arrives, with no decoding."""
        if self._announced > limit:
            raise TooLarge(limit)
        received = 0
        with _transport_errors(self._host):
            for chunk in self._source.iter_stream():
                received += len(chunk)
                if received > limit:
                    raise TooLarge(limit)
                yield chunk

    def read(self, limit: int) -> bytes:
        body = bytearray()  # A list would cost a pointer and a header for each one-byte chunk.
        for chunk in self.chunks(limit):
            body += chunk
        return bytes(body)


def new_pool(network: Network, scheme: str) -> httpcore.ConnectionPool:
    return httpcore.ConnectionPool(
        ssl_context=network.tls_context if scheme == "https" else None,
        # No request queues for a connection: that wait could not be interrupted.
        max_connections=None,
        max_keepalive_connections=16,
        keepalive_expiry=30,
        network_backend=PinningBackend(network),
    )


@contextmanager
def exchange(
    pool: httpcore.ConnectionPool,
    method: str,
    url: Url,
    headers: Mapping[str, str],
    body: bytes | None,
    deadline: Deadline,
) -> Iterator[Response]:
    request = httpcore.Request(
        method,
        httpcore.URL(
            scheme=url.scheme, host=url.host.strip("[]"), port=url.port, target=url.target
        ),
        headers=_wire_headers(method, url, headers, body),
        content=body,
    )
    outer = current_deadline.set(deadline)
    try:
        deadline.check()
        with _transport_errors(url.host):
            response = pool.handle_request(request)
        try:
            yield Response(response, method, url.host)
        finally:
            response.close()
    finally:
        current_deadline.reset(outer)


def _wire_headers(
    method: str, url: Url, headers: Mapping[str, str], body: bytes | None
) -> list[tuple[bytes | str, bytes | str]]:
    wire = {"host": url.authority, **_DEFAULT_HEADERS}
    if url.userinfo:
        wire["authorization"] = basic_auth(*url.userinfo)
    wire |= checked_headers(headers.items())
    if body is not None or method in _METHODS_WITH_CONTENT:
        wire["content-length"] = str(len(body or b""))
    return [(name, value.encode()) for name, value in wire.items()]


@contextmanager
def _transport_errors(host: str) -> Iterator[None]:
    """The library's own messages quote what was on the wire, so they are dropped."""
    try:
        yield
    except httpcore.NetworkError:
        raise TransportError(f"the connection to {host} was lost") from None
    except httpcore.ProtocolError:
        raise TransportError(f"{host} did not send a complete, valid HTTP response") from None
