"""What the libraries for data classes say about their classes. None of them is imported first."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from submilli.packages.python.codecs.base import NOT_SHOWN, Mismatch

Construct = Callable[[dict[str, Any]], object]


class Declared(NamedTuple):
    """A public field."""

    name: str
    annotation: object
    owner: type
    """The class whose scope the annotation is read in."""
    has_default: bool
    keyword: str | None
    """How the constructor takes it, if it does."""
    doc: str = ""


def is_typed_dict(cls: type) -> bool:
    """Unlike `typing.is_typeddict`, it knows those of `typing_extensions`."""
    return issubclass(cls, dict) and hasattr(cls, "__required_keys__")


def _is_model(cls: type) -> bool:
    pydantic = sys.modules.get("pydantic.main")
    return pydantic is not None and issubclass(cls, pydantic.BaseModel)


def is_record(cls: type) -> bool:
    if _is_model(cls):
        return not getattr(cls, "__pydantic_root_model__", False)
    marks = ("__attrs_attrs__", "__dataclass_fields__")
    return is_typed_dict(cls) or any(hasattr(cls, mark) for mark in marks)


def public_fields(cls: type) -> list[Declared]:
    # Keys such as `_id` are data; attributes such as `_token` are private.
    keeps_all = is_typed_dict(cls)
    return [field for field in _fields(cls) if keeps_all or not field.name.startswith("_")]


def _fields(cls: Any) -> Iterator[Declared]:
    if is_typed_dict(cls):
        for name, annotation in cls.__annotations__.items():
            yield Declared(name, annotation, cls, name not in cls.__required_keys__, name)
    elif _is_model(cls):
        for name, info in cls.model_fields.items():
            if not info.exclude:
                doc = info.description or ""
                yield Declared(name, info.annotation, cls, not info.is_required(), name, doc)
    elif hasattr(cls, "__attrs_attrs__"):
        from attrs import NOTHING

        for field in cls.__attrs_attrs__:
            annotation = inspect.Parameter.empty if field.type is None else field.type
            keyword = field.alias if field.init else None
            owner = _owner(cls, field.name)
            yield Declared(field.name, annotation, owner, field.default is not NOTHING, keyword)
    else:
        from dataclasses import MISSING, fields

        for field in fields(cls):
            has_default = field.default is not MISSING or field.default_factory is not MISSING
            keyword = field.name if field.init else None
            yield Declared(field.name, field.type, _owner(cls, field.name), has_default, keyword)


def _owner(cls: type, name: str) -> type:
    return next((base for base in cls.__mro__ if name in inspect.get_annotations(base)), cls)


def own_doc(cls: type) -> str:
    """Not an inherited docstring, nor the signature that `dataclass` writes in place of one."""
    doc = vars(cls).get("__doc__") or ""
    return "" if doc.startswith(f"{cls.__name__}(") else inspect.cleandoc(doc)


def hidden_requirements(cls: Any, fields: list[Declared]) -> list[str]:
    """What the constructor cannot do without, and a program cannot give."""
    if _is_model(cls):
        required = [name for name, info in cls.model_fields.items() if info.is_required()]
    elif hasattr(cls, "__pydantic_fields__"):
        required = [field.name for field in _fields(cls) if not field.has_default]
    else:
        parameters = inspect.signature(cls).parameters.values()
        required = [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_KEYWORD]
    return [name for name in required if all(field.keyword != name for field in fields)]


def constructor(cls: Any, fields: list[Declared]) -> Construct:
    if _is_model(cls):
        aliased = any(info.validation_alias for info in cls.model_fields.values())
        options = {"by_name": True, "by_alias": False} if aliased else {}
        return _explaining(lambda data: cls.model_validate(data, **options))
    keywords = {field.name: field.keyword or field.name for field in fields}

    def construct(data: dict[str, Any]) -> object:
        return cls(**{keywords[name]: value for name, value in data.items()})

    return _explaining(construct) if hasattr(cls, "__pydantic_fields__") else construct


def _explaining(construct: Construct) -> Construct:
    """Tells a program which of pydantic's constraints its argument broke."""
    from pydantic import ValidationError

    def explained(data: dict[str, Any]) -> object:
        try:
            return construct(data)
        except ValidationError as invalid:
            first = invalid.errors(include_input=False)[0]
        # The text of a validator's own exception may hold anything.
        own = first["type"] in ("value_error", "assertion_error")
        expected = "a valid value" if own else f"a valid value ({first['msg']})"
        mismatch = Mismatch(expected, NOT_SHOWN)
        mismatch.steps += reversed(first["loc"])
        raise mismatch

    return explained
