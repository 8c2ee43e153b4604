"""The declarations of the globals, as the checker reads them."""

from functools import cache

from submilli.lang.builtins import DECLARATIONS
from submilli.lang.check import Ambient


@cache
def ambient() -> Ambient:
    """One for the process."""
    return Ambient(DECLARATIONS)
