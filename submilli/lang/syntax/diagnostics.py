"""What a compile has to say about a program, as data and as text for a model to act on."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import define

from submilli.lang.syntax.source import Source

_EXCERPT_WIDTH = 160


@define(eq=False)
class Diagnostic:
    """What is wrong, where, and what to write instead."""

    code: str
    source: Source
    start: int
    end: int
    message: str
    help: str | None = None
    notes: Sequence[str] = ()
    severity: Literal["error", "warning"] = "error"

    @property
    def line(self) -> int:
        return self.source.line(self.start)

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    def render(self, *, with_context: bool = False) -> str:
        place = excerpt(self.source, self.start, self.end, with_context=with_context)
        parts = [f"{self.severity}: {self.message}", place]
        if self.help:
            parts.append(f"help: {self.help}")
        parts.extend(f"note: {note}" for note in self.notes)
        return "\n".join(parts)


class CompileError(Exception):
    """A module cannot be compiled. Nothing of it has run."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


def excerpt(source: Source, start: int, end: int, *, with_context: bool = False) -> str:
    """The place, then its line with carets below. A long line is cut to the part around `start`."""
    line, column = source.position(start)
    text = source.line_text(line)
    first = max(0, min(column - _EXCERPT_WIDTH // 2, len(text) - _EXCERPT_WIDTH))
    before = ("..." if first else "") + text[first : column - 1]
    after = text[column - 1 : first + _EXCERPT_WIDTH]
    ellipsis = "..." if len(text) > first + _EXCERPT_WIDTH else ""
    indent = "".join(char if char == "\t" else " " for char in before)
    carets = "^" * max(1, min(end - start, len(after)))
    gutter = " " * len(str(line))
    above = source.line_text(line - 1)[:_EXCERPT_WIDTH] if with_context and line > 1 else ""
    context = f"{line - 1:{len(gutter)}} | {above}\n" if above.strip() else ""
    return (
        f"{gutter}--> {source.name}:{line}:{column}\n"
        f"{gutter} |\n"
        f"{context}{line} | {before}{after}{ellipsis}\n"
        f"{gutter} | {indent}{carets}"
    )
