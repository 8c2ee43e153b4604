"""Under a Blueprint that allows nothing, no function of any module has an effect."""

import pytest

import submilli
from submilli import stdlib
from tests.support import error_of, value_of

URL = '"https://api.test/x"'
BYTES = "new Uint8Array(1)"
GATED = {
    "code": {
        "read": '"a"',
        "search": '"x"',
        "glob": '"*"',
        "tree": '"/"',
        "edit": '"a", "old", "new"',
        "insertAt": '"a", 1, "x"',
        "applyPatch": '"a", ""',
        "diffFiles": '"a", "a"',
    },
    "embedding": {"embed": '"m", ["x"], "query"'},
    "fs": {
        **dict.fromkeys(
            ["exists", "stat", "size", "peek", "read", "readText", "lines", "writer"], '"a"'
        ),
        **dict.fromkeys(["write", "append"], f'"a", {BYTES}'),
        **dict.fromkeys(["writeText", "appendText", "move"], '"a", "b"'),
        "readBytes": '"a", 0, 1',
        "bytes": '"a", 1',
        "list": '"/", true',
        "mkdir": '"d", true',
        "remove": '"a", true',
        "copy": '"a", "b", true',
    },
    "git": {"Repository.init": '"r"', "Repository.clone": f'{URL}, "r"'},
    "http": {
        **dict.fromkeys(["get", "post", "put", "patch", "delete", "head", "options"], URL),
        "request": f'"GET", {URL}',
        "download": f'{URL}, "b"',
    },
    "llm": {"call": '"m", "x"', "batch": '"m", ["x"]'},
    "secrets": {"get": '"KEY"'},
    "security": {"check": '"acme/use", {}'},
    "session": {
        **dict.fromkeys(["get", "has", "remove"], '"k"'),
        "set": '"k", 2',
        "list": '"", 1, null',
    },
}
UNGATED = {
    "code": "diffText",
    "crypto": "sha256 sha512 hmacSha256 randomBytes timingSafeEqual",
    "embedding": "models",
    "fs": "cwd info maxReadSize",
    "llm": "models",
    "test": "label expectException",
    "url": "parse build encodeComponent decodeComponent encodeQuery decodeQuery",
    "uuid": "v4 v7 validate",
}
BLUEPRINT = """
name: nothing
git: {identity: {name: Agent, email: agent@example.test}}
secrets: {KEY: {store: key}}
"""


@pytest.mark.parametrize("name", stdlib.NAMES)
def test_every_export_is_accounted_for(name):
    short = name.removeprefix("submilli:")
    gated = {function.partition(".")[0] for function in GATED.get(short, ())}
    assert set(stdlib.find_module(name).exports) == gated | set(UNGATED.get(short, "").split())


@pytest.mark.parametrize(
    ("module", "function"), [(module, function) for module in GATED for function in GATED[module]]
)
def test_a_denied_call_has_no_effect(module, function, tmp_path):
    touched, state = [], {"k": "1"}
    (tmp_path / "a").write_text("old")

    class Secrets:
        get = touched.append

    error = error_of(
        f'import * as m from "submilli:{module}"; m.{function}({GATED[module][function]})',
        BLUEPRINT,
        root=tmp_path,
        state=state,
        secret_store=Secrets(),
        models={"m": touched.append},
        network=submilli.Network(resolver=lambda host: touched.append(host) or []),
    )
    assert error.kind == "permission_denied", str(error)
    assert (touched, state) == ([], {"k": "1"})
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "old"}


def test_a_denied_model_is_not_listed():
    source = 'import llm from "submilli:llm"; return llm.models()'
    assert value_of(source, BLUEPRINT, models={"m": str}) == []
