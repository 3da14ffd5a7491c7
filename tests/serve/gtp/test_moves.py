"""Choosing a move in Go: passing, resigning and pondering. And the count that follows."""

import itertools

import pytest

from kaname.games.points import WHITE

from support.gtp import set_position, talker, text_of

# Black has the left, White the right, and each has a dead stone in the other's area.
BLACK_STONES = "E1 E2 E3 E4 E5 E6 E7 E8 E9 C3 C7 B5 J9"
WHITE_STONES = "F1 F2 F3 F4 F5 F6 F7 F8 F9 H3 H7 G5 A1"
FINISHED = set_position(BLACK_STONES, WHITE_STONES)


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_a_finished_game_is_passed_and_counted(strong_engine, rules):
    say = talker(strong_engine, visits=60, resign_below=0)
    say("boardsize 9", "komi 0.5", f"kata-set-rules {rules}", FINISHED, "play w pass")
    assert say("genmove b") == "= pass"
    assert set(text_of(say("final_status_list dead")).split()) == {"A1", "J9"}
    assert say("final_score") == "= B+8.5"


@pytest.mark.parametrize(
    ("rules", "command"), [("chinese", "kgs-genmove_cleanup"), ("tromp-taylor", "genmove")]
)
def test_dead_stones_are_captured_where_they_must_be(strong_engine, rules, command):
    say = talker(strong_engine, visits=20)
    say("boardsize 9", "komi 0.5", f"kata-set-rules {rules}", FINISHED)
    assert any(say("play w pass", f"{command} b") == "= pass" for _ in range(30))
    position = say.session.position
    assert position.stones.flat[position.parse_move("A1")] != WHITE


def test_an_open_border_is_closed_before_passing(strong_engine):
    say = talker(strong_engine, visits=40)
    open_at_e1 = set_position(BLACK_STONES.removeprefix("E1"), WHITE_STONES)
    say("boardsize 9", "komi -20.5", "kata-set-rules japanese", open_at_e1)
    assert text_of(say("play w pass", "genmove b")) != "pass"


def test_a_needed_move_inside_its_own_territory_is_not_passed_over(strong_engine):
    say = talker(strong_engine, visits=50)
    say("boardsize 7", "komi -33.5", set_position("A6 B6 C6 D6 D7", "A5 B5 C5 D5 E5 E6 E7 B2 F2"))
    assert say("genmove b") == "= B7"


def answers_in_a_lost_game(engine, resign_below):
    say = talker(engine, resign_below=resign_below)
    say("boardsize 7", "komi 70")
    return [say("genmove w", "genmove b") for _ in range(9)]


def test_a_lost_game_is_resigned_but_not_at_once(strong_engine):
    answers = answers_in_a_lost_game(strong_engine, resign_below=0.03)
    assert "= resign" in answers
    assert answers[0] != "= resign"


def test_a_threshold_of_zero_never_resigns(strong_engine):
    assert "= resign" not in answers_in_a_lost_game(strong_engine, resign_below=0)


def test_reg_genmove_leaves_the_board_as_it_is(engine):
    say = talker(engine)
    assert text_of(say("boardsize 9", "reg_genmove b"))
    assert say.session.position.moves == ()


def test_pondering_grows_the_tree_until_input_comes(engine, monkeypatch):
    say = talker(engine, ponder=True)
    say("boardsize 9", "genmove b")
    polls = itertools.count()
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: next(polls) >= 40)
    say.session.ponder()
    assert engine.analyze(say.session.position, 1).visits > 30


def test_a_lost_game_is_resigned_even_if_it_is_replayed_before_each_move(strong_engine):
    say = talker(strong_engine)
    plays = []
    for color in "wb" * 9:
        move = text_of(say("boardsize 7", "clear_board", "komi 70", *plays, f"genmove {color}"))
        if move == "resign":
            break
        plays.append(f"play {color} {move}")
    assert (color, move) == ("b", "resign")


def test_a_client_can_forbid_resigning(strong_engine):
    say = talker(strong_engine)
    say("boardsize 7", "komi 70", "kata-set-param allowResignation false")
    assert "= resign" not in [say("genmove w", "genmove b") for _ in range(9)]


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("kata-search_cancellable", "= cancelled"),
        ("kata-search_analyze_cancellable", "play cancelled"),
    ],
)
@pytest.mark.parametrize("is_loaded", [True, False])
def test_input_cancels_a_cancellable_search(engine, monkeypatch, command, ending, is_loaded):
    say = talker(engine if is_loaded else None, visits=10**8)
    polls = itertools.count()
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: next(polls) >= 3)
    assert say("boardsize 9", f"{command} b").endswith(ending)


def test_a_cancellable_search_that_is_left_alone_only_names_its_move(engine, monkeypatch):
    say = talker(engine)
    monkeypatch.setattr(say.session.inbox, "has_mail", lambda: False)
    move = text_of(say("boardsize 9", "kata-search_cancellable b"))
    position = say.session.position
    assert position.parse_move(move) in position.legal_moves()
    assert position.moves == ()
