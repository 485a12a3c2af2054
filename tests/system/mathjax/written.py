"""Our side of the comparison: the Typst that is written for each formula."""

from kit import converted

from workbook.errors import WorkbookError
from workbook.pdf import html
from workbook.pdf.formulas import PLACEHOLDER, Formula, Formulas


def handed_to_typst(cells):
    """For each Markdown cell of one notebook, each formula's Typst or its refusal."""
    formulas = Formulas()
    formulas.start_notebook()
    lifted = [formulas.lift_from_markdown(c, html_tags=html.MARKDOWN_TAGS) for c in cells]
    pages = map(converted("markdown", lifted).get, lifted)
    formulas.mathml = converted("formulas", formulas.to_convert())

    def typst(number):
        try:
            return formulas.typst(number)
        except WorkbookError as refusal:
            return refusal

    for page in pages:
        prose = "".join(html.parse_markdown(page).xpath("//text()[not(ancestor::code)]"))
        numbers = map(int, PLACEHOLDER.findall(prose))
        yield [typst(n) for n in numbers if isinstance(formulas.lifted[n], Formula)]
