"""Plotly figures whose slider works in the browser alone: no kernel, no network."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go


def epsilon_slider(
    traces: Sequence[dict[str, Any]],
    layout: dict[str, Any],
    *,
    steps: Mapping[float, dict[str, list[Any]]],
    moving: Sequence[int],
    start: float,
) -> dict[str, Any]:
    """A figure for `plots.figure(interactive=…)`, with `traces` drawn as at ε = `start`.

    steps[ε] maps an attribute, such as "x" or "marker.size", to one value for each trace
    in `moving`. Give rounded lists, not arrays, so that the saved output is reproducible.
    """
    slider = {
        "active": list(steps).index(start),
        "currentvalue": {"prefix": "ε = "},
        "pad": {"t": 45},
        "steps": [
            {"label": f"{epsilon:g}", "method": "restyle", "args": [update, list(moving)]}
            for epsilon, update in steps.items()
        ],
    }
    # The built-in templates change between plotly releases, and nbval compares them.
    look = {"template": {"layout": {"paper_bgcolor": "white", "plot_bgcolor": "white"}}}
    checked = go.Figure(list(traces), {**look, "sliders": [slider], **layout})
    return {**checked.to_plotly_json(), "config": {"displayModeBar": False}}
