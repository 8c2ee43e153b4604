"""Lint: grants that are wider than they look, and credentials that are exposed."""

import re
from collections.abc import Iterator, Mapping

from submilli.policy.blueprint import MAIN, Blueprint
from submilli.policy.capabilities import Capability
from submilli.policy.filters.tree import Comparison, Template
from submilli.policy.lint.findings import Finding, PlacedRule, placed_rules, warning
from submilli.policy.references import SECRET

_ANY_HOST = (("remote",), "a program can add any remote, and so reach any host")
_ANY_FILE = (("from", "to"), "it gets round the rules for `fs.read` and `fs.write`")
_FIELDS_TO_TEST = {
    "git.clone": _ANY_HOST,
    "git.fetch": _ANY_HOST,
    "fs.copy": _ANY_FILE,
    "fs.move": _ANY_FILE,
    "secrets.get": (("name",), "the Package can read every secret"),
}


def wide_grants(blueprint: Blueprint, known: Mapping[str, Capability]) -> Iterator[Finding]:
    for placed in placed_rules(blueprint):
        yield from _untested_fields(placed)
        yield from _blank_filter(placed)
        rule = placed.rule
        for test, negated in rule.filter.tree.comparisons() if rule.filter else ():
            if (rule.action == "allow") == negated:  # Being false lets more calls through.
                yield from _lapsing_guard(placed, test, known.get(rule.capability))
            if (rule.action == "deny") == negated and test.field == ("host",):
                yield from _loose_host(placed, test)
    yield from _git_reaches_files(blueprint)
    yield from _exposed_credentials(blueprint)


def _untested_fields(placed: PlacedRule) -> Iterator[Finding]:
    rule = placed.rule
    if rule.action != "allow" or (placed.caller, rule.capability) == (MAIN, "secrets.get"):
        return
    fields, danger = _FIELDS_TO_TEST.get(rule.capability, ((), ""))
    guards = [each.filter for each in placed.earlier if each.filter and each.action != "allow"]
    guarded = {test.field[0] for guard in guards for test, _ in guard.tree.comparisons()}
    untested = " and ".join(
        f"`{name}`"
        for name in fields
        if name not in guarded and not (rule.filter and rule.filter.tree.tests(name))
    )
    if untested:
        message = f"`{rule.capability}` is allowed without a test of {untested}: {danger}"
        yield placed.warning("untested_field", message, f"add a filter on {untested}")


def _blank_filter(placed: PlacedRule) -> Iterator[Finding]:
    document = placed.blueprint.document
    if placed.rule.filter is None and document and document.nearest(placed.path).child("filter"):
        message = "`filter:` is blank, so the rule matches every call"
        yield placed.warning(
            "blank_filter", message, "write the filter, or remove the key", "filter"
        )


def _lapsing_guard(
    placed: PlacedRule, test: Comparison, capability: Capability | None
) -> Iterator[Finding]:
    optional = {field.name for field in (capability and capability.fields) or () if field.optional}
    causes = [
        (f"when the variable `{name}` is unbound", "make it `required`, or give it a `default`")
        for name in test.variables
        if _may_be_unbound(placed.blueprint, name)
    ]
    if test.field[0] in optional:
        fix = "turn it round: allow what is within bounds, and let the rest be denied"
        causes.append((f"for a call that reports no `{test.field[0]}`", fix))
    for cause, fix in causes:
        message = f"`{test.text}` is false {cause}, and then this guard lapses"
        yield placed.warning("lapsing_guard", message, fix, "filter")


def _may_be_unbound(blueprint: Blueprint, name: str) -> bool:
    variable = blueprint.variables[name]
    while variable.alias is not None and not variable.required:
        variable = blueprint.variables[variable.alias]
    return not variable.required and variable.default is None


def _loose_host(placed: PlacedRule, test: Comparison) -> Iterator[Finding]:
    pattern = "x".join(test.value.parts[::2]) if isinstance(test.value, Template) else test.value
    if test.operator == "matches" and not _is_anchored(str(pattern)):
        fix = "put the whole pattern between `^(?:` and `)$`"
    elif test.operator == "glob" and re.search(r"\A\*(?!\.)|\*\Z", str(pattern)):
        fix = "end with the domain, and start with `*.` for its subdomains"
    else:
        return
    message = f"`{test.text}` also fits hosts that strangers own"
    yield placed.warning("loose_host", message, fix, "filter")


def _is_anchored(pattern: str) -> bool:
    """Whether each alternative at the top level starts with `^` and ends with `$`."""
    anchors = {r"\A": "^", r"\z": "$"}
    outline = re.sub(r"\\.", lambda escape: anchors.get(escape[0], "x"), pattern)
    outline = re.sub(r"\(\?[a-zA-Z-]+\)", "", re.sub(r"\[[^\]]*\]", "x", outline))
    count = 1
    while count:
        outline, count = re.subn(r"\((?:\?[a-z-]*:)?([^()]*)\)", _group_outline, outline)
    return all(each[:1] == "^" and each[-1:] == "$" for each in outline.split("|"))


def _group_outline(group: re.Match[str]) -> str:
    """A group, reduced to the anchors that all its alternatives have."""
    alternatives = group[1].split("|")
    start = "^" * all(each.startswith("^") for each in alternatives)
    return start + "x" + "$" * all(each.endswith("$") for each in alternatives)


def _git_reaches_files(blueprint: Blueprint) -> Iterator[Finding]:
    def is_restricted(capability: str) -> bool:
        for rule in blueprint.rules_for(MAIN, capability):
            if rule.action != "allow" or rule.filter is None:
                return rule.action != "allow"
        return blueprint.default != "allow"

    restricted = " and ".join(
        f"`{each}`" for each in ("fs.read", "fs.write") if is_restricted(each)
    )
    if blueprint.git and restricted:
        message = (
            f"the rules restrict {restricted}, but Git's `show`, `diff` and `switchBranch` "
            "reach a repository's files with no rule"
        )
        fix = "keep repositories with restricted files out of the filesystem"
        yield warning(blueprint, ("git",), "git_reaches_files", message, fix)


def _exposed_credentials(blueprint: Blueprint) -> Iterator[Finding]:
    for name, server in blueprint.mcp.items():
        if server.url.lower().startswith("http://") and (server.headers or server.oauth):
            message = f"the credentials for `{name}` would be sent in clear text"
            yield warning(blueprint, ("mcp", name, "url"), "clear_text", message, "use `https://`")
    llm = blueprint.document and blueprint.document.child("llm")
    providers = llm and llm.child("providers")
    for provider in providers.children() if providers else ():
        key = provider.child("api_key")
        if key and key.data() and not SECRET.search(key.data()):
            fix = "declare a secret, and write `api_key: ${secrets.NAME}`"
            finding = warning(blueprint, key.path, "literal_key", "the key is in the file", fix)
            finding.problem.excerpt = None  # It would show the key.
            yield finding
