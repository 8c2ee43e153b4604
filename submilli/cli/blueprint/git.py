"""`submilli blueprint git`: the block that makes `submilli:git` importable."""

from pathlib import Path

import click

from submilli.cli._common import Failure
from submilli.cli.blueprint._shared import blueprint_option, confirm, editing, load


@click.group()
def command() -> None:
    """Set the identity that programs commit under."""


@command.command("set")
@click.option("--name", required=True, help="The author's name. May hold ${vars.NAME}.")
@click.option("--email", required=True, help="The author's address. May hold ${vars.NAME}.")
@click.option("--username", help="Sent with the secret GIT_TOKEN when a remote asks.")
@click.option("--clear-username", is_flag=True, help="Remove the user name.")
@blueprint_option
def set_identity(
    name: str, email: str, username: str | None, clear_username: bool, file: Path
) -> None:
    """Set the identity. A user name stays unless it is replaced or cleared."""
    if clear_username and username is not None:
        raise click.UsageError("give either --username or --clear-username")
    with editing(file) as draft:
        draft.set(("git", "identity", "name"), name)
        draft.set(("git", "identity", "email"), email)
        if username is not None:
            draft.set(("git", "username"), username)
        elif clear_username and draft.has(("git", "username")):
            draft.remove(("git", "username"))
    confirm(f"set the Git identity to {name} <{email}>")


@command.command()
@blueprint_option
def show(file: Path) -> None:
    """Show the identity."""
    git = load(file).git
    if git is None:
        click.echo("Git is not configured")
        return
    click.echo(f"name: {git.name}\nemail: {git.email}")
    if git.username:
        click.echo(f"username: {git.username}")


@command.command()
@blueprint_option
def remove(file: Path) -> None:
    """Remove the block. Secrets, variables and rules stay."""
    with editing(file) as draft:
        if draft.blueprint.git is None:
            raise Failure(f"{file} has no `git` block")
        draft.remove(("git",))
    confirm("removed the Git identity")
