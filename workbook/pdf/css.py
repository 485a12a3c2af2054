"""The part of CSS that carries meaning in a notebook: colour, emphasis and alignment."""

__lazy_modules__ = ["tinycss2"]

import contextlib
import re
from typing import TypeAlias

import tinycss2
from lxml.etree import _Element as Element

from workbook.errors import WorkbookError
from workbook.pdf.typst_code import colour

Style: TypeAlias = dict[str, str]

_ATTRIBUTES = {"color": "color", "bgcolor": "background", "align": "text-align"}
# JupyterLab's own boxes, for <div class="alert alert-info"> and its like.
_ALERTS = {
    "alert": "#f0f0f0",
    "alert-info": "#b2ebf2",
    "alert-success": "#c8e6c9",
    "alert-warning": "#ffe0b2",
    "alert-danger": "#ffcdd2",
}
_BOLD = {"bold", "bolder", "600", "700", "800", "900"}
_COLOUR = r"(?:rgb|hsl)a?\([^()]*\)|[#\w]+"


def style_of(element: Element) -> Style:
    """What its attributes and JupyterLab's classes imply, and over that its `style`."""
    style = {
        name: element.get(key) for key, name in _ATTRIBUTES.items() if element.get(key)
    }
    if element.get("hidden") is not None:
        style["display"] = "none"
    classes = element.get("class", "").split()
    for name, paint in _ALERTS.items():
        if name in classes:
            style["background"] = paint
    if typed := element.get("style"):
        items = tinycss2.parse_declaration_list(typed, skip_comments=True)
        declarations = [item for item in items if item.type == "declaration"]
        for item in sorted(declarations, key=lambda item: item.important):
            name = item.lower_name.replace("background-color", "background")
            if name == "all":
                style.clear()
            style[name] = tinycss2.serialize(item.value).strip().lower()
    return style


def is_removed(element: Element) -> bool:
    """Whether it is not only hidden but leaves no room, as a row or an item of a list."""
    return style_of(element).get("display") == "none"


def is_hidden(element: Element, style: Style) -> bool:
    return style.get("display") == "none" or is_invisible(element, style)


def is_invisible(element: Element, style: Style) -> bool:
    if style.get("visibility") not in ("hidden", "collapse"):
        return False
    inside = map(style_of, element.iterdescendants())
    return all(inner.get("visibility") != "visible" for inner in inside)


def alignment(style: Style) -> str | None:
    side = style.get("text-align")
    return side if side in ("left", "center", "right") else None


def fill(style: Style, name: str = "background") -> str | None:
    """A colour as Typst paint, or the gradient with which pandas draws a bar.

    Of any other background the first colour is kept. Like a browser, ignore a misspelt one.
    """
    if not (value := style.get(name)):
        return None
    stops = re.findall(rf"({_COLOUR}) ([\d.]+)%", value.replace("transparent", "white"))
    if stops and value.startswith("linear-gradient(90deg"):
        stops = [(stops[0][0], "0"), *stops, (stops[-1][0], "100")]
        return f"gradient.linear({','.join(f'({colour(c)},{at}%)' for c, at in stops)})"
    for word in re.findall(_COLOUR, re.sub(r"^(?=[0-9a-fA-F]{6}$)", "#", value)):
        with contextlib.suppress(WorkbookError):
            return None if word == "transparent" else colour(word)
    return None


def emphases(style: Style) -> list[str]:
    """The Typst functions that give text this style."""
    ink = fill(style, "color")
    line = style.get("text-decoration-line") or style.get("text-decoration", "")
    wanted = {
        f"text(fill:{ink})": ink,
        "strong": style.get("font-weight") in _BOLD,
        "emph": style.get("font-style") in ("italic", "oblique"),
        "underlined": "underline" in line,
        "struck": "line-through" in line,
    }
    return [function for function, applies in wanted.items() if applies]
