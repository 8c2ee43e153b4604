"""Types and the operations on them. Nothing here knows a scope or reports an error.

The operations are mutually recursive, as the types are, so these modules import each other whole.
"""
