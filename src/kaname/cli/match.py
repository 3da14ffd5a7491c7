"""kaname match"""

import hashlib
import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kaname.cli import common
from kaname.errors import KanameError
from kaname.files import check_writable

if TYPE_CHECKING:
    from kaname.arena.match import MatchGame


def _elo(value: float | None, sign: float) -> str:
    return f"{math.copysign(math.inf, sign) if value is None else value:+.0f}"


def _print_results(results: dict[str, Any]) -> None:
    for pair in results["pairs"]:
        (low, high), (elo_low, elo_high) = pair["interval"], pair["elo_interval"]
        print(
            common.printable(
                "{player} against {opponent}: {wins} won, {draws} drawn, {losses} lost".format(
                    **pair
                )
            )
        )
        print(f"  score {pair['score']:.1%} (95%: {low:.1%} to {high:.1%}); ", end="")
        print(
            f"Elo {_elo(pair['elo'], pair['score'] - 0.5)} ({_elo(elo_low, -1)} to {_elo(elo_high, 1)})"
        )
    ranked = sorted(results["ratings"], key=lambda each: -each["elo"])
    rows = [
        [
            each["player"],
            f"{each['elo']:+.0f} \u00b1 {each['radius']:.0f}",
            f"{each['seconds_a_move']:.3f}",
        ]
        for each in ranked
    ]
    common.print_table(["Player", "Elo", "Seconds a move"], rows)
    if test := results["sprt"]:
        verdict = "undecided" if test["accepted"] is None else f"accepts Elo {test['accepted']:+g}"
        print(
            f"Sequential test: {verdict} (log likelihood ratio {test['ratio']:.2f}, bounds \u00b1{test['bound']:.2f})"
        )
    if results["distinct"] < len(results["games"]):
        print(
            f"Only {results['distinct']} of the games differ, so the intervals are too narrow; try more --opening-moves"
        )
    if forfeits := sum(bool(game["forfeit"]) for game in results["games"]):
        print(f"Forfeited games: {forfeits}")


def match(
    players: Annotated[
        list[str],
        typer.Argument(
            help="`kaname`, `kaname:net=NAME,visits=N,seconds=S`, `random`, or a GTP command in quotes."
        ),
    ],
    games: Annotated[int, typer.Option(min=1, help="For each pair of players.")] = 20,
    size: Annotated[int, typer.Option(min=2, max=19)] = 9,
    komi: Annotated[float | None, typer.Option(help="By default, the rules' usual one.")] = None,
    rules: str = "chinese",
    opening_moves: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=100,
            show_default="4, or 2 in Block Go",
            help="Shared by two games with colours swapped.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The match's folder. Naming it again resumes."),
    ] = None,
    parallel: Annotated[
        int | None, typer.Option(min=1, max=256, help="Games at once. By default, one a core.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0.01, help="Seconds for a GTP answer, or the game is forfeit.")
    ] = 60,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop when one of these is accepted."),
    ] = None,
    judge: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="The referee's network.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the openings.")] = 0,
    game: common.GameName = "go",
    cluster: common.ClusterAddress = None,
    as_json: common.Json = False,
) -> None:
    """Play a match between two players, or a round robin among more."""
    from kaname.arena.match import RESULTS, Conditions, Match
    from kaname.arena.players import PlayerSpec
    from kaname.arena.referee import Referee
    from kaname.games.go import Rules
    from kaname.threads import usable_cores
    from kaname.variants import variant_named

    if len(players) < 2:
        raise KanameError("a match needs two players or more")
    if sprt and not (len(players) == 2 and -2000 < sprt[0] < sprt[1] < 2000):
        raise KanameError("--sprt needs two players, and a lower Elo followed by a higher one")
    specs, chosen = [PlayerSpec.parse(player, game) for player in players], Rules.named(rules)
    variant = variant_named(game)
    start = variant.start(size, komi, chosen.name)
    opening_moves = variant.opening_moves if opening_moves is None else opening_moves
    conditions = Conditions(
        start.shape.width, start.komi, variant.rules_name(start) or game, opening_moves, seed, game
    )
    output = (
        output
        or Path("runs")
        / f"match-{hashlib.sha256(repr((specs, conditions)).encode()).hexdigest()[:8]}"
    )
    check_writable(output / RESULTS)
    referee, contest = (
        Referee(common.open_engine(judge, 1, game=game)),
        Match(specs, conditions, output, sprt),
    )
    total = games * math.comb(len(players), 2)
    common.note(
        f"Resuming {output} after {len(contest.games)} games"
        if contest.games
        else f"Games go to {output}"
    )
    with common.progress_bar() as update:

        def watch(game: "MatchGame") -> None:
            if game.forfeit:
                common.note(
                    f"{game.file}: {game.white if game.result[0] == 'B' else game.black} forfeits: {game.forfeit}"
                )
            update(f"{len(contest.games)} of {total} games", len(contest.games) / total)

        contest.run(
            referee, games, parallel or usable_cores(), timeout, watch, common.open_cluster(cluster)
        )
    if as_json:
        print(json.dumps(contest.results()))
    else:
        _print_results(contest.results())
