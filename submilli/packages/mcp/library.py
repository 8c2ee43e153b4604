"""One MCP server as the Package `@mcp/<name>`."""

from __future__ import annotations

import logging
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from submilli.errors import PackageError
from submilli.lang.builtins.json import parse as parse_json
from submilli.lang.check import ImportRefused
from submilli.lang.utf16 import to_units
from submilli.lang.values.errors import Thrown, error, shorten
from submilli.lang.values.hostdata import to_host
from submilli.net import BlockedAddress, Deadline, NetError, Network, TooLarge
from submilli.packages.library import MCP_SCOPE, Library, Linked
from submilli.packages.python.tools import Tool, Toolbox
from submilli.policy import Secrets, SecretUnavailable
from submilli.policy.capabilities import PackageFacts
from submilli.stdlib.context import SessionRun
from submilli.stdlib.outbound import MAX_BODY_BYTES, REQUEST_FUEL, deadline_for

if TYPE_CHECKING:
    from mcp.types import CallToolResult

    from submilli.packages.linker import Linker
    from submilli.packages.mcp.connection import Connection
    from submilli.policy.services import McpServer

DISCOVERY_SECONDS = 10
CALL_SECONDS = 60
_SHORTEST_CREDENTIAL = 4

_log = logging.getLogger("submilli")


class _Connections(dict[str, "Connection"]):
    """A run's open connections, by Package."""


class McpLibrary(Library):
    """`secrets` serve discovery. A call uses those of its own session."""

    def __init__(self, key: str, server: McpServer, network: Network, secrets: Secrets) -> None:
        super().__init__(MCP_SCOPE + key, f"The tools of the MCP server {key}.")
        self._key = key
        self._server = server
        self._network = network
        self._secrets = secrets
        self._toolbox: Toolbox | None = None

    def facts(self) -> PackageFacts:
        return PackageFacts(self.name)

    def declarations(self) -> str:
        toolbox = self._tools()
        return toolbox.declarations(f"The MCP server {self._key}: {len(toolbox.functions)} tools.")

    def prepare(self, poll: Callable[[], object]) -> None:
        self._tools(poll)

    def compile(self, linker: Linker) -> Linked:
        return self._tools().link(self.name, self.description, self._perform)

    # Discovery

    def _tools(self, poll: Callable[[], object] | None = None) -> Toolbox:
        """Only a success is remembered, so a server that comes back is found again."""
        if self._toolbox is None:
            self._toolbox = self._discover(Deadline(DISCOVERY_SECONDS, poll))
        return self._toolbox

    def _discover(self, deadline: Deadline) -> Toolbox:
        if self._server.oauth:
            raise self._unavailable("OAuth is not supported yet; give it a token in `headers`")
        if find_spec("mcp") is None:
            raise self._unavailable("the extra `submilli-embedded[mcp]` is not installed")
        try:
            connection = self._connect(self._secrets)
            try:
                toolbox = Toolbox(map(Tool, connection.list_tools(deadline, MAX_BODY_BYTES)))
            finally:
                connection.close()
        except (NetError, SecretUnavailable, PackageError) as failure:
            raise self._unavailable(self._clean(str(failure), self._secrets)) from None
        for tool in toolbox.displaced:
            _log.warning("%s: the tool %r is left out: another has its name", self.name, tool.name)
        if untyped := sum(tool.result is None for tool in toolbox.functions.values()):
            _log.warning("%s: tools that return `unknown`: %d", self.name, untyped)
        return toolbox

    def _unavailable(self, reason: str) -> ImportRefused:
        message = f"the MCP server {self.name} is unavailable: {shorten(reason, 500)}"
        _log.warning("%s", message)
        return ImportRefused(message, "do without it, or tell the user")

    # Calls

    def _perform(self, run: SessionRun, tool: Tool, args: dict[str, Any]) -> object:
        capability, label = f"mcp.{self._key}", f"{self.name}.{tool.name}"
        context = {"tool": tool.name, "transport": "streamable_http", "args": args}
        run.check(capability, **context)
        run.meter.spend(REQUEST_FUEL)
        secrets = run.bindings.secrets
        try:
            reply = self._call(run, tool.name, args)
        except (NetError, SecretUnavailable) as failure:
            reason = self._clean(str(failure), secrets)
            if isinstance(failure, BlockedAddress):
                run.refuse(capability, context, "egress_guard", reason)
            raise error(f"{label}: {reason}") from None
        texts = [part.text for part in reply.content if part.type == "text"]
        if reply.is_error:
            reason = self._clean("\n".join(texts), secrets) or "it gave no reason"
            raise error(f"{label}: the tool failed: {reason}")
        if reply.structured_content is not None:
            return reply.structured_content
        if len(texts) == 1:
            return _json_or_text(run, texts[0])
        return "\n".join(texts) if texts else None

    def _call(self, run: SessionRun, tool: str, args: dict[str, Any]) -> CallToolResult:
        connections = run.cache(_Connections)
        connection = connections.get(self.name)
        if connection is None or connection.closed:
            if connection is None:
                run.on_exit(lambda: connections[self.name].close())
            connection = connections[self.name] = self._connect(run.bindings.secrets)
        room = min(MAX_BODY_BYTES, run.meter.free_memory(run.meter.memory_limit // 2))
        try:
            return connection.call_tool(tool, args, deadline_for(run, CALL_SECONDS), room)
        except TooLarge:
            if room < MAX_BODY_BYTES:
                run.meter.allocate(run.meter.memory_limit + 1)
            raise

    def _connect(self, secrets: Secrets) -> Connection:
        from submilli.packages.mcp.connection import Connection

        headers = {name: secrets.expand(value) for name, value in self._server.headers.items()}
        return Connection(self._network, self._server.url, headers)

    def _clean(self, text: str, secrets: Secrets) -> str:
        """A server may quote the headers that it was sent, and some are written out in the file."""
        text = secrets.mask(text)
        for value in self._server.headers.values():
            if len(credential := value.rpartition(" ")[2]) >= _SHORTEST_CREDENTIAL:
                text = text.replace(credential, "[header]")
        return text


def _json_or_text(run: SessionRun, text: str) -> object:
    try:
        return to_host(run, parse_json(run, to_units(text)))
    except Thrown:
        return text
