"""`submilli search`"""

import click

from submilli.cli._common import note
from submilli.cli._discovery import catalogue
from submilli.packages import discovery


@click.command()
@click.argument("query", default="")
@click.option("--blueprint", metavar="FILE", help="Only what this Blueprint lets a program use.")
def search(query: str, blueprint: str | None) -> None:
    """List the modules and installed Packages that mention QUERY, or all of them."""
    linker, shown = catalogue({"blueprint": blueprint})
    local = {name: each for name, each in shown.items() if each.source != "mcp"}
    found = discovery.search(linker, query, local)
    for each in found:
        click.echo(f"{each.name} — {each.description}")
    if not found:
        note(f"nothing matches `{query}`; `submilli search` lists everything")
