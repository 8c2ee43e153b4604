"""The JSON Schema that a typed call sends, held against the check that its reply gets."""

import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import submilli
from tests.net.programs import program
from tests.support import allowing

STRING, NUMBER = {"type": "string"}, {"type": "number"}


def ask(call, reply="null", declarations=""):
    """The run's result, and the schemas that the model was given."""
    schemas = []

    def model(request):
        schemas.append(request.schema)
        return reply

    source = program(f"{declarations}\nreturn llm.{call};")
    return submilli.Runtime(allowing("llm.call"), models={"m": model}).run(source), schemas


def closed(required, **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


@pytest.mark.parametrize(
    ("kind", "schema"),
    [
        ("boolean", {"type": "boolean"}),
        ('"a" | "😀"', {"type": "string", "enum": ["a", "😀"]}),
        ("Level", {"type": "number", "enum": [0, 1]}),
        ("readonly string[]", {"type": "array", "items": STRING}),
        (
            "[string, number]",
            {"type": "array", "prefixItems": [STRING, NUMBER], "minItems": 2, "maxItems": 2},
        ),
        ("{ b: string } & { a?: number }", closed("b", b=STRING, a=NUMBER)),
        ("Record<string, number>", {"type": "object", "additionalProperties": NUMBER}),
        ("Box<string>", closed("v", v={**STRING, "description": "What it holds."})),
    ],
)
def test_the_schema_of_a_type(kind, schema):
    declarations = "enum Level { Low, High } interface Box<T> { /** What it holds. */ v: T }"
    assert ask(f'call<{kind}>("m", "")', declarations=declarations)[1] == [schema]
    assert ask(f'batch<({kind})[]>("m", [""])', declarations=declarations)[1] == [schema]


@pytest.mark.parametrize(
    "kind",
    ["unknown", "any", "object", "bigint", "Uint8Array", "() => void", "Date", "Set<1>", "Loop"],
)
def test_a_type_without_a_schema_is_a_compile_error_that_names_the_field(kind):
    call = f'call<{{ items: {{ handler: {kind} }}[] }}>("m", "")'
    error = ask(call, declarations="interface Loop { next: Loop | null }")[0].error
    assert error.kind == "compile_error"
    assert "items[].handler" in error.diagnostics[0].message


@pytest.mark.parametrize("call", ['batch<string>("m", [""])', 'call<string>("m", "", "{}")'])
def test_a_misused_type_argument_is_a_compile_error(call):
    assert ask(call)[0].error.kind == "compile_error"


# A type is a pair: its text, and a strategy for its values.
SCALARS = [
    ("string", st.text("aé", max_size=2)),
    ("number", st.sampled_from([0, 1, -2.5])),
    ("boolean", st.booleans()),
    ("null", st.none()),
    ('"a"', st.just("a")),
    ("1", st.just(1)),
    ("true", st.just(True)),
]


def compounds(one, two):
    (first, firsts), (second, seconds) = one, two
    return [
        (f"({first})[]", st.lists(firsts, max_size=2)),
        (f"[{first}, {second}]", st.tuples(firsts, seconds).map(list)),
        (f"{first} | {second}", firsts | seconds),
        (f"Record<string, {first}>", st.dictionaries(st.sampled_from("ab"), firsts)),
        (
            f"{{ a: {first}; b?: {second} }}",
            st.fixed_dictionaries({"a": firsts}, optional={"b": seconds}),
        ),
    ]


types = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: st.builds(compounds, inner, inner).flatmap(st.sampled_from),
    max_leaves=5,
)


@settings(max_examples=80, derandomize=True, database=None, deadline=None)
@given(types, types, st.data())
def test_the_schema_and_the_check_agree(wanted, other, data):
    call = f'call<{wanted[0]}>("m", "")'
    member, stranger = data.draw(wanted[1]), data.draw(other[1])
    result, (schema,) = ask(call, json.dumps(member))
    jsonschema.Draft202012Validator.check_schema(schema)
    accepts = jsonschema.Draft202012Validator(schema).is_valid
    assert accepts(member)
    assert (result.error, result.value) == (None, member)
    error = ask(call, json.dumps(stranger))[0].error
    # The check alone lets extra fields pass, so it may take what the schema refuses.
    assert error is None or (error.name == "TypeError" and not accepts(stranger))
