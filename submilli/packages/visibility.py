"""Which libraries are worth showing to a model: those that the Blueprint lets a program use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from submilli import stdlib
from submilli.packages.library import MCP_SCOPE
from submilli.packages.source import SourceLibrary
from submilli.policy.capabilities import STANDARD, USED_BY_CODE

if TYPE_CHECKING:
    from submilli.packages.linker import Linker


class Importable(NamedTuple):
    name: str
    source: Literal["host", "registry", "mcp"]
    """A standard module, a Package, or an MCP server."""
    description: str
    declarations: Callable[[], str]
    """Raises `ImportRefused` for an MCP server that is unavailable."""


def visible(linker: Linker) -> dict[str, Importable]:
    """Packages and MCP servers, then modules. Filters and the order of rules play no part."""
    found = {}
    for name in linker.importable(linker.blueprint.packages):
        library = linker.libraries[name]
        source: Literal["mcp", "registry"] = "mcp" if name.startswith(MCP_SCOPE) else "registry"
        declarations: Callable[[], str] = library.declarations
        if isinstance(library, SourceLibrary):
            declarations = partial(library.declarations, linker)
        found[name] = Importable(name, source, library.description, declarations)
    for name in stdlib.NAMES:
        if _is_usable(name.removeprefix(stdlib.PREFIX), linker):
            found[name] = standard_module(name)
    return found


def standard_module(name: str) -> Importable:
    module = stdlib.find_module(name)
    assert module is not None
    return Importable(name, "host", module.description, lambda: module.declarations)


def _is_usable(module: str, linker: Linker) -> bool:
    blueprint = linker.blueprint
    is_open = blueprint.is_open
    match module:
        case "http" | "fs":
            return any(is_open(name) for name in STANDARD if name.startswith(f"{module}."))
        case "code":
            return any(map(is_open, USED_BY_CODE))
        case "llm":
            return is_open("llm.call") and bool(blueprint.llm_models or linker.has_own_models)
        case "embedding":
            return is_open("embedding.embed") and bool(blueprint.embedding_models)
        case "session":
            return is_open("session.read") and is_open("session.write")
        case "git":
            return blueprint.git is not None
    return module in ("crypto", "url", "uuid")
