"""`submilli builtins`"""

from __future__ import annotations

from difflib import get_close_matches

import click

from submilli.cli._common import Failure
from submilli.lang.builtins import listing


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
    owner, dot, _ = name.rpartition(".")
    known = [owner + dot + member for member in listing.member_names(owner)] or listing.names()
    by_lower_case = {each.lower(): each for each in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    hint = f"did you mean `{by_lower_case[nearest[0]]}`?" if nearest else "`builtins` lists them"
    raise Failure(f"there is no built-in named `{name}`; {hint}")
