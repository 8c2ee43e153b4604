"""The tools with which a model reads what it can import, and what the globals are."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable

from pydantic import BaseModel, Field

from submilli.errors import PackageError
from submilli.integrations.mcp.tools import Reply, ServedTool
from submilli.lang.builtins import listing as builtins
from submilli.lang.check import ImportRefused
from submilli.packages.discovery import Catalog
from submilli.packages.library import MCP_SCOPE
from submilli.policy.errors import nearest
from submilli.runtime.session import Session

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


class Nothing(BaseModel):
    pass


def discovery_tools(session: Session) -> list[ServedTool]:
    catalog = Catalog(session.linker)

    # On threads, since an MCP server may have to be asked for its tools.
    async def search(given: Search) -> Reply:
        return await asyncio.to_thread(_search, catalog, given.query)

    async def docs(given: PackageName) -> Reply:
        return await asyncio.to_thread(_docs, catalog, given.name)

    async def list_builtins(given: Nothing) -> Reply:
        names = builtins.names()
        return {
            "namespaces": [name for name in names if builtins.is_namespace(name)],
            "types": [name for name in names if not builtins.is_namespace(name)],
        }

    async def builtin_docs(given: BuiltinNames) -> Reply:
        return {"results": [{"name": name, **_builtin(catalog, name)} for name in given.names]}

    return [
        ServedTool(PACKAGE_SEARCH, "Find the libraries that a program can import.", Search, search),
        ServedTool(PACKAGE_DOCS, "Read a library's documentation and types.", PackageName, docs),
        ServedTool(BUILTIN_LIST, "List the globals, which need no import.", Nothing, list_builtins),
        ServedTool(BUILTIN_DOCS, "Read the declarations of globals.", BuiltinNames, builtin_docs),
    ]


def _search(catalog: Catalog, query: str) -> Reply:
    if found := catalog.search(query):
        fields = ("name", "description", "source")
        return {"results": [{field: getattr(each, field) for field in fields} for each in found]}
    names = [entry.name for entry in catalog.entries()]
    omitted = len(names) - _MAX_SUGGESTED
    return {
        "results": [],
        "available_packages": names[:_MAX_SUGGESTED],
        "builtins": f"Globals need no import: list them with {BUILTIN_LIST}.",
        **({"available_packages_omitted": omitted} if omitted > 0 else {}),
    }


def _docs(catalog: Catalog, name: str) -> Reply:
    entries = {entry.name: entry for entry in catalog.entries()}
    if entry := entries.get(name):
        if entry.source == "host":
            return _declared(name, "host", entry.description, catalog.declarations(name))
        try:
            return catalog.docs(name)
        except (ImportRefused, PackageError) as refusal:
            return _unknown(name, str(refusal), ())
    if declaration := builtins.declaration(name):
        return _declared(name, "builtin", "A global, which needs no import.", declaration)
    return _unknown(name, f"{name} cannot be imported here: see {PACKAGE_SEARCH}", entries)


def _declared(name: str, source: str, description: str, text: str) -> Reply:
    return {"name": name, "source": source, "description": description, "declarations": text}


def _unknown(name: str, message: str, known: Iterable[str]) -> Reply:
    code = "unknown_mcp_server" if name.startswith(MCP_SCOPE) else "unknown_package"
    return _mistake(code, message, nearest(name, known))


def _builtin(catalog: Catalog, name: str) -> dict[str, str]:
    if declaration := builtins.declaration(name):
        return {"declarations": declaration}
    if any(entry.name == name for entry in catalog.entries()):
        return _mistake("not_a_builtin", f"{name} is imported: read it with {PACKAGE_DOCS}", None)
    return _mistake(
        "unknown_builtin", f"there is no global {name}", nearest(name, builtins.names())
    )


def _mistake(code: str, message: str, guess: str | None) -> dict[str, str]:
    return {"error": code, "message": message, **({"did_you_mean": guess} if guess else {})}
