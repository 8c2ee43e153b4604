"""What leaves the checker: run-time checks, schemas and a module's interface."""

import json

import pytest

from submilli.lang.check import declare_module, shapes
from submilli.lang.globals import ambient

NUMBER, STRING = {"type": "number"}, {"type": "string"}


def record(required, **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


@pytest.mark.parametrize(
    ("code", "checked"),
    [
        ("raw as number[]", ["number[]"]),
        ("const n: number = raw", ["number"]),
        ("let s: string; s = raw", ["string"]),
        ("(): boolean => raw", ["boolean"]),
        ("({} as { n: number })", []),
        ("({} as unknown as { n: number })", []),
        ("raw as unknown", []),
        ("let n = 1; n = raw; Math.abs(raw)", []),
        ("(x: any): x is string => x && x.length", []),
    ],
)
def test_which_values_are_checked_at_run_time(check, code, checked):
    module = check(f"const raw = JSON.parse('1'); function main() {{ {code} }}")
    assert [shape.text for shape in module.checks.values()] == checked


def test_a_recursive_type_becomes_a_cycle_of_shapes(check):
    module = check("type L = { next: L }; function main() { JSON.parse('1') as L }")
    (shape,) = module.checks.values()
    for _ in range(50):
        shape = shape.resolve() if isinstance(shape, shapes.Deferred) else shape
        (field,) = shape.fields
        assert field.name == "next"
        shape = field.shape


@pytest.mark.parametrize(
    ("type", "schema"),
    [
        ("boolean", {"type": "boolean"}),
        ("'a' | '😀'", {"type": "string", "enum": ["a", "😀"]}),
        ("Level", {"type": "number", "enum": [0, 1]}),
        ("string | null | undefined", {"anyOf": [STRING, {"type": "null"}]}),
        ("readonly number[]", {"type": "array", "items": NUMBER}),
        (
            "[string, number?]",
            {"type": "array", "prefixItems": [STRING, NUMBER], "minItems": 1, "maxItems": 2},
        ),
        ("Record<string, number>", {"type": "object", "additionalProperties": NUMBER}),
        ("{ a: string } & { b?: number }", record(["a"], a=STRING, b=NUMBER)),
        ("Box<string>", record(["item"], item=STRING | {"description": "What it holds."})),
        ("Partial<Box<number>>", record([], item=NUMBER | {"description": "What it holds."})),
    ],
)
def test_the_schema_of_a_typed_model_call(check, type, schema):
    module = check(f"""
        import {{ call, batch }} from "submilli:llm";
        enum Level {{ Low, High }}
        interface Box<T> {{
          /** What it holds. */
          item: T
        }}
        function main() {{ call<{type}>("m", "p"); batch<({type})[]>("m", ["p"]) }}
    """)
    assert [json.loads(each.schema) for each in module.type_arguments.values()] == [schema] * 2


def test_a_stored_value_with_a_default_may_be_missing(check):
    module = check("""
        import { get } from "submilli:session";
        function main() { get<number>("a") ?? 0; get<number>("a"); get("a") }
    """)
    texts = [each.shape.text for each in module.type_arguments.values()]
    assert texts == ["number | null", "number"]


LIBRARY = {
    "./money": """
        /** In cents. */
        export interface Money { cents: number }
        export const zero = { cents: 0 };
        export default function format(money: Money) { return String(money.cents) }
    """,
    "lib": """
        import format, { Money } from "./money";
        export * from "./money";
        export { zero as nothing } from "./money";
        export { format };
        /**
         * Adds up.
         */
        export function sum(amounts: Money[], start = 0) { return { cents: start } }
        export class Till {
          private secret = "";
          constructor(readonly id: string) {}
          /** Opens it. */
          open(code: number) { return code > 0 }
        }
        function hidden() {}
    """,
}


def test_imports_carry_types_through_re_exports(errors_in):
    errors = errors_in(
        """import lib, { sum, nothing, type Money, hidden } from "lib";
        function main() {
          const all: lib.Money[] = [lib.zero, nothing, sum([])];
          lib.format(all[0]).toFixed();
          new lib.Till("a").secret;
        }""",
        LIBRARY,
    )
    found = [(error.line, error.code) for error in errors]
    assert found == [(1, "unknown-export"), (4, "unknown-property"), (5, "hidden-member")]


def test_a_source_module_describes_its_exports(check):
    interface = check(LIBRARY["lib"], LIBRARY, program=False).interface
    assert {name: interface.declaration(name) for name in interface.names} == {
        "Money": "export interface Money { cents: number }",
        "zero": "export const zero: { cents: number };",
        "nothing": "export const nothing: { cents: number };",
        "format": "export function format(money: Money): string;",
        "sum": "export function sum(amounts: Money[], start?: number): { cents: number };",
        "Till": "export class Till { open(code: number): boolean; readonly id: string }",
    }


def test_a_declared_module_gives_the_shapes_of_its_parameters():
    text = (
        "export function send(to: string, ...more: number[]): void;\n"
        "export class Box {\n  constructor(size?: number);\n  put(item: string[]): void;\n}\n"
    )
    interface = declare_module("mail", text, ambient())

    def described(name):
        return [(p.name, p.shape.text, p.optional) for p in interface.signature_shapes(name)]

    assert described("send") == [("to", "string", False), ("more", "number", True)]
    assert described("Box.constructor") == [("size", "number | undefined", True)]
    assert described("Box.put") == [("item", "string[]", False)]


def test_the_declarations_of_a_global_include_its_statics():
    text = ambient().declarations("Map")
    assert "interface Map<" in text
    assert "groupBy" in text
    assert ambient().declarations("Nope") is None
    assert "MapConstructor" not in ambient().names()
