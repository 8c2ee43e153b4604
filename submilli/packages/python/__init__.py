"""Packages that the host implements: typed Python functions, and tools described by JSON Schema.

A program and the host never share a value. Arguments are copied and validated before the gate sees
them, results are validated as they are copied back, and a host exception shows only a name.
"""
