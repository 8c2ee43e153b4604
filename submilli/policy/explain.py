"""For the operator: which rule decides a call, and why each one before it did not."""

import json
from collections.abc import Iterator, Mapping

from attrs import frozen

from submilli.policy.binding import bind_variables
from submilli.policy.blueprint import MAIN, NOTHING, Blueprint, Rule, Vfs
from submilli.policy.calls import Call
from submilli.policy.contexts import PATH_FIELDS, Context
from submilli.policy.filters.predicates import MISSING, build, look_up
from submilli.policy.filters.tree import Comparison, Expression, Not
from submilli.policy.gate import NEVER_FOR_MAIN, Gate, index_rules
from submilli.policy.references import fill_vfs
from submilli.policy.secrets import Secrets

_LEAVES_ALONE = ("fs.read", "fs.stat", "fs.list")


@frozen
class Explanation:
    """`action` is decided by `rule`, or by a `refusal` that no rule overrides, or by the default.

    `passed_over` has the earlier rules for the capability, each with the reasons it did not match.
    """

    context: Context
    action: str
    rule: Rule | None = None
    refusal: str | None = None
    passed_over: tuple[tuple[Rule, tuple[str, ...]], ...] = ()


def explain(
    blueprint: Blueprint,
    capability: str,
    context: Context,
    *,
    caller: str = MAIN,
    variables: Mapping[str, str] = NOTHING,
) -> Explanation:
    """Decide a call as a run would, without asking anyone. Raises `SessionError` as `open` does."""
    bound = bind_variables(blueprint.variables, variables)
    vfs = fill_vfs(blueprint.vfs, bound)
    gate = Gate(blueprint, index_rules(blueprint), bound, Secrets({}, None), vfs.cwd, None, None)
    context = dict(context)
    refusal = gate.violation(caller, capability, context) or _read_only(vfs, capability, context)
    if refusal:
        return Explanation(context, "deny", refusal=refusal)
    decider = gate.first_match(caller, capability, context)
    passed_over = tuple(
        (rule, tuple(_reasons(rule.filter.tree, False, context, bound)))
        for rule in blueprint.rules_for(caller, capability)
        if rule.filter and (decider is None or rule.index < decider.index)
    )
    default = "allow" if blueprint.default == "allow" else "deny"
    return Explanation(context, decider.action if decider else default, decider, None, passed_over)


def allowing_lines(call: Call) -> str:
    """The lines of a Blueprint that would allow a denied call, or `""` if none would."""
    from submilli.policy.editing import block_yaml, rule_data

    if call.source != "policy" or (call.caller == MAIN and call.capability in NEVER_FOR_MAIN):
        return ""
    names = ("host", "remote", "model", "tool", "name")
    chosen = [name for name in names if name in call.context][:1]
    tests = [
        f"{name} == {json.dumps(value, ensure_ascii=False)}"
        for name in chosen or PATH_FIELDS.get(call.capability, ())
        if isinstance(value := call.context[name], str)
        and value.isprintable()
        and "${" not in value
    ]
    rule = rule_data(call.capability, "allow", " and ".join(tests) or None)
    return block_yaml({"permissions": {call.caller: [rule]}})


def _read_only(vfs: Vfs, capability: str, context: Context) -> str | None:
    """What the Blueprint itself makes read-only. The embedder's volumes may add to it."""
    changed = () if capability in _LEAVES_ALONE else PATH_FIELDS.get(capability, ())
    for name in ("to",) if capability == "fs.copy" else changed:
        path = context[name]
        mount = next((each for each in vfs.mounts if f"{path}/".startswith(f"{each.path}/")), None)
        if (mount or vfs).access == "read_only":
            return f"{path} is in the read-only {f'mount {mount.path}' if mount else 'root'}"
    return None


def _reasons(
    tree: Expression, outcome: bool, context: Context, variables: Mapping[str, str]
) -> Iterator[str]:
    """The comparisons that give `tree` its `outcome`, with the values that they met."""
    if isinstance(tree, Not):
        yield from _reasons(tree.operand, not outcome, context, variables)
    elif isinstance(tree, Comparison):
        value = look_up(context, tree.field)
        facts = [f"{'.'.join(tree.field)} is {'missing' if value is MISSING else _shown(value)}"]
        for name in tree.variables:
            facts.append(
                f"vars.{name} is {_shown(variables[name]) if name in variables else 'unbound'}"
            )
        yield f"`{tree.text}` is {_shown(outcome)}: {', '.join(facts)}"
    else:
        for operand in tree.operands:
            if build(operand)(context, variables) == outcome:
                yield from _reasons(operand, outcome, context, variables)


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=repr)
