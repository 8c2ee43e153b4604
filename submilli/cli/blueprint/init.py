"""`submilli blueprint init`: a new Blueprint that denies everything."""

import re
import unicodedata
from pathlib import Path

import click

from submilli.cli._common import Failure
from submilli.cli.blueprint._shared import blueprint_option, confirm
from submilli.hostfiles import write_whole
from submilli.policy import Blueprint
from submilli.policy.capabilities import STANDARD, Capability
from submilli.policy.editing import block_yaml
from submilli.policy.gate import NEVER_FOR_MAIN

_TEMPLATE = """\
kind: blueprint
{name}

# A call that no rule matches is denied.
default: deny

# Each caller's rules are tried in order, and the first that matches decides.
# Add one with `submilli blueprint capability add`.
permissions:
  main:{rules}
"""

_SAMPLE_TESTS = {
    "host": 'host == "api.example.com"',
    "remote": 'remote glob "https://github.com/acme/*"',
    "from": 'from glob "/work/*" and to glob "/work/*"',
    "path": 'path glob "/work/*"',
    "prompt_count": "prompt_count <= 10",
    "input_count": "input_count <= 100",
    "key": 'key glob "notes/*"',
    "prefix": 'prefix == "notes/"',
    "tool": 'tool == "search"',
}


@click.command()
@click.argument("name", required=False)
@click.option("--full", is_flag=True, help="Add a rule to edit for each standard capability.")
@blueprint_option
def command(name: str | None, full: bool, file: Path) -> None:
    """Write a deny-by-default Blueprint. NAME defaults to the directory's."""
    if name is None:
        name = _name_of(file.absolute().parent)
    Blueprint.from_dict({"name": name})
    # A rule for `http.request` would change how the rules of each method apply.
    left_out = {*NEVER_FOR_MAIN, "http.request"}
    rules = "".join(_denial(each) for each in STANDARD.values() if each.name not in left_out)
    text = _TEMPLATE.format(name=block_yaml({"name": name}), rules=rules if full else " []")
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_whole(file, text.encode(), 0o644, replace=False)
    except FileExistsError:
        raise Failure(f"{file} exists already, and was left as it is") from None
    confirm(f"created {file}")


def _name_of(directory: Path) -> str:
    letters = unicodedata.normalize("NFKD", directory.resolve().name).encode("ascii", "ignore")
    return re.sub("[^A-Za-z0-9_-]+", "-", letters.decode()).strip("-") or "agent"


def _denial(capability: Capability) -> str:
    reported = {field.name for field in capability.fields or ()}
    sample = next(test for field, test in _SAMPLE_TESTS.items() if field in reported)
    return (
        f"\n  # {capability.summary}"
        f"\n  - capability: {capability.name}"
        f"\n    # filter: {sample}"
        "\n    action: deny"
    )
