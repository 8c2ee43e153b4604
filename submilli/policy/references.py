"""`${vars.NAME}` and `${secrets.NAME}`, and what must hold once variables are filled in."""

import re
from collections.abc import Callable, Mapping

from attrs import evolve

from submilli.errors import SessionError
from submilli.policy.blueprint import Vfs
from submilli.policy.services import GitIdentity

VARIABLE = re.compile(r"\$\{vars\.([A-Za-z0-9_-]+)\}")
SECRET = re.compile(r"\$\{secrets\.([^{}]*)\}")
MAX_PATH_BYTES = 4096


def utf8_size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def git_field_fault(field: str, value: str) -> str | None:
    """Why `value` cannot be the `name`, `email` or `username` of Git, if it cannot."""
    if not value.strip():
        return "is empty"
    banned = ":" if field == "username" else "<>"
    for character in value:
        if character in banned or character < " " or "\x7f" <= character <= "\x9f":
            return f"may not hold {character!r}"
    return None


def fill_git(git: GitIdentity, variables: Mapping[str, str]) -> GitIdentity:
    def fill(field: str, template: str) -> str:
        value = _fill(template, variables, f"the Git {field}", lambda value: None)
        if fault := git_field_fault(field, value):
            raise SessionError(f"with these variables, the Git {field} {fault}")
        return value

    username = git.username and fill("username", git.username)
    return GitIdentity(fill("name", git.name), fill("email", git.email), username)


def fill_vfs(vfs: Vfs, variables: Mapping[str, str]) -> Vfs:
    def fill(template: str, where: str) -> str:
        path = _fill(template, variables, where, _component_fault)
        if utf8_size(path) > MAX_PATH_BYTES:
            raise SessionError(f"with these variables, {where} is over {MAX_PATH_BYTES} bytes")
        return path

    return evolve(
        vfs,
        cwd=fill(vfs.cwd, "`vfs.cwd`"),
        sub_path=fill(vfs.sub_path, "`vfs.subPath`"),
        mounts=tuple(
            evolve(mount, sub_path=fill(mount.sub_path, f"the `subPath` of `{mount.path}`"))
            for mount in vfs.mounts
        ),
    )


def _component_fault(value: str) -> str | None:
    if value in ("", ".", "..") or "/" in value or "\\" in value or "\0" in value:
        return "must be one directory's name: not empty, `.` or `..`, and without `/`, `\\` or NUL"
    return None


def _fill(
    template: str, variables: Mapping[str, str], where: str, fault_of: Callable[[str], str | None]
) -> str:
    def value_of(reference: re.Match[str]) -> str:
        value = variables.get(reference[1])
        fault = "has no value" if value is None else fault_of(value)
        if value is None or fault:
            raise SessionError(f"the variable `{reference[1]}` is used in {where}, and {fault}")
        return value

    return VARIABLE.sub(value_of, template)
