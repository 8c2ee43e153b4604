"""Carries the SDK's requests over the runtime's own outbound path, with its address block."""

from __future__ import annotations

import asyncio
import math
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

import httpx2
from attrs import evolve

from submilli.net import Client, Deadline, NetError, Network, TooLarge, TransportError
from submilli.net.urls import Url, parse_url
from submilli.threads import in_background

_SET_BY_THE_CLIENT = (
    "host",
    "content-length",
    "accept-encoding",
    "connection",
    "user-agent",
    "cookie",
)


class _Abandoned(Exception):
    """Nobody waits for the rest of this exchange."""


class GuardedTransport(httpx2.AsyncBaseTransport):
    """The SDK retells failures in its own words, so the original is kept in `failure`."""

    def __init__(self, network: Network, url: Url, headers: Mapping[str, str]) -> None:
        self.failure: NetError | None = None
        self.status = 0
        self._client = Client(network)
        self._url = url
        self._headers = headers
        self._limit = self._received = 0
        self._is_shut = False

    def expect(self, max_bytes: int) -> None:
        """Start a call, all of whose replies may take `max_bytes` together."""
        self.failure, self.status = None, 0
        self._limit, self._received = max_bytes, 0

    def shut(self) -> None:
        self._is_shut = True

    async def aclose(self) -> None:
        self._client.close()

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if request.method == "GET" and "last-event-id" not in request.headers:
            return httpx2.Response(405)  # Only tools are used, so the server has no news for us.
        content, reply = await request.aread(), _Reply()
        in_background(lambda: self._exchange(request, content, reply))
        try:
            status, headers = await reply.take()
        except BaseException:
            await reply.aclose()
            raise
        return httpx2.Response(status, headers=headers, stream=reply)

    def _exchange(self, request: httpx2.Request, content: bytes, reply: _Reply) -> None:
        def poll() -> None:
            if self._is_shut or reply.abandoned:
                raise _Abandoned

        sent = {key: text for key, text in request.headers.items() if key not in _SET_BY_THE_CLIENT}
        try:
            with self._client.open(
                request.method,
                self._target(request),
                {**self._headers, **sent},
                content or None,
                Deadline(math.inf, poll),
            ) as response:
                if request.method == "POST":
                    self.status = response.status
                response.headers.pop("content-encoding", None)  # Nothing may inflate unbounded.
                reply.give(
                    (response.status, [(k, v.encode()) for k, v in response.headers.items()])
                )
                for chunk in response.chunks(self._limit):
                    self._received += len(chunk)
                    if self._received > self._limit:
                        raise TooLarge(self._limit)
                    reply.give(chunk)
            reply.give(b"")
        except Exception as error:
            if isinstance(error, NetError) and request.method != "DELETE" and not reply.abandoned:
                self.failure = self.failure or error
            reply.give(httpx2.TransportError("the exchange failed"))

    def _target(self, request: httpx2.Request) -> Url:
        """The headers hold credentials, so no redirect takes them to another origin."""
        url = parse_url(str(request.url))
        if url.origin != self._url.origin:
            raise TransportError("the server redirects to another origin")
        return evolve(url, userinfo=self._url.userinfo)


class _Reply(httpx2.AsyncByteStream):
    """A head and then chunks, from the thread that reads them to the loop."""

    def __init__(self) -> None:
        self.abandoned = False
        self._loop = asyncio.get_running_loop()
        self._parts: asyncio.Queue[Any] = asyncio.Queue()

    def give(self, part: object) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._parts.put_nowait, part)

    async def take(self) -> Any:
        part = await self._parts.get()
        if isinstance(part, Exception):
            raise part
        return part

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while chunk := await self.take():
            yield chunk

    async def aclose(self) -> None:
        self.abandoned = True
