"""What lint reports."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from submilli.policy.blueprint import Blueprint, Rule
from submilli.policy.capabilities import Requirement
from submilli.policy.errors import BlueprintError
from submilli.policy.loading.document import Path


@frozen
class Finding:
    """`repair` is a caller, and the `allow` rule whose addition to its list is the fix."""

    level: Literal["error", "warning"]
    problem: BlueprintError
    repair: tuple[str, Requirement] | None = None


def error(blueprint: Blueprint, path: Path, code: str, message: str, fix: str) -> Finding:
    return Finding("error", blueprint.error(path, message, fix, code))


def warning(blueprint: Blueprint, path: Path, code: str, message: str, fix: str) -> Finding:
    return Finding("warning", blueprint.error(path, message, fix, code))


@frozen
class PlacedRule:
    """A rule, with its caller and the rules for the same capability that come before it."""

    blueprint: Blueprint
    caller: str
    rule: Rule
    earlier: tuple[Rule, ...]

    @property
    def path(self) -> Path:
        return ("permissions", self.caller, self.rule.index)

    def warning(self, code: str, message: str, fix: str, key: str = "capability") -> Finding:
        return warning(self.blueprint, (*self.path, key), code, message, fix)


def placed_rules(blueprint: Blueprint) -> Iterator[PlacedRule]:
    for caller, rules in blueprint.permissions.items():
        seen: dict[str, tuple[Rule, ...]] = {}
        for rule in rules:
            earlier = seen.get(rule.capability, ())
            seen[rule.capability] = (*earlier, rule)
            yield PlacedRule(blueprint, caller, rule, earlier)
