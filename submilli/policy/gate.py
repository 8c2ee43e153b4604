"""The one place where a run's calls are decided, recorded and audited.

`Gate.check` runs before every effect, so its common case (a few short values, allowed by a rule,
no audit sink) copies nothing and calls little. Everything else takes the longer road.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from submilli.policy.approvals import ApprovalRequest, Ask, seek_approval
from submilli.policy.blueprint import MAIN, NOTHING, Blueprint, Rule
from submilli.policy.calls import Call
from submilli.policy.contexts import (
    MAX_STRING,
    PATH_FIELDS,
    Context,
    Copier,
    is_finite,
    normal_path,
    shorten,
    small_copy,
)
from submilli.policy.errors import Denied
from submilli.policy.filters import Predicate
from submilli.policy.secrets import Secrets

if TYPE_CHECKING:
    from submilli.policy.audit import RunAudit

RuleIndex = Mapping[str, Mapping[str, list[tuple[Predicate, Rule]]]]
"""Caller, then capability, to the rules in order."""

# Capability, caller, line, decision, source, context, and whether that is already fit to report.
_Entry = tuple[str, str, int | None, str, str, Context, bool]

_CALLS_AT_EACH_END = 500
_COMPACT_AT = 3 * _CALLS_AT_EACH_END
_CALL_BUDGET = 4096
_MAX_FIELDS_NAMED = 20

NEVER_FOR_MAIN = {
    "secrets.get": "a program can never read a secret, and no rule can grant it: "
    "pass the secret's name to the Package that needs it",
    "variables.get": "a program can never read a variable, and no rule can grant it",
}
_GUARDED = frozenset((*PATH_FIELDS, *NEVER_FOR_MAIN))
_NOT_FINITE = "NaN and Infinity are never allowed in a checked value, and no rule can grant it"


def index_rules(blueprint: Blueprint) -> RuleIndex:
    index: dict[str, dict[str, list[tuple[Predicate, Rule]]]] = {}
    for caller, rules in blueprint.permissions.items():
        by_capability = index[caller] = {}
        for rule in rules:
            test = rule.filter.predicate if rule.filter else _always
            by_capability.setdefault(rule.capability, []).append((test, rule))
    return index


def _always(context: object, variables: object) -> bool:
    return True


class Gate:
    """Decides the calls of one run.

    A context is plain data. The gate normalises its paths in place and may keep it, so each call
    passes a new `dict` and does not assign to it afterwards. Nested values are free to change.
    """

    __slots__ = (
        "_ask",
        "_blueprint",
        "_cwd",
        "_dropped",
        "_log",
        "_rules",
        "_secrets",
        "_variables",
        "audit",
    )

    def __init__(
        self,
        blueprint: Blueprint,
        rules: RuleIndex,
        variables: Mapping[str, str],
        secrets: Secrets,
        cwd: str,
        ask: Ask | None,
        audit: RunAudit | None,
    ) -> None:
        self._blueprint = blueprint
        self._rules = rules
        self._variables = variables
        self._secrets = secrets
        self._cwd = cwd
        self._ask = ask
        self._log: list[_Entry] = []
        self._dropped = 0
        self.audit = audit

    def check(
        self, caller: str, capability: str, context: Context, line: int | None = None
    ) -> Rule | None:
        """Let the call go on, or raise `Denied`. Gives the rule that allowed it, if one did."""
        if capability in _GUARDED and (reason := self._guard(caller, capability, context)):
            raise self.refuse(caller, capability, context, "invariant", reason, line)
        # A small, flat context cannot change or weigh on memory, so the record can hold it as is.
        kept: Context | None = context
        size = len(capability)
        for name, value in context.items():
            size += len(name)
            if type(value) is str:
                size += len(value)
            elif type(value) is float:
                if value - value:  # NaN, for NaN and the infinities.
                    kept = None
            elif type(value) is not int and type(value) is not bool and value is not None:
                kept = small_copy(context)
                break
        if kept is not None and size <= MAX_STRING and self.audit is None:
            rule = self.first_match(caller, capability, context)
            if rule is None or rule.action != "allow":
                return self._conclude(caller, capability, context, line, rule)
            log = self._log
            log.append((capability, caller, line, "allow", "policy", kept, False))
            if len(log) > _COMPACT_AT:
                self._compact()
            return rule
        if not is_finite(context):
            raise self.refuse(caller, capability, context, "invariant", _NOT_FINITE, line)
        rule = self.first_match(caller, capability, context)
        return self._conclude(caller, capability, context, line, rule)

    def check_request(
        self, caller: str, method: str, context: Context, line: int | None = None
    ) -> Rule | None:
        """`check` for `http.request()`, which a caller's list may gate under that one name.

        Such a rule stands in for the method's grant, but never for its deny or ask rules.
        """
        by_method = f"http.{method.lower()}"
        if "http.request" not in self._rules.get(caller, NOTHING):
            return self.check(caller, by_method, context, line)
        request = {**context, "method": method.upper()}
        guard = self.first_match(caller, by_method, context)
        if guard is None or guard.action == "allow":
            return self.check(caller, "http.request", request, line)
        grant = self.first_match(caller, "http.request", request)
        if guard.action != "deny" and not self._allows(grant):
            self.check(caller, "http.request", request, line)
        return self.check(caller, by_method, context, line)

    def permits(self, caller: str, capability: str, context: Context) -> bool:
        """Whether a listing may show an item. Nobody is asked, and `calls` does not grow."""
        rule, source = None, "invariant"
        reason = self.violation(caller, capability, context)
        if reason is None:
            rule, source = self.first_match(caller, capability, context), "policy"
            reason = None if self._allows(rule) else "the Blueprint keeps this out of a listing"
        if self.audit is not None:
            self.audit.decision(caller, capability, context, source, rule, reason)
        return reason is None

    def refuse(
        self,
        caller: str,
        capability: str,
        context: Context,
        source: str,
        reason: str,
        line: int | None = None,
        rule: Rule | None = None,
    ) -> Denied:
        """Record a refusal, and give the exception for it."""
        reason = self._secrets.mask(reason)
        self._record(caller, capability, context, line, source, rule, reason)
        return Denied(caller, self._clean(capability), reason, source)

    def violation(self, caller: str, capability: str, context: Context) -> str | None:
        """Normalise the context, and say why no rule can allow the call if none can."""
        reason = self._guard(caller, capability, context) if capability in _GUARDED else None
        return reason or (None if is_finite(context) else _NOT_FINITE)

    def first_match(self, caller: str, capability: str, context: Context) -> Rule | None:
        """The rule that decides a normalised call, or `None` if the default does."""
        try:
            candidates = self._rules[caller][capability]
        except KeyError:
            return None
        variables = self._variables
        for test, rule in candidates:
            if test(context, variables):
                return rule
        return None

    @property
    def calls(self) -> tuple[Call, ...]:
        """The run's calls in order. Of a long run, the first and the last ones."""
        self._compact()
        return tuple(
            Call(name, caller, line, decision, source, data)
            if fit
            else Call(self._clean(name), caller, line, decision, source, self._report(name, data))
            for name, caller, line, decision, source, data, fit in self._log
        )

    @property
    def calls_omitted(self) -> int:
        """How many calls are missing from the middle of `calls`."""
        self._compact()
        return self._dropped

    def _guard(self, caller: str, capability: str, context: Context) -> str | None:
        names = PATH_FIELDS.get(capability)
        if names is None:
            return NEVER_FOR_MAIN[capability] if caller == MAIN else None
        for name in names:
            path = normal_path(context.get(name), self._cwd)
            if path is None:
                return (
                    f"`{name}` must be a path inside the filesystem, without NUL; "
                    "anything else is never allowed, and no rule can grant it"
                )
            context[name] = path
        return None

    def _allows(self, rule: Rule | None) -> bool:
        return (rule.action if rule else self._blueprint.default) == "allow"

    def _conclude(
        self, caller: str, capability: str, context: Context, line: int | None, rule: Rule | None
    ) -> Rule | None:
        source = "policy"
        if rule is not None and rule.action.startswith("ask-"):
            source = rule.action.removeprefix("ask-")
            shown = Copier(self._secrets.mask).members(context)
            request = ApprovalRequest(source, caller, capability, shown, rule)
            blueprint = self._blueprint
            wait = blueprint.tool_call_timeout
            if source == "admin":
                wait = blueprint.admin_approval_timeout
            if refusal := seek_approval(self._ask, request, wait):
                source, reason = refusal
                raise self.refuse(caller, capability, context, source, reason, line, rule)
        elif not self._allows(rule):
            reason = self._policy_reason(caller, capability, context)
            raise self.refuse(caller, capability, context, source, reason, line, rule)
        self._record(caller, capability, context, line, source, rule, None)
        return rule

    def _policy_reason(self, caller: str, capability: str, context: Context) -> str:
        reason = f"policy denied {self._clean(capability)} for {caller}"
        if paths := PATH_FIELDS.get(capability):
            return f"{reason} on {' to '.join(self._clean(context[name]) for name in paths)}"
        # Only names: a value may be a fact that the program is not meant to read.
        names = ", ".join(map(self._clean, list(context)[:_MAX_FIELDS_NAMED]))
        return f"{reason} (fields checked: {names})" if names else reason

    def _record(
        self,
        caller: str,
        capability: str,
        context: Context,
        line: int | None,
        source: str,
        rule: Rule | None,
        refusal: str | None,
    ) -> None:
        if self.audit is not None:
            self.audit.decision(caller, capability, context, source, rule, refusal)
        decision = "allow" if refusal is None else "deny"
        report = self._report(capability, context)
        self._log.append((self._clean(capability), caller, line, decision, source, report, True))
        if len(self._log) > _COMPACT_AT:
            self._compact()

    def _report(self, capability: str, context: Context) -> Context:
        return Copier(self._clean, _CALL_BUDGET).report(capability, context)

    def _clean(self, text: str) -> str:
        return shorten(self._secrets.mask(text))

    def _compact(self) -> None:
        before = len(self._log)
        del self._log[_CALLS_AT_EACH_END:-_CALLS_AT_EACH_END]
        self._dropped += before - len(self._log)
