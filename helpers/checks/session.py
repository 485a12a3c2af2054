"""`check` in a running notebook: it shows verdicts, and remembers what each one judged."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from helpers.checks.judges import FOLDER, Judge, Verdict, judges_of
from helpers.verdicts import PASSED, CheckError, fingerprint


class _Hearing(NamedTuple):
    judge: Judge
    answers: dict[str, Any]
    # None if the judge was interrupted.
    verdict: Verdict | None


@dataclass
class _Session:
    is_practice: bool = False
    latest: dict[tuple[str, str], _Hearing] = field(default_factory=dict)


SESSION = _Session()


@dataclass
class _Check:
    """What `check` returns: unseen as a cell's result, and a decorator for a judge."""

    part: str
    namespace: Mapping[str, Any]
    forgiving: bool
    had_judges: bool

    def __call__(self, attempt: Callable[..., str]) -> None:
        _hear_all([Judge(self.part, attempt)], self.namespace, forgiving=self.forgiving)

    def _ipython_display_(self) -> None:
        if not self.had_judges:
            print(f"Nothing was checked: {judges_folder()} has no judge for {self.part}.")


def check(part: str, *, practice: bool = False) -> _Check:
    """Put the notebook's answer to the judges of `part`, and show their verdicts.

    As a decorator it also runs the decorated judge. A failure is raised, except in the
    practice edition. Notebooks stored under 0.1.0 say `practice` and bring their judges.
    """
    namespace, forgiving = sys._getframe(1).f_globals, practice or SESSION.is_practice
    judges = [] if practice else judges_of(part, judges_folder())
    _hear_all(judges, namespace, forgiving=forgiving)
    return _Check(part, namespace, forgiving, had_judges=bool(judges))


def passed(part: str) -> bool:
    """Whether the check on `part` passed when it last ran."""
    verdicts = [h.verdict for h in SESSION.latest.values() if h.judge.part == part]
    return bool(verdicts) and all(v and v.status == PASSED for v in verdicts)


def settle(parts: Iterable[str], namespace: Mapping[str, Any]) -> None:
    """After the last cell, judge what no check saw in its final form.

    So a check may be deleted, or stand above the code that it needs.
    """
    for part in parts:
        hearings = [h for h in SESSION.latest.values() if h.judge.part == part]
        for judge in [] if hearings else judges_of(part, judges_folder()):
            _hear(judge, namespace)
        for judge, answers, verdict in hearings:
            # A later variable may have taken a function's name; that is no new answer.
            redefined = {n: namespace[n] for n in answers if callable(namespace.get(n))}
            final = answers | redefined
            is_new = any(final[name] is not answers[name] for name in answers)
            if is_new or (verdict and verdict.status != PASSED):
                _hear(judge, final)


def judges_folder() -> Path:
    """Beside the notebook, even if its code has changed directory since.

    Colab starts every kernel in one folder, so there the current one is meant.
    """
    beside = Path(getattr(_shell(), "starting_dir", "."), FOLDER)
    return (beside if beside.is_dir() else Path(FOLDER)).resolve()


def _hear_all(
    judges: list[Judge], namespace: Mapping[str, Any], *, forgiving: bool
) -> None:
    verdicts = [_hear(judge, namespace) for judge in judges]
    failed = [verdict for verdict in verdicts if verdict.status != PASSED]
    if failed and not forgiving:
        raise CheckError(failed[0].detail)


def _hear(judge: Judge, namespace: Mapping[str, Any]) -> Verdict:
    from IPython.display import display  # late, as IPython loads slowly

    key = judge.part, judge.attempt.__name__
    answers = {name: namespace.get(name) for name in judge.functions}
    SESSION.latest[key] = _Hearing(judge, answers, None)
    verdict = judge.hear(answers)
    SESSION.latest[key] = _Hearing(judge, answers, verdict)
    # The cells that have run, so that an export can tell if one was changed afterwards.
    history = _shell().history_manager.input_hist_raw[1:] if _shell() else []
    record = verdict._asdict() | {"ran": " ".join(map(fingerprint, history))}
    line = f"Check {verdict.part} {verdict.status}: {verdict.detail}"
    display({"text/plain": line}, raw=True, metadata={"verdict": record})
    return verdict


def _shell() -> Any:
    from IPython.core.getipython import get_ipython

    return get_ipython()
