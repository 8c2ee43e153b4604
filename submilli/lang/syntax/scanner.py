"""Cuts the whole text into tokens, and links each opening bracket to its mate.

Scanning stops at the first thing that cannot be part of a program. Its error waits until the
parser gets that far, so that an earlier mistake is reported first.
"""

import re
from collections.abc import Callable
from itertools import islice

from submilli.lang.syntax import problems
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.problems import Problem
from submilli.lang.syntax.source import Source
from submilli.lang.syntax.tokens import END, KINDS, NAMES, Token
from submilli.lang.utf16 import to_units

BATCH = 256
"""How many tokens are handled between two ticks."""
_LOOKAHEAD = 5

_COMMENT = r"/(?:/[^\n\u2028\u2029]*|\*.*?\*/)"
# Anything outside ASCII counts as a letter here. Such names are examined afterwards.
_WORD = r"[^\x00-#%-/:-@\[-^`{-\x7f\s\ufeff]+"
_TOKEN = re.compile(
    rf"""[\s\ufeff]*(?:{_COMMENT}[\s\ufeff]*)*+(?:
      ([(),;:\[\]{{}}])
    | ((?![0-9]){_WORD})
    | (\.\#?(?![0-9]){_WORD})
    | (0[xXbBoO]\w*|(?:[0-9][0-9_]*\.?|\.(?=[0-9]))[0-9_]*(?:[eE][-+]?[0-9])?\w*)
    | ("[^"\\\n]*(?:\\.[^"\\\n]*)*+"|'[^'\\\n]*(?:\\.[^'\\\n]*)*+')
    | (\#(?![0-9]){_WORD})
    | (=>|[=!]==?|\+\+|--|\.\.\.|\?\.(?![0-9])|/\*
        |(?:>>?>?|<<?|\*\*?|&&?|\|\|?|\?\?|[-+/%^])=?|.|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_KIND_OF_GROUP = ("", "", "NAME", "MEMBER", "NUMBER", "STRING", "PRIVATE_NAME", "INVALID")
_NAME_GROUPS = (2, 3, 6)

# These are needed less often, so `re` compiles them on first use.
_TEMPLATE_TEXT = r"(?s)[^`\\$]*(?:(?:\\.|\$(?!\{))[^`\\$]*)*+(`|\$\{)?"
_REGEX = r"/(?:[^\\/\[\n]|\\.|\[(?:[^\\\]\n]|\\.)*+\])++/\w*"

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_IN_CONTEXT = frozenset({*"()[]{}`/.", "/=", "?.", "INVALID", END})
_OPERAND_ENDS = NAMES | {
    *("MEMBER", "OPTIONAL_MEMBER", "NUMBER", "STRING", "CONSTANT", "REGEX", "TEMPLATE"),
    *("TEMPLATE_TAIL", "UPDATE", "]", ")", "this"),
}


class Scanner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens: list[Token] = []
        """Ends with several `END` tokens, so that looking ahead needs no bounds check."""
        self.count = 0
        self.error: Diagnostic | None = None
        self._open: list[int] = []
        self._last_closed = 0

    def scan(self, tick: Callable[[int], None] | None) -> None:
        text, tokens = self.source.text, self.tokens
        position = len(text.partition("\n")[0]) if text.startswith("#!") else 0
        while not tokens or tokens[-1].type != END:
            position = self._scan_batch(position)
            if len(tokens) - self.count >= BATCH or tokens[-1].type == END:
                if tick is not None:
                    tick(len(tokens) - self.count)
                self.count = len(tokens)
        tokens += [tokens[-1]] * _LOOKAHEAD

    def _scan_batch(self, end: int) -> int:
        """Scans on from `end`, and says how far it got."""
        text, tokens, opened = self.source.text, self.tokens, self._open
        for match in islice(_TOKEN.finditer(text, end), BATCH):
            group: int = match.lastindex  # type: ignore[assignment]
            previous_end = end
            start, end = match.span(group)
            word = match[group]
            kind = KINDS.get(word) or _KIND_OF_GROUP[group]
            token = Token(kind, word, start, end)
            if start != previous_end and (gap := text[previous_end:start]) != " ":
                token.newline = "\n" in gap or "\u2028" in gap or "\u2029" in gap
                if "/**" in gap:
                    token.doc = _doc_comment(text, previous_end, start)
            tokens.append(token)
            if kind in _IN_CONTEXT:
                if kind in _CLOSERS and len(opened) < problems.MAX_NESTING:
                    opened.append(len(tokens) - 1)
                elif opened and kind == _CLOSERS.get(tokens[opened[-1]].type):
                    self._last_closed = opener = opened.pop()
                    tokens[opener].mate = len(tokens) - 1
                else:
                    self._finish(token)
                    return token.end
            elif not word.isascii() and group in _NAME_GROUPS and not self._check_name(token):
                break
        return end

    def _finish(self, token: Token) -> None:
        """Completes a token whose meaning or extent depends on those around it."""
        kind = token.type
        if kind in ")]}":
            self._resume_template(token)
        elif kind in _CLOSERS:
            self._push(token)
        elif kind == "`":
            self._template_piece(token, "TEMPLATE", "TEMPLATE_HEAD")
        elif kind in ("/", "/="):
            self._slash(token)
        elif kind in (".", "?."):
            self._member(token)
        elif kind == "INVALID":
            self._invalid(token)

    def _push(self, token: Token) -> None:
        if len(self._open) >= problems.MAX_NESTING:
            raise CompileError([problems.NESTED_TOO_DEEPLY.at(self.source, token.start, token.end)])
        self._open.append(len(self.tokens) - 1)

    def _resume_template(self, token: Token) -> None:
        """A closing bracket with no mate ends a `${`, or else the grammar will refuse it."""
        if token.type == "}" and self._open and self.tokens[self._open[-1]].type not in _CLOSERS:
            self.tokens[self._open.pop()].mate = len(self.tokens) - 1
            self._template_piece(token, "TEMPLATE_TAIL", "TEMPLATE_MIDDLE")
        else:
            self._stop(token)

    def _template_piece(self, token: Token, if_last: str, if_more: str) -> None:
        text = self.source.text
        match = re.compile(_TEMPLATE_TEXT).match(text, token.end)
        if text.startswith("```", token.start) and (token.newline or token is self.tokens[0]):
            self._fail(token, problems.CODE_FENCE)
        elif match is None or match[1] is None:
            self._fail(token, problems.OPEN_TEMPLATE)
        else:
            token.text = text[token.end : match.start(1)]
            token.end = match.end()
            token.type = if_last if match[1] == "`" else if_more
            if token.type == if_more:
                self._push(token)

    def _slash(self, token: Token) -> None:
        if self._follows_operand():
            token.type = "BINARY" if token.type == "/" else "ASSIGN"
        elif match := re.compile(_REGEX).match(self.source.text, token.start):
            token.type, token.text, token.end = "REGEX", match[0], match.end()
        else:
            self._fail(token, problems.OPEN_REGEX)

    def _follows_operand(self) -> bool:
        tokens = self.tokens
        index = len(tokens) - 2
        while index >= 0 and tokens[index].type == "!" and not tokens[index].newline:
            index -= 1  # `x! / 2` divides, and `!/x/.test(s)` does not.
        if index < 0:
            return False
        before = tokens[index]
        if before.type == "of" and tokens[index - 1].type in _OPERAND_ENDS | {"}"}:
            return False
        if before.type == ")":
            return tokens[self._last_closed - 1].type not in ("if", "while", "for")
        return before.type in _OPERAND_ENDS

    def _member(self, token: Token) -> None:
        """Joins `?.`, or a `.` with space after it, to the name that follows."""
        match = _TOKEN.match(self.source.text, token.end)
        if match and (name := match[2] or match[6]):
            token.type = "MEMBER" if token.type == "." else "OPTIONAL_MEMBER"
            token.text, token.end = "." + name, match.end()
            self._check_name(token)

    def _check_name(self, token: Token) -> bool:
        if token.text.isascii():
            return True
        name = token.text.lstrip(".#")
        for offset, char in enumerate(name):
            probe = "_" + char if offset else char
            if not probe.isidentifier() and char != "$" and probe[1:] not in ("\u200c", "\u200d"):
                token.start = token.end - len(name) + offset
                token.text, token.end = char, token.start + 1
                self._invalid(token)
                return False
        token.text = to_units(token.text)
        return True

    def _invalid(self, token: Token) -> None:
        char = token.text
        problem = {
            '"': problems.OPEN_STRING,
            "'": problems.OPEN_STRING,
            "/*": problems.OPEN_COMMENT,
            "@": problems.DECORATOR,
            "#": problems.HASH_COMMENT,
            **dict.fromkeys("“”‘’", problems.CURLY_QUOTE),
        }.get(char, problems.BAD_CHARACTER)
        code = f"U+{ord(char[0]):04X}"
        self._fail(token, problem, f"`{char}` ({code})" if char.isprintable() else code)

    def _fail(self, token: Token, problem: Problem, *details: object) -> None:
        self.error = problem.at(self.source, token.start, token.end, *details)
        token.type = "INVALID"
        self._stop(token)

    def _stop(self, token: Token) -> None:
        self.tokens.append(Token(END, "", token.end, token.end))


def _doc_comment(text: str, start: int, end: int) -> int | None:
    """The offset of the last `/** */` among the comments from `start` to `end`."""
    found = None
    for comment in re.compile(_COMMENT, re.DOTALL).finditer(text, start, end):
        if comment[0].startswith("/**") and comment[0] != "/**/":
            found = comment.start()
    return found
