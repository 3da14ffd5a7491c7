"""The referee takes neither player's word."""

import shlex

import pytest

from kaname.arena.gtp_client import GtpClient

from support import program, shared
from support.matches import bot_command, play_match


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("sys.exit('out of cheese')", "out of cheese"),
        ("time.sleep(1000)", "no answer"),
        (r"print('= A1\n', flush=True)", "occupied"),
        (r"print('= Z99\n', flush=True)", "not a point"),
        (r"print('? not today\n', flush=True)", "not today"),
    ],
)
def test_a_faulty_player_forfeits(tmp_path, fault, reason):
    bot = "faulty=" + shlex.join(bot_command(fault))
    options = ["--games", 2, "--timeout", 3, "--parallel", 1]
    results, said = play_match(tmp_path, bot, "random", *options)
    assert [game["result"] for game in results["games"]] == ["W+F", "B+F"]
    assert said.count("faulty forfeits") == 2
    assert reason in said


def test_a_player_may_chatter_and_resign(tmp_path):
    bot = shlex.join(bot_command(r"print('thinking...\n\n= Resign\n', flush=True)"))
    results, _ = play_match(tmp_path, bot, "random", "--games", 2, "--parallel", 1)
    assert [game["result"] for game in results["games"]] == ["W+R", "B+R"]


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_the_referee_counts_as_gnu_go_does(tmp_path, rules):
    gnugo = [program("gnugo"), "--mode=gtp", f"--{rules}-rules", "--level=1", "--never-resign"]
    player = shlex.join([*gnugo, "--seed", "{seed}"])
    judge = shared("networks/g170e-b10c128.bin.gz")
    options = ["--games", 4, "--rules", rules, "--judge", judge]
    results, _ = play_match(tmp_path, player, player, *options)
    agreed = 0
    with GtpClient(gnugo) as scorer:
        for game in results["games"]:
            scorer.ask(f"loadsgf {tmp_path / game['file']}")
            if scorer.ask("final_score") == game["result"]:
                agreed += 1
    assert agreed >= 3
