"""What `info` and `match` print for people."""

import json
import shutil
import subprocess
import sys

from support import FIXTURES, kaname_here, refusal_here

BLOCK_GAME = FIXTURES / "game-1.blockgo"
SMALL_GAME = "(;SZ[5]KM[0.5]RU[Japanese]PB[Ann]RE[B+R];B[cc];W[bb])"


def test_help_does_not_import_numba():
    script = "import sys, kaname.cli; kaname.cli.run(['--help']); sys.exit('numba' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Commands" in done.stdout
    assert done.returncode == 0


def test_info_gives_a_lone_records_facts_and_board(tmp_path):
    (tmp_path / "game.sgf").write_text(SMALL_GAME)
    title, facts, *board = kaname_here("info", tmp_path / "game.sgf").stdout.splitlines()
    assert title.endswith("game.sgf: Ann (B) vs White (W)")
    assert facts == "  5x5, japanese rules, komi 0.5, 2 moves, B+R"
    assert len(board) >= 5


def test_info_draws_no_board_for_several_records(tmp_path):
    (tmp_path / "games.sgf").write_text(SMALL_GAME * 2)
    assert len(kaname_here("info", tmp_path).stdout.splitlines()) == 4


def test_info_goes_on_after_a_bad_file(tmp_path):
    (tmp_path / "bad.blockgo").write_text("{}")
    done = kaname_here("info", tmp_path / "bad.blockgo", BLOCK_GAME, "--json", check=False)
    bad, good = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert "not a Block Go record" in bad["error"]
    assert good == {"file": str(BLOCK_GAME), **json.loads(BLOCK_GAME.read_text())}


def test_info_refuses_a_folder_with_no_records(tmp_path):
    assert "no game records found" in refusal_here("info", tmp_path)


def test_a_matchs_score_and_elo_come_with_their_intervals(tmp_path):
    shutil.copy(FIXTURES / "match-1.json", tmp_path / "results.json")
    options = ["--games", 2, "--size", 5, "--sprt", 0, 100, "-o", tmp_path]
    lines = kaname_here("match", "random", "random", *options).stdout.splitlines()
    assert lines[0] == "random-1 against random-2: 1 won, 0 drawn, 1 lost"
    assert lines[1] == "  score 50.0% (95%: 9.5% to 90.5%); Elo +0 (-392 to +392)"
    assert lines[-1] == "Sequential test: undecided (log likelihood ratio -0.08, bounds ±2.94)"
