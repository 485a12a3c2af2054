"""Judge a part's coded answer, and say what breaks it. See docs/adding-a-sheet.md."""

from helpers.checks.answers import point_at
from helpers.checks.claims import as_law, as_number, as_parts, as_two_laws, slip
from helpers.checks.expectations import (
    expect_budget_spent,
    expect_ceiling,
    expect_equal,
    expect_lower_bound,
    expect_upper_bound,
    expect_value,
    note_loose,
)
from helpers.checks.judges import Answer, judge
from helpers.checks.session import check, passed
from helpers.verdicts import NOT_ATTEMPTED, PASSED, WRONG

__all__ = [
    "NOT_ATTEMPTED",
    "PASSED",
    "WRONG",
    "Answer",
    "as_law",
    "as_number",
    "as_parts",
    "as_two_laws",
    "check",
    "expect_budget_spent",
    "expect_ceiling",
    "expect_equal",
    "expect_lower_bound",
    "expect_upper_bound",
    "expect_value",
    "judge",
    "note_loose",
    "passed",
    "point_at",
    "slip",
]
