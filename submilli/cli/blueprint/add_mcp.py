"""`submilli blueprint add-mcp`"""

from pathlib import Path

import click

from submilli.cli._common import Failure, note
from submilli.cli.blueprint._shared import blueprint_option, confirm, editing
from submilli.policy import MAIN


@click.command()
@click.argument("name")
@click.argument("url")
@click.option("--header", multiple=True, metavar="'NAME: VALUE'", help="May hold ${secrets.NAME}.")
@click.option("--authorization-bearer", "bearer", metavar="SECRET", help="Send it as a token.")
@blueprint_option
def command(name: str, url: str, header: tuple[str, ...], bearer: str | None, file: Path) -> None:
    """Declare an MCP server, which programs import as @mcp/NAME. It grants no call."""
    lines = [*header, *([f"Authorization: Bearer ${{secrets.{bearer}}}"] if bearer else [])]
    headers = _headers(lines)
    capability = f"mcp.{name}"
    with editing(file) as draft:
        if name in draft.blueprint.mcp:
            raise Failure(f"the MCP server `{name}` is declared already")
        draft.set(("mcp", name), {"url": url, "headers": headers} if headers else {"url": url})
        denied = draft.has(("permissions",))
        if denied:
            draft.add_rule(MAIN, capability, "deny")
    confirm(f"added the MCP server {name}" + (f", and a deny rule for {capability}" * denied))
    if not draft.blueprint.is_open(capability) or denied:
        first = f"run `submilli blueprint capability remove {capability}`, then " * denied
        note(f"to allow its tools, {first}run `submilli blueprint capability add {capability}`")


def _headers(lines: list[str]) -> dict[str, str]:
    headers: dict[str, str] = {}
    for line in lines:
        name, colon, value = map(str.strip, line.partition(":"))
        if not name or not colon:
            raise click.UsageError("--header takes 'NAME: VALUE'")
        if name.lower() in map(str.lower, headers):
            raise click.UsageError(f"the header {name} is given twice")
        headers[name] = value
    return headers
