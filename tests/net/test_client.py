"""The outbound path against real servers: deadlines, bounds, TLS, reuse and the proxy."""

import contextlib
import gzip
import socket
import subprocess
import sys
import threading
import tracemalloc

import attrs
import pytest
from backports import zstd

from submilli.net import Client, Deadline, InvalidRequest, TimedOut, TooLarge, TransportError
from submilli.net.decompress import decompress
from submilli.net.urls import parse_url
from tests.servers import LOCAL, PUBLIC_ADDRESS, Raw, Reply, Server


class Stopped(BaseException):
    pass


def stop_after(polls):
    left = iter(range(polls))

    def poll():
        if next(left, None) is None:
            raise Stopped

    return Deadline(60, poll)


@pytest.fixture
def server():
    with Server(lambda request: Reply("hello")) as server:
        yield server


@pytest.fixture
def client():
    with contextlib.closing(Client(LOCAL)) as client:
        yield client


def fetch(client, url, *, headers=(), body=None, deadline=None, limit=1000):
    method = "GET" if body is None else "POST"
    deadline = deadline or Deadline(20)
    with client.open(method, parse_url(url), dict(headers), body, deadline) as response:
        return response.read(limit)


def test_a_client_reuses_its_connection_and_shares_it_with_no_other(server, client):
    assert [fetch(client, server.url) for _ in range(3)] == [b"hello"] * 3
    assert server.connections == 1
    with contextlib.closing(Client(LOCAL)) as other:
        fetch(other, server.url)
    assert server.connections == 2


def test_the_request_goes_to_the_host_that_whatwg_reads(server, client):
    fetch(client, f"https://a.test:{server.port}\\@b.test/x|y?q=[1] é#part")
    assert server.requests[0].headers["host"] == f"a.test:{server.port}"
    assert server.requests[0].target == "/@b.test/x|y?q=[1]%20%C3%A9"


@pytest.mark.parametrize(
    ("written", "sent"),
    [("/%61dmin", "/admin"), ("/a%2fb", "/a%2Fb"), ("/%%36%31", "/%2561"), ("/é", "/%C3%A9")],
)
def test_a_path_has_one_spelling(written, sent):
    assert parse_url("https://a.test" + written).path == sent


def test_a_large_body_is_sent_whole(server, client):
    body = bytes(range(256)) * 20_000
    fetch(client, server.url, body=body)
    assert server.requests[0].body == body


def test_a_dripping_body_meets_the_total_deadline(server, client):
    server.handler = lambda request: Reply(server.drip())
    with pytest.raises(TimedOut):
        fetch(client, server.url, deadline=Deadline(0.2))


def test_a_blocked_read_notices_a_stop_and_the_client_stays_usable(server, client):
    fetch(client, server.url)
    answer, server.handler = server.handler, server.stall
    with pytest.raises(Stopped):
        fetch(client, server.url, deadline=stop_after(5))
    server.handler = answer
    assert fetch(client, server.url) == b"hello"


@pytest.mark.parametrize("scheme", ["https", "http"], ids=["handshake", "write"])
def test_a_peer_that_never_reads_does_not_hold_the_call(client, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TimedOut):
        url = f"{scheme}://localhost:{silent.getsockname()[1]}"
        fetch(client, url, body=bytes(30_000_000), deadline=Deadline(0.2))


@pytest.mark.parametrize("step", ["resolver", "dialer"])
def test_a_blocked_look_up_or_connect_notices_a_stop(server, step):
    def hang(*_):
        server.stopped.wait()
        raise OSError

    with pytest.raises(Stopped):
        fetch(Client(attrs.evolve(LOCAL, **{step: hang})), server.url, deadline=stop_after(3))


def test_a_body_may_reach_its_bound_but_not_pass_it(server, client):
    assert fetch(client, server.url, limit=5) == b"hello"
    with pytest.raises(TooLarge):
        fetch(client, server.url, limit=4)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hunter2\r\n\r\n",
        b"HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nhunter2",
        b"HTTP/1.1 200 OK\r\nx: " + b"hunter2" * 50_000,
    ],
    ids=["nothing", "not http", "cut short", "endless header"],
)
def test_a_malformed_reply_fails_without_being_quoted(server, client, data):
    server.handler = lambda request: Raw(data)
    with pytest.raises(TransportError) as raised:
        fetch(client, server.url)
    assert "hunter2" not in str(raised.value)


def test_a_certificate_from_an_unknown_authority_is_refused(server):
    with pytest.raises(TransportError, match="certificate of localhost is not trusted"):
        fetch(Client(attrs.evolve(LOCAL, ca_file=None)), server.url)
    assert server.requests == []


@pytest.mark.parametrize(
    "header", [("x", "a\r\nb: c"), ("x", "\0"), ("a b", "c"), ("", "c"), ("Host", "b.test")]
)
def test_a_header_cannot_change_the_request_around_it(server, client, header):
    with pytest.raises(InvalidRequest):
        fetch(client, server.url, headers=[header])
    assert server.connections == 0


def test_proxy_variables_are_ignored(server, client, monkeypatch):
    with Server(lambda request: Reply(), tls=False) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.port}")
        assert fetch(client, server.url) == b"hello"
        assert proxy.connections == 0


def test_a_proxy_is_asked_for_the_tested_address(server):
    asked = []

    def serve_one_tunnel():
        connection, address = proxy.accept()
        asked.append(connection.recv(4096).decode())
        connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        server.finish_request(connection, address)

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        threading.Thread(target=serve_one_tunnel, daemon=True).start()
        network = attrs.evolve(
            LOCAL,
            proxy=f"http://ann:pw@127.0.0.1:{proxy.getsockname()[1]}",
            resolver=lambda host: [PUBLIC_ADDRESS],
        )
        with contextlib.closing(Client(network)) as client:
            assert fetch(client, "https://api.test/") == b"hello"
            assert fetch(client, server.url_for("127.0.0.1")) == b"hello"  # Granted: no proxy.
    assert asked[0].startswith(f"CONNECT {PUBLIC_ADDRESS}:443 ")
    assert "proxy-authorization: Basic YW5uOnB3" in asked[0]
    assert "proxy-authorization" not in server.requests[0].headers


COMPRESSORS = [("gzip", gzip.compress), ("zstd", zstd.compress)]


@pytest.mark.parametrize(("encoding", "compress"), COMPRESSORS)
def test_members_decode_as_one_stream_however_they_are_cut(encoding, compress):
    data = compress(b"one ") + compress(b"two")
    chunks = (bytes([byte]) for byte in data)
    assert b"".join(decompress(chunks, encoding, 7)) == b"one two"


@pytest.mark.parametrize(("encoding", "compress"), COMPRESSORS)
def test_a_bomb_is_refused_in_constant_memory(encoding, compress):
    bomb = compress(bytes(1_000_000)) * 60
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge):
            sum(map(len, decompress(iter([bomb]), encoding, 20_000_000)))
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("encoding", "compress"), COMPRESSORS)
def test_a_damaged_stream_fails(encoding, compress):
    for data in (compress(b"some text" * 50)[:-3], b"plain text, not compressed"):
        with pytest.raises(TransportError, match=encoding):
            list(decompress(iter([data]), encoding, 1000))


def test_creating_a_client_loads_no_network_code():
    script = """
import sys
from submilli.net import Client, Network
Client(Network()).close()
print({"httpx", "httpcore", "ssl", "ada_url", "submilli.net.addresses"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
