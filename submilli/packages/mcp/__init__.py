"""A Blueprint's MCP servers as Packages. The SDK is imported when one is first contacted."""

from __future__ import annotations

from collections.abc import Collection

from submilli.net import Network
from submilli.packages.library import Library
from submilli.packages.mcp.library import McpLibrary
from submilli.policy import Blueprint, Secrets
from submilli.policy.references import SECRET
from submilli.policy.services import McpServer


def secrets_of(server: McpServer) -> list[str]:
    """The names of the secrets in its headers."""
    return SECRET.findall(" ".join(server.headers.values()))


def mcp_libraries(
    blueprint: Blueprint,
    network: Network | None,
    secrets: Secrets,
    using: Collection[str] | None = None,
) -> dict[str, Library]:
    """Every server, or only those whose headers hold one of the secrets in `using`."""
    libraries: dict[str, Library] = {}
    for name, server in blueprint.mcp.items():
        if using is None or any(secret in using for secret in secrets_of(server)):
            library = McpLibrary(name, server, network or Network(), secrets)
            libraries[library.name] = library
    return libraries
