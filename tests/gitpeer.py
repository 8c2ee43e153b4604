"""Standard Git as the peer: as a command, and as an HTTPS remote on loopback."""

import os
import subprocess
from pathlib import Path

from tests.servers import Reply, Server

ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_OPTIONAL_LOCKS": "0",  # So that looking at a repository never changes it.
    **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), "Zoë Native"),
    **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), "zoe@example.invalid"),
}


def git_bytes(directory, *arguments, stdin=b"", check=True, **environment):
    done = subprocess.run(
        ["git", *map(str, arguments)],
        cwd=directory,
        input=stdin,
        env=ENVIRONMENT | environment,
        capture_output=True,
    )
    assert done.returncode == 0 or not check, (done.stdout + done.stderr).decode()
    return done.stdout


def git(directory, *arguments, **options):
    return git_bytes(directory, *arguments, **options).decode(errors="replace").removesuffix("\n")


def write(directory, files):
    """`None` removes a file, and a `Path` makes a link."""
    for name, content in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def commit(directory, files, message="change"):
    """Commit `files`, in a new repository if there is none. Gives the commit's ID."""
    if not (directory / ".git").exists():
        directory.mkdir(parents=True, exist_ok=True)
        git(directory, "init", "-b", "main", "--template=")
    write(directory, files)
    git(directory, "add", "-A")
    git(directory, "commit", "--allow-empty", "-m", message)
    return git(directory, "rev-parse", "HEAD")


class GitServer(Server):
    """Serves the repositories below `root`. A test may wrap `handler`, which is `backend`."""

    def __init__(self, root):
        super().__init__(self.backend)
        self.root = root

    def backend(self, request):
        output = git_bytes(
            self.root,
            "http-backend",
            stdin=request.body,
            check=False,
            GIT_PROJECT_ROOT=str(self.root),
            GIT_HTTP_EXPORT_ALL="1",
            REQUEST_METHOD=request.method,
            PATH_INFO=request.path,
            QUERY_STRING=request.query,
            CONTENT_TYPE=request.headers.get("content-type", ""),
        )
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        return Reply(body, int(headers.pop("Status", "200")[:3]), headers)
