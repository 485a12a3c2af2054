"""Property tests try the same few examples on every run and every machine."""

import pytest
from hypothesis import settings

settings.register_profile(
    "workbook", derandomize=True, deadline=None, database=None, max_examples=30
)
settings.load_profile("workbook")


@pytest.fixture
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
