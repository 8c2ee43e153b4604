"""`submilli builtins`"""

from __future__ import annotations

import click

from submilli.cli._common import Failure
from submilli.lang.builtins import listing
from submilli.suggestions import nearest


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
def builtins(names: tuple[str, ...]) -> None:
    """List the built-ins, or print the declarations of some.

    A dotted NAME, such as Map.get or Temporal.Instant, prints that member alone.
    """
    if names:
        click.echo("\n\n".join([_declaration(name) for name in names]))
    else:
        click.echo("\n".join(listing.names()))


def _declaration(name: str) -> str:
    text = listing.declaration(name)
    if text is not None:
        return text
    guess = nearest(name, listing.names_beside(name))
    hint = f"did you mean `{guess}`?" if guess else "`builtins` lists them"
    raise Failure(f"there is no built-in named `{name}`; {hint}")
