"""Short ways to run a program, in process or through the command line."""

import os
import re
import subprocess
import sys
from pathlib import Path

import submilli

REPOSITORY = Path(__file__).parent.parent
SESSION_OPTIONS = ("variables", "secrets", "root", "deps", "approve", "state")


def program(source):
    """A whole program as it is. Otherwise, what follows the imports becomes the body of `main`."""
    if re.search(r"\b(function|const) main\b", source):
        return source
    imports = re.match(r"""(\s*import\b[^"']*["'][^"']*["'];?)*""", source)[0]
    return f"{imports} function main() {{ {source[len(imports) :]}\n}}"


def allowing(*capabilities, **keys):
    """A Blueprint that lets `main` use `capabilities`, with further top-level `keys`."""
    rules = [{"capability": capability, "action": "allow"} for capability in capabilities]
    return submilli.Blueprint.from_dict({"name": "test", "permissions": {"main": rules}, **keys})


def open_session(blueprint=None, **options):
    """`blueprint` may be YAML text. Each option goes to the `Runtime` or to its `session`."""
    if isinstance(blueprint, str):
        blueprint = submilli.Blueprint.parse(blueprint)
    for_session = {name: options.pop(name) for name in SESSION_OPTIONS if name in options}
    return submilli.Runtime(blueprint, **options).session(**for_session)


def run(source, blueprint=None, **options):
    with open_session(blueprint, **options) as session:
        return session.run(program(source))


def value_of(source, blueprint=None, **options):
    result = run(source, blueprint, **options)
    result.raise_for_error()
    return result.value


def error_of(source, blueprint=None, **options):
    result = run(source, blueprint, **options)
    assert result.error is not None, f"expected an error, and got {result.text!r}"
    assert result.error.kind != "internal_error", repr(result.error.cause)
    return result.error


def cli(*args, cwd, stdin="", env=None):
    """Run `python -m submilli` in `cwd`, with its state directory below it."""
    own = {"SUBMILLI_HOME": str(Path(cwd, ".home")), "PYTHONPATH": str(REPOSITORY)}
    done = subprocess.run(
        [sys.executable, "-m", "submilli", *map(str, args)],
        cwd=cwd,
        input=stdin,
        env={**os.environ, **own, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
