"""`Uint8Array`: https://tc39.es/ecma262/#sec-typedarray-objects"""

from submilli.lang.builtins.uint8array import codecs, making, methods
from submilli.lang.values.classes import BYTES

__all__ = ["codecs", "making", "methods"]

GLOBALS = {"Uint8Array": BYTES}
