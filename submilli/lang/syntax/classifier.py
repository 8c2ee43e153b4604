"""Feeds tokens to Lark's driver, deciding for each which terminal of the grammar it is.

The same text means different things in different places: `{` opens a block or an object, `<` a
comparison or type arguments. So each token is classified only when the parser is about to take it,
by asking the table what could come next. Semicolons are inserted in the same way.
"""

from collections.abc import Callable
from typing import Any

from lark.parsers.lalr_analysis import Shift
from lark.parsers.lalr_parser_state import ParserState

from submilli.lang.syntax import lookahead, problems
from submilli.lang.syntax.context import Context, fail
from submilli.lang.syntax.readings import READINGS, Reading
from submilli.lang.syntax.scanner import BATCH
from submilli.lang.syntax.tokens import END, KINDS, Token

_SEMICOLON = "INSERTED_SEMICOLON"
_ENDED_BY_NEWLINE = ("return", "break", "continue")
_MAX_STACK = 12 * problems.MAX_NESTING
"""Bounds nesting that has no brackets, such as `a => b => ...`, and so the cost of `accepts`."""
_MAX_REFUSALS = 3

_PLANS: dict[str, dict[int, str | list[Reading]]] = {kind: {} for kind in READINGS}
"""For a kind of token in a state: its terminal, or the readings that are left to choose from."""


class Classifier:
    def __init__(self, tokens: list[Token], driver: ParserState[int], context: Context) -> None:
        self.tokens = tokens
        self.context = context
        self.angle_mates: dict[int, int | None] = {}
        self._feed: Callable[..., Any] = driver.feed_token
        self._states = driver.parse_conf.states
        self._stack = driver.state_stack

    def run(self, count: int, tick: Callable[[int], None] | None) -> Any:
        """Parses the first `count` tokens, of which the last is the end, and gives the result."""
        for start in range(0, count - 1, BATCH):
            if start and tick is not None:
                tick(0)
            if len(self._stack) > _MAX_STACK:
                fail(self.tokens[start], problems.NESTED_TOO_DEEPLY)
            self._feed_batch(start, min(start + BATCH, count - 1))
        if self.accepts(_SEMICOLON):
            self._insert_semicolon(count - 1)
        return self._feed(self.tokens[count - 1], True)

    def _feed_batch(self, start: int, stop: int) -> None:
        states, stack, feed = self._states, self._stack, self._feed
        for index, token in enumerate(self.tokens[start:stop], start):
            kind = token.type
            if (token.newline or kind == "}") and _SEMICOLON in states[stack[-1]]:
                self._end_statement_before(index)
            if kind in _PLANS:
                plan = _PLANS[kind].get(stack[-1])
                if type(plan) is not str:
                    self._feed_ambiguous(index)
                    continue
                token.type = plan
            feed(token)

    def _feed_ambiguous(self, index: int) -> None:
        token = self.tokens[index]
        kind = token.type
        if kind in ("async", "await") and self._drop_asynchrony(index):
            return
        terminal = self._choose(index)
        while terminal == "TYPE_GT" and token.text != ">":
            # `A<B<C>>` and `A<B>= x`: only the first character closes the type.
            self._feed(Token(terminal, ">", token.start, token.start + 1))
            token.text, token.start = token.text[1:], token.start + 1
            token.type = KINDS[token.text]
            terminal = self._choose(index) if token.type in READINGS else token.type
        token.type = terminal or "UNEXPECTED"
        self._feed(token)

    def _choose(self, index: int) -> str | None:
        """The token's terminal. It has only been compared with the token's other readings."""
        kind, state = self.tokens[index].type, self._stack[-1]
        plan = _PLANS[kind].get(state)
        if plan is None:
            plan = _PLANS[kind][state] = self._plan(kind, self._states[state])
        if isinstance(plan, str):
            return plan
        for reading in plan:
            terminal, guard = reading
            if (guard is None or guard(self, index)) and (
                reading is plan[-1] or self.accepts(terminal)
            ):
                return terminal
        return None

    @staticmethod
    def _plan(kind: str, row: dict[str, Any]) -> str | list[Reading]:
        readings = [reading for reading in READINGS[kind] if reading[0] in row]
        if not readings or kind in ("GREATER", "async", "await"):
            return readings
        terminal, guard = readings[0]
        settled = guard is None and (len(readings) == 1 or row[terminal][0] is Shift)
        return terminal if settled else readings

    def accepts(self, *terminals: str) -> bool:
        """Whether the parser could take these terminals next.

        Being in the current row is not enough, since LALR merges the look-aheads of like states.
        So this replays the reductions, on top of the real stack and without touching it.
        """
        states, stack = self._states, self._stack
        height = len(stack)
        pushed: list[int] = []
        for terminal in terminals:
            while True:
                action = states[pushed[-1] if pushed else stack[height - 1]].get(terminal)
                if action is None:
                    return False
                if action[0] is Shift:
                    pushed.append(action[1])
                    break
                kept = len(pushed) - len(action[1].expansion)
                if kept < 0:
                    height += kept
                    kept = 0
                del pushed[kept:]
                below = pushed[-1] if pushed else stack[height - 1]
                pushed.append(states[below][action[1].origin.name][1])
        return True

    def _end_statement_before(self, index: int) -> None:
        """https://tc39.es/ecma262/#sec-automatic-semicolon-insertion"""
        kind, previous = self.tokens[index].type, self.tokens[index - 1].type
        if previous == ";":
            return
        if previous not in _ENDED_BY_NEWLINE or kind == ";":
            terminal = self._choose(index) if kind in READINGS else kind
            if terminal is not None and self.accepts(terminal):
                return
        if self.accepts(_SEMICOLON):
            self._insert_semicolon(index)

    def _insert_semicolon(self, index: int) -> None:
        end = self.tokens[index - 1].end
        self._feed(Token(_SEMICOLON, "", end, end))

    def _drop_asynchrony(self, index: int) -> bool:
        """Notes an `async` or `await` as an error, and goes on as if it were not there."""
        token, following = self.tokens[index : index + 2]
        if token.type == "async":
            if not lookahead.is_async_marker(self, index):
                return False
        elif self.accepts("RESERVED") or following.type in (END, "=", ":", ";", ")", ","):
            return False
        problem = problems.ASYNC if token.type == "async" else problems.AWAIT
        refusals = self.context.refusals
        if len(refusals) < _MAX_REFUSALS:
            refusals.append(problem.at(self.context.source, token.start, token.end))
        following.newline, following.doc = token.newline, token.doc
        return True
