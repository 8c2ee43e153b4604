"""Capabilities and the fields they report: the standard ones, and those of Packages."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from attrs import evolve, frozen

from submilli.policy.blueprint import Blueprint


@frozen
class Field:
    """Something that a filter can test. Only some calls report an `optional` one."""

    name: str
    type: str = "unknown"
    optional: bool = False
    description: str = ""


@frozen
class Capability:
    """`fields` is `None` when they are not known, and then no filter is refused."""

    name: str
    summary: str = ""
    fields: tuple[Field, ...] | None = ()


@frozen
class Requirement:
    """A call that a Package makes itself, with the narrowest filter that is known to cover it."""

    capability: str
    filter: str | None = None


@frozen
class PackageFacts:
    name: str
    provides: tuple[Capability, ...] = ()
    requires: tuple[Requirement, ...] = ()
    dependencies: tuple[str, ...] = ()


FindPackage = Callable[[str], PackageFacts | None]


def _capability(name: str, summary: str, fields: str) -> Capability:
    """`fields` is written as in TypeScript: `path: string, length?: number`."""
    pairs = (each.split(": ") for each in fields.split(", "))
    return Capability(
        name, summary, tuple(Field(key.rstrip("?"), kind, key[-1] == "?") for key, kind in pairs)
    )


_HTTP_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_HTTP = "host: string, path: string, body_size?: number, timeout_ms?: number"
_TREE = "path: string, recursive: boolean"
_REMOTE = "path: string, remoteName: string, remote: string, branch: string"
_TABLE = (
    (
        "fs.read",
        "Read a file.",
        "path: string, length?: number, chunkSize?: number, recursive?: boolean",
    ),
    (
        "fs.write",
        "Create, replace or add to a file.",
        "path: string, length?: number, max_bytes?: number, diff?: string",
    ),
    ("fs.stat", "Learn whether a path exists, and its size.", "path: string, recursive?: boolean"),
    ("fs.list", "List a directory.", _TREE),
    ("fs.mkdir", "Make a directory.", _TREE),
    ("fs.remove", "Delete a file or directory.", _TREE),
    ("fs.move", "Move a file or directory.", "from: string, to: string"),
    ("fs.copy", "Copy a file or directory.", "from: string, to: string, recursive: boolean"),
    *((f"http.{name.lower()}", f"Send an HTTP {name} request.", _HTTP) for name in _HTTP_METHODS),
    ("http.request", "Call `request`, with any method.", f"{_HTTP}, method: string"),
    (
        "http.download",
        "Save a URL to a file; needs `fs.write` too.",
        "host: string, url_path: string, vfs_path: string, max_bytes: number, "
        "overwrite: boolean, decompress: boolean",
    ),
    ("git.init", "Create a repository.", "path: string"),
    ("git.clone", "Clone a repository.", _REMOTE),
    ("git.fetch", "Fetch or pull from a remote.", _REMOTE),
    ("git.commit", "Commit to a branch.", "path: string, branch: string"),
    ("llm.call", "Prompt a language model.", "model: string, prompt_count: number"),
    ("embedding.embed", "Turn texts into vectors.", "model: string, input_count: number"),
    ("secrets.get", "Read a secret; for Packages only.", "name: string"),
    ("session.read", "Read a value of the session's state.", "key: string"),
    ("session.write", "Set a value of the session's state.", "key: string"),
    ("session.remove", "Delete a value of the session's state.", "key: string"),
    ("session.list", "List the keys of the session's state.", "prefix: string"),
    ("tools.call", "Call one of the host's tools.", "tool: string, args: object"),
)

STANDARD: Mapping[str, Capability] = MappingProxyType({row[0]: _capability(*row) for row in _TABLE})

USED_BY_CODE = ("fs.read", "fs.write", "fs.stat", "fs.list")
"""`submilli:code` has no capabilities of its own."""

# Rules for these are valid, though no function of the standard library checks them.
_RESERVED = (
    _capability("variables.get", "", "name: string"),
    _capability("session.finalize", "", "key: string"),
)


def mcp_capability(server: str) -> Capability:
    fields = "tool: string, transport: string, args: object"
    return _capability(f"mcp.{server}", f"Call a tool of the MCP server `{server}`.", fields)


def reachable_packages(names: Iterable[str], find: FindPackage) -> dict[str, PackageFacts | None]:
    """These Packages and all that they depend on. One that is not installed maps to `None`."""
    found: dict[str, PackageFacts | None] = {}
    pending = list(names)
    for name in pending:
        if name not in found:
            facts = found[name] = find(name)
            pending += facts.dependencies if facts else ()
    return found


def known_capabilities(
    blueprint: Blueprint, packages: Iterable[PackageFacts | None]
) -> dict[str, Capability]:
    """Everything that a rule can name. Where two provide one name, their fields add up."""
    known = dict(STANDARD)
    provided = (each for facts in packages if facts for each in facts.provides)
    for capability in (*_RESERVED, *map(mcp_capability, blueprint.mcp), *provided):
        earlier = known.get(capability.name)
        known[capability.name] = _merged(earlier, capability) if earlier else capability
    return known


def _merged(first: Capability, second: Capability) -> Capability:
    if first.fields is None or second.fields is None:
        return evolve(first, fields=None)
    taken = {each.name for each in first.fields}
    added = tuple(each for each in second.fields if each.name not in taken)
    return evolve(first, fields=first.fields + added)
