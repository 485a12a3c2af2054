"""An HTML table as cells on a grid, with what the template needs to choose its widths."""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable

from lxml.etree import _Element as Element

from helpers.publish.errors import WorkbookError
from helpers.publish.pdf import css
from helpers.publish.pdf.formulas import PLACEHOLDER
from helpers.publish.pdf.typst_code import array, quoted

TAGS = {"table", "thead", "tbody", "tfoot", "tr", "th", "td", "colgroup", "col"}
LONG_WORD = re.compile(r"(\S{30,})")


def table(element: Element, write: Callable[[Element], str], solids: list[str]) -> str:
    """`write` gives a cell's Typst, and adds its formulas and pictures to `solids`."""
    rows = _shown(element.xpath("tr | */tr"))
    _require_all_in_cells(element)
    cells, taken = [], set()
    words: dict[int, set[str]] = defaultdict(set)
    rigid: dict[int, set[str]] = defaultdict(set)
    longest: dict[int, tuple[int, str]] = defaultdict(lambda: (0, ""))
    for y, row in enumerate(rows):
        x, row_style = 0, css.style_of(row)
        for cell in _shown(row.xpath("td | th")):
            while (x, y) in taken:
                x += 1
            wide, tall = _span(cell, "colspan", 1000), _span(cell, "rowspan", len(rows) - y)
            taken |= {(x + i, y + j) for i in range(wide) for j in range(tall)}
            seen, style = len(solids), row_style | css.style_of(cell)
            body = write(cell)
            for function in css.emphases(row_style) + ["strong"] * (cell.tag == "th"):
                body = f"#{function}[{body}]"
            side = css.alignment(style) or (
                "right" if element.get("id") or element.get("class") else "left"
            )
            cells.append(
                f"({x},{y},{wide},{tall},{side},{css.fill(style) or 'none'},[{body}])"
            )
            if wide == 1:
                text = cell.text_content()
                words[x].update(LONG_WORD.sub("W" * 10, PLACEHOLDER.sub("", text)).split())
                rigid[x].update(solids[seen:])
                longest[x] = max(longest[x], (len(text), body))
    captions = "".join(map(write, element.findall("caption")))
    if not cells:
        return captions
    columns = []
    for x in range(max(x for x, _ in taken) + 1):
        widest = heapq.nlargest(3, sorted(words[x]), key=len)
        unbreakable = [f"strong({quoted(w)})" for w in widest] + [
            f"[{s}]" for s in sorted(rigid[x])
        ]
        columns.append(f"({array(unbreakable)},[{longest[x][1]}])")
    heads = len(_shown(element.xpath("thead/tr")))
    return f"{captions}#fitted-table({array(columns)},{heads},{array(cells)})"


def _shown(elements: list[Element]) -> list[Element]:
    return [e for e in elements if css.style_of(e).get("display") != "none"]


def _span(cell: Element, name: str, most: int) -> int:
    span = cell.get(name, "1")
    return min(max(int(span), 1), most) if span.isdecimal() else 1


def _require_all_in_cells(element: Element) -> None:
    for frame in element.xpath(". | thead | tbody | tfoot | tr | */tr"):
        strays = [child for child in frame if child.tag not in TAGS | {"caption", "style"}]
        if (
            strays
            or "".join(frame.xpath("text()")).strip()
            or frame.xpath("self::table/td")
        ):
            raise WorkbookError("an HTML table holds something outside its <tr> and <td>")
