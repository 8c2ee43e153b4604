import pytest

from submilli import Blueprint
from submilli.policy.capabilities import Capability, Field, PackageFacts, Requirement
from submilli.policy.lint import lint

BILLING = PackageFacts(
    "@a/billing",
    provides=(Capability("a/pay", fields=(Field("amount"),)),),
    requires=(
        Requirement("http.post", 'host == "a.test"'),
        Requirement("http.post"),
        Requirement("secrets.get", 'name == "KEY"'),
        Requirement("session.read", "key == ${vars.tenant}"),
    ),
)
MODELS = "llm: {providers: {p: {type: openai}}, models: {m: {provider: p}}}"
GIT = "git: {identity: {name: n, email: e}}"


def findings(*rules, more="", **options):
    """Each rule is `action capability` or `action capability filter`."""
    lines = [
        "  - {{action: {}, capability: '{}', filter: '{}'}}".format(*rule.split(" ", 2))
        if rule.count(" ") > 1
        else "  - {{action: {}, capability: '{}'}}".format(*rule.split())
        for rule in rules
    ]
    text = "\n".join(["name: x", "permissions:", "  main:", *lines, more])
    return lint(Blueprint.parse(text), {BILLING.name: BILLING}.get, **options)


@pytest.mark.parametrize(
    ("rules", "more", "codes"),
    [
        ([], "", ""),
        ([], "default: allow", "default_not_deny"),
        ([], "default: ask-human", "default_not_deny"),
        (["allow secrets.get"], "", "never_for_main"),
        (["allow session.finalize"], "", ""),
        (["allow fs.read", "deny fs.read"], "", "unreachable_rule"),
        (["allow fs.raed", "allow fs.*"], "", "unknown_capability unknown_capability"),
        (["allow fs.read size > 1"], "", "invalid_permissions"),
        (["ask-human session.read"], "", ""),
        (["ask-human session.read", "allow session.list"], "", "cannot_wait"),
        (["ask-human llm.call"], MODELS, "cannot_wait"),
        (["ask-human llm.call prompt_count > 5"], MODELS, ""),
        (["allow git.clone"], "", "untested_field"),
        (['allow git.clone remote == "r" or path == "/a"'], "", "untested_field"),
        (['allow fs.copy from glob "/a/*"'], "", "untested_field"),
        (['deny fs.copy to glob "/b/*"', 'allow fs.copy from glob "/a/*"'], "", ""),
        (["deny fs.write length > 5"], "", "lapsing_guard"),
        (["allow fs.write not length > 5"], "", "lapsing_guard"),
        (["allow fs.write length <= 5"], "", ""),
        (["deny fs.read path == ${vars.b}"], "variables: {a: {}, b: {alias: a}}", "lapsing_guard"),
        (["deny fs.read path == ${vars.a}"], "variables: {a: {required: true}}", ""),
        (['allow http.get host glob "*a.test"'], "", "loose_host"),
        (['allow http.get host glob "a.*"'], "", "loose_host"),
        (['allow http.get host glob "*.a.test"'], "", ""),
        (['allow http.get host matches "^a|b$"'], "", "loose_host"),
        ([r'allow http.get host matches "(?i)^(a|b)[.]test\z"'], "", ""),
        (['deny http.get host matches "a"'], "", ""),
        ([], "  - {capability: fs.read, action: allow, filter: }", "blank_filter"),
        (
            [],
            "  - {capability: fs.read, action: allow, name: n}\n" * 2,
            "repeated_name unreachable_rule",
        ),
        (['allow fs.read path == "/a"'], GIT, "git_reaches_files"),
        (["allow fs.read", "allow fs.write"], GIT, ""),
        ([], "mcp: {a: {url: 'http://a', headers: {k: v}}, b: {url: 'http://b'}}", "clear_text"),
        ([], MODELS.replace("openai", "openai, api_key: canary"), "literal_key"),
        ([], "llm:\n  providers:\nvariables:\n  a:", ""),
        ([], "  mian: []", "unused_caller"),
        (["allow b/do"], "packages: ['@a/other']", "invalid_packages"),
    ],
)
def test_findings(rules, more, codes):
    found = findings(*rules, more=more)
    assert [each.problem.code for each in found] == codes.split()
    assert all(each.problem.line and "canary" not in str(each.problem) for each in found)


def test_a_package_without_rules_gets_repairs():
    found = findings(more="packages: ['@a/billing']")
    assert [each.repair[1] for each in found if each.level == "error"] == list(BILLING.requires[1:])
    warnings = {each.problem.code for each in found if each.level == "warning"}
    assert warnings == {"no_caller_list", "undeclared_secret", "undeclared_variable"}


def test_a_narrowed_or_needless_rule_is_only_a_warning():
    more = """\
  '@a/billing':
  - {capability: http.post, filter: host == "a.test", action: allow}
  - {capability: secrets.get, filter: name=="KEY", action: allow}
  - {capability: session.read, filter: 'key == ${vars.tenant}', action: allow}
  - {capability: fs.read, action: allow}
packages: ['@a/billing']
secrets: {KEY: {store: key}}
variables: {tenant: {}}
"""
    found = findings("allow a/pay amount < 5", more=more, secret_store={"key": "v"})
    assert [(each.level, each.problem.path, each.repair) for each in found] == [
        ("warning", "permissions.@a/billing[0]", None),
        ("warning", "permissions.@a/billing[3]", None),
    ]


def test_an_external_package_is_taken_on_trust():
    assert findings("allow b/do n > 1", more="packages: ['@a/own']", external=["@a/own"]) == []


def test_a_stored_secret_needs_a_value():
    (found,) = findings(more="secrets: {A: {store: a}, B: {harness: {}}}", secret_store={})
    assert (found.level, found.problem.fix) == ("error", "store it with `submilli secret put a`")
