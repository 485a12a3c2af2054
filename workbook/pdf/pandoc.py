"""Have pandoc parse a document's Markdown and maths, while we use its first answers."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen

from workbook.errors import WorkbookError

_SCRIPT = str(Path(__file__).with_name("convert.lua"))
_KINDS = ["markdown", "formulas"]
# Its runtime's options: with these, a short job spends far less time collecting garbage.
_MEMORY = ["+RTS", "-A4m", "-O64m", "-RTS"]
_NICENESS = 5


class _Pandoc:
    """One process, which reads a list of texts and then gives a line for each."""

    def __init__(self, kind: str) -> None:
        command = [executable(), *_MEMORY, "lua", _SCRIPT, kind]
        # A file, since a second pipe could fill up while we wait on the first.
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=self._complaints)
        if sys.platform != "win32":
            # On two cores it would take turns with us, and we have more left to do.
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)

    def ask(self, texts: list[str]) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # `answer` tells why it died
            pipe.write(json.dumps(texts).encode())

    def answer(self) -> str:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()).endswith(b"\n"):
            self._process.wait()
            self._complaints.seek(0)
            complaint = self._complaints.read().decode(errors="replace")
            raise WorkbookError(f"pandoc failed: {complaint}")
        return str(json.loads(line))

    def close(self) -> None:
        with self._complaints, self._process:
            self._process.kill()


class _Answers(dict[str, str]):
    """Looking up a text waits for its answer, but not for those of later texts."""

    def __init__(self, pandoc: _Pandoc, texts: list[str]) -> None:
        self._pandoc, self._texts = pandoc, texts
        pandoc.ask(texts)

    def __missing__(self, text: str) -> str:
        while text not in self:
            following = self._texts[len(self)]
            self[following] = self._pandoc.answer()
        return self[text]

    def finish(self) -> None:
        """So that a failure is raised, even if it was caught at a lookup."""
        _ = self[self._texts[-1]]


_waiting: dict[str, _Pandoc] = {}


@contextmanager
def converting(kind: str, texts: Iterable[str]) -> Iterator[Mapping[str, str]]:
    """HTML for each "markdown" text; MathML, or a complaint, for each of "formulas"."""
    if not (distinct := list(dict.fromkeys(texts))):
        yield {}
        return
    started = _waiting.pop(kind, None)
    with closing(started or _Pandoc(kind)) as pandoc:
        yield (answers := _Answers(pandoc, distinct))
        answers.finish()


@contextmanager
def started_early() -> Iterator[None]:
    """For the next conversion: half of a short job is start-up, which needs no input."""
    _waiting.update((kind, _Pandoc(kind)) for kind in _KINDS)
    try:
        yield
    finally:
        while _waiting:
            _waiting.popitem()[1].close()


def executable() -> str:
    """This environment's pandoc, from pip or conda. One on the PATH may be far older."""
    package = find_spec("pypandoc")
    folders = [Path(package.origin).parent / "files"] if package and package.origin else []
    conda, conda_on_windows = Path(sys.prefix, "bin"), Path(sys.prefix, "Library", "bin")
    for folder in [*folders, conda, conda_on_windows]:
        if found := shutil.which("pandoc", path=folder):
            return found
    raise WorkbookError("pandoc is not installed here: pip install pypandoc-binary")
