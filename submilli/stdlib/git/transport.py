"""Git's smart HTTP protocol, as far as fetching needs it. No redirect is followed.

https://git-scm.com/docs/http-protocol
"""

import re
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import contextmanager

from attrs import define, evolve, field
from dulwich.protocol import pkt_line

from submilli.net import Client, TooLarge
from submilli.net.exchange import Response
from submilli.net.urls import Url
from submilli.stdlib.git import names
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.names import BRANCHES, quoted, to_text
from submilli.stdlib.git.refs import REF_BYTES
from submilli.stdlib.outbound import REQUEST_FUEL

_SERVICE = "git-upload-pack"
_MAX_ADVERTISEMENT_BYTES = 1 << 28
_FRAMING_BYTES = 1 << 20
_LENGTH = re.compile(rb"[0-9a-fA-F]{4}")
_ADVERTISED = re.compile(rb"([0-9a-f]{40})(?:[0-9a-f]{24})? ([^\0\n]+)(?:\0(.*))?\n?")
_SHALLOW = re.compile(rb"shallow ([0-9a-f]{40})\n?")
_WANTED_CAPABILITIES = ("side-band-64k", "ofs-delta", "no-progress", "shallow")
_DATA_BAND, _ERROR_BAND = b"\1", b"\3"


@define
class Advertisement:
    """What a remote offers."""

    branches: dict[str, str] = field(factory=dict)
    tags: dict[str, str] = field(factory=dict)
    capabilities: list[str] = field(factory=list)

    @property
    def default_branch(self) -> str | None:
        named = (name.partition(f"symref=HEAD:{BRANCHES}")[2] for name in self.capabilities)
        return next((name for name in named if name in self.branches), None)


class Remote:
    def __init__(
        self, client: Client, url: Url, budget: Budget, authorization: Callable[[], str]
    ) -> None:
        """`authorization` gives that header's value. It is called only after a 401."""
        self._client = client
        self._url = url
        self._budget = budget
        self._authorization = authorization
        self._credentials: dict[str, str] = {}
        self.shallow: set[str] = set()
        """The commits whose parents the remote has said that it leaves out."""

    def advertisement(self) -> Advertisement:
        offer = Advertisement()
        with self._exchange("GET", "info/refs", f"service={_SERVICE}", None) as response:
            for packet in self._packets(response, _MAX_ADVERTISEMENT_BYTES):
                if line := _ADVERTISED.fullmatch(packet):
                    offer.capabilities = to_text(line[3] or b"").split() or offer.capabilities
                    self._note_ref(offer, to_text(line[2]), line[1].decode())
        if "side-band-64k" not in offer.capabilities and offer.branches:
            raise GitError(f"{self._url.href} speaks too old a version of Git's protocol")
        if "object-format=sha256" in offer.capabilities:
            raise GitError(f"{self._url.href} uses SHA-256 objects, which are not supported")
        return offer

    def _note_ref(self, offer: Advertisement, ref: str, id: str) -> None:
        for prefix, table in ((BRANCHES, offer.branches), ("refs/tags/", offer.tags)):
            if ref.startswith(prefix) and names.is_branch(name := ref.removeprefix(prefix)):
                self._budget.spend(4 * len(name))
                self._budget.hold(REF_BYTES + len(name))
                table[name] = id

    def pack(
        self,
        offer: Advertisement,
        wants: Collection[str],
        haves: Iterable[str],
        shallow: Iterable[str],
        limit: int,
        depth: int | None = None,
    ) -> Generator[bytes, None, None]:
        """A pack of at most `limit` bytes, with what leads from `haves` to `wants`."""
        lines = [f"want {id}" for id in wants]
        lines[0] += "".join(
            f" {name}" for name in _WANTED_CAPABILITIES if name in offer.capabilities
        )
        lines += [f"shallow {id}" for id in shallow]
        lines += [f"deepen {depth}"] if depth else []
        lines += ["", *(f"have {id}" for id in haves), "done"]
        body = b"".join(pkt_line(f"{line}\n".encode() if line else None) for line in lines)
        room = limit
        with self._exchange("POST", _SERVICE, None, body) as response:
            for packet in self._packets(response, 2 * limit + _FRAMING_BYTES):
                if packet.startswith(_DATA_BAND):
                    room -= len(packet) - 1
                    if room < 0:
                        raise TooLarge(limit)
                    yield packet[1:]

    @contextmanager
    def _exchange(
        self, method: str, resource: str, query: str | None, body: bytes | None
    ) -> Iterator[Response]:
        url = evolve(self._url, path=f"{self._url.path.rstrip('/')}/{resource}", query=query)
        headers = {"user-agent": "git/2 (submilli)"}  # Some hosts serve Git only to Git.
        if body:
            headers["content-type"] = f"application/x-{_SERVICE}-request"
        while True:
            self._budget.spend(REQUEST_FUEL)
            sent = headers | self._credentials
            with self._client.open(method, url, sent, body, self._budget.deadline) as response:
                if response.status != 401 or self._credentials:
                    self._require_git_reply(response)
                    yield response
                    return
            self._credentials = {"authorization": self._authorization()}

    def _require_git_reply(self, response: Response) -> None:
        status, url = response.status, self._url.href
        if 300 <= status < 400:
            raise GitError(f"{url} redirects, and Git follows no redirect here; use its final URL")
        if status in (401, 403):
            raise GitError(f"{url} refused access (HTTP {status}); check the username and token")
        if status == 404:
            raise GitError(f"there is no repository at {url} (HTTP 404)")
        if status != 200:
            raise GitError(f"{url} answered with HTTP {status}")
        if not response.headers.get("content-type", "").startswith(f"application/x-{_SERVICE}-"):
            raise self._not_git()

    def _not_git(self) -> GitError:
        return GitError(f"{self._url.href} did not answer in Git's smart HTTP protocol")

    def _packets(self, response: Response, limit: int) -> Iterator[bytes]:
        buffer = bytearray()
        for chunk in response.chunks(limit):
            self._budget.work(6)
            buffer += chunk
            while len(buffer) >= 4:
                if not _LENGTH.match(buffer):
                    raise self._not_git()
                length = max(int(buffer[:4], 16), 4)  # A shorter one only separates sections.
                if len(buffer) < length:
                    break
                self._budget.transfer(length)
                packet = bytes(buffer[4:length])
                del buffer[:length]
                self._heed(packet)
                yield packet
        if buffer:
            raise self._not_git()

    def _heed(self, packet: bytes) -> None:
        if packet.startswith((b"ERR ", _ERROR_BAND)):
            said = to_text(packet.removeprefix(b"ERR ").removeprefix(_ERROR_BAND)).strip()
            # A remote that has been sent credentials could repeat them, in any form.
            raise GitError(
                "the remote refused" + ("" if self._credentials else f": {quoted(said)}")
            )
        if cut := _SHALLOW.fullmatch(packet):
            self._budget.hold(REF_BYTES)
            self.shallow.add(cut[1].decode())
