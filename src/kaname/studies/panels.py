"""A study's plot, as panels side by side."""

from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from kaname.plots import save_figure

_PANEL_WIDTH = 5.2  # inches
_PANEL_HEIGHT = 4


def plot_panels(path: Path, panels: int, draw: Callable[..., object]) -> None:
    """Write a PNG. `draw` is called with the axes of each panel, from the left."""
    figure = Figure(figsize=(_PANEL_WIDTH * panels + 1, _PANEL_HEIGHT), layout="constrained")
    draw(*figure.subplots(1, panels, squeeze=False)[0])
    for axes in figure.axes:
        labelled, _ = axes.get_legend_handles_labels()
        if labelled:
            axes.legend(fontsize="small")
    save_figure(figure, path)
