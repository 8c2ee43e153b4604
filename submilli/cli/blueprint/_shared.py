"""What the `blueprint` commands have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from click.core import ParameterSource

from submilli.cli._common import Failure
from submilli.policy import Blueprint, BlueprintError, Rule
from submilli.policy.capabilities import PackageFacts
from submilli.policy.editing import Draft
from submilli.suggestions import choices

DEFAULT_FILE = Path("blueprint.yaml")

blueprint_option = click.option(
    "--blueprint",
    "file",
    type=click.Path(path_type=Path),
    default=DEFAULT_FILE,
    metavar="FILE",
    show_default=True,
    help="The Blueprint.",
)


def find_package(name: str) -> PackageFacts | None:
    """What an installed Package provides and needs, or `None` if it is not installed."""
    from submilli.packages.project.store import Store

    entry = Store().get(name) if name.startswith("@") else None
    return entry.facts if entry else None


def load(file: Path) -> Blueprint:
    return Blueprint.load(_existing(file))


def load_if_any(file: Path) -> Blueprint | None:
    """`None` if the command names no Blueprint, and the default file is not there."""
    is_named = click.get_current_context().get_parameter_source("file") != ParameterSource.DEFAULT
    return load(file) if is_named or file.exists() else None


@contextmanager
def editing(file: Path) -> Iterator[Draft]:
    """Saves the draft if the block ends well and the outcome is valid."""
    draft = Draft(_existing(file))
    yield draft
    draft.save()


def confirm(text: str) -> None:
    click.echo(f"✓ {text}")


def remove_declaration(file: Path, kind: str, name: str) -> None:
    """Remove a `variable` or a `secret`, unless something in the Blueprint refers to it."""
    with editing(file) as draft:
        declared = draft.blueprint.variables if kind == "variable" else draft.blueprint.secrets
        if name not in declared:
            fix = choices(name, declared, f"declared {kind}s")
            raise Failure(f"the {kind} `{name}` is not declared: {fix}")
        draft.remove((f"{kind}s", name))
        try:
            _ = draft.blueprint
        except BlueprintError as error:
            raise Failure(
                f"the {kind} `{name}` is in use at {error.path}: change that first"
            ) from None
    confirm(f"removed the {kind} {name}")


def rule_text(rule: Rule) -> str:
    label = f" ({rule.name})" if rule.name else ""
    condition = (
        f" when {' '.join(map(str.strip, rule.filter.text.splitlines()))}" if rule.filter else ""
    )
    return f"rule {rule.index}{label}: {rule.action}{condition}"


def _existing(file: Path) -> Path:
    if not file.exists():
        raise Failure(f"there is no {file}\nhelp: `submilli blueprint init` writes one")
    return file
