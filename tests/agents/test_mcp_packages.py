"""`@mcp/*` against the SDK's own server, on loopback."""

import asyncio
import socket
import threading
from typing import Literal

import pytest
import uvicorn
from mcp import types
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

import submilli
from submilli.packages.mcp import library
from tests.support import allowing, cli, error_of, open_session, program, run, value_of

IMPORT = 'import crm from "@mcp/crm";'
LOCAL = submilli.Network(allow_localhost=True)


class Address(BaseModel):
    city: str


class Customer(BaseModel):
    name: str
    tier: Literal["gold", "basic"]
    address: Address | None


def text(*parts):
    return types.CallToolResult(content=[types.TextContent(text=part) for part in parts])


class Crm:
    """Records each request. Under `/old` it acts as a server of the handshake revisions."""

    def __init__(self):
        self.requests, self.credits = [], []
        self.hanging = threading.Event()
        server = MCPServer("crm", log_level="CRITICAL")

        @server.tool(name="get-customer")
        def get_customer(name: str) -> Customer:
            """Look one up."""
            return Customer(name=name, tier="gold", address=Address(city="Malmö 😀"))

        @server.tool()
        def credit(cents: int, note: str | None = None) -> int:
            self.credits.append((cents, note))
            return cents

        @server.tool(structured_output=False)
        def say(parts: list[str], times: int = 1):
            return text(*(part * times for part in parts))

        @server.tool()
        def fail() -> None:
            raise ToolError(f"refused {self.requests[-1].get('authorization')}")

        @server.tool()
        async def hang() -> None:
            self.hanging.set()
            await asyncio.sleep(30)

        self._app = server.streamable_http_app()

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            headers = {name.decode(): value.decode() for name, value in scope["headers"]}
            self.requests.append({"method": scope["method"], **headers})
            refusal = {
                "/locked": (401, []),
                "/moved": (307, [(b"location", b"http://elsewhere.test/mcp")]),
                "/old": (404, []) if headers.get("mcp-method") == "server/discover" else None,
            }.get(scope["path"])
            if refusal:
                status, extra = refusal
                await send({"type": "http.response.start", "status": status, "headers": extra})
                await send({"type": "http.response.body"})
                return
            scope = {**scope, "path": "/mcp"}
        await self._app(scope, receive, send)

    def blueprint(self, *capabilities, path="/mcp", headers=None, **keys):
        server = {"url": self.origin + path, **({"headers": headers} if headers else {})}
        return allowing(*capabilities, mcp={"crm": server}, **keys)


@pytest.fixture(scope="module")
def running():
    crm = Crm()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        crm.origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            crm, log_config=None, interface="asgi3", timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield crm
        server.should_exit = True
        thread.join()


@pytest.fixture
def crm(running):
    running.requests.clear()
    running.credits.clear()
    running.hanging.clear()
    return running


@pytest.mark.parametrize("path", ["/mcp", "/old"])
def test_tools_are_typed_functions(crm, path):
    with open_session(crm.blueprint("mcp.crm", path=path), network=LOCAL) as session:
        result = session.run(
            program(
                f'{IMPORT} const customer = crm.get_customer({{ name: "Ada" }});'
                "return [customer.address?.city, crm.credit({ cents: 5, note: undefined }).result]"
            )
        )
        assert (result.error, result.value) == (None, ["Malmö 😀", 5])
        assert crm.credits == [(5, None)]
        assert result.calls[0].context == {
            "tool": "get-customer",
            "transport": "streamable_http",
            "args": {"name": "Ada"},
        }
        wrong = session.run(program(f'{IMPORT} crm.credit({{ cents: "5" }})'))
        assert wrong.error.kind == "compile_error"
    if path == "/old":  # One session for discovery and one for the run, both ended.
        assert sum(request["method"] == "DELETE" for request in crm.requests) == 2


def test_text_replies(crm):
    replies = [[], ['{"a": [1]}'], ["plain"], ["1", "2"]]
    source = f"{IMPORT} return {replies}.map(parts => crm.say({{ parts }}))"
    assert value_of(source, crm.blueprint("mcp.crm"), network=LOCAL) == [
        None,
        {"a": [1]},
        "plain",
        "1\n2",
    ]


def test_a_rule_on_arguments_is_checked_before_any_request(crm):
    rule = {"capability": "mcp.crm", "action": "allow", "filter": "args.cents < 500"}
    source = f"{IMPORT} crm.credit({{ cents: 499 }}); crm.credit({{ cents: 500 }})"
    error = error_of(source, crm.blueprint(permissions={"main": [rule]}), network=LOCAL)
    assert (error.kind, crm.credits) == ("permission_denied", [(499, None)])


@pytest.mark.parametrize("token", ["${secrets.TOKEN}", "s3cr3t"])
def test_a_tools_error_is_catchable_and_holds_no_credential(crm, token):
    blueprint = crm.blueprint(
        "mcp.crm", headers={"Authorization": f"Bearer {token}"}, secrets={"TOKEN": {"store": "t"}}
    )
    source = f"{IMPORT} try {{ crm.fail() }} catch (e) {{ return [...e.message] }}"
    message = "".join(value_of(source, blueprint, network=LOCAL, secret_store={"t": "s3cr3t"}))
    assert message.startswith("@mcp/crm.fail: the tool failed: ")
    assert "refused Bearer [" in message
    assert {request["authorization"] for request in crm.requests} == {"Bearer s3cr3t"}


def test_discovery_is_shared_unless_it_uses_a_sessions_secret(crm):
    def listings(headers):
        crm.requests.clear()
        blueprint = crm.blueprint(headers=headers, secrets={"USER": {"harness": {}}})
        runtime = submilli.Runtime(blueprint, network=LOCAL)
        assert runtime.run(program("return 1")).ok and crm.requests == []
        for user in ("ada", "bob"):
            runtime.run(program(IMPORT), secrets={"USER": user}).raise_for_error()
        return [each["x-user"] for each in crm.requests if each["mcp-method"] == "tools/list"]

    assert listings({"x-user": "all"}) == ["all"]
    assert listings({"x-user": "${secrets.USER}"}) == ["ada", "bob"]


@pytest.mark.parametrize(
    ("path", "network", "reason"),
    [
        ("/mcp", None, "allow_localhost"),
        ("/locked", LOCAL, "HTTP 401"),
        ("/moved", LOCAL, "not followed"),
    ],
)
def test_an_unavailable_server_is_a_warning_and_a_compile_error(crm, caplog, path, network, reason):
    with open_session(crm.blueprint(path=path), network=network) as session:
        error = session.run(program(IMPORT)).error
        assert session.run(program("return 1")).ok
    assert error.kind == "compile_error"
    assert "@mcp/crm is unavailable" in error.message and reason in error.message
    assert reason in caplog.text
    assert bool(crm.requests) == (network is not None)


def test_oauth_points_to_headers(crm):
    blueprint = allowing(mcp={"crm": {"url": crm.origin, "auth": {"type": "oauth2"}}})
    assert "`headers`" in error_of(IMPORT, blueprint).message


def test_a_call_that_times_out_is_catchable_and_the_next_one_connects_again(crm, monkeypatch):
    monkeypatch.setattr(library, "CALL_SECONDS", 1)
    result = run(
        f"{IMPORT} try {{ crm.hang() }} catch (e) {{ console.log(e.message) }}"
        "return crm.credit({ cents: 1 })",
        crm.blueprint("mcp.crm"),
        network=LOCAL,
    )
    assert (result.console, result.value) == (["@mcp/crm.hang: timed out after 1 s"], {"result": 1})


def test_cancelling_ends_a_call(crm):
    async def main():
        async with open_session(crm.blueprint("mcp.crm"), network=LOCAL) as session:
            task = asyncio.create_task(session.arun(program(f"{IMPORT} crm.hang()")))
            await asyncio.to_thread(crm.hanging.wait)
            session.cancel()
            return await task

    assert asyncio.run(main()).error.kind == "cancelled"


def test_a_reply_counts_as_memory(crm):
    source = f'{IMPORT} return (crm.say({{ parts: ["x"], times: 3e6 }}) as string).length'
    blueprint = crm.blueprint("mcp.crm", path="/old")
    assert value_of(source, blueprint, network=LOCAL) == 3_000_000
    error = error_of(source, blueprint, network=LOCAL, limits=submilli.Limits(memory=1 << 20))
    assert error.kind == "memory_exhausted"


def test_a_model_is_told_the_tools_unless_they_may_differ_by_user(crm):
    declared = "function get_customer(args: {"
    personal = {"headers": {"x-user": "${secrets.USER}"}, "secrets": {"USER": {"harness": {}}}}
    runtime = submilli.Runtime(crm.blueprint("mcp.crm", **personal), network=LOCAL)
    tool = runtime.tool()
    assert "- `@mcp/crm`" in tool.instructions and crm.requests == []
    with runtime.session(secrets={"USER": "ada"}) as session:
        assert declared in tool.docs.call({"name": "@mcp/crm"}, session).text
    assert declared in submilli.Runtime(crm.blueprint("mcp.crm"), network=LOCAL).tool().instructions
    blocked = submilli.Runtime(crm.blueprint("mcp.crm")).tool()
    assert "unavailable" in blocked.docs.call({"name": "@mcp/crm"}).text


def test_docs_count_the_tools_and_search_finds_them(crm):
    runtime = submilli.Runtime(crm.blueprint("mcp.crm"), network=LOCAL)
    assert "// @mcp/crm — The MCP server crm: 5 tools.\n\n/**" in runtime.docs("@mcp/crm")
    assert [each.name for each in runtime.search("get_customer")] == ["@mcp/crm"]
    assert submilli.Runtime(crm.blueprint("mcp.crm")).search("get_customer") == []


def test_an_empty_secret_garbles_no_message(crm):
    personal = {"headers": {"x-user": "${secrets.USER}"}, "secrets": {"USER": {"harness": {}}}}
    error = error_of(IMPORT, crm.blueprint(**personal), network=LOCAL, secrets={"USER": ""})
    assert "the secret `USER` has no value" in error.message


def test_add_mcp_declares_a_server_and_grants_nothing(crm, tmp_path):
    file = tmp_path / "blueprint.yaml"
    file.write_text("name: t  # kept\nsecrets: {TOKEN: {harness: {}}}\npermissions: {main: []}\n")
    add = ("blueprint", "add-mcp", "crm", f"{crm.origin}/mcp", "--header", "X-Team: a: b")
    assert cli(*add, "--authorization-bearer", "ABSENT", cwd=tmp_path).returncode == 1
    assert cli(*add, "--authorization-bearer", "TOKEN", cwd=tmp_path).stdout.startswith("✓")
    assert "already" in cli(*add, cwd=tmp_path).stderr
    assert "# kept" in file.read_text()
    done = cli(
        *("run", "-", "--blueprint", file, "--allow-localhost", "--env-var", "TOKEN"),
        stdin=program(f"{IMPORT} crm.credit({{ cents: 1 }})"),
        env={"TOKEN": "s3cr3t"},
        cwd=tmp_path,
    )
    assert done.returncode == 3
    assert done.stderr.startswith("warning: @mcp/crm: ")
    assert (crm.requests[0]["x-team"], crm.requests[0]["authorization"]) == (
        "a: b",
        "Bearer s3cr3t",
    )
