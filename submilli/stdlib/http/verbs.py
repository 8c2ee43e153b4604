"""One call of `get`, `post` and their kin: encode the body, ask the gate, send, read."""

from attrs import evolve

from submilli.lang.builtins.json import stringify
from submilli.lang.utf16 import encode_utf8
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import type_error
from submilli.lang.values.keyed import Map
from submilli.lang.values.model import Bytes, HostObject, Value, is_nullish
from submilli.policy import Denied
from submilli.stdlib.context import SessionRun
from submilli.stdlib.http.response import Response
from submilli.stdlib.http.sending import Permit, Request, read_request, send
from submilli.stdlib.outbound import deadline_for

TIMEOUT_MS = 30_000


def perform(
    run: SessionRun, name: str, method: str, url: str, body: Value, headers: Map | None
) -> Response:
    """`name` is the function that the program called."""
    function = f"http.{name}"
    request = read_request(run, function, method, url, headers)
    content, content_type = _encode(run, body)
    default_headers = {"content-type": content_type} if content_type else {}
    request = evolve(request, body=content, headers=default_headers | request.headers)

    def check(hop: Request) -> Permit:
        context: dict[str, object] = {"host": hop.url.host, "path": hop.url.path}
        if hop.method == method:
            context |= {"body_size": len(hop.body or b""), "timeout_ms": TIMEOUT_MS}
        capability = f"http.{hop.method.lower()}"
        if name != "request":
            run.check(capability, **context)
            return capability, context
        run.meter.poll()
        try:
            run.gate.check_request(run.owner, hop.method, dict(context), run.line)
        except Denied as denied:
            raise run.denial(denied) from None
        return capability, context

    permit = check(request)
    deadline = deadline_for(run, TIMEOUT_MS / 1000)
    with send(run, function, request, permit, check, deadline) as arrival:
        return Response(run, function, arrival)


def _encode(run: SessionRun, body: Value) -> tuple[bytes | None, str | None]:
    """The body's bytes and its default content type."""
    if is_nullish(body):
        return None, None
    if isinstance(body, Bytes):
        run.meter.allocate(len(body.data))
        return bytes(body.data), None
    if isinstance(body, str):
        text, content_type = body, "text/plain; charset=utf-8"
    elif isinstance(body, HostObject) and body.cls.name == "URLSearchParams":
        text, content_type = to_string(run, body), "application/x-www-form-urlencoded"
    else:
        text, content_type = stringify(run, body), "application/json"
        if not isinstance(text, str):
            raise type_error("http: the body must be text, bytes or data that has a JSON form")
    run.meter.allocate(len(text) * (1 if text.isascii() else 3))
    return encode_utf8(text), content_type
