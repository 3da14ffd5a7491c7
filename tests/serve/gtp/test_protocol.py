"""GTP's lines, and starting up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import kaname, refusal
from support.gtp import talker, text_of

WORDS = [
    "b", "W", "A1", "b2", "C3", "pass", "0", "1", "2", "3", "5", "-1", "1e99", "nan", "all", "dead",
    "true", "ownership", "avoid", "allow", "absolute", "fischer", "chinese", "{}", "ko", "last",
    "²", "3:2", "D4", "K10-K9-K8-J8",
]  # fmt: skip
FILE_COMMANDS = {"printsgf", "loadsgf", "kaname-save", "kaname-load"}


def test_answers_are_framed_as_gtp_says_and_nothing_else_is_printed():
    script = (
        "1 protocol_version\r\n"
        "\n"
        "# a comment\n"
        "2\tname # more\n"
        "kno\x01wn_command genmove\n"
        "3 nonsense\n"
        "quit\n"
        "name\n"
    )
    done = kaname("gtp", "--name", "KataGo", input=script)
    assert done.stdout == "=1 2\n\n=2 KataGo\n\n= true\n\n?3 unknown command\n\n= \n\n"
    assert all(line.startswith("Compiling") for line in done.stderr.splitlines())


def test_a_missing_network_is_refused_at_the_start():
    assert "nowhere.bin.gz" in refusal("gtp", "-model", "nowhere.bin.gz", input="name\n")


def test_startup_and_a_short_clock_do_not_wait_for_the_engine():
    say = talker(None)
    opening = [
        "list_commands",
        "version",
        "boardsize 9",
        "clear_board",
        "komi 6",
        "kata-set-rules aga",
        "time_settings 0 0.2 1",
    ]
    for line in opening:
        assert say(line).startswith("=")
    assert say("genmove b") == "= C3"


@settings(max_examples=settings().max_examples // 3)
@pytest.mark.parametrize("game", ["go", "blockgo"])
@given(st.data())
def test_any_commands_get_well_formed_answers(engine, block_engine, game, data):
    engines = {"go": engine, "blockgo": block_engine}
    say = talker(engines[game], game=game)
    say("boardsize 3")
    commands = sorted(set(text_of(say("list_commands")).split()) - FILE_COMMANDS)
    often_play = st.sampled_from(commands + ["play"] * 9)
    for _ in range(25):
        command = data.draw(often_play)
        arguments = data.draw(st.lists(st.sampled_from(WORDS), max_size=3))
        answer = say(" ".join(["7", command, *arguments]))
        assert answer.startswith(("=7", "?7"))
        assert "\n\n" not in answer
