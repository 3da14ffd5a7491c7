import json
import shlex
import shutil
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaname import load
from kaname.arena.gtp_client import GtpClient
from kaname.arena.rating import Tally, elo, ratings
from kaname.play.clock import Clock
from kaname.play.counting import final_count

from support import FIXTURES, drawn, kaname, names, program, refusal, shared

FAULTY = """
import sys, time
for line in sys.stdin:
    if line.startswith("genmove"):
        {fault}
    else:
        print("=\\n", flush=True)
"""


def match(folder, *arguments):
    done = kaname("match", *arguments, "-o", folder, "--json")
    return json.loads(done.stdout), done.stderr


def test_elo_and_its_interval():
    assert elo(0.75) == pytest.approx(190.85, abs=0.01)
    assert Tally(81, 0, 182).interval == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )  # Newcombe (1998), table II
    assert Tally(0, 0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert Tally(3, 0, 1).log_likelihood_ratio(0, 190.85) == pytest.approx(
        np.log(0.75**3 * 0.25 / 0.5**4), abs=1e-4
    )


def test_ratings_recover_true_strengths():
    truth = np.array([-200.0, 50, 150])
    points = 10_000 / (1 + 10 ** ((truth[None, :] - truth[:, None]) / 400)) * (1 - np.eye(3))
    found, radii = ratings(points)
    assert found == pytest.approx(truth, abs=0.5) and ((radii > 2) & (radii < 8)).all()


@given(
    st.sampled_from(["absolute", "byoyomi", "canadian", "fischer"]),
    st.integers(0, 600),
    st.integers(2, 30),
    st.integers(1, 5),
    st.booleans(),
)
def test_no_clock_runs_out(system, main, period, count, told):
    """Against a server's own bookkeeping, over a long game in which each move overruns by 50 ms."""
    main += 20 * (system in ("absolute", "fischer"))
    clock, left, stones = Clock(system, main, period, count), period, count
    for move in range(170):
        used = clock.budget(361 - 2 * move) + 0.05
        over, main = max(used - main, 0), max(main - used, 0)
        assert over <= {"byoyomi": period, "canadian": left}.get(system, 0)
        main += period * (system == "fischer")
        if system == "canadian" and over:
            left, stones = (left - over, stones - 1) if stones > 1 else (period, count)
        overtime = (left, stones) if system == "canadian" else (period, count)
        clock = clock.told(*((main, 0) if main else overtime)) if told else clock.spent(used)


def test_a_round_robin_pairs_openings_and_resumes(tmp_path):
    players = ["quick=kaname:visits=4", "random", "random"]
    first, _ = match(tmp_path, *players, "--games", 2, "--size", 7)
    results, said = match(tmp_path, *players, "--games", 4, "--size", 7)
    assert (
        "after 6 games" in said
        and results["games"][:6] == first["games"]
        and len(list(tmp_path.glob("*.sgf"))) == 12
    )
    assert [(pair["wins"], pair["losses"]) for pair in results["pairs"][:2]] == [(4, 0), (4, 0)]
    games = [
        load(tmp_path / name)
        for name in ("game-0001-1v2.sgf", "game-0002-2v1.sgf", "game-0003-1v2.sgf")
    ]
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4]
    assert (games[0].players["B"], games[1].players["W"], games[1].result[0]) == (
        "quick",
        "quick",
        "W",
    )
    assert "other size" in refusal("match", *players, "--size", 9, "-o", tmp_path)


def test_the_sequential_test_stops_early(tmp_path):
    results, _ = match(
        tmp_path, "kaname:visits=2", "random", "--games", 200, "--size", 7, "--sprt", 0, 300
    )
    assert results["sprt"]["accepted"] == 300 and len(results["games"]) < 20


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("sys.exit('out of cheese')", "out of cheese"),
        ("time.sleep(1000)", "no answer"),
        ("print('= A1\\n', flush=True)", "occupied"),
        ("print('= Z99\\n', flush=True)", "not a point"),
    ],
)
def test_a_faulty_player_forfeits(tmp_path, fault, reason):
    (tmp_path / "bot.py").write_text(FAULTY.format(fault=fault))
    bot = "faulty=" + shlex.join([sys.executable, str(tmp_path / "bot.py")])
    results, said = match(
        tmp_path / "out", bot, "random", "--games", 2, "--timeout", 3, "--parallel", 1
    )
    assert [game["result"] for game in results["games"]] == ["W+F", "B+F"]
    assert said.count("faulty forfeits") == 2 and reason in said


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("no-such-program", "no such program"),
        ("kaname:visit=3", "visit"),
        ("kaname:visits=0", "cannot be"),
    ],
)
def test_a_bad_player_is_refused_before_any_game(tmp_path, player, cause):
    assert cause in refusal("match", player, "random", "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_the_referee_counts_as_gnu_go_does(tmp_path, rules):
    gnugo = [
        program("gnugo"),
        "--mode",
        "gtp",
        f"--{rules}-rules",
        "--level",
        "1",
        "--never-resign",
    ]
    players = [shlex.join([*gnugo, "--seed", "{seed}"])] * 2
    results, _ = match(
        tmp_path,
        *players,
        "--games",
        4,
        "--rules",
        rules,
        "--judge",
        shared("networks/g170e-b10c128.bin.gz"),
    )
    with GtpClient(gnugo) as scorer:
        theirs = [
            (scorer.ask(f"loadsgf {tmp_path / game['file']}"), scorer.ask("final_score"))[1]
            for game in results["games"]
        ]
    assert (
        sum(game["result"] == score for game, score in zip(results["games"], theirs, strict=True))
        >= 3
    )


def test_seki_is_alive_and_its_eyes_are_not_territory(strong_engine):
    diagram = """
        . X . O . O X . .
        X X O O O O X . .
        O O X X X X X . .
        . O O O X . . X .
        . . . O X . . . .
        . O . O X . X . .
        . . . O X . . . .
        . O . O X . X . .
        . . . O X . . . .
    """
    position = drawn(diagram, rules="japanese", komi=13)
    counted = final_count(strong_engine, position)
    assert counted.dead == [] and names(position, counted.seki) == {
        "A8",
        "B8",
        "B9",
        "C8",
        "D8",
        "E8",
        "F8",
        "D9",
        "F9",
    }
    assert counted.score == 27 - 14 - 13
    assert (
        final_count(strong_engine, position.with_rules("chinese")).score
        == (27 + 19 + 1) - (14 + 18 + 1) - 13
    )


def test_a_stored_match_resumes(tmp_path):
    shutil.copy(FIXTURES / "match-1.json", tmp_path / "results.json")
    results, _ = match(tmp_path, "random", "random", "--games", 3, "--size", 5)
    stored = json.loads((FIXTURES / "match-1.json").read_text())["games"]
    assert (
        results["games"][:2] == [game | {"fingerprint": 0} for game in stored]
        and results["distinct"] == 3
    )


def test_bench_runs_both_engines():
    arguments = [
        "--net",
        shared("networks/g170-b6c96.bin.gz"),
        "--katago",
        program("katago"),
        "--threads",
        1,
    ]
    found = json.loads(
        kaname("bench", *arguments, "--size", 7, "--visits", 30, "--rounds", 1, "--json").stdout
    )
    assert found["ratio"] == pytest.approx(
        found["kaname"]["visits_a_second"] / found["katago"]["visits_a_second"], abs=0.01
    )
    for name in ("kaname", "katago"):
        assert 0.3 < found[name]["evaluations_a_second"] / found[name]["visits_a_second"] <= 1.05
