"""The `permissions` block: each caller's rules, and what their filters refer to."""

from collections.abc import Collection
from typing import get_args

from submilli.policy.blueprint import Action, Blueprint, Rule
from submilli.policy.errors import BlueprintError
from submilli.policy.filters import Filter
from submilli.policy.loading.document import Node
from submilli.policy.loading.values import (
    Fields,
    check_declared,
    filled_text,
    items,
    key_error,
    one_of,
    text,
)
from submilli.suggestions import choices

_CODE = "invalid_permissions"
_action = one_of("action", get_args(Action))


def read_rules(caller: str, node: Node, blueprint: Blueprint) -> tuple[Rule, ...]:
    if not caller.strip():
        raise key_error(
            node, "a caller may not be empty", "write `main` or a Package's name", _CODE
        )
    _check_quotes(node.key or node, caller)
    return tuple(_rule(item, index, blueprint) for index, item in enumerate(items(node)))


def _rule(node: Node, index: int, blueprint: Blueprint) -> Rule:
    fields = Fields(node, "capability", "action", "filter", "name")
    capability = filled_text(fields["capability"], _CODE)
    _check_quotes(fields["capability"], capability)
    if capability.startswith("mcp."):
        _check_server(fields["capability"], blueprint)
    return Rule(
        capability,
        _action(fields["action"]),
        fields.get("filter", lambda value: _filter(value, capability, blueprint)),
        fields.get("name", lambda value: filled_text(value, _CODE)),
        index,
    )


def _check_quotes(node: Node, name: str) -> None:
    if name.startswith(("“", "‘", "„")):
        raise node.error("curly quotes would be part of this name", "use straight quotes", _CODE)


def _check_server(node: Node, blueprint: Blueprint) -> None:
    name = text(node).removeprefix("mcp.")
    if name in blueprint.mcp:
        return
    server, slash, tool = name.partition("/")
    if slash:
        fix = f'write `capability: mcp.{server}` with `filter: tool == "{tool}"`'
        raise node.error("a capability cannot name an MCP tool", fix, "invalid_mcp")
    fix = f"declare it under `mcp:`; {choices(name, blueprint.mcp, 'declared servers')}"
    raise node.error(f"the MCP server `{name}` is not declared", fix, "invalid_mcp")


def _filter(node: Node, capability: str, blueprint: Blueprint) -> Filter:
    written = text(node)
    try:
        parsed = Filter.parse(written)
    except BlueprintError as error:
        raise _placed(error, node) from None
    for comparison, _ in parsed.tree.comparisons():
        for name in comparison.variables:
            check_declared(node, "variable", name, blueprint.variables, "invalid_variables")
        model = comparison.value
        if comparison.field == ("model",) and comparison.operator == "==" and type(model) is str:
            if capability == "llm.call":
                _check_model(node, model, blueprint.llm_models, "llm")
            elif capability == "embedding.embed":
                _check_model(node, model, blueprint.embedding_models, "embedding")
    return parsed


def _check_model(node: Node, name: str, declared: Collection[str], block: str) -> None:
    if name not in declared:
        fix = f"declare it under `{block}.models`; {choices(name, declared, 'declared models')}"
        raise node.error(f"the model `{name}` is not declared", fix, f"invalid_{block}")


def _placed(error: BlueprintError, node: Node) -> BlueprintError:
    """A filter's own error, placed in the file: at the very character, if YAML left it as it is."""
    placed = node.error(error.message, error.fix)
    assert error.excerpt is not None
    line, column = error.excerpt
    start = node.source.text.find(line, node.start, node.end) if node.source else -1
    if node.source is None or start < 0:
        placed.excerpt = error.excerpt
    else:
        exact = node.source.error(start + column, "", None)
        placed.line, placed.column, placed.excerpt = exact.line, exact.column, exact.excerpt
    return placed
