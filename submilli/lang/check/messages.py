"""The wording of every error that the checker finds. `advice` adds what depends on the case."""

from __future__ import annotations

from collections.abc import Sequence

from submilli.lang.check.typesystem.display import show
from submilli.lang.check.typesystem.model import Type
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.problems import Problem
from submilli.lang.syntax.source import Source
from submilli.lang.utf16 import from_units


def diagnose(
    problem: Problem, source: Source, start: int, end: int, details: Sequence[object]
) -> Diagnostic:
    texts = [show(each) if isinstance(each, Type) else from_units(str(each)) for each in details]
    return problem.at(source, start, end, *texts)


def _error(code: str, message: str, help: str | None = None) -> Problem:
    return Problem(message, help, code)


def declared_as(declaration: str) -> str:
    return f"it is declared as `{declaration}`"


# The program
NO_MAIN = _error(
    "no-main",
    "the program has no `main` function",
    "put the work in `function main() {{ ... }}` and return the result from it",
)
BAD_MAIN = _error(
    "bad-main", "`main` must be a function that takes no parameters", "write `function main()`"
)
TOO_COMPLEX = _error(
    "source-limit",
    "the types here are too complex to check: they pass the limit on type checking",
    "simplify recursive or very large types, and flatten deeply nested calls and loops",
)
IMPORT_REFUSED = _error("import-refused", "{}")
UNKNOWN_EXPORT = _error("unknown-export", '"{}" does not export `{}`')
AMBIENT_DECLARATION = _error(
    "unsupported", "`declare` is not supported", "define the value, or import it from a module"
)

# Names
UNKNOWN_NAME = _error("unknown-name", "`{}` is not defined")
UNKNOWN_TYPE = _error("unknown-type", "there is no type `{}`")
DUPLICATE_NAME = _error(
    "duplicate", "`{}` is already declared in this scope", "rename or remove one of the two"
)
DUPLICATE_MEMBER = _error("duplicate", "`{}` is given twice", "rename or remove one of the two")
USED_BEFORE_DECLARATION = _error(
    "used-before-declaration", "`{}` is used before its declaration", "move the declaration up"
)
USED_BEFORE_ASSIGNMENT = _error(
    "used-before-assignment",
    "`{}` may not have been assigned here",
    "give it a first value, or assign it on every path",
)
STRAY_THIS = _error(
    "stray-this",
    "`{}` has no meaning here",
    "use it in a method, or in an arrow function inside one: a `function` has a `this` of its own",
)

# Written types
TYPE_ARGUMENT_COUNT = _error(
    "type-arguments", "`{0}` cannot be used with {1} type arguments", "write `{0}`"
)
CALL_TYPE_ARGUMENTS = _error("type-arguments", "`{}` does not take {} type arguments")
CONSTRAINT = _error("constraint", "`{}` does not satisfy the constraint `{}`")
CIRCULAR_ALIAS = _error(
    "circular-type",
    "the type `{}` is defined in terms of itself",
    "let it recur only inside an object, array or function type, as in `{{ [key: string]: T }}`",
)
CIRCULAR_BASE = _error("circular-type", "`{}` extends itself", "remove the `extends`")
CIRCULAR_TYPE = _error("circular-type", "a type here is defined in terms of itself")
BAD_TYPE_INDEX = _error("bad-index", "`{}` has no member `{}`")
BAD_INDEX_SIGNATURE = _error(
    "bad-index",
    "the key of an index signature must be `string`, `number` or a pattern",
    "for a set of keys, write `Record<Key, Value>`",
)
STRAY_INFER = _error("stray-infer", "`infer` belongs after the `extends` of a conditional type")
UNKNOWN_PREDICATE_SUBJECT = _error("unknown-name", "the function has no parameter `{}`")
BAD_PREDICATE = _error("bad-predicate", "a guard can only narrow, and `{}` is not a kind of `{}`")
IMPLICIT_ANY = _error("implicit-any", "the parameter `{0}` needs a type", "write `{0}: Type`")
UNTYPED_MEMBER = _error("implicit-any", "the member `{0}` needs a type", "write `{0}: Type`")
REQUIRED_AFTER_OPTIONAL = _error(
    "parameter-order", "a required parameter cannot follow an optional one", "put it first"
)
REST_NOT_ARRAY = _error(
    "rest-not-array", "a rest parameter must have an array type", "write `...items: Type[]`"
)
BAD_BASE_TYPE = _error(
    "bad-base", "an interface cannot extend `{}`", "write a type alias with `&` instead"
)
ENUM_NEEDS_VALUE = _error(
    "enum-value", "`{}` needs a value, since the member before it is not a number"
)
BAD_OVERLOAD = _error(
    "bad-overload",
    "this signature does not agree with the function that implements it",
    "let the implementation take and return what each of its overloads does",
)
OUTSIDE_INDEX = _error(
    "bad-index",
    "`{0}` has the type `{1}`, but the index signature allows only `{2}`",
    "add its type to that of the index signature",
)
NO_BODY = _error("no-body", "`{}` is declared but has no body", "add `{{ ... }}`")

# Values and their types
MISMATCH = _error("mismatch", "expected `{}`, found `{}`")
EXCESS_PROPERTY = _error("excess-property", "`{}` is not a property of `{}`")
POSSIBLY_MISSING = _error(
    "possibly-missing",
    "`{0}` may be missing here: its type is `{1}`",
    "test `{0} != null` first, give a default with `??`, or read through it with `?.`",
)
UNTESTABLE = "give a default with `??`, use `?.`, or put the value in a `const` and test that"
UNKNOWN_VALUE = _error(
    "unknown-value",
    "`{0}` has the type `unknown`",
    "narrow it with `typeof` or `instanceof`, or write `({0} as Type)`, which checks the value",
)
WRONG_ABSENT = _error(
    "wrong-absent-value",
    "`{0}` is never `{2}`: its type is `{1}`",
    "write `{0} {4} {3}`",
)
IMPOSSIBLE_CAST = _error(
    "impossible-cast",
    "a `{}` is never a `{}`",
    "`as` converts nothing: use `Number(x)`, `String(x)` or build the new value",
)
MISSING_RETURN = _error(
    "missing-return",
    "the function must return `{}`, but it can end without a `return`",
    "return a value, or throw, on every path",
)
GETTER_WITHOUT_RETURN = _error("missing-return", "a getter must return a value", "add a `return`")

# Properties and elements
UNKNOWN_PROPERTY = _error("unknown-property", "`{1}` has no property `{0}`")
HIDDEN_MEMBER = _error(
    "hidden-member", "`{}` is {} in `{}`", "use a public method or getter of the class"
)
BAD_KEY = _error("bad-index", "a `{}` cannot be used as a key", "a key is a string or a number")
BAD_INDEX = _error("bad-index", "`{}` cannot be indexed with a `{}`")
PAST_TUPLE_END = _error("bad-index", "the tuple `{}` has no element {}")
NOT_ITERABLE = _error("not-iterable", "`{}` is not iterable")
OVERWRITTEN = _error(
    "duplicate", "`{}` is always overwritten by the spread after it", "put the spread first"
)
BAD_SPREAD = _error("bad-spread", "only objects can be spread into an object, and this is `{}`")

# Assignments
CONSTANT = _error(
    "constant", "`{}` is a constant and cannot be assigned to", "declare it with `let`"
)
NOT_A_VARIABLE = _error(
    "constant", "`{}` cannot be assigned to", "declare a variable of your own with `let`"
)
READ_ONLY = _error("read-only", "`{}` is read-only in `{}`", "make a changed copy instead")
READ_ONLY_ARRAY = _error("read-only", "`{}` is read-only", "change a copy: `[...items]`")
READ_ONLY_GLOBAL = _error(
    "read-only", "the members of `{}` are read-only", "write a function of your own instead"
)
BAD_DELETE = _error("bad-delete", "only a property can be deleted")
DELETE_REQUIRED = _error(
    "bad-delete",
    "`{0}` is a required property and cannot be deleted",
    "make it optional, or copy the others: `const {{ {0}, ...rest }} = object`",
)

# Operators
NOT_NUMERIC = _error("operands", "`{}` needs numbers, and this is `{}`")
BAD_OPERANDS = _error("operands", "`{}` cannot be applied to `{}` and `{}`")
MIXED_BIGINT = _error(
    "operands", "`{}` cannot mix `{}` and `{}`", "convert one side with `BigInt(x)` or `Number(x)`"
)
UNARY_PLUS_BIGINT = _error("operands", "`+` cannot convert a bigint", "write `Number(x)`")
NEVER_EQUAL = _error("never-equal", "`{}` and `{}` can never be equal")
COMPARED_WITH_NAN = _error("never-equal", "nothing is equal to `NaN`", "use `Number.isNaN(x)`")
COMPARED_BY_IDENTITY = _error(
    "never-equal",
    "objects and arrays are compared by identity, so a new one equals no other",
    "compare their `length` or their contents",
)
ALWAYS_THE_SAME = _error(
    "constant-test",
    "this value is written out, so testing it always gives the same answer",
    "compare on both sides: `x === a || x === b`",
)
NEVER_ABSENT = _error(
    "never-absent",
    "this is never `null` or `undefined`, so the `??` after it does nothing",
    "`??` binds loosely: write `a + (b ?? 0)`",
)
IN_PRIMITIVE = _error(
    "operands", "`in` needs an object, and this may be `{}`", "to search text, use `includes`"
)
INSTANCEOF_PRIMITIVE = _error(
    "operands", "a `{}` is never an instance of a class", "test it with `typeof`"
)
VOID_TESTED = _error("void-tested", "this gives no value, so it cannot be tested")
UNCALLED_FUNCTION = _error(
    "uncalled-function", "`{0}` is a function, so this is always true", "call it: `{0}()`"
)
BAD_AS_CONST = _error(
    "bad-const", "`as const` applies only to a value that is written out", "remove it"
)
UNUSED_BEFORE_COMMA = _error("unused-value", "the value before this comma is never used")

# Calls
NOT_CALLABLE = _error("not-callable", "`{}` is not a function: its type is `{}`")
NEEDS_NEW = _error("not-callable", "`{0}` is a class", "write `new {0}(...)`")
NOT_A_CLASS = _error("not-a-class", "`{}` is not a class")
ARGUMENT_COUNT = _error("argument-count", "`{}` takes {}, but is given {}")
SPREAD_ARGUMENT = _error(
    "argument-count",
    "an array of unknown length cannot be spread into the parameters of `{}`",
    "pass the elements one by one, or give the array a tuple type",
)
NOT_DATA = _error(
    "not-data",
    "the type argument of `{}` must be plain JSON data, but {} is {}",
    "use strings, numbers, booleans, `null`, and arrays and objects of those",
)
BATCH_NOT_ARRAY = _error(
    "not-data", "`batch` gives one result for each prompt", "write `batch<{}[]>(...)`"
)
SCHEMA_TWICE = _error(
    "schema-twice", "`{}<T>` makes its schema from `T`", "remove the schema or the type argument"
)

# Classes
BAD_BASE_CLASS = _error("bad-base", "only a class can be extended, and this is `{}`")
BASE_TYPE_ARGUMENTS = _error("type-arguments", "`{}` takes another number of type arguments")
NEW_ABSTRACT = _error("abstract", "`{}` is abstract", "create an instance of a subclass")
ABSTRACT_MEMBER = _error(
    "abstract", "only an abstract class has abstract members", "write `abstract class {}`"
)
ABSTRACT_SUPER = _error("abstract", "`{}` is abstract in the base class, which has no code for it")
FIELD_OF_SUPER = _error("super", "`{0}` is a field, which `super` does not reach", "use `this.{0}`")
NOT_IMPLEMENTED = _error("abstract", "`{}` does not implement {}", "add what is missing")
BAD_IMPLEMENTS = _error("bad-implements", "`{}` does not implement `{}`")
BAD_OVERRIDE = _error("bad-override", "`{0}` has the type `{1}`, but `{3}` needs `{2}`")
OVERRIDE_ACCESS = _error(
    "bad-override", "`{}` is {} in `{}` and cannot be declared this way", "choose another name"
)
OVERRIDE_KIND = _error(
    "bad-override", "`{0}` is {1} in `{2}`, and here it is {3}", "declare it as {1}"
)
FIELD_TOO_EARLY = _error(
    "used-before-declaration",
    "`this.{}` has no value yet: fields get theirs in order, before the constructor runs",
    "move that field up, or assign this one in the constructor",
)
NOTHING_TO_OVERRIDE = _error(
    "bad-override", "no base class has a member `{}`", "fix its name, or remove `override`"
)
HIDDEN_CONSTRUCTOR = _error(
    "hidden-member", "the constructor of `{}` is not public", "use one of its static methods"
)
FIELD_NOT_ASSIGNED = _error(
    "field-not-assigned",
    "`{0}` has no first value and the constructor does not always assign it",
    "give it a value, or declare it as `{0}?:`",
)
MISSING_SUPER = _error("super", "the constructor of `{}` must call `super(...)`")
THIS_BEFORE_SUPER = _error(
    "super", "`{}` is used before `super(...)` has been called", "call `super(...)` first"
)
STRAY_SUPER_CALL = _error("super", "`super(...)` belongs in the constructor of a subclass")
CATCH_NOT_CLASS = _error(
    "catch-type",
    "`catch` can only select a class, and `{}` is not one",
    "name an error class, or remove the type",
)
CATCH_COVERED = _error(
    "catch-covered",
    "an earlier `catch` already takes these errors",
    "put the clauses for subclasses first",
)
