"""`submilli blueprint variable`: the values that a session is opened with."""

from pathlib import Path

import click

from submilli.cli._common import Failure
from submilli.cli.blueprint._shared import (
    blueprint_option,
    confirm,
    editing,
    load,
    remove_declaration,
)
from submilli.policy.references import VARIABLE


@click.group()
def command() -> None:
    """Declare the variables that filters and paths can use."""


@command.command()
@click.argument("name")
@click.option("--required", is_flag=True, help="Refuse a session that does not supply it.")
@click.option("--default", metavar="VALUE", help="The value when none is supplied.")
@blueprint_option
def add(name: str, required: bool, default: str | None, file: Path) -> None:
    """Declare the variable NAME."""
    if not VARIABLE.fullmatch(f"${{vars.{name}}}"):
        raise Failure(f"`{name}` is not a variable's name: use ASCII letters, digits, `_` and `-`")
    declaration: dict[str, object] = {"required": True} if required else {}
    if default is not None:
        declaration["default"] = default
    with editing(file) as draft:
        if name in draft.blueprint.variables:
            raise Failure(f"the variable `{name}` is declared already")
        draft.set(("variables", name), declaration)
    confirm(f"added the variable {name}")


@command.command("list")
@blueprint_option
def list_variables(file: Path) -> None:
    """List the declared variables."""
    for name, variable in load(file).variables.items():
        traits = ["required" if variable.required else "optional"]
        if variable.default is not None:
            traits.append(f'default "{variable.default}"')
        if variable.alias is not None:
            traits.append(f"alias of {variable.alias}")
        description = f" — {variable.description.strip()}" if variable.description else ""
        click.echo(f"{name} ({', '.join(traits)}){description}")


@command.command()
@click.argument("name")
@blueprint_option
def remove(name: str, file: Path) -> None:
    """Remove the variable NAME, unless something uses it."""
    remove_declaration(file, "variable", name)
