"""Installed Packages: `@scope/name/` below the store's directory, one version of each.

All that is ever read back is in one file, `entry.json`, so replacing an entry is one rename and a
reader never sees a mixture. The readme and `capabilities.yaml` lie beside it for people.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import asdict, frozen

from submilli.errors import PackageError
from submilli.home import home
from submilli.hostfiles import write_whole
from submilli.packages.package import valid_name
from submilli.packages.project.repository import Pin, Repository
from submilli.packages.source import SourceLibrary, named_for_traces
from submilli.policy.capabilities import Capability, Field, PackageFacts, Requirement

if TYPE_CHECKING:
    from submilli.packages.linker import Linker

FORMAT_VERSION = 1
CAPABILITIES_FILE = "capabilities.yaml"

_ENTRY_FILE = "entry.json"


@frozen(eq=False, slots=False, kw_only=True)
class Entry:
    """A Package that has compiled.

    `sources` has the text of each module by its file below `src`, and `config` the build parameters
    that were given explicitly. `origin` is `None` for what was built in a directory, and `pins` are
    the origins that its dependencies must have.
    """

    version: str
    description: str
    keywords: tuple[str, ...]
    facts: PackageFacts
    declarations: str
    readme: str
    sources: Mapping[str, str]
    config: Mapping[str, str]
    origin: Pin | None
    source_hash: str | None
    pins: Mapping[str, Pin]

    @property
    def name(self) -> str:
        return self.facts.name

    @cached_property
    def library(self) -> SourceLibrary:
        return _BuiltLibrary(self)

    def capabilities_yaml(self) -> str:
        from submilli.policy.editing import block_yaml

        def described(text: str) -> dict[str, str]:
            return {"description": text} if text else {}

        provides = [
            {
                "name": each.name,
                **described(each.summary),
                "fields": {
                    field.name: {"type": field.type, **described(field.description)}
                    for field in each.fields or ()
                },
            }
            for each in self.facts.provides
        ]
        requires = [asdict(each, filter=lambda _, value: value) for each in self.facts.requires]
        scope = self.name[1:].partition("/")[0]
        return block_yaml({"namespace": scope, "provides": provides, "requires": requires}) + "\n"


class _BuiltLibrary(SourceLibrary):
    """Answers from what the build found, so nothing is parsed until a program imports it."""

    def __init__(self, entry: Entry) -> None:
        modules = named_for_traces(entry.name, entry.sources)
        dependencies = entry.facts.dependencies
        super().__init__(
            entry.name, entry.description, modules, dependencies, entry.readme, entry.keywords
        )
        self._entry = entry

    def facts(self) -> PackageFacts:
        return self._entry.facts

    def declarations(self, linker: Linker | None = None) -> str:
        return self._entry.declarations


class Store:
    def __init__(self, directory: str | os.PathLike[str] | None = None) -> None:
        self.directory = Path(directory or home() / "packages").absolute()

    def path(self, name: str) -> Path:
        return self.directory / valid_name(name)

    def names(self) -> list[str]:
        found = (each for each in self.directory.glob("@*/*") if each.is_dir())
        return sorted(f"{each.parent.name}/{each.name}" for each in found)

    def get(self, name: str) -> Entry | None:
        """Raises `PackageError` for an entry that this release cannot read."""
        path = self.path(name)
        if not path.is_dir():
            return None
        try:
            record = json.loads((path / _ENTRY_FILE).read_bytes())
            if (version := record.pop("format")) == FORMAT_VERSION:
                return _entry(record)
            problem = f"has format {version}, and this release reads format {FORMAT_VERSION}"
        except FileNotFoundError:
            problem = "is in another program's format"
        except (ValueError, LookupError, TypeError, AttributeError):
            problem = "is damaged"
        raise PackageError(
            f"the installed {name}, in {path}, {problem}\n"
            "help: reinstall it with `submilli install` or `submilli build publish-local`"
        )

    def readable(self, name: str) -> Entry | None:
        """For what is about to replace the entry, and so can do without it."""
        try:
            return self.get(name)
        except PackageError:
            return None

    def closure(self, names: Iterable[str]) -> dict[str, Entry]:
        """These Packages and their dependencies, as far as they are installed."""
        found: dict[str, Entry] = {}
        pending = list(names)
        for name in pending:
            if name not in found and (entry := self.get(name)):
                found[name] = entry
                pending += entry.facts.dependencies
        return found

    def put(self, entries: Iterable[Entry]) -> None:
        """Everything is written aside first, so a failed write changes nothing."""
        from tempfile import TemporaryDirectory

        contents = {self.path(entry.name): _files(entry) for entry in entries}
        if not contents:
            return
        self.directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.directory, prefix=".staging-") as staging:
            drafts = {path: Path(staging, str(number)) for number, path in enumerate(contents)}
            for path, files in contents.items():
                for name, text in files.items():
                    (drafts[path] / name).parent.mkdir(parents=True, exist_ok=True)
                    write_whole(drafts[path] / name, text.encode(errors="replace"), 0o644)
            for path, draft in drafts.items():
                if (path / _ENTRY_FILE).exists():
                    for name in contents[path]:
                        (path / name).parent.mkdir(exist_ok=True)
                        (draft / name).replace(path / name)
                    continue
                if path.exists():
                    path.rename(draft.with_suffix(".foreign"))
                path.parent.mkdir(exist_ok=True)
                draft.rename(path)


def _files(entry: Entry) -> dict[str, str]:
    return {
        "docs/readme.md": entry.readme,
        CAPABILITIES_FILE: entry.capabilities_yaml(),
        _ENTRY_FILE: json.dumps({"format": FORMAT_VERSION, **asdict(entry)}, indent=1),
    }


def _entry(record: dict[str, Any]) -> Entry:
    def pin(data: dict[str, Any]) -> Pin:
        return Pin(Repository(**data["repository"]), data["commit"])

    facts = record["facts"]
    record["facts"] = PackageFacts(
        facts["name"],
        tuple(
            Capability(each["name"], each["summary"], tuple(Field(**f) for f in each["fields"]))
            for each in facts["provides"]
        ),
        tuple(Requirement(**each) for each in facts["requires"]),
        tuple(facts["dependencies"]),
    )
    record["keywords"] = tuple(record["keywords"])
    record["origin"] = record["origin"] and pin(record["origin"])
    record["pins"] = {name: pin(each) for name, each in record["pins"].items()}
    return Entry(**record)
