"""Judge one part's coded answer, and say what breaks it."""

import math
import numbers
import traceback
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from decimal import Decimal
from typing import Any

PASSED, WRONG, NOT_ATTEMPTED = "passed", "wrong", "not attempted"

_latest: dict[str, str] = {}
# An answer is only "valid but loose" if no later case shows it false, so these wait.
_loose: ContextVar[list[str]] = ContextVar("loose")


def check(part: str, *, practice: bool = False) -> Callable[[Callable[[], str]], None]:
    """Run the decorated function now and show its verdict on `part`.

    The function asserts, then returns a line on what it tried. A failure is raised,
    unless this is `practice`: then it is only reported.
    """

    def judge(attempt: Callable[[], str]) -> None:
        # Late, because the exporter reads this module's names and IPython loads slowly.
        from IPython.display import display

        _latest.pop(part, None)
        try:
            status, detail = PASSED, copy_context().run(_run, attempt)
        except Exception as error:
            if not practice:
                raise
            status, detail = _explain(error)
        _latest[part] = status
        verdict = {"part": part, "status": status, "detail": detail}
        line = f"Check {part} {status}: {detail}"
        display({"text/plain": line}, raw=True, metadata={"verdict": verdict})

    return judge


def passed(part: str) -> bool:
    """Whether the check on `part` passed when it last ran."""
    return _latest.get(part) == PASSED


def expect_equal(claimed: Any, exact: float, *, case: str, tolerance: float = 1e-6) -> None:
    """Assert that an answer is the exact value, to a relative tolerance."""
    assert _close(_number(claimed, case), exact, tolerance), (
        f"{case}: you give {float(claimed):.6g}, but it is {float(exact):.6g}."
    )


def expect_upper_bound(
    claimed: Any,
    exact: float,
    *,
    case: str,
    witness: object,
    loosest: float | None = None,
    tolerance: float = 1e-6,
) -> None:
    """Assert that a claimed bound is true (at least `exact`) and not loose.

    `witness` is what attains `exact`. A claim up to `loosest` is tight enough.
    """
    _expect_bound(claimed, exact, case, witness, loosest, tolerance, side=1)


def expect_lower_bound(
    claimed: Any,
    exact: float,
    *,
    case: str,
    witness: object,
    loosest: float | None = None,
    tolerance: float = 1e-6,
) -> None:
    """As `expect_upper_bound`, for a claim that must be at most `exact`."""
    _expect_bound(claimed, exact, case, witness, loosest, tolerance, side=-1)


def expect_budget_spent(
    loss: float, *, budget: float, choice: str, witness: object, tolerance: float = 1e-6
) -> None:
    """Assert that an answer, `choice`, has an exact privacy loss of just the budget."""
    if not _close(loss, budget, tolerance):
        finding = (
            f"for {choice}: the budget is {budget:.6g}, "
            f"but the worst loss is {loss:.6g}, from {witness}."
        )
        assert loss < budget, f"false {finding}"
        note_loose(finding)


def note_loose(finding: str) -> None:
    """Fail the check as "valid but loose", unless it goes on to find something false."""
    waiting = _loose.get(None)
    assert waiting is not None, f"valid but loose {finding}"
    waiting.append(finding)


def _run(attempt: Callable[[], str]) -> str:
    waiting: list[str] = []
    _loose.set(waiting)
    summary = attempt()
    assert not waiting, f"valid but loose {waiting[0]}"
    assert summary, "this check stops short: if you split its cell, merge it again."
    return summary


def _expect_bound(
    claimed: Any,
    exact: float,
    case: str,
    witness: object,
    loosest: float | None,
    tolerance: float,
    *,
    side: int,
) -> None:
    bound, exact = _number(claimed, case), float(exact)
    limit = exact if loosest is None else float(loosest)
    assert side * bound >= side * exact or _close(bound, exact, tolerance), (
        f"false for {case}: you give {bound:.6g}, but {witness} reaches {exact:.6g}."
    )
    if side * bound > side * limit and not _close(bound, limit, tolerance):
        note_loose(
            f"for {case}: you give {bound:.6g}, "
            f"and the worst case, {witness}, reaches only {exact:.6g}."
        )


def _number(claimed: Any, case: str) -> float:
    value: Any = claimed.item() if getattr(claimed, "shape", None) == () else claimed
    is_number = isinstance(value, numbers.Real | Decimal) and not math.isnan(value)
    assert is_number, f"{case}: expected a number, got {claimed!r}."
    return float(value)


def _close(a: float, b: float, tolerance: float) -> bool:
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=0 if a and b else 1e-9)


def _explain(error: Exception) -> tuple[str, str]:
    if isinstance(error, NotImplementedError):
        unwritten = traceback.extract_tb(error.__traceback__)[-1].name
        return NOT_ATTEMPTED, f"`{unwritten}` is still to be written."
    if isinstance(error, AssertionError) and str(error):
        return WRONG, str(error)
    return WRONG, f"your answer led to {type(error).__name__}: {error}"
