"""Programs that use `submilli:fs` and `submilli:code` on a host directory."""

import json

import submilli
from tests import support

IMPORTS = 'import * as fs from "submilli:fs"; import * as code from "submilli:code";'
CAPABILITIES = [
    f"fs.{name}" for name in ["read", "write", "stat", "list", "mkdir", "remove", "move", "copy"]
]


def blueprint(*rules, **keys):
    """Allows all of `fs`, after `rules`: each an action, a capability and a filter."""
    first = [dict(zip(("action", "capability", "filter"), rule, strict=False)) for rule in rules]
    rest = [{"capability": name, "action": "allow"} for name in CAPABILITIES]
    document = {"name": "test", "permissions": {"main": first + rest}, **keys}
    return submilli.Blueprint.from_dict(document)


def call(function, *arguments):
    return f"{function}({json.dumps(arguments)[1:-1]})"


def run(root, body, policy=None, **options):
    return support.run(IMPORTS + body, policy or blueprint(), root=root, **options)


def value(root, expression, policy=None, **options):
    body = f"{IMPORTS} return {expression};"
    return support.value_of(body, policy or blueprint(), root=root, **options)


def failure(root, body, policy=None, **options):
    """The error, which may hold no host path."""
    error = support.error_of(IMPORTS + body, policy or blueprint(), root=root, **options)
    assert str(root) not in str(error)
    return error
