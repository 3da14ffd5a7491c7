"""Cable's aside: how often Black wins when GNU Go plays itself, with no komi and with 5.5."""

from dataclasses import dataclass, replace
from pathlib import Path

from kaname.arena.rating import Tally
from kaname.studies.gnu_go import default_gnu_go, distinct_games
from kaname.studies.matches import Pair, draw_scores, nine_by_nine, pair_lines, pair_of
from kaname.studies.panels import plot_panels
from kaname.studies.study import Header, Study


@dataclass(frozen=True)
class Plan:
    """The size of a run."""

    games: int  # at each komi, which all differ


NAME = "komi"
PLANS = {"quick": Plan(games=2), "default": Plan(games=100), "full": Plan(games=1000)}
_PAPERS_BLACK_WINS = {0: 72.3, 5.5: 56.2}  # per cent, by komi


class Results(Header):
    """`pairs` has Black's results at each komi."""

    pairs: list[Pair]


def _blacks_results(study: Study, komi: float, count: int) -> Pair:
    conditions = replace(nine_by_nine(study, komi=komi), rules="japanese")  # GNU Go's default
    games = distinct_games(study, f"komi-{komi}", default_gnu_go(), conditions, count)
    tally = Tally.of(game["winner"] for game in games)
    return pair_of("Black", f"White with komi {komi}", tally)


def run(study: Study, plan: Plan) -> Results:
    """GNU Go plays itself at each komi."""
    results: Results = {
        **study.header(NAME, plan),
        "pairs": [_blacks_results(study, komi, plan.games) for komi in _PAPERS_BLACK_WINS],
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    papers = list(_PAPERS_BLACK_WINS.values())
    plot_panels(
        folder / "komi.png",
        1,
        lambda axes: draw_scores(axes, results["pairs"], "GNU Go against itself", papers),
    )


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    return pair_lines(results["pairs"])
