"""Has Lark turn the grammar into an LALR table, and puts the table into plain data."""

from collections.abc import Iterable
from sys import intern
from typing import Any

from lark import Lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift

Row = dict[str, int | Rule]
"""For each symbol, the state to go to or the rule to reduce by."""


def build_table(grammar: str) -> dict[str, Any]:
    """The table in a form that `marshal` takes. See `table.load_table` for its parts."""
    lark = Lark(grammar, parser="lalr", lexer="basic", keep_all_tokens=True)
    configuration = lark.parse_interactive("").parser_state.parse_conf
    rows: dict[int, Row] = {
        state: {symbol: target for symbol, (_, target) in row.items()}
        for state, row in configuration.states.items()
    }
    merged, numbers = _skip_pass_through_rules(rows, configuration.start_state)

    names = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    names |= {rule.origin.name: f"<{rule.origin.name}>" for rule in lark.rules}

    def spelled(symbol: str) -> str:
        """Interned, as the kinds of tokens are, so that a look-up compares no text."""
        return intern(names.get(symbol) or str(symbol))

    rules = {rule: number for number, rule in enumerate(lark.rules) if not _passes_through(rule)}
    actions: dict[int | Rule, list[object]] = {n: [str(Shift), n] for n in range(len(merged))}
    actions |= {rule: [None, number] for rule, number in rules.items()}
    return {
        "states": [
            {spelled(symbol): actions[target] for symbol, target in row.items()} for row in merged
        ],
        "end": numbers[(configuration.end_state,)],
        "shifts": [actions[state] for state in range(len(merged))],
        "reductions": [
            (
                actions[rule],
                spelled(rule.origin.name),
                len(rule.expansion),
                str(rule.alias),
                _gaps(rule),
            )
            for rule in rules
        ],
    }


def _gaps(rule: Rule) -> list[int]:
    """Where a rule's absent `[parts]` would be."""
    return [place for place, absent in enumerate(rule.options.empty_indices) if absent]


def _passes_through(action: int | Rule) -> bool:
    return isinstance(action, Rule) and action.alias is None


def _skip_pass_through_rules(
    rows: dict[int, Row], start: int
) -> tuple[list[Row], dict[tuple[int, ...], int]]:
    """An equivalent table that never reduces by a rule such as `unary: postfix`.

    Those would be most of all reductions, and build nothing. Each new state stands for an old one
    together with all those that such rules lead to, and does at once what the last of them would.
    State 0 is the start.
    """
    numbers: dict[tuple[int, ...], int] = {(start,): 0}
    groups: list[tuple[int, ...]] = [(start,)]
    merged = []
    for group in groups:  # Grows as new groups are reached.
        row = _union(rows[state] for state in group)
        result = dict(row)
        for symbol, target in row.items():
            if isinstance(target, int):
                reached = _reached_from(target, row, rows)
                if reached not in numbers:
                    numbers[reached] = len(groups)
                    groups.append(reached)
                result[symbol] = numbers[reached]
        merged.append(result)
    return merged, numbers


def _reached_from(state: int, below: Row, rows: dict[int, Row]) -> tuple[int, ...]:
    """`state`, then each state that can replace it on the stack by pass-through rules alone."""
    reached = [state]
    for current in reached:
        for origin in _pass_through_origins(rows[current]):
            target = below[origin]
            if isinstance(target, int) and target not in reached:
                reached.append(target)
    return tuple(reached)


def _pass_through_origins(row: Row) -> list[str]:
    rules = (action for action in row.values() if isinstance(action, Rule))
    return sorted({rule.origin.name for rule in rules if rule.alias is None})


def _union(rows: Iterable[Row]) -> Row:
    """The rows' real actions. Where two have one for a symbol, the earlier row would act first."""
    union: Row = {}
    for row in rows:
        for symbol, action in row.items():
            if not _passes_through(action):
                union.setdefault(symbol, action)
    return union
