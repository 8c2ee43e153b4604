"""Each row of the hints table: its declaration, and what crosses the boundary in each direction."""

import dataclasses
import enum
import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NewType, NotRequired, TypedDict, TypeVar
from uuid import UUID

import attrs
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typing_extensions import TypeAliasType

import submilli
from tests.support import program

T = TypeVar("T")
CustomerId = NewType("CustomerId", str)
SAFE = 2**53 - 1


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Row(TypedDict):
    row_id: int
    label: str
    score: float
    live: bool


class Sparse(TypedDict):
    name: str
    note: NotRequired[str | None]


@dataclasses.dataclass
class Line:
    """One line of an order."""

    sku: str
    colour: Colour
    count: int = 1
    _cost: int = 7


@attrs.define
class Point:
    x: float
    tags: list[str]


class Account(pydantic.BaseModel):
    owner_name: str = pydantic.Field(alias="ownerName", description="As on the card.")
    opened: date
    token: str = pydantic.Field(default="hunter2", exclude=True)


@dataclasses.dataclass
class Tree:
    label: str
    children: list["Tree"]


@dataclasses.dataclass
class Leaf:
    value: int
    kind: Literal["leaf"] = "leaf"


@dataclasses.dataclass
class Pair:
    left: "Leaf | Pair"
    right: "Leaf | Pair | None"
    kind: Literal["pair"] = "pair"


@dataclasses.dataclass
class Page(Generic[T]):
    items: list[T]


def runtime_for(hint, received=None, returned=None):
    """`take(value)` adds to `received`, and `give()` returns `returned[0]`."""
    package = submilli.Package("@t/p", "")

    @package.function(capability=None)
    def take(value: hint) -> None:
        received.append(value)

    @package.function(capability=None)
    def give() -> hint:
        return returned[0]

    return submilli.Runtime(packages=[package])


def run(runtime, body):
    return runtime.run(program(f'import {{ take, give }} from "@t/p"; {body}'))


texts = st.text(max_size=6)
whole = st.integers(-SAFE, SAFE)
numbers = st.floats(allow_nan=False)
data = st.recursive(
    st.none() | st.booleans() | whole | texts | st.just(0.5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
offsets = st.sampled_from([UTC, timezone(timedelta(hours=5, minutes=30))])
rows = st.builds(Row, row_id=whole, label=texts, score=numbers, live=st.booleans())
lines = st.builds(Line, texts, st.sampled_from(Colour), whole)
leaves = st.builds(Leaf, whole)


def columns(items):
    """Long enough to be converted a field at a time."""
    return st.lists(items, min_size=8, max_size=10) | st.lists(items, max_size=2)


HINTS = [
    (str, "string", texts),
    (CustomerId, "string", texts),
    (bool, "boolean", st.booleans()),
    (int, "number", whole),
    (float, "number", numbers),
    (bytes, "Uint8Array", st.binary(max_size=5)),
    (int | None, "number | null", st.none() | whole),
    (int | str | list[bool], "number | string | boolean[]", whole | texts | st.just([True])),
    (list[str], "string[]", columns(texts)),
    (Sequence[int | None], "(number | null)[]", columns(st.none() | whole)),
    (tuple[str, int], "[string, number]", st.tuples(texts, whole)),
    (tuple[float, ...], "number[]", columns(numbers).map(tuple)),
    (dict[str, int], "Record<string, number>", st.dictionaries(texts, whole, max_size=10)),
    (Mapping[str, list[str]], "Record<string, string[]>", st.dictionaries(texts, st.just(["a"]))),
    (set[str], "Set<string>", st.sets(texts, max_size=10)),
    (frozenset[int], "Set<number>", st.frozensets(whole, max_size=4)),
    (
        Literal["😀", 1, True, None],
        '"😀" | 1 | true | null',
        st.sampled_from(["😀", 1, True, None]),
    ),
    (list[Colour], '("red" | "blue")[]', columns(st.sampled_from(Colour))),
    (Level, "1 | 2", st.sampled_from(Level)),
    (list[Row], "Row[]", columns(rows)),
    (
        list[Sparse],
        "Sparse[]",
        columns(st.fixed_dictionaries({"name": texts}, optional={"note": st.none() | texts})),
    ),
    (list[Line], "Line[]", columns(lines)),
    (Point, "Point", st.builds(Point, numbers, st.lists(texts, max_size=2))),
    (Account, "Account", st.builds(Account, ownerName=texts, opened=st.dates())),
    (
        Tree,
        "Tree",
        st.recursive(
            st.just(Tree("", [])),
            lambda inner: st.builds(Tree, texts, st.lists(inner, max_size=2)),
            max_leaves=5,
        ),
    ),
    (
        Leaf | Pair,
        "Leaf | Pair",
        st.recursive(leaves, lambda e: st.builds(Pair, e, e | st.none()), max_leaves=5),
    ),
    (Page[Row], "Page_Row", st.builds(Page, columns(rows))),
    (list[list[int]], "number[][]", columns(st.lists(whole, max_size=2))),
    (list[tuple[str, bool]], "[string, boolean][]", columns(st.tuples(texts, st.booleans()))),
    (list[Leaf | Pair], "(Leaf | Pair)[]", columns(leaves | st.builds(Pair, leaves, st.none()))),
    (
        list[dict[str, Any]],
        "Record<string, unknown>[]",
        columns(st.dictionaries(texts, data, max_size=2)),
    ),
    (datetime, "string", st.datetimes(timezones=offsets)),
    (date, "string", st.dates()),
    (Decimal, "string", st.decimals(-(10**9), 10**9, places=4)),
    (UUID, "string", st.uuids()),
    (Any, "unknown", data),
    (object, "unknown", data),
]


@pytest.mark.parametrize(("hint", "declared", "values"), HINTS, ids=[str(row[0]) for row in HINTS])
def test_values_satisfy_the_declared_type_and_come_back_equal(hint, declared, values):
    received, returned = [], [None]
    runtime = runtime_for(hint, received, returned)
    assert f"give(): {declared};" in runtime.packages["@t/p"].declarations

    @settings(max_examples=12, derandomize=True, database=None, deadline=None)
    @given(values)
    def check(value):
        returned[0] = value
        # A cast checks the value against the type that the checker read from the declaration.
        result = run(runtime, "const got: unknown = give(); take(got as ReturnType<typeof give>)")
        result.raise_for_error()
        arrived = received.pop()
        assert arrived == value
        assert type(arrived) is type(value)

    check()


@pytest.mark.parametrize(
    ("hint", "argument", "message"),
    [
        (str, "1", "take: value: expected string, found 1"),
        (bool, "1", "expected boolean, found 1"),
        (float, '"1"', 'expected number, found "1"'),
        (float, "1n", "expected number, found 1n"),
        (int, "true", "expected number, found true"),
        (int, "1.5", "expected a whole number"),
        (int, "NaN", "expected a whole number"),
        (int, "2 ** 53", "expected a whole number"),
        (bytes, "[1]", "expected Uint8Array, found an array"),
        (str | None, "undefined", "found undefined"),
        (str | int, "null", "expected string | number, found null"),
        (list[int], '[1, "2"]', "value[1]: expected number"),
        (list[str], '"ab"', "expected string[]"),
        (tuple[int, int], "[1, 2, 3]", "expected [number, number]"),
        (dict[str, int], 'new Map([["a", 1]])', "found an instance of Map"),
        (dict[str, int], "{ a: null }", "value.a: expected number, found null"),
        (set[int], "[1]", "expected Set<number>"),
        (Literal[1], "true", "expected 1, found true"),
        (Colour, '"RED"', 'expected "red" | "blue", found "RED"'),
        (Colour, "[]", "found an array"),
        (list[Line] | None, '[{ sku: "a" }]', "value[0].colour: expected"),
        (Leaf | Pair, "{ value: 1 }", 'value.kind: expected "leaf" | "pair", found undefined'),
        (datetime, '"2026-01-31T09:30:00"', "with its offset"),
        (date, '"2026-02-30"', "expected a date"),
        (date, '"20260131"', "expected a date"),
        (Decimal, '"NaN"', "expected a decimal number"),
        (Decimal, '"1e999999999"', "expected a decimal number"),
        (Decimal, '"1_0"', "expected a decimal number"),
        (Decimal, "1.5", "expected a decimal number"),
        (UUID, '"123"', "expected a UUID"),
        (Any, "{ a: new Set() }", "Expected plain data"),
    ],
)
def test_a_wrong_argument_is_refused_whatever_its_static_type(hint, argument, message):
    received = []
    error = run(runtime_for(hint, received), f"const v: any = {argument}; (take as any)(v)").error
    assert (error.name, received) == ("TypeError", [])
    assert message in error.message


GOOD_ROW = Row(row_id=1, label="a", score=0.5, live=True)


@pytest.mark.parametrize(
    ("hint", "value", "message"),
    [
        (str, b"hunter2", "result: expected string"),
        (int, True, "expected a whole number"),
        (int, 1.0, "expected a whole number"),
        (int, 2**53, "expected a whole number"),
        (float, 2**53, "expected a whole number"),
        (list[int], [0] * 9 + [-(2**53)], "result[9]: expected a whole number"),
        (list[str], "hunter2", "expected string[]"),
        (list[Row], [GOOD_ROW] * 9 + [{**GOOD_ROW, "live": 1}], "result[9].live: expected boolean"),
        (list[Row], [GOOD_ROW] * 9 + [{"row_id": 1}], "result[9].label: expected string"),
        (list[Colour], [Colour.RED] * 9 + ["hunter2"], "result[9]: expected"),
        (dict[str, int], {"a": 1, "b": "hunter2"}, "result.b: expected"),
        (list[list[int]], [[1], []] * 4 + [[1, None]], "result[8][1]: expected"),
        (list[dict[str, int]], [{}] * 8 + [{"a": 1, "b": None}], "result[8].b: expected"),
        (list[dict[str, int]], [{}] * 8 + [{1: 1}], "result[8]: expected keys"),
        (list[tuple[int, str]], [(1, "")] * 8 + [(1, 1)], "result[8][1]: expected string"),
        (list[int | None], [None] * 8 + [1, "hunter2"], "result[9]: expected"),
        (list[Leaf | Pair], [Leaf(1)] * 8 + [Pair(None, None)], "result[8].left: expected"),
        (list[Any], [1, "a"] * 4 + [Path("hunter2")], "result[8]: expected plain data"),
        (dict[str, int], {1: 1}, "keys that are strings"),
        (Line, {"sku": "hunter2"}, "expected Line"),
        (datetime, datetime(2026, 1, 1), "with its offset"),
        (date, datetime(2026, 1, 1, tzinfo=UTC), "expected a date"),
        (Decimal, Decimal("Infinity"), "expected a decimal number"),
        (Any, {"path": Path("hunter2")}, "expected plain data"),
    ],
)
def test_a_wrong_result_is_refused_without_being_shown(hint, value, message):
    error = run(runtime_for(hint, returned=[value]), "give()").error
    assert error.name == "TypeError"
    assert message in error.message
    assert "hunter2" not in error.message


@pytest.mark.parametrize("count", [1, 20])
def test_only_declared_public_fields_reach_a_program(count):
    @dataclasses.dataclass
    class Secretive(Line):
        password: str = "hunter2"

    class Mixed(TypedDict):
        row: Row
        line: Line
        account: Account

    account = Account(ownerName="Kim", opened=date(2026, 1, 31))
    item = Mixed(row={**GOOD_ROW, "key": "x"}, line=Secretive("a", Colour.RED), account=account)
    shown = run(runtime_for(list[Mixed], returned=[[item] * count]), "return give()").value
    line = {"sku": "a", "colour": "red", "count": 1}
    account = {"owner_name": "Kim", "opened": "2026-01-31"}
    assert shown == [{"row": GOOD_ROW, "line": line, "account": account}] * count


@pytest.mark.parametrize("count", [1, 20])
def test_subclasses_arrive_as_ordinary_values(count):
    class Word(enum.StrEnum):
        LABEL = "label"

    class Score(float):
        pass

    row = {"row_id": Level.HIGH, Word.LABEL: Word.LABEL, "score": Score(2), "live": False}
    body = """const [r] = give(); const all = [...Object.keys(r), ...Object.values(r)];
        return all.map((v) => `${typeof v} ${v}`).slice(1, 7)"""
    assert run(runtime_for(list[Row], returned=[[row] * count]), body).value == [
        *("string label", "string score", "string live"),
        *("number 2", "string label", "number 2"),
    ]


@pytest.mark.parametrize("count", [1, 20])
def test_text_is_counted_in_utf16_units(count):
    runtime = runtime_for(list[str], returned=[["é😀"] * count])
    assert run(runtime, "return give()[0].length").value == 3


def test_neither_side_can_change_what_the_other_holds():
    kept, received = [[dict(GOOD_ROW) for _ in range(9)]], []
    body = 'const rows = give(); rows[0].label = "x"; take(rows); rows[1].label = "y"; rows.pop()'
    run(runtime_for(list[Row], received, kept), body).raise_for_error()
    assert kept == [[GOOD_ROW] * 9]
    assert received == [[{**GOOD_ROW, "label": "x"}] + [GOOD_ROW] * 8]


def test_a_field_with_a_default_is_optional_only_on_the_way_in():
    received = []
    runtime = runtime_for(Line, received, [Line("a", Colour.RED)])
    body = 'take({ sku: "b", colour: "blue", _cost: 0 } as any); return give().count + 1'
    assert run(runtime, body).value == 2
    assert received == [Line("b", Colour.BLUE, 1, 7)]
    declarations = runtime.packages["@t/p"].declarations
    assert "take(value: LineInput)" in declarations
    assert "/** One line of an order. */\nexport interface Line {" in declarations


def test_descriptions_and_formats_are_in_the_doc_comments():
    declarations = runtime_for(Annotated[Account, "Whose it is."]).packages["@t/p"].declarations
    assert "/** As on the card. */\n  owner_name: string;" in declarations
    assert '/** A date, such as "2026-01-31". */\n  opened: string;' in declarations
    assert "@param value Whose it is." in declarations


def test_pydantic_constraints_are_explained_but_a_validators_text_is_not():
    class Transfer(pydantic.BaseModel):
        cents: int = pydantic.Field(gt=0)

        @pydantic.field_validator("cents")
        @classmethod
        def affordable(cls, cents):
            if cents > 10:
                raise ValueError("the balance is hunter2")
            return cents

    runtime = runtime_for(Transfer, [])
    assert "value.cents: expected a valid value (Input should be greater than 0)" in (
        run(runtime, "take({ cents: 0 })").error.message
    )
    assert run(runtime, "take({ cents: 11 })").error.message.endswith("expected a valid value")


@pytest.mark.parametrize(
    ("hint", "good", "bad", "expected"),
    [
        (pydantic.PositiveInt, "1", "-1", "expected more than 0, found -1"),
        (Annotated[float | None, pydantic.Field(le=5)], "null", "6", "at most 5"),
        (list[Annotated[str, pydantic.Field(max_length=2)]], '["ab"]', '["abc"]', "at most 2"),
        (TypedDict("Page", {"size": pydantic.conint(ge=1)}), "{size: 1}", "{size: 0}", "least 1"),
    ],
)
def test_bounds_hold_outside_pydantic_classes_too(hint, good, bad, expected):
    received = []
    runtime = runtime_for(hint, received)
    assert expected in run(runtime, f"take({bad})").error.message
    assert received == []
    assert run(runtime, f"take({good})").ok


def test_a_constraint_that_would_not_be_applied_is_refused():
    with pytest.raises(submilli.PackageError, match="pydantic class"):
        runtime_for(Annotated[str, pydantic.Field(pattern="^a")])


def test_cycles_are_refused_in_both_directions():
    loop = Tree("a", [])
    loop.children.append(loop)
    runtime = runtime_for(Tree, [], [loop])
    cyclic = 'const t = { label: "", children: [] as any[] }; t.children.push(t); take(t)'
    for body in ("give()", cyclic):
        error = run(runtime, body).error
        assert (error.name, "circular" in error.message) == ("RangeError", True)


def test_classes_named_alike_or_like_built_ins_get_names_of_their_own():
    one, two = TypedDict("Record", {"a-b": dict[str, int]}), TypedDict("Record", {"class": str})
    value = ({"a-b": {"x": 1}}, {"class": "c"})
    body = 'const [one, two] = give(); return [one["a-b"].x, two.class]'
    assert run(runtime_for(tuple[one, two], returned=[value]), body).text == json.dumps(
        [1, "c"], separators=(",", ":")
    )


Item = TypeVar("Item")


@dataclasses.dataclass
class Holder(Generic[Item]):
    held: Item


@dataclasses.dataclass
class HoldsMany(Holder[list[Item]]):
    first: Item


@dataclasses.dataclass
class HoldsCounts(HoldsMany[int]):
    pass


@dataclasses.dataclass
class Nest(Holder["list[Nest]"]):
    pass


class Keyed(TypedDict, Generic[Item]):
    held: Item


class KeyedCount(Keyed[int]):
    pass


@pytest.mark.parametrize(
    ("hint", "declared"),
    [
        (HoldsCounts, "  held: number[];\n  first: number;"),
        (Nest, "held: Nest[];"),
        (KeyedCount, "held: number;"),
        (TypeVar("Name", bound="str"), "take(value: string)"),
        (TypeVar("Key", str, int), "take(value: string | number)"),
        (TypeAliasType("Many", list[Item], type_params=(Item,))[int], "take(value: number[])"),
    ],
)
def test_type_variables_stand_for_what_they_were_given(hint, declared):
    assert declared in runtime_for(hint).docs("@t/p")


@dataclasses.dataclass
class NeedsKey:
    _key: str


@dataclasses.dataclass
class HoldsPath:
    where: Path


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (Path, "`Path` cannot be offered"),
        (Callable[[], int], "`Callable` cannot be offered"),
        (set[Row], "cannot be hashed"),
        (frozenset[tuple[list[int]]], "cannot be hashed"),
        (dict[int, str], "must be str"),
        (Literal[b"x"], "must be a str, a bool"),
        (Row | Sparse, "cannot be told apart"),
        (Row | dict[str, int], "cannot be told apart"),
        (list[HoldsPath], "field `where` of `HoldsPath`"),
        (NeedsKey, "needs `_key`"),
        ("Missing", "name 'Missing' is not defined"),
    ],
)
def test_any_other_hint_is_refused_naming_the_parameter(hint, message):
    with pytest.raises(submilli.PackageError, match="take`, parameter `value`") as refusal:
        runtime_for(hint)
    assert message in str(refusal.value)
