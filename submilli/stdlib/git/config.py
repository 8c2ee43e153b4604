"""The repository's own `config` file. No include is followed, and no other file is read."""

import io
import re

from dulwich.config import ConfigFile

from submilli.stdlib.git.errors import Damaged, GitError, Unsupported
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.names import BRANCHES, quoted, to_bytes, to_text

_INITIAL = "[core]\n\trepositoryformatversion = 0\n\tfilemode = true\n\tbare = false\n"
_HARMLESS_EXTENSIONS = (b"noop", b"preciousobjects", b"worktreeconfig", b"relativeworktrees")
_DEFAULT_EXTENSIONS = ((b"objectformat", b"sha1"), (b"refstorage", b"files"))
_FALSE = ("false", "no", "off", "0", "")
_PARSED_GROWTH = 100


class Config:
    """Edits are made to the text, so that comments and all other settings stay as written."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._load(folder.read("config") or b"")
        self._require_supported()

    def _load(self, data: bytes) -> None:
        self._folder.budget.hold(_PARSED_GROWTH * len(data))
        self._folder.budget.work(len(data) // 4)
        self._text = to_text(data)
        try:
            self._parsed = ConfigFile.from_file(io.BytesIO(data), expand_includes=False)
        except ValueError:
            raise Damaged(f"{self._folder.path}/config") from None

    def _values(self, section: tuple[bytes, ...], key: bytes) -> list[str]:
        try:
            return [to_text(value) for value in self._parsed.get_multivar(section, key)]
        except KeyError:
            return []

    def _flag(self, section: tuple[bytes, ...], key: bytes, default: bool) -> bool:
        values = self._values(section, key)
        return values[-1].lower() not in _FALSE if values else default

    def _require_supported(self) -> None:
        for key, value in self._parsed.items((b"extensions",)):
            name = key.lower()
            if name not in _HARMLESS_EXTENSIONS and (name, value) not in _DEFAULT_EXTENSIONS:
                raise Unsupported(f"the extension {quoted(to_text(b'%b = %b' % (key, value)))}")
        if any(self._flag(section, b"promisor", False) for section in self._parsed.sections()):
            raise Unsupported("a partial clone")

    def initialize(self) -> None:
        self._save(_INITIAL)

    @property
    def tracks_executable_bit(self) -> bool:
        return self._flag((b"core",), b"filemode", True)

    def remotes(self) -> dict[str, str]:
        """URLs by name, in order."""
        return {
            to_text(section[1]): urls[0]
            for section in sorted(self._parsed.sections())
            if len(section) == 2 and section[0].lower() == b"remote"
            if (urls := self._values(section, b"url"))
        }

    def url_of(self, remote: str) -> str:
        url = self.remotes().get(remote)
        if url is None:
            raise GitError(f"there is no remote {quoted(remote)}; add it with `addRemote`")
        return url

    def add_remote(self, name: str, url: str) -> None:
        if name in self.remotes():
            raise GitError(f"the remote {quoted(name)} exists; change it with `setRemoteUrl`")
        section = _section("remote", name, url=url, fetch=f"+{BRANCHES}*:refs/remotes/{name}/*")
        self._save_remote(f"{self._text.rstrip()}\n{section}", name, url)

    def set_url(self, name: str, url: str) -> None:
        self.url_of(name)
        header = rf"^[ \t]*\[(?i:remote)[ \t]+{re.escape(_string(name))}\]"
        setting = re.compile(rf"({header}(?:(?!^[ \t]*\[)[\s\S])*?^[ \t]*)(?i:url)[ \t]*=.*", re.M)
        edited = setting.sub(lambda found: f"{found[1]}url = {_string(url)}", self._text, count=1)
        self._save_remote(edited, name, url)

    def set_upstream(self, branch: str, remote: str) -> None:
        self._save(self._text + _section("branch", branch, remote=remote, merge=BRANCHES + branch))

    def _save_remote(self, text: str, name: str, url: str) -> None:
        self._save(text)
        if self.remotes().get(name) != url:
            raise Unsupported(f"an unusual way to configure the remote {quoted(name)}")

    def _save(self, text: str) -> None:
        self._load(to_bytes(text))
        self._folder.changes.write("config", to_bytes(text))


def _section(kind: str, name: str, **settings: str) -> str:
    lines = [f"\t{key} = {_string(value)}\n" for key, value in settings.items()]
    return f"[{kind} {_string(name)}]\n{''.join(lines)}"


def _string(text: str) -> str:
    """Names and URLs have no backslash or line break by the time they get here."""
    return '"' + text.replace('"', '\\"') + '"'
