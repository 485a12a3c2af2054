"""The HTML that JupyterLab would show, as Typst. An element is printed, or is an error."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote

import lxml.html
from lxml.etree import _Element as Element

from workbook.errors import WorkbookError
from workbook.pdf import cascade, css, media, pictures, tables
from workbook.pdf.formulas import PLACEHOLDER, Formulas
from workbook.pdf.maths import fitting
from workbook.pdf.typst_code import quoted

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_WRAPPERS = {
    **dict.fromkeys(["b", "strong"], "strong"),
    **dict.fromkeys(["i", "em", "cite", "var", "dfn"], "emph"),
    **dict.fromkeys(["s", "del", "strike"], "struck"),
    **dict.fromkeys(["u", "ins"], "underlined"),
    **dict.fromkeys(["summary", "dt"], "run-in"),
    **dict.fromkeys(["blockquote", "dd"], "indented"),
    **{"sub": "sub", "sup": "super", "mark": "marked", "small": "text(0.85em)"},
    **{"center": "align(center)", "caption": "align(center)", "q": "quote"},
    **{tag: f"heading(level:{tag[1]})" for tag in _HEADINGS},
}
_BLOCKS = {"p", "div", "details", "dl", "figure", "figcaption", "section", "li"}
_BLOCKS |= {"article", "header", "footer", "aside", "nav", "fieldset", "legend"}
_NUMBERINGS = {
    "lower-alpha": "a",
    "upper-alpha": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_COLUMNS = 94  # of code that fit across the template's page
_WORD_WITH_MATHS = re.compile(r"(?<![^ \t\n])([^ \t\n\ue000]*+\ue000[^ \t\n]*)")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_MOST_TOUCHING = 25  # characters; Chinese has no spaces, so its "word" may be a paragraph
_CODE = {"code", "kbd", "tt", "samp"}
# What JupyterLab puts around an output, and so what a style sheet may select by.
_OUTPUT_CLASSES = "jp-RenderedHTMLCommon jp-RenderedHTML"
_UNSEEN = {"style", "title", "meta", "link", "template"}
_UNPRINTABLE = {"script", "canvas", "input", "select", "textarea", "math"}
# In Markdown, anything else in angle brackets is the writer's own text.
MARKDOWN_TAGS = {
    *(*_WRAPPERS, *_BLOCKS, *_CODE, *tables.TAGS, "style", "iframe", "video", "audio"),
    *("a", "abbr", "big", "br", "font", "hr", "img", "ol", "pre", "span", "ul"),
    *("nobr", "wbr", "source", "embed", "object", "acronym", "bdi"),
}


def embed_drawings(source: str) -> str:
    """Inline SVG as pictures, since an HTML parser would change its letter case."""

    def image(svg: re.Match[str]) -> str:
        namespace = "" if "xmlns=" in svg[1] else ' xmlns="http://www.w3.org/2000/svg"'
        return f'<img src="data:image/svg+xml,{quote(f"<svg{namespace}{svg[1]}{svg[2]}")}">'

    return re.sub(r"<svg(\s[^>]*>)(.*?</svg>)", image, source, flags=re.DOTALL)


def parse(source: str) -> Element:
    """The HTML of an output, under its own style sheets."""
    body = _tree(source)
    body.set("class", _OUTPUT_CLASSES)
    cascade.inline_stylesheets(body)
    return body


def parse_markdown(source: str) -> Element:
    """The HTML made from Markdown, where JupyterLab ignores <style> and a bare `hidden`."""
    body = _tree(source)
    for element in body.xpath("//*[@hidden='']"):
        del element.attrib["hidden"]
    return body


def _tree(source: str) -> Element:
    inner = re.sub(
        r"(?i)</?(?:html|head|body)\b[^>]*>|<[!?](?:doctype|xml)[^>]*>", "", source
    )
    parser = lxml.html.HTMLParser(huge_tree=True, remove_comments=True)
    return lxml.html.document_fromstring(
        f"<body>{inner.replace('</br>', '<br>')}", parser
    ).body


@dataclass
class HtmlWriter:
    formulas: Formulas
    media: media.Media
    # Writing goes on past a fault, so that all of them can be told at once.
    faults: list[str] = field(default_factory=list)
    # Formulas and pictures written so far: a table's columns must make room for them.
    solids: list[str] = field(default_factory=list)

    def inside(self, element: Element) -> str:
        children = (self.element(child) + self.text(child.tail) for child in element)
        return self.text(element.text) + "".join(children)

    def text(self, text: str | None, function: str = "") -> str:
        pieces = _WORD_WITH_MATHS.split(text or "")
        return "".join(
            self._word_with_maths(piece, function) if index % 2 else _words(piece, function)
            for index, piece in enumerate(pieces)
        )

    def element(self, element: Element) -> str:
        style = css.style_of(element)
        if _is_unseen(element, style):
            return ""
        try:
            body = self._body(element, style)
        except WorkbookError as fault:
            self.faults.append(str(fault))
            return ""
        if not body.strip():
            return body
        for function in css.emphases(style):
            body = f"#{function}[{body}]"
        if element.tag in tables.TAGS or element.tag == "pre":  # these paint themselves
            return body
        if paint := css.fill(style):
            painter = "tinted" if element.tag in _BLOCKS | _HEADINGS else "marked"
            body = f"#{painter}(fill:{paint})[{body}]"
        if (side := css.alignment(style)) and element.tag != "img":
            body = f"#align({side})[{body}]"
        return f"#parbreak(){body}#parbreak()" if element.tag in _BLOCKS else body

    def _body(self, element: Element, style: css.Style) -> str:
        tag = element.tag
        if tag in _WRAPPERS:
            return f"#{_WRAPPERS[tag]}[{self.inside(element)}]"
        if tag == "code":
            return _words(self._verbatim(element), "raw")
        if tag in _CODE:  # they look like code, but MathJax sets the maths in them
            return self.text(_seen_text(element), "raw")
        if tag == "pre":
            if element.get("lang") == "mermaid":
                raise WorkbookError(
                    "a Mermaid diagram has no printed form; paste a picture"
                )
            return code_block(self._verbatim(element), element.get("lang", ""))
        if tag in ("br", "hr"):
            return "#linebreak()" if tag == "br" else "#rule()"
        if tag in ("ul", "ol"):
            return self._list(element, style)
        if tag == "table":
            return tables.table(element, self.element, self.solids)
        if tag in media.TAGS:
            return self._media(element, style)
        if tag == "a" and re.match(r"https?://|mailto:", element.get("href", "")):
            address = self.formulas.restore(element.get("href"))
            return f"#link({quoted(address)})[{self.inside(element)}]"
        if tag == "input" and element.get("type") == "checkbox":
            return '#raw("☐") ' if element.get("checked") is None else '#raw("☑") '
        if tag in ("progress", "meter"):
            return self.text(f"{element.get('value', '?')}/{element.get('max', '1')} ")
        if tag in _UNPRINTABLE:
            raise WorkbookError(f"its HTML holds <{tag}>, which has no printed form")
        return self.inside(element)

    def _word_with_maths(self, word: str, function: str) -> str:
        """A short formula stays on one line with what touches it, as in "$n$-fold,"."""
        pieces = [
            self._formula(int(piece)) if index % 2 else _words(piece, function)
            for index, piece in enumerate(PLACEHOLDER.split(word))
        ]
        touching = PLACEHOLDER.sub("", word)
        is_short = all(map(fitting.is_unbroken, pieces[1::2]))
        if is_short and 0 < len(touching) <= _MOST_TOUCHING:
            return f"#box[{''.join(pieces)}]"
        return "".join(pieces)

    def _formula(self, number: int) -> str:
        try:
            return self._solid(self.formulas.typst(number))
        except WorkbookError as fault:
            self.faults.append(str(fault))
            return ""

    def _media(self, element: Element, style: css.Style) -> str:
        addresses = element.xpath("@src|@data|source/@src") or [""]
        address = self.formulas.restore(addresses[0]).strip()
        size = pictures.Size(
            width=style.get("width", element.get("width")),
            height=style.get("height", element.get("height")),
        )
        shown = self.media.typst(element.tag, address, size)
        if element.tag == "img":
            return self._solid(shown)
        # A parser puts what follows an unclosed tag inside it.
        return shown + (self.inside(element) if element.tag == "embed" else "")

    def _solid(self, typst: str) -> str:
        self.solids.append(typst)
        return typst

    def _verbatim(self, element: Element) -> str:
        return self.formulas.restore(_seen_text(element))

    def _list(self, element: Element, style: css.Style) -> str:
        numbers: list[str] = []
        bodies: list[str] = []
        for child in element:
            if css.is_removed(child) and not (child.tail or "").strip():
                continue
            if child.tag == "li" or not bodies:
                number = child.get("value", "")
                numbers.append(number if number.isdecimal() else "auto")
                bodies.append("")
            bodies[-1] += self.element(child) + self.text(child.tail)
        if element.tag == "ul":
            return f"{self.text(element.text)}#list(){''.join(f'[{b}]' for b in bodies)}"
        items = zip(numbers, bodies, strict=True)
        start = element.get("start", "")
        kind = _NUMBERINGS.get(style.get("list-style-type", "")) or element.get("type")
        options = [
            f"start:{int(start) if start.isdecimal() else 'auto'}",
            f"reversed:{str(element.get('reversed') is not None).lower()}",
            "numbering:" + quoted(f"{kind if kind in _NUMBERINGS.values() else 1}."),
            *(f"enum.item({number})[{body}]" for number, body in items),
        ]
        return f"{self.text(element.text)}#enum({','.join(options)})"


def _is_unseen(element: Element, style: css.Style) -> bool:
    return element.tag in _UNSEEN or css.is_hidden(element, style)


def _seen_text(element: Element) -> str:
    pieces = ["\n" if element.tag == "br" else element.text or ""]
    for child in element:
        if not _is_unseen(child, css.style_of(child)):
            pieces.append(_seen_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def code_block(text: str, language: str = "") -> str:
    return f"#listing({quoted(_wrappable(text, _COLUMNS))},{quoted(language)})"


def printed_block(text: str, *, is_error: bool) -> str:
    """A printed table that is a little too wide shrinks, since wrapping would jumble it."""
    widest = max(map(len, text.expandtabs().split("\n")))
    columns = widest if _COLUMNS < widest <= 1.5 * _COLUMNS else _COLUMNS
    size = f"{_COLUMNS / columns:.3f}em"
    return f"#printed({quoted(_wrappable(text, columns))},{size},{str(is_error).lower()})"


def _wrappable(text: str, columns: int) -> str:
    """Typst wraps at spaces, so break longer stretches here, after punctuation if any."""

    def broken(stretch: re.Match[str]) -> str:
        line = (
            rf".{{1,{columns}}}$|.{{{columns - 20},{columns - 1}}}[,;+)\xa0]|.{{{columns}}}"
        )
        return "\n".join(re.findall(line, stretch[0]))

    return re.sub(
        rf"(?<![^ \n])[^ \n]{{{columns + 1},}}", broken, text.rstrip().expandtabs()
    )


def _words(text: str, function: str = "") -> str:
    """Text with HTML's spacing, in which a very long word may break."""
    if not text:
        return ""
    spaced = _SPACES.sub(" ", text)
    pieces = [""]
    for index, piece in enumerate(tables.LONG_WORD.split(spaced.strip(" "))):
        chunks = re.findall(".{1,10}", piece) if index % 2 else [piece]
        pieces[-1:] = [pieces[-1] + chunks[0], *chunks[1:]]
    body = "#box()".join(f"#{function}({quoted(piece)})" for piece in pieces if piece)
    before = " " if spaced.startswith(" ") else ""
    after = " " if spaced.endswith(" ") else ""
    return before + body + after
