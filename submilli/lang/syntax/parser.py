"""Source text to a tree: scan, classify each token, and build nodes as Lark's driver reduces.

A tree that comes out has none of JavaScript's early errors that `problems` lists, and is within the
limits stated there. Anything else raises `CompileError`. Parsing takes time linear in the text.
"""

from collections.abc import Callable

from lark.exceptions import UnexpectedToken
from lark.parsers.lalr_parser_state import ParserState

from submilli.lang.syntax import problems
from submilli.lang.syntax.classifier import Classifier
from submilli.lang.syntax.context import Context, current, fail
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.nodes import Module
from submilli.lang.syntax.nodes.base import deepest
from submilli.lang.syntax.rules import BUILDERS
from submilli.lang.syntax.scanner import Scanner
from submilli.lang.syntax.source import Source
from submilli.lang.syntax.table import load_table

_MAX_NODES_PER_TOKEN = 2
# Loaded on import, so that threads cannot race to it: two builds number their states differently.
_TABLE = load_table(BUILDERS)


def parse(
    source: Source, tick: Callable[[int], None] | None = None, *, ambient: bool = False
) -> Module:
    """Parses a module, or a declaration file if `ambient` or if its name ends in `.d.ts`.

    `tick` is called every few hundred tokens with how many new ones were read, which may be none.
    It may raise to stop the parse.
    """
    scanner = Scanner(source)
    scanner.scan(tick)
    driver = ParserState(_TABLE, lexer=None)  # type: ignore[arg-type]
    context = Context(source, ambient or source.name.endswith(".d.ts"), driver.value_stack)
    classifier = Classifier(scanner.tokens, driver, context)
    outer = current.set(context)
    try:
        body = classifier.run(scanner.count, tick) or []
        for node, problem in context.unsettled.items():
            fail(node, problem, source.text[node.start : node.end])
        module = Module(0, len(source.text), body, scanner.count, context.refusals)
        _check_depth(module)
        return module
    except UnexpectedToken as error:
        from submilli.lang.syntax.unexpected import explain

        diagnostic = explain(error.token, scanner, classifier)
        raise CompileError([*context.refusals, diagnostic]) from None
    finally:
        current.reset(outer)


def _check_depth(module: Module) -> None:
    """A chain such as `a + b + ...` keeps the parser's stack flat, and still deepens the tree."""
    if module.token_count * _MAX_NODES_PER_TOKEN > problems.MAX_TREE_DEPTH:
        depth, node = deepest(module)
        if depth > problems.MAX_TREE_DEPTH:
            fail(node, problems.CHAIN_TOO_LONG)
