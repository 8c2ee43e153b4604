"""Which paths, branch names and remote URLs are acceptable."""

import re
from collections.abc import Iterable, Iterator

from dulwich.refs import Ref, check_ref_format

from submilli.lang.values.errors import shorten
from submilli.net import InvalidRequest
from submilli.net.urls import Url, parse_url
from submilli.stdlib.git.errors import GitError
from submilli.vfs import is_protected

MAX_DEPTH = 64
MAX_NAME_BYTES = 250
BRANCHES = "refs/heads/"

_NOT_IN_URL = re.compile(r"""[\x00-\x1f\x7f-\x9f"'\\?#]|\A[^/]*/*[^/]*@""")


def to_bytes(name: str) -> bytes:
    """Git's names are bytes. One that is not UTF-8 survives the way here and back."""
    return name.encode("utf-8", "surrogateescape")


def to_text(name: bytes) -> str:
    return name.decode("utf-8", "surrogateescape")


def printable(name: str) -> str:
    return to_bytes(name).decode(errors="replace")


def quoted(name: str) -> str:
    return f"`{shorten(printable(name[:300]), 200)}`"


def parents_of(path: str) -> Iterator[str]:
    """The directories above a path, innermost first, without the top."""
    while path := path.rpartition("/")[0]:
        yield path


def directories_of(paths: Iterable[str]) -> set[str]:
    holders = {path.rpartition("/")[0] for path in paths} - {""}
    return holders.union(*map(parents_of, holders))


def is_plain(name: str) -> bool:
    """Whether a file may have this name in a repository."""
    if "/" in name or "\0" in name or name in ("", ".", ".."):
        return False
    could_be_git = "git" in name.lower() or not name.isascii()
    return not (could_be_git and any(map(is_protected, re.split(r"[\\:]", name))))


def repository_path(text: str) -> str:
    """A path as the index spells it. The top is the empty path."""
    names = [name for name in text.split("/") if name not in ("", ".")]
    if not text or text.startswith("/") or not all(map(is_plain, names)):
        raise GitError(
            f"{quoted(text)} is not a path in the repository; "
            "write it relative to the repository, without `..` or `.git`"
        )
    require_depth(len(names) - 1)
    return "/".join(names)


def require_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise GitError(f"directories in a repository may nest at most {MAX_DEPTH} deep")


def require_distinct(files: Iterable[str]) -> None:
    """Some filesystems would take two paths that differ only in case for one."""
    paths = list(files)
    seen: dict[str, str] = {}
    for path in paths + sorted(directories_of(paths)):
        folded = path.casefold()
        if folded in seen:
            raise GitError(
                f"the paths {quoted(seen[folded])} and {quoted(path)} are the same "
                "or differ only in case, which is not supported"
            )
        seen[folded] = path


def is_ref(name: str) -> bool:
    if len(name) > 1000 or not name.startswith("refs/"):
        return False
    return check_ref_format(Ref(to_bytes(name)))


def is_branch(name: str) -> bool:
    return is_ref(BRANCHES + name) and name not in ("HEAD", "@") and not name.startswith("-")


def require_new_name(name: str, sort: str) -> None:
    if len(name) > MAX_NAME_BYTES or len(to_bytes(name)) > MAX_NAME_BYTES:
        raise GitError(f"a {sort} name may have at most {MAX_NAME_BYTES} bytes")
    if not is_branch(name) or (sort == "remote" and "/" in name):
        example = "fix/login-2" if sort == "branch" else "upstream"
        raise GitError(f"{quoted(name)} is not a valid {sort} name; write one like `{example}`")


def remote_url(text: str) -> Url:
    """The error does not quote the text, which may hold a password."""
    try:
        url = None if _NOT_IN_URL.search(text) else parse_url(text)
    except InvalidRequest:
        url = None
    if url is None or url.scheme != "https":
        raise GitError(
            "a remote must be a URL like https://host/path, "
            "with no user, password, query, fragment, quote, backslash or control character"
        )
    return url


def without_credentials(url: str) -> str:
    """Standard Git may have stored a token as the URL's user or in its query."""
    return re.sub(r"(?<=://)[^/]*@|[?#].*", "", url)
