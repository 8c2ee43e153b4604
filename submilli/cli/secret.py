"""`submilli secret`: the values behind a Blueprint's `store:` secrets."""

import sys

import click

from submilli.cli._common import Failure, note, read_text
from submilli.home import home
from submilli.policy.local_store import LocalSecretStore


def local_store() -> LocalSecretStore:
    return LocalSecretStore(home() / "secrets")


@click.group()
def secret() -> None:
    """Keep secrets, encrypted, on this machine."""


@secret.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
@click.argument("key")
@click.pass_context
def put(context: click.Context, key: str) -> None:
    """Store a value under KEY. It is read from a pipe, or asked for without echo."""
    if context.args or key.startswith("-"):  # Click's own message would repeat the value.
        raise click.UsageError("give only KEY: pipe the value in, or type it when asked")
    if sys.stdin.isatty():
        value = click.prompt(f"Value for {key}", hide_input=True, err=True)
    else:
        value = read_text("-")
        value = value.removesuffix("\r\n" if value.endswith("\r\n") else "\n")
    if not value:
        raise Failure("the value is empty, so nothing was stored")
    local_store().put(key, value)
    click.echo(f"✓ stored {key}")


@secret.command("list")
@click.option("--prefix", default="", help="Only the keys that start with this.")
def list_keys(prefix: str) -> None:
    """List the keys. Values are never shown."""
    for key in local_store().keys(prefix):
        click.echo(key)


@secret.command()
@click.argument("key")
def delete(key: str) -> None:
    """Delete the value under KEY, if there is one."""
    if local_store().delete(key):
        click.echo(f"✓ deleted {key}")
    else:
        note(f"nothing is stored under {key}")
