"""Explains a token that the grammar cannot take: what was expected, or which habit it shows."""

from collections.abc import Iterator

from submilli.lang.syntax import problems
from submilli.lang.syntax.classifier import Classifier
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.problems import Problem
from submilli.lang.syntax.scanner import Scanner
from submilli.lang.syntax.source import Source
from submilli.lang.syntax.tokens import END, KINDS, NAMES, WORDS, Token

# A terminal that only one sort of construct starts with, and that sort's name.
_CONSTRUCTS = (
    ("debugger", "a statement"),
    ("REGEX", "an expression"),
    ("keyof", "a type"),
    ("RESERVED", "a name"),
    ("NAME", "a name"),
    ("STRING", "a string"),
)
_CLOSERS = (",", ")", "]", "}", "TYPE_GT", "TEMPLATE_TAIL", ":", "=>", "BODY_OPEN")
_KEYWORDS = ("from", "while", "of", "case")
_CONTINUATIONS = ("=", "(", "{", "?", "as", "MEMBER")
_SPELLINGS = {"TYPE_GT": ">", "TEMPLATE_TAIL": "}", "BODY_OPEN": "{", "MEMBER": "."}
_OPENERS = ("(", "[", "{")
_MAX_QUOTED = 30

# Words of other languages, and how TypeScript says the same.
_FOREIGN_WORDS = {
    "and": "`&&`",
    "or": "`||`",
    "not": "`!`",
    "def": "`function`",
    "elif": "`else if`",
    "lambda": "an arrow, `(x) => ...`,",
}


def explain(token: Token, scanner: Scanner, parse: Classifier) -> Diagnostic:
    if token.type == "INVALID" and scanner.error:
        return scanner.error
    source, tokens = scanner.source, scanner.tokens
    index = tokens.index(token)
    before = tokens[index - 1] if index else token
    if habit := _habit(tokens, index, parse):
        problem, place = habit
        return problem.at(source, place.start, place.end, place.text)

    problem = problems.OBJECT_AS_BLOCK if _is_object_body(token, parse) else problems.UNEXPECTED
    # At the end of the text there is no line to show, so point just past the last token.
    start, end = (before.end, before.end) if token.type == END else (token.start, token.end)
    diagnostic = problem.at(source, start, end, _expected(parse), _found(token, source))
    for word in (token.text, before.text):
        if word in _FOREIGN_WORDS:
            diagnostic.help = f"write {_FOREIGN_WORDS[word]} for `{word}`"
    if token.type in (END, ")", "]", "}", ";") or token.newline:
        diagnostic.notes = list(_unclosed_bracket(parse, source))
    return diagnostic


def _habit(tokens: list[Token], index: int, parse: Classifier) -> tuple[Problem, Token] | None:
    """The known mistake or unsupported construct that ends at this token, and where it starts."""
    token = tokens[index]
    second_last, last = tokens[index - 2], tokens[index - 1]
    match second_last.text, last.text, token.text:
        case _, _, "yield" if not parse.accepts("NAME") or parse.accepts("REGEX"):
            return problems.GENERATOR, token
        case _, _, "*" if last.text == "function" or parse.accepts("MODIFIER"):
            return problems.GENERATOR, token
        case _, _, "with" | "assert" if last.type == "STRING" and not token.newline:
            return problems.IMPORT_ATTRIBUTES, token
        case _, _, "with" if tokens[index + 1].type == "(":
            return problems.WITH, token
        case (_, "import", ".meta"):
            return problems.IMPORT_META, last
        case (_, "import", "("):
            return problems.DYNAMIC_IMPORT, last
        case _, _, "import" if tokens[index + 1].text in ("(", ".meta"):
            is_call = tokens[index + 1].text == "("
            return problems.DYNAMIC_IMPORT if is_call else problems.IMPORT_META, token
        case "import", _, "=":
            return problems.IMPORT_EQUALS, second_last
        case _, "export", "=":
            return problems.EXPORT_EQUALS, last
        case _, "declare", "global" | "module":
            return problems.AMBIENT_BLOCK, token
        case _, "unique", "symbol":
            return problems.UNIQUE_SYMBOL, last
        case _, "module" | "using" | "accessor", _ if token.type == "NAME":
            by_word = {"module": problems.NAMESPACE, "using": problems.USING}
            return by_word.get(last.text, problems.AUTO_ACCESSOR), last
        case _, "const" | "let" | "var" | "function", _ if _in_class(last, token, parse):
            return problems.KEYWORD_IN_CLASS, last
        case _, _, "of" | "in" if parse.accepts(",", "NAME", "NON_NULL", ":"):
            return problems.TYPED_LOOP_VARIABLE, token
    return _reserved_as_name(token, tokens[index + 1], parse)


def _in_class(keyword: Token, name: Token, parse: Classifier) -> bool:
    return keyword.type == "RESERVED" and name.type == "NAME" and not parse.accepts(",")


def _reserved_as_name(
    token: Token, after: Token, parse: Classifier
) -> tuple[Problem, Token] | None:
    kind = KINDS.get(token.text)
    is_reserved = kind in WORDS and kind not in NAMES and not token.type.startswith("TEMPLATE")
    used_as_name = after.type in ("=", ":", ",", ")", ";", "?", "MEMBER", "of") or (
        after.type == "(" and not parse.accepts("REGEX")
    )
    if is_reserved and used_as_name and parse.accepts("NAME"):
        return problems.RESERVED_WORD, token
    return None


def _is_object_body(token: Token, parse: Classifier) -> bool:
    """`() => { a: 1, b: 2 }`, which reads as a block with a label until the second colon."""
    texts = [part.text for part in parse.context.stack if isinstance(part, Token)]
    tail = texts[len(texts) - texts[::-1].index("=>") :] if "=>" in texts else []
    return token.text == ":" and tail[:1] == ["{"] and "{" not in tail[1:] and len(tail) < 5


def _expected(parse: Classifier) -> str:
    for terminal, construct in _CONSTRUCTS:
        if parse.accepts(terminal):
            return f"{construct} or `}}`" if parse.accepts("}") else construct
    for group in ((";",), _CLOSERS + _KEYWORDS, _CONTINUATIONS):
        if marks := [_SPELLINGS.get(mark, mark) for mark in group if parse.accepts(mark)]:
            return " or ".join(f"`{mark}`" for mark in marks)
    return "a declaration"


def _found(token: Token, source: Source) -> str:
    if token.type == END:
        return "the end of the file"
    if token.type in ("TEMPLATE", "TEMPLATE_HEAD"):
        return "a template literal"
    if token.type in ("TEMPLATE_MIDDLE", "TEMPLATE_TAIL"):
        return "`}`"
    text = " ".join(source.text[token.start : token.end].split())
    return f"`{text[:_MAX_QUOTED]}...`" if len(text) > _MAX_QUOTED else f"`{text}`"


def _unclosed_bracket(parse: Classifier, source: Source) -> Iterator[str]:
    """A note on the innermost open bracket, if the scanner found no mate for it."""
    for part in reversed(parse.context.stack):
        if isinstance(part, Token) and part.text in _OPENERS:
            if part.mate < 0:
                yield f"the `{part.text}` on line {source.line(part.start)} is still open"
            return
