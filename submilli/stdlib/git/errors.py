"""How a Git operation fails. A program may read these: none holds a host path or a credential."""

from submilli.errors import SubmilliError


class GitError(SubmilliError):
    """The operation was refused or could not finish, and changed nothing."""


class Damaged(GitError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is damaged")


class Unsupported(GitError):
    def __init__(self, feature: str) -> None:
        super().__init__(f"the repository uses {feature}, which is not supported")
