"""Sends an allowed request: the scheme rule, `auth_proxy` credentials, and each redirect."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import quote, unquote_plus, urlencode

from attrs import evolve, field, frozen

from submilli.lang.builtins.url.costs import url_text
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import error, type_error
from submilli.lang.values.keyed import Map
from submilli.net import Deadline, InvalidRequest, TooLarge, TransportError
from submilli.net.exchange import Response
from submilli.net.headers import checked_headers
from submilli.net.urls import Url, has_dot_segment, parse_url
from submilli.policy import MAIN
from submilli.policy.services import AuthProxy
from submilli.stdlib.context import SessionRun
from submilli.stdlib.outbound import REQUEST_FUEL, network_errors, without_secrets

MAX_REDIRECTS = 10

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_CREDENTIAL_HEADERS = frozenset(
    {"authorization", "proxy-authorization", "cookie", "cookie2", "www-authenticate"}
)
_BODY_HEADERS = frozenset(
    {"content-type", "content-encoding", "content-language", "content-location"}
)
_DRAINED_BYTES = 16 * 1024


@frozen
class Request:
    method: str
    url: Url
    headers: dict[str, str] = field(repr=False)
    body: bytes | None = field(default=None, repr=False)


Permit = tuple[str, dict[str, object]]
"""The capability and context under which a request was allowed."""


@frozen
class Arrival:
    """The last response of a call. Its URL, reason and headers show no injected credential."""

    response: Response
    url: str
    reason: str
    headers: dict[str, str]


def read_request(
    run: SessionRun, function: str, method: str, url: str, headers: Map | None
) -> Request:
    """The one parse of a program's URL and headers."""
    text = url_text(run, url)
    if has_dot_segment(text):
        raise type_error(f"{function}: the URL has a `.` or `..` segment; write the path in full")
    pairs = []
    for name, value in headers.entries.items() if headers else ():
        size = len(name) + len(value)
        run.meter.spend(100 + size)
        run.meter.allocate(4 * size)
        pairs.append((name, from_units(value)))
    try:
        return Request(method, parse_url(text), checked_headers(pairs))
    except InvalidRequest as refusal:
        raise type_error(f"{function}: {refusal}") from None


@contextmanager
def send(
    run: SessionRun,
    function: str,
    request: Request,
    permit: Permit,
    check_hop: Callable[[Request], Permit],
    deadline: Deadline,
) -> Iterator[Arrival]:
    """Send a request that the gate has allowed. `check_hop` decides each redirect first."""
    _require_https(run, function, request.url)
    entry = _proxy_entry(run, request.url) if run.owner == MAIN else None
    with network_errors(run, function, *permit):
        headers, query = entry.credentials(run.bindings.secrets) if entry else ({}, {})
        headers = checked_headers(headers.items())
    for _ in range(MAX_REDIRECTS + 1):
        run.meter.spend(REQUEST_FUEL)
        run.meter.scan(len(request.body or b""))
        shown, sent = _split_query(request.url, query)
        with (
            network_errors(run, function, *permit),
            run.client.open(
                request.method, sent, request.headers | headers, request.body, deadline
            ) as response,
        ):
            run.meter.spend(100 * len(response.headers))
            hop = _redirected(run, request, response)
            if hop is None:
                yield _arrival(run, response, shown, had_credentials=entry is not None)
                return
            _drain(response)
        with deadline.paused():
            permit = check_hop(hop)
        _require_https(run, function, hop.url)
        if entry and hop.url.origin != request.url.origin:
            raise error(
                f"{function}: the server redirected to another origin, "
                "which a request with `auth_proxy` credentials does not follow"
            )
        request = hop
    raise error(f"{function}: too many redirects; the limit is {MAX_REDIRECTS}")


def _proxy_entry(run: SessionRun, url: Url) -> AuthProxy | None:
    return next((entry for entry in run.blueprint.auth_proxy if entry.host == url.host), None)


def _require_https(run: SessionRun, function: str, url: Url) -> None:
    if url.scheme == "https":
        return
    refusal = f"{function}: use an https:// URL; http:// needs `allow_insecure_http: true`"
    if not run.blueprint.allow_insecure_http:
        raise error(f"{refusal} in the Blueprint")
    entry = _proxy_entry(run, url)
    if entry and not entry.allow_insecure_http:
        raise error(f"{refusal} in this host's `auth_proxy` entry too")


def _split_query(url: Url, injected: dict[str, str]) -> tuple[Url, Url]:
    """The URL with no parameter of an injected name, and that URL with the injected ones last."""
    if not injected:
        return url, url
    pairs = url.query.split("&") if url.query else []
    kept = [pair for pair in pairs if unquote_plus(pair.partition("=")[0]) not in injected]
    whole = "&".join([*kept, urlencode(injected, quote_via=quote)])
    return evolve(url, query="&".join(kept) or None), evolve(url, query=whole)


def _redirected(run: SessionRun, request: Request, response: Response) -> Request | None:
    """The request that `response` asks for next, if it is a redirect that can be followed."""
    status, location = response.status, response.headers.get("location")
    if status not in _REDIRECTS or not location:
        return None
    try:
        url = parse_url(url_text(run, location), request.url)
    except InvalidRequest:
        return None
    method, body = request.method, request.body
    dropped: frozenset[str] = frozenset()
    if (status == 303 and method != "HEAD") or (status in (301, 302) and method == "POST"):
        method, body, dropped = "GET", None, _BODY_HEADERS
    userinfo = url.userinfo or request.url.userinfo
    if url.origin != request.url.origin:
        userinfo = None
        dropped |= _CREDENTIAL_HEADERS
    headers = {name: value for name, value in request.headers.items() if name not in dropped}
    return Request(method, evolve(url, userinfo=userinfo), headers, body)


def _drain(response: Response) -> None:
    """Read past a redirect's short body, so that its connection can carry the next hop."""
    if "content-length" in response.headers:
        with suppress(TooLarge, TransportError):
            response.read(_DRAINED_BYTES)


def _arrival(run: SessionRun, response: Response, url: Url, had_credentials: bool) -> Arrival:
    reason, headers = response.reason, response.headers
    if had_credentials:  # A `link` to the next page repeats the query, key and all.
        headers = {name: without_secrets(run, value) for name, value in headers.items()}
        reason = without_secrets(run, reason)
    return Arrival(response, without_secrets(run, url.href), reason, headers)
