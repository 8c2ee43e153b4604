"""Sockets for `httpcore` that go only to a tested address and never block for long.

`httpcore` times each read alone, so a server that drips bytes could hold a call for ever. These
sockets wake every `POLL_SECONDS` and look at the deadline of the whole call instead.
"""

from __future__ import annotations

import select
import socket
import ssl
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextvars import ContextVar
from typing import TypeVar

import httpcore

from submilli.net.addresses import is_public, resolve
from submilli.net.deadline import Deadline
from submilli.net.errors import TransportError
from submilli.net.headers import basic_auth
from submilli.net.network import Network
from submilli.net.urls import Url
from submilli.threads import POLL_SECONDS, in_background

T = TypeVar("T")

CONNECT_SECONDS = 10
_WRITE_BYTES = 64 * 1024

current_deadline: ContextVar[Deadline] = ContextVar("deadline")
"""That of the exchange in progress: a connection outlives the call that opened it."""


class PinningBackend(httpcore.NetworkBackend):
    """Looks a name up once, and connects to an address that the block lets through."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        addresses = resolve(self._network, host, current_deadline.get())
        proxy = self._network.proxy
        patience = Deadline(CONNECT_SECONDS)
        for index, address in enumerate(addresses):
            # A dead first address, often IPv6, must leave time for the others.
            seconds = max(patience.remaining / min(len(addresses) - index, 3), POLL_SECONDS)
            try:
                # To the proxy, a private address would mean another machine than the one granted.
                if proxy is not None and is_public(address):
                    return self._tunnel(proxy, address, port, seconds)
                return self._dial(address, port, seconds)
            except OSError as error:
                cause = error.strerror or "no answer in time"
        raise TransportError(f"could not connect to {host}: {cause}")

    def _dial(self, address: str, port: int, seconds: float) -> _Stream:
        def connect() -> socket.socket:
            if self._network.dialer is not None:
                return self._network.dialer(address, port)
            return socket.create_connection((address, port), seconds)

        connecting = in_background(connect)
        try:
            connection = current_deadline.get().wait(connecting)
        except BaseException:
            connecting.add_done_callback(_close_abandoned)
            raise
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return _Stream(connection)

    def _tunnel(self, proxy: Url, address: str, port: int, seconds: float) -> _Stream:
        """The proxy is given the address, so that it makes no look-up of its own."""
        target = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
        headers: dict[bytes | str, bytes | str] = {"host": target}
        if proxy.userinfo:
            headers["proxy-authorization"] = basic_auth(*proxy.userinfo)
        url = httpcore.URL(scheme="http", host=proxy.host, port=proxy.port, target=target)
        stream = self._dial(proxy.host.strip("[]"), proxy.port, seconds)
        reply = httpcore.HTTP11Connection(url.origin, stream).handle_request(
            httpcore.Request("CONNECT", url, headers=headers)
        )
        if not 200 <= reply.status < 300:
            stream.close()
            raise OSError(0, f"the proxy answered {reply.status}")
        return stream


def _close_abandoned(connecting: Future[socket.socket]) -> None:
    if connecting.exception() is None:
        connecting.result().close()


class _Stream(httpcore.NetworkStream):
    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(POLL_SECONDS)
        self._socket = connection

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        try:
            return _patiently(self._socket.recv, max_bytes)
        except OSError as error:
            raise httpcore.ReadError from error

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        unsent = memoryview(buffer)
        try:
            while unsent:
                unsent = unsent[_patiently(self._socket.send, unsent[:_WRITE_BYTES]) :]
        except OSError as error:
            raise httpcore.WriteError from error

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        try:
            self._socket = ssl_context.wrap_socket(
                self._socket, server_hostname=server_hostname, do_handshake_on_connect=False
            )
            _patiently(self._socket.do_handshake)
        except BaseException as error:
            self.close()
            if isinstance(error, ssl.SSLCertVerificationError):
                raise TransportError(
                    f"the certificate of {server_hostname} is not trusted: {error.verify_message}"
                ) from None
            if isinstance(error, OSError | ValueError):
                raise TransportError(f"the TLS handshake with {server_hostname} failed") from None
            raise
        return self

    def close(self) -> None:
        self._socket.close()

    def get_extra_info(self, info: str) -> object:
        """The pool asks whether an idle connection is readable, which means that it has closed."""
        if info != "is_readable":
            return None
        if self._socket.fileno() < 0:
            return True
        watcher = select.poll()
        watcher.register(self._socket, select.POLLIN)
        return bool(watcher.poll(0))


def _patiently(operation: Callable[..., T], *arguments: object) -> T:
    deadline = current_deadline.get()
    while True:
        deadline.check()
        try:
            return operation(*arguments)
        except TimeoutError as error:
            if error.errno is not None:  # The kernel gave up on the connection.
                raise
