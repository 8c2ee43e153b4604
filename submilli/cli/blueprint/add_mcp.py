"""`submilli blueprint add-mcp`: an MCP server, whose tools a program imports from `@mcp/NAME`."""

from pathlib import Path

import click

from submilli.cli._common import Failure, note
from submilli.cli.blueprint._shared import blueprint_option, confirm, editing
from submilli.policy import MAIN


@click.command()
@click.argument("name")
@click.argument("url")
@click.option("--header", multiple=True, metavar="'NAME: VALUE'", help="May hold ${secrets.NAME}.")
@click.option("--authorization-bearer", metavar="SECRET", help="Send this as a bearer token.")
@blueprint_option
def command(
    name: str, url: str, header: tuple[str, ...], authorization_bearer: str | None, file: Path
) -> None:
    """Add the MCP server NAME, which answers at URL."""
    headers = dict(map(_header, header))
    if authorization_bearer is not None:
        if "authorization" in map(str.lower, headers):
            raise click.UsageError("give either --authorization-bearer or an Authorization header")
        headers["Authorization"] = f"Bearer ${{secrets.{authorization_bearer}}}"
    with editing(file) as draft:
        if name in draft.blueprint.mcp:
            raise Failure(f"the MCP server `{name}` is declared already")
        draft.set(("mcp", name), {"url": url} | ({"headers": headers} if headers else {}))
        denied = draft.has(("permissions",))
        if denied:
            draft.add_rule(MAIN, f"mcp.{name}", "deny")
    confirm(f"added the MCP server {name}")
    if denied:
        note(f"a rule denies `mcp.{name}`: change it, or put an `allow` for some tools above it")


def _header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not colon:
        raise click.UsageError("--header takes 'NAME: VALUE'")
    return name.strip(), value.strip()
