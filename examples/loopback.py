"""An HTTPS server on this machine, in place of the real ones that the examples would call."""

import os
import ssl
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme

import submilli


class Handler(SimpleHTTPRequestHandler):
    """Serves files, and passes any path with `.git/` in it to `git http-backend`."""

    def do_GET(self) -> None:
        if ".git/" in self.path:
            self.do_POST()
        else:
            super().do_GET()

    def do_POST(self) -> None:
        path, _, query = self.path.partition("?")
        reply = subprocess.check_output(
            ["git", "http-backend"],
            input=self.rfile.read(int(self.headers.get("content-length", 0))),
            env={
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": self.directory,
                "GIT_HTTP_EXPORT_ALL": "1",
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("content-type", ""),
            },
        )
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve(files: dict[str, str]) -> Iterator[tuple[str, submilli.Network]]:
    """Serve `files` by name, and as a repository at `/.git`. Gives a URL, and access to it."""
    with TemporaryDirectory() as directory:
        for name, text in files.items():
            Path(directory, name).write_text(text, encoding="utf-8")
        identity = ["-c", "user.name=Example", "-c", "user.email=example@example.com"]
        for command in (["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run(["git", *identity, *command], cwd=directory, check=True)

        authority = trustme.CA()
        ca_file = Path(directory, "ca.pem")
        authority.cert_pem.write_to_path(ca_file)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(tls)

        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=directory)) as server:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            network = submilli.Network(allow_localhost=True, ca_file=ca_file)
            try:
                yield f"https://127.0.0.1:{server.server_port}", network
            finally:
                server.shutdown()
