"""`submilli blueprint secret`: which secrets there are, and where each comes from."""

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


@click.group()
def command() -> None:
    """Declare secrets. Their values are never in the Blueprint."""


@command.command()
@click.argument("name")
@click.option("--store", metavar="KEY", help="It comes from the secret store, under KEY.")
@click.option("--harness", is_flag=True, help="It is supplied when a session opens.")
@click.option("--required", is_flag=True, help="With --harness: refuse a session without it.")
@blueprint_option
def add(name: str, store: str | None, harness: bool, required: bool, file: Path) -> None:
    """Declare the secret NAME."""
    if harness == (store is not None):
        raise click.UsageError("give either --store KEY or --harness")
    if required and not harness:
        raise click.UsageError("--required goes with --harness")
    source = {"harness": {"required": True} if required else {}} if harness else {"store": store}
    with editing(file) as draft:
        if name in draft.blueprint.secrets:
            raise Failure(f"the secret `{name}` is declared already")
        draft.set(("secrets", name), source)
    confirm(f"added the secret {name}")


@command.command("list")
@blueprint_option
def list_secrets(file: Path) -> None:
    """List the declared secrets."""
    for name, secret in load(file).secrets.items():
        harness = "harness, required" if secret.required else "harness"
        click.echo(f"{name} ({f'store: {secret.store}' if secret.store else harness})")


@command.command()
@click.argument("name")
@blueprint_option
def remove(name: str, file: Path) -> None:
    """Remove the secret NAME, unless something uses it."""
    remove_declaration(file, "secret", name)
