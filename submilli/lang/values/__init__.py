"""Run-time values, their generic operations, and the meter.

Every operation here accepts any value and gives JavaScript's result or throws JavaScript's error.
The interpreter's fast paths and the built-ins rely on that when a static type has lied.
"""
