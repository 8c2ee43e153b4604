"""Runs programs on a repository at `/repo`, and has standard Git judge it after each one."""

import json
import os

from tests.gitpeer import git, git_bytes
from tests.servers import LOCAL
from tests.support import allowing, error_of, value_of

CAPABILITIES = ("git.init", "git.clone", "git.fetch", "git.commit", "fs.write")
IDENTITY = {"identity": {"name": "Notes Bot", "email": "bot@example.invalid"}}
IMPORTS = 'import { Repository } from "submilli:git"; import * as fs from "submilli:fs";'
_STATES = {" ": "unchanged", "A": "added", "D": "deleted", "M": "modified", "T": "modified"}


def program(code):
    """An expression or statements, in which `repo` is the repository."""
    opening = 'const repo = Repository.open("/repo");' if "repo." in code else ""
    return f"{IMPORTS} {opening} {code if code.endswith(';') else f'return {code};'}"


def literal(value):
    return json.dumps(value)


def native_status(directory):
    listing = git(directory, "status", "--porcelain", "-z", "-uall", "--no-renames")
    entries = {}
    for line in filter(None, listing.split("\0")):
        code, path = line[:2], line[3:]
        entry = entries.setdefault(path, {"path": path, "staged": "unchanged", "untracked": False})
        if code == "??":
            entry.update(unstaged="added", untracked=True)
        else:
            entry.update(staged=_STATES[code[0]], unstaged=_STATES[code[1]])
    return [entries[path] for path in sorted(entries)]


def snapshot(root):
    def content(path):
        return os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()

    return {path: (path.lstat().st_mode, content(path)) for path in root.rglob("*")}


class Box:
    def __init__(self, root):
        root.mkdir()
        self.root = root
        self.repo = root / "repo"
        self.blueprint = allowing(*CAPABILITIES, git=IDENTITY)
        self.options = {"root": root, "network": LOCAL}

    def git(self, *arguments, **options):
        return git(self.repo, *arguments, **options)

    def ask(self, code, **options):
        return value_of(program(code), self.blueprint, **self.options | options)

    def do(self, code, **options):
        value = self.ask(code, **options)
        self.verify()
        return value

    def verify(self):
        assert git_bytes(self.repo, "fsck", "--strict", "--no-dangling") == b""
        assert not list(self.root.rglob(".git-submilli-*")) + list(self.root.rglob("tmp_*"))
        entries = native_status(self.repo)
        branch = self.git("branch", "--show-current") or None
        expected = {"branch": branch, "clean": not entries, "entries": entries}
        assert self.ask("repo.status()") == expected

    def failure(self, code, **options):
        """The error of a program, which must have changed nothing."""
        before = snapshot(self.root)
        error = error_of(program(code), self.blueprint, **self.options | options)
        assert snapshot(self.root) == before
        assert str(self.root) not in error.message
        return error

    def refusal(self, code, **options):
        error = self.failure(code, **options)
        assert error.name == "Error", error.message
        return error.message
