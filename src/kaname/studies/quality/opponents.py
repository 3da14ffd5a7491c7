"""Do the opponents play at their ranks? By matches on 19x19, and by the rank estimate."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from kaname.arena.conditions import Conditions
from kaname.arena.match import Match
from kaname.arena.players import PlayerSpec
from kaname.people import Rank, RankEvidence, bundled_model, estimate_rank, rank_evidence
from kaname.records import load
from kaname.studies.gnu_go import gnu_go
from kaname.studies.matches import Pair, draw_scores, pair_lines, pair_of, play
from kaname.studies.panels import plot_panels
from kaname.studies.results import Interval
from kaname.studies.study import Header, Study
from kaname.words import gettext

_GNU_GO_LEVEL = 1  # as the app's levels have played it
_KOMI = 7.5


@dataclass(frozen=True)
class Plan:
    """Which ranks play, and how often."""

    games: int  # for each pair of ranks
    gnu_go_games: int  # for each rank that plays it
    size: int = 19
    pairs: tuple[tuple[str, str], ...] = (
        ("19k", "25k"),
        ("14k", "20k"),
        ("8k", "14k"),
        ("2k", "8k"),
        ("5d", "2k"),
    )
    against_gnu_go: tuple[str, ...] = ("14k", "8k", "2k")
    estimated_games: int = 24  # of each pair's


NAME = "opponents"
PLANS = {
    "quick": Plan(games=2, gnu_go_games=0),
    "default": Plan(games=24, gnu_go_games=6),
    "full": Plan(games=200, gnu_go_games=40, estimated_games=40),
}


class Estimate(TypedDict):
    """The rank that an opponent's moves suggest, as a value."""

    opponent: str
    games: int
    value: float
    interval: Interval


class Results(Header):
    """The stronger rank is first in a pair."""

    pairs: list[Pair]
    against_gnu_go: list[Pair]
    estimates: list[Estimate]


def run(study: Study, plan: Plan) -> Results:
    """Writes results.json and a plot too."""
    # The opponents vary their own openings.
    conditions = Conditions(plan.size, _KOMI, "chinese", opening_moves=0, seed=study.seed)

    def match(first: PlayerSpec, second: PlayerSpec, games: int) -> Match:
        return play(study, f"{first.name} v {second.name}", [first, second], conditions, games)

    outsider = gnu_go(_GNU_GO_LEVEL) if plan.gnu_go_games else None
    between_ranks = [
        match(_opponent(stronger), _opponent(weaker), plan.games) for stronger, weaker in plan.pairs
    ]
    against_gnu_go = [
        match(_opponent(rank), outsider, plan.gnu_go_games)
        for rank in plan.against_gnu_go
        if outsider
    ]
    study.progress(gettext("Estimating ranks"), None)
    results: Results = {
        **study.header(NAME, plan),
        "pairs": list(map(_pair, between_ranks)),
        "against_gnu_go": list(map(_pair, against_gnu_go)),
        "estimates": _estimates(study, between_ranks, plan.estimated_games),
    }
    study.report(results)
    plot(results, study.folder)
    return results


def plot(results: Results, folder: Path) -> None:
    """Draw the results into `folder`."""
    pairs = results["pairs"] + results["against_gnu_go"]
    title = "Opponents by rank"
    plot_panels(folder / "opponents.png", 1, lambda axes: draw_scores(axes, pairs, title))


def summary(results: Results) -> list[str]:
    """Lines for the terminal."""
    lines = pair_lines(results["pairs"] + results["against_gnu_go"])
    for estimate in results["estimates"]:
        label = Rank.parse(estimate["opponent"])
        lines.append(
            gettext(
                "{opponent} is estimated at {rank} ({error:+.1f} ranks)",
                opponent=label.name,
                rank=Rank(round(estimate["value"])).name,
                error=estimate["value"] - label.value,
            )
        )
    return lines


def _opponent(rank: str) -> PlayerSpec:
    return PlayerSpec.parse(f"{rank}=kaname:rank={rank},net=bundled")


def _pair(match: Match) -> Pair:
    first, second = match.players
    return pair_of(first, second, match.tally(first, second))


def _estimates(study: Study, matches: Iterable[Match], games: int) -> list[Estimate]:
    """From the first few `games` of each match. The weakest opponent comes first."""
    model = bundled_model(study.threads)
    evidence: dict[str, list[RankEvidence]] = defaultdict(list)
    for match in matches:
        for game in match.games[:games]:
            record = load(match.folder / game.file)
            for letter, found in rank_evidence(record, model.predict_game(record)).items():
                evidence[record.players[letter]].append(found)

    estimates: list[Estimate] = []
    for opponent in sorted(evidence, key=lambda name: Rank.parse(name).value):
        estimate = estimate_rank(evidence[opponent])
        if estimate:
            estimates.append(
                {
                    "opponent": opponent,
                    "games": estimate.games,
                    "value": estimate.value,
                    "interval": estimate.interval,
                }
            )
    return estimates
