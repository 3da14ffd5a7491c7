"""How every plot is finished and written."""

from pathlib import Path

from matplotlib.figure import Figure

from kaname.files import replacing


def save_figure(figure: Figure, path: Path) -> None:
    for axes in figure.axes:
        axes.grid(alpha=0.3)
        axes.set_axisbelow(True)
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=110)
