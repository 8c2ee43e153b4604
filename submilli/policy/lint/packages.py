"""Lint: whether each Package's list of rules is what that Package needs."""

from collections.abc import Collection, Iterator, Mapping

from attrs import evolve

from submilli.policy.blueprint import MAIN, Blueprint
from submilli.policy.capabilities import PackageFacts, Requirement
from submilli.policy.filters import Filter
from submilli.policy.lint.findings import Finding, error, warning
from submilli.suggestions import nearest


def needed_rules(facts: PackageFacts) -> list[Requirement]:
    """The Package's requirements, less those that an unfiltered one of its own covers."""
    unfiltered = {each.capability for each in facts.requires if each.filter is None}
    return [
        each for each in facts.requires if each.filter is None or each.capability not in unfiltered
    ]


def undeclared_needs(blueprint: Blueprint, facts: PackageFacts) -> Iterator[tuple[str, str]]:
    """The kind (`secret` or `variable`) and name of each thing it uses that is not declared."""
    used: dict[tuple[str, str], None] = {}
    for requirement in facts.requires:
        kind = {"secrets.get": "secret", "variables.get": "variable"}.get(requirement.capability)
        tests = Filter.parse(requirement.filter).tree.comparisons() if requirement.filter else ()
        for test, _ in tests:
            used |= dict.fromkeys(("variable", name) for name in test.variables)
            if kind and test.field == ("name",) and isinstance(test.value, str):
                used[kind, test.value] = None
    declared = {"secret": blueprint.secrets, "variable": blueprint.variables}
    return ((kind, name) for kind, name in used if name not in declared[kind])


def package_findings(
    blueprint: Blueprint, packages: Mapping[str, PackageFacts | None], external: Collection[str]
) -> Iterator[Finding]:
    for caller in blueprint.permissions:
        if caller != MAIN and caller not in packages:
            guess = nearest(caller, [MAIN, *packages])
            fix = f"did you mean `{guess}`?" if guess else "list it under `packages:`, or remove it"
            message = f"`{caller}` has rules, but is neither a listed Package nor a dependency"
            yield warning(blueprint, ("permissions", caller), "unused_caller", message, fix)
    for name, facts in packages.items():
        if facts is None or name in external:
            continue
        if name in blueprint.packages and name not in blueprint.permissions:
            message = f"`{name}` has no list under `permissions`, so `default` decides its calls"
            fix = f"add `'{name}': []` there, or the rules that it needs"
            path = ("packages", blueprint.packages.index(name))
            yield warning(blueprint, path, "no_caller_list", message, fix)
        yield from _requirements(blueprint, name, facts)
        for kind, needed in undeclared_needs(blueprint, facts):
            message = f"`{name}` needs the {kind} `{needed}`, which is not declared"
            fix = f"declare it with `submilli blueprint {kind} add {needed}`"
            yield warning(blueprint, ("permissions", name), f"undeclared_{kind}", message, fix)


def _requirements(blueprint: Blueprint, name: str, facts: PackageFacts) -> Iterator[Finding]:
    path = ("permissions", name)
    for need in needed_rules(facts):
        rules = blueprint.rules_for(name, need.capability)
        derived = Filter.parse(need.filter) if need.filter else None
        wanted = f"`{need.capability}`" + (f" with the filter `{derived}`" if derived else "")
        if not rules:
            message = f"`{name}` needs {wanted}, and has no rule for it"
            finding = error(blueprint, path, "missing_rule", message, "`--fix` adds the `allow`")
            yield evolve(finding, repair=(name, need))
        elif not any(rule.action == "allow" and rule.filter == derived for rule in rules):
            message = f"`{name}` needs {wanted}, and its rules differ from that"
            fix = "leave it if the difference is meant"
            yield warning(blueprint, (*path, rules[0].index), "rule_differs", message, fix)
    required = {need.capability for need in facts.requires}
    for rule in blueprint.permissions.get(name, ()):
        if rule.action == "allow" and rule.capability not in required:
            message = f"`{name}` is allowed `{rule.capability}`, which it does not need"
            yield warning(
                blueprint, (*path, rule.index), "rule_differs", message, "remove the rule"
            )
