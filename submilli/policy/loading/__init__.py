"""Reading a Blueprint: YAML text to a tree with positions, and the tree to checked data.

The first fault stops the load, with a `BlueprintError` that points at it.
"""

from submilli.policy.loading.document import from_data, parse_yaml, read_file
from submilli.policy.loading.top_level import read_blueprint

__all__ = ["from_data", "parse_yaml", "read_blueprint", "read_file"]
