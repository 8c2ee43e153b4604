"""`Intl` and the `toLocale*` methods, for `en-US`: https://tc39.es/ecma402/"""

from submilli.lang.builtins.intl.objects import INTL

__all__ = ["INTL"]

GLOBALS = {"Intl": INTL}
