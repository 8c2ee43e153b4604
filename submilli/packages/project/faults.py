"""How a build fails: with a file, a line and a fix."""

from collections.abc import Iterable

from submilli.errors import PackageError
from submilli.lang.syntax.diagnostics import Diagnostic


class BuildError(PackageError):
    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = sorted(diagnostics, key=lambda each: each.severity)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return report(self.diagnostics).removeprefix("error: ")


def report(diagnostics: Iterable[Diagnostic]) -> str:
    return "\n\n".join(each.render(with_context=True) for each in diagnostics)
