"""Why an import is refused, and what to write instead."""

from __future__ import annotations

from collections.abc import Sequence

from submilli import stdlib
from submilli.lang.check import ImportRefused
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.values.errors import shorten
from submilli.suggestions import nearest

_SUBSTITUTES = {
    "fs fs-extra graceful-fs readline": 'import "submilli:fs" for files',
    "http https net axios node-fetch got undici ky request superagent": (
        'import "submilli:http" for requests; its calls return their result directly'
    ),
    "crypto crypto-js": 'import "submilli:crypto" for hashes and random bytes',
    "uuid nanoid": 'import "submilli:uuid" for identifiers',
    "url querystring qs": 'import "submilli:url", or use the global `URL`',
    "glob fast-glob globby diff": 'import "submilli:code" for globs, searches and diffs',
    "simple-git isomorphic-git": 'import "submilli:git" for repositories',
    "openai @anthropic-ai/sdk": 'import "submilli:llm" for model calls',
    "moment dayjs date-fns luxon @js-temporal/polyfill": "use the globals `Temporal` and `Date`",
    "lodash lodash-es underscore ramda": "use the members of `Array`, `Object`, `Map` and `Set`",
    "zod ajv joi yup": "declare a type: `value as T` checks the value against it at run time",
    "path": 'paths are strings with `/` between their parts: use `split("/")` and templates',
    "assert": "use the global `assert(condition, message)`",
    "buffer": "use `Uint8Array`, `TextEncoder` and `TextDecoder`",
    "csv csv-parse papaparse": 'read the text with "submilli:fs" and split it yourself',
    "child_process os process worker_threads": "a program cannot reach the host or its processes",
}


def unlisted(specifier: str, available: Sequence[str]) -> ImportRefused:
    if specifier.startswith((".", "/")):
        message = f"cannot import {_quoted(specifier)}: a program is a single module"
        return ImportRefused(message, "put that code in this file")
    reason = "the Blueprint does not provide it (see its `packages:` and `mcp:`)"
    return _outside(specifier, available, reason)


def not_a_dependency(specifier: str, available: Sequence[str]) -> ImportRefused:
    return _outside(specifier, available, "it is not among this Package's dependencies")


def _outside(specifier: str, available: Sequence[str], reason: str) -> ImportRefused:
    substitute = _substitute(specifier.removeprefix("node:"))
    if substitute or not specifier.startswith("@"):
        reason = "npm packages and Node modules are not available"
    if not substitute and stdlib.PREFIX + specifier in stdlib.NAMES:
        substitute = f'import "{stdlib.PREFIX}{specifier}"'
    advice = substitute or _choices(specifier, [*available, *_everyday_modules()])
    return ImportRefused(f"cannot import {_quoted(specifier)}: {reason}", advice)


def unknown_module(name: str) -> ImportRefused:
    advice = _substitute(name.removeprefix(stdlib.PREFIX)) or _choices(name, _everyday_modules())
    return ImportRefused(f"there is no module {_quoted(name)}", advice)


def unknown_file(specifier: str, modules: Sequence[str]) -> ImportRefused:
    advice = _choices(specifier, [f"./{module}" for module in modules])
    return ImportRefused(f"this Package has no module {_quoted(specifier)}", advice)


def no_git() -> ImportRefused:
    return ImportRefused(
        'cannot import "submilli:git": the Blueprint has no `git` block',
        "the operator enables Git by adding `git:` with an `identity` to the Blueprint",
    )


def not_testing() -> ImportRefused:
    return ImportRefused(
        '"submilli:test" is available only to test files, under `submilli build test`',
        "use the global `assert(condition, message)`",
    )


def cycle(chain: Sequence[str]) -> ImportRefused:
    message = f"these imports form a cycle: {' -> '.join(chain)}"
    return ImportRefused(message, "move what they share into a module of its own")


def broken(name: str, error: CompileError) -> ImportRefused:
    return ImportRefused(
        f"the Package {name} does not compile", f"its author must fix it\n\n{error}"
    )


def _substitute(name: str) -> str | None:
    wanted = {name, name.partition("/")[0]}
    return next((text for names, text in _SUBSTITUTES.items() if wanted & {*names.split()}), None)


def _everyday_modules() -> list[str]:
    return [name for name in stdlib.NAMES if name != "submilli:test"]


def _choices(name: str, known: Sequence[str]) -> str:
    if guess := nearest(name, known, likeness=0.85):
        return f'did you mean "{guess}"?'
    return f"these can be imported: {', '.join(known)}"


def _quoted(specifier: str) -> str:
    return f'"{shorten(specifier, 120)}"'
