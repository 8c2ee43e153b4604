"""`submilli blueprint prompt`"""

from pathlib import Path

import click

from submilli.cli._runtime import runtime_to_inspect
from submilli.cli.blueprint._shared import blueprint_option, load_if_any


@click.command()
@blueprint_option
def command(file: Path) -> None:
    """Print the instructions that a model is given. With no file, for the default Blueprint."""
    click.echo(runtime_to_inspect(load_if_any(file), {}).tool().instructions)
