"""One look for every figure and table. Each role differs in greyscale too."""

import io
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from cycler import cycler
from IPython.display import display
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

# Okabe and Ito's colour-blind-safe palette.
BLUE, ORANGE, GREEN, PURPLE, GREY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#555555"

TRUTH: dict[str, Any] = {"color": BLUE, "linestyle": "-"}
RELEASE: dict[str, Any] = {"color": ORANGE, "linestyle": "none", "marker": "o"}
BOUND: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1.2}
OTHER: dict[str, Any] = {"color": GREEN, "linestyle": "-."}
REGION: dict[str, Any] = {"color": BLUE, "alpha": 0.15, "linewidth": 0}

_PIXELS_PER_INCH = 220
SCREEN_PIXELS_PER_INCH = 105
_STYLE: Any = {
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, GREY])
    + cycler(linestyle=["-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1))]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.fontsize": 8,
    "legend.edgecolor": "none",
    "lines.linewidth": 1.6,
    "lines.markersize": 4,
}


@contextmanager
def figure(
    description: str,
    *,
    rows: int = 1,
    columns: int = 1,
    size: tuple[float, float] = (6.4, 3.0),
    interactive: dict[str, Any] | None = None,
) -> Iterator[Any]:
    """Give axes to draw on, then show the figure with a legend of what has a label.

    `description` is its text alternative. `interactive` is a plotly figure of the same
    data: JupyterLab shows that, while GitHub and the PDF show the picture.
    """
    with rc_context(_STYLE):
        drawing = Figure(figsize=size, dpi=_PIXELS_PER_INCH, layout="constrained")
        yield drawing.subplots(rows, columns)
        for axes in drawing.axes:
            if axes.get_legend() is None and axes.get_legend_handles_labels()[0]:
                axes.legend()
        bundle: dict[str, Any] = {"image/png": _png(drawing), "text/plain": description}
    if interactive is not None:
        bundle["application/vnd.plotly.v1+json"] = interactive
    width = round(size[0] * SCREEN_PIXELS_PER_INCH)
    display(bundle, raw=True, metadata={"image/png": {"width": width}})


def table(header: Sequence[str], rows: Iterable[Sequence[Any]], *, digits: int = 6) -> None:
    """Show a Markdown table, floats rounded to `digits` significant digits."""

    def line(cells: Iterable[Any]) -> str:
        texts = (f"{c + 0.0:.{digits}g}" if isinstance(c, float) else str(c) for c in cells)
        return f"| {' | '.join(texts)} |"

    text = "\n".join([line(header), line(["---"] * len(header)), *map(line, rows)])
    display({"text/markdown": text, "text/plain": text}, raw=True)


def _png(drawing: Figure) -> str:
    """Opaque, so that it reads in a dark theme; 256 colours, for a third of the size."""
    canvas = FigureCanvasAgg(drawing)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    paletted = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    paletted.save(png := io.BytesIO(), "png")
    return b64encode(png.getvalue()).decode()
