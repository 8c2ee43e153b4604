"""`Array`: https://tc39.es/ecma262/#sec-array-objects"""

from submilli.lang.builtins.array import changing, copying, joining, searching, sorting, visiting
from submilli.lang.values.classes import ARRAY

__all__ = ["changing", "copying", "joining", "searching", "sorting", "visiting"]

GLOBALS = {"Array": ARRAY}
