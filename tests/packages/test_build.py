import json
import os
from pathlib import Path

import pytest

import submilli
from tests.commands import attempt, do, failure
from tests.gitpeer import commit
from tests.packages.projects import HELLO, contents, create, project, run_with

pytestmark = pytest.mark.usefixtures("store")

USES_BASE = 'import { hello as base } from "@a/base";\n' + HELLO.replace('"%s"', 'base() + "!"')
PAIR = {"@a/top": USES_BASE, "@a/base": HELLO % "base"}


def test_a_new_user_gets_from_an_empty_folder_to_a_run():
    created = do("build init @me/greeter").stdout.splitlines()
    assert {"created submilli.toml", "created src/lib.ts", "created tsconfig.json"} < set(created)
    assert do("build test --deny-warnings").stdout.splitlines() == [
        "ok   tests/lib.test.ts :: hello greets",
        "ok   docs/readme.md :: example 1 (compile)",
        "",
        "2 passed, 0 failed across 2 files",
    ]
    commit(Path.cwd(), {})
    do("install ./", "blueprint init", "blueprint add-package @me/greeter")
    create({"main.ts": 'import { hello } from "@me/greeter"; function main() { return hello(); }'})
    assert do("run main.ts --blueprint blueprint.yaml").stdout == "hello from @me/greeter\n"
    do("blueprint lint blueprint.yaml --deny-warnings")


def test_scaffolding_overwrites_nothing():
    create({"README.md": "mine", "tsconfig.json": "{}"})
    assert attempt("build init", input="@me/one\n").exit_code == 0
    assert (Path("README.md").read_text(), Path("tsconfig.json").read_text()) == ("mine", "{}")
    before = contents(Path.cwd())
    for line, words in [
        ("build init @me/two", "exists already"),
        ("build new @me/one two", "declared twice"),
        ("build new @me/two .", "its own path"),
        ("build new @me/two ../two", "inside the project"),
        ("build new two two", "@scope/name"),
    ]:
        assert words in failure(line)
    assert contents(Path.cwd()) == before


def test_a_second_package_joins_a_manifest_as_it_was_saved():
    table = '\ufeff# é\r\n[[package]]\r\nname = "@a/b"\r\nversion = "1"\r\ndescription = "B."'
    create({"submilli.toml": table, "src/lib.subm": HELLO % "b", "docs/readme.md": ""})
    assert do("build new @a/c packages/c").stdout.startswith("added @a/c to submilli.toml\n")
    os.chdir("packages/c/src")
    assert do("build check").stdout == "checked @a/b v1\nchecked @a/c v0.1.0\n"


def test_siblings_compile_in_order_and_only_if_needed(store):
    create(project({**PAIR, "@a/broken": "export const x: number = 'a';"}))
    assert do("build publish-local -p @a/top").stdout.splitlines() == [
        f"installed @a/base v1.0.0 -> {store}/@a/base",
        f"installed @a/top v1.0.0 -> {store}/@a/top",
    ]
    assert run_with("@a/top", "return lib.hello();") == "base!"
    before = contents(store)
    create({"base/src/lib.ts": HELLO % "changed"})
    assert "--> broken/src/lib.ts:1:" in failure("build publish-local")
    assert contents(store) == before


def test_modules_import_and_re_export_one_another():
    files = project({"@a/b": 'export * from "./all"; export { two as second } from "./deep/two";'})
    files["b/src/all.ts"] = "\ufeffimport two from './deep/two';\r\nexport const one = two.two - 1;"
    files["b/src/deep/two.subm"] = "export const two = 2;"
    files["b/src/._lib.ts"] = b"\xff"
    create(files)
    do("build publish-local")
    assert run_with("@a/b", "return [lib.one, lib.second];") == "[1,2]"


def manifest(old, new):
    return {"submilli.toml": project(PAIR)["submilli.toml"].replace(old, new, 1)}


def depending(source):
    return manifest("[dependencies]", f'[dependencies]\n"@b/c" = {source}')


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"submilli.toml": "[package]"}, 1, "double brackets"),
        (manifest('"1.0.0"', "“1”"), 3, "U+201C"),
        ({"submilli.toml": "```toml"}, 1, "Markdown fence"),
        (manifest('"1.0.0"', "1"), 3, "`version` must be text"),
        (manifest('version = "1.0.0"\n', ""), 1, "`@a/top`: `version` is missing"),
        (manifest("About top.", " "), 4, "not blank"),
        (manifest("@a/top", "@mcp/top"), 2, "reserved"),
        (manifest("@a/top", "@a/.."), 2, "@scope/name"),
        (manifest('path = "top"', 'keywords = [""]\npath = "top"'), 5, "`keywords`"),
        (manifest('path = "base"\n', ""), 8, "`path` is missing"),
        (manifest('"top"', '"a/../../top"'), 5, "inside the project"),
        (manifest('["@a/base"]', '["@a/none"]'), 6, "`@a/none` is neither"),
        (manifest("[]", '["@a/top"]'), 6, "@a/top -> @a/base -> @a/top"),
        (depending('{ github = "github.com/b/c", rev = "main" }'), 16, "40 hex digits"),
        (depending(f'{{ github = "gitlab.com/b/c", rev = "{"a" * 40}" }}'), 16, "use `git`"),
        (depending("3"), 16, "neither a version"),
        ({"base/src/lib.ts": None}, 12, "base/src/lib.ts is missing"),
        ({"base/src/lib.subm": ""}, 12, "the same module"),
        ({"base/docs/readme.md": None}, 12, "base/docs/readme.md is missing"),
        (manifest('["@a/base"]', "[]"), "top/src/lib.ts:1", "dependencies"),
        ({"base/src/lib.ts": 'import "./lib";'}, "base/src/lib.ts:1", "cycle"),
        ({"base/src/more.ts": 'import "submilli:test";'}, "base/src/more.ts:1", "build test"),
        ({"base/src/lib.ts": b"\n// \xe9"}, "base/src/lib.ts:2", "UTF-8"),
        ({"base/src/out.ts": Path("../../../out.ts")}, "base/src/out.ts", "out of the project"),
    ],
)
def test_a_broken_project_is_explained(store, change, place, words):
    create(project(PAIR))
    create(change)
    message = failure("build publish-local")
    assert message.startswith("error: ") and words in message
    assert (f"submilli.toml:{place}:" if isinstance(place, int) else place) in message
    assert not store.exists()


def test_a_dependency_from_the_store_has_the_exact_version():
    create(project({"@a/top": USES_BASE}, '"@a/base" = "2.0.0"'))
    assert "not installed" in failure("build check")
    for version in ("1.0.0", "2.0.0"):
        create(project({"@a/base": HELLO % version}, version=version))
        do("build publish-local")
        create(project({"@a/top": USES_BASE}, '"@a/base" = "2.0.0"'))
        if version == "1.0.0":
            assert "2.0.0 is wanted, but version 1.0.0 is installed" in failure("build check")
    do("build publish-local")
    assert run_with("@a/top", "return lib.hello();") == "2.0.0!"
    assert not Path("submilli.lock").exists()


def test_denied_warnings_are_counted_and_install_nothing(store):
    create(project({"@a/b": "export const a = 1, b = 2;"}))
    assert failure("build publish-local --deny-warnings").endswith(
        "error: 2 warnings, and warnings are denied\n"
    )
    assert not store.exists()


class TestParameters:
    @pytest.fixture(autouse=True)
    def configurable(self, store):
        config = "export declare const url: string;\nexport const tries = 3, live = false;"
        config = config.replace(", live", ";\nexport const live: boolean")
        create(project({"@a/b": 'export * from "./config";'}) | {"b/src/config.ts": config})

    def test_values_stay_values(self):
        text = '"; throw 1; // é\\'
        result = attempt(
            ["build", "publish-local", "--config", f"url={text}", "--config", "live=true"]
        )
        assert result.exit_code == 0
        printed = run_with("@a/b", "return [lib.url, lib.tries === 4, lib.live];")
        assert json.loads(printed) == [text, False, True]

    @pytest.mark.parametrize(
        ("flags", "words"),
        [
            ("", "`url` of @a/b is required"),
            ("--config uri=a", "did you mean `url`"),
            ("--config url=a --config url=b", "twice"),
            ("--config url=a --config tries=1e999", "takes a number"),
            ("--config url=a --config live=yes", "takes a boolean"),
        ],
    )
    def test_a_bad_value_fails(self, flags, words):
        assert words in failure(f"build check {flags}")

    @pytest.mark.parametrize(
        "line", ["const a = 1;", "export const a = 1 + 1;", "export declare const a: string[];"]
    )
    def test_the_file_holds_only_parameters(self, line):
        create({"b/src/config.ts": line})
        assert "b/src/config.ts:1:" in failure("build check")

    def test_the_store_keeps_values_across_upgrades(self):
        commit(Path.cwd(), {})
        do("install . @a/b --config url=a --config tries=-1.5")
        assert "--upgrade" in failure("install . @a/b --config url=b")
        commit(Path.cwd(), {})
        do("install . --upgrade")
        assert run_with("@a/b", "return [lib.url, lib.tries];") == '["a",-1.5]'
        do("install . @a/b --upgrade --reset-config tries")
        assert run_with("@a/b", "return [lib.url, lib.tries];") == '["a",3]'


class TestStore:
    @pytest.fixture(autouse=True)
    def published(self, store):
        create(project(PAIR))
        do("build publish-local")

    @pytest.mark.parametrize(
        ("files", "words"),
        [
            ({"entry.json": None, "module.wasm": b"\0asm"}, "another program's format"),
            ({"entry.json": '{"format": 2}'}, "has format 2"),
            ({"entry.json": '{"format": 1'}, "damaged"),
        ],
    )
    def test_an_unreadable_entry_says_to_reinstall(self, store, files, words):
        create({f"{store}/@a/base/{name}": data for name, data in files.items()})
        with pytest.raises(submilli.PackageError, match=f"{words}.*\n.*reinstall"):
            submilli.Package.installed("@a/top")
        assert do("search top").stdout == "@a/top — About top.\n"
        do("build publish-local")
        assert run_with("@a/top", "return lib.hello();") == "base!"
        assert not list(store.rglob("*.wasm"))

    @pytest.mark.parametrize("failing", range(6))
    def test_a_failed_write_changes_nothing(self, store, monkeypatch, failing):
        create({"base/src/lib.ts": HELLO % "changed"})
        before, writes = contents(store), iter(range(99))

        def sync(descriptor):
            if next(writes) == failing:
                raise OSError(28, "No space left on device")

        monkeypatch.setattr(os, "fsync", sync)
        assert "No space left" in failure("build publish-local")
        assert contents(store) == before

    def test_nothing_is_parsed_until_it_is_imported(self, store):
        entry = store / "@a/top/entry.json"
        entry.write_text(entry.read_text().replace("import {", "import {{"))
        runtime = submilli.Runtime(packages=submilli.Package.installed("@a/top"))
        assert runtime.run("function main() { return 1; }").value == 1
        assert "function hello(): string;" in runtime.docs("@a/top")
        result = runtime.run('import "@a/top"; function main() {}')
        assert "@a/top does not compile" in result.error.message


def test_a_directory_with_several_packages_needs_a_name():
    create(project(PAIR))
    with pytest.raises(submilli.PackageError, match="@a/top, @a/base"):
        submilli.Package.from_directory(".")
    load = submilli.Package.from_directory
    source = 'import { hello } from "@a/top"; function main() { return hello(); }'
    assert submilli.run(source, packages=[load("top"), load(".", name="@a/base")]).value == "base!"
    with pytest.raises(submilli.PackageError, match=r"no submilli\.toml"):
        load("..")


def test_installed_dependencies_bring_their_own_and_form_no_cycle(store):
    def on(name):
        return f'import {{ hello as other }} from "{name}";\n{HELLO % ""}', f'"{name}" = "1.0.0"'

    def publish(name, source, dependencies=""):
        create(project({name: source}, dependencies))
        return attempt("build publish-local")

    publish("@x/a", HELLO % "")
    publish("@x/b", *on("@x/a"))
    assert publish("@x/c", *on("@x/b")).exit_code == 0
    assert "@x/a -> @x/b -> @x/a" in publish("@x/a", *on("@x/b")).stderr
    (store / "@x/a").rename(store / "gone")
    assert "@x/a, which @x/b depends on," in publish("@x/c", *on("@x/b")).stderr
