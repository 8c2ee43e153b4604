"""Source text to a tree: scan, classify each token, and build nodes as Lark's driver reduces.

A tree that comes out has none of JavaScript's early errors that `problems` lists, and is within the
limits stated there. Anything else raises `CompileError`. Parsing takes time linear in the text.
"""

from collections.abc import Callable
from functools import cache

from lark.exceptions import UnexpectedToken
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from submilli.lang.syntax.classifier import Classifier
from submilli.lang.syntax.context import Context, current, fail
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.nodes import Module
from submilli.lang.syntax.rules import BUILDERS
from submilli.lang.syntax.scanner import Scanner
from submilli.lang.syntax.source import Source
from submilli.lang.syntax.table import load_table


def parse(
    source: Source, tick: Callable[[int], None] | None = None, *, ambient: bool = False
) -> Module:
    """Parses a module, or a declaration file if `ambient` or if its name ends in `.d.ts`.

    `tick` is called every few hundred tokens with how many new ones were read, which may be none.
    It may raise to stop the parse.
    """
    scanner = Scanner(source)
    scanner.scan(tick)
    driver = ParserState(_table(), lexer=None)  # type: ignore[arg-type]
    context = Context(source, ambient or source.name.endswith(".d.ts"), driver.value_stack)
    classifier = Classifier(scanner.tokens, driver, context)
    outer = current.set(context)
    try:
        body = classifier.run(scanner.count, tick) or []
        for node, problem in context.unsettled.items():
            fail(node, problem, source.text[node.start : node.end])
        return Module(0, len(source.text), body, 2 * scanner.count, scanner.count, context.refusals)
    except UnexpectedToken as error:
        from submilli.lang.syntax.unexpected import explain

        diagnostic = explain(error.token, scanner, classifier)
        raise CompileError([*context.refusals, diagnostic]) from None
    finally:
        current.reset(outer)


@cache
def _table() -> ParseConf[int]:
    return load_table(BUILDERS)
