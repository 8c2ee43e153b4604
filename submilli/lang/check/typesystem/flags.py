"""The bits of `Type.flags`. A union has the bits of all its options: one test asks "may it be?"."""

ANY = 1 << 0
UNKNOWN = 1 << 1
NEVER = 1 << 2
VOID = 1 << 3
UNDEFINED = 1 << 4
NULL = 1 << 5
STRING = 1 << 6
NUMBER = 1 << 7
BIGINT = 1 << 8
BOOLEAN = 1 << 9
SYMBOL = 1 << 10
OBJECT = 1 << 11
VARIABLE = 1 << 12
"""A type parameter, or an operation that waits for one."""
UNASSIGNED = 1 << 13
"""What a variable holds before its first assignment."""

LITERAL = 1 << 14
PATTERN = 1 << 15
UNION = 1 << 16
INTERSECTION = 1 << 17
OPEN = 1 << 18
"""A mapped or tuple type whose keys depend on a type parameter."""
FRESH = 1 << 19
"""A literal as written, which widens to its primitive in a mutable place."""
WIDENS = 1 << 20
"""Is or holds an object or array literal as written."""
PENDING = 1 << 21
"""Is or holds a part that is not known yet, so that nothing may be inferred from it."""
POSTPONED = 1 << 22

TOP = ANY | UNKNOWN
NULLISH = NULL | UNDEFINED
ABSENT = NULLISH | VOID
SCALAR = STRING | NUMBER | BIGINT | BOOLEAN | SYMBOL
KEY = STRING | NUMBER | SYMBOL | ANY
PRIMITIVE = SCALAR | ABSENT
KINDS = TOP | PRIMITIVE | OBJECT | VARIABLE
GENERIC = VARIABLE | OPEN
INHERITED = WIDENS | PENDING
"""What a container takes over from its contents."""
