"""A program's classes at run time: construction, `super` and `#private` members."""

from __future__ import annotations

from collections.abc import Sequence

from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.resolve import declarations
from submilli.lang.values.classes import OBJECT, Class
from submilli.lang.values.errors import describe, range_error, reference_error, type_error
from submilli.lang.values.members import is_off_limits, resolve
from submilli.lang.values.meter import KEY_BYTES, OBJECT_BYTES
from submilli.lang.values.model import UNDEFINED, Accessor, Counted, Instance, Value, is_primitive
from submilli.lang.values.properties import call_setter, define_field, set_property, to_key
from submilli.lang.values.run import Run

MAX_ANCESTORS = 100
_INSTANCE_BYTES = OBJECT_BYTES + 32


class PrivateName(Counted):
    """The key of a `#name`. Each evaluation of a class makes its own."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class GuestClass(Class):
    __slots__ = (
        "ancestors",
        "awaiting_super",
        "constructor",
        "copied_fields",
        "direct",
        "hidden",
        "initialiser",
        "instance_bytes",
        "is_sealed",
        "leading_fields",
        "parent_caller",
        "private_methods",
    )

    def __init__(self, run: Run, name: str, parent: Class | None, owner: str) -> None:
        super().__init__(name, parent, owner)
        self.constructor: Closure | None = None
        self.parent_caller = owner
        """On whose behalf the parent's constructor runs."""
        self.awaiting_super: set[int] = set()
        """By `id`, the instances whose constructor is running and has yet to call `super`."""
        self.is_sealed = False
        """Whether only its owner may construct it."""
        self.leading_fields: dict[str, Value] = {}
        """The first fields, for as long as their values are literals."""
        self.initialiser: Closure | None = None
        """Defines the other fields."""
        self.private_methods: dict[object, Value] = {}
        self.hidden: dict[object, Value] | None = {}
        self.direct = -1
        """With at most this many arguments, its owner may make an instance by itself."""
        self.copied_fields: dict[int, str] | None = None
        """The field for each argument, if putting them there is all that `new` has to do."""
        self.instance_bytes = _INSTANCE_BYTES
        self.ancestors = 0
        if isinstance(parent, GuestClass):
            self.ancestors = parent.ancestors + 1
            if self.ancestors > MAX_ANCESTORS:
                raise range_error(f"A class may have at most {MAX_ANCESTORS} ancestors")
            run.meter.new_object(len(parent.members) + len(parent.restricted))
            self.members.update(parent.members)
            self.restricted.update(parent.restricted)

    def complete(self) -> None:
        """Called once all members are in place."""
        self.instance_bytes += KEY_BYTES * len(self.leading_fields)
        if self.constructor and not (self.parent or self.restricted or self.private_methods):
            self.direct = self.constructor.code.direct
            names = declarations.copied_parameters(self.constructor.code.layout)
            if (
                names is not None
                and self.initialiser is None
                and all(self.leading_fields.get(name) is UNDEFINED for name in names)
            ):
                self.copied_fields = dict(enumerate(names, 1))

    def construct(self, run: Run, args: Sequence[Value]) -> Value:
        run.meter.allocate(_INSTANCE_BYTES)
        instance = self.instance_type.of(self)
        returned = self._construct(run, instance, args)
        return instance if is_primitive(returned) else returned

    def initialise(self, run: Run, instance: Instance, args: Sequence[Value]) -> None:
        returned = self._construct(run, instance, args)
        if returned is not instance and not is_primitive(returned):
            raise type_error(
                f"The constructor of {self.name} returned another object, which a subclass "
                "cannot extend: return it from a static method instead"
            )

    def _construct(self, run: Run, instance: Instance, args: Sequence[Value]) -> Value:
        if self.is_sealed and run.owner != self.owner:
            raise type_error(f"The constructor of {self.name} is private to {self.owner}")
        constructor = self.constructor
        if self.parent is None:
            self.define_fields(run, instance)
            return UNDEFINED if constructor is None else constructor.invoke(run, instance, args)
        if constructor is None:
            run.stack.nest(3, self.inherit, run, instance, args)
            return UNDEFINED
        self.awaiting_super.add(id(instance))
        try:
            returned = constructor.invoke(run, instance, args)
            if id(instance) in self.awaiting_super and is_primitive(returned):
                raise reference_error(f"The constructor of {self.name} must call `super`")
            return returned
        finally:
            self.awaiting_super.discard(id(instance))

    def inherit(self, run: Run, instance: Instance, args: Sequence[Value]) -> None:
        """Run the parent's constructor, then define this class's fields."""
        assert self.parent is not None
        run.on_behalf_of(self.parent_caller, self.parent.initialise, run, instance, args)
        self.awaiting_super.discard(id(instance))
        self.define_fields(run, instance)

    def define_fields(self, run: Run, instance: Instance) -> None:
        fields = self.leading_fields
        if instance.cls.restricted or run.frozen:
            run.meter.spend(len(fields))
            for name, value in fields.items():
                run.on_behalf_of(self.owner or run.owner, define_field, run, instance, name, value)
        elif fields:
            run.meter.allocate(KEY_BYTES * len(fields))
            instance.update(fields)
        if self.private_methods:
            run.meter.new_object(len(self.private_methods))
            instance.hidden = {**(instance.hidden or {}), **self.private_methods}
        if self.initialiser is not None:
            self.initialiser.invoke(run, instance, ())


def call_super(run: Run, cls: GuestClass, this: Value, args: Sequence[Value]) -> Value:
    if id(this) not in cls.awaiting_super:
        raise reference_error("`super` may be called only once, while the constructor runs")
    cls.inherit(run, this, args)
    return this


def _inherited(run: Run, cls: Class, this: Value, name: str) -> Value:
    parent = cls.parent
    if parent is not None and is_off_limits(run, parent, name):
        return UNDEFINED
    if not isinstance(this, Class):
        member = UNDEFINED if parent is None else parent.find(name)
        return OBJECT.find(name) if member is UNDEFINED else member
    home = parent and parent.with_static(name)
    return UNDEFINED if home is None else home.statics[name]


def read_inherited(run: Run, this: Value, where: tuple[Class, Value]) -> Value:
    """`super[key]`, in the class and with the key that `where` holds."""
    return resolve(run, _inherited(run, where[0], this, to_key(run, where[1])), this)


def write_inherited(run: Run, this: Value, where: tuple[Class, Value], value: Value) -> None:
    name = to_key(run, where[1])
    member = _inherited(run, where[0], this, name)
    if type(member) is Accessor:
        call_setter(run, member, this, name, value)
    else:
        set_property(run, this, name, value)


def has_private(holder: Value, key: PrivateName) -> bool:
    return isinstance(holder, (Instance, GuestClass)) and key in (holder.hidden or ())


def private_in(run: Run, holder: Value, key: PrivateName) -> bool:
    """`#key in holder`"""
    if is_primitive(holder):
        found = describe(holder)
        raise type_error(f"Cannot use 'in' operator to search for '{key.name}' in {found}")
    return has_private(holder, key)


def _private_member(holder: Value, key: PrivateName) -> Value:
    if not has_private(holder, key):
        raise type_error(f"Cannot use {key.name} on {describe(holder)}: it has no such member")
    return holder.hidden[key]


def read_private(run: Run, holder: Value, key: PrivateName) -> Value:
    return resolve(run, _private_member(holder, key), holder)


def write_private(run: Run, holder: Value, key: PrivateName, value: Value) -> None:
    member = _private_member(holder, key)
    if type(member) is Accessor:
        call_setter(run, member, holder, key.name, value)
    else:
        holder.hidden[key] = value


def define(run: Run, instance: Instance, key: str | PrivateName, value: Value) -> None:
    if isinstance(key, str):
        define_field(run, instance, key, value)
    else:
        run.meter.allocate(KEY_BYTES if instance.hidden else OBJECT_BYTES + KEY_BYTES)
        instance.hide(key, value)
