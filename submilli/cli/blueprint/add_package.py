"""`submilli blueprint add-package`: let programs import an installed Package."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from submilli.cli._common import Failure, note, warn
from submilli.cli.blueprint._shared import blueprint_option, confirm, editing, find_package
from submilli.policy import MAIN, Blueprint
from submilli.policy.capabilities import PackageFacts, reachable_packages
from submilli.policy.lint.packages import needed_rules, undeclared_needs
from submilli.suggestions import choices

NewRule = tuple[str, str, str, str | None]
"""Caller, capability, action and filter."""


@click.command()
@click.argument("name")
@click.option("--capabilities", metavar="A,B", help="Allow the program these of its capabilities.")
@click.option("--all-capabilities", is_flag=True, help="Allow the program all of them.")
@click.option("--no-capabilities", is_flag=True, help="Allow the program none of them.")
@blueprint_option
def command(
    name: str, capabilities: str | None, all_capabilities: bool, no_capabilities: bool, file: Path
) -> None:
    """List the installed Package NAME, with the rules that it and its dependencies need."""
    if (capabilities is not None) + all_capabilities + no_capabilities > 1:
        raise click.UsageError("give one of --capabilities, --all-capabilities, --no-capabilities")
    packages = _installed(name)
    provided = [each.name for each in packages[0].provides]
    with editing(file) as draft:
        before = draft.blueprint
        if name in before.packages:
            raise Failure(f"`{name}` is listed in {file} already")
        if all_capabilities or no_capabilities:
            selected = provided * all_capabilities
        else:
            selected = _ask(provided) if capabilities is None else _named(capabilities, provided)
        if not draft.has(("default",)) and not before.permissions:
            draft.set(("default",), "deny")
        draft.append(("packages",), name)
        for facts in packages:
            if facts.name not in before.permissions:
                draft.set(("permissions", facts.name), [])
        rules = [*_needed(before, packages), *_granted(before, provided, selected)]
        for rule in rules:
            draft.add_rule(*rule)
    confirm(f"added {name} to {file}")
    for caller, capability, action, condition in rules:
        click.echo(
            f"  {caller}: {action} {capability}" + (f" when {condition}" if condition else "")
        )
    for facts in packages:
        for kind, needed in undeclared_needs(before, facts):
            advice = f"declare it with `submilli blueprint {kind} add {needed}`"
            warn(f"`{facts.name}` needs the {kind} `{needed}`, which is not declared: {advice}")


def _installed(name: str) -> list[PackageFacts]:
    """The Package, then all that it depends on."""
    if "@" in name[1:]:
        raise Failure(f"`{name}` has a version: give the name alone, as one version is installed")
    found = reachable_packages([name], find_package)
    if missing := next((each for each, facts in found.items() if facts is None), None):
        advice = "install it with `submilli install` or `submilli build publish-local`"
        raise Failure(f"`{missing}` is not installed\nhelp: {advice}")
    return [facts for facts in found.values() if facts]


def _named(listed: str, provided: list[str]) -> list[str]:
    names = [each.strip() for each in listed.split(",") if each.strip()]
    for name in names:
        if name not in provided:
            fix = choices(name, provided, "capabilities that it provides")
            raise Failure(f"the Package does not provide `{name}`\nhelp: {fix}")
    return names


def _ask(provided: list[str]) -> list[str]:
    if sys.stdin.isatty():
        return [name for name in provided if click.confirm(f"Allow {name}?", err=True)]
    if provided:
        note("no capability was selected: `submilli blueprint capability add` allows one")
    return []


def _needed(blueprint: Blueprint, packages: list[PackageFacts]) -> Iterator[NewRule]:
    """A capability that has rules already is left alone, so a narrowed grant is never widened."""
    for facts in packages:
        for need in needed_rules(facts):
            if not blueprint.rules_for(facts.name, need.capability):
                yield facts.name, need.capability, "allow", need.filter


def _granted(blueprint: Blueprint, provided: list[str], selected: list[str]) -> Iterator[NewRule]:
    for name in provided:
        if any(rule.filter is None for rule in blueprint.rules_for(MAIN, name)):
            note(f"a rule of `main` decides every `{name}` already, and stays as it is")
        elif name in selected:
            yield MAIN, name, "allow", None
        elif blueprint.default == "allow":
            yield MAIN, name, "deny", None
