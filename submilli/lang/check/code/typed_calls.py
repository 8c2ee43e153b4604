"""The calls whose type argument matters at run time: `session.get`, `llm.call`, `llm.batch`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.checked import TypeArgument
from submilli.lang.check.output import schemas
from submilli.lang.check.output.erasure import Eraser
from submilli.lang.check.typesystem import construct
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import ERROR, NULL, ArrayType, Type
from submilli.lang.check.typesystem.signature import Origin, Signature
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_LLM = "submilli:llm"
_SCHEMA_POSITION = 2


def is_never_inferred(signature: Signature) -> bool:
    """Without a type argument, a model call gives a `Completion` whatever its context wants."""
    return bool(signature.type_parameters and signature.origin and signature.origin.module == _LLM)


def record(c: Checker, node: ast.Call, origin: Origin, type: Type, is_coalesced: bool) -> None:
    """`type` is the type argument, which is also what these functions return."""
    if type is ERROR:
        return
    try:
        if origin.module == _LLM:
            _model_call(c, node, origin.name, type)
        elif (origin.module, origin.name) == ("submilli:session", "get") and not type.flags & F.TOP:
            schemas.require_data(type)
            held = construct.union((type, NULL)) if is_coalesced else type
            c.type_arguments[node] = TypeArgument(Eraser().shape(held))
    except schemas.NotData as error:
        c.report(messages.NOT_DATA, node.type_arguments[0], origin.name, error.place, error.what)


def _model_call(c: Checker, node: ast.Call, name: str, type: Type) -> None:
    if len(node.arguments) > _SCHEMA_POSITION:
        c.report(messages.SCHEMA_TWICE, node.arguments[_SCHEMA_POSITION], name)
    reply = type
    if name == "batch":
        if not isinstance(type, ArrayType):
            c.report(messages.BATCH_NOT_ARRAY, node.type_arguments[0], type)
            return
        reply = type.element
    if reply is not ERROR:
        schema = json.dumps(schemas.schema_of(reply), ensure_ascii=False)
        c.type_arguments[node] = TypeArgument(Eraser().shape(type), schema)
