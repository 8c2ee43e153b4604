"""`submilli:http`: requests, redirects and `auth_proxy`, against a real HTTPS server."""

import json
import threading
from urllib.parse import quote

import attrs
import pytest

import submilli
from tests.net.programs import KEY, Harness, allowing, program
from tests.servers import LOCAL, Reply, Server


@pytest.fixture
def server():
    with Server(lambda request: Reply("hello")) as server:
        yield server


def redirecting(server, location, status=302):
    """`/start` redirects, and every other path answers."""
    server.handler = lambda request: (
        Reply(status=status, headers={"location": location})
        if request.path == "/start"
        else Reply("arrived")
    )


@pytest.mark.parametrize("verb", ["get", "post", "put", "patch", "delete", "head", "options"])
def test_each_verb_is_its_own_capability(server, verb):
    harness = Harness(server, allowing((f"http.{verb}", 'host == "a.test"')))
    bodies = harness.value(
        f"""return [http.{verb}("https://A.test.:8443/x?q=1").body,
                    http.request("{verb.title()}", "https://a.test/x").body];"""
    )
    assert bodies == ["" if verb == "head" else "hello"] * 2
    assert [request.method for request in server.requests] == [verb.upper()] * 2
    context = {"host": "a.test", "path": "/x", "body_size": 0, "timeout_ms": 30000}
    assert [call.context for call in harness.result.calls] == [context] * 2
    assert harness.error(f'http.{verb}("https://b.test/");').startswith("PermissionDeniedError")
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("body", "sent", "content_type"),
    [
        ("null", b"", None),
        ("undefined", b"", None),
        ('"é😀\\ud800"', "é😀\ufffd".encode(), "text/plain; charset=utf-8"),
        ("new Uint8Array([0, 255])", b"\0\xff", None),
        ('{ a: [1, "é"], b: undefined }', '{"a":[1,"é"]}'.encode(), "application/json"),
        ("[]", b"[]", "application/json"),
        ('new URLSearchParams({ a: "b c" })', b"a=b+c", "application/x-www-form-urlencoded"),
        ('"<a/>", new Map([["Content-Type", "text/xml"]])', b"<a/>", "text/xml"),
    ],
)
def test_bodies(server, body, sent, content_type):
    (call,) = Harness(server).run(f'http.post("https://a.test/", {body});').calls
    (request,) = server.requests
    assert (request.body, request.headers.get("content-type")) == (sent, content_type)
    assert call.context["body_size"] == len(sent)


def test_a_response_has_its_status_headers_and_body(server):
    headers = [("X-Tag", "one"), ("X-Tag", "two")]
    server.handler = lambda request: Reply('\ufeff{"face":"😀"}', 404, headers)
    harness = Harness(server)
    assert harness.value(
        """const r = http.get("https://ann:pw@a.test/x?q=1#top");
        return [r.status, r.statusText, r.ok, r.headers.get("x-tag"),
                r.json(), r.body.length, `${r}`];"""
    ) == [
        *(404, "Not Found", False, "two", {"face": "😀"}, 13),
        "Response(404 Not Found, https://a.test/x?q=1)",
    ]
    assert server.requests[0].headers["authorization"] == "Basic YW5uOnB3"
    assert harness.error('http.get("https://a.test/x").throwForStatus();') == (
        "Error: HTTP 404 Not Found from https://a.test/x"
    )


def test_an_empty_reason_phrase_and_a_body_that_is_not_json(server):
    server.handler = lambda request: Reply("<html>", reason="")
    harness = Harness(server)
    text = harness.value('return http.get("https://a.test").toString();')
    assert text == "Response(200, https://a.test/)"
    assert harness.error('http.get("https://a.test").json();').startswith("SyntaxError")


def test_a_session_reuses_its_connection_but_keeps_no_cookies(server):
    server.handler = lambda request: Reply(headers={"set-cookie": "id=1"})
    runtime = Harness(server).runtime
    for sessions in (1, 2):
        with runtime.session() as session:
            for _ in range(2):
                assert session.run(program('http.get("https://a.test/");')).ok
        assert server.connections == sessions
    assert server.requests[-1].headers.keys() == {"host", "user-agent", "accept", "accept-encoding"}
    assert server.requests[-1].headers["accept-encoding"] == "identity"


@pytest.mark.parametrize(
    "call",
    [
        f"get({json.dumps(url)})"
        for url in (
            "a.test/x",
            "file:///x",
            *(f"https://a.test/{path}" for path in ("a/../b", "./", "%2E%2e", "a\\..\\b", ".\n./")),
            "https://a.test/a/.. ",
        )
    ]
    + [
        f'get("https://a.test/", new Map([{json.dumps(header)}]))'
        for header in (["x", "a\r\nb: c"], ["Host", "b.test"], ["Content-Length", "1"], ["é", "1"])
    ]
    + ['request("TRACE", "https://a.test/")', 'request("poſt", "https://a.test/")'],
)
def test_a_malformed_request_is_a_type_error_and_is_not_sent(server, call):
    assert Harness(server).error(f"http.{call};").startswith("TypeError: http.")
    assert server.connections == 0


def test_rules_see_the_path_that_is_sent(server):
    harness = Harness(server, allowing(("http.get", 'not path glob "/admin*"')))
    assert harness.error('http.get("https://a.test/%61dmin");').startswith("PermissionDenied")
    harness.value('http.get("https://a.test/%7Eann/..x?up=../");')
    assert [request.target for request in server.requests] == ["/~ann/..x?up=../"]


def test_plain_http_needs_the_blueprints_consent():
    entry = {"host": "b.test", "auth": {"bearer": "KEY"}}
    with Server(lambda request: Reply("plain"), tls=False) as server:
        assert "allow_insecure_http" in Harness(server).error('http.get("http://a.test/");')
        harness = Harness(server, {"allow_insecure_http": True, "auth_proxy": [entry]})
        assert "auth_proxy" in harness.error('http.get("http://b.test/");')
        assert server.connections == 0
        assert harness.value('return http.get("http://a.test/").body;') == "plain"


def test_a_private_address_is_a_plain_error_that_names_the_grant(server):
    harness = Harness(server, network=attrs.evolve(LOCAL, allow_localhost=False))
    error = harness.error(f'http.get("{server.url}");')
    assert error.startswith("Error: http.get: ")
    assert "localhost" in error and "allow_localhost" in error
    assert harness.decisions()[-1]["source"] == "egress_guard"
    assert server.connections == 0


def test_a_body_that_is_not_text_points_to_download(server):
    server.handler = lambda request: Reply(b"\xff\xfe")
    assert "http.download" in Harness(server).error('http.get("https://a.test/");')


@pytest.mark.parametrize(
    ("megabytes", "outcome"), [(51, "RangeError"), (30, "memory_exhausted"), (15, None)]
)
def test_a_large_body_meets_its_bound_or_the_memory_limit(server, megabytes, outcome):
    server.handler = lambda request: Reply(b"x" * 2**20 for _ in range(megabytes))
    harness = Harness(server, limits=submilli.Limits(memory=20 * 2**20))
    error = harness.run('return http.get("https://a.test/").body.length;').error
    assert outcome in ((error.name, error.kind) if error else (None,))


def test_the_runs_timeout_ends_a_dripping_response_past_any_catch(server):
    server.handler = lambda request: Reply(server.drip())
    harness = Harness(server, limits=submilli.Limits(timeout=0.5))
    assert harness.run('try { http.get("https://a.test/"); } catch {}').error.kind == "timeout"


def test_cancelling_ends_a_blocked_request(server):
    with Harness(server).runtime.session() as session:

        def cancel_and_stall(request):
            threading.Thread(target=session.cancel).start()
            return server.stall()

        server.handler = cancel_and_stall
        assert session.run(program('http.get("https://a.test/");')).error.kind == "cancelled"


@pytest.mark.parametrize(
    ("status", "method", "becomes"),
    [
        (301, "POST", "GET"),
        (302, "POST", "GET"),
        (302, "PUT", "PUT"),
        (303, "PUT", "GET"),
        (303, "HEAD", "HEAD"),
        (307, "POST", "POST"),
        (308, "PATCH", "PATCH"),
    ],
)
def test_a_redirect_is_checked_under_its_new_method(server, status, method, becomes):
    redirecting(server, "a/../end?x=1", status)
    result = Harness(server).run(
        f'return http.request("{method}", "https://a.test/start", [1]).url;'
    )
    assert result.value == "https://a.test/end?x=1"
    hop, kept = server.requests[1], becomes == method
    assert (hop.method, hop.body == b"[1]", "content-type" in hop.headers) == (becomes, kept, kept)
    sizes = {"body_size": 3, "timeout_ms": 30000} if kept else {}
    assert result.calls[1].capability == f"http.{becomes.lower()}"
    assert result.calls[1].context == {"host": "a.test", "path": "/end", **sizes}
    assert server.connections == 1


def test_a_denied_hop_is_not_sent_or_shown(server):
    redirecting(server, "https://b.test/hidden")
    harness = Harness(server, allowing(("http.get", 'host == "a.test"')))
    error = harness.error('http.get("https://a.test/start");')
    assert error.startswith("PermissionDeniedError") and "b.test" not in error
    assert len(server.requests) == 1


def test_a_redirect_cannot_reach_plain_http_or_a_private_address(server):
    harness = Harness(server)
    for location, cause in [
        ("http://a.test/", "https://"),
        ("https://127.0.0.1/", "allow_localhost"),
    ]:
        redirecting(server, location)
        assert cause in harness.error('http.get("https://a.test/start");')
    assert [request.path for request in server.requests] == ["/start"] * 2


@pytest.mark.parametrize(
    ("location", "kept"),
    [("/end", True), ("https://b.test/", False), ("https://u:p@a.test:444/", False)],
)
@pytest.mark.parametrize(
    ("user", "header"), [("", '["Authorization", "Bearer t"], '), ("ann:pw@", "")]
)
def test_credentials_stay_within_their_origin(server, location, kept, user, header):
    redirecting(server, location)
    headers = f'new Map([{header}["cookie", "id=1"], ["x-trace", "7"]])'
    Harness(server).value(f'http.get("https://{user}a.test/start", {headers});')
    sent = server.requests[1].headers
    assert ("authorization" in sent, "cookie" in sent, sent["x-trace"]) == (kept, kept, "7")


def test_ten_redirects_are_followed_and_no_more(server):
    def count_down(request):
        left = int(request.path[1:])
        return Reply(status=302, headers={"location": str(left - 1)}) if left else Reply("done")

    server.handler = count_down
    harness = Harness(server)
    assert harness.value('return http.get("https://a.test/10").body;') == "done"
    assert "too many redirects" in harness.error('http.get("https://a.test/11");')


@pytest.mark.parametrize("location", ["", "https://[", "file:///x"])
def test_a_redirect_without_a_usable_location_is_the_result(server, location):
    redirecting(server, location)
    assert Harness(server).value('return http.get("https://a.test/start").status;') == 302


def test_a_rule_for_http_request_gates_request_and_its_redirects(server):
    redirecting(server, "/end", 303)
    harness = Harness(server, allowing(("http.request", 'method == "PUT"')))
    assert harness.error('http.request("put", "https://a.test/start");').startswith("Permission")
    assert [call.decision for call in harness.result.calls] == ["allow", "deny"]


AUTH_PROXY = {
    "auth_proxy": [
        {
            "host": "A.test",
            "auth": {"bearer": "KEY"},
            "headers": {"X-Version": "2"},
            "query": {"api_key": "${secrets.KEY}"},
        }
    ]
}


def test_injected_credentials_replace_the_programs_and_go_to_their_host_alone(server):
    url = Harness(server, AUTH_PROXY).value(
        """const headers = new Map([["AUTHORIZATION", "mine"], ["x-version", "1"]]);
        const url = http.get("https://a.test:444/?api%5Fkey=mine&q=1", headers).url;
        http.get("https://b.test/");
        return url;"""
    )
    injected, other = server.requests
    assert injected.query == f"q=1&api_key={quote(KEY, safe='')}"
    assert injected.headers["authorization"] == f"Bearer {KEY}"
    assert injected.headers["x-version"] == "2"
    assert url == "https://a.test:444/?q=1"
    assert "authorization" not in other.headers and not other.query


def test_an_injected_value_that_the_server_repeats_is_never_shown(server):
    def repeat(request):
        if request.path == "/start":
            location = f"/login?{request.query}&next={quote(request.target, safe='')}"
            return Reply(status=302, headers={"location": location})
        link = {"link": f"<{request.target}>; rel=next"}
        return Reply(status=401, headers=link, reason=request.headers["authorization"])

    server.handler = repeat
    harness = Harness(server, AUTH_PROXY)
    harness.error(
        """console.log(http.download("https://a.test/start", "/file").finalUrl);
        const r = http.get("https://a.test/start");
        console.log(r.url, r.toString(), r.headers.get("link"));
        if (r.statusText.includes("key+value")) return;
        r.throwForStatus();"""
    )
    assert server.requests[-1].headers["authorization"] == f"Bearer {KEY}"
    assert "rel=next" in harness.everything_shown()
    assert "s3cret" not in harness.everything_shown()


def test_a_request_with_injected_credentials_stays_in_its_origin(server):
    redirecting(server, "https://a.test:444/")
    assert "another origin" in Harness(server, AUTH_PROXY).error(
        'http.get("https://a.test/start");'
    )
    assert len(server.requests) == 1


def test_another_host_cannot_draw_credentials_by_redirecting(server):
    redirecting(server, "https://a.test/transfer", 307)
    Harness(server, AUTH_PROXY).value('http.post("https://b.test/start");')
    assert "authorization" not in server.requests[1].headers


@pytest.mark.parametrize("store", [{}, {"key": "s3cret\r\nx: y"}], ids=["missing", "two lines"])
def test_an_unusable_secret_fails_before_anything_is_sent(server, store):
    harness = Harness(server, AUTH_PROXY, secret_store=store)
    harness.error('http.get("https://a.test/");')
    assert server.connections == 0
    assert "s3cret" not in harness.everything_shown()


BILLING = """
import { check } from "submilli:security";
import { get, post } from "submilli:http";
import secrets from "submilli:secrets";

const BASE = "https://billing.internal.example.com/v1";

export interface Credit { customerId: string; amount: number }

function lookUpClass(customerId: string): string {
    return get(BASE + "/customers/" + customerId).body;
}

/**
 * @capability acme.com/credits.apply { customerId: string, customerClass: string, amount: number }
 */
export function applyCredit(customerId: string, amount: number): Credit {
    const customerClass = lookUpClass(customerId);
    check("acme.com/credits.apply", { customerId, customerClass, amount });

    const key = secrets.get("BILLING_API_KEY");
    if (key === null) {
        throw new Error("BILLING_API_KEY is not configured for this blueprint");
    }
    const headers = new Map<string, string>();
    headers.set("Authorization", "Bearer " + key);
    const response = post(BASE + "/customers/" + customerId + "/credits", { amount }, headers);
    if (!response.ok) {
        throw new Error("billing API failed: HTTP " + response.status.toString());
    }
    return JSON.parse(response.body) as Credit;
}
"""


def test_a_package_calls_its_api_with_its_own_secret_and_no_injected_one(server):
    def billing_api(request):
        customer = request.path.split("/")[3]
        if request.method == "GET":
            return Reply("premium" if customer == "cus_northwind" else "basic")
        return Reply({"customerId": customer, **request.json()})

    server.handler = billing_api
    blueprint = allowing(("acme.com/credits.apply", 'customerClass == "premium"'))
    blueprint["permissions"]["@acme/billing"] = [
        {"capability": name, "action": "allow"} for name in ("http.get", "http.post", "secrets.get")
    ]
    blueprint |= {
        "packages": ["@acme/billing"],
        "secrets": {"BILLING_API_KEY": {"store": "key"}},
        "auth_proxy": [{"host": "billing.internal.example.com", "headers": {"x-main": "only"}}],
    }
    package = submilli.Package.from_source("@acme/billing", BILLING)
    runtime = Harness(server, blueprint, packages=[package]).runtime
    source = """import { applyCredit } from "@acme/billing";
        function main(): string { return `credited ${applyCredit("%s", 1500).amount} cents`; }"""

    assert runtime.run(source % "cus_northwind").value == "credited 1500 cents"
    assert server.requests[1].headers["authorization"] == f"Bearer {KEY}"
    assert runtime.run(source % "cus_other").error.kind == "permission_denied"
    assert [request.method for request in server.requests] == ["GET", "POST", "GET"]
    assert not any("x-main" in request.headers for request in server.requests)
