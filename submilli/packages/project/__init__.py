"""Package projects: from `submilli.toml` and its sources, in a directory or a commit, to the store.

No code of a Package runs here, and the store changes only once everything has compiled.
"""
