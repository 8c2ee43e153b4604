"""Figures as Markdown, ready for docs/performance.md."""

from collections.abc import Iterable, Sequence


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    alignment = ["---", *["---:"] * (len(heading) - 1)]
    for cells in (heading, alignment, *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
