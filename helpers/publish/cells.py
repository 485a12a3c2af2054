"""The tags and headings that give a notebook its shape."""

from nbformat import NotebookNode

SOLUTION = "solution"
ANSWER = "answer"
CHECK = "check"
HINT = "hint"
RUBRIC = "rubric"


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])
