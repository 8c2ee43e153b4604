"""Node, as the reference for what a program means."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Self

from submilli.errors import SubmilliError

_ENVIRONMENT = {"TZ": "UTC", "LC_ALL": "en_US.UTF-8"}
_OLDEST = 24


class Node:
    """One Node process. It confines nothing, so give it only programs that you trust."""

    def __init__(self, executable: str = "node") -> None:
        path = shutil.which(executable)
        if path is None:
            raise SubmilliError(f"cannot find `{executable}`: install Node {_OLDEST} or later")
        version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
        major = re.match(r"v(\d+)\.", version)
        if major is None or int(major[1]) < _OLDEST:
            raise SubmilliError(f"{path} is not Node {_OLDEST} or later")
        self._process = subprocess.Popen(
            [path, "--no-warnings", Path(__file__).with_suffix(".mjs")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT,
            encoding="utf-8",
            start_new_session=True,  # Ctrl-C is for the fuzzer, which then ends it.
        )

    def outcome(self, source: str) -> list[str]:
        """The console's lines, and then `returned ...` or `threw ...`."""
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(source), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise SubmilliError(f"Node ended with status {self._process.wait()}")
        return list(json.loads(answer))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()
