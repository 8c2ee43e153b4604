"""`submilli:http`: requests and downloads, with every hop decided by the Blueprint first."""

from pathlib import Path

from submilli.lang.builtins.json import parse as parse_json
from submilli.lang.values.errors import describe, error, type_error
from submilli.lang.values.keyed import Map
from submilli.lang.values.model import UNDEFINED, Undefined, Value
from submilli.stdlib.context import SessionRun
from submilli.stdlib.http.downloads import DownloadResult, download
from submilli.stdlib.http.response import Response
from submilli.stdlib.http.verbs import perform
from submilli.stdlib.module import Module

module = Module("submilli:http", Path(__file__).with_name("http.d.ts"))

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")


def _declare_verb(method: str) -> None:
    name = method.lower()

    def with_body(
        run: SessionRun, url: str, body: Value = None, headers: Map | None = None
    ) -> Response:
        return perform(run, name, method, url, body, headers)

    def without_body(run: SessionRun, url: str, headers: Map | None = None) -> Response:
        return perform(run, name, method, url, None, headers)

    module.function(name)(with_body if method in ("POST", "PUT", "PATCH") else without_body)


for _method in METHODS:
    _declare_verb(_method)
module.function("download")(download)


@module.function("request")
def request(
    run: SessionRun, method: str, url: str, body: Value = None, headers: Map | None = None
) -> Response:
    run.meter.scan(len(method))
    if not method.isascii() or method.upper() not in METHODS:
        raise type_error(f"http.request: {describe(method)} is not one of {', '.join(METHODS)}")
    return perform(run, "request", method.upper(), url, body, headers)


responses = module.type("Response", Response)
responses.getter("status")(lambda run, this: float(this.status))
responses.getter("statusText")(lambda run, this: this.status_text)
responses.getter("ok")(lambda run, this: this.ok)
responses.getter("headers")(lambda run, this: this.headers)
responses.getter("body")(lambda run, this: this.body)
responses.getter("url")(lambda run, this: this.url)


@responses.method("json")
def response_json(run: SessionRun, this: Response) -> Value:
    return parse_json(run, this.body)


@responses.method("throwForStatus")
def throw_for_status(run: SessionRun, this: Response) -> Undefined:
    if not this.ok:
        raise error(f"HTTP {this.status_line} from {this.url}")
    return UNDEFINED


@responses.method("toString")
def response_text(run: SessionRun, this: Response) -> str:
    text = f"Response({this.status_line}, {this.url})"
    run.meter.new_string(len(text), text.isascii())
    return text


def _declare_download_field(name: str) -> None:
    downloads.getter(name)(lambda run, this: this.fields[name])


downloads = module.type("DownloadResult", DownloadResult)
for _name in ("status", "path", "bytesWritten", "contentType", "finalUrl", "duration_ms"):
    _declare_download_field(_name)


@downloads.method("toJSON")
def download_data(run: SessionRun, this: DownloadResult) -> dict[str, Value]:
    run.meter.new_object(len(this.fields))
    return this.fields.copy()


@downloads.method("toString")
def download_text(run: SessionRun, this: DownloadResult) -> str:
    text = "Download({status:.0f}, {bytesWritten:.0f} bytes -> {path})".format_map(this.fields)
    run.meter.new_string(len(text), text.isascii())
    return text
