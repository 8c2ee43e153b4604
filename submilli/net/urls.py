"""One WHATWG parse gives the parts that rules see and the parts that are sent.

No other parser reads the URL afterwards. They disagree: the host of `https://a.test\\@b.test/` is
`a.test` by WHATWG rules and `b.test` by RFC 3986.
"""

from __future__ import annotations

import re
import string
from urllib.parse import unquote

import ada_url
from attrs import field, frozen

from submilli.net.errors import InvalidRequest

_DEFAULT_PORTS = {"http": 80, "https": 443}
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
_DROPPED_BY_THE_PARSER = str.maketrans("", "", "\t\n\r")
_DOT_SEGMENT = re.compile(r"(?:\A|[/\\])(?:\.|%2[eE]){1,2}(?:[/\\]|\Z)")
_ESCAPE = re.compile(r"%([0-9a-fA-F]{2})?")


@frozen
class Url:
    """An `http` or `https` URL. Every part but `userinfo` is ASCII."""

    scheme: str
    host: str
    """Lower case, punycode, without trailing dots. An IPv6 address keeps its brackets."""
    port: int
    path: str
    query: str | None = field(default=None, repr=False)
    userinfo: tuple[str, str] | None = field(default=None, repr=False)

    @property
    def authority(self) -> str:
        return self.host if self.port == _DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    @property
    def target(self) -> str:
        return self.path if self.query is None else f"{self.path}?{self.query}"

    @property
    def href(self) -> str:
        """The URL without its user, password and fragment."""
        return self.origin + self.target


def parse_whatwg(text: str, base: str | None = None) -> ada_url.URL:
    """A URL of any scheme, without its host's trailing dots. Raises `ValueError`."""
    parsed = ada_url.URL(text, base)
    if parsed.hostname.endswith("."):
        # Setting the host parses it, so `0x7f.1..` becomes `127.0.0.1`.
        parsed.hostname = parsed.hostname.rstrip(".")
    return parsed


def parse_url(text: str, base: Url | None = None) -> Url:
    try:
        parsed = parse_whatwg(text, base.href if base else None)
    except ValueError:
        raise InvalidRequest(
            "the URL is not a valid absolute URL, as in https://host/path"
        ) from None
    scheme = parsed.protocol[:-1]
    if scheme not in _DEFAULT_PORTS:
        raise InvalidRequest("the URL must start with https://")
    user, password = parsed.username, parsed.password
    return Url(
        scheme,
        parsed.hostname,
        int(parsed.port or _DEFAULT_PORTS[scheme]),
        _ESCAPE.sub(_canonical_escape, parsed.pathname),
        parsed.search[1:] or None,
        (unquote(user), unquote(password)) if user or password else None,
    )


def has_dot_segment(text: str) -> bool:
    """Whether a URL or path, as written, has a `.` or `..` segment that parsing would resolve."""
    text = text.strip(_CONTROLS_AND_SPACE).translate(_DROPPED_BY_THE_PARSER)
    return _DOT_SEGMENT.search(text.partition("#")[0].partition("?")[0]) is not None


def _canonical_escape(match: re.Match[str]) -> str:
    """One spelling for each byte, so that a rule on a path cannot be dodged by another."""
    if match[1] is None:
        return "%25"  # Left bare, the `%` of `%%36%31` would start a new escape, `%61`.
    character = chr(int(match[1], 16))
    return character if character in _UNRESERVED else match[0].upper()
