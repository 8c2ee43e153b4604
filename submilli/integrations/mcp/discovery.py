"""The tools with which a model reads what it can import, and what the globals are."""

from __future__ import annotations

import asyncio

from pydantic import BaseModel, Field

from submilli.errors import PackageError
from submilli.integrations.mcp.tools import Nothing, Reply, ServedTool
from submilli.lang.builtins import find_global
from submilli.lang.builtins import listing as builtins
from submilli.lang.values.classes import Namespace
from submilli.packages import discovery
from submilli.packages.library import MCP_SCOPE
from submilli.packages.linker import Linker
from submilli.packages.visibility import visible
from submilli.runtime.session import Session
from submilli.suggestions import nearest

PACKAGE_SEARCH = "submilli__typescript__packages__search"
PACKAGE_DOCS = "submilli__typescript__packages__docs"
BUILTIN_LIST = "submilli__typescript__builtins__list"
BUILTIN_DOCS = "submilli__typescript__builtins__docs"

_MAX_SUGGESTED = 50


class Search(BaseModel):
    query: str = Field("", description="Part of a name or description. Empty lists everything.")


class PackageName(BaseModel):
    name: str = Field(description="The name to import, such as submilli:fs.")


class BuiltinNames(BaseModel):
    names: list[str] = Field(description="Globals or their members, such as Map or Map.get.")


def discovery_tools(session: Session) -> list[ServedTool]:
    linker = session.linker

    # On threads, since they load modules and may ask an MCP server for its tools.
    async def search(given: Search) -> Reply:
        return await asyncio.to_thread(_search, linker, given.query)

    async def docs(given: PackageName) -> Reply:
        return await asyncio.to_thread(_docs, linker, given.name)

    async def list_builtins(given: Nothing) -> Reply:
        return await asyncio.to_thread(_namespaces_and_types)

    async def builtin_docs(given: BuiltinNames) -> Reply:
        return {"results": [{"name": name, **_builtin(linker, name)} for name in given.names]}

    return [
        ServedTool(PACKAGE_SEARCH, "Find the libraries that a program can import.", Search, search),
        ServedTool(PACKAGE_DOCS, "Read a library's documentation and types.", PackageName, docs),
        ServedTool(BUILTIN_LIST, "List the globals, which need no import.", Nothing, list_builtins),
        ServedTool(BUILTIN_DOCS, "Read the declarations of globals.", BuiltinNames, builtin_docs),
    ]


def _namespaces_and_types() -> Reply:
    names = builtins.names()
    namespaces = [name for name in names if isinstance(find_global(name), Namespace)]
    return {"namespaces": namespaces, "types": [name for name in names if name not in namespaces]}


def _search(linker: Linker, query: str) -> Reply:
    if found := discovery.search(linker, query):
        fields = ("name", "description", "source")
        return {"results": [{field: getattr(each, field) for field in fields} for each in found]}
    names = list(visible(linker))
    omitted = len(names) - _MAX_SUGGESTED
    return {
        "results": [],
        "available_packages": names[:_MAX_SUGGESTED],
        "builtins": f"Globals need no import: list them with {BUILTIN_LIST}.",
        **({"available_packages_omitted": omitted} if omitted > 0 else {}),
    }


def _docs(linker: Linker, name: str) -> Reply:
    try:
        text = discovery.docs(linker, name)
    except PackageError as error:
        code = "unknown_mcp_server" if name.startswith(MCP_SCOPE) else "unknown_package"
        guess = error.nearest if isinstance(error, discovery.UnknownName) else None
        return _mistake(code, str(error), guess)
    library = visible(linker).get(name)
    if library is None:
        return _declared(name, "builtin", "A global, which needs no import.", text)
    return _declared(name, "host", library.description, text) if library.source == "host" else text


def _declared(name: str, source: str, description: str, text: str) -> Reply:
    return {"name": name, "source": source, "description": description, "declarations": text}


def _builtin(linker: Linker, name: str) -> dict[str, str]:
    if declaration := builtins.declaration(name):
        return {"declarations": declaration}
    if name in visible(linker):
        return _mistake("not_a_builtin", f"{name} is imported: read it with {PACKAGE_DOCS}", None)
    guess = nearest(name, builtins.names_beside(name))
    return _mistake("unknown_builtin", f"there is no global {name}", guess)


def _mistake(code: str, message: str, guess: str | None) -> dict[str, str]:
    return {"error": code, "message": message, **({"did_you_mean": guess} if guess else {})}
