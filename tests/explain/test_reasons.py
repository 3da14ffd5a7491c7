"""A textbook position for each theme, and what holds of every reason."""

import random

import pytest

from kaname import Position, explain_move, load
from kaname.explain.explanation import explain_outcomes, outcomes_of
from kaname.explain.themes import THEMES
from kaname.words.principles import PRINCIPLES, principle_text

from support import EXAMPLE, drawn, played

THREE_IN_A_ROW = """
. . . . . . . . .
. . . . . . . . .
. . X . . . X . .
. . . . . . . . .
. . . . . . X . .
. O O O . . O X .
O O . O O O O X .
X X X X O . O X .
. . . X O . . . .
"""
ALIVE = """
. . . . . . . . .
. . . . . . . . .
. . X . . . O . .
. . . . . . . . .
. . . . . . . . .
. O O O O . . . .
O O . . O O O . .
X X X X X X O . .
. . . . . X O . .
"""
KO = """
. . . . . . . . .
. . . X O . . . .
. . X X O O . . .
. . X O . O . . .
. . X X O O . . .
. . X O O . . . .
. . X O . . . . .
. . X X O . . . .
. . . . . . . . .
"""
TWO_IN_ATARI = """
. . . . . . . . .
. . . . . . . . .
. . X . . O O . .
. . . X X O . . .
. . X O O X X . .
. . X . X O . . .
. . . . . O . . .
. . . . . . . . .
. . . . . . . . .
"""
PEEP = Position(
    13,
    black=["D4", "D5", "D7", "D8", "K10", "K4"],
    white=["C6", "C5", "C4", "C7", "F7", "F5", "G8", "D11"],
    to_move="B",
)
LADDER = Position(13, black=["D11", "C10", "C9", "K4"], white=["D10", "K10", "D4"], to_move="B")
TWO_AND_TWO = Position(
    13, black=["K10", "D4", "E4", "K4"], white=["D10", "D5", "E5", "C4"], to_move="B"
)
CORNER = Position(19, black=["Q16", "R4"], white=["D4", "D16"], to_move="B")
APPROACHED = Position(
    19, black=["Q16", "O17", "Q4", "R6", "K17"], white=["R14", "D4", "D16", "F3"], to_move="B"
)
ATTACHED = played(Position(9), "E5 C3")

# By theme: a position, the better move, the other one, and a part of the reason.
TEXTBOOK = {
    "life": (drawn(THREE_IN_A_ROW, komi=0.5), "B1", "C5", "only one eye so far"),
    "safety": (APPROACHED, "R12", "K10", "no room for a base"),
    "capture": (drawn(TWO_IN_ATARI), "D4", "B8", "captures White's two stones at D5"),
    "ladder": (LADDER, "E10", "N1", "catches it in a ladder"),
    "ko": (drawn(KO), "E6", "B1", "takes the ko"),
    "cut": (PEEP, "D6", "K7", "keeps the two together"),
    "sente": (drawn(ALIVE, komi=0.5), "F6", "C1", "sente"),
    "size": (drawn(ALIVE, komi=0.5), "F6", "C1", "should live even without that move"),
    "framework": (CORNER, "P3", "K10", "your stone at R4 in a corner enclosure"),
    "shape": (TWO_AND_TWO, "F5", "G2", "a hane at the head of White's two stones"),
}


@pytest.mark.parametrize("theme", THEMES)
def test_a_textbook_position_gets_its_reason(strong_engine, theme):
    position, move, other, words = TEXTBOOK[theme]
    explanation = explain_move(strong_engine, position, move, versus=other, you=True)
    texts = {reason.theme: reason.text for reason in explanation.reasons}
    assert words in texts.get(theme, ""), texts


def test_a_killed_group_is_at_stake_and_the_line_shows_the_kill(strong_engine):
    position, move, other, _ = TEXTBOOK["life"]
    explanation = explain_move(strong_engine, position, move, versus=other)
    first = explanation.reasons[0]
    assert set(first.stones[:5]) == {"A2", "B2", "C2", "D2", "D1"}
    assert first.line[:2] == ["C5", "B1"]
    assert replies_named(explanation) == {"B1"}
    assert set(explanation.mentions["Black's group in the lower left"]) == set(first.stones[:5])


def test_a_ladders_line_ends_with_the_stones_in_atari_or_taken(engine):
    explanation = explain_move(engine, LADDER, "E10", versus="N1")
    (line,) = (reason.line for reason in explanation.reasons if reason.theme == "ladder")
    end = played(LADDER, " ".join(line))
    assert len(line) > 10
    assert end.liberties()[end.parse_move("D10")] <= 1


@pytest.mark.parametrize(("move", "versus"), [("A1", None), ("A1", "D3"), ("D3", "A1")])
def test_a_beginner_hears_that_the_edge_makes_no_territory(engine, move, versus):
    summary = explain_move(engine, ATTACHED, move, versus=versus).summary
    assert summary.startswith("A1 ")
    assert "But it is on the edge, where a stone makes no territory." in summary


def test_a_mirror_image_is_no_mistake(engine):
    summary = explain_move(engine, played(Position(9), "E5"), "C5", versus="G5").summary
    assert summary.endswith("G5 is about as good as C5.")


@pytest.fixture(scope="module", params=[12, 37, 58, 83, 104, 131, 166])
def explained(request, engine):
    """The engine's move in a real game, against the one played if they differ."""
    record = load(EXAMPLE)
    position = record.position(request.param)
    _, other = record.moves[request.param]
    best = engine.analyze(position, 16).best.index
    return explain_move(engine, position, best, versus=None if other == best else other, visits=8)


def replies_named(explanation):
    subjects = [each.statement.values.get("subject") for each in explanation.sentences]
    replies = [each for each in subjects if each and each.id in ("Name.REPLY", "Name.OTHERWISE")]
    answers = [each.statement.values.get("reply") for each in explanation.sentences[1:2]]
    points = [each.values["point"] for each in replies] + list(filter(None, answers))
    return {each.points[0] for each in points}


def is_an_aim(explanation, sentence):
    """Does it say what the other move was for, or what shape it makes?"""
    statement = sentence.statement
    subject = statement.values.get("subject")
    versus = explanation.contrast and explanation.contrast.versus
    return statement.id.startswith("Aim.") or (subject is not None and subject.points == [versus])


def test_every_line_can_be_played(explained):
    lines = [explained.line, explained.punishment, *(each.line for each in explained.reasons)]
    for line in lines:
        assert line
        assert explained.position.accepts(list(map(explained.position.parse_move, line)))


def test_the_marks_are_the_stones_that_the_words_name(explained):
    on_board = {stone.point for stone in explained.stones}
    for reason in explained.reasons:
        told = (
            reason.sentences[1:] if is_an_aim(explained, reason.sentences[0]) else reason.sentences
        )
        spans = [span for sentence in told for span in sentence.spans]
        named = {point for span in spans for point in span.points}
        assert set(reason.stones) == named & on_board
        assert all(set(effect.on) <= named for effect in reason.effects)


def test_no_reason_explains_more_than_the_gain(explained):
    points = [reason.points for reason in explained.reasons]
    if explained.contrast and explained.contrast.points >= 1.5:
        assert points == sorted(points, reverse=True)
        assert max(points, default=0) <= round(explained.contrast.points, 1)


def test_the_punishment_plays_the_reply_that_the_words_name(explained):
    assert replies_named(explained) <= set(explained.punishment[1:2])


def test_a_mistake_is_told_from_its_aim_to_a_principle(explained):
    if explained.contrast and explained.contrast.points >= 1.5:
        aim, fault, *_ = explained.reasons[0].sentences
        assert is_an_aim(explained, aim)
        assert explained.summary.startswith(f"{aim.text} {fault.text}")
        assert explained.principle in PRINCIPLES or fault.statement.id == "But.JUDGEMENT"


def test_a_beginner_has_terms_explained_and_an_expert_hears_no_maxims(engine):
    position, move, other, _ = TEXTBOOK["ladder"]
    beginner, club, expert = (
        explain_move(engine, position, move, versus=other, rank=rank)
        for rank in ("20k", "8k", "3d")
    )
    gloss = "catches it in a ladder. (A ladder chases"
    maxim = principle_text(club.principle)
    assert [gloss in each.summary for each in (beginner, club, expert)] == [True, False, False]
    assert [maxim in each.summary for each in (beginner, club, expert)] == [True, True, False]
    assert beginner.principle == club.principle == expert.principle
    assert beginner.contrast.points == expert.contrast.points
    assert len(beginner.punishment) <= 4
    assert beginner.reasons[0].line == expert.reasons[0].line  # which plays the ladder to its end


def test_a_brief_explanation_has_the_same_words_and_can_show_a_given_reply(engine):
    position, *names, _ = TEXTBOOK["capture"]
    moves = [position.parse_move(name) for name in names]
    outcomes = outcomes_of(engine, position, moves, 8)
    full = explain_outcomes(engine, position, *moves, outcomes)
    brief = explain_outcomes(engine, position, *moves, outcomes, key_stones=False)
    assert brief.summary == full.summary
    assert {stone.point for stone in brief.stones} == {stone.point for stone in full.stones}
    assert not brief.heat
    reply = position.parse_move("D4")
    given = explain_outcomes(engine, position, *moves, outcomes, key_stones=False, reply=reply)
    assert given.punishment[:2] == ["B8", "D4"]


def test_no_theme_is_given_twice(explained):
    themes = [reason.theme for reason in explained.reasons]
    assert len(set(themes)) == len(themes)


@pytest.mark.parametrize("seed", range(12))
def test_any_two_moves_can_be_compared(engine, seed):
    """Random play is full of ataris, kos and stones that are played again where others stood."""
    chance = random.Random(seed)
    position = Position(chance.choice([4, 5, 7]))
    for _ in range(chance.randrange(position.pass_move)):
        position = position.play(chance.choice(position.legal_moves()[:-1] or ["pass"]))
    move, versus = chance.sample(position.legal_moves(), 2)
    explanation = explain_move(engine, position, move, versus=versus, visits=4)
    for line in (explanation.punishment, *(each.line for each in explanation.reasons)):
        assert position.accepts(list(map(position.parse_move, line)))
