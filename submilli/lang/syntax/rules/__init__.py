"""One function for each alias in the grammar: it takes the rule's parts and gives its value.

Early errors are found here, as each node is built, so the tree is never walked a second time.
A node may be adjusted by the rule that takes it in; after the parse nothing changes it.
"""

from submilli.lang.syntax.rules import (  # noqa: F401 (importing them registers their rules)
    declarations,
    expressions,
    functions,
    members,
    modules,
    operators,
    patterns,
    statements,
    types,
)
from submilli.lang.syntax.rules.common import BUILDERS

__all__ = ["BUILDERS"]
