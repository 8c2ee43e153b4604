"""Real HTTP and HTTPS servers on loopback, and `Network`s that can reach nothing else."""

import atexit
import contextlib
import functools
import json
import shutil
import socket
import socketserver
import ssl
import tempfile
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import attrs
import trustme

from submilli.net import Network

PUBLIC_ADDRESS = "203.0.113.7"
"""Open under the block, and set aside for documentation. Only stand-in dialers ever see it."""

_AUTHORITY = trustme.CA()
_DIRECTORY = Path(tempfile.mkdtemp(prefix="submilli-test-ca-"))
atexit.register(shutil.rmtree, _DIRECTORY, ignore_errors=True)
CA_FILE = _DIRECTORY / "ca.pem"
_AUTHORITY.cert_pem.write_to_path(CA_FILE)


def resolve_locally(host):
    return ["127.0.0.1"] if host == "localhost" or host.endswith(".test") else []


def dial_locally(address, port):
    assert address == "127.0.0.1", f"a test tried to connect to {address}"
    return socket.create_connection((address, port))


LOCAL = Network(
    allow_localhost=True, ca_file=CA_FILE, resolver=resolve_locally, dialer=dial_locally
)
"""Resolves `localhost` and `*.test` to loopback, and no other name."""


def network_to(server):
    """A network on which every host and port is `server`."""
    return Network(
        ca_file=CA_FILE,
        resolver=lambda host: [PUBLIC_ADDRESS],
        dialer=lambda address, port: dial_locally("127.0.0.1", server.port),
    )


@attrs.frozen
class Request:
    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return self.target.partition("?")[2]

    def json(self):
        return json.loads(self.body)


@attrs.frozen
class Reply:
    body: object = b""
    """Bytes, text, JSON data, or an iterator of bytes that is sent chunk by chunk."""
    status: int = 200
    headers: object = ()
    """A dict, or pairs when a name repeats."""
    reason: str | None = None


@attrs.frozen
class Raw:
    """Bytes in place of a reply, after which the server hangs up."""

    data: bytes = b""


@functools.cache
def _tls_context(host):
    """Has a certificate for whichever name the client asks for."""

    def choose(connection, name, _):
        if name:
            connection.context = _tls_context(name)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    _AUTHORITY.issue_cert(host).configure_cert(context)
    context.sni_callback = choose
    return context


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, self.requestline.split()[1], headers, body)
        self.server.requests.append(request)
        reply = self.server.handler(request)
        if isinstance(reply, Raw):
            self.close_connection = True
            self.wfile.write(reply.data)
        else:
            self.send(reply)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer

    def send(self, reply):
        body = reply.body
        self.send_response_only(reply.status, reply.reason)
        for name, value in getattr(reply.headers, "items", lambda: reply.headers)():
            self.send_header(name, value)
        if isinstance(body, dict | list):
            self.send_header("content-type", "application/json")
            body = json.dumps(body)
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)
            return
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        for chunk in filter(None, body):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")


class Server(socketserver.ThreadingTCPServer):
    """Answers each request with `handler(request)`, for the length of a `with` block."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, handler, *, tls=True):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.handler = handler
        self.tls = tls
        self.port = self.server_address[1]
        self.url = self.url_for("localhost")
        self.requests = []
        self.connections = 0
        self.stopped = threading.Event()
        """Set when the block ends. A handler that stalls waits on it."""

    def url_for(self, host):
        return f"{'https' if self.tls else 'http'}://{host}:{self.port}"

    def drip(self):
        """A body that never ends, and never pauses long enough for a read to time out."""
        while not self.stopped.wait(0.01):
            yield b" "

    def stall(self, request=None):
        """A handler that never answers."""
        self.stopped.wait()
        return Raw()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def finish_request(self, request, client_address):
        with contextlib.suppress(OSError):  # Clients hang up mid-reply on purpose.
            if self.tls:
                request = _tls_context("127.0.0.1").wrap_socket(request, server_side=True)
            with request:
                super().finish_request(request, client_address)
