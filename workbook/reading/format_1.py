"""Practice notebooks of release 0.1.0, which recorded only their parts and given text.

format_1.json adds what they lack: the role of each cell that the release gave out, and the
needs of the parts that ask for code or a plot. It is never regenerated.
"""

import functools
import json
import re
from pathlib import Path
from typing import Any

from helpers.verdicts import fingerprint
from workbook.reading.given import Given, Needs, line_prints
from workbook.reading.roles import Role

# That release had no asides: they were paragraphs and sentences of the question's cell.
_ASIDE = re.compile(
    r"^\*\*In code\.\*\*.*?(?=\n\n\*\*|\Z)|^The next cell [^\n]*"
    r"| ?(?:\*\*)?(?:What to hand in|Hand in)\b[^\n]*",
    re.DOTALL | re.MULTILINE,
)


def migrate(record: dict[str, Any]) -> Given:
    release = _release()
    unusual = release["needs"].get(fingerprint(record["given"]), {})
    return Given(
        [Needs(part, **unusual.get(part, {"writing": True})) for part in record["parts"]],
        {
            key: Role(role)
            for role, keys in release["cells"].items()
            for key in keys.split()
        },
        line_prints(record["given"]),
    )


def without_asides(question: str, whole_cell: str) -> str:
    """A question from any other release's cell is returned as it is."""
    if fingerprint(whole_cell) in _release()["cells"][Role.QUESTION]:
        return _ASIDE.sub("", question)
    return question


@functools.cache
def _release() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())
