"""`URL`, on the parser that Node uses: https://url.spec.whatwg.org/#url-class"""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from submilli.lang.builtins.url import params
from submilli.lang.builtins.url.costs import url_text
from submilli.lang.builtins.url.params import SearchParams
from submilli.lang.values.classes import NativeType
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import TYPE_ERROR, throw
from submilli.lang.values.model import UNDEFINED, HostObject, Value

if TYPE_CHECKING:
    import ada_url

    from submilli.lang.values.run import Run

PARTS = (
    *("href", "origin", "protocol", "username", "password", "host", "hostname", "port"),
    *("pathname", "search", "hash"),
)
_BYTES = 800


class Url(HostObject):
    __slots__ = ("_length", "_params", "_parsed")

    def __init__(self, run: Run, parsed: ada_url.URL) -> None:
        self._params: SearchParams | None = None
        self._adopt(run, parsed)

    def _adopt(self, run: Run, parsed: ada_url.URL) -> None:
        self._parsed = parsed
        self._length = len(parsed.href)
        run.meter.allocate(self.footprint())

    def footprint(self) -> int:
        return _BYTES + 2 * self._length

    def _current(self, run: Run) -> ada_url.URL:
        """The query is written out when it is next needed, so that many appends stay linear."""
        if self._params is not None and self._params.changed:
            self._parsed.search = params.to_text(run, self._params)
            self._params.changed = False
            self._adopt(run, self._parsed)
        return self._parsed

    def part(self, run: Run, name: str) -> str:
        """`name` is one of `PARTS`."""
        text: str = getattr(self._current(run), name)
        run.meter.spend(15)
        run.meter.new_string(len(text))
        return text

    def set_part(self, run: Run, name: str, units: str) -> None:
        if name == "href":
            parsed = _require(run, units, UNDEFINED)
        else:
            parsed, text = self._current(run), url_text(run, units)
            with suppress(ValueError):
                setattr(parsed, name, text)
        self._adopt(run, parsed)
        if self._params is not None and name in ("href", "search"):
            self._params.read(run, parsed.search)

    def search_params(self, run: Run) -> SearchParams:
        if self._params is None:
            self._params = params.construct(run, self._parsed.search)
        return self._params


def _parse(run: Run, units: str, base: Value) -> ada_url.URL | None:
    import ada_url

    base_text = None if base is UNDEFINED else url_text(run, to_string(run, base))
    try:
        return ada_url.URL(url_text(run, units), base_text)
    except ValueError:
        return None


def _require(run: Run, units: str, base: Value) -> ada_url.URL:
    parsed = _parse(run, units, base)
    if parsed is None:
        raise throw(TYPE_ERROR, "Invalid URL", code="ERR_INVALID_URL", input=units)
    return parsed


URL = NativeType("URL", Url)


@URL.constructor
def construct(run: Run, url: Value, base: Value = UNDEFINED) -> Url:
    return Url(run, _require(run, to_string(run, url), base))


@URL.static("canParse")
def can_parse(run: Run, url: Value, base: Value = UNDEFINED) -> bool:
    return _parse(run, to_string(run, url), base) is not None


@URL.method("toString", "toJSON")
def to_text(run: Run, url: Url) -> str:
    return url.part(run, "href")


@URL.getter("searchParams")
def search_params(run: Run, url: Url) -> SearchParams:
    return url.search_params(run)


def _define_part(name: str) -> None:
    @URL.getter(name)
    def get_part(run: Run, url: Url) -> str:
        return url.part(run, name)

    if name != "origin":

        @URL.setter(name)
        def set_part(run: Run, url: Url, value: Value) -> None:
            url.set_part(run, name, to_string(run, value))


for _name in PARTS:
    _define_part(_name)
