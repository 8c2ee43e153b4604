"""Lint: rules and defaults that do not do what they seem to."""

from collections.abc import Iterator, Mapping

from submilli.policy.blueprint import MAIN, Blueprint
from submilli.policy.capabilities import STANDARD, Capability
from submilli.policy.gate import NEVER_FOR_MAIN
from submilli.policy.lint.findings import Finding, PlacedRule, error, placed_rules, warning
from submilli.suggestions import nearest

_STANDARD_MODULES = {name.partition(".")[0] for name in STANDARD}
_DEFAULTS = {
    "allow": "`default: allow` grants every call that no rule matches, to Packages too",
    "ask-human": "`default: ask-human` is deprecated, and acts as `deny`",
}


def rule_findings(
    blueprint: Blueprint, known: Mapping[str, Capability], all_known: bool
) -> Iterator[Finding]:
    """`all_known` is false when some Package may provide capabilities that are not in `known`."""
    if message := _DEFAULTS.get(blueprint.default):
        fix = "write `default: deny`, and a rule for each capability"
        yield warning(blueprint, ("default",), "default_not_deny", message, fix)
    names: set[tuple[str, str | None]] = set()
    for placed in placed_rules(blueprint):
        rule = placed.rule
        if rule.name and (placed.caller, rule.name) in names:
            message = f"two rules of `{placed.caller}` are called `{rule.name}`"
            yield error(blueprint, (*placed.path, "name"), "repeated_name", message, "rename one")
        names.add((placed.caller, rule.name))
        is_standard = rule.capability.partition(".")[0] in _STANDARD_MODULES
        if rule.capability not in known and (all_known or is_standard):
            yield _unknown_capability(placed, known)
        yield from _idle_rule(placed)


def _unknown_capability(placed: PlacedRule, known: Mapping[str, Capability]) -> Finding:
    name = placed.rule.capability
    guess = nearest(name, known)
    fix = f"did you mean `{guess}`?" if guess else "`submilli blueprint capability list` has them"
    if "*" in name:
        fix = "names are compared exactly: write one rule for each capability"
    return placed.warning("unknown_capability", f"nothing provides `{name}`", fix)


def _idle_rule(placed: PlacedRule) -> Iterator[Finding]:
    rule = placed.rule
    if placed.caller == MAIN and rule.capability in NEVER_FOR_MAIN:
        message = f"`main` can never have `{rule.capability}`, so this rule does nothing"
        yield placed.warning("never_for_main", message, "grant it to the Package that needs it")
    if blocker := next((each for each in placed.earlier if each.filter is None), None):
        message = (
            f"this rule is never reached: rule {blocker.index} has no filter, "
            f"and decides every `{rule.capability}`"
        )
        yield placed.warning("unreachable_rule", message, "move it above that rule, or remove it")
    if rule.action.startswith("ask-") and (listing := _listing_that_meets(placed)):
        message = f"`{listing}` cannot wait for approval, so it leaves out what this rule matches"
        fix = "leave it if that is meant, or narrow the filter"
        yield placed.warning("cannot_wait", message, fix, "action")


def _listing_that_meets(placed: PlacedRule) -> str | None:
    blueprint, rule = placed.blueprint, placed.rule
    if rule.capability == "session.read":
        rules = blueprint.rules_for(placed.caller, "session.list")
        can_list = blueprint.default == "allow" or any(each.action != "deny" for each in rules)
        return "session.list()" if can_list else None
    listings = {
        "llm.call": ("llm.models()", "prompt_count", blueprint.llm_models),
        "embedding.embed": ("embedding.models()", "input_count", blueprint.embedding_models),
    }
    listing, count, models = listings.get(rule.capability, (None, "", ()))
    for model in models:
        probe = {"model": model, count: 0}
        rules = [*placed.earlier, rule]
        if next((r for r in rules if not r.filter or r.filter.matches(probe)), None) is rule:
            return listing
    return None
