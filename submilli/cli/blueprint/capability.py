"""`submilli blueprint capability`: what can be granted, and the rules that grant it."""

from pathlib import Path
from typing import get_args

import click

from submilli.cli._common import Failure, warn
from submilli.cli.blueprint._shared import (
    blueprint_option,
    confirm,
    editing,
    find_package,
    load_if_any,
    rule_text,
)
from submilli.policy import MAIN, Blueprint
from submilli.policy.blueprint import Action
from submilli.policy.capabilities import (
    STANDARD,
    USED_BY_CODE,
    Capability,
    known_capabilities,
    mcp_capability,
    reachable_packages,
)
from submilli.policy.lint import lint
from submilli.suggestions import choices, nearest

_OTHER_MODULES = {
    "code": USED_BY_CODE,
    **dict.fromkeys(("crypto", "security", "url", "uuid"), ()),
}

caller_option = click.option(
    "--caller", default=MAIN, show_default=True, help="`main`, or a Package's name."
)


@click.group()
def command() -> None:
    """List capabilities, and add or remove rules."""


@command.command("list")
@click.argument("library", required=False)
@click.option("--unconfigured", is_flag=True, help="Only Packages' capabilities with no main rule.")
@blueprint_option
def list_capabilities(library: str | None, unconfigured: bool, file: Path) -> None:
    """List capabilities with their fields and rules. LIBRARY is a module, Package or MCP server."""
    blueprint = load_if_any(file) or Blueprint(name="none")
    libraries = _libraries(blueprint)
    if library is not None:
        libraries = _one_library(library, libraries)
    for name, capabilities in libraries.items():
        if unconfigured:
            is_package = name.startswith("@") and not name.startswith(("@mcp/", "@tools"))
            unruled = [each for each in capabilities if not blueprint.rules_for(MAIN, each.name)]
            capabilities = unruled if is_package else []
        if capabilities:
            click.echo("\n".join([name, *(_entry(each, blueprint) for each in capabilities)]))
        elif library and not unconfigured:
            click.echo(f"{name} has no capabilities")


@command.command()
@click.argument("capability")
@click.option("--action", type=click.Choice(get_args(Action)), default="allow", show_default=True)
@click.option("--filter", "condition", metavar="EXPR", help="The calls that the rule matches.")
@caller_option
@click.option("--force", is_flag=True, help="Accept a capability or field that nothing provides.")
@blueprint_option
def add(
    capability: str, action: str, condition: str | None, caller: str, force: bool, file: Path
) -> None:
    """Add a rule for CAPABILITY to the end of the caller's list."""
    with editing(file) as draft:
        draft.add_rule(caller, capability, action, condition)
        blueprint = draft.blueprint
        rule = blueprint.permissions[caller][-1]
        packages = reachable_packages(blueprint.packages, find_package)
        known = known_capabilities(blueprint, packages.values())
        if capability not in known and not force:
            guess = nearest(capability, known)
            hint = f"did you mean `{guess}`? Otherwise " if guess else ""
            raise Failure(f"nothing provides `{capability}`\nhelp: {hint}--force adds it anyway")
        place = f"permissions.{caller}[{rule.index}]"
        found = [
            each for each in lint(blueprint, find_package) if each.problem.path.startswith(place)
        ]
        for finding in found:
            remark = f"{finding.problem.message}\nhelp: {finding.problem.fix}"
            if finding.level == "error" and not force:
                raise Failure(remark)
            warn(remark)
    confirm(f"added {capability} for {caller}, as {rule_text(rule)}")


@command.command()
@click.argument("capability")
@caller_option
@blueprint_option
def remove(capability: str, caller: str, file: Path) -> None:
    """Remove all of the caller's rules for CAPABILITY."""
    with editing(file) as draft:
        rules = draft.blueprint.rules_for(caller, capability)
        if not rules:
            raise Failure(f"`{caller}` has no rule for `{capability}`")
        for rule in reversed(rules):
            draft.remove(("permissions", caller, rule.index))
    confirm(f"removed {len(rules)} rule{'s' * (len(rules) > 1)} for {capability} from {caller}")


def _libraries(blueprint: Blueprint) -> dict[str, list[Capability]]:
    libraries: dict[str, list[Capability]] = {}
    for capability in STANDARD.values():
        module = capability.name.partition(".")[0]
        name = "@tools" if module == "tools" else f"submilli:{module}"
        libraries.setdefault(name, []).append(capability)
    for name in blueprint.packages:
        if facts := find_package(name):
            libraries[name] = list(facts.provides)
        else:
            warn(f"`{name}` is not installed, so its capabilities are not known")
    return libraries | {f"@mcp/{server}": [mcp_capability(server)] for server in blueprint.mcp}


def _one_library(name: str, libraries: dict[str, list[Capability]]) -> dict[str, list[Capability]]:
    for module, used in _OTHER_MODULES.items():
        libraries[f"submilli:{module}"] = [STANDARD[each] for each in used]
    for full_name in (name, f"submilli:{name}", f"@mcp/{name.removeprefix('mcp.')}", f"@{name}"):
        if full_name in libraries:
            return {full_name: libraries[full_name]}
    if facts := find_package(name):
        return {name: list(facts.provides)}
    raise Failure(f"there is no library `{name}`\nhelp: {choices(name, libraries, 'libraries')}")


def _entry(capability: Capability, blueprint: Blueprint) -> str:
    lines = [f"  {capability.name} — {capability.summary}".removesuffix(" — ")]
    fields = (f"{each.name}{'?' * each.optional}: {each.type}" for each in capability.fields or ())
    lines.append(f"    fields: {', '.join(fields) or 'none declared'}")
    for caller in blueprint.permissions:
        rules = blueprint.rules_for(caller, capability.name)
        lines += (f"    {caller}, {rule_text(rule)}" for rule in rules)
    return "\n".join(lines)
