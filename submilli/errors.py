"""The embedder's mistakes. A program's faults are never raised: they are in its `Result`.

SubmilliError
├── BlueprintError   a Blueprint or filter that does not load or bind (`policy`)
├── PackageError     a Package that cannot be declared, built or installed
├── SessionError     a session that cannot open, or is used wrongly
└── ProgramError     from `Result.raise_for_error()` (`runtime`)
"""


class SubmilliError(Exception):
    """The base of everything this library raises."""


class PackageError(SubmilliError):
    """A Package cannot be declared, built or installed."""


class SessionError(SubmilliError):
    """A session cannot open, or was used in a way that cannot work."""
