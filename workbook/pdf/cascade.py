"""Apply an output's style sheets to its elements, as a browser would."""

__lazy_modules__ = ["tinycss2", "tinycss2.ast"]

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import tinycss2
from lxml.etree import _Element as Element
from tinycss2.ast import Node, QualifiedRule

from workbook.errors import WorkbookError

Specificity: TypeAlias = tuple[int, int, int]  # its ids, classes and tags

_ONE_ID: Specificity = (1, 0, 0)
_DRAWS_TEXT = re.compile(r"(?<![\w-])content\s*:\s*['\"][^'\"]")
_MAY_HIDE = re.compile(r"none|hidden|collapse", re.IGNORECASE)
# The page stands in for a wide, light screen.
_OTHER_MEDIA = re.compile(r"print|max-|dark|\bnot\b")


class _Applied(NamedTuple):
    layer: float
    specificity: Specificity
    declarations: str


class _Match(NamedTuple):
    specificity: Specificity
    elements: list[Element]


def inline_stylesheets(root: Element) -> None:
    """Put each rule in the `style` of its elements, those that weigh most coming last."""
    if root.find(".//style") is None:
        return
    by_id: dict[str, list[Element]] = defaultdict(list)
    for element in root.xpath("//*[@id]"):
        by_id[f"#{element.get('id')}"].append(element)
    applied: dict[Element, list[_Applied]] = defaultdict(list)
    for layer, rule in _rules(_stylesheets(root), layers=[]):
        declarations = tinycss2.serialize(rule.content)
        if _DRAWS_TEXT.search(declarations):
            raise WorkbookError("its HTML draws text with CSS; show it with print()")
        matches = [_select(root, selector, by_id) for selector in _selectors(rule)]
        # A selector that we cannot read may make a browser drop the whole rule.
        if None in matches and _MAY_HIDE.search(declarations):
            continue
        for specificity, elements in filter(None, matches):
            for element in elements:
                applied[element].append(_Applied(layer, specificity, declarations))
    for element, rules in applied.items():
        rules.sort(key=lambda rule: (rule.layer, rule.specificity))
        own = element.get("style", "")
        element.set("style", ";".join([*(rule.declarations for rule in rules), own]))


def _stylesheets(root: Element) -> Iterator[Node]:
    for sheet in root.iter("style"):
        if not _OTHER_MEDIA.search(sheet.get("media", "").lower()):
            yield from tinycss2.parse_stylesheet(sheet.text or "")


def _rules(
    nodes: Iterable[Node], layers: list[str], layer: float = math.inf
) -> Iterator[tuple[float, QualifiedRule]]:
    """With its layer's rank: layers rank as first named, and no layer ranks last."""
    for node in nodes:
        if node.type == "qualified-rule":
            yield layer, node
        elif node.type == "at-rule":
            kind, prelude = node.lower_at_keyword, tinycss2.serialize(node.prelude)
            inside = tinycss2.parse_rule_list(node.content or [])
            if kind == "layer":
                names = [name.strip() for name in prelude.split(",")]
                layers += names
                yield from _rules(inside, layers, layers.index(names[0]))
            elif kind in ("media", "supports") and not _OTHER_MEDIA.search(prelude.lower()):
                yield from _rules(inside, layers, layer)


def _selectors(rule: QualifiedRule) -> list[str]:
    """Split at the commas between selectors, not those inside :is(a, b)."""
    selectors = [""]
    for token in rule.prelude:
        if token == ",":
            selectors.append("")
        elif token.type != "comment":
            selectors[-1] += token.serialize()
    return [selector.strip() for selector in selectors]


def _select(root: Element, selector: str, by_id: dict[str, list[Element]]) -> _Match | None:
    # pandas writes one selector for each cell: searching for each is quadratic.
    if selector in by_id:
        return _Match(_ONE_ID, by_id[selector])
    import cssselect

    try:
        spaced = selector.replace(",", ", ")  # cssselect misreads :is(a,b)
        return _Match(cssselect.parse(spaced)[0].specificity(), root.cssselect(spaced))
    except cssselect.SelectorError:
        return None
