"""`submilli blueprint auth-proxy`: credentials that the runtime adds to a program's requests."""

from pathlib import Path

import click

from submilli.cli._common import Failure, note, pairs
from submilli.cli.blueprint._shared import blueprint_option, confirm, editing, load
from submilli.policy import Blueprint
from submilli.policy.loading.services import normal_host
from submilli.suggestions import choices

host_option = click.option("--host", required=True, help="The host, such as api.example.com.")


@click.group()
def command() -> None:
    """Add credentials to the program's requests, without showing them to it."""


@command.command()
@host_option
@click.option("--bearer", metavar="SECRET", help="Send this secret as a bearer token.")
@click.option("--basic-username", metavar="NAME", help="The user name for basic authentication.")
@click.option("--basic-password", metavar="SECRET", help="The secret that is its password.")
@click.option("--header", multiple=True, metavar="NAME=VALUE", help="May hold ${secrets.NAME}.")
@click.option("--query", multiple=True, metavar="NAME=VALUE", help="May hold ${secrets.NAME}.")
@click.option("--allow-insecure-http", is_flag=True, help="Also send them over http://.")
@blueprint_option
def add(
    host: str,
    bearer: str | None,
    basic_username: str | None,
    basic_password: str | None,
    header: tuple[str, ...],
    query: tuple[str, ...],
    allow_insecure_http: bool,
    file: Path,
) -> None:
    """Add an entry for a host. It grants no request: a rule does that."""
    if (basic_username is None) != (basic_password is None):
        raise click.UsageError("--basic-username and --basic-password go together")
    basic = basic_password and {"username": basic_username, "password": basic_password}
    credentials = _present(
        auth=_present(bearer=bearer, basic=basic),
        headers=pairs(header, "--header"),
        query=pairs(query, "--query"),
    )
    if not credentials:
        raise Failure("give --bearer, --basic-username with --basic-password, --header or --query")
    with editing(file) as draft:
        if _positions(draft.blueprint, host):
            raise Failure(f"`{host}` has an entry already: remove it first")
        entry = {"host": host, **_present(allow_insecure_http=allow_insecure_http), **credentials}
        draft.append(("auth_proxy",), entry)
    confirm(f"added credentials for {host}")
    if allow_insecure_http and not draft.blueprint.allow_insecure_http:
        note("http:// also needs `allow_insecure_http: true` at the top level")


@command.command("list")
@blueprint_option
def list_entries(file: Path) -> None:
    """List the entries. Header and query values are not shown."""
    for entry in load(file).auth_proxy:
        parts = [f"bearer {entry.bearer}"] if entry.bearer else []
        if entry.basic:
            parts.append(f"basic {entry.basic[0]} with {entry.basic[1]}")
        parts += (f"header {name}" for name in entry.headers)
        parts += (f"query {name}" for name in entry.query)
        if entry.allow_insecure_http:
            parts.append("also over http://")
        click.echo(f"{entry.host} ({', '.join(parts)})")


@command.command()
@host_option
@blueprint_option
def remove(host: str, file: Path) -> None:
    """Remove the entry for a host."""
    with editing(file) as draft:
        positions = _positions(draft.blueprint, host)
        if not positions:
            hosts = [entry.host for entry in draft.blueprint.auth_proxy]
            raise Failure(f"`{host}` has no entry: {choices(host, hosts, 'hosts')}")
        for position in reversed(positions):
            draft.remove(("auth_proxy", position))
    confirm(f"removed the credentials for {host}")


def _present(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}


def _positions(blueprint: Blueprint, host: str) -> list[int]:
    wanted = normal_host(host)
    return [i for i, entry in enumerate(blueprint.auth_proxy) if entry.host == wanted]
