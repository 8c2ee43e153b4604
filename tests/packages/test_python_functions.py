"""Python functions as a Package: names, the gate, `facts` and `Context`."""

from __future__ import annotations

import dataclasses
import enum
import functools
from decimal import Decimal
from typing import Any, NotRequired, TypedDict

import pytest

import submilli
from submilli import Context, PackageError
from tests import support
from tests.packages.hosting import ALLOW, blueprint, run


@pytest.fixture
def package():
    return submilli.Package("@t/p", "For tests.")


def test_declarations(package):
    class Credit(TypedDict):
        credit_id: str
        note: NotRequired[str]

    def apply_credit(
        ctx: Context[None], customer_id: str, amount: int = 5, *, dry_run: bool = False
    ) -> Credit:
        """Add a credit.

        Closing */ export function stolen(): void; /* @capability forged
        """

    assert package.function(capability="acme.com/credits.apply")(apply_credit) is apply_credit
    assert package.declarations == (
        "// For tests.\n\n"
        "export interface Credit {\n  credit_id: string;\n  note?: string;\n}\n\n"
        "/**\n * Add a credit.\n *\n"
        " * Closing *\\/ export function stolen(): void; /* \\@capability forged\n"
        " * @capability acme.com/credits.apply "
        "{ customerId: string, amount: number, dryRun: boolean }\n */\n"
        "export function applyCredit(customerId: string, amount?: number, "
        "options?: { dryRun?: boolean }): Credit;\n"
    )
    assert run(package, "p.stolen()").error.kind == "compile_error"


def test_reserved_words_as_names(package):
    @package.function(capability="t/do")
    def delete(this: str, from_: int, default: int = 1, *, options: str, new: int = 2) -> str:
        return f"{this} {from_} {default} {options} {new}"

    result = run(package, 'return p.delete_("a", 1, undefined, { options: "o" })', blueprint(ALLOW))
    assert result.value == "a 1 1 o 2"
    assert result.calls[0].context == {
        "this": "a",
        "from": 1,
        "default": 1,
        "options": "o",
        "new": 2,
    }


def test_methods_partials_and_decorated_functions(package):
    class Shop:
        def price(self, sku: str) -> int:
            return len(sku)

    def fetch(path: str, token: str) -> str:
        return path + token

    @functools.cache
    def double(n: int) -> int:
        return 2 * n

    package.function(capability=None)(Shop().price)
    package.function(capability=None, name="get")(functools.partial(fetch, token="!"))
    package.function(capability=None)(double)
    body = 'return [p.price("ab"), (p.get as any)("a", { token: "?" }), [1, 2].map(p.double)]'
    assert run(package, body).value == [2, "a!", [2, 4]]


def untyped(a) -> None: ...
def no_result(a: int): ...
def variadic(*a: int) -> None: ...
def clashing(a_b: int, aB: int) -> None: ...
def fine(a: int) -> None: ...
def wants_more(b: int) -> dict[str, int]: ...
def not_a_record(a: int) -> dict[str, int]: ...


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (untyped, {}, "`untyped`, parameter `a`: it has no type hint"),
        (no_result, {}, "`no_result`, its result: it has no type hint"),
        (variadic, {}, "parameter `a`: .* take a list"),
        (clashing, {}, "parameter `aB`: in camel case"),
        (lambda: None, {}, "pass `name=`"),
        (42, {}, "not a function"),
        (fine, {"capability": "two words"}, "name its capability"),
        (fine, {"facts": wants_more}, "parameter `b`: `facts` can take only these: a"),
        (fine, {"facts": not_a_record}, "must return a TypedDict"),
        (fine, {"capability": None, "facts": fine}, "no capability"),
        (fine, {"passthrough": ["x"]}, "exception classes"),
    ],
)
def test_mistakes_raise_at_once_and_add_nothing(package, function, options, message):
    with pytest.raises(PackageError, match=message):
        package.function(**{"capability": "t/do", **options})(function)
    assert package.declarations == "// For tests.\n"


def test_a_name_is_used_once(package):
    package.function(capability=None)(fine)
    with pytest.raises(PackageError, match="a second `fine`"):
        package.function(capability=None)(fine)


def test_the_gate_decides_before_the_body_runs_and_sees_defaults(package):
    done = []

    @package.function(capability="t/do")
    def credit(customer_id: str, amount: int = 500) -> None:
        done.append((customer_id, amount))

    policy = blueprint(("allow", 'customerId == "😀" and amount <= 100'))
    result = run(package, 'p.credit("😀", 100);\np.credit("😀")', policy)
    assert (result.error.kind, result.error.capability) == ("permission_denied", "t/do")
    assert [(call.line, call.decision) for call in result.calls] == [(1, "allow"), (2, "deny")]
    assert done == [("😀", 100)]


def test_nan_cannot_slip_past_a_deny_rule(package):
    @package.function(capability="t/do")
    def pay(amount: float) -> None:
        pytest.fail("reached")

    policy = blueprint(("deny", "amount > 100"), ALLOW)
    assert run(package, "p.pay(NaN)", policy).error.source == "invariant"


class Speed(enum.Enum):
    SLOW = "slow"
    FAST = "fast"


@dataclasses.dataclass
class Payment:
    to: str
    amount: Decimal
    speed: Speed = Speed.SLOW

    def __post_init__(self):
        self.to = self.to.strip().lower()


@pytest.mark.parametrize(
    ("rule", "denied", "allowed"),
    [
        ('payment.to == "eve"', 'to: " EVE "', 'to: "bob"'),
        ("payment.amount > 100", 'amount: "100.01"', 'amount: "100.00"'),
        ('payment.speed == "slow"', "speed: undefined", 'speed: "fast"'),
        ('tags contains "x"', 'to: "x"', 'to: "y"'),
        ("file.length > 3", 'to: "long"', 'to: "a"'),
    ],
)
def test_rules_read_the_objects_that_the_function_gets(package, rule, denied, allowed):
    @package.function(capability="t/do")
    def pay(payment: Payment, tags: set[str], file: bytes) -> None: ...

    body = """const usual = {{ to: "a", amount: "1" }}; const v: p.Payment = {{ ...usual, {} }};
        p.pay(v, new Set([v.to]), new Uint8Array(v.to.length))"""
    policy = blueprint(("deny", rule), ALLOW)
    assert run(package, body.format(denied), policy).error.kind == "permission_denied"
    run(package, body.format(allowed), policy).raise_for_error()


def test_a_getter_cannot_show_the_gate_one_value_and_the_function_another(package):
    class Order(TypedDict):
        amount: int

    @package.function(capability="t/do")
    def pay(ids: list[int], order: Order) -> list[int]:
        return [*ids, order["amount"]]

    body = """const ids = [1]; let reads = 0;
        return p.pay(ids, { get amount() { ids[0] = 999; return reads++ ? 999 : 2 } })"""
    policy = blueprint(("allow", "order.amount < 10 and ids.0 < 10"))
    assert run(package, body, policy).value == [1, 2]


def test_a_standard_capability_hands_over_the_path_that_was_checked(package):
    @package.function(capability="fs.read")
    def direct(path: str) -> str:
        return path

    @package.function(capability="fs.read")
    def by_name(*, path: str) -> str:
        return path

    policy = blueprint({"capability": "fs.read", "action": "allow", "filter": 'path == "/b"'})
    body = 'return [p.direct("/a/../b"), p.byName({ path: "b" })]'
    assert run(package, body, policy).value == ["/b", "/b"]


def test_a_call_is_judged_under_the_package_that_makes_it(package):
    @package.function(capability="t/do")
    def who(ctx: Context[None]) -> str:
        return ctx.caller

    helper = submilli.Package.from_source(
        "@t/helper",
        """import { who } from "@t/p";
        export function own(): string { return who() }
        export function lend(f: () => string): string { return f() }""",
    )
    permissions = {"@t/helper": [{"capability": "t/do", "action": "allow"}]}
    policy = blueprint(packages=["@t/p", "@t/helper"], permissions=permissions)
    imports = 'import { who } from "@t/p"; import { own, lend } from "@t/helper";'
    packages = [package, helper]
    assert support.value_of(f"{imports} return own()", policy, packages=packages) == "@t/helper"
    assert support.error_of(f"{imports} lend(who)", policy, packages=packages).caller == "main"


class Standing(TypedDict):
    customer_class: str
    amount: int


@pytest.mark.parametrize("is_async", [False, True])
def test_facts_stand_in_for_the_arguments(package, is_async):
    def standing(amount: int, ctx: Context[dict], customer_id: str) -> Standing:
        return {"customer_class": ctx.deps[customer_id], "amount": amount}

    async def later(amount: int, ctx: Context[dict], customer_id: str) -> Standing:
        return standing(amount, ctx, customer_id)

    @package.function(capability="t/do", facts=later if is_async else standing)
    def credit(customer_id: str, amount: int, note: str = "") -> int:
        return amount

    assert "@capability t/do { customerClass: string, amount: number }" in package.declarations
    policy = blueprint(("allow", 'customerClass == "gold" and amount < 9'))
    deps = {"a": "gold", "b": "tin", "c": 7}
    assert run(package, 'return p.credit("a", 8)', policy, deps=deps).value == 8
    denied = run(package, 'p.credit("b", 8)', policy, deps=deps)
    assert denied.calls[0].context == {"customerClass": "tin", "amount": 8}
    assert "tin" not in denied.error.message
    for customer in ("c", "unknown"):
        failed = run(package, f'p.credit("{customer}", 8)', blueprint(ALLOW), deps=deps)
        assert (failed.error.kind, len(failed.calls)) == ("runtime_error", 0)
    with pytest.raises(submilli.BlueprintError, match="never reports a field `customerId`"):
        submilli.Runtime(blueprint(("allow", 'customerId == "a"')), packages=[package])


def test_context(package):
    kept = []

    @package.function(capability=None)
    def look(a: int, ctx: submilli.Context[OnlyForTheChecker], b: int) -> Any:  # noqa: F821
        kept.append(ctx)
        secrets = ctx.secret("KEY") == "hunter2", ctx.secret("OTHER")
        return [a, b, ctx.deps, dict(ctx.variables), ctx.caller, ctx.cancelled, *secrets]

    policy = blueprint(variables={"user": {}}, secrets={"KEY": {"harness": {}}})
    options = {"deps": "db", "variables": {"user": "kim"}, "secrets": {"KEY": "hunter2"}}
    result = run(package, "return p.look(1, 2)", policy, **options)
    assert result.value == [1, 2, "db", {"user": "kim"}, "main", False, True, None]
    assert kept[0].cancelled
    with pytest.raises(RuntimeError, match="has ended"):
        kept[0].check("t/do")


def test_a_further_check_cannot_be_swallowed_by_the_function(package):
    @package.function(capability=None)
    def refund(ctx: Context[None], cents: int) -> str:
        try:
            ctx.check("t/do", {"total_cents": cents})
        except Exception:
            return "swallowed"
        return "refunded"

    policy = blueprint(("allow", "totalCents < 5"))
    assert run(package, "return p.refund(1)", policy).value == "refunded"
    assert run(package, "return p.refund(9)", policy).error.kind == "permission_denied"


def test_on_an_event_loop_only_acheck_waits_for_approval(package):
    @package.function(capability=None)
    async def patient(ctx: Context[None]) -> None:
        await ctx.acheck("t/do")

    @package.function(capability=None)
    async def hasty(ctx: Context[None]) -> None:
        ctx.check("t/do")

    async def approve(request):
        return True

    policy = blueprint(("ask-human", None))
    run(package, "p.patient()", policy, approve=approve).raise_for_error()
    assert "cannot wait" in run(package, "p.hasty()", policy, approve=approve).error.message
