"""Where installed Packages and stored secrets are kept."""

import os
from pathlib import Path


def home() -> Path:
    """The state directory, which may not exist yet."""
    if directory := os.environ.get("SUBMILLI_HOME"):
        return Path(directory).expanduser()
    from platformdirs import user_data_path

    return user_data_path("submilli")
