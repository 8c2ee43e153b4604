"""Git's four kinds of object: how they are named, compressed and parsed."""

import hashlib
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dulwich.errors import ObjectFormatException
from dulwich.objects import parse_tree

from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.errors import Damaged
from submilli.vfs import Reader
from submilli.vfs.reader import BLOCK_SIZE

FILE, EXECUTABLE, LINK, TREE, SUBMODULE = 0o100644, 0o100755, 0o120000, 0o40000, 0o160000

OBJECT_ID = re.compile("[0-9a-f]{40}")
_COMMIT_LINKS = re.compile(rb"tree ([0-9a-f]{40})\n((?:parent [0-9a-f]{40}\n)*)")
_AUTHOR = re.compile(rb"^author ([^<\n]*)<([^>\n]*)>", re.MULTILINE)
_COMMIT_TIME = re.compile(rb"^committer [^>\n]*> *([0-9]{1,18})", re.MULTILINE)
_LATIN_1 = re.compile(rb"^encoding (iso-?8859-1|latin-?1)$", re.MULTILINE | re.IGNORECASE)
_TAG_TARGET = re.compile(rb"object ([0-9a-f]{40})\n")
_PARSED_TREE_GROWTH = 10


class Content(NamedTuple):
    """An object's bytes, to be read once."""

    kind: str
    size: int
    chunks: Iterable[bytes]

    @classmethod
    def of(cls, kind: str, data: bytes) -> "Content":
        return cls(kind, len(data), [data])

    @property
    def header(self) -> bytes:
        return f"{self.kind} {self.size}\0".encode()

    def whole(self, budget: Budget) -> bytes:
        budget.allocate(2 * self.size)
        return b"".join(self.chunks)

    def identify(self, budget: Budget) -> str:
        digest = hashlib.sha1(self.header)
        for chunk in self.chunks:
            budget.transfer(2 * len(chunk))
            digest.update(chunk)
        return digest.hexdigest()


class Inflated:
    """The zlib stream at an offset of a file, in pieces of bounded size."""

    def __init__(self, reader: Reader, offset: int, budget: Budget, guess: int = BLOCK_SIZE):
        self._reader = reader
        self._budget = budget
        self._guess = min(guess, BLOCK_SIZE)
        self.end = offset
        """Where the stream ends, once it has been read."""

    def __iter__(self) -> Iterator[bytes]:
        inflater = zlib.decompressobj()
        wanted = self._guess
        while not inflater.eof:
            packed: bytes | bytearray = inflater.unconsumed_tail
            if not packed:
                packed, wanted = self._reader.read(self.end, wanted), BLOCK_SIZE
                self.end += len(packed)
            try:
                chunk = inflater.decompress(packed, BLOCK_SIZE)
            except zlib.error:
                raise Damaged(self._reader.path) from None
            self._budget.transfer(4 * len(chunk))
            if chunk:
                yield chunk
            elif not packed:
                raise Damaged(self._reader.path)
        self.end -= len(inflater.unused_data)


def exactly(size: int, chunks: Iterable[bytes], path: str) -> Iterator[bytes]:
    """Holds a stream to the size that it declared, and that was paid for."""
    for chunk in chunks:
        size -= len(chunk)
        if size < 0:
            break
        yield chunk
    if size:
        raise Damaged(path)


class Commit:
    """Only its links must be well formed: old histories have all sorts of authors and dates."""

    __slots__ = ("_data", "_headers_end", "id", "parents", "tree")

    def __init__(self, id: str, data: bytes) -> None:
        links = _COMMIT_LINKS.match(data)
        if links is None:
            raise Damaged(f"the commit {id}")
        self.id = id
        self.tree = links[1].decode()
        self.parents = links[2].decode().split()[1::2]
        self._data = data
        self._headers_end = len(data.partition(b"\n\n")[0])

    @property
    def time(self) -> int:
        found = self._header(_COMMIT_TIME)
        return int(found[1]) if found else 0

    @property
    def author(self) -> tuple[str, str]:
        """The name and the email address."""
        found = self._header(_AUTHOR)
        return (self._text(found[1].strip()), self._text(found[2])) if found else ("", "")

    @property
    def message(self) -> str:
        return self._text(self._data[self._headers_end + 2 :])

    def _header(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        return pattern.search(self._data, 0, self._headers_end)

    def _text(self, data: bytes) -> str:
        return data.decode("latin-1" if self._header(_LATIN_1) else "utf-8", "replace")


def commit_content(tree: str, parent: str | None, person: str, time: int, message: str) -> Content:
    lines = [f"tree {tree}", *([f"parent {parent}"] if parent else [])]
    lines += [f"{role} {person} {time} +0000" for role in ("author", "committer")]
    return Content.of("commit", "\n".join([*lines, "", message]).encode())


def tag_target(id: str, data: bytes) -> str:
    found = _TAG_TARGET.match(data)
    if found is None:
        raise Damaged(f"the tag {id}")
    return found[1].decode()


def tree_entries(id: str, data: bytes, budget: Budget) -> list[tuple[bytes, int, bytes]]:
    """Names, modes and IDs."""
    budget.allocate(_PARSED_TREE_GROWTH * len(data))
    budget.work(1 + len(data) // 256)
    try:
        return list(parse_tree(data, 20))
    except (ObjectFormatException, ValueError):
        raise Damaged(f"the tree {id}") from None


def links_of(id: str, kind: str, data: bytes, budget: Budget) -> list[str]:
    """The objects that a repository needs in order to have this one."""
    if kind == "commit":
        commit = Commit(id, data)
        return [commit.tree, *commit.parents]
    if kind == "tag":
        return [tag_target(id, data)]
    return [to.decode() for _, mode, to in tree_entries(id, data, budget) if mode != SUBMODULE]
