"""Code has the rights of the source that it was written in, whoever runs it."""

import pytest

from submilli import Blueprint, Package
from tests.support import open_session, run

SECRET = "canary-key"

INNER = """\
import { check } from "submilli:security";
import * as fs from "submilli:fs";
export function guarded(): void { check("inner/act", {}); }
export function call(action: () => unknown): void { action(); }
export function touch(): void { fs.exists("/inner"); }
export class Till {
    constructor(guard = true) { if (guard) guarded(); }
    static open(): void { guarded(); }
    run(): void { guarded(); }
    arrow = (): void => guarded();
}
export function later(): () => void { return () => guarded(); }
export const list = [guarded];
export const table = new Map([["run", guarded]]);
export const api = { run(): void { guarded(); } };
"""
OUTER = """\
import { check } from "submilli:security";
import * as fs from "submilli:fs";
import secrets from "submilli:secrets";
import * as inner from "@a/inner";
import { Till } from "@a/inner";

export function touch(): void { fs.exists("/outer"); }
export function guarded(): void { helper(); }
function helper(): void { check("outer/act", {}); }
export function call(action: () => unknown): void { action(); }
export function callWith(action: (text: string) => unknown): void { action("/given"); }
export function mapWith(action: (text: string) => unknown): void { ["/given"].map(action); }
export function callThenTouch(action: () => unknown): void { try { action(); } catch {} touch(); }
export function sort(compare: () => number): void { [1, 2].sort(compare); }
export function read(item: { name: string }): void { const { name } = item; }
export function write(item: { name: string }): void { item.name = "x"; }
export function copy(item: object): void { const own = { ...item }; }
export function show(item: object): void { `${item}`; }
export function serialise(item: object): void { JSON.stringify(item); }
export function checkIt(item: object): void { check("outer/act", { item }); }
export function invoke(item: { run(text: string): unknown }): void { item.run("/given"); }
export function useModule(lent: { exists(path: string): boolean }): void { lent.exists("/given"); }
export function makeOwn(): void { new Till(); new inner.Till(); }
export function make(kind: new () => object): void { new kind(); }
export function extend(kind: new () => object): void { class Own extends kind {} new Own(); }
export function extendOwn(): void { class Own extends Till {} new Own(); }
export function closure(): () => void {
    return () => { fs.exists("/closure"); check("outer/act", {}); };
}
export function lend(): (path: string) => boolean { return fs.exists; }
export function lazy(): { readonly name: string } { return { get name() { touch(); return ""; } }; }
export function useInner(): void { inner.guarded(); inner.touch(); }
export function throughInner(): void { inner.call(() => { touch(); check("outer/act", {}); }); }
export function handOver(): void { inner.call(inner.guarded); }
export class Base {
    made = 0;
    hook(): void {}
    template(): void { this.hook(); touch(); }
}
export class Eager { ready = fs.exists("/eager"); }

export class Client {
    private key = secrets.get("KEY") ?? "";
    #hidden = secrets.get("KEY") ?? "";
    protected shared = secrets.get("KEY") ?? "";
    private static spare = "";
    constructor(private passed: string = secrets.get("KEY") ?? "") { Client.spare = this.key; }
    private reveal(): string { return this.key; }
    private get shown(): string { return this.key; }
    private sink(text: string): void {}
    use(): number { this.sink(this.key); return this.reveal().length + this.#hidden.length; }
}
export function sign(): number {
    const key = secrets.get("KEY") ?? "";
    const headers = new Map([["k", key.trim()]]);
    return JSON.stringify([key].map((each) => each)).length + headers.size;
}
export let counter = 0;
export function count(): number { return ++counter; }
"""
PACKAGES = [Package.from_source("@a/inner", INNER), Package.from_source("@a/outer", OUTER)]
BLUEPRINT = Blueprint.parse("""\
name: rights
default: allow
packages: ['@a/outer', '@a/inner']
secrets: {KEY: {harness: {}}}
""")
IMPORTS = """\
import * as outer from "@a/outer"; import * as inner from "@a/inner";
import * as fs from "submilli:fs"; import { exists } from "submilli:fs";
import secrets from "submilli:secrets"; import { check } from "submilli:security";
const mine = () => { fs.exists("/mine"); return 0; };
"""


def outcome(body):
    source = f"{IMPORTS} function main() {{ {body} }}"
    result = run(source, BLUEPRINT, packages=PACKAGES, secrets={"KEY": SECRET})
    assert result.ok or result.error.kind in ("runtime_error", "permission_denied"), str(
        result.error
    )
    return result


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("outer.touch(); mine();", "outer:/outer main:/mine"),
        ("outer.guarded();", "main:outer/act"),
        ("outer.useInner();", "outer:inner/act inner:/inner"),
        ("outer.throughInner();", "outer:/outer inner:outer/act"),
        ("outer.handOver();", "outer:inner/act"),
        ("outer.call(mine);", "main:/mine"),
        ("outer.sort(mine);", "main:/mine"),
        ("outer.call(() => inner.guarded());", "main:inner/act"),
        ("outer.call(() => outer.guarded());", "main:outer/act"),
        ("outer.call(() => check('own', {}));", "main:own!"),
        ("outer.callThenTouch(() => { mine(); throw 1; });", "main:/mine outer:/outer"),
        ("try { outer.call(() => { throw 1; }); } finally { mine(); }", "main:/mine"),
        ("outer.read({ get name() { mine(); return ''; } });", "main:/mine"),
        ("outer.write({ set name(text: string) { mine(); } });", "main:/mine"),
        ("outer.copy({ get name() { return mine(); } });", "main:/mine"),
        ("outer.show({ toString() { mine(); return ''; } });", "main:/mine"),
        ("outer.serialise({ toJSON: mine });", "main:/mine"),
        ("outer.checkIt({ get name() { return mine(); } });", "main:/mine main:outer/act"),
        ("outer.call((n = mine()) => n);", "main:/mine"),
        ("outer.make(class { field = mine(); });", "main:/mine"),
        (
            "class Own extends outer.Base { hook() { mine(); } } new Own().template();",
            "main:/mine outer:/outer",
        ),
        ("class Own extends outer.Eager { field = mine(); } new Own();", "outer:/eager main:/mine"),
        ("outer.closure()();", "outer:/closure main:outer/act"),
        ("outer.lazy().name;", "outer:/outer"),
        ("outer.lend()('/lent');", "outer:/lent"),
        ("outer.callWith(exists);", "main:/given"),
        ("outer.callWith(fs.exists);", "main:/given"),
        ("outer.mapWith(fs.exists);", "main:/given"),
        ("outer.callWith(fs['exists']);", "main:/given"),
        ("const { exists: taken } = fs; outer.callWith(taken);", "main:/given"),
        ("outer.callWith({ ...fs }.exists);", "main:/given"),
        ("outer.callWith(fs.exists.bind(null));", "main:/given"),
        ("outer.invoke({ run: fs.exists });", "main:/given"),
        ("outer.callWith(secrets.get);", "main:secrets.get!"),
        ("outer.call(inner.guarded);", "main:inner/act"),
        ("outer.useModule(fs);", "main:/given"),
        (
            "outer.callWith((Object.entries(fs).find(([k]) => k === 'exists') as any)[1]);",
            "main:/given",
        ),
        ("outer.makeOwn();", "outer:inner/act outer:inner/act"),
        ("outer.make(inner.Till);", "main:inner/act"),
        ("outer.make(class extends inner.Till {});", "main:inner/act"),
        ("outer.extend(inner.Till);", "main:inner/act"),
        ("outer.extendOwn();", "outer:inner/act"),
        ("outer.invoke({ run: inner.list[0] });", "main:inner/act"),
        ("outer.invoke({ run: inner.list.at(0)! });", "main:inner/act"),
        ("outer.invoke({ run: inner.table?.get('run')! });", "main:inner/act"),
        ("const [run] = inner.list; outer.invoke({ run });", "main:inner/act"),
        ("for (const run of inner.list) outer.invoke({ run });", "main:inner/act"),
        ("for (const [, run] of inner.table) outer.invoke({ run });", "main:inner/act"),
        ("inner.list.map((run) => ({ run })).forEach(outer.invoke);", "main:inner/act"),
        ("inner.list.forEach((run, i, all) => outer.invoke({ run }));", "main:inner/act"),
        ("inner.list.reduce((n, run) => (outer.invoke({ run }), n), 0);", "main:inner/act"),
        ("inner.table.forEach((run) => outer.invoke({ run }));", "main:inner/act"),
        ("outer.call(inner.Till.open);", "main:inner/act"),
        ("outer.call(new inner.Till(false).run);", "main:inner/act"),
        ("outer.call(new inner.Till(false).arrow);", "main:inner/act"),
        ("const till = new inner.Till(false); outer.call(till.run.bind(till));", "main:inner/act"),
        ("const { run } = new inner.Till(false); outer.call(run);", "main:inner/act"),
        ("outer.invoke({ run: inner.later() });", "main:inner/act"),
        ("outer.call(inner.api.run);", "main:inner/act"),
        ("const all = inner; outer.call(all.guarded);", "main:inner/act"),
    ],
)
def test_who_a_call_is_judged_under(body, expected):
    calls = [
        f"{call.caller.removeprefix('@a/')}:{call.context.get('path', call.capability)}"
        + "!" * (not call.allowed)
        for call in outcome(body).calls
    ]
    assert calls == expected.split()


@pytest.mark.parametrize(
    "attempt",
    [
        "return client;",
        "return [client.key, client.passed, client.shared, client.shown, client['#hidden']];",
        "return client['k' + 'ey'];",
        "return client.reveal();",
        "const { key } = client; return key;",
        "return { ...client };",
        "return [Object.values(client), Object.entries(client), Object.assign({}, client)];",
        "return [JSON.stringify(client), structuredClone(client)];",
        "console.log(client); throw client;",
        "const all = []; for (const name in client) all.push(client[name]); return all;",
        "return (client as { key: string }).key;",
        "return (outer.Client as any).spare;",
        "let got; client.sink = (text: string) => { got = text; }; client.use(); return got;",
        "class Own extends outer.Client { peek() { return (this as any).key; } }"
        " return new Own().peek();",
        "let got; class Own extends (outer.Client as any) { sink(text: string) { got = text; } }"
        " new Own().use(); return got;",
        "let got; class Own extends (outer.Client as any) { set key(text: string) { got = text; } }"
        " new Own(); return got;",
        "let got; const json: any = JSON; json.stringify = (v: any) => (got = v);"
        " outer.sign(); return got;",
        "let got; (String as any).prototype.trim = function (this: any) { return (got = this); };"
        " outer.sign(); return got;",
        "let got; (Array as any).prototype.map = function (this: any) { return (got = this); };"
        " outer.sign(); return got;",
    ],
)
def test_a_secret_never_reaches_the_program(attempt):
    result = outcome(f"const client: any = new outer.Client(); {attempt}")
    seen = f"{result.text} {result.console} {result.error}"
    assert SECRET not in seen and "[secret]" not in seen


def test_the_package_itself_can_use_what_is_private():
    assert outcome("return new outer.Client().use();").value == 2 * len(SECRET)


def test_module_state_is_fresh_in_each_run():
    with open_session(BLUEPRINT, packages=PACKAGES) as session:
        source = f"{IMPORTS} function main() {{ return [outer.count(), outer.counter]; }}"
        assert [session.run(source).value for _ in range(2)] == [[1, 1], [1, 1]]


def test_a_throw_while_loading_names_the_package():
    broken = Package.from_source("@a/broken", 'throw new Error("no");')
    error = run('import "@a/broken";', packages=[broken]).error
    assert "@a/broken/lib.ts:1:" in str(error)
