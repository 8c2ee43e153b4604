import pytest

from submilli import Blueprint
from submilli.policy.foresight import can_allow


@pytest.mark.parametrize(
    ("rules", "known", "expected"),
    [
        ([], {}, False),
        (["allow n < 5"], {}, True),
        (["allow n < 5"], {"n": 9}, False),
        (["ask-human n < ${vars.cap}"], {"n": 9}, True),
        (["allow n < 5 and m == 1"], {"n": 9}, False),
        (["allow n < 5 or m == 1"], {"n": 9}, True),
        (["deny m == 1", "allow n > 5"], {"n": 9}, True),
        (["deny not n < 5 or not m == 1", "allow n > 5"], {"n": 9}, False),
        (['allow path == "/w/a"'], {"path": "a"}, True),
    ],
)
def test_only_a_certain_denial_rules_a_call_out(rules, known, expected):
    parts = (rule.split(" ", 1) for rule in rules)
    main = [{"capability": "fs.read", "action": action, "filter": test} for action, test in parts]
    data = {"name": "x", "variables": {"cap": {}}, "permissions": {"main": main}}
    assert can_allow(Blueprint.from_dict(data), "main", "fs.read", known) is expected


def test_no_default_gives_the_program_a_secret():
    blueprint = Blueprint.parse("name: x\ndefault: allow")
    assert can_allow(blueprint, "@a/b", "secrets.get", {})
    assert not can_allow(blueprint, "main", "secrets.get", {})
