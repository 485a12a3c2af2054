"""What a practice notebook was given. All else in it is the student's, wherever it is.

The record is in the notebook's metadata. It holds fingerprints, never the text itself.
"""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from helpers.verdicts import fingerprint
from workbook.errors import WorkbookError
from workbook.reading.roles import HINT_BLOCK, Role

FORMAT = 2
PROMPT = "**Your answer.**"

_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|</?(?:br|p|div|span)\b[^<>]*>|&nbsp;", re.DOTALL)


@dataclass
class Needs:
    """What the sheet asks for in one part."""

    label: str
    writing: bool = False
    code: bool = False
    figure: bool = False
    # The functions that the sheet asks for. Any other is an optional self-test.
    functions: list[str] = field(default_factory=list)


@dataclass
class Given:
    parts: list[Needs]
    cells: dict[str, Role]
    # Of each Markdown line, so that a question merged or split is not taken for an answer.
    lines: set[str]

    def to_metadata(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "parts": [asdict(part) for part in self.parts],
            "cells": {key: role.value for key, role in self.cells.items()},
            "lines": " ".join(sorted(self.lines)),
        }

    @classmethod
    def from_metadata(cls, record: dict[str, Any]) -> "Given":
        if record["format"] != FORMAT:
            raise WorkbookError("it comes from a later release: upgrade the workbook")
        return cls(
            [Needs(**part) for part in record["parts"]],
            {key: Role(role) for key, role in record["cells"].items()},
            set(record["lines"].split()),
        )

    def role_of(self, source: str) -> Role:
        return self.cells.get(fingerprint(source), Role.WORK)

    def has_own_words(self, markdown: str) -> bool:
        return not line_prints(markdown) <= self.lines

    def without_hints(self, markdown: str) -> str:
        """What a student typed inside a hint stays, and so does a hint of their own."""

        def own_lines(hint: re.Match[str]) -> str:
            lines = hint[1].split("\n")
            own = [line for line in lines if not line.strip() or self.has_own_words(line)]
            return hint[0] if own == lines else "\n".join(own)

        return HINT_BLOCK.sub(own_lines, markdown)

    def without_stubs(self, code: str) -> str:
        blocks = code.split("\n\n\n")
        return "\n\n\n".join(b for b in blocks if self.role_of(b) is not Role.BLANK)


def line_prints(markdown: str) -> set[str]:
    return set(map(fingerprint, _visible_lines(markdown)))


def _visible_lines(markdown: str) -> Iterator[str]:
    """Without headings or emphasis, so that restyling what was given is no answer."""
    unfolded = HINT_BLOCK.sub(lambda hint: f"\n{hint[1]}\n", markdown)
    for line in _UNSEEN.sub("", unfolded).splitlines():
        letters = re.sub(r"[\s*_.:]", "", line)
        if letters and not re.match(r"#{1,6} ", line):
            yield letters
