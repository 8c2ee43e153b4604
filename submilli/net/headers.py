"""Request headers: a name or value stays one name or value, and framing is the client's alone."""

import base64
import re
from collections.abc import Iterable

from submilli.net.errors import InvalidRequest

_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_FRAMING = frozenset({"host", "content-length", "transfer-encoding"})


def checked_headers(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The headers under lower-case names. Of two spellings of a name, the last stays."""
    checked = {}
    for written, value in headers:
        if not _NAME.fullmatch(written):
            raise InvalidRequest("a header name must be letters, digits and `-`, as in `x-api-key`")
        name = written.lower()
        if name in _FRAMING:
            raise InvalidRequest(f"the header `{name}` is set by the runtime; leave it out")
        if _CONTROL.search(value):
            raise InvalidRequest(
                f"the header `{name[:64]}` holds a line break or control character"
            )
        checked[name] = value.strip(" \t")
    return checked


def basic_auth(user: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()
