"""`submilli docs`"""

from typing import Any

import click

from submilli.cli._discovery import catalogue
from submilli.cli._runtime import import_options
from submilli.packages import discovery
from submilli.packages.library import MCP_SCOPE


@click.command()
@click.argument("name")
@import_options
def docs(name: str, **flags: Any) -> None:
    """Print the declarations of a module, Package, @mcp/SERVER or built-in."""
    if name.startswith(MCP_SCOPE) and flags["blueprint"] is None:
        flags["blueprint"] = "blueprint.yaml"
    linker, shown = catalogue(flags)
    click.echo(discovery.declarations(linker, name, shown))
