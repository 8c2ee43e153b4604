"""Runs programs against the Python Package `@t/p`, which they know as `p`."""

import submilli
from tests import support


def blueprint(*rules, **keys):
    """Each rule is an action and a filter for the capability `t/do`, or a whole rule."""
    main = [
        rule
        if isinstance(rule, dict)
        else {"capability": "t/do", "action": rule[0], "filter": rule[1]}
        for rule in rules
    ]
    data = {"name": "test", "packages": ["@t/p"], "permissions": {"main": main}, **keys}
    return submilli.Blueprint.from_dict(data)


def run(package, body, policy=None, **options):
    return support.run(f'import * as p from "@t/p"; {body}', policy, packages=[package], **options)


ALLOW = ("allow", None)
