"""Checking a whole module."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.checked import CheckedModule
from submilli.lang.check.code import absence, imports, statements
from submilli.lang.check.code.body import Body
from submilli.lang.check.code.checker import Checker, RecordingChecker
from submilli.lang.check.output.erasure import Eraser
from submilli.lang.check.scopes import Realm, Scope
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem import members
from submilli.lang.check.typesystem.generics import CircularAlias
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import Type
from submilli.lang.check.typesystem.signature import function_type
from submilli.lang.check.typesystem.work import TooComplex, Work
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic

if TYPE_CHECKING:
    from submilli.lang.check.ambient import Ambient
    from submilli.lang.syntax.source import Source

MAX_ERRORS = 20
_STEPS_PER_TOKEN = 40


def check_module(
    tree: ast.Module,
    source: Source,
    ambient: Ambient,
    importer: imports.Importer,
    *,
    program: bool,
    tick: Callable[[int], None] | None = None,
    record: bool = False,
) -> CheckedModule:
    """Raises `CompileError`. A `program` needs a `main`, and nothing imports it.

    `tick` is told of the fuel used as the check goes on, and may raise to stop it. With `record`,
    the interface keeps the type of each expression, function and top-level variable.
    """
    loaded = imports.load(tree, importer)
    realm = Realm(source.name, source, Home(shared=not program))
    work = Work(ambient, tick, _STEPS_PER_TOKEN * tree.token_count)
    kind = RecordingChecker if record else Checker
    c = realm.checker = kind(tree, Scope(ambient.scope, realm), work)
    try:
        return work.run(_check, c, tree, loaded, ambient, program)
    except (TooComplex, CircularAlias) as error:
        problem = messages.TOO_COMPLEX if isinstance(error, TooComplex) else messages.CIRCULAR_TYPE
        raise CompileError([problem.at(source, c.at.start, c.at.end)]) from None


def _check(
    c: Checker, tree: ast.Module, loaded: imports.Loaded, ambient: Ambient, program: bool
) -> CheckedModule:
    linkage = imports.Linkage(tree, c.scope, loaded)
    linkage.bind_imports()
    statements.function_body(c, tree.body)
    if program:
        _check_main(c, tree)
    interface = linkage.interface(ambient)
    errors = [*tree.refusals, *_finish_all(c), *c.declaration_errors]
    if errors:
        raise CompileError(_in_order(errors))
    if isinstance(c, RecordingChecker):
        interface.recorded = _recorded(c, tree)
    eraser = Eraser()
    checks = {node: eraser.shape(type) for node, type in c.checks.items()}
    checked = CheckedModule(c.realm.source, tree, interface, checks, c.type_arguments)
    if not program:
        # Other threads will share these types, so none may be left with code to check.
        c.type_arguments, c.recorded = {}, {}
        for body in c.bodies:
            body.finish()
    return checked


def _recorded(c: Checker, tree: ast.Module) -> dict[ast.Expr, Type]:
    for (function, scope), body in c.definitions.items():
        c.recorded[function] = function_type(body.signature, c.home, scope.free)
    for function, body in c.callbacks.items():
        c.recorded[function] = body.type
    for node in tree.body:
        for each in node.declarators if isinstance(node, ast.VariableDeclaration) else ():
            for name in ast.bound_names(each.target):
                c.recorded[name] = c.scope.values[name.name].type
    return c.recorded


def _finish_all(c: Checker) -> list[Diagnostic]:
    """Check the functions that nothing has needed so far, and gather the errors of all."""
    errors: list[Diagnostic] = []
    bodies = [c.body]
    seen = set(bodies)
    for body in bodies:
        body.finish()
        tests = []
        for finding in body.log:
            if isinstance(finding, Diagnostic):
                errors.append(finding)
            elif not isinstance(finding, Body):
                tests.append(finding)
            elif finding not in seen:
                seen.add(finding)
                bodies.append(finding)
        if tests:
            errors += absence.mistakes(tests)
    for job in c.postponed:
        job()
    return errors


def _in_order(errors: list[Diagnostic]) -> list[Diagnostic]:
    """By place, one for each. What `tsc` also finds comes first."""
    distinct: dict[tuple[int, str], Diagnostic] = {}
    for error in errors:
        distinct.setdefault((error.start, error.code), error)
    last = (messages.WRONG_ABSENT.code, messages.NO_MAIN.code)
    return sorted(distinct.values(), key=lambda e: (e.code in last, e.start))[:MAX_ERRORS]


def _check_main(c: Checker, tree: ast.Module) -> None:
    main = c.scope.values.get("main")
    if main is None:
        c.report_at(messages.NO_MAIN, 0, 0)
        return
    calls = members.members_of(main.type).calls
    if not main.type.flags & F.ANY and (not calls or calls[0].required):
        origin = calls[0].origin if calls else None
        c.report(messages.BAD_MAIN, origin.node if origin else tree)
