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
    found = [each for each in discovery.search(linker, query, shown) if each.source != "mcp"]
    for each in found:
        click.echo(f"{each.name} — {each.description}")
    if not found:
        note(f"nothing matches `{query}`; `submilli search` lists everything")
