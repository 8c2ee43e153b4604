"""`submilli:url`: parsing and building URLs, with the parser that `submilli:http` uses."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote

import ada_url

from submilli.lang.builtins.url.costs import pay_for_decoding, pay_for_escapes, url_text
from submilli.lang.utf16 import from_units, to_units
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.keyed import ENTRY_BYTES, Map
from submilli.lang.values.meter import STRING_BYTES
from submilli.lang.values.model import Value
from submilli.lang.values.run import Run
from submilli.net.urls import has_dot_segment, parse_whatwg
from submilli.stdlib.module import Module

module = Module("submilli:url", Path(__file__).with_suffix(".d.ts"))

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*")
_NOT_IN_HOST = re.compile(r"[/\\?#@\t\n\r]")
_BROKEN_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})")


@module.function("parse")
def parse(run: Run, url: str) -> dict[str, Value]:
    try:
        parsed = parse_whatwg(url_text(run, url))
    except ValueError:
        raise type_error("url.parse: not a valid absolute URL, as in https://host/path") from None
    run.meter.new_object(6)
    _, has_fragment, fragment = parsed.href.partition("#")
    return {
        "protocol": parsed.protocol[:-1],
        "host": parsed.hostname.lower(),
        "port": float(parsed.port) if parsed.port else None,
        "path": parsed.pathname,
        "query": decode_query(run, parsed.search),
        "fragment": fragment if has_fragment else None,
    }


@module.function("build")
def build(
    run: Run,
    protocol: str,
    host: str,
    port: float | None,
    path: str,
    query: Map,
    fragment: str | None,
) -> str:
    run.meter.scan(len(protocol))
    if not _SCHEME.fullmatch(protocol):
        raise type_error(f'url.build: {describe(protocol)} is not a protocol such as "https"')
    if port is not None and not (port.is_integer() and 0 <= port <= 65_535):
        raise type_error("url.build: port must be null or an integer from 0 to 65535")
    url = _origin(protocol, url_text(run, host), port)
    path = url_text(run, path).replace("?", "%3F").replace("#", "%23")
    if has_dot_segment(path):
        raise type_error("url.build: path has a `.` or `..` segment")
    url.pathname = path
    url.search = encode_query(run, query)
    if fragment is not None:
        url.hash = "#" + url_text(run, fragment)
    built = url.href
    run.meter.new_string(len(built))
    return built


def _origin(protocol: str, host: str, port: float | None) -> ada_url.URL:
    refusal = "url.build: host must be a name or address alone, without a port, user or path"
    has_port = ":" in host.rpartition("]")[2]
    if has_port or _NOT_IN_HOST.search(host):
        raise type_error(refusal)
    try:
        return ada_url.URL(f"{protocol}://{host}{'' if port is None else f':{int(port)}'}/")
    except ValueError:
        raise type_error(refusal) from None


@module.function("encodeComponent")
def encode_component(run: Run, text: str) -> str:
    pay_for_escapes(run, text)
    return quote(from_units(text), safe="")


@module.function("decodeComponent")
def decode_component(run: Run, text: str) -> str:
    pay_for_decoding(run, text)
    if _BROKEN_ESCAPE.search(text):
        raise type_error("url.decodeComponent: a `%` is not followed by two hex digits")
    try:
        return to_units(unquote(text, errors="strict"))
    except UnicodeDecodeError:
        raise type_error("url.decodeComponent: the escaped bytes are not UTF-8") from None


@module.function("encodeQuery")
def encode_query(run: Run, query: Map) -> str:
    pairs = []
    for name, value in query.entries.items():
        pairs.append(f"{encode_component(run, name)}={encode_component(run, value)}")
    run.meter.new_string(sum(map(len, pairs)) + len(pairs))
    return "&".join(pairs)


@module.function("decodeQuery")
def decode_query(run: Run, text: str) -> Map:
    pay_for_decoding(run, text)
    count = text.count("&") + 1
    run.meter.spend(20 * count)
    run.meter.allocate(count * (2 * STRING_BYTES + ENTRY_BYTES))
    pairs = parse_qsl(text.removeprefix("?"), keep_blank_values=True)
    return Map.from_strings(run, {to_units(name): to_units(value) for name, value in pairs})
