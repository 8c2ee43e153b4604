"""Classes, the built-in types among them, and the functions that Python implements.

A program reaches Python only through the member tables here: no name is ever looked up on a
Python object.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from submilli.lang.values.model import (
    ANY_NUMBER,
    UNDEFINED,
    Accessor,
    BigInt,
    Bytes,
    Function,
    HostObject,
    Instance,
    TaggedArray,
    Value,
)

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

Native = Callable[..., Value]
N = TypeVar("N", bound=Native)

_VARARGS = 0x04  # inspect.CO_VARARGS, without the import.

BASE = object()
"""The key in `Instance.hidden` of the `Map`, `Set` or `Date` that the instance's class extends."""


def _refuse(message: str) -> BaseException:
    from submilli.lang.values.errors import type_error  # Error classes are built from this module.

    return type_error(message)


class NativeFunction(Function):
    """`implementation(run, *arguments)`. Missing arguments are `UNDEFINED`; extra ones are cut."""

    __slots__ = ("_length", "_name", "implementation", "most", "specialise")

    LEADING = 1

    def __init__(self, name: str, implementation: Native) -> None:
        code = implementation.__code__
        declared = code.co_argcount - self.LEADING
        defaults = implementation.__defaults__ or ()
        self._name = name
        self._length = declared - len(defaults)
        self.implementation = implementation
        self.most = ANY_NUMBER if code.co_flags & _VARARGS else declared
        self.specialise: Callable[[object], Function] | None = None
        """For `get<T>` and its kind: the function that a type argument selects."""
        implementation.__defaults__ = (UNDEFINED,) * self._length + defaults

    @property
    def name(self) -> str:
        return self._name

    @property
    def length(self) -> int:
        return self._length

    @property
    def wanted(self) -> int:
        return self.most

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        return self.implementation(run, *args[: self.most])

    def footprint(self) -> int:
        return 0


class NativeMethod(NativeFunction):
    """`implementation(run, this, *arguments)`, where `this` is sure to be of the right type."""

    __slots__ = ("receiver",)

    LEADING = 2

    def __init__(self, name: str, implementation: Native, receiver: type) -> None:
        super().__init__(name, implementation)
        self.receiver = receiver

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        target = this if isinstance(this, self.receiver) else base_of(this)
        if not isinstance(target, self.receiver):
            raise _refuse(f"`{self.name}` was called without the value that it belongs to")
        result = self.implementation(run, target, *args[: self.most])
        return this if result is target else result


def base_of(value: Value) -> Value:
    """The built-in inside an instance of a class that extends one; any other value as it is."""
    if isinstance(value, Instance) and value.hidden is not None:
        return value.hidden.get(BASE, value)
    return value


class Class(Function):
    __slots__ = ("_name", "instance_type", "members", "owner", "parent", "restricted", "statics")

    def __init__(self, name: str, parent: Class | None, owner: str | None) -> None:
        self._name = name
        self.parent = parent
        self.owner = owner
        """Whose code it is. `None` for a built-in, which has no rights to misuse."""
        self.members: dict[str, Value] = {}
        """What instances inherit: methods, accessors and constants."""
        self.statics: dict[str, Value] = {}
        self.restricted: dict[str, str] = {}
        """For each `private` or `protected` name of a Package's class, who may use it."""
        self.instance_type: type[Instance] = parent.instance_type if parent else Instance

    @property
    def name(self) -> str:
        return self._name

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        raise _refuse(f"Class constructor {self.name} cannot be invoked without 'new'")

    def construct(self, run: Run, args: Sequence[Value]) -> Value:
        """`new`"""
        run.meter.new_object(1)
        instance = self.instance_type.of(self)
        self.initialise(run, instance, args)
        return instance

    def initialise(self, run: Run, instance: Instance, args: Sequence[Value]) -> None:
        """The constructor's work, as `super(...)` calls it."""
        raise _refuse(f"{self.name} is not a constructor")

    def own_members(self) -> dict[str, Value]:
        return self.members

    def own_statics(self) -> dict[str, Value]:
        return self.statics

    def find(self, name: str) -> Value:
        """An inherited member, or `UNDEFINED`."""
        member = self.members.get(name, UNDEFINED)
        cls: Class | None = self
        while member is UNDEFINED and cls is not None:
            member = cls.own_members().get(name, UNDEFINED)
            cls = cls.parent
        return member

    def with_static(self, name: str) -> Class | None:
        """This class or its nearest ancestor, whichever has that static member."""
        cls: Class | None = self
        while cls is not None and name not in cls.own_statics():
            cls = cls.parent
        return cls

    def extends(self, other: Class) -> bool:
        cls: Class | None = self
        while cls is not None and cls is not other:
            cls = cls.parent
        return cls is not None


class NativeType(Class):
    """A built-in class. Its decorators register natives under their JavaScript names."""

    __slots__ = ("_call", "_load", "_new", "python_type")

    outlives_runs = True

    def __init__(
        self, name: str, python_type: type, parent: Class | None = None, owner: str | None = None
    ) -> None:
        super().__init__(name, parent, owner)
        self.python_type = python_type
        self._new: NativeFunction | None = None
        self._call: NativeFunction | None = None
        self._load: Callable[[], object] | None = None
        if issubclass(python_type, HostObject):
            python_type.cls = self

    def defer(self, load: Callable[[], object]) -> None:
        """Have `load` register the members when one is first needed."""
        self._load = load

    def _loaded(self) -> NativeType:
        load = self._load
        if load is not None:
            load()
            self._load = None
        return self

    def own_members(self) -> dict[str, Value]:
        return self._loaded().members

    def own_statics(self) -> dict[str, Value]:
        return self._loaded().statics

    def method(self, *names: str) -> Callable[[N], N]:
        """`(run, this, *arguments)`"""

        def register(implementation: N) -> N:
            method = NativeMethod(names[0], implementation, self.python_type)
            self.members.update(dict.fromkeys(names, method))
            return implementation

        return register

    def getter(self, name: str) -> Callable[[N], N]:
        """`(run, this)`"""

        def register(implementation: N) -> N:
            self.members[name] = Accessor(NativeMethod(name, implementation, self.python_type))
            return implementation

        return register

    def setter(self, name: str) -> Callable[[N], N]:
        """`(run, this, value)`, after the getter."""

        def register(implementation: N) -> N:
            self.members[name].set = NativeMethod(name, implementation, self.python_type)
            return implementation

        return register

    def static(self, *names: str) -> Callable[[N], N]:
        """`(run, *arguments)`"""
        return _function_in(self.statics, names)

    def constructor(self, implementation: N) -> N:
        """`(run, *arguments)` makes the value for `new`."""
        self._new = NativeFunction(self.name, implementation)
        return implementation

    def conversion(self, implementation: N) -> N:
        """`(run, *arguments)` serves a call without `new`."""
        self._call = NativeFunction(self.name, implementation)
        return implementation

    def plain_call(self) -> NativeFunction | None:
        return self._loaded()._call

    @property
    def wanted(self) -> int:
        call = self.plain_call()
        return ANY_NUMBER if call is None else call.most

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        call = self.plain_call()
        return super().invoke(run, this, args) if call is None else call.invoke(run, this, args)

    def construct(self, run: Run, args: Sequence[Value]) -> Value:
        new = self._new or self._loaded()._new
        if new is None:
            raise _refuse(f"{self.name} is not a constructor")
        return new.implementation(run, *args[: new.most])

    def initialise(self, run: Run, instance: Instance, args: Sequence[Value]) -> None:
        if self.owner is not None or not issubclass(self.python_type, HostObject):
            raise _refuse(f"{self.name} cannot be extended: keep one in a field instead")
        instance.hide(BASE, self.construct(run, args))


def _function_in(table: dict[str, Value], names: Sequence[str]) -> Callable[[N], N]:
    def register(implementation: N) -> N:
        table.update(dict.fromkeys(names, NativeFunction(names[0], implementation)))
        return implementation

    return register


class Namespace(HostObject):
    """A read-only object of named values: `Math`, `console`, an imported module."""

    __slots__ = ("members", "name")

    def __init__(self, name: str, members: dict[str, Value] | None = None) -> None:
        self.name = name
        self.members = {} if members is None else members

    def function(self, *names: str) -> Callable[[N], N]:
        """`(run, *arguments)`"""
        return _function_in(self.members, names)


OBJECT = NativeType("Object", object)
FUNCTION = NativeType("Function", Function)
ARRAY = NativeType("Array", list)
STRING = NativeType("String", str)
NUMBER = NativeType("Number", float)
BOOLEAN = NativeType("Boolean", bool)
BIGINT = NativeType("BigInt", BigInt)
BYTES = NativeType("Uint8Array", Bytes)
NAMESPACE = NativeType("Module", Namespace)

_BY_PYTHON_TYPE: dict[type, Class] = {
    dict: OBJECT,
    list: ARRAY,
    TaggedArray: ARRAY,
    str: STRING,
    float: NUMBER,
    bool: BOOLEAN,
    BigInt: BIGINT,
}


def class_of(value: Value) -> Class | None:
    """`None` for `null` and `undefined`."""
    known = _BY_PYTHON_TYPE.get(type(value))
    if known is not None:
        return known
    if isinstance(value, (Instance, HostObject)):
        return value.cls
    return FUNCTION if isinstance(value, Function) else None
