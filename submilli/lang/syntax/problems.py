"""The wording of every error that the parser finds."""

from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.source import Source

MAX_NESTING = 200
MAX_TREE_DEPTH = 5000
MAX_BIGINT_DIGITS = 4000


class Problem:
    """A message and what to do about it, with `{}` where the particulars go."""

    __slots__ = ("code", "help", "message")

    def __init__(self, message: str, help: str | None = None, code: str = "syntax") -> None:
        self.message = message
        self.help = help
        self.code = code

    def at(self, source: Source, start: int, end: int, *details: object) -> Diagnostic:
        help = self.help and self.help.format(*details)
        return Diagnostic(self.code, source, start, end, self.message.format(*details), help)


def _unsupported(message: str, help: str) -> Problem:
    return Problem(message, help, "unsupported")


# Limits
NESTED_TOO_DEEPLY = Problem(
    f"nesting is deeper than the source limit of {MAX_NESTING} levels",
    "move the inner parts into variables, functions or type aliases",
    "source-limit",
)
CHAIN_TOO_LONG = Problem(
    f"this chain is longer than the source limit of {MAX_TREE_DEPTH:,} operations",
    "split it into several statements, or use a loop",
    "source-limit",
)
BIGINT_TOO_LONG = Problem(
    f"this bigint is longer than the source limit of {MAX_BIGINT_DIGITS:,} digits",
    "compute the value instead",
    "source-limit",
)

# Outside the subset
ASYNC = _unsupported(
    "`async` is not supported: every call returns its result directly",
    "remove `async` and each `await`, and write `T` for `Promise<T>`",
)
AWAIT = _unsupported(
    "`await` is not supported: every call returns its result directly", "remove `await`"
)
GENERATOR = _unsupported(
    "generators (`function*` and `yield`) are not supported",
    "push the values to an array and return it",
)
DECORATOR = _unsupported("decorators are not supported", "call a function that wraps the value")
WITH = _unsupported("`with` is not supported", "name the object at each use: `object.field`")
NAMESPACE = _unsupported(
    "`namespace` is not supported", "declare its contents at the top level, or in a `const` object"
)
AMBIENT_BLOCK = _unsupported(
    "`declare {}` is not supported", "remove it: globals and modules come with their declarations"
)
DYNAMIC_IMPORT = _unsupported(
    "`import(...)` is not supported", 'write `import {{ name }} from "module"` at the top level'
)
IMPORT_META = _unsupported("`import.meta` is not supported", "a program has no URL or path")
IMPORT_EQUALS = _unsupported(
    "`import name = ...` is not supported", 'write `import * as name from "module"`'
)
IMPORT_ATTRIBUTES = _unsupported(
    "import attributes are not supported", "read data with `submilli:fs` and `JSON.parse`"
)
EXPORT_EQUALS = _unsupported("`export =` is not supported", "write `export` before a declaration")
USING = _unsupported("`using` is not supported", "write `const`, and clean up in `finally`")
AUTO_ACCESSOR = _unsupported("`accessor` is not supported", "remove it, or write `get` and `set`")
UNIQUE_SYMBOL = _unsupported("symbols are not supported", "use a string literal type")

# Characters and literals
BAD_CHARACTER = Problem("unexpected character {}")
CURLY_QUOTE = Problem("unexpected character {}", "write strings between straight quotes: \" or '")
HASH_COMMENT = Problem("unexpected character {}", "a comment starts with `//`")
CODE_FENCE = Problem(
    "a Markdown code fence is not TypeScript", "send the program without the ``` lines"
)
OPEN_STRING = Problem(
    "this string is not closed on its line",
    "add the closing quote; for a line break write `\\n`, or use a template literal",
)
OPEN_TEMPLATE = Problem("this template literal is never closed", "add the closing backtick")
OPEN_COMMENT = Problem("this comment is never closed", "add `*/`")
OPEN_REGEX = Problem("this regular expression is not closed on its line", "add the closing `/`")
BAD_REGEX_FLAGS = Problem(
    "invalid regular expression flags `{}`",
    "use each of `dgimsuvy` at most once, and not `u` with `v`",
)
BAD_NUMBER = Problem("`{}` is not a valid number")
LEADING_ZERO = Problem("a number cannot start with a zero: `{}`", "drop the zero; octal is `0o17`")
BAD_ESCAPE = Problem(
    "invalid escape `{}`", "write `\\\\` for a backslash, or `\\xFF`, `\\uFFFF` or `\\u{{1F600}}`"
)

# Expressions
UNEXPECTED = Problem("expected {}, found {}")
RESERVED_WORD = Problem(
    "`{}` is a reserved word and cannot be used as a name", "choose another name"
)
BAD_TARGET = Problem(
    "this cannot be assigned to",
    "the target must be a variable, a property or an element; to compare, write `===`",
)
OPTIONAL_TARGET = Problem(
    "an optional chain cannot be assigned to", "test the object first: `if (a) a.b = value`"
)
MIXED_COALESCE = Problem(
    "`??` cannot be mixed with `{0}` without parentheses",
    "write `(a ?? b) {0} c` or `a ?? (b {0} c)`",
)
UNARY_POWER = Problem(
    "`{0}` before `**` is ambiguous without parentheses", "write `({0} a) ** b` or `{0} (a ** b)`"
)
SHORTHAND_DEFAULT = Problem("`=` in an object literal", "write `name: value`")
REST_NOT_LAST = Problem("a `...` rest must come last, with no comma after it")
BAD_OBJECT_REST = Problem("the `...` rest of an object must be a name")
STRAY_PRIVATE_NAME = Problem("`{0}` cannot stand here", "a private member is read as `this.{0}`")
BAD_NEW_TARGET = Problem("`new.{}` does not exist", "write `new.target`")
ARROW_ON_NEW_LINE = Problem("`=>` must be on the same line as its parameters")
OBJECT_AS_BLOCK = Problem(
    "expected {}, found {}",
    "to return an object from an arrow, wrap it: `() => ({{ a: 1, b: 2 }})`",
)

# Statements
THROW_ON_NEW_LINE = Problem("the value must start on the same line as `throw`")
STRAY_RETURN = Problem("`return` outside a function", "return the result from `function main()`")
STRAY_BREAK = Problem("`break` outside a loop or `switch`", "to leave a callback, use `return`")
STRAY_CONTINUE = Problem("`continue` outside a loop", "to leave a callback, use `return`")
UNKNOWN_LABEL = Problem("no enclosing statement of this function has the label `{}`")
LABEL_NOT_LOOP = Problem("`continue` needs a loop, and `{}` labels something else")
DUPLICATE_LABEL = Problem("the label `{}` is already in use here", "choose another name")
DUPLICATE_DEFAULT = Problem("a `switch` can have only one `default`")
LONE_TRY = Problem("`try` needs a `catch` or a `finally`")
DECLARATION_AS_BODY = Problem("a declaration cannot be the whole body here", "wrap it in `{{ }}`")
TYPED_LOOP_VARIABLE = Problem(
    "the variable of `for...{}` cannot have a type or a value", "remove it: the type is inferred"
)

# Declarations
MISSING_VALUE = Problem("{} needs a value", "add `= value`, or declare a plain name with `let`")
BAD_DEFINITE = Problem("`!` here needs a name with a type and no value", "write `name!: Type`")
MISSING_NAME = Problem("a {} declaration needs a name")
NOT_TOP_LEVEL = Problem("`{}` is allowed only at the top level", "move it out of the block")
BAD_MODIFIER = Problem("`{}` is not allowed here")
REPEATED_MODIFIER = Problem("`{}` is repeated")
CONFLICTING_MODIFIERS = Problem("`{}` cannot be used with `{}`")
MODIFIER_ORDER = Problem("`{0}` must come before `{1}`", "write `{0} {1}`")
RESERVED_IMPORT = Problem("`{0}` is a reserved word", "give it another name: `{0} as name`")
COMPUTED_ENUM_MEMBER = Problem("an enum member's name must be an identifier or a string")
OPTIONAL_WITH_DEFAULT = Problem("a parameter cannot have both `?` and a default", "remove the `?`")
OPTIONAL_REST = Problem("a rest parameter cannot be optional or have a default")
MISPLACED_THIS = Problem("a `this` parameter must come first, and an arrow cannot have one")
MISPLACED_PARAMETER_PROPERTY = Problem(
    "only a plain parameter of a constructor with a body can declare a property",
    "remove the modifier",
)
GETTER_PARAMETERS = Problem("a getter takes no parameters")
SETTER_PARAMETERS = Problem("a setter takes exactly one required parameter and has no return type")
CONSTRUCTOR_SIGNATURE = Problem("a constructor cannot have type parameters or a return type")
KEYWORD_IN_CLASS = Problem(
    "a class member is written without `{}`", "write `name = value;` or `name() {{ ... }}`"
)
BAD_HERITAGE = Problem("only a named type can be extended or implemented")
BAD_READONLY_TYPE = Problem(
    "`readonly` applies only to array and tuple types", "write `Readonly<T>`"
)
