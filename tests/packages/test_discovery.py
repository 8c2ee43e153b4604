import pytest

import submilli
from submilli import Package, PackageError, Runtime
from tests.commands import do, failure
from tests.packages.projects import HELLO, create, project
from tests.support import allowing


def test_declarations_have_signatures_and_no_bodies():
    lib = """\
import { Hidden, Unused } from "./types";
export { Color as Colour } from "./types";
export { Response } from "submilli:http";
export const LIMIT: number = 5, twice = (n: number) => n * 2;
export function pick(a: string): string;
export function pick(a: number): number;
export function pick(a: any) { return a; }
/** Find.
 * Two lines.
 * @example find()
 * @return It. */
export function find<T extends Hidden>(by: T, { deep }: { deep: boolean }, n = 3, ...all: T[]) {
    return [n];
}
export class Client extends Error {
    private key = "canary";
    #other = 1;
    static made = 0;
    constructor(readonly host: string, private port: number) { super(); }
    get ready() { return true; }
    close(): void {}
}
"""
    types = """\
export type Hidden = { id: Id };
type Id = string;
export interface Unused {}
export enum Color { Red, Blue = 5 }
"""
    assert (
        Package.from_source("@a/b", {"lib.ts": lib, "types.ts": types}).declarations
        == """\
/**
 * Find. Two lines.
 * @returns It.
 */
function find<T extends Hidden>(by: T, arg1: { deep: boolean }, n?: number, ...all: T[]): number[];

function pick(a: string): string;

function pick(a: number): number;

function twice(n: number): number;

const LIMIT: number;

export { Response } from "submilli:http";

class Client extends Error {
  constructor(host: string, port: number);
  close(): void;
  readonly host: string;
  static made: number;
  get ready(): boolean;
}

enum Colour {
  Red,
  Blue = 5,
}

type Hidden = { id: Id };

type Id = string;"""
    )


def test_a_runtime_shows_only_what_its_blueprint_makes_visible():
    base = Package.from_source("@a/base", "export const one = () => 1;")
    top = Package.from_source(
        "@a/top", 'import { one } from "@a/base"; export const Two = one() + 1;'
    )
    runtime = Runtime(allowing("http.get", packages=["@a/top"]), packages=[base, top])
    modules = [f"submilli:{name}" for name in ("crypto", "http", "url", "uuid")]
    assert [each.name for each in runtime.search()] == ["@a/top", *modules]
    assert [each.name for each in runtime.search("two")] == ["@a/top"]
    assert "const Two: number;" in runtime.docs("@a/top")
    assert "function get(" in runtime.docs("submilli:http")
    assert runtime.docs("Map.get").count("get(") == 1
    for name in ("@a/base", "submilli:fs"):
        with pytest.raises(submilli.PackageError, match="not an available"):
            runtime.docs(name)


def test_the_commands_cover_the_store_or_one_blueprint(store):
    create(project({"@a/one": HELLO % 1, "@a/two": HELLO % 2}))
    create({"b.yaml": "name: x\npackages: ['@a/two']\nvfs: {mode: named, volume: v}"})
    do("build publish-local")
    assert do("search HELLO").stdout == "@a/one — About one.\n@a/two — About two.\n"
    assert do("search hello --blueprint b.yaml").stdout == "@a/two — About two.\n"
    assert "submilli:git — " in do("search").stdout
    assert do("search no-such-thing").stdout == ""
    assert do("docs submilli:fs").stdout.startswith("// submilli:fs — ")
    assert "did you mean `submilli:fs`" in failure("docs fs")
    assert "did you mean `@a/two`" in failure("docs @a/one --blueprint b.yaml")


def test_namespaces_defaults_and_index_signatures_are_declared():
    lib = """\
export * as pages from "./pages";
export * from "submilli:uuid";
export default function open(): void {}
"""
    pages = 'export interface Page { [key: string]: number; "a-b": number }'
    assert Package.from_source("@a/b", {"lib.ts": lib, "pages.ts": pages}).declarations == (
        "function open(): void;\nexport default open;\n\n"
        'export * from "submilli:uuid";\n\n'
        "namespace pages {\n  interface Page {\n"
        "    [key: string]: number;\n    'a-b': number;\n  }\n}"
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("export const = 1;", "@a/b/lib.ts:1:"),
        ({"other.ts": ""}, "lib.ts"),
        ({"lib.ts": "", "lib.subm": ""}, "the same module"),
        ({"lib.ts": b""}, "must be text"),
    ],
)
def test_a_package_from_bad_source_is_refused_at_once(source, words):
    with pytest.raises(submilli.PackageError, match=words):
        Package.from_source("@a/b", source)


def test_a_python_package_is_described_once():
    runtime = Runtime(packages=[Package("@a/b", "Refunds.")])
    assert runtime.docs("@a/b").count("Refunds.") == 1


def test_a_misspelt_member_gets_the_nearest():
    with pytest.raises(PackageError, match=r"did you mean `Map\.get`"):
        Runtime().docs("Map.gett")
