"""Reading properties and elements."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import class_bodies, conditions, contexts, expandos
from submilli.lang.check.code import flow as flows
from submilli.lang.check.typesystem import construct, members, narrowing, operators, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    NEVER,
    NUMBER,
    NUMERIC_KEY,
    STRING,
    UNDEFINED,
    UNKNOWN,
    ArrayType,
    ObjectType,
    Property,
    TupleType,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.signature import function_type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_ERROR_FIELDS = ("name", "message")
_KEEPING_KIND = frozenset(("reverse", "slice", "sort", "toReversed", "toSorted"))


def require_present(c: Checker, node: ast.Node, type: Type) -> Type:
    """The type of a value that is about to be used, which must not be absent or `unknown`."""
    if not type.flags & (F.NULLISH | F.UNKNOWN | F.VARIABLE):
        return type
    if type is UNKNOWN:
        c.report(messages.UNKNOWN_VALUE, node, advice.brief(c.text(node)))
        return ERROR
    if not members.constraint_of(type).flags & F.NULLISH:
        return type
    error = c.report(messages.POSSIBLY_MISSING, node, advice.brief(c.text(node)), type)
    if not isinstance(node, (ast.Name, ast.Member, ast.Index)):
        error.help = messages.UNTESTABLE
    elif (outside := c.body.captured) is not None:
        tested = (path := flows.path_of(c, node)) is not None and path in outside
        advice.explain_missing_in_callback(error, tested, c.realm.source.text)
    present = narrowing.present(type)
    return ERROR if present is NEVER else present


def receiver(c: Checker, node: ast.Expr, type: Type, optional: bool) -> Type:
    """The type of what a link of a chain is applied to."""
    if not optional:
        return require_present(c, node, type)
    if type.flags & (F.ABSENT | F.VARIABLE | F.UNKNOWN):
        c.short_circuits |= bool(members.constraint_of(type).flags & (F.ABSENT | F.UNKNOWN))
        c.flow = conditions.by_absence(c, c.flow, node, False)
    return narrowing.present(type)


def member(c: Checker, node: ast.Member, context: Type | None) -> Type:
    owner = c.expression(node.object)
    if node.name in _ERROR_FIELDS and _is_caught(c, node.object):
        return members.property_type(narrowing.present(owner), node.name) or STRING
    if is_added_to_function(c, node, owner):
        return ERROR
    owner = receiver(c, node.object, owner, node.optional)
    if type(node.object) is ast.Super and (this := c.scope.value("this")):
        found = property_type(c, owner, node.name, node.name_start, this.type)
        if (inherited := members.find_property(owner, node.name)) and inherited.abstract:
            c.report(messages.ABSTRACT_SUPER, node, node.name)
        elif inherited and class_bodies.kind_of(c, inherited) == class_bodies.FIELD:
            c.report(messages.FIELD_OF_SUPER, node, node.name)
    else:
        found = property_type(c, owner, node.name, node.name_start)
    if found.flags & F.NULL and is_under_index(owner, node.name):
        c.index_reads.add(node)
    return narrowed(c, node, found) if c.flow else found


def is_added_to_function(c: Checker, node: ast.Member, owner: Type) -> bool:
    """A function gains the properties that the program assigns to it: `next.id = 0`."""
    if type(owner) is not ObjectType or owner.name or not owner.members.calls:
        return False
    if type(node.object) is not ast.Name or members.find_property(owner, node.name):
        return False
    return expandos.is_assigned(c, node.object.name, node.name)


def _is_caught(c: Checker, node: ast.Expr) -> bool:
    symbol = c.scope.value(node.name) if type(node) is ast.Name else None
    return symbol is not None and symbol.kind == "catch" and symbol.known is UNKNOWN


def narrowed(c: Checker, node: ast.Member | ast.Index, declared: Type) -> Type:
    root: ast.Expr = node.object
    if type(root) is ast.Name and not ((s := c.scope.value(root.name)) and s.has_paths):
        return declared
    path = flows.path_of(c, node)
    known = path and c.flow.get(path)
    if not path or not known:
        return declared
    if known.flags & F.UNASSIGNED:
        c.report(messages.USED_BEFORE_ASSIGNMENT, node, c.text(node))
        return declared
    return flows.refine(known, declared)


def property_type(c: Checker, owner: Type, name: str, start: int, this: Type | None = None) -> Type:
    """The type of `owner.name`, where the name is written at `start`."""
    if owner.flags & F.ANY:
        return owner
    known = members.constraint_of(owner)
    if isinstance(known, Union):
        found = _of_union(c, known, name, start)
    elif known is not NEVER and (prop := members.find_property(known, name)) is not None:
        if prop.access != "public":
            check_access(c, prop, start)
        return members.read(prop, this or owner)
    else:
        found = None if known is NEVER else members.property_type(known, name)
    if found is None:
        error = c.report_at(messages.UNKNOWN_PROPERTY, start, start + len(name), name, owner)
        advice.explain_property(error, known, name)
    return found or ERROR


def _of_union(c: Checker, owner: Union, name: str, start: int) -> Type | None:
    if all(members.as_array(each) for each in owner.options):
        # A method of `A[] | B[]` is that of `(A | B)[]`, so that a callback has one type.
        whole = ArrayType(members.iterated(owner) or ERROR)
        prop = members.find_property(whole, name)
        if prop and prop.method and all(members.find_property(o, name) for o in owner.options):
            if name not in _KEEPING_KIND:
                return members.read(prop, whole)
            result = construct.union(ArrayType(members.iterated(o) or ERROR) for o in owner.options)
            (method,) = members.members_of(prop.type).calls
            return function_type(method.returning(result), c.home, owner.free)
    found = []
    for option in owner.options:
        if (
            option.flags & F.OBJECT
            and (prop := members.find_property(option, name))
            and prop.access != "public"
        ):
            check_access(c, prop, start)
        each = members.property_type(option, name)
        is_past_end = isinstance(option, TupleType) and name.isdigit()
        if each is None and not (
            is_past_end or option.flags & F.WIDENS or _is_empty_literal(option)
        ):
            return None
        found.append(each)
    return construct.union(each or UNDEFINED for each in found) if any(found) else None


def _is_empty_literal(type: Type) -> bool:
    return isinstance(type, ObjectType) and type.is_literal and not type.members.properties


def check_access(c: Checker, prop: Property, start: int) -> None:
    owner = prop.owner and (prop.owner.instances or prop.owner)
    if owner is not None and not may_use(c, owner, prop.access):
        end = start + len(prop.name)
        c.report_at(messages.HIDDEN_MEMBER, start, end, prop.name, prop.access, owner)


def may_use(c: Checker, owner: ObjectType, access: str) -> bool:
    if access == "private":
        return owner in c.scope.classes
    return any(members.derives_from(each, owner) for each in c.scope.classes)


def is_under_index(owner: Type, name: str) -> bool:
    """Whether `owner.name` is read through an index signature."""
    options = options_of(members.constraint_of(owner))
    return any(each.flags & F.OBJECT and not members.find_property(each, name) for each in options)


def key_of(c: Checker, node: ast.Index) -> Type:
    """In `totals[`q${quarter}`]` the template stands for the names that it can spell."""
    return c.expression(node.index, contexts.CONST if type(node.index) is ast.Template else None)


def trust_casts(c: Checker, node: ast.Expr) -> None:
    """An `as` on what is looked up or tested only satisfies the checker, and may well be false."""
    while isinstance(node, ast.Cast):
        c.checks.pop(node, None)
        node = node.value


def index(c: Checker, node: ast.Index, context: Type | None) -> Type:
    owner = receiver(c, node.object, c.expression(node.object), node.optional)
    key = key_of(c, node)
    trust_casts(c, node.index)
    found = element_type(c, owner, key, node.index)
    return narrowed(c, node, found) if c.flow else found


def element_type(c: Checker, owner: Type, key: Type, node: ast.Node, writing: bool = False) -> Type:
    """The type of `owner[key]`, where `node` is the key."""
    if key is NUMERIC_KEY and not members.index_for(members.members_of(owner), STRING):
        key = NUMBER
    if type(owner) is ArrayType and (key is NUMBER or key.flags & F.KINDS == F.NUMBER):
        return owner.element
    if owner.flags & F.ANY or key is ERROR:
        return owner if owner.flags & F.ANY else ERROR
    if members.constraint_of(key).flags & (F.ABSENT | F.UNKNOWN | F.OBJECT | F.BOOLEAN | F.BIGINT):
        c.report(messages.BAD_KEY, node, key)
        return ERROR
    known = members.constraint_of(owner)
    if key.flags & F.VARIABLE:
        if relations.assignable(key, operators.keyof(owner)):
            found = operators.indexed(owner, key)
            if found is not None and not isinstance(known, ArrayType):
                return found
        key = members.constraint_of(key)
    found = (operators.written_at if writing else operators.indexed)(known, key)
    if found is None and known.flags & F.OPEN:
        found = operators.indexed(owner, key)
    if found is not None:
        return found
    if isinstance(known, ObjectType) and known.flags & F.WIDENS and known.members.properties:
        # As in `({ a: 1 })[key]`.
        return construct.optional(members.values_under(known, STRING))
    name = operators.name_of_key(key)
    if name is not None and isinstance(known, TupleType) and members.is_numeric_name(name):
        c.report(messages.PAST_TUPLE_END, node, owner, name)
    elif name is not None:
        return property_type(c, owner, name, node.start)
    elif isinstance(known, Union) and (found := _of_mixed_union(known, key)):
        return found
    else:
        advice.explain_index(c.report(messages.BAD_INDEX, node, owner, key), known)
    return ERROR


def _of_mixed_union(owner: Union, key: Type) -> Type | None:
    """As in `(table ?? {})[key]`."""
    rest = construct.keep(owner, lambda option: not _is_empty_literal(option))
    found = operators.indexed(rest, key) if rest is not owner else None
    return found and construct.optional(found)
