"""Runs a checked module by turning its syntax tree into a tree of Python closures.

`resolve` gives each name a slot, once per module. `builder` then makes the closures of a function
when a run first calls it. A closure guards a fast path, and leaves the meaning of everything else
to the generic operations in `values`. No static type is trusted.
"""

from submilli.lang.interpret.modules import load_module, run_program
from submilli.lang.interpret.units import NativeUnit, SourceUnit, Unit

__all__ = ["NativeUnit", "SourceUnit", "Unit", "load_module", "run_program"]
