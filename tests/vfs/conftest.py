import gc
import os

import pytest


@pytest.fixture
def root(tmp_path):
    path = tmp_path / "root"
    path.mkdir()
    return path


@pytest.fixture(autouse=True)
def leaves_no_descriptor_open():
    before = len(os.listdir("/dev/fd"))
    yield
    if len(os.listdir("/dev/fd")) > before:
        gc.collect()
        assert len(os.listdir("/dev/fd")) <= before
