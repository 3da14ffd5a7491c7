"""How every plot is finished and written."""

from pathlib import Path

from matplotlib.figure import Figure

from kaname.files import replacing

_GRID_OPACITY = 0.3
_DOTS_AN_INCH = 110


def save_figure(figure: Figure, path: Path) -> None:
    """Put a faint grid behind every plot in `figure`, and write it as PNG."""
    for axes in figure.axes:
        axes.grid(alpha=_GRID_OPACITY)
        axes.set_axisbelow(True)
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=_DOTS_AN_INCH)
