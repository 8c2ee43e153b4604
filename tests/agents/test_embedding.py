"""What embedding promises to the host's process."""

import subprocess
import sys

from tests.support import REPOSITORY

HEAVY = "agents asyncio cryptography dulwich httpcore httpx langchain_core mcp pydantic pydantic_ai"

FIRST_RUN = """
import os, signal, sys, threading

def process_state():
    handler = signal.getsignal(signal.SIGINT)
    return sys.getrecursionlimit(), handler, os.getcwd(), dict(os.environ), threading.active_count()

before = process_state()
import submilli

assert [name for name in sys.modules if name.startswith("submilli.")] == []
tools = submilli.Package("@acme/tools", "Tools.")

@tools.function(capability="acme/double")
def double(n: int) -> int:
    return 2 * n

blueprint = submilli.Blueprint.parse('''
name: first
default: allow
packages: ["@acme/tools"]
mcp: {unused: {url: "https://mcp.test/"}}
''')
submilli.Runtime(blueprint, packages=[tools]).run('''
import fs from "submilli:fs";
import session from "submilli:session";
import { double } from "@acme/tools";
function main() { fs.writeText("a", "b"); session.set("n", double(2)) }
''').raise_for_error()
assert process_state() == before
print(*sys.modules)
"""


def python(*args):
    done = subprocess.run([sys.executable, *args], cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_first_run_imports_nothing_heavy_and_changes_nothing():
    assert set(python("-c", FIRST_RUN).split()) & set(HEAVY.split()) == set()
