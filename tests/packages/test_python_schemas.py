"""`Package.from_schemas`: tools that are described by JSON Schema, imported from `@tools`."""

import asyncio
from types import SimpleNamespace

import pytest

import submilli
from submilli.packages.python.tools import Tool, Toolbox
from tests import support

STRING, NUMBER = {"type": "string"}, {"type": "number"}


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def echo(name, args):
    return [name, args]


def run(tools, body, call=echo, test=None, **keys):
    rule = {"capability": "tools.call", "action": "allow", "filter": test}
    blueprint = submilli.Blueprint.from_dict({"name": "t", "permissions": {"main": [rule]}, **keys})
    package = submilli.Package.from_schemas(tools, call, passthrough=[InterruptedError])
    return support.run(f'import * as tools from "@tools"; {body}', blueprint, packages=[package])


def declared(**tool):
    return submilli.Package.from_schemas([{"name": "f", **tool}], echo).declarations


def nested(levels):
    return {"type": "array", "items": nested(levels - 1)} if levels else STRING


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"type": "integer"}, "number"),
        ({"type": ["boolean", "null"]}, "boolean | null"),
        ({"type": "array", "items": {"anyOf": [STRING, NUMBER]}}, "(string | number)[]"),
        ({"properties": {"b": STRING, "a-1": NUMBER}}, '{ "a-1"?: number; b?: string }'),
        ({"enum": ["a", 'b"']}, '"a" | "b\\""'),
        ({"enum": ["a", "b", None]}, '"a" | "b" | null'),
        ({"type": "string", "enum": ["a"]}, "string"),
        ({"oneOf": [record("a", a=STRING), {"type": "null"}]}, "{ a: string } | null"),
        ({"$ref": "#/$defs/Id"}, "string"),
        ({"$ref": "#/$defs/Chain"}, "{ next?: unknown }"),
        ({"type": "object", "additionalProperties": NUMBER}, "Record<string, number>"),
        (nested(11), "string" + "[]" * 11),
        (nested(20), "unknown" + "[]" * 12),
        *(
            (unmapped, "unknown")
            for unmapped in (
                {"allOf": [STRING]},
                {"type": "string", "not": {"const": ""}},
                {"$ref": "other.json"},
                {"$ref": "#/$defs/Missing"},
                {"type": "object"},
                {"type": "array"},
                {"enum": [1, 2]},
                {"anyOf": [STRING, {}]},
                {"type": {"odd": 1}, "properties": 3},
                True,
            )
        ),
    ],
)
def test_schema_to_type(schema, expected):
    definitions = {"Id": STRING, "Chain": record(next={"$ref": "#/$defs/Chain"})}
    schema = {**record("x", x=schema), "$defs": definitions}
    assert f"export function f(args: {{ x: {expected} }}): unknown;" in declared(inputSchema=schema)
    run([{"name": "f", "inputSchema": schema}], "").raise_for_error()


def test_the_parameter_follows_what_is_required():
    assert "f(): unknown" in declared(input_schema=record())
    assert "f(args?: { a?: string })" in declared(input_schema=record(a=STRING))


def test_a_result_is_typed_only_if_all_of_it_maps():
    assert "f(): { a: string };" in declared(outputSchema=record("a", a=STRING))
    partly = declared(outputSchema=record(a={"allOf": []}))
    assert "f(): unknown;" in partly
    assert "`as T`" in partly


def test_references_cannot_multiply_without_end():
    wide = {
        f"d{n}": record(**{key: {"$ref": f"#/$defs/d{n + 1}"} for key in "abcdefgh"})
        for n in range(12)
    }
    assert len(declared(inputSchema={"$ref": "#/$defs/d0", "$defs": wide})) < 200_000


def test_the_usual_ways_to_describe_a_tool():
    schema = record(n=NUMBER)
    tools = [
        {"name": "a", "input_schema": schema},
        {"name": "b", "inputSchema": schema},
        {"type": "function", "function": {"name": "c", "parameters": schema}},
        SimpleNamespace(name="d", description=None, input_schema=schema),
    ]
    body = "return [tools.a, tools.b, tools.c, tools.d].map((f) => f({ n: 1 }))"
    assert run(tools, body).value == [[name, {"n": 1}] for name in "abcd"]


def test_awkward_names_and_descriptions_stay_text():
    text = "*/ export function stolen(): void;\r\n/**/ src/**\u2028export const x: 1;"
    schema = record(**{'*/"\n': {"type": "string", "description": text}})
    names = ["a-b", "a_b", "delete", "2fa", "x(): void; //\n", "__proto__", "größe"]
    tools = [{"name": name, "description": text, "input_schema": schema} for name in names]
    functions = ["a_b2", "a_b", "delete_", "_2fa", "x____void_____", "__proto__", "größe"]
    result = run(tools, f"return [{', '.join(f'tools.{name}()' for name in functions)}]")
    assert result.value == [[name, {}] for name in names]
    assert [call.context["tool"] for call in result.calls] == names
    assert run(tools, "tools.stolen()").error.kind == "compile_error"


def test_a_toolbox_leaves_out_the_renamed_one_of_two():
    toolbox = Toolbox([Tool({"name": "a-b"}), Tool({"name": "a_b"})])
    assert (toolbox.functions["a_b"].name, toolbox.displaced[0].name) == ("a_b", "a-b")


@pytest.mark.parametrize(
    ("tools", "message"),
    [
        ([{"name": "a"}, {"name": "a"}], "two tools are called 'a'"),
        ([{"description": "x"}], "needs a `name`"),
        ([{"name": "a", "input_schema": "{}"}], "must be a JSON object"),
    ],
)
def test_mistakes_raise_at_once(tools, message):
    with pytest.raises(submilli.PackageError, match=message):
        submilli.Package.from_schemas(tools, echo)


PAY = [{"name": "pay", "input_schema": record(["amount"], amount=NUMBER, note=STRING)}]


def test_rules_test_the_arguments_that_the_tool_gets():
    test = 'tool == "pay" and args.amount < 500'
    allowed = run(PAY, "return tools.pay({ amount: 499, note: undefined })", test=test)
    assert allowed.value == ["pay", {"amount": 499}]
    assert run(PAY, "tools.pay({ amount: 500 })", test=test).error.kind == "permission_denied"
    sly = "let reads = 0; return tools.pay({ get amount() { return reads++ ? 999 : 1 } })"
    assert run(PAY, sly, test=test).value == ["pay", {"amount": 1}]


@pytest.mark.parametrize(
    "args", ['{ amount: "9" }', '{ amount: 1, toJSON: () => ({ amount: "9" }) }', "[]", "undefined"]
)
def test_arguments_of_the_wrong_type_never_reach_the_gate(args):
    result = run(PAY, f"(tools.pay as any)({args})")
    assert (result.error.name, len(result.calls)) == ("TypeError", 0)
    assert result.error.message.startswith("@tools.pay: args")


def test_results_are_checked():
    tools = [{"name": "f", "output_schema": record("n", n=NUMBER)}]
    assert run(tools, "return tools.f().n + 1", lambda name, args: {"n": 1}).value == 2
    for wrong in ({"n": "1"}, {"n": object()}, {"n": 2**53}):
        assert run(tools, "tools.f()", lambda name, args, r=wrong: r).error.name == "TypeError"


def test_failures():
    def call(name, args):
        raise {1: submilli.ToolError("too low"), 2: OSError("hunter2")}.get(
            args["amount"], InterruptedError()
        )

    assert run(PAY, "tools.pay({ amount: 1 })", call).error.message == "too low"
    assert run(PAY, "tools.pay({ amount: 2 })", call).error.message == "@tools.pay failed"
    with pytest.raises(InterruptedError):
        run(PAY, "try { tools.pay({ amount: 3 }) } catch {}", call)


def test_an_async_tool_is_awaited_until_tool_call_timeout():
    async def call(name, args):
        return await asyncio.sleep(args["amount"], "paid")

    body = "console.log(tools.pay({ amount: 0 })); tools.pay({ amount: 60 })"
    result = run(PAY, body, call, tool_call_timeout="1s")
    assert (list(result.console), result.error.name) == (["paid"], "TimeoutError")
