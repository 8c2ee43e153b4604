"""The type checker: a syntax tree in, its errors or what the interpreter needs of its types out.

`typesystem` is the algebra of types. `declarations` turns written types into those, lazily and
with no state of its own. `code` walks statements and expressions, and `output` gives what remains
of types at run time.
"""

from submilli.lang.check.ambient import Ambient
from submilli.lang.check.code.module import check_module
from submilli.lang.check.modules import ImportRefused, ModuleInterface, declare_module

__all__ = ["Ambient", "ImportRefused", "ModuleInterface", "check_module", "declare_module"]
