"""The modules offer what `surface.txt` lists, and show the rules the fields listed here."""

import re
from pathlib import Path

import pytest

from submilli import Blueprint, Package, PackageError, Runtime, stdlib
from submilli.policy.capabilities import STANDARD
from tests.gitpeer import GitServer, commit
from tests.servers import Reply, network_to
from tests.support import error_of, program

SURFACE = {
    name: members.splitlines()
    for name, members in re.findall(
        r"^\[(.+)\]\n((?:.+\n)+)", Path(__file__).with_name("surface.txt").read_text(), re.M
    )
}
ADDED = {"http.DownloadResult": ["toJSON(): unknown"]}
IMPORTS = "".join(f'import * as {m} from "submilli:{m}";' for m in SURFACE if "." not in m)
BLUEPRINT = Blueprint.parse("""\
name: surface
default: allow
vfs: {mode: per_session, cwd: /w}
packages: ["@a/vault"]
git: {identity: {name: Bot, email: bot@example.invalid}}
embedding:
  providers: {own: {type: huggingface, base_url: "https://api.test"}}
  models: {e: {provider: own, model: any, dimensions: 1}}
""")
VAULT = Package.from_source(
    "@a/vault", 'import { get } from "submilli:secrets"; export function open(): void { get("K"); }'
)


def name_of(member):
    return re.match(r"(?:readonly )?(\w+)", member)[1]


def test_every_module_is_listed():
    listed = {f"submilli:{name}" for name in SURFACE if "." not in name}
    assert listed | {"submilli:test"} == set(stdlib.NAMES)


@pytest.mark.parametrize("section", SURFACE)
def test_the_declared_members_are_the_listed_ones(section):
    module, _, interface = section.partition(".")
    types = ", ".join(stdlib.find_module(f"submilli:{module}").interface.types)
    declared = interface or f"typeof {module}"
    lines = [
        f'import * as {module} from "submilli:{module}";',
        f'import type {{ {types} }} from "submilli:{module}";',
        "type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;",
        "type Whole<F> = F extends (...all: any[]) => infer R ? [Parameters<F>, R] : F;",
        f"interface Listed {{ {'; '.join(SURFACE[section] + ADDED.get(section, []))} }}",
        f"const names: Same<keyof Listed, keyof {declared}> = true;",
    ]
    for name in map(name_of, SURFACE[section]):
        ours, listed = f'({declared})["{name}"]', f'Listed["{name}"]'
        lines.append(f"const _{name}: Same<Whole<{ours}>, Whole<{listed}>> = true;")
    runtime = Runtime(BLUEPRINT, packages=[VAULT])
    result = runtime.run("\n".join([*lines, "function main() {}"]))
    assert result.ok, str(result.error)


FILE = {"path": "/w/f"}
SEEN_BY_CODE = {"path": "/w/f", "recursive": True}
PAGE = {"host": "api.test", "path": "/p", "body_size": 0, "timeout_ms": 30_000}
REMOTE = {"path": "/w/c", "remoteName": "origin", "remote": "https://api.test/origin"}
CALLS = [
    *((f"fs.{name}('f')", "fs.read", FILE) for name in ("read", "readText", "lines")),
    *((f"fs.{name}('f')", "fs.stat", FILE) for name in ("stat", "exists", "size", "peek")),
    ("fs.readBytes('f', 1, 2)", "fs.read", FILE | {"length": 2}),
    ("fs.bytes('f', 3)", "fs.read", FILE | {"chunkSize": 3}),
    ("fs.write('f', new Uint8Array(3))", "fs.write", FILE | {"length": 3}),
    ("fs.append('f', new Uint8Array(3))", "fs.write", FILE | {"length": 3}),
    ("fs.writeText('f', 'é😀')", "fs.write", FILE | {"length": 6}),
    ("fs.appendText('f', 'é😀')", "fs.write", FILE | {"length": 6}),
    ("fs.writer('f')", "fs.write", FILE),
    ("fs.list('', true)", "fs.list", {"path": "/w", "recursive": True}),
    ("fs.mkdir('d/', false)", "fs.mkdir", {"path": "/w/d", "recursive": False}),
    ("fs.remove('./f', false)", "fs.remove", FILE | {"recursive": False}),
    ("fs.move('f', '../g')", "fs.move", {"from": "/w/f", "to": "/g"}),
    ("fs.copy('f', 'g', false)", "fs.copy", {"from": "/w/f", "to": "/w/g", "recursive": False}),
    ("code.read('f')", "fs.read", SEEN_BY_CODE),
    ("code.diffFiles('f', 'f')", "fs.read", SEEN_BY_CODE),
    ("code.search('a')", "fs.read", SEEN_BY_CODE),
    ("code.glob('w/*')", "fs.stat", SEEN_BY_CODE),
    ("code.tree('.')", "fs.list", {"path": "/w", "recursive": True}),
    ("code.applyPatch('f', '')", "fs.write", FILE | {"length": 2, "diff": ""}),
    (
        "code.edit('f', 'a', 'é')",
        "fs.write",
        FILE | {"length": 3, "diff": "--- a\n+++ b\n@@ -1,1 +1,1 @@\n-a\n+é\n"},
    ),
    *(
        (f"http.{name}('https://API.test.:443/%70?q#f')", f"http.{name}", PAGE)
        for name in ("get", "post", "put", "patch", "delete", "head", "options")
    ),
    ("http.request('put', 'https://api.test/p', 'é')", "http.put", PAGE | {"body_size": 2}),
    (
        "http.download('https://api.test/p', 'g')",
        "http.download",
        {"host": "api.test", "url_path": "/p", "vfs_path": "/w/g"}
        | {"max_bytes": 52_428_800, "overwrite": False, "decompress": False},
    ),
    (
        "http.download('https://api.test/p', 'g', { maxBytes: 9 })",
        "fs.write",
        {"path": "/w/g", "max_bytes": 9},
    ),
    ("git.Repository.init('r')", "git.init", {"path": "/w/r"}),
    ("clone()", "git.clone", REMOTE | {"branch": ""}),
    ("clone()", "git.clone", REMOTE | {"branch": "main"}),
    ("clone().fetch()", "git.fetch", REMOTE | {"branch": ""}),
    ("clone().pull()", "git.fetch", REMOTE | {"branch": "main"}),
    (
        "const r = clone(); fs.remove('c/a', false); r.add(['.']); r.commit('m')",
        "git.commit",
        {"path": "/w/c", "branch": "main"},
    ),
    ("llm.call('m', 'p')", "llm.call", {"model": "m", "prompt_count": 1}),
    ("llm.batch('m', ['p', 'q'])", "llm.call", {"model": "m", "prompt_count": 2}),
    ("llm.models()", "llm.call", {"model": "m", "prompt_count": 0}),
    ("embedding.embed('e', ['t'], 'query')", "embedding.embed", {"model": "e", "input_count": 1}),
    ("embedding.models()", "embedding.embed", {"model": "e", "input_count": 0}),
    ("session.get('k')", "session.read", {"key": "k"}),
    ("session.has('k')", "session.read", {"key": "k"}),
    ("session.set('k', 1)", "session.write", {"key": "k"}),
    ("session.remove('k')", "session.remove", {"key": "k"}),
    ("session.list('p', 1, null)", "session.list", {"prefix": "p"}),
    ("session.set('k', 1); session.list('', 1, null)", "session.read", {"key": "k"}),
    ("vault.open()", "secrets.get", {"name": "K"}),
]


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    root = tmp_path_factory.mktemp("remotes")
    commit(root / "origin", {"a": "a"})
    with GitServer(root) as server:
        server.handler = lambda request: (
            server.backend(request) if request.path.startswith("/origin") else Reply([[1]])
        )
        yield network_to(server)


@pytest.mark.parametrize(("call", "capability", "context"), CALLS)
def test_what_the_rules_see(call, capability, context, network):
    records = []
    runtime = Runtime(
        BLUEPRINT,
        packages=[VAULT],
        models={"m": lambda prompt: prompt},
        network=network,
        audit=records.append,
    )
    with runtime.session() as session:
        session.files.write_text("/w/f", "a\n")
        clone = "const clone = () => git.Repository.clone('https://api.test/x/../origin', 'c');"
        source = f'{IMPORTS} import * as vault from "@a/vault"; {clone} {call};'
        session.run(program(source)).raise_for_error()
    if "diff" in context:
        context = context | {"diff": len(context["diff"])}
    assert (capability, context) in [(r.get("capability"), r.get("context")) for r in records]


def test_a_download_through_a_link_must_be_allowed_where_it_lands(network, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "inbox").symlink_to("private")
    rule = {"capability": "http.download", "action": "deny", "filter": 'vfs_path glob "/private/*"'}
    keys = {"name": "test", "default": "allow", "permissions": {"main": [rule]}}
    source = 'import { download } from "submilli:http"; download("https://api.test/p", "/inbox/f");'
    error = error_of(source, Blueprint.from_dict(keys), network=network, root=tmp_path)
    assert error.capability == "http.download"
    assert not list((tmp_path / "private").iterdir())


def test_a_module_that_the_blueprint_hides_is_not_taken_for_a_misspelling():
    with pytest.raises(PackageError, match="the Blueprint does not let a program use it"):
        Runtime().docs("submilli:http")


def test_a_filter_may_test_exactly_the_fields_that_are_reported():
    for name in STANDARD.keys() - {"http.request", "tools.call"}:
        reported = {field for _, used, context in CALLS if used == name for field in context}
        assert reported == {field.name for field in STANDARD[name].fields}, name
