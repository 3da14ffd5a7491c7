import json
import os
import subprocess
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kaname import Position, parse
from kaname.arena.gtp_client import GtpClient, Refusal

from support import (
    EXAMPLE,
    KANAME,
    ROOT,
    kaname,
    katago_gtp,
    parse_raw_nn,
    program,
    refusal,
    require,
    shared,
)
from support.gtp import talker


@pytest.fixture
def say(engine):
    say = talker(engine)
    say("boardsize 9")
    return say


@pytest.fixture
def process():
    with subprocess.Popen(
        [
            *KANAME,
            "gtp",
            "--ponder",
            "--visits",
            "30",
            "--net",
            shared("networks/g170-b6c96.bin.gz"),
        ],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    ) as running:
        watchdog = threading.Timer(300, running.kill)
        watchdog.start()
        yield running
        watchdog.cancel()
        running.kill()


def test_framing():
    script = "1 protocol_version\r\n\n# a comment\n2\tname # more\nkno\x01wn_command genmove\n3 nonsense\nquit\nname\n"
    done = kaname("gtp", "--name", "KataGo", input=script)
    assert done.stdout == "=1 2\n\n=2 KataGo\n\n= true\n\n?3 unknown command\n\n= \n\n"
    assert all(line.startswith("Compiling") for line in done.stderr.splitlines())


def test_a_missing_network_is_refused_at_the_start():
    assert "nowhere.bin.gz" in refusal("gtp", "-model", "nowhere.bin.gz", input="name\n")


def test_startup_and_a_short_clock_do_not_wait_for_the_engine():
    say = talker(None)
    for line in (
        "list_commands",
        "version",
        "boardsize 9",
        "clear_board",
        "komi 6",
        "kata-set-rules aga",
        "time_settings 0 0.2 1",
    ):
        assert say(line).startswith("=")
    assert say("genmove b") == "= C3"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("play b E5", "? illegal move"),
        ("play b Z9", "not a point"),
        ("play red A1", "not a colour"),
        ("play b", "syntax error"),
        ("boardsize 25", "? unacceptable size"),
        ("boardsize x", "syntax error"),
        ("komi nan", "syntax error"),
        ("fixed_handicap 2", "? board not empty"),
        ("loadsgf nowhere.sgf", "? cannot load file"),
        ("kata-set-rules stone-scoring", "not supported"),
        ("kata-set-param maxVisits -1", "maxVisits"),
        ("kata-analyze interval", "syntax error"),
        ("kgs-time_settings byoyomi 1", "syntax error"),
        ("set_position b A9 w A8 w B9", "illegal stone"),
    ],
)
def test_a_bad_command_changes_nothing(say, line, answer):
    say("play w E5")
    before = [say(query) for query in ("printsgf", "kata-get-params", "kata-get-rules")]
    assert say(line).startswith("? ") and answer in say(line)
    assert [say(query) for query in ("printsgf", "kata-get-params", "kata-get-rules")] == before


WORDS = [
    "b", "W", "A1", "b2", "C3", "pass", "0", "1", "2", "3", "5", "-1", "1e99", "nan", "all", "dead", "true",
    "ownership", "avoid", "allow", "absolute", "fischer", "chinese", "{}", "ko", "last", "²", "3:2",
    "D4", "K10-K9-K8-J8",
]  # fmt: skip


@settings(max_examples=settings().max_examples // 3)
@pytest.mark.parametrize("game", ["go", "blockgo"])
@given(st.data())
def test_any_commands_get_well_formed_answers(engine, block_engine, game, data):
    say = talker(engine if game == "go" else block_engine, game=game)
    say("boardsize 3")
    commands = sorted(
        set(say("list_commands")[2:].split())
        - {"printsgf", "loadsgf", "kaname-save", "kaname-load"}
    )
    for _ in range(25):
        words = [
            data.draw(st.sampled_from(commands + ["play"] * 9)),
            *data.draw(st.lists(st.sampled_from(WORDS), max_size=3)),
        ]
        answer = say("7 " + " ".join(words))
        assert answer[:2] in ("=7", "?7") and "\n\n" not in answer


def test_undo_handicap_and_loadsgf(say, tmp_path):
    assert say("undo") == "? cannot undo"
    assert say("fixed_handicap 3") == "= C3 G7 C7"
    board = say("showboard")
    say("genmove w", "play w A1", "undo", "undo")
    assert say("showboard") == board and say("undo") == "? cannot undo"
    assert len(set(say("clear_board", "place_free_handicap 12")[2:].split())) == 12
    assert say("clear_board", "set_free_handicap A1 A1") == "? bad vertex list"
    assert say(f"loadsgf {EXAMPLE} 4") == "= white"
    assert len(parse(say("printsgf")).moves) == 3 and say("get_komi") == "= 6.5"


def test_rules_and_parameters_round_trip(say):
    assert say("kata-set-rules japanese", "kata-set-rule ko POSITIONAL") == "="
    rules = say("kata-get-rules")[2:]
    assert (json.loads(rules)["ko"], json.loads(rules)["scoring"]) == ("POSITIONAL", "TERRITORY")
    assert say("kgs-rules new_zealand", f"kata-set-rules {rules}", "kata-get-rules")[2:] == rules
    assert say("kata-set-param maxVisits 5", "kata-get-param maxVisits") == "= 5"


# Black has the left, White the right, and each has a dead stone in the other's area.
WALLS = [
    f"{color} {column}{row}" for color, column in (("b", "E"), ("w", "F")) for row in range(1, 10)
]
FINISHED = " ".join([*WALLS, "b C3 b C7 b B5 w H3 w H7 w G5 w A1 b J9"])


@pytest.mark.parametrize(("rules", "score"), [("chinese", "B+8.5"), ("japanese", "B+8.5")])
def test_counting_and_passing(strong_engine, rules, score):
    say = talker(strong_engine, visits=60, resign_below=0)
    say(
        "boardsize 9",
        "komi 0.5",
        f"kata-set-rules {rules}",
        f"set_position {FINISHED}",
        "play w pass",
    )
    assert say("genmove b") == "= pass"
    assert set(say("final_status_list dead")[2:].split()) == {"A1", "J9"}
    assert say("final_score") == f"= {score}"


@pytest.mark.parametrize(
    ("rules", "command"), [("chinese", "kgs-genmove_cleanup"), ("tromp-taylor", "genmove")]
)
def test_dead_stones_are_captured_where_they_must_be(strong_engine, rules, command):
    say = talker(strong_engine, visits=20)
    say("boardsize 9", "komi 0.5", f"kata-set-rules {rules}", f"set_position {FINISHED}")
    assert any(say("play w pass", f"{command} b") == "= pass" for _ in range(30))
    assert say.session.position.stones[8, 0] != -1


def test_an_open_border_is_closed_before_passing(strong_engine):
    say = talker(strong_engine, visits=40)
    say(
        "boardsize 9",
        "komi -20.5",
        "kata-set-rules japanese",
        "set_position " + FINISHED.replace("b E1 ", ""),
    )
    assert say("play w pass", "genmove b") != "= pass"


def test_it_resigns_a_lost_game_unless_told_not_to(strong_engine):
    for threshold in (0.03, 0):
        say = talker(strong_engine, resign_below=threshold)
        say("boardsize 7", "komi 70")
        moves = [say("genmove w", "genmove b") for _ in range(9)]
        assert ("= resign" in moves) == bool(threshold) and moves[0] != "= resign"


def test_raw_nn_has_katagos_layout(tmp_path):
    model = shared("networks/g170-b6c96.bin.gz")
    with (
        katago_gtp(model, tmp_path) as katago,
        GtpClient([*KANAME, "gtp", "--net", str(model)], 300) as ours,
    ):
        for line in ("boardsize 7", "komi 9", "play b C3", "play b E5", "play w D4", "play b C4"):
            katago.ask(line), ours.ask(line)
        theirs, mine = katago.ask("kata-raw-nn 5"), ours.ask("kata-raw-nn 5")
        assert json.loads(ours.ask("kata-get-rules")) == json.loads(katago.ask("kata-get-rules"))
        with pytest.raises(Refusal):
            ours.ask("kata-raw-nn 8")
    assert [len(line.split()) for line in mine.splitlines()] == [
        len(line.split()) for line in theirs.splitlines()
    ]
    for (name, values), expected in zip(
        parse_raw_nn(mine).items(), parse_raw_nn(theirs).items(), strict=True
    ):
        assert name == expected[0] and np.allclose(
            values, expected[1], atol=2e-3, rtol=1e-4, equal_nan=True
        )


def test_streamed_analysis_ends_on_any_input_and_pondering_gives_way(process):
    def read_until(prefix):
        return next(line for line in process.stdout if line.startswith(prefix))

    process.stdin.write(
        "boardsize 9\nkomi 40\nplay b E5\n5 kata-analyze w 5 ownership true avoid w C5,G5 1\n"
    )
    assert read_until("=5") == "=5\n"
    moves, _, ownership = read_until("info").partition(" ownership ")
    words = moves.split("info ")[1].split()
    fields = dict(zip(words[::2], words[1::2], strict=False))
    assert (
        float(fields["winrate"]) > 0.6 and float(fields["scoreLead"]) > 5
    )  # White's view, with that komi
    assert fields["pv"] == fields["move"] not in ("C5", "G5") and len(ownership.split()) == 81
    process.stdin.write("\n6 lz-analyze 5\n")
    read_until("\n"), read_until("=6")
    assert 6000 < int(read_until("info").split()[6]) <= 10_000
    process.stdin.write("7 kata-genmove_analyze w 5\n")
    read_until("=7")
    assert Position(9).parse_move(read_until("play ").split()[1]) < 81
    process.stdin.write("8 name\nquit\n")
    assert read_until("=8") == "=8 Kaname\n" and process.wait(60) == 0


def test_pondering_grows_the_tree_until_input_comes(engine, monkeypatch):
    say = talker(engine, ponder=True)
    say("boardsize 9", "genmove b")
    polls = iter(range(40))
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: next(polls, None) is None)
    say.session.idle()
    assert engine.analyze(say.session.position, 1).visits > 30


def test_gogui_commands_all_answer(say):
    say("play b E5", "play w E4", "play b D4", "play w C7", "play b F4")
    for entry in say("gogui-analyze_commands")[2:].splitlines():
        assert say(entry.split("/")[2].replace("%p", "E3")).startswith("= ")
    drawing = say("kaname-relevance E3")
    assert "LABEL E4 +" in drawing and "TEXT E3 gets the stone at E4 out of atari" in drawing


def test_sabakis_controller_plays_a_game():
    require(os.environ.get("NODE_PATH"), "NODE_PATH, with @sabaki/gtp installed")
    command = [
        program("node"),
        ROOT / "tests" / "clients" / "sabaki.js",
        *KANAME,
        "gtp",
        "--visits",
        "16",
        "--resign",
        "0",
    ]
    game = json.loads(subprocess.check_output(command, timeout=400))
    position = Position(7)
    for move in game["moves"]:
        position = position.play(move)
    assert (
        position.is_over
        and len(game["moves"]) > 12
        and game["score"][0] in "BW0"
        and game["updates"] >= len(game["moves"])
    )


def test_a_needed_move_inside_its_own_territory_is_not_passed_over(strong_engine):
    say = talker(strong_engine, visits=50)
    black, white = "A6 B6 C6 D6 D7", "A5 B5 C5 D5 E5 E6 E7 B2 F2"
    stones = [
        f"{color} {point}"
        for color, points in (("b", black), ("w", white))
        for point in points.split()
    ]
    say("boardsize 7", "komi -33.5", "set_position " + " ".join(stones))
    assert say("genmove b") == "= B7"
