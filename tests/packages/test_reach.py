"""`submilli check --capabilities`"""

import pytest

import submilli
from submilli import Blueprint, Package, Runtime
from tests.commands import do
from tests.packages.projects import create
from tests.support import allowing

SHOP = """\
import { check } from "submilli:security";
import { send } from "./wire";
import * as fs from "submilli:fs";
const ready = fs.exists("/ready");
/** @capability shop/pay { cents } */
export function pay(cents: number) { check("shop/pay", { cents }); send(); }
export function untagged() { check("shop/peek", { what: "all", when: ready }); }
export function unused() { fs.remove("/a", false); }
"""
WIRE = 'import { post } from "submilli:http"; export const send = () => post("https://a.test/pay");'
BLUEPRINT = """\
name: x
packages: ['@a/shop']
permissions:
  main:
  - {capability: shop/pay, filter: cents <= 100, action: allow}
  - {capability: fs.read, filter: 'path glob "/in/*"', action: ask-human}
  '@a/shop':
  - {capability: http.post, filter: host == "a.test", action: allow}
"""


def test_each_reachable_operation_has_its_line_and_verdict():
    shop = Package.from_source("@a/shop", {"lib.ts": SHOP, "wire.ts": WIRE})
    found = Runtime(Blueprint.parse(BLUEPRINT), packages=[shop]).capabilities("""\
import * as shop from "@a/shop";
import { readText, writeText } from "submilli:fs";
function dead() { writeText("/a", ""); }
function helper(paths: string[]) { return paths.map(readText); }
function main() {
    readText("/in/../secret");
    shop.pay(500);
    shop.pay(helper([]).length);
    shop.untagged();
}
""")
    sent = {"host": "a.test", "path": "/pay"}
    assert [(op.line, op.caller, op.capability, op.fields, op.possible) for op in found] == [
        (1, "@a/shop", "fs.stat", {"path": "/ready"}, False),
        (4, "main", "fs.read", {}, True),
        (6, "main", "fs.read", {"path": "/secret"}, False),
        (7, "main", "shop/pay", {"cents": 500}, False),
        (7, "@a/shop", "http.post", sent, True),
        (8, "main", "shop/pay", {}, True),
        (8, "@a/shop", "http.post", sent, True),
        (9, "main", "shop/peek", {"what": "all"}, False),
        (9, "@a/shop", "fs.stat", {"path": "/ready"}, False),
    ]


def test_python_functions_are_listed_too():
    bank = Package("@a/bank", "Money.")

    @bank.function(capability="bank/pay")
    def pay(cents: int) -> None:
        """Pay."""

    runtime = Runtime(allowing("bank/pay", packages=["@a/bank"]), packages=[bank])
    (found,) = runtime.capabilities('import { pay } from "@a/bank"; function main() { pay(5); }')
    assert (found.capability, found.possible) == ("bank/pay", True)


def test_a_program_that_does_not_compile_has_no_list():
    with pytest.raises(submilli.ProgramError, match="missing"):
        Runtime().capabilities("function main() { missing(); }")


def test_the_command(store):
    source = """\
import http from "submilli:http"; import fs from "submilli:fs";
function main() { fs.exists("/a"); http.request("GET", "https://a.test/" + fs.cwd()); }
"""
    create(
        {
            "p.ts": source,
            "b.yaml": "name: x\npermissions: {main: [{capability: http.request, action: allow}]}",
        }
    )
    assert do("check p.ts --capabilities").stdout.splitlines() == [
        'p.ts:2: main fs.stat {"path": "/a"}',
        'p.ts:2: main http.get {"host": "a.test"} (never allowed)',
    ]
    listed = do("check p.ts --capabilities --blueprint b.yaml").stdout
    assert listed.endswith('main http.request {"host": "a.test", "method": "GET"}\n')


def test_re_exports_and_static_initialisers_are_followed():
    wire = Package.from_source("@a/wire", WIRE)
    front = """\
import * as fs from "submilli:fs";
export * from "@a/wire";
class Cache { static warm = fs.exists("/warm"); cold() { fs.remove("/cold", false); } }
"""
    runtime = Runtime(packages=[wire, Package.from_source("@a/front", front)])
    found = runtime.capabilities('import { send } from "@a/front";\nfunction main() { send(); }')
    assert [(each.line, each.caller, each.capability) for each in found] == [
        (1, "@a/front", "fs.stat"),
        (2, "@a/wire", "http.post"),
    ]
