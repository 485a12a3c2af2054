"""Derive the practice edition from a solved notebook."""

import ast
import re


def stub(source: str) -> str:
    """Each function's signature and docstring, with nothing else from the cell."""
    lines = source.splitlines()
    stubs = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            opening = lines[node.lineno - 1 : node.body[0].end_lineno]
            stubs.append("\n".join([*opening, "    raise NotImplementedError"]))
    return "\n\n\n".join(stubs)


def lenient(source: str) -> str:
    """A check that reports a failure and lets the notebook go on."""
    return re.sub(r"^(@check\(.*)\)$", r"\1, practice=True)", source, flags=re.MULTILINE)
