"""`submilli blueprint explain`: how a Blueprint decides one call."""

import json
from pathlib import Path
from typing import Any

import click

from submilli.cli._common import pairs, warn
from submilli.cli.blueprint._shared import blueprint_option, find_package, load, rule_text
from submilli.cli.blueprint.capability import caller_option
from submilli.policy.capabilities import Capability, known_capabilities, reachable_packages
from submilli.policy.explain import explain
from submilli.policy.loading.services import normal_host
from submilli.suggestions import choices, nearest


@click.command()
@click.argument("capability")
@click.argument("fields", nargs=-1, metavar="[FIELD=VALUE]...")
@caller_option
@click.option("--var", "variables", multiple=True, metavar="NAME=VALUE", help="Bind a variable.")
@blueprint_option
def command(
    capability: str, fields: tuple[str, ...], caller: str, variables: tuple[str, ...], file: Path
) -> None:
    """Show which rule decides a call, and why each earlier rule does not.

    A VALUE is text if its field is a string, and otherwise JSON where it reads as JSON. A dotted
    FIELD, such as args.amount, is a member of an object.
    """
    given, bound = pairs(fields, "a field"), pairs(variables, "--var")
    blueprint = load(file)
    packages = reachable_packages(blueprint.packages, find_package)
    known = known_capabilities(blueprint, packages.values())
    if capability not in known and not blueprint.rules_for(caller, capability):
        guess = nearest(capability, known)
        warn(f"nothing provides `{capability}`" + (f": did you mean `{guess}`?" if guess else ""))
    context = _context(given, known.get(capability, Capability(capability, fields=None)))
    outcome = explain(blueprint, capability, context, caller=caller, variables=bound)

    click.echo(f"{caller} calls {capability} {json.dumps(outcome.context, ensure_ascii=False)}")
    for rule, reasons in outcome.passed_over:
        click.echo(f"  no match, {rule_text(rule)}")
        for reason in reasons:
            click.echo(f"    {reason}")
    if outcome.rule:
        click.echo(f"  match, {rule_text(outcome.rule)}")
        cause = f"by rule {outcome.rule.index} of {caller}"
    elif outcome.refusal:
        cause = f"before any rule: {outcome.refusal}"
    else:
        cause = (
            f"by default: no rule of {caller} {'matches' if outcome.passed_over else 'names it'}"
        )
    click.echo(f"{outcome.action}, {cause}")


def _context(given: dict[str, str], capability: Capability) -> dict[str, Any]:
    types = {field.name: field.type for field in capability.fields or ()}
    context: dict[str, Any] = {}
    for name, text in given.items():
        *parents, last = steps = name.split(".")
        if capability.fields is not None and steps[0] not in types:
            fix = choices(steps[0], types, "fields that it reports")
            warn(f"`{capability.name}` never reports `{steps[0]}`: {fix}")
        holder = context
        for parent in parents:
            holder = holder.setdefault(parent, {})
            if not isinstance(holder, dict):
                raise click.UsageError(f"`{parent}` has a value already, so `{name}` cannot be set")
        if name == "host" and capability.name.startswith("http."):
            text = normal_host(text) or text
        holder[last] = text if types.get(name) == "string" else _json_or_text(text)
    return context


def _json_or_text(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
