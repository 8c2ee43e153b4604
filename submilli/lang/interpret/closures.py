"""Guest functions as values, and what entering one costs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.deep import call_cost, frames_cost
from submilli.lang.interpret.frames import Frame, Node
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAIN, Site, Unwind
from submilli.lang.values.classes import Class
from submilli.lang.values.errors import type_error
from submilli.lang.values.members import delegated
from submilli.lang.values.model import ANY_NUMBER, UNDEFINED, Function, Instance, Value, is_nullish

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder
    from submilli.lang.interpret.comparators import Recognised
    from submilli.lang.interpret.resolve.scopes import Layout
    from submilli.lang.values.orderings import Ordering
    from submilli.lang.values.run import Run

LEVELS_PER_NEST = 24
"""Nodes nest no deeper than this without minding the stack."""
FRAMES_PER_LEVEL = 2
NESTED_FRAMES = LEVELS_PER_NEST * FRAMES_PER_LEVEL
BUILDING_FRAMES = LEVELS_PER_NEST * 5

_FROM_ANY_NODE = frames_cost(NESTED_FRAMES)
"""A function pays for its frames down to its calls. A getter can be reached from any node."""
_UNBUILT_STEP = call_cost(NESTED_FRAMES + 4)
_LARGEST_FREE_FRAME = 64


class Code:
    """One function of the source, in one run. Its nodes are built when it is first called."""

    __slots__ = (
        "_builder",
        "_is_built",
        "_recognised",
        "blank",
        "body",
        "call",
        "direct",
        "is_leaf",
        "layout",
        "meter",
        "owner",
        "positional",
        "rest",
        "stack",
        "step",
        "takes_items",
        "weight",
    )

    def __init__(
        self, run: Run, layout: Layout, builder: Callable[[], Builder], takes_items: bool
    ) -> None:
        parameters = layout.node.parameters if isinstance(layout.node, ast.Function) else ()
        self.layout = layout
        self.owner = layout.owner
        self.takes_items = takes_items
        """Whether `map` and its kind may give it a Package's function."""
        self.weight = layout.weight
        self.meter = run.meter
        self.stack = run.stack
        self.rest = bool(parameters) and parameters[-1].rest
        self.positional = len(parameters) - self.rest
        self.direct = -1 if self.rest or layout.size > _LARGEST_FREE_FRAME else self.positional
        """A caller with at most this many arguments may fill a frame by itself."""
        self.blank: Frame = [UNDEFINED] * layout.size
        self.step = _UNBUILT_STEP
        self.is_leaf = False
        self.body: Node = self._first_call
        self.call: Callable[[Frame, Site], Value] = self.enter
        """`enter`, from a call in the owner's own code."""
        self._builder = builder
        self._is_built = False
        self._recognised: Recognised | None = None

    def prepare(self) -> None:
        if not self._is_built:
            builder = self._builder()
            self.body = self.stack.nest(BUILDING_FRAMES, builder.function)
            self.step = call_cost(min(builder.call_depth, LEVELS_PER_NEST) * FRAMES_PER_LEVEL + 2)
            self.is_leaf = not builder.call_depth
            self._is_built = True
            if self.is_leaf:
                self.call = self._leaf_call()

    def _leaf_call(self) -> Callable[[Frame, Site], Value]:
        """A function that calls no other cannot deepen the stack by much."""
        meter, weight, body = self.meter, self.weight, self.body

        def call(frame: Frame, site: Site) -> Value:
            fuel = meter.fuel - weight
            if fuel < 0:
                return self.enter(frame, site)
            meter.fuel = fuel
            try:
                return body(frame)
            except Unwind as error:
                error.leave(self.layout, site)
                raise

        return call

    def _first_call(self, frame: Frame) -> Value:
        self.prepare()
        return self.body(frame)

    def release(self) -> None:
        del self.body, self.call, self._builder, self._recognised
        self._is_built = True

    def ordering(self, template: Frame) -> Ordering | None:
        if self._recognised is None:
            from submilli.lang.interpret.comparators import FRAMES, recognise

            self._recognised = self.stack.nest(FRAMES, recognise, self._builder())
        return self._recognised(template)

    def enter(self, frame: Frame, site: Site | None = None, extra: int = 0) -> Value:
        """Run the body on a filled frame. `extra` is the stack cost of the way here."""
        meter, stack, body = self.meter, self.stack, self.body
        before = stack.left
        stack.left = left = before - self.step - extra
        meter.fuel = fuel = meter.fuel - self.weight
        try:
            if fuel < 0:
                meter.refill()
            return body(frame) if left >= 0 else stack.spill(body, frame)
        except Unwind as error:
            error.leave(self.layout, site)
            raise
        finally:
            stack.left = before


class Closure(Function):
    __slots__ = ("_fields", "code", "home", "template")

    def __init__(self, code: Code, template: Frame | None = None) -> None:
        self.code = code
        self.template = template or code.blank
        """A new frame: `undefined` everywhere, except for the captures."""
        self.home: Class | None = None
        """The class that it is a member of."""
        self._fields: dict[str, Value] | None = None

    @property
    def name(self) -> str:
        return self.code.layout.name

    @property
    def length(self) -> int:
        node = self.code.layout.node
        parameters = node.parameters if isinstance(node, ast.Function) else ()
        defaults = (index for index, found in enumerate(parameters) if found.default is not None)
        return next(defaults, self.code.positional)

    @property
    def wanted(self) -> int:
        return ANY_NUMBER if self.code.rest else self.code.positional

    def fields(self, *, create: bool = False) -> dict[str, Value] | None:
        if create and self._fields is None:
            self.code.meter.new_object(0)
            self._fields = {}
        return self._fields

    def ordering(self) -> Ordering | None:
        return self.code.ordering(self.template)

    def taken(self, run: Run) -> Value:
        """The function as the running code holds it."""
        return self if self.code.owner == run.owner else delegated(run, self, run.owner)

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        code = self.code
        if code.owner != run.owner:
            return self._invoke_for_another_owner(run, this, args)
        if code.takes_items and Closure in map(type, args):
            args = _taken(run, args)
        count = code.positional
        if code.direct < 0:
            run.meter.new_array(len(self.template) + len(args))
        frame = self.template.copy()
        frame[0] = this
        if len(args) <= count:
            frame[1 : len(args) + 1] = args
        else:
            frame[1 : count + 1] = args[:count]
        if code.rest:
            frame[count + 1] = list(args[count:])
        return code.enter(frame, None, _FROM_ANY_NODE)

    def _invoke_for_another_owner(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        if self.home is not None and not is_nullish(this):
            # On a look-alike, the method would write its private fields in the open.
            cls = this.cls if isinstance(this, Instance) else this
            if not (isinstance(cls, Class) and cls.extends(self.home)):
                raise type_error(f"`{self.name}` needs an instance of {self.home.name} as `this`")
        run.meter.spend(len(args) >> 2)
        given = _taken(run, args)
        result = run.on_behalf_of(self.code.owner, self.invoke, run, this, given)
        return result.taken(run) if type(result) is Closure and run.owner == MAIN else result

    def callback(self, run: Run, count: int, frames: int) -> Callable[..., Value]:
        code, template = self.code, self.template
        if code.direct < 0:
            return super().callback(run, count, frames)
        code.prepare()
        owner, meter, weight, body = code.owner, code.meter, code.weight, code.body
        is_leaf, takes, extra = code.is_leaf, code.takes_items, frames_cost(frames + 2)

        if not 1 <= count <= min(code.direct, 2):
            return self._any_callback(run, min(count, code.direct), extra)

        def call(x: Value, y: Value = UNDEFINED) -> Value:
            # An iterator can keep a callback, and call it while another owner's code runs.
            if run.owner != owner or (takes and (type(x) is Closure or type(y) is Closure)):
                return self.invoke(run, UNDEFINED, (x, y)[:count])
            frame = template.copy()
            frame[1] = x
            if y is not UNDEFINED:
                frame[2] = y
            if not is_leaf or meter.fuel < weight:
                return code.enter(frame, None, extra)
            meter.fuel -= weight
            try:
                return body(frame)
            except Unwind as error:
                error.leave(code.layout)
                raise

        return call

    def _any_callback(self, run: Run, count: int, extra: int) -> Callable[..., Value]:
        code, template, parameters = self.code, self.template, slice(1, count + 1)

        def call(*args: Value) -> Value:
            if run.owner != code.owner or (code.takes_items and Closure in map(type, args)):
                return self.invoke(run, UNDEFINED, args)
            frame = template.copy()
            frame[parameters] = args[:count]
            return code.enter(frame, None, extra)

        return call


def _taken(run: Run, values: Sequence[Value]) -> list[Value]:
    return [value.taken(run) if type(value) is Closure else value for value in values]
