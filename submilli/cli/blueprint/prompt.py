"""`submilli blueprint prompt`"""

from pathlib import Path

import click
from click.core import ParameterSource

from submilli.cli._runtime import runtime_to_inspect
from submilli.cli.blueprint._shared import blueprint_option, load


@click.command()
@blueprint_option
@click.pass_context
def command(context: click.Context, file: Path) -> None:
    """Print the instructions that a model is given. With no file, for the default Blueprint."""
    named = context.get_parameter_source("file") != ParameterSource.DEFAULT
    blueprint = load(file) if named or file.exists() else None
    click.echo(runtime_to_inspect(blueprint, {}).tool().instructions)
