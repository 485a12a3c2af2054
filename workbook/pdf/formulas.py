"""Lift maths out of text before Markdown sees it, as JupyterLab does, and put it back."""

import re
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial

from workbook.errors import WorkbookError, at
from workbook.pdf import markdown
from workbook.pdf.maths import arrival, finding, fitting, mathml
from workbook.pdf.maths.rewriting import Rewritten, Scope, rewrite
from workbook.pdf.maths.tree import Node
from workbook.pdf.typst_code import quoted

PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")

_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_IN_MARKDOWN = f"{finding.OPENERS_IN_MARKDOWN} | {markdown.SYNTAX}"
_QUOTED_CHARACTERS = 70


@dataclass
class _Literal:
    """Characters that Markdown must not get hold of."""

    source: str
    printed: str


@dataclass
class Formula:
    source: str
    display: bool
    scope: Scope
    rewritten: Rewritten | WorkbookError


@dataclass
class Formulas:
    """Everything lifted from one document. A fault counts only if its formula is shown."""

    lifted: list[_Literal | Formula] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    # Pandoc's answer for each of `to_convert`.
    mathml: Mapping[str, str] = field(default_factory=dict)
    # About half of a proof's formulas are repeats.
    _markup: dict[Hashable, str] = field(default_factory=dict)

    def start_notebook(self) -> None:
        self.scopes.append(Scope())

    def lift_from_text(self, text: str) -> str:
        return self._lift(finding.OPENERS_IN_TEXT, text, ())

    def lift_from_markdown(self, text: str, *, html_tags: Collection[str]) -> str:
        """Also shields what only looks like HTML, such as <your name> or a<b and c>d."""
        return self._lift(_IN_MARKDOWN, text, html_tags)

    def to_convert(self) -> list[str]:
        """In the order in which they will be needed."""
        wanted = [item.rewritten for item in self.lifted if isinstance(item, Formula)]
        wanted += [tag for scope in self.scopes for tag in scope.tags.values()]
        return [item.tex for item in wanted if isinstance(item, Rewritten) and item.tex]

    def restore(self, text: str) -> str:
        """The text as it was typed, for code and addresses."""
        return PLACEHOLDER.sub(lambda match: self.lifted[int(match[1])].source, text)

    def typst(self, number: int) -> str:
        item = self.lifted[number]
        if isinstance(item, _Literal):
            return f"#{quoted(item.printed)}"
        with at(f"in the maths {' '.join(item.source.split())[:_QUOTED_CHARACTERS]}"):
            if isinstance(item.rewritten, WorkbookError):
                raise item.rewritten
            tex, shown = item.rewritten
            if not tex:
                return ""
            key = (tex, tuple(shown), item.display, id(item.scope))
            if key not in self._markup:
                formula = self._tree(item.rewritten, item.scope)
                equation = fitting.equation(formula, display=item.display)
                arrival.require_all(shown, equation.maths)
                self._markup[key] = equation.markup
            return self._markup[key]

    def _tree(self, rewritten: Rewritten, scope: Scope) -> Node:
        return mathml.read(self.mathml[rewritten.tex], partial(self._tag, scope))

    def _tag(self, scope: Scope, label: str) -> Node:
        if label not in scope.tags:
            raise WorkbookError(rf"no equation has both \label{{{label}}} and a \tag")
        return self._tree(scope.tags[label], scope)

    def _lift(self, pattern: str, text: str, html_tags: Collection[str]) -> str:
        if re.search("[\ue000-\ue002]", text):
            raise WorkbookError("no font has its private-use character (U+E000 to U+E002)")
        text = re.sub(r"\r\n?", "\n", text)
        search = re.compile(pattern, _FLAGS).search
        pieces, done = [], 0
        while match := search(text, done):
            pieces.append(text[done : match.start()])
            replacement, done = self._replace(match, html_tags)
            pieces.append(replacement)
        return "".join(pieces) + text[done:]

    def _replace(self, match: re.Match[str], html_tags: Collection[str]) -> tuple[str, int]:
        """What stands in for the match, and where in the text to go on."""
        start, end = match.span()
        match match.lastgroup:
            case "opener" if found := finding.formula_at(match):
                source = match.string[start : found.end]
                return self._formula(source, found.tex, display=found.display), found.end
            case "reference":
                return self._formula(match[0], match[0], display=False), end
            case "ended" if finding.is_maths_environment(match["ended"]):
                # Its \begin is misspelt or missing, which as a formula it is refused for.
                return self._formula(match[0], match[0], display=True), end
            case "dollar":
                return self._hold(_Literal(match[0], "$")), end
            case "table":
                return "\n\n", end  # JupyterLab needs no blank line above one; pandoc does
            case "angle":
                if tag := markdown.tag_at(match.string, start, html_tags):
                    return tag, start + len(tag)
                return self._hold(_Literal("<", "<")), end
        return match[0], end

    def _formula(self, source: str, tex: str, *, display: bool) -> str:
        scope = self.scopes[-1]
        rewritten: Rewritten | WorkbookError
        try:
            rewritten = rewrite(tex, scope)
        except WorkbookError as fault:
            rewritten = fault
        return self._hold(Formula(source, display, scope, rewritten))

    def _hold(self, item: _Literal | Formula) -> str:
        self.lifted.append(item)
        return f"\ue000{len(self.lifted) - 1}\ue001"
