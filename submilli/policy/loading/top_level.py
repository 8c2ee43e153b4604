"""The top level of a Blueprint, with its variables, secrets and Packages."""

import re
from collections.abc import Mapping
from typing import get_args

from attrs import evolve

from submilli.policy.blueprint import PACKAGE_NAME, Blueprint, Default, Secret, Variable, Vfs
from submilli.policy.loading.document import Node
from submilli.policy.loading.permissions import read_rules
from submilli.policy.loading.values import (
    Fields,
    boolean,
    duration,
    filled_text,
    items,
    key_error,
    one_of,
    text,
)
from submilli.policy.loading.vfs import read_vfs
from submilli.suggestions import choices

_KEYS = (
    *("kind", "name", "allow_insecure_http"),
    *("idle_timeout", "tool_call_timeout", "admin_approval_timeout"),
    *("vfs", "secrets", "variables", "packages", "auth_proxy", "git"),
    *("default", "permissions", "mcp", "llm", "embedding"),
)
_DEFAULTS = Blueprint(name="")


def read_blueprint(document: Node) -> Blueprint:
    fields = Fields(document, *_KEYS)
    fields.get("kind", one_of("kind", ["blueprint"], "invalid_kind"))
    name = _name(fields["name"])
    variables = fields.each("variables", _variable)
    _check_aliases(document, variables)
    blueprint = Blueprint(
        name=name,
        allow_insecure_http=fields.get("allow_insecure_http", boolean, False),
        idle_timeout=fields.get("idle_timeout", duration, _DEFAULTS.idle_timeout),
        tool_call_timeout=fields.get("tool_call_timeout", _wait, _DEFAULTS.tool_call_timeout),
        admin_approval_timeout=fields.get(
            "admin_approval_timeout", duration, _DEFAULTS.admin_approval_timeout
        ),
        vfs=fields.get("vfs", lambda node: read_vfs(node, variables), Vfs()),
        secrets=fields.each("secrets", _secret),
        variables=variables,
        packages=fields.get("packages", _packages, ()),
        default=fields.get("default", one_of("default", get_args(Default)), _DEFAULTS.default),
        document=document,
    )
    if any(key in fields for key in ("auth_proxy", "git", "mcp")):
        from submilli.policy.loading.services import read_services

        blueprint = read_services(fields, blueprint)
    if "llm" in fields or "embedding" in fields:
        from submilli.policy.loading.models import read_models

        blueprint = read_models(fields, blueprint)
    permissions = fields.each("permissions", lambda key, node: read_rules(key, node, blueprint))
    return evolve(blueprint, permissions=permissions)


def _name(node: Node) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]+", text(node)):
        fix = "use only ASCII letters, digits, `_` and `-`"
        raise node.error(f"`{text(node)}` is not a valid name", fix, "invalid_name")
    return text(node)


def _wait(node: Node) -> int:
    if duration(node) == 0:
        raise node.error("this duration must be above 0", "write at least `1s`")
    return duration(node)


def _variable(name: str, node: Node) -> Variable:
    if not name:
        raise key_error(node, "a variable needs a name", None, "invalid_variables")
    fields = Fields(node, "required", "default", "alias", "description", "example")
    variable = Variable(
        required=fields.get("required", boolean, False),
        default=fields.get("default", text),
        alias=fields.get("alias", text),
        description=fields.get("description", text),
        example=fields.get("example", text),
    )
    if variable.default is not None and (variable.required or variable.alias is not None):
        other = "`required: true`" if variable.required else "`alias`"
        message = f"`default` cannot go with {other}"
        raise fields["default"].error(message, "remove one of them", "invalid_variables")
    return variable


def _check_aliases(document: Node, variables: Mapping[str, Variable]) -> None:
    sound: set[str] = set()
    for name in variables:
        chain = {name: None}
        while name not in sound and (target := variables[name].alias) is not None:
            node = document.nearest(("variables", name, "alias"))
            if target not in variables:
                fix = choices(target, variables, "declared variables")
                raise node.error(f"`{target}` is not a declared variable", fix, "invalid_variables")
            if target in chain:
                message = f"aliases form a cycle: {' -> '.join([*chain, target])}"
                raise node.error(message, "remove one `alias`", "invalid_variables")
            chain[name := target] = None
        sound.update(chain)


def _secret(name: str, node: Node) -> Secret:
    fields = Fields(node, "store", "harness")
    if not name or len(fields.written) != 1:
        fix = "write either `store: KEY` or `harness: {}` under its name"
        raise key_error(node, "a secret needs a name and exactly one source", fix)
    if "store" in fields.written:
        return Secret(store=filled_text(fields["store"], "parse_error"))
    harness = Fields(fields.written["harness"], "required")
    return Secret(required=harness.get("required", boolean, False))


def _packages(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, dict):
        written = [(name, value.key or value) for name, value in node.value.items()]
    else:
        written = [(text(item), item) for item in items(node)]
    names: dict[str, None] = {}
    for name, place in written:
        if name in names:
            raise place.error(f"`{name}` is listed twice", "remove one entry")
        if fix := _package_fix(name):
            raise place.error(f"`{name}` cannot be listed as a Package", fix, "invalid_packages")
        names[name] = None
    return tuple(names)


def _package_fix(name: str) -> str | None:
    if name.startswith("submilli:"):
        return "remove it: the standard library needs no entry, only rules"
    if name.startswith("@mcp/"):
        return "remove it, and declare the server under `mcp:`"
    if not re.fullmatch(PACKAGE_NAME, name):
        return "write `@org/name`, with no version"
    return None
