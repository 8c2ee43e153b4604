"""The SDK's asynchronous client, behind calls that block until a deadline."""

from __future__ import annotations

import asyncio
import concurrent.futures
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, Tool

from submilli.net import Deadline, NetError, Network, TransportError
from submilli.net.headers import checked_headers
from submilli.net.urls import parse_url
from submilli.packages.mcp.transport import GuardedTransport
from submilli.threads import in_background

T = TypeVar("T")
Action = Callable[[mcp.Client], Awaitable[T]]
Job = tuple[Action[Any], concurrent.futures.Future[Any]]

_GOODBYE_SECONDS = 0.3


class Connection:
    """Has a thread and a loop of its own, since the SDK's tasks must outlast each call.

    A failure raises a `NetError`, and closes the connection.
    """

    def __init__(self, network: Network, url: str, headers: Mapping[str, str]) -> None:
        self.closed = False
        self._url = parse_url(url)
        self._transport = GuardedTransport(network, self._url, checked_headers(headers.items()))
        self._jobs: asyncio.Queue[Job | None] = asyncio.Queue()
        self._outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()
        self._loop = asyncio.new_event_loop()
        self._serving = self._loop.create_task(self._serve())
        self._ended: concurrent.futures.Future[None] | None = None

    def list_tools(self, deadline: Deadline, max_bytes: int) -> list[Tool]:
        async def every_page(client: mcp.Client) -> list[Tool]:
            page = await client.list_tools()
            tools = page.tools
            while page.next_cursor:
                page = await client.list_tools(cursor=page.next_cursor)
                tools += page.tools
            return tools

        return self._request(every_page, deadline, max_bytes)

    def call_tool(
        self, name: str, args: dict[str, Any], deadline: Deadline, max_bytes: int
    ) -> CallToolResult:
        return self._request(lambda client: client.call_tool(name, args), deadline, max_bytes)

    def close(self) -> None:
        """Ends the server's session too, if the server is quick about it."""
        if not self.closed:
            self._end(self._jobs.put_nowait, None)

    def _request(self, action: Action[T], deadline: Deadline, max_bytes: int) -> T:
        outcome: concurrent.futures.Future[T] = concurrent.futures.Future()
        self._outcome = outcome
        self._transport.expect(max_bytes)
        self._tell(self._jobs.put_nowait, (action, outcome))
        self._ended = self._ended or in_background(self._run_loop)
        self._ended.add_done_callback(self._report_ending)
        try:
            return deadline.wait(outcome)
        except BaseException:
            self._end(self._serving.cancel)
            raise

    def _end(self, stop: Callable[..., object], *args: object) -> None:
        self.closed = True
        self._tell(stop, *args)
        if (
            self._ended is not None
            and concurrent.futures.wait([self._ended], _GOODBYE_SECONDS).not_done
        ):
            self._tell(self._serving.cancel)
        self._transport.shut()

    def _tell(self, callback: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has ended, which `_report_ending` tells.
            self._loop.call_soon_threadsafe(callback, *args)

    def _report_ending(self, ended: concurrent.futures.Future[None]) -> None:
        with suppress(concurrent.futures.InvalidStateError):  # Its answer came first.
            self._outcome.set_exception(self._explain(ended.exception()))

    def _explain(self, error: BaseException | None) -> NetError:
        if self._transport.failure is not None:
            return self._transport.failure
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        cause = error.message if isinstance(error, mcp.MCPError) else "the reply is not valid MCP"
        status = self._transport.status
        return TransportError(f"protocol failure: {cause}" + f" (HTTP {status})" * (status >= 300))

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_until_complete(self._serving)

    async def _serve(self) -> None:
        async with httpx2.AsyncClient(transport=self._transport, trust_env=False) as http:
            # The transport bounds replies, and the caller checks them against their types.
            streams = streamable_http_client(
                self._url.href, http_client=http, max_sse_event_size=None
            )
            async with mcp.Client(streams, cache=None, validate_tool_results=False) as client:
                while job := await self._jobs.get():
                    action, outcome = job
                    outcome.set_result(await action(client))
