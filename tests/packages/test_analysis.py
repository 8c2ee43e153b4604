"""A build's warnings and derived capabilities. A `// warns:` comment marks each expected one."""

import re
from pathlib import Path

import pytest
import yaml

from tests.commands import do
from tests.packages.projects import create, project

pytestmark = pytest.mark.usefixtures("store")

CHECK = 'import { check } from "submilli:security";\n'
ABOUT_DOCS = r"doc comment|`@param|`@returns|doc tag"


def build(source, **more):
    create(project({"@a/b": source}) | {f"b/src/{name}.ts": text for name, text in more.items()})
    stderr = do("build check").stderr
    found = re.findall(r"(?m)^warning: (.*)\n *--> b/src/lib\.ts:(\d+)", stderr)
    return [(int(line), message) for message, line in found]


def derived(key):
    return yaml.safe_load(Path("b/capabilities.yaml").read_text())[key]


def assert_warnings(source, *, about_docs=False, **more):
    found = [
        each for each in build(source, **more) if bool(re.search(ABOUT_DOCS, each[1])) is about_docs
    ]
    expected = [
        (number, words)
        for number, line in enumerate(source.split("\n"), 1)
        for words in line.partition("// warns: ")[2].removesuffix(" */").split("; ")
        if words
    ]
    assert [line for line, _ in found] == [line for line, _ in expected], found
    for line, words in expected:
        assert any(words in message for at, message in found if at == line), (words, found)


def test_tags_are_compared_with_checks():
    assert_warnings("""\
import { check as ask } from "submilli:security";
import security from "submilli:security";
/** @capability a/one { id, gone: number } // warns: field `gone` missing */
export function one(id: string) {
    ask("a/one", { id, extra: 1 }); // warns: payload key `extra`
    security.check("a/other", {}); // warns: has no `@capability` tag
    ask("a/" + id, {}); // warns: not a string literal
}
/** @capability a/two // warns: no matching `check` */
export function two() { const check = (name: string) => name; check("a/two"); }
/**
 * @capability a/three { a: $nobody, b: $input.none } // warns: `nobody`; `none`
 * @capability a/four { a b } // warns: malformed
 * @capability a/five { a: string // warns: not closed
 */
export function three(input: { id: string }) { const all = { id: 1 }; ask("a/three", all); }
/** @capability a/six { id, more: Map<string, number>, } - Free text. */
export const six = (id: string) => ask("a/six", { id, ...{ more: 1 } });
""")


def test_check_belongs_in_a_public_body():
    assert_warnings(
        CHECK
        + """\
export { shared } from "./more";
check("a/x", {}); // warns: at top level
[1].forEach(() => check("a/x", {})); // warns: anonymous function
/** @capability a/x */
function hidden() { check("a/x", {}); } // warns: does not export
/** @capability a/x */
export function outer() {
    for (const n of [1]) if (n) check("a/x", {});
    [1].forEach(() => { check("a/x", {}); check("a/x", {}); }); // warns: nested function
}
class Base {
    /** @capability a/x */
    inherited() { check("a/x", {}); }
    /** @capability a/x */
    private own() { check("a/x", {}); } // warns: private member
}
export class Client extends Base {
    field = check("a/x", {}); // warns: field initialiser
    /** @capability a/x */
    constructor() { super(); check("a/x", {}); }
    /** @capability a/x */
    get size() { check("a/x", {}); return 1; }
}
""",
        more=CHECK + '/** @capability a/y */ export function shared() { check("a/y", {}); }',
    )
    assert [each["name"] for each in derived("provides")] == ["a/x", "a/y"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("const { id, note } = input; CHECK(id); use(id, note, input.note, other);", None),
        ("const id = input.id; for (const n of [1]) CHECK(id.trim() + id.length);", None),
        ("const copy = []; for (const id of input.ids) copy.push(id); CHECK(copy);", None),
        ("for (const item of input.items) CHECK(item.id);", None),
        ("CHECK(maybe === undefined ? null : maybe.id);", None),
        ("let id = input.id; id = id.trim(); id += '!'; [id] = [id]; CHECK(id);", None),
        ("const { id = '' } = maybe ?? other; CHECK(id); use(typeof other, !maybe);", None),
        ("const team = input.team; CHECK(input.id); use(team);", None),
        ("CHECK(input.id); use(input.id);", "`input.id` feeds `check`, and is read twice"),
        ("const key = input.id.trim(); CHECK(key); use(input['id']);", "read twice"),
        ("CHECK(input.team.id); use(input.team.id);", "`input.team` feeds"),
        ("const { id } = input; const same = input; CHECK(id); use(same.id);", "read twice"),
        ("for (const n of [1]) CHECK(input.id);", "in a loop"),
        (
            "const ids = input.ids; for (const a of ids) CHECK(a); for (const b of ids) use(b);",
            "traversed twice",
        ),
        ("CHECK(input.id); delete (input as Partial<Input>).note;", "written to"),
        ("check('a/x', input);", "passed on"),
        ("CHECK(input.id); use(input); use(input);", "passed on"),
        ("CHECK(input.ids);", "`input.ids` is the caller's and feeds `check`, but is stored"),
        ("CHECK(input.ids.join());", "has a method called"),
        ("CHECK(input.id); use({ ...input });", "spread"),
        ("const { id, ...rest } = input; CHECK(id);", "spread"),
        ("CHECK(input.id); return input;", "returned"),
        ("CHECK(input.id); throw input;", "thrown"),
        ("CHECK(`${input}`);", "operand"),
        ("CHECK(input.id); input.note = '';", "written to"),
        ("CHECK(input.id); use(() => input.note);", "captured"),
        ("const one = flag ? input : other; CHECK(one.id);", "picks between"),
    ],
)
def test_the_callers_data_is_read_once(body, words):
    body = re.sub(r"CHECK\((.*?)\);", r'check("a/x", { value: \1 });', body)
    found = build(f"""{CHECK}
type Id = string;
interface Input {{ id: Id; note: string; ids: Id[]; team: {{ id: Id }}; items: {{ id: Id }}[] }}
function use(...values: unknown[]) {{}}
/** @capability a/x {{ value: unknown }} */
export function act(input: Input, other: Input, flag: boolean, maybe?: Input) {{ {body} }}
""")
    messages = [
        message for _, message in found if "feeds `check`" in message or "feed `" in message
    ]
    assert len(messages) == bool(words), messages
    assert not words or words in messages[0]


def test_doc_comments_are_compared_with_signatures():
    assert_warnings(
        """\
export const bare = 1; // warns: `bare` has no doc comment
function unexported(a: number) { return a; }
/**
 * Complete.
 * @param {number} a - The first.
 * @param options Named by its position.
 * @param options.size A part.
 * @param [c=1] Optional.
 * @return The sum.
 * @throws Never.
 */
export function fine(a: number, { size }: { size: number }, c = 1) { return a + size + c; }
/** // warns: missing `@returns`
 * @param b Second.
 * @param a First. // warns: out of order
 * @param a Again. // warns: duplicate
 * @param z None. // warns: names no parameter
 * @see elsewhere // warns: unknown doc tag
 */
export function poor(a: number, b: number, c: number) { return a; } // warns: `c` has no
/** @returns Nothing. // warns: returns `void` */
export function nothing() {}
/** A shape. */
export interface Shape {
    /** @param size Odd. // warns: property */
    size: number;
    /** Grow. */
    grow(by: number): void; // warns: `by` has no
}
""",
        about_docs=True,
    )


def test_what_a_package_provides():
    build("""\
type Status = "open" | "closed";
type Ids = string[];
interface Input { teamId: string; tags?: Ids }
/**
 * Cancel one order.
 * @param id The order.
 * @capability shop/cancel { order: $id, status, team: $input.teamId, tags: $input.tags }
 */
export function cancel(id: string, status: Status, input: Input) {}
/**
 * Not the first.
 * @capability shop/cancel { total: number, kind: "x", live: true, p: null, lost: $nobody }
 * @capability shop/bare
 */
export function later() {}
/** @capability shop/hidden */
function hidden() {}
""")
    types = {
        "kind": "string",
        "live": "boolean",
        "lost": "unknown",
        "p": "null",
        "status": '"open" | "closed"',
        "tags": "string[]",
        "team": "string",
        "total": "number",
    }
    fields = {name: {"type": type} for name, type in types.items()}
    fields["order"] = {"type": "string", "description": "The order."}
    assert derived("provides") == [
        {"name": "shop/bare", "description": "Not the first.", "fields": {}},
        {"name": "shop/cancel", "description": "Cancel one order.", "fields": fields},
    ]
    assert (derived("namespace"), derived("requires")) == ("a", [])


@pytest.mark.parametrize(
    ("call", "rules", "doubt"),
    [
        ('http.get(BASE + "/a?b")', ['http.get host == "api.test" and path == "/v1/a"'], None),
        ("http.post(BASE + text)", ['http.post host == "api.test"'], None),
        ("http.delete(`${config.site}/${text}`)", ['http.delete host == "api.test"'], None),
        ("http.get(site + text)", ["http.get"], "`host`"),
        ('const BASE = text; http.get(BASE + "/")', ["http.get"], "`host`"),
        ('http.request("put", BASE + text)', ['http.put host == "api.test"'], None),
        ('secrets.get("A" + "B")', ['secrets.get name == "AB"'], None),
        ("secrets.get(text)", ["secrets.get"], "`name`"),
        ('secrets.get("${vars.x}")', ["secrets.get"], "`name`"),
        (r'secrets.get("\" or \\")', [r'secrets.get name == "\" or \\"'], None),
        ('fs.mkdir("/a//b/", true)', ['fs.mkdir path == "/a/b" and recursive == true'], None),
        ('fs.readText("a")', ["fs.read"], None),
        ("[text].map(fs.readText)", ["fs.read"], None),
        ('llm.call("m", text)', ['llm.call model == "m" and prompt_count == 1'], None),
        ('llm.batch("m", [text, text])', ['llm.call model == "m" and prompt_count == 2'], None),
        ('llm.batch("m", [...text])', ['llm.call model == "m"'], None),
        (
            'Repository.clone("https://G.test:443/r", "r")',
            ['git.clone remote == "https://g.test/r" and remoteName == "origin"'],
            None,
        ),
        ("var site = text; http.get(site)", ["http.get"], "`host`"),
        ('pay({ to: "kim", ...({} as { to?: string }), cents: 5 })', ["c/pay cents == 5"], "`to`"),
        ('Repository.open(text).commit("m")', ["git.commit"], None),
        ('pay({ to: "kim", cents: -5 })', ['c/pay to == "kim" and cents == -5'], None),
        ("pay({ to: text, cents: 5 })", ["c/pay cents == 5"], "`to`"),
    ],
)
def test_what_a_package_requires(call, rules, doubt):
    source = f"""\
import * as http from "submilli:http"; import fs from "submilli:fs"; import llm from "submilli:llm";
import secrets from "submilli:secrets"; import {{ Repository }} from "submilli:git";
import {{ pay }} from "@a/c"; import config, {{ site }} from "./config";
const BASE = site + "/v1";
function use(text: string) {{ {call}; }}
"""
    other = """/** @capability c/pay { to: $order.to, cents: $order.cents, at: string } */
export function pay(order: { to: string; cents: number }) {}"""
    create(project({"@a/b": source, "@a/c": other}))
    create({"b/src/config.ts": 'export const site = "https://API.test:8443";'})
    doubts = re.findall("cannot determine (`.*?`)", do("build check").stderr)
    assert [" ".join(each.values()) for each in derived("requires")] == rules
    assert doubts == [doubt] * bool(doubt)
