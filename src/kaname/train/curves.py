"""A run's learning curves, for TensorBoard and as a picture."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from torch.utils.tensorboard import SummaryWriter

from kaname.plots import save_figure

# A point on every curve: "steps", "positions", "minutes", each "loss/TERM" and "held_out/topN".
Report = dict[str, int | float]


def log_report(folder: Path, report: Report) -> None:
    """Add the report to the TensorBoard log in `folder`."""
    with SummaryWriter(str(folder)) as writer:
        for name, value in report.items():
            writer.add_scalar(name, value, int(report["steps"]))


def plot_curves(path: Path, reports: list[Report]) -> None:
    """The losses beside the held-out accuracy, against the positions trained on."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    losses, accuracy = figure.subplots(1, 2)
    _draw(losses, reports, "loss/")
    _draw(accuracy, reports, "held_out/top")
    losses.set(title="Training loss", yscale="log")
    accuracy.set(title="Moves predicted in held-out games")
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    save_figure(figure, path)


def _draw(axes: Axes, reports: list[Report], prefix: str) -> None:
    names = dict.fromkeys(name for report in reports for name in report)
    for name in names:
        if not name.startswith(prefix):
            continue
        shown = [report for report in reports if report.get(name, 0) > 0]  # as a log scale needs
        if not shown:
            continue
        positions = [report["positions"] for report in shown]
        values = [report[name] for report in shown]
        label = name.partition("/")[2].replace("_", " ")
        axes.plot(positions, values, marker=".", label=label)
    axes.set_xlabel("positions trained on")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    if axes.lines:
        axes.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
