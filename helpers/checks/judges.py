"""Find a part's judges in a sheet's `checks` folder, and hear their verdicts."""

import functools
import importlib
import inspect
import io
import random
import re
import sys
import types
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from helpers.checks.answers import UnwrittenError, as_answer, point_at, raised_in
from helpers.checks.expectations import false_before_loose
from helpers.verdicts import NOT_ATTEMPTED, PASSED, WRONG

FOLDER = "checks"

Answer: TypeAlias = Callable[..., Any]


class Verdict(NamedTuple):
    part: str
    judge: str
    functions: list[str]
    status: str
    detail: str


@dataclass(frozen=True)
class Judge:
    part: str
    attempt: Callable[..., str]

    @property
    def functions(self) -> list[str]:
        """A judge's parameters name the student's functions that it is handed."""
        parameters = inspect.signature(self.attempt).parameters.values()
        return [p.name for p in parameters if p.default is p.empty]

    def hear(self, namespace: Mapping[str, Any]) -> Verdict:
        status, detail = self._try(namespace)
        if self.functions and status != NOT_ATTEMPTED:
            detail = f"{', '.join(f'`{name}`' for name in self.functions)}: {detail}"
        return Verdict(self.part, self.attempt.__name__, self.functions, status, detail)

    def _try(self, namespace: Mapping[str, Any]) -> tuple[str, str]:
        try:
            answers = [as_answer(name, namespace.get(name)) for name in self.functions]
            with _undisturbed(), false_before_loose():
                summary = self.attempt(*answers)
        except NotImplementedError as error:
            name = error if isinstance(error, UnwrittenError) else raised_in(error).name
            return NOT_ATTEMPTED, f"`{name}` is still to be written."
        except Exception as error:
            return WRONG, self._explain(error, namespace)
        if not summary:
            return WRONG, "this check stops short: if you split its cell, merge it again."
        return PASSED, summary

    def _explain(self, error: Exception, namespace: Mapping[str, Any]) -> str:
        detail = str(error)
        if not isinstance(error, AssertionError) or not detail:
            detail = f"your answer led to {type(error).__name__}: {error}"
        if self.functions and " See line " not in detail:
            return detail + point_at(namespace[self.functions[0]])
        return detail


def judge(part: str) -> Callable[[Callable[..., str]], Judge]:
    """Make the decorated function a judge of `part`, in a file of the `checks` folder.

    Its parameters name the answer's functions. It asserts, then returns what it tried.
    """
    return functools.partial(Judge, part)


def judges_of(part: str, folder: Path) -> list[Judge]:
    """In the order of their files. One that never quotes the label is not even imported."""
    quoted = re.compile(f"""["']{re.escape(part)}["']""")
    files = sorted(folder.glob("[!._]*.py"))
    stems = [file.stem for file in files if quoted.search(file.read_text("utf-8"))]
    modules = [importlib.import_module(f"{_package(folder)}.{stem}") for stem in stems]
    found = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(j for j in found if isinstance(j, Judge) and j.part == part))


@functools.cache
def _package(folder: Path) -> str:
    """A name of its own for each folder, under which its files can import one another."""
    package = types.ModuleType(f"_judges_{_package.cache_info().currsize}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    return package.__name__


@contextmanager
def _undisturbed() -> Iterator[None]:
    """The same global randomness on every run, put back afterwards; and nothing printed."""
    import numpy as np  # late: the command reads this module's names, and starts quickly

    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    random.seed(0)
    try:
        with redirect_stdout(_Discard()), redirect_stderr(_Discard()):
            yield
    finally:
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)
