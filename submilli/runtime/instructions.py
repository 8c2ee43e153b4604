"""What a model is told. The same Blueprint gives the same bytes, with no per-user value in them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.check import ImportRefused
from submilli.packages.library import MCP_SCOPE, TOOLS
from submilli.packages.visibility import Importable, visible

if TYPE_CHECKING:
    from submilli.packages.linker import Linker
    from submilli.policy import Blueprint
    from submilli.runtime.limits import Limits

_DECLARATION_START = re.compile(r"(?<!\*/\n)^(?=/\*\*|[A-Za-z])", re.MULTILINE)
_DECLARED = re.compile(r"^(?:export |declare )*(function|interface|type) ([\w$]+)", re.MULTILINE)
_CAPABILITY = re.compile(r"^(?:/\*| )\* @capability ([^\s{]+)", re.MULTILINE)
_ROOTS = {
    "ephemeral": "Files last for one program only.",
    "per_session": "Files last from one program of the session to the next.",
    "named": "Files are kept.",
}


class Instructions(NamedTuple):
    text: str
    is_complete: bool
    """Whether every library's declarations are in the text."""


def write_instructions(linker: Linker, limits: Limits, budget: int, look_up: str) -> Instructions:
    """Declarations get `budget` characters. `look_up` tells the model how to read the others."""
    blueprint = linker.blueprint
    libraries = visible(linker)
    shown, named = [], []
    for library in libraries.values():
        if not _can_be_called(library.name, blueprint):
            continue
        declarations = _declarations_within(budget, library, blueprint)
        if declarations is None:
            named.append(f"- `{library.name}`: {library.description}")
        elif declarations:
            budget -= len(declarations)
            shown.append(
                f"### {library.name}\n\n{library.description}\n\n```ts\n{declarations}\n```"
            )
    sections = [
        Path(__file__).with_suffix(".md").read_text("utf-8").strip(),
        "## The sandbox",
        "\n".join(f"- {fact}" for fact in _facts(blueprint, limits, libraries)),
        "## What you can import",
        *shown,
        *([f"### Described elsewhere\n\n{look_up}", "\n".join(named)] if named else []),
    ]
    return Instructions("\n\n".join(sections), not named)


def allowed_declarations(library: Importable, blueprint: Blueprint) -> str:
    """Without the functions that no rule can allow, and the types that only those use."""
    text = library.declarations()
    blocks = [block for block in _DECLARATION_START.split(text) if not block.startswith("//")]
    kept = [block for block in blocks if not _is_closed(block, blueprint)]
    if len(kept) < len(blocks):
        kept = _without_unused_types(kept)
    return _without_tags("".join(kept)).strip()


def _without_tags(text: str) -> str:
    """A model has no use for `@capability` lines, and pays for each token."""
    text = re.sub(r"(?m)^ *(?:\* @capability .*|/\*\* @capability .*\*/)(?:\n|\Z)", "", text)
    text = re.sub(r"(?m)^ */\*\*\n *\*/\n", "", text)
    return re.sub(r"(?m)^( */\*\*)\n *\*( .*)\n *\*/$", r"\1\2 */", text)


def _can_be_called(name: str, blueprint: Blueprint) -> bool:
    if name.startswith(MCP_SCOPE):
        return blueprint.is_open(f"mcp.{name.removeprefix(MCP_SCOPE)}")
    return name != TOOLS or blueprint.is_open("tools.call")


def _declarations_within(budget: int, library: Importable, blueprint: Blueprint) -> str | None:
    if budget <= 0 or _differs_by_user(library, blueprint):
        return None
    try:
        declarations = allowed_declarations(library, blueprint)
    except ImportRefused:
        return None
    return declarations if len(declarations) <= budget else None


def _differs_by_user(library: Importable, blueprint: Blueprint) -> bool:
    if library.source != "mcp":
        return False
    from submilli.packages.mcp import secrets_of

    server = blueprint.mcp[library.name.removeprefix(MCP_SCOPE)]
    return any(blueprint.secrets[name].store is None for name in secrets_of(server))


def _is_closed(block: str, blueprint: Blueprint) -> bool:
    declared, capabilities = _DECLARED.search(block), _CAPABILITY.findall(block)
    is_gated_function = declared and declared[1] == "function" and capabilities
    return bool(is_gated_function) and not any(map(blueprint.is_open, capabilities))


def _without_unused_types(blocks: list[str]) -> list[str]:
    types: dict[str, str] = {}
    for block in blocks:
        if (declared := _DECLARED.search(block)) and declared[1] != "function":
            types[declared[2]] = block
    reached = [block for block in blocks if block not in types.values()]
    for block in reached:
        reached += [types.pop(word) for word in re.findall(r"[\w$]+", block) if word in types]
    return [block for block in blocks if block not in types.values()]


def _facts(blueprint: Blueprint, limits: Limits, libraries: Container[str]) -> Iterator[str]:
    yield (
        f"A program may take {limits.timeout:g} s, {limits.fuel:,} steps and "
        f"{limits.memory:,} bytes of memory."
    )
    vfs = blueprint.vfs
    if "submilli:fs" in libraries and vfs.mode != "none":
        size = (
            ""
            if vfs.mode == "named"
            else f" They may take {vfs.size_limit or limits.disk:,} bytes."
        )
        yield _ROOTS[vfs.mode] + (" They are read-only." if vfs.access == "read_only" else size)
        for mount in vfs.mounts:
            kind = "read-only" if mount.access == "read_only" else "kept"
            yield f"The files under `{mount.path}` are {kind}."
    else:
        yield "There are no files."
    yield _network(blueprint)
    if "submilli:llm" in libraries:
        yield "`models()` of `submilli:llm` lists the models that you may call."


def _network(blueprint: Blueprint) -> str:
    rules = [
        rule
        for rule in blueprint.permissions.get("main", ())
        if rule.capability.startswith("http.") and rule.action != "deny"
    ]
    if blueprint.default == "deny" and not rules:
        return "A program cannot make HTTP requests itself."
    tests = [
        comparison
        for rule in rules
        if rule.filter is not None
        for comparison, negated in rule.filter.tree.comparisons()
        if comparison.field == ("host",) and comparison.operator != "!=" and not negated
    ]
    hosts = [t.value for t in tests if t.operator != "matches" and isinstance(t.value, str)]
    all_are_named = len(hosts) == len(tests) and all(rule.pins("host") for rule in rules)
    if blueprint.default == "deny" and all_are_named:
        return f"HTTP requests can reach only {', '.join(sorted(set(hosts)))}."
    return "HTTP requests reach the hosts that the policy allows."
