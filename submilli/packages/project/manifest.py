"""`submilli.toml`. An entry is validated when it is needed, so a broken one spoils no other."""

from __future__ import annotations

import posixpath
import re
import tomllib
from pathlib import Path
from typing import Any

from attrs import frozen

from submilli.errors import PackageError
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.source import Source
from submilli.packages.package import valid_name
from submilli.packages.project.faults import BuildError
from submilli.packages.project.repository import Pin, any_repository, github_repository
from submilli.suggestions import choices

FILE = "submilli.toml"

_PACKAGE_HEADER = re.compile(r"(?m)^[ \t]*\[\[[ \t]*package[ \t]*\]\]")
_ANY_HEADER = re.compile(r"(?m)^[ \t]*\[|\Z")
_SOURCE_FORMS = (
    'write a version such as "0.1.0", or { github = "github.com/org/repo", rev = "..." }'
)


@frozen
class Spec:
    """One `[[package]]`. `index` is its position among them."""

    index: int
    name: str
    version: str
    description: str
    keywords: tuple[str, ...]
    path: str
    dependencies: tuple[str, ...]

    def file(self, relative: str) -> str:
        """The path, from the project's root, of one of the Package's files."""
        return posixpath.normpath(f"{self.path}/{relative}")


class Manifest:
    """`base` is where local repositories are looked for, if this project may name any."""

    def __init__(self, text: str, base: Path | None) -> None:
        self.source = Source(FILE, text)
        self._base = base
        try:
            data = tomllib.loads(self.source.text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise self._syntax_fault(str(error)) from None
        self._tables: list[dict[str, Any]] = data.get("package", [])
        self._sources: dict[str, Any] = data.get("dependencies", {})
        tables = self._tables
        if not tables or not isinstance(tables, list) or not all(type(t) is dict for t in tables):
            advice = "start each Package with `[[package]]`, in double brackets"
            raise self._fault(self._find(r"\[package"), "no Package is declared", advice)
        if not isinstance(self._sources, dict):
            advice = "write `[dependencies]`, and below it one line for each"
            raise self._fault(self._find("dependencies"), "`dependencies` is no table", advice)

    @property
    def names(self) -> list[str]:
        return [table["name"] for table in self._tables if isinstance(table.get("name"), str)]

    def specs(self) -> list[Spec]:
        """All of them, which validates the whole file."""
        specs = [self._spec(index) for index in range(len(self._tables))]
        for name in self._sources:
            self.source_of(name)
        return specs

    def spec(self, name: str) -> Spec:
        if name not in self.names:
            fix = choices(name, self.names, "declared Packages")
            raise PackageError(f"{FILE} does not declare `{name}`\nhelp: {fix}")
        return self._spec(max(i for i, each in enumerate(self._tables) if each.get("name") == name))

    def source_of(self, name: str) -> str | Pin:
        """What `[dependencies]` asks for: a version in the store, or a commit."""
        given = self._sources[name]
        try:
            valid_name(name)
            if isinstance(given, str):
                return given
            match given:
                case {"github": str(address), "rev": str(commit)} if "git" not in given:
                    repository = github_repository(address)
                    if repository is None:
                        raise PackageError(
                            "`github` takes github.com/org/repo; use `git` for others"
                        )
                case {"git": str(address), "rev": str(commit)} if "github" not in given:
                    repository = any_repository(address, self._base)
                case _:
                    raise PackageError("it is neither a version nor a repository with a `rev`")
        except PackageError as error:
            raise self.dependency_fault(name, str(error), _SOURCE_FORMS) from None
        if not re.fullmatch("[0-9a-fA-F]{40}", commit):
            advice = "a branch, tag or short hash can move: take it from `git rev-parse REF`"
            raise self.dependency_fault(name, "`rev` must be a commit's 40 hex digits", advice)
        return Pin(repository, commit.lower())

    def fault(self, index: int, key: str, message: str, advice: str | None) -> BuildError:
        """An error about a `[[package]]`, at the line of `key` if it has one."""
        text = self.source.text
        headers = list(_PACKAGE_HEADER.finditer(text))
        offset = 0
        if index < len(headers):
            header = headers[index]
            following = _ANY_HEADER.search(text, header.end())
            section = text[header.end() : following.start() if following else None]
            line = re.search(rf"(?m)^[ \t]*[\"']?{key}[\"']?[ \t]*=", section)
            offset = header.end() + line.start() if line else header.start()
        name = self._tables[index].get("name")
        subject = f"Package `{name}`" if isinstance(name, str) else f"Package {index + 1}"
        return self._fault(offset, f"{subject}: {message}", advice)

    def dependency_fault(self, name: str, message: str, advice: str | None) -> BuildError:
        offset = self._find(rf"(?m)^[ \t]*(\[dependencies\.)?[\"']?{re.escape(name)}[\"']?")
        return self._fault(offset, f"dependency `{name}`: {message}", advice)

    def _spec(self, index: int) -> Spec:
        table = self._tables[index]

        def text(key: str, example: str) -> str:
            value = table.get(key)
            if not isinstance(value, str) or (key != "version" and not value.strip()):
                problem = "is missing" if value is None else "must be text, and not blank"
                raise self.fault(index, key, f"`{key}` {problem}", f'write `{key} = "{example}"`')
            return value

        def texts(key: str, example: str) -> tuple[str, ...]:
            values = table.get(key, [])
            if not isinstance(values, list) or not all(
                type(v) is str and v.strip() for v in values
            ):
                message = f"`{key}` must be a list of strings, none of them blank"
                raise self.fault(index, key, message, f'write `{key} = ["{example}"]`')
            return tuple(dict.fromkeys(values))

        name = text("name", "@scope/name")
        try:
            valid_name(name)
        except PackageError as error:
            raise self.fault(index, "name", str(error), None) from None
        if any(earlier.get("name") == name for earlier in self._tables[:index]):
            raise self.fault(index, "name", "this name is declared twice", "rename one of them")
        path = text("path", "packages/name") if "path" in table or len(self._tables) > 1 else "."
        path = posixpath.normpath(path)
        if path.startswith(("/", "../")) or path == ".." or re.search(r"[\\:\0]", path):
            advice = "write a relative path with `/`, such as `packages/billing`"
            raise self.fault(index, "path", "`path` must stay inside the project", advice)
        dependencies = texts("dependencies", "@scope/other")
        known = [*self.names, *self._sources]
        for needed in dependencies:
            if needed not in known:
                message = f"`{needed}` is neither a Package of this project nor in `[dependencies]`"
                advice = f"add it to `[dependencies]`: {_SOURCE_FORMS}"
                raise self.fault(index, "dependencies", message, advice)
        about = text("version", "0.1.0"), " ".join(text("description", "What it is for.").split())
        return Spec(index, name, *about, texts("keywords", "billing"), path, dependencies)

    def _syntax_fault(self, message: str) -> BuildError:
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", message)
        text = self.source.text
        offset = len(text.rstrip())
        if place and place[1]:
            offset = self.source.offset(int(place[1]), int(place[2]))
        advice = (
            'put text, and any key that starts with `@`, in straight double quotes: "like this"'
        )
        if (odd := text[offset : offset + 1]) and not odd.isascii():
            advice = f"replace the character U+{ord(odd):04X} with a plain space or quote"
        elif text.startswith("```", offset):
            advice = "remove the Markdown fence from around the TOML"
        return self._fault(offset, f"invalid TOML: {message[: place and place.start()]}", advice)

    def _find(self, pattern: str) -> int:
        found = re.search(pattern, self.source.text)
        return found.start() if found else 0

    def _fault(self, offset: int, message: str, advice: str | None) -> BuildError:
        line = self.source.text[offset:].partition("\n")[0]
        start = offset + len(line) - len(line.lstrip(" \t"))
        end = offset + len(line)
        return BuildError([Diagnostic("manifest", self.source, start, end, message, advice)])
