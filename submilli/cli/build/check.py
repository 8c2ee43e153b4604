"""`submilli build check`"""

from typing import Any

import click

from submilli.cli.build._shared import build_options, build_project


@click.command()
@build_options
def command(**options: Any) -> None:
    """Compile the project's Packages, and write each one's capabilities.yaml."""
    _, build = build_project(**options)
    for spec in build.own:
        click.echo(f"checked {spec.name} v{spec.version}")
