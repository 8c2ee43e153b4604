"""`String`: https://tc39.es/ecma262/#sec-string-objects"""

from submilli.lang.builtins.string import making, patterns, reading, unicode
from submilli.lang.values.classes import STRING

__all__ = ["making", "patterns", "reading", "unicode"]

GLOBALS = {"String": STRING}
