"""`submilli fuzz`"""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from submilli.cli._common import Failure, note

if TYPE_CHECKING:
    from submilli.fuzz import Finding

_FILES = {"program": (".ts", "//"), "filter": (".txt", "#"), "blueprint": (".yaml", "#")}


@click.command()
@click.option("--seed", type=int, help="Repeat an earlier run.  [default: a random one]")
@click.option(
    "--time",
    "seconds",
    type=click.FloatRange(0, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long to search.",
)
@click.option("--against-node", is_flag=True, help="Compare results with Node 24 or later.")
@click.option("--node", metavar="PATH", help="The Node to compare with.  [default: on the PATH]")
@click.option("--only", multiple=True, metavar="GENERATOR", help="Run this one alone. Repeatable.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="fuzz-failures",
    show_default=True,
    help="Where failures are written.",
)
def fuzz(
    seed: int | None,
    seconds: float,
    against_node: bool,
    node: str | None,
    only: tuple[str, ...],
    out: Path,
) -> None:
    """Check the runtime's promises on generated programs, filters and Blueprints."""
    if find_spec("hypothesis") is None:
        raise Failure("fuzzing needs Hypothesis: install `submilli-embedded[fuzz]`")
    from hypothesis.configuration import set_hypothesis_home_dir

    from submilli.fuzz import GENERATORS, Campaign, Node

    if unknown := [name for name in only if name not in GENERATORS]:
        raise click.UsageError(f"no generator `{unknown[0]}`: there are {', '.join(GENERATORS)}")
    seed = random.randrange(1_000_000) if seed is None else seed
    failures = 0
    with ExitStack() as stack:
        set_hypothesis_home_dir(stack.enter_context(TemporaryDirectory()))
        stack.callback(set_hypothesis_home_dir, None)
        reference = stack.enter_context(Node(node or "node")) if against_node or node else None
        note(f"fuzzing for {seconds:g} s with --seed {seed}")
        show = _progress(stack)
        campaign: Campaign = Campaign(
            seed,
            generators={name: GENERATORS[name] for name in only or GENERATORS},
            node=reference,
            on_sample=lambda _: show(f"{campaign.checked.total()} checked, {failures} failed"),
        )
        for failures, finding in enumerate(campaign.run(seconds), 1):
            path = _save(finding, out / f"{seed}-{failures}-{finding.generator}")
            click.echo(f"{path}: broken after {finding.seconds:.0f} s: {finding.promise}")
    counts = ", ".join(f"{number} {name}" for name, number in campaign.checked.items())
    click.echo(f"{campaign.checked.total()} checked ({counts}), {failures} failed")
    sys.exit(1 if failures else 0)


def _progress(stack: ExitStack) -> Callable[[str], None]:
    """A live line at a terminal, and elsewhere a line every ten seconds."""
    if sys.stderr.isatty():
        from rich.console import Console

        return stack.enter_context(Console(stderr=True).status("")).update
    shown = time.monotonic()

    def show(text: str) -> None:
        nonlocal shown
        if time.monotonic() >= shown + 10:
            shown = time.monotonic()
            note(text)

    return show


def _save(finding: Finding, stem: Path) -> Path:
    sample = finding.sample
    suffix, comment = _FILES[sample.kind]
    lines = f"Broken: {finding.promise}\n{finding.detail}".splitlines()
    header = "".join(f"{comment} {line}\n" for line in lines)
    texts = {suffix: sample.text}
    if "generic" in finding.promise:
        texts[f".generic{suffix}"] = sample.generic
    stem.parent.mkdir(parents=True, exist_ok=True)
    for ending, text in texts.items():
        stem.with_suffix(ending).write_text(f"{header}{text}\n", "utf-8", "backslashreplace")
    return stem.with_suffix(suffix)
