"""A run's learning curves, for TensorBoard and as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from torch.utils.tensorboard import SummaryWriter

from kaname.plots import save_figure

Report = dict[str, float]


def log_report(folder: Path, report: Report) -> None:
    with SummaryWriter(str(folder)) as writer:
        for name, value in report.items():
            writer.add_scalar(name, value, int(report["steps"]))


def plot_curves(path: Path, reports: list[Report]) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    losses, accuracy = figure.subplots(1, 2)
    for axes, prefix in ((losses, "loss/"), (accuracy, "held_out/top")):
        for name in dict.fromkeys(
            name for report in reports for name in report if name.startswith(prefix)
        ):
            points = [
                (report["positions"], report[name]) for report in reports if report.get(name, 0) > 0
            ]
            axes.plot(
                *zip(*points, strict=True),
                marker=".",
                label=name.partition("/")[2].replace("_", " "),
            )
        axes.set_xlabel("positions trained on")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        if axes.lines:
            axes.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    losses.set(title="Training loss", yscale="log")
    accuracy.set(title="Moves predicted in held-out games")
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    save_figure(figure, path)
