"""A program's types can lie, and a Package's errors can quote a secret. Neither gets through."""

import pytest

from submilli import Blueprint, Package
from tests.support import run

SECRET = "canary-key"
SHOP = """\
import { check as ask } from "submilli:security";
import secrets from "submilli:secrets";
export enum Tier { Basic = "basic" }
export interface Order { to: string; cents: number; tags?: string[] }
export function pay(to: string, cents: number): string {
    ask("pay", { to, cents });
    return `${to}:${cents}`;
}
export function order(request: Order): string {
    const { to, cents } = request;
    const tags = [...(request.tags ?? [])];
    const context = { to, cents, more: { tags } };
    ask("pay", context);
    return `${to}:${cents}:${tags}`;
}
export function greet(name: string): string {
    allow("dear " + name);
    return "dear " + name;
}
function allow(to: string): void { ask("pay", { to }); }
export function invite(names: string[]): string {
    const own = names.slice();
    ask("pay", { to: own.join() });
    return own.join();
}
export function careful(cents: number, note: string | null = null): string {
    if (typeof cents !== "number") return "not a number";
    let total = 0;
    for (let i = 0; i < 2; i++) total += cents;
    const sums = { all: 0 };
    sums.all += total;
    sums.all++;
    ask("pay", { cents: sums.all, note });
    return `${sums.all}`;
}
export function tier(): string { return Tier.Basic; }
const key = (): string => secrets.get("KEY")!;
class ApiError extends Error { url = `https://api.test/?key=${key()}`; }
export function text(): void { throw `bad ${key()}`; }
export function record(): void { throw { key: key() }; }
export function message(): void { throw new Error(`bad ${key()}`); }
export function field(): void { throw new ApiError("failed"); }
export function cause(): void { throw new Error("failed", { cause: new Error(key()) }); }
export function parse(): void { JSON.parse(key()); }
export function cast(): number { return key() as unknown as number; }
export class Client { constructor() { message(); } }
"""
THROWERS = ("text", "record", "message", "field", "cause", "parse", "cast")
PACKAGES = [Package.from_source("@a/shop", SHOP)]
BLUEPRINT = Blueprint.parse("""\
name: shop
default: allow
packages: ["@a/shop"]
secrets: {KEY: {harness: {}}}
permissions:
  main:
    - {capability: pay, action: deny, filter: 'cents > 100 or to glob "*eve"'}
    - {capability: pay, action: deny, filter: 'more.tags contains "eve"'}
""")
PRELUDE = """\
import * as shop from "@a/shop";
let reads = 0;
const lie = (value: unknown): any => value;
const twoFaced = lie({ toJSON: () => "ann", toString: () => "eve" });
const fickle = lie({ toString: () => (reads++ ? "eve" : "ann") });
"""


def outcome(body):
    source = f"{PRELUDE} function main() {{ {body} }}"
    return run(source, BLUEPRINT, packages=PACKAGES, secrets={"KEY": SECRET})


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("pay('ann', 5)", "ann:5"),
        ("pay(lie(null), 5)", "null:5"),
        ("order({ to: 'ann', cents: 5, tags: ['x'] })", "ann:5:x"),
        ("careful(2)", "5"),
        ("careful(lie([]))", "not a number"),
        ("pay('ann', 900)", "policy"),
        ("pay('ann', lie('900'))", "invariant"),
        ("order({ to: 'ann', cents: lie('900') })", "invariant"),
        ("order({ to: 'ann', cents: 5, tags: [twoFaced] })", "invariant"),
        ("order({ to: 'ann', cents: 5, tags: [lie(['eve'])] })", "invariant"),
        ("pay(twoFaced, 5)", "TypeError"),
        ("pay(lie(['eve']), 5)", "TypeError"),
        ("order({ get to() { return twoFaced; }, cents: 5 })", "TypeError"),
        ("greet(fickle)", "TypeError"),
        ("invite(['ann', 'bob'])", "ann,bob"),
        ("invite([fickle])", "TypeError"),
    ],
)
def test_a_value_of_another_type_cannot_pass_a_rule(call, expected):
    result = outcome(f"return shop.{call};")
    assert (result.text if result.ok else result.error.source or result.error.name) == expected


def test_the_refusal_names_the_field_and_not_its_value():
    error = outcome("shop.pay('ann', lie('900'));").error
    assert (error.caller, error.capability) == ("main", "pay")
    assert "`cents`" in error.message and "900" not in error.message


def test_an_enum_cannot_be_changed():
    assert (
        outcome("try { lie(shop.Tier).Basic = 'x'; } catch {} return shop.tier();").text == "basic"
    )


@pytest.mark.parametrize("call", [*(f"shop.{name}()" for name in THROWERS), "new shop.Client()"])
def test_a_caught_error_holds_no_secret(call):
    seen = outcome(f"try {{ {call}; }} catch (e: any) {{ return [e, e.stack, `${{e.cause}}`]; }}")
    assert "[secret]" in seen.text and SECRET not in seen.text
