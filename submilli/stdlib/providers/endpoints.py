"""Where a provider listens, and one JSON POST to it.

A provider's error body is read only to classify the failure. No part of it leaves this module.
"""

import json
import re
from collections.abc import Callable
from urllib.parse import quote

from attrs import evolve, field, frozen

from submilli.net import Client, Deadline, InvalidRequest, TooLarge
from submilli.net.urls import Url, parse_url

Json = dict[str, object]
Poll = Callable[[], object]

CALL_SECONDS = 600
GOOGLE_BASE_URL = "https://generativelanguage.googleapis.com"
OPENAI_BASE_URL = "https://api.openai.com"

_ERROR_BODY_BYTES = 64 * 1024
_VERSION_SEGMENT = re.compile(r"/v\d+(?:(?:alpha|beta)\d*)?(?=/|$)")
_TOO_LONG = re.compile(
    r"too long|too many tokens|context[ _](?:length|size|window)|less than \d+ tokens"
    r"|maximum input length|input is too large|max allowed tokens|exceed.{0,60}(?:tokens|length)",
    re.IGNORECASE,
)


@frozen
class Route:
    """Where a kind of provider listens, and how it takes its key."""

    base_url: str
    """The vendor's, for a Blueprint that gives none."""
    path: str
    key_header: str = "authorization"
    headers: tuple[tuple[str, str], ...] = ()


@frozen
class Answer:
    status: int
    data: object = field(repr=False)
    """The parsed body, or `None` if it is not JSON or passed its bound."""

    @property
    def failure(self) -> str | None:
        if 200 <= self.status < 300:
            return None
        if self.status == 429:
            return "rate-limited"
        return "provider-unavailable" if self.status >= 500 else "request-rejected"

    @property
    def refuses_key(self) -> bool:
        return self.status in (401, 403)

    @property
    def says_too_long(self) -> bool:
        places = (("error", "code"), ("error", "message"), ("error",), ("detail",))
        texts = (dig(self.data, *place) for place in places)
        return self.status in (400, 413, 422) and any(
            isinstance(text, str) and _TOO_LONG.search(text) for text in texts
        )


@frozen(repr=False)
class Endpoint:
    client: Client
    url: Url
    headers: dict[str, str]

    def post(self, body: Json, limit: int, poll: Poll) -> Answer:
        """Raises `NetError` when no whole answer arrives."""
        # A schema may hold a lone surrogate, which only an ASCII escape can carry.
        content = json.dumps(body, separators=(",", ":")).encode()
        deadline = Deadline(CALL_SECONDS, poll)
        with self.client.open("POST", self.url, self.headers, content, deadline) as response:
            try:
                data = json.loads(
                    response.read(limit if response.status < 300 else _ERROR_BODY_BYTES)
                )
            except (TooLarge, ValueError, RecursionError):
                data = None
            return Answer(response.status, data)


def locate(route: Route, base_url: str | None) -> Url:
    base = parse_url(base_url or route.base_url)
    prefix, path = base.path.rstrip("/"), route.path
    if _VERSION_SEGMENT.search(prefix) and (version := _VERSION_SEGMENT.match(path)):
        path = path[version.end() :]
    return evolve(base, path=prefix + path)


def request_headers(route: Route, key: str | None) -> dict[str, str]:
    headers = {"content-type": "application/json", "accept": "application/json"}
    if key:
        headers[route.key_header] = f"Bearer {key}" if route.key_header == "authorization" else key
    return headers | dict(route.headers)


def model_in_path(model: str, *, safe: str = "") -> str:
    if not {".", ".."}.isdisjoint(model.split("/")):
        raise InvalidRequest("its model name has a `.` or `..` segment")
    return quote(model, safe=safe)


def google_route(model: str, action: str) -> Route:
    name = model_in_path(model.removeprefix("models/"))
    return Route(GOOGLE_BASE_URL, f"/v1beta/models/{name}:{action}", "x-goog-api-key")


def dig(data: object, *path: str | int) -> object:
    """The value at `path` in parsed JSON, or `None` where the data has another shape."""
    for step in path:
        if isinstance(step, str):
            data = data.get(step) if isinstance(data, dict) else None
        else:
            data = data[step] if isinstance(data, list) and step < len(data) else None
    return data


def token_count(usage: object, *names: str) -> int | None:
    """The sum of those counts that are present, or `None` if none is."""
    terms = (dig(usage, name) for name in names)
    counts = [term for term in terms if type(term) is int and 0 <= term < 2**53]
    return sum(counts) if counts else None
