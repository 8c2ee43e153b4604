"""A project: its manifest, and where each Package keeps its sources and its readme."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from submilli.errors import PackageError
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.source import Source
from submilli.packages.project import manifest, parameters
from submilli.packages.project.faults import BuildError
from submilli.packages.project.files import Directory, ProjectFiles
from submilli.packages.project.manifest import Manifest, Spec
from submilli.packages.project.repository import Pin
from submilli.packages.source import ENTRY, SourceLibrary, named_for_traces

README = "docs/readme.md"
SUFFIXES = (".ts", ".subm")


class Project:
    """`pin` is the commit that the files are of, and `base` as for `Manifest`."""

    def __init__(self, files: ProjectFiles, pin: Pin | None, base: Path | None) -> None:
        self.files = files
        self.pin = pin
        text = files.text(manifest.FILE)
        if text is None:
            raise PackageError(f"{pin} has no {manifest.FILE} at its root: commit one there")
        self.manifest = Manifest(text, base)

    def select(self, name: str | None) -> list[Spec]:
        return self.manifest.specs() if name is None else [self.manifest.spec(name)]

    def library(self, spec: Spec, config: Mapping[str, str]) -> SourceLibrary:
        """The Package with its build parameters filled in. Its modules are named by their files."""
        modules = self._modules(spec)
        try:
            configured = parameters.configure(spec.name, modules.get(parameters.MODULE), config)
        except CompileError as error:
            raise BuildError(error.diagnostics) from None
        if configured:
            modules[parameters.MODULE] = configured
        readme = self.files.text(spec.file(README))
        if readme is None:
            advice = "add it: it is what a model reads before it uses the Package"
            raise self.manifest.fault(spec.index, "path", f"{spec.file(README)} is missing", advice)
        readme = Source(README, readme).text
        return SourceLibrary(
            spec.name, spec.description, modules, spec.dependencies, readme, spec.keywords
        )

    def _modules(self, spec: Spec) -> dict[str, Source]:
        root = spec.file("src")
        modules: dict[str, Source] = {}
        for path in self.files.below(root):
            relative = path.removeprefix(f"{root}/")
            is_hidden = "/." in f"/{relative}"  # As editors and archivers leave beside a file.
            if path.endswith(SUFFIXES) and not path.endswith(".d.ts") and not is_hidden:
                module = relative.rpartition(".")[0]
                if module in modules:
                    message = f"{modules[module].name} and {path} are the same module"
                    raise self.manifest.fault(spec.index, "path", message, "remove one of them")
                modules[module] = Source(path, self.files.text(path) or "")
        if ENTRY not in modules:
            advice = "add it, or correct `path`: its exports are the Package's API"
            raise self.manifest.fault(spec.index, "path", f"{root}/{ENTRY}.ts is missing", advice)
        return modules


class LocalProject(Project):
    """The project that has its manifest at or above a directory."""

    files: Directory

    def __init__(self, start: Path) -> None:
        start = start.resolve()
        root = next(
            (each for each in (start, *start.parents) if (each / manifest.FILE).is_file()), None
        )
        if root is None or not start.is_dir():
            raise PackageError(
                f"there is no {manifest.FILE} in {start} or above it\n"
                "help: `submilli build init @scope/name` starts a project"
            )
        super().__init__(Directory(root), None, root)


def read_directory(
    directory: str | os.PathLike[str], name: str | None, config: Mapping[str, str]
) -> SourceLibrary:
    """The Package at `directory`, or the one called `name` in the project there."""
    project = LocalProject(Path(directory))
    specs = project.select(name)
    here = [each for each in specs if project.files.locate(each.path) == Path(directory).resolve()]
    if len(here or specs) > 1:
        names = ", ".join(each.name for each in specs)
        raise PackageError(
            f"{os.fspath(directory)} holds several Packages: pass `name=`, one of {names}"
        )
    found = project.library((here or specs)[0], config)
    modules = named_for_traces(found.name, found.files())
    return SourceLibrary(
        found.name, found.description, modules, found.dependencies, found.readme, found.keywords
    )
