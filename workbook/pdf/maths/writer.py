"""A formula's tree as Typst maths, in the names that maths.typ defines.

Pandoc can write Typst itself, but that output changes between releases and silently loses
spacing, limits and table rules.
"""

import re
import unicodedata
from functools import cache

from workbook.errors import WorkbookError
from workbook.pdf.maths.tree import Node
from workbook.pdf.typst_code import array, colour, quoted

# Layouts whose lines Typst aligns as it does an equation's, and the gap between pairs.
_PAIR_GAPS = {"aligned": "gap(#2em)", "alignat": "", "eqnarray": "", "gathered": ""}
# The empty string makes the sign in "&+ b" one between two terms, as TeX does.
_PAIR_JOINT = '&""'
_MATRIX_SIZES = {"matrix": "inline", "display-matrix": "display", "small-matrix": "script"}
_SIDES = {"l": "left", "c": "center", "r": "right"}
_ALIGNMENT_POINTS = {"left": "&{}", "center": "{}", "right": "{}&"}
_ACCENTS = {"‾": "\u0304", "→": "\u20d7", "←": "\u20d6", "↔": "\u20e1"}
_CLASSES = {"|": "ordinary", "‖": "ordinary", "\\": "ordinary", "∖": "binary"}
# In display style, these have their scripts above and below.
_BIG_OPERATORS = set("∑∏∐⋀⋁⋂⋃⨀⨁⨂⨄⨆⨉")
_BIG_FUNCTIONS = {"lim", "max", "min", "sup", "inf", "det", "gcd", "Pr"}
_BRACES = {"overbrace", "underbrace", "overbracket", "underbracket"}


def written(node: Node) -> str:
    kind, value = node.kind, node.value
    match kind:
        case "row" | "whole" | "cell":
            return "".join(map(written, node.children))
        case "symbol" | "words":
            return _leaf(node)
        case "function":
            return f"op({quoted(value)})"
        case "gap":
            return f"gap(#({value}em))"
        case "solid":
            width, height = value.split()
            return f"solid(#({width}em),#({height}em))"
        case "break":
            return "\\ "
        case "scripts":
            return _scripts(node)
        case "table":
            return _table(node)
        case "fenced":
            return f"lr({''.join(map(written, node.children))})"
        case "left" | "right":
            # An empty gap stands in for \left. so that the first symbol is not stretched.
            return _escaped(value) or "gap(#0.1em)"
        case "middle":
            return f"mid({_escaped(value)})" if value else ""
        case "root":
            radicand, index = node.children
            return f"root({_argument(index)},{_argument(radicand)})"
        case "accent" | "under-accent":
            return f"accent({_arguments(node)},{_escaped(_ACCENTS.get(value, value))})"
        case "negated":
            return _negated(node.children[0])
        case "coloured" | "filled":
            return f"{kind}(#{colour(value)},{_arguments(node)})"
        case "big" | "scaled":
            return f"{kind}(#{value}em,{_arguments(node)})"
        case "rule":
            raise WorkbookError(r"\hline can only start a row of an array")
        case "limits":
            raise WorkbookError(r"\limits must follow an operator")
    return f"{kind.replace('-', '')}({_arguments(node)})"


def is_equation(node: Node) -> bool:
    """Whether it is a table that Typst can set as the lines of an equation."""
    if node.kind != "table" or _parts(node, "rule"):
        return False
    return node.value.split()[0] in _PAIR_GAPS


def equation_lines(table: Node) -> list[str]:
    """The lines of a table that `is_equation`, each tag in a column of its own."""
    layout = table.value.split()[0]
    lines = [line for line in table.children if line.kind == "line"]
    cells = [[written(cell) for cell in _parts(line, "cell")] for line in lines]
    if layout == "eqnarray":  # Typst's columns go right, left, right; these end on left
        cells = [[*line[:2], "", *line[2:]] if len(line) > 2 else line for line in cells]
    width = max(map(len, cells))
    written_lines = []
    for line, texts in zip(lines, cells, strict=True):
        pairs = [_PAIR_JOINT.join(texts[x : x + 2]) for x in range(0, len(texts), 2)]
        text = f"&{_PAIR_GAPS[layout]}".join(pairs)
        if (tags := _parts(line, "tag")) and width > 1:
            text += "&" * (width - len(texts) + 1 + width % 2)
        written_lines.append(text + "".join(map(written, tags)) or '""')
    return written_lines


def _parts(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.kind == kind]


def _argument(node: Node) -> str:
    return written(node) or '""'


def _arguments(node: Node) -> str:
    return ",".join(map(_argument, node.children))


@cache
def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(character):x}}}" for character in text)


def _leaf(node: Node) -> str:
    if node.kind == "words":
        text = f"words({quoted(node.value)})"
    elif node.value in _CLASSES:
        text = f"{_CLASSES[node.value]}({_escaped(node.value)})"
    else:
        text = _escaped(node.value)
    for function in reversed(node.font.split()):
        text = f"{function}({text})"
    return text


def _negated(node: Node) -> str:
    struck = unicodedata.normalize("NFC", f"{node.value}\u0338")
    if node.kind == "symbol" and len(struck) == 1:
        return _escaped(struck)
    return f"negated({_argument(node)})"


def _scripts(node: Node) -> str:
    nucleus, below, above = node.children
    base = _argument(nucleus)
    scripts = [
        f"{place}:{_argument(script)}"
        for place, script in (("b", below), ("t", above))
        if not script.is_empty
    ]
    if not scripts:
        return base
    placing = node.value or _usual_placing(nucleus)
    return f"attach({placing}({base}),{','.join(scripts)})"


def _usual_placing(nucleus: Node) -> str:
    if nucleus.kind in _BRACES:
        return "limits"
    is_big = (
        nucleus.kind == "big-operator"
        or (nucleus.kind == "symbol" and nucleus.value in _BIG_OPERATORS)
        or (nucleus.kind == "function" and nucleus.value in _BIG_FUNCTIONS)
    )
    return "displaylimits" if is_big else "scripts"


def _table(table: Node) -> str:
    layout, _, columns = table.value.partition(" ")
    if is_equation(table):
        return f"stacked({','.join(equation_lines(table))})"
    rows: list[list[str]] = []
    across: list[str] = []
    for child in table.children:
        if child.kind == "rule":
            across.append(str(len(rows)))
        else:
            rows.append([_argument(cell) for cell in _parts(child, "cell")])
            rows[-1][-1] += "".join(map(written, _parts(child, "tag")))
    if layout == "substack":
        return f"substack({','.join(''.join(row) for row in rows)})"
    width = max(map(len, rows))
    letters = columns.replace("|", "") or "c"
    sides = [_SIDES[letter] for letter in letters.ljust(width, letters[-1])[:width]]
    bars = [
        len(columns[: bar.start()].replace("|", "")) for bar in re.finditer(r"\|", columns)
    ]
    down = [str(x) for x in bars if x <= width]
    rows = [row + ['""'] * (width - len(row)) for row in rows]
    if across or down:
        call = f"ruled(sides:#{array(sides)},across:#{array(across)},down:#{array(down)},"
    else:
        call = f"cells(size:#math.{_MATRIX_SIZES[layout]},"
        forms = [_ALIGNMENT_POINTS[side] for side in sides]
        rows = [list(map(str.format, forms, row)) for row in rows]
    return call + "".join(f"{','.join(row)};" for row in rows) + ")"
