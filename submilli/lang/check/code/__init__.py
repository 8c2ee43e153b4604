"""Checking statements and expressions, in one forward walk that carries what is known so far.

The grammar is mutually recursive, so these modules import each other whole.
"""
