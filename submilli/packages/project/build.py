"""Compiles Packages in the order of their dependencies, fetching those that are pinned."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from submilli.errors import PackageError
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.net import Network
from submilli.packages.analysis.review import review
from submilli.packages.linker import Linker
from submilli.packages.project.faults import BuildError
from submilli.packages.project.layout import Project
from submilli.packages.project.manifest import Spec
from submilli.packages.project.repository import Pin, Repository
from submilli.packages.project.store import Entry, Store
from submilli.packages.source import SourceLibrary, permissive_blueprint

Chain = tuple[str, ...]
"""The Packages that led to one, the outermost first."""


class Settings(NamedTuple):
    """`config` and `reset` are for the Package that the command names.

    Without `upgrade`, an installed Package may be kept but not changed.
    """

    config: Mapping[str, str]
    reset: Collection[str]
    upgrade: bool
    network: Network
    progress: Callable[[str], object]


class Build:
    """Gathers entries in memory, and writes none. Fetched commits go with its `with` block."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.entries: dict[str, Entry] = {}
        """Every Package that was reached, dependencies first."""
        self.compiled: list[str] = []
        """Those of them that the store does not have as they are."""
        self.own: list[Spec] = []
        """Those of them that the root project declares."""
        self.pins: dict[str, Pin] = {}
        """Those of them that were wanted at a commit."""
        self.warnings: list[Diagnostic] = []
        self._store = store
        self._settings = settings
        self._root: Project | None = None
        self._named: str | None = None
        self._requirers: dict[str, str] = {}
        self._projects: dict[str, Project] = {}
        self._digests: dict[Project, str] = {}
        self._libraries: dict[str, SourceLibrary] = {}
        self._linker = Linker(permissive_blueprint(), self._libraries)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def fetch(self, repository: Repository, ref: str | None, *, is_root: bool = False) -> Project:
        from submilli.packages.project.fetching import take_snapshot

        self._settings.progress(f"fetching {repository}")
        snapshot = take_snapshot(repository, ref, self._settings.network, self._cleanup)
        base = Path(repository.address) if is_root and repository.is_local else None
        project = Project(snapshot, snapshot.pin, base)
        self._digests[project] = snapshot.digest()
        return project

    def add(self, project: Project, name: str | None) -> None:
        """Build the Package `name` of the root project, or all of them, with what they need."""
        specs = project.select(name)
        self._root = project
        if len(specs) == 1:
            self._named = specs[0].name
        elif self._settings.config or self._settings.reset:
            raise PackageError("build parameters are for one Package: name it in the command")
        for spec in specs:
            self._declared(project, spec, ())

    def _declared(self, project: Project, spec: Spec, chain: Chain) -> None:
        name, pin = spec.name, project.pin
        if name in chain:
            message = (
                f"dependencies form a cycle: {' -> '.join((*chain[chain.index(name) :], name))}"
            )
            advice = "move what they share into a Package of its own"
            raise project.manifest.fault(spec.index, "dependencies", message, advice)
        if self._is_settled(name, pin, chain):
            return
        owner = pin and pin.repository.github_owner
        if owner and not name.lower().startswith(f"@{owner.lower()}/"):
            message = f"its scope must be the owner of the GitHub repository, `@{owner}`"
            raise project.manifest.fault(spec.index, "name", message, "rename the Package")
        pins = {}
        for needed in spec.dependencies:
            if wanted := self._dependency(project, needed, (*chain, name)):
                pins[needed] = wanted
        installed = self._store.readable(name)
        config = self._config(name, project, installed)
        if installed and pin and self._may_keep(installed, pin, config):
            self._take(installed)
        else:
            self._take(self._compile(project, spec, config, pins))
            self.compiled.append(name)
        if project is self._root:
            self.own.append(spec)

    def _dependency(self, project: Project, name: str, chain: Chain) -> Pin | None:
        manifest = project.manifest
        if name in manifest.names:
            self._declared(project, manifest.spec(name), chain)
            return project.pin
        wanted = manifest.source_of(name)
        if isinstance(wanted, Pin):
            self._pinned(name, wanted, chain)
            return wanted
        found = self.entries.get(name) or self._store.get(name)
        if found is None or found.version != wanted:
            state = f"version {found.version} is installed" if found else "it is not installed"
            advice = "install that version, or correct the line"
            raise manifest.dependency_fault(
                name, f"version {wanted} is wanted, but {state}", advice
            )
        self._installed(found, chain)
        return None

    def _pinned(self, name: str, pin: Pin, chain: Chain) -> None:
        if name in self.entries or name in chain:
            self._is_settled(name, pin, chain)
            return
        installed = self._store.readable(name)
        if installed and installed.origin and installed.origin.commit == pin.commit:
            self._is_settled(name, pin, chain)
            self._installed(installed, chain)
            return
        try:
            if pin.commit not in self._projects:
                self._projects[pin.commit] = self.fetch(pin.repository, pin.commit)
            project = self._projects[pin.commit]
            self._declared(project, project.manifest.spec(name), chain)
        except PackageError as error:
            raise PackageError(
                f"{error}\nnote: {chain[-1]} depends on {name}, from {pin}"
            ) from None

    def _installed(self, entry: Entry, chain: Chain) -> None:
        if entry.name in self.entries:
            return
        self._requirers.setdefault(entry.name, chain[-1])
        chain = (*chain, entry.name)
        for name in entry.facts.dependencies:
            if name in chain:
                raise PackageError(f"dependencies form a cycle: {' -> '.join((*chain, name))}")
            if name in entry.pins:
                self._pinned(name, entry.pins[name], chain)
            elif found := self.entries.get(name) or self._store.get(name):
                self._installed(found, chain)
            else:
                raise PackageError(f"{name}, which {entry.name} depends on, is not installed")
        self._take(entry)

    def _is_settled(self, name: str, pin: Pin | None, chain: Chain) -> bool:
        """Note who wants which commit of `name`, and say whether it has been dealt with."""
        requirer = chain[-1] if chain else "this project"
        if name in self._requirers:
            entry = self.entries.get(name)
            earlier = entry.origin if entry else self.pins.get(name)
            if (earlier and earlier.commit) != (pin and pin.commit):
                raise PackageError(
                    f"{name} is wanted twice: from {earlier or 'a local build'} by "
                    f"{self._requirers[name]}, and from {pin or 'a local build'} by {requirer}\n"
                    "help: the store holds one version of a name, so make them agree"
                )
            if entry is None:
                raise PackageError(f"dependencies form a cycle: {' -> '.join((*chain, name))}")
        self._requirers.setdefault(name, requirer)
        if pin:
            self.pins.setdefault(name, pin)
        return name in self.entries

    def _config(self, name: str, project: Project, installed: Entry | None) -> dict[str, str]:
        """The store remembers explicit values, except for the Package that is being worked on."""
        kept = dict(installed.config) if installed else {}
        if name != self._named:
            return kept
        settings = self._settings
        for key in settings.reset:
            if key not in kept or key in settings.config:
                raise PackageError(
                    f"cannot reset `{key}`: it is also given, or has no stored value"
                )
        kept = {key: value for key, value in kept.items() if key not in settings.reset}
        return (kept if project.pin else {}) | dict(settings.config)

    def _may_keep(self, installed: Entry, pin: Pin, config: Mapping[str, str]) -> bool:
        origin = installed.origin
        is_same_commit = origin is not None and origin.commit == pin.commit
        if is_same_commit and installed.config == config:
            return True
        if self._settings.upgrade:
            return False
        difference = f"from {origin or 'a local build'}, and this is {pin}"
        if is_same_commit:
            difference = "with other build parameters"
        raise PackageError(
            f"{installed.name} is already installed {difference}\nhelp: --upgrade replaces it"
        )

    def _compile(
        self, project: Project, spec: Spec, config: Mapping[str, str], pins: Mapping[str, Pin]
    ) -> Entry:
        self._settings.progress(f"compiling {spec.name}")
        library = project.library(spec, config)
        try:
            facts, declarations, warnings = review(library, self._linker)
        except CompileError as error:
            raise BuildError(error.diagnostics) from None
        if project is self._root:
            self.warnings += warnings
        return Entry(
            version=spec.version,
            description=spec.description,
            keywords=spec.keywords,
            facts=facts,
            declarations=declarations,
            readme=library.readme,
            sources=library.files(),
            config=config,
            origin=project.pin,
            source_hash=self._digests.get(project),
            pins=pins,
        )

    def _take(self, entry: Entry) -> None:
        self.entries[entry.name] = entry
        self._libraries[entry.name] = entry.library

    def to_install(self, *, with_own: bool) -> Sequence[Entry]:
        own = {spec.name for spec in self.own}
        return [self.entries[name] for name in self.compiled if with_own or name not in own]
