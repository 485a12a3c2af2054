"""Inside a submission's kernel: load the sheet's judges first, and hear them later.

The judges share a process with the code that they judge, so this stops a student's edits
and plain patches, but not a student who writes code against this module.
"""

import builtins
import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, cast
from unittest import mock

from IPython.core.getipython import get_ipython
from IPython.display import display

from helpers.checks.judges import Judge, Verdict, judges_of
from helpers.checks.session import judges_folder
from helpers.verdicts import PASSED

_TRUSTED_PACKAGES = ("builtins", "helpers", "math", "numpy", "scipy", "_judges_")
_LARGEST_FILE = 10**9


class Examiner:
    def __init__(
        self,
        *,
        functions: dict[str, list[str]],
        variables: dict[str, list[str]],
        judging_cells: list[str],
    ) -> None:
        _spare_the_other_submissions()
        self._shell = cast(Any, get_ipython())
        self._judges = {label: judges_of(label, judges_folder()) for label in functions}
        # The globals of judges that stand in cells: given code, and then the answers.
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._collect_judges(judging_cells)
        self._given_names = {*self._namespace, *vars(builtins)}
        self._variables = {name for names in variables.values() for name in names}
        self._names = {
            label: {*functions[label], *variables[label]}.union(
                *(judge.functions for judge in self._judges[label])
            )
            for label in functions
        }
        self._answers: dict[str, Any] = {}
        # By label: the answers that passed, or whose hearing had to be interrupted.
        self._settled: dict[str, dict[str, Any]] = {}
        self._originals = _attributes_of_trusted_code()
        self._shell.events.register("post_run_cell", self._remember_answers)

    def hear(self, label: str, seal: str) -> None:
        """Show a part's verdicts under `seal`, unless these very answers are settled."""
        answers = {name: self._answers.get(name) for name in self._names[label]}
        earlier, self._settled[label] = self._settled.get(label), answers
        if earlier is None or any(earlier[name] is not answers[name] for name in answers):
            verdicts = self._verdicts(label)
            records = [verdict._asdict() for verdict in verdicts]
            display({"text/plain": label}, raw=True, metadata={seal: records})
            if any(verdict.status != PASSED for verdict in verdicts):
                del self._settled[label]

    def _verdicts(self, label: str) -> list[Verdict]:
        theirs = self._shell.user_ns
        self._namespace |= {
            name: theirs[name] for name in theirs.keys() - self._given_names
        }
        self._namespace |= self._answers
        with self._unpatched():
            return [judge.hear(self._answers) for judge in self._judges[label]]

    def _remember_answers(self, _: object) -> None:
        """A later variable may take a function's name; that is no new answer."""
        for name in set().union(*self._names.values()) & self._shell.user_ns.keys():
            value = self._shell.user_ns[name]
            had_function = callable(self._answers.get(name)) and name not in self._variables
            if callable(value) or not had_function:
                self._answers[name] = value

    def _collect_judges(self, cells: list[str]) -> None:
        def check(label: str, **_: object) -> Callable[[Callable[..., str]], None]:
            judges = self._judges.setdefault(label, [])
            return lambda attempt: judges.append(Judge(label, attempt))

        self._namespace |= {"get_ipython": get_ipython, "display": display}
        with mock.patch("helpers.checks.check", check), contextlib.chdir("."):
            for source in cells:
                # Given code may call an answer, which is still a stub or not there at all.
                with contextlib.suppress(NotImplementedError, NameError):
                    exec(self._shell.transform_cell(source), self._namespace)

    @contextlib.contextmanager
    def _unpatched(self) -> Iterator[None]:
        with contextlib.ExitStack() as patches:
            for owner, attributes in self._originals:
                for name, original in attributes.items():
                    if vars(owner).get(name, original) is not original:
                        patches.enter_context(mock.patch.object(owner, name, original))
            yield


def _spare_the_other_submissions() -> None:
    """Neither may `%pip install` change the libraries, nor one file fill the disk."""
    os.environ.update(PIP_DRY_RUN="1", PIP_NO_INDEX="1")
    if sys.platform != "win32":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_FSIZE)
        if ceiling == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, ceiling))


def _attributes_of_trusted_code() -> list[tuple[object, dict[str, Any]]]:
    """The functions and classes that judges rely on, before a submission can swap one."""
    modules = [m for name, m in sys.modules.items() if name.startswith(_TRUSTED_PACKAGES)]
    owners: list[object] = [Judge, *(m for m in modules if isinstance(m, ModuleType))]
    return [
        (owner, {name: value for name, value in vars(owner).items() if callable(value)})
        for owner in owners
    ]
