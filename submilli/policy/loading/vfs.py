"""The `vfs` block: the root's mode, the working directory and the mounts."""

import re
from collections.abc import Collection
from typing import get_args

from submilli.policy.blueprint import Access, Mode, Mount, Vfs
from submilli.policy.loading.document import Node
from submilli.policy.loading.values import (
    Fields,
    duration,
    entries,
    filled_text,
    key_error,
    natural,
    one_of,
    size,
    text,
    with_variables,
)
from submilli.policy.references import MAX_PATH_BYTES, VARIABLE, utf8_size

MAX_MOUNTS = 16
MAX_MOUNT_COMPONENTS = 64

_SCRATCH = ("size_limit", "cwd", "mounts", "path_limit")
_FIELDS_OF_MODE = {
    "none": (),
    "ephemeral": _SCRATCH,
    "per_session": (*_SCRATCH, "grace_period"),
    "named": ("volume", "subPath", "access", "cwd", "mounts"),
}
_ALL_FIELDS = tuple(dict.fromkeys(name for names in _FIELDS_OF_MODE.values() for name in names))
_USE_A_VOLUME = "write `mode: named` with `volume: NAME`; the embedder gives the volume a directory"
_access = one_of("access mode", get_args(Access))


def read_vfs(node: Node, variables: Collection[str]) -> Vfs:
    if isinstance(node.value, str):
        if _mode(node) == "named":
            raise node.error("mode `named` needs a `volume`", _USE_A_VOLUME)
        return Vfs(_mode(node))
    fields = _fields(node, "mode", *_ALL_FIELDS)
    mode: Mode = fields.get("mode", _mode) or "ephemeral"
    for name, value in fields.written.items():
        if name != "mode" and name not in _FIELDS_OF_MODE[mode]:
            modes = " or ".join(f"`{m}`" for m, names in _FIELDS_OF_MODE.items() if name in names)
            message = f"`{name}` does not apply to mode `{mode}`"
            raise key_error(value, message, f"remove it, or use mode {modes}")
    fields.get("path_limit", natural)
    fields.get("grace_period", duration)
    return Vfs(
        mode,
        size_limit=fields.get("size_limit", size),
        cwd=fields.get("cwd", lambda value: _path(value, variables, absolute=True), "/"),
        volume=filled_text(fields["volume"], "parse_error") if mode == "named" else None,
        sub_path=fields.get("subPath", lambda value: _path(value, variables), ""),
        access=fields.get("access", _access),
        mounts=fields.get("mounts", lambda value: _mounts(value, variables), ()),
    )


def _fields(node: Node, *valid: str) -> Fields:
    if path := entries(node).get("path"):
        raise key_error(path, "a Blueprint cannot name a host `path`", _USE_A_VOLUME)
    return Fields(node, *valid)


def _mode(node: Node) -> Mode:
    if text(node) == "persistent":
        raise node.error("there is no mode `persistent`", _USE_A_VOLUME)
    mode: Mode = one_of("mode", get_args(Mode))(node)
    return mode


def _path(node: Node, variables: Collection[str], absolute: bool = False) -> str:
    """A `cwd` or a `subPath`."""
    path = with_variables(node, variables, "invalid_vfs")
    components = [] if path == "/" else path.removeprefix("/").split("/")
    if path.startswith("/") != absolute:
        problem = ("must be absolute", "start it with `/`")
        if not absolute:
            problem = ("must be relative to the volume", "remove the leading `/`")
    elif utf8_size(path) > MAX_PATH_BYTES:
        problem = (f"is over {MAX_PATH_BYTES} bytes", "shorten it")
    elif "\0" in path or any(each in ("", ".", "..") for each in components):
        problem = ("is not in normal form", "remove `.`, `..`, NUL, `//` and a trailing `/`")
    elif any(VARIABLE.search(each) and not VARIABLE.fullmatch(each) for each in components):
        problem = ("has a variable inside a name", "make it a whole component: `u/${vars.id}`")
    else:
        return path
    raise node.error(f"this path {problem[0]}", problem[1], "invalid_vfs")


def _mounts(node: Node, variables: Collection[str]) -> tuple[Mount, ...]:
    mounts: list[Mount] = []
    for path, value in entries(node).items():
        if len(mounts) == MAX_MOUNTS:
            raise key_error(value, f"there are over {MAX_MOUNTS} mounts", "remove some")
        if fix := _mount_path_fix(path) or _overlap_fix(path, mounts):
            raise key_error(value, f"nothing can be mounted at `{path}`", fix)
        fields = _fields(value, "mode", "volume", "subPath", "access")
        if _mode(fields["mode"]) != "named":
            raise fields["mode"].error("a mount's mode must be `named`", _USE_A_VOLUME)
        mounts.append(
            Mount(
                path,
                filled_text(fields["volume"], "parse_error"),
                fields.get("subPath", lambda value: _path(value, variables), ""),
                fields.get("access", _access),
            )
        )
    return tuple(mounts)


def _mount_path_fix(path: str) -> str | None:
    components = path.split("/")[1:]
    if not re.fullmatch("/[A-Za-z0-9._/-]+", path):
        return "write an absolute path below `/`, in ASCII letters, digits, `.`, `_` and `-`"
    if len(path) > MAX_PATH_BYTES or len(components) > MAX_MOUNT_COMPONENTS:
        return f"keep it within {MAX_PATH_BYTES} bytes and {MAX_MOUNT_COMPONENTS} components"
    if any(not each or each.endswith(".") or each.lower() == ".git" for each in components):
        return "no component may be empty, be `.git` or end in `.`, and no `/` may trail"
    return None


def _overlap_fix(path: str, earlier: list[Mount]) -> str | None:
    own = path.lower() + "/"
    for mount in earlier:
        other = mount.path.lower() + "/"
        if own.startswith(other) or other.startswith(own):
            return f"move it: it overlaps `{mount.path}`, letter case aside"
    return None
