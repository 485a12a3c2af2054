"""Maths as students type it is printed rightly, or refused by name."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import converted, export, pages, squashed, text_of

from workbook.errors import WorkbookError
from workbook.pdf import pandoc
from workbook.pdf.formulas import Formulas

MACROS = r"""$\newcommand{\eps}{\varepsilon} \newcommand{\norm}[2][1]{\|#2\|_{#1}}
\DeclareMathOperator*{\argmax}{argmax} \def\half#1{#1/2} \let\implies\to$"""

PRINTED = {
    r"$\eps \norm{u} \norm[7]{v} \half{w} \implies \argmax f$": "ε‖u‖1‖v‖7w/2→argmaxf",
    r"$ a + b $": "a+b",
    r"\begin{align}a&=b\tag{A1}\label{k}\\&=c\nonumber\end{align} by \eqref{k}": "=cby(A1)",
    r"$$\begin{equation}\begin{aligned}p&=q\end{aligned}\tag*{T}\end{equation}$$": "p=qT",
    r"$$r \tag{3.1}\label{later}$$ see $\ref{later}$": "r(3.1)see3.1",
    r"$$\begin{cases}1&\text{if }x\\0&\text{else}\end{cases}$$": "{10ifxelse",
    r"$$\begin{array}{|l|r|}\hline g&h\\\hline\end{array}$$": "gh",
    r"$${\rm Lap}{\bf v}{\cal M}\mathbbm{1}\textcolor{red}{z}\hfill\qed$$": "LapvM1z∎",
    r"$$s=1 \\ t=2$$": "s=1t=2",
    r"$A\cap B\otimes C\odot D$": "A∩B⊗C⊙D",
    r"$\text{95\% of $n$, 5% more}$": "95%ofn,5%more",
    "| a | $|x|$ |\n|---|---|\n| $|y|$ | last |": "a|x||y|last",
    "> $$m\n> +n$$": "m+n",
    r"\\(j+k\\)": "j+k",
    r"$\let\old\phi \let\phi\psi \phi\old \hspace{5mm} \kern1em \not\in$": "ψφ∉",
    r"$\text{if $x_{1}$ is}$": "ifx1is",
    "Then $2x = 5 $and $y$": "Then2x=5andy",
    "1. Claim\n   > $$\n   > d\n   > =e $$": "Claimd=e",
    r"$$\begin{array}{rl} a & \le b \\ [1-\delta] c & \le d \end{array}$$": "[1−δ]c",
    r"$\sum_{\substack{i\in \\ [n]}} x$": "∑i∈[n]x",
    r"Set b=1$ / \epsilon$ and $n$ large": "Setb=1/εandnlarge",
    "Half, $1/2 $and $3$": "Half,1/2and3",
    r"a 2$ \times $2 table": "a2×2table",
    "Just $2$3": "Just23",
    "Area $2 dx $3": "Area2dx3",
    "It costs $5 and $10.": "Itcosts$5and$10.",
    "From $5 to $10, or 3$ or 4$ each": "From$5to$10,or3$or4$each",
    "Only $7, so $x$ holds, \\$8": "Only7,sox$holds,$8",
    "`$code$` and\n\n    $\\nope$": "$code$and$\\nope$",
}


@pytest.fixture(scope="module")
def printed():
    """Without the number and running head that stand between two pages."""
    return re.sub(r"\dmine", "", text_of(export(MACROS, *PRINTED)))


@pytest.mark.parametrize("typed", PRINTED)
def test_it_reads_as_typed(printed, typed):
    assert PRINTED[typed] in printed


def typst_of(source, *, dropped=""):
    formulas = Formulas()
    formulas.start_notebook()
    formulas.lift_from_text(source)
    answers = converted("formulas", formulas.to_convert())
    formulas.mathml = {tex: re.sub(dropped, "", answers[tex], count=1) for tex in answers}
    return formulas.typst(0)


@pytest.mark.parametrize(
    ("typed", "set_as"),
    [
        (r"$$\|x\|_1$$", r"attach(scripts(ordinary(\u{2016})),b:"),
        (r"$$\operatorname*{argmax}_x$$", "attach(displaylimits(bigoperator("),
        (r"$\sqrt\frac ab$", r"sqrt(frac(\u{61},\u{62}))"),
        (r"$2^10$", 't:words("1"))words("0")'),
        (r"$A\not\perp B$", "negated("),
        (r"$a\!b$", "gap(#(-0.167em))"),
        (r"$a\;b$", "gap(#(0.278em))"),
        (r"${a \over b}$", r"frac(\u{61},\u{62})"),
        (r"$\cfrac ab$", r"frac(inline(\u{61}),inline(\u{62}))"),
        (r"$\dbinom nk$", r"display(lr(\u{28}atop("),
        (r"$\tbinom nk$", r"inline(lr(\u{28}atop("),
        (r"${\color{red}a}b$", r"coloured(#rgb(100.0%,0.0%,0.0%,100.0%),\u{61})\u{62}"),
        (r"$\mathbf{v}w$", r"upright(bold(\u{76}))\u{77}"),
        (r"$\begin{array}{l|r}a&b\\\hline c&d\end{array}$", "across:#(1,),down:#(1,)"),
    ],
)
def test_layout_that_text_cannot_show(typed, set_as):
    assert set_as in typst_of(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (r"$\nope x$", r"\nope is not defined"),
        (r"\begin{align}a\\\intertext{so}b\end{align}", r"\intertext"),
        (r"$\eqref{none}$", r"\label{none}"),
        (r"$\frac{a$", "a closing brace } is missing"),
        (r"$x^{2$", "a closing brace } is missing"),
        (r"$x}$", "an opening brace { is missing"),
        (r"$\left{ a \right}$", r"\left needs a bracket"),
        (r"\begin{align} a \end{aligned}", r"\end{aligned} does not match"),
        (r"\begin{algin} a \end{align}", r"\end{align} has no \begin"),
        (r"$\ce{H2O}$", r"JupyterLab knows \ce, but the PDF lacks it"),
        (r"$\begin{CD} a \end{CD}$", "JupyterLab knows the environment CD"),
        (r"$\def\a{\a\a}\a$", "without end"),
        (r"$\color{blurple}x$", "blurple"),
    ],
)
def test_what_cannot_be_printed_is_refused_by_name(typed, cause):
    with pytest.raises(WorkbookError, match=r"mine\.ipynb, cell 2") as refusal:
        export("fine", typed)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "dropped", "lost"),
    [
        ("$q+q$", "<mi>q</mi>", "q"),
        ("$x+7$", "<mn>7</mn>", "7"),
        (r"$1-\delta$", "<mi>δ</mi>", "δ"),
        ("$[a]$", r"<mo[^>]*>\]</mo>", "]"),
    ],
)
def test_a_formula_that_loses_a_character_is_refused(typed, dropped, lost):
    with pytest.raises(WorkbookError, match=f"would lose {re.escape(lost)} from it"):
        typst_of(typed, dropped=dropped)


def test_pandoc_is_found_where_conda_puts_it_on_windows(monkeypatch, tmp_path):
    program = tmp_path / "Library" / "bin" / Path(pandoc.executable()).name
    program.parent.mkdir(parents=True)
    program.touch(mode=0o755)
    monkeypatch.setattr(pandoc, "find_spec", lambda name: None)
    monkeypatch.setattr(pandoc.sys, "prefix", str(tmp_path))
    assert Path(pandoc.executable()) == program


def lines_of(phrase):
    """A paragraph in which the phrase meets the end of a line at many of its points."""
    paragraph = " ".join(f"{'i' * (n % 11)} {phrase}" for n in range(60))
    lines = pages(export(paragraph))[1].extract_text().split("\n")
    return [squashed(line) for line in lines[1:-1]]


@pytest.mark.parametrize(
    ("phrase", "whole"),
    [
        (r"$(\varepsilon, \delta)$-DP,", "(ε,δ)-DP,"),
        ("non-$(a+b)$", "non-(a+b)"),
        ("$a = b + c$", "a=b+c"),
    ],
)
def test_a_short_formula_stays_whole_with_what_touches_it(phrase, whole):
    assert sum(line.count(whole) for line in lines_of(phrase)) == 60


@pytest.mark.parametrize("term", ["f(a+b=c)", r"f\left(a+b=c\right)"])
def test_a_long_formula_breaks_outside_its_brackets(term):
    lines = lines_of("$" + "+".join([term] * 4) + "$")
    assert sum(line.count("f(a+b=c)") for line in lines) == 4 * 60
    assert any(line.endswith("+") for line in lines)


SHAPES = [
    r"{%s}+{%s}",
    r"\frac{%s}{%s}",
    r"{%s}_{%s}",
    r"\left(%s\middle|%s\right.",
    r"\begin{pmatrix}%s&%s\end{pmatrix}",
    r"\begin{aligned}%s\\&%s\end{aligned}",
    r"\underbrace{%s}_{%s}",
    r"{\bf %s}\sqrt{%s}",
    r"{{%s}\over{%s}}",
]
FORMULAS = st.recursive(
    st.just("Q"),
    lambda inner: st.builds(
        lambda s, a, b: s % (a, b), st.sampled_from(SHAPES), inner, inner
    ),
    max_leaves=6,
)


@settings(max_examples=6)
@given(st.lists(FORMULAS, min_size=5, max_size=8))
def test_no_symbol_of_a_nested_formula_is_lost(formulas):
    source = "\n\n".join(f"$${formula}$$ and ${formula}$" for formula in formulas)
    assert text_of(export(source)).count("Q") == source.count("Q")
