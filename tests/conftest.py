"""Property tests try the same few examples on every run and every machine."""

from hypothesis import settings

settings.register_profile(
    "workbook", derandomize=True, deadline=None, database=None, max_examples=30
)
settings.load_profile("workbook")
