"""Whether a Blueprint could allow a call of which only some fields are known."""

from submilli.policy.blueprint import MAIN, Blueprint
from submilli.policy.contexts import PATH_FIELDS, Context, normal_path
from submilli.policy.filters.predicates import build
from submilli.policy.filters.tree import Comparison, Expression, Not
from submilli.policy.gate import NEVER_FOR_MAIN


def can_allow(blueprint: Blueprint, caller: str, capability: str, known: Context) -> bool:
    """False only if it is denied for all variables, approvals and values of the other fields."""
    if caller == MAIN and capability in NEVER_FOR_MAIN:
        return False
    paths = PATH_FIELDS.get(capability, ())
    known = {
        name: value
        for name, value in known.items()
        if name not in paths or value == normal_path(value, "/")
    }
    for rule in blueprint.rules_for(caller, capability):
        matches = _outcome(rule.filter.tree, known) if rule.filter else True
        if matches or (matches is None and rule.action != "deny"):
            return rule.action != "deny"
    return blueprint.default == "allow"


def _outcome(tree: Expression, known: Context) -> bool | None:
    """`None` if it depends on what is not known."""
    if isinstance(tree, Comparison):
        return build(tree)(known, {}) if tree.field[0] in known and not tree.variables else None
    if isinstance(tree, Not):
        inner = _outcome(tree.operand, known)
        return None if inner is None else not inner
    outcomes = {_outcome(operand, known) for operand in tree.operands}
    decisive = tree.keyword == "or"
    return decisive if decisive in outcomes else None if None in outcomes else not decisive
