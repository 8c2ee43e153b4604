"""The served tools, through the SDK's own client."""

import asyncio
import json
import subprocess
import sys

import mcp
import pytest

import submilli
from submilli.integrations.mcp import server
from tests.support import REPOSITORY, allowing, program

FS = 'import fs from "submilli:fs";'
PREFIX = "submilli__"
EXECUTE, LAST_RUN = "typescript__execute", "typescript__last_run"
SEARCH, DOCS = "typescript__packages__search", "typescript__packages__docs"

notes = submilli.Package.from_source(
    "@acme/notes", "/** Count them. */ export function count(): number { return 3 }", "Notes."
)


def converse(served, calls, **options):
    """Each reply's object or text, or its JSON-RPC error."""

    async def call(client, name, arguments):
        try:
            reply = await client.call_tool(PREFIX + name, arguments)
        except mcp.MCPError as error:
            return error
        if reply.structured_content is None:
            return reply.content[0].text
        assert json.loads(reply.content[0].text) == reply.structured_content
        return {**reply.structured_content, **({"failed": True} if reply.is_error else {})}

    async def main():
        async with mcp.Client(served, **options) as client:
            return [await call(client, name, arguments) for name, arguments in calls]

    return asyncio.run(main())


@pytest.fixture
def ask(tmp_path):
    rules = [
        {"capability": name, "action": "allow", "filter": 'path != "/private"'}
        for name in ("fs.read", "fs.list", "fs.write")
    ]
    blueprint = allowing(packages=["@acme/notes"], permissions={"main": rules})
    runtime = submilli.Runtime(blueprint, packages=[notes])
    with runtime.session(root=tmp_path) as session:
        served = server(runtime, session)
        yield lambda name, /, **arguments: converse(served, [(name, arguments)])[0]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_command_serves_one_session_over_stdio(mode):
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "submilli", "mcp", "--fuel", "9000"], cwd=REPOSITORY
    )
    sources = [f'{FS} fs.writeText("a", "é")', "for (;;) {}", f'{FS} return fs.readText("a")']
    calls = [(EXECUTE, {"code": program(source)}) for source in sources]
    _, spun, read = converse(command, calls, mode=mode)
    assert spun["error"]["kind"] == "fuel_exhausted"
    assert read == {"result": "é", "console": [], "error": None}


def test_a_signal_ends_the_command_and_removes_its_files(tmp_path):
    ignoring_ctrl_c = ["/bin/sh", "-c", 'trap "" INT; exec "$@"', "sh"]
    command = [*ignoring_ctrl_c, sys.executable, "-m", "submilli", "mcp"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    call = {"name": PREFIX + EXECUTE, "arguments": {"code": program(f'{FS} fs.writeText("a", "")')}}
    with subprocess.Popen(
        command, env={"TMPDIR": tmp_path}, cwd=REPOSITORY, text=True, **pipes
    ) as process:
        for method, params in [("initialize", hello), ("tools/call", call)]:
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=process.stdin, flush=True)
            process.stdout.readline()
        assert list(tmp_path.iterdir())
        process.terminate()
        assert process.stderr.read() == "error: interrupted\n"
    assert list(tmp_path.iterdir()) == []


def test_the_description_teaches_the_language():
    async def main():
        runtime = submilli.Runtime()
        async with runtime.session() as session, mcp.Client(server(runtime, session)) as client:
            return (await client.list_tools()).tools

    execute, *others = asyncio.run(main())
    assert len(others) == 7
    assert list(execute.input_schema["properties"]) == ["code"]
    for words in ("`submilli:fs`", PREFIX + DOCS, "is final", "never see secrets"):
        assert words in execute.description


def test_the_console_is_kept_for_last_run(ask):
    assert isinstance(ask(LAST_RUN), mcp.MCPError)
    assert ask(EXECUTE, code=program('console.log("hi")')) == {
        "result": None,
        "console": [],
        "error": None,
    }
    ask("files__list")
    assert ask(LAST_RUN)["console"] == ["hi"]


def test_a_failed_program_is_a_normal_reply(ask):
    wrong = ask(EXECUTE, code="function main() {\n  return nothing }")
    assert "failed" not in wrong and "<execute>:2:10" in wrong["error"]["message"]
    (diagnostic,) = wrong["error"]["diagnostics"]
    assert (diagnostic["severity"], diagnostic["line"], diagnostic["column"]) == ("error", 2, 10)
    denied = ask(EXECUTE, code=program(f'{FS} console.log(1); fs.writeText("a", ""); fs.size("a")'))
    assert "fs.write allowed" in denied["error"].pop("message")
    assert denied == {
        "result": None,
        "console": ["1"],
        "error": {
            "kind": "permission_denied",
            "caller": "main",
            "capability": "fs.stat",
            "source": "policy",
        },
    }


@pytest.mark.parametrize("arguments", [{}, {"code": 1}, {"code": "", "blueprint": "x"}])
def test_only_a_protocol_fault_is_a_json_rpc_error(ask, arguments):
    assert ask(EXECUTE, **arguments)["failed"]
    assert isinstance(ask("absent", **arguments), mcp.MCPError)


def test_search_and_docs(ask):
    listed = {each["name"]: each["source"] for each in ask(SEARCH)["results"]}
    assert (listed["@acme/notes"], listed["submilli:fs"]) == ("registry", "host")
    assert "submilli:http" not in listed
    assert ask(SEARCH, query="zzz")["available_packages"] == list(listed)
    assert "function count(): number" in ask(DOCS, name="@acme/notes")
    assert "function readText" in ask(DOCS, name="submilli:fs")["declarations"]
    assert ask(DOCS, name="Map")["source"] == "builtin"
    assert ask(DOCS, name="@acme/note")["did_you_mean"] == "@acme/notes"
    assert ask(DOCS, name="submilli:http")["error"] == "unknown_package"
    assert ask(DOCS, name="@mcp/crm")["error"] == "unknown_mcp_server"


def test_builtins(ask):
    listed = ask("typescript__builtins__list")
    assert {"Math", "JSON", "Temporal"} <= set(listed["namespaces"]) and "Map" in listed["types"]
    found = ask("typescript__builtins__docs", names=["Map.get", "Mapp", "@acme/notes"])["results"]
    assert "get(" in found[0]["declarations"]
    assert [each.get("error") for each in found] == [None, "unknown_builtin", "not_a_builtin"]
    assert (found[1]["name"], found[1]["did_you_mean"]) == ("Mapp", "Map")


def test_reading_a_file_in_pages(ask, tmp_path):
    name = 'a"); throw ("b'
    (tmp_path / name).write_bytes(f"\ufeffone\r\n{'😀' * 2001}\r\nthree\r\n".encode())
    assert ask("files__read", path=f"./{name}", limit=2) == {
        "path": f"/{name}",
        "content": "one\n" + "😀" * 2000,
        "line_start": 1,
        "line_end": 2,
        "returned_lines": 2,
        "has_more": True,
        "next_offset": 3,
        "truncated_lines": 1,
        "bytes": 8004,
    }
    last = ask("files__read", path=name, offset=3, limit=0)
    assert (last["content"], last["has_more"], last["next_offset"]) == ("three", False, None)


def test_listing_files(ask, tmp_path):
    (tmp_path / "d").mkdir()
    for n in range(1000):
        (tmp_path / "d" / f"{n:03}").write_text("ab")
    entries = [{"path": "/d", "kind": "directory", "bytes": 0}]
    assert ask("files__list") == {"path": "/", "entries": entries, "count": 1, "truncated": False}
    deep = ask("files__list", recursive=True)
    assert (deep["count"], deep["truncated"], deep["entries"][1]["bytes"]) == (1000, True, 2)


@pytest.mark.parametrize("tool", ["files__read", "files__list"])
def test_the_file_tools_obey_the_blueprint(ask, tool):
    for path, kind in [("x/../private", "permission_denied"), ("absent", "file_error")]:
        reply = ask(tool, path=path)
        assert (reply["failed"], reply["error"]["kind"]) == (True, kind)
