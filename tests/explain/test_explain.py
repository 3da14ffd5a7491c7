import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest

from kaname import IllegalMoveError, Position, explain_move, load
from kaname.explain import relevance
from kaname.explain.outlook import Outcome, compare
from kaname.explain.sentences import summarise
from kaname.explain.tactics import tactical_facts
from kaname.games.protocol import describe_all
from kaname.studies.puzzles import KINDS

from support import EXAMPLE, drawn, kaname, played, random_game, refusal, shared
from support.oracle import Oracle, as_dict


def test_relevance_is_the_probability_lost_on_a_board_built_without_the_stone(engine):
    position = played(Position(9, rules="chinese"), "E5 E4 D4 F4 D3 F5 E6 D5")
    explanation, legal, move = (
        explain_move(engine, position, "C5"),
        position.legal_moves(),
        position.parse_move("C5"),
    )

    def probability(*removed):
        black, white = (
            set(stones.split()) - set(removed) for stones in ("E5 D4 D3 E6", "E4 F4 F5 D5")
        )
        priors = engine.evaluate(
            [Position(9, rules="chinese", black=black, white=white)], 0
        ).priors[0]
        return priors[move] / priors[legal].sum()

    assert explanation.probability == pytest.approx(probability(), abs=1e-5)
    assert len(explanation.stones) == 8 and len(explanation.chains) == 4
    for stone in explanation.stones:
        assert stone.relevance == pytest.approx(probability() - probability(stone.point), abs=1e-5)
    for chain in explanation.chains:
        assert chain.relevance == pytest.approx(
            probability() - probability(*chain.points), abs=1e-5
        )
    assert explanation.stones[0].point == "D5" == explanation.supporting[0].points[0]


def test_lifting_hides_history_and_keeps_a_ko_while_it_is_one():
    position = drawn(". X O . .\nX O . O .\n. X O . .\n. . . . X").play("C3")
    retake = position.parse_move("B3")
    assert not describe_all([position.lifted()]).planes[0, :, 9:14].any()
    assert (
        retake not in position.lifted(["E1"]).legal_moves()
        and retake in position.lifted(["A3"]).legal_moves()
    )


def test_the_methods_on_numbers_worked_out_by_hand():
    before = np.array([0.5, 0.25, 0.25, 0.0])
    after = np.array(
        [[0.1, 0.1, 0.3, 0.5]]
    )  # among the real moves 0.2, 0.2, 0.6; the rivals go from 1:1 to 1:3
    sameness = 1 / (1 + 0.5 * np.log(2) + 0.5 * np.log(2 / 3))
    assert relevance.plain(before, after, 0) == pytest.approx([0.4])
    assert relevance.renormalised(before, after, 0) == pytest.approx([0.3])
    assert relevance.sarfa(before, after, 0) == pytest.approx(
        [2 * 0.3 * sameness / (0.3 + sameness)]
    )
    assert relevance.specific(before, after, 0) == pytest.approx([0.5 - 1 / (1 + 2 * 3**0.5)])


def said(position, move):
    index = position.parse_move(move)
    return summarise(position, index, tactical_facts(position, index), [], None, None)


@pytest.mark.parametrize(
    ("rows", "move", "sentence"),
    [
        (". X X .\nX O O .\n. X X .\n. . . .", "D3", "D3 captures the two stones at C3."),
        (
            ". X O .\nX O . O\n. X O .\n. . . .",
            "C3",
            "C3 takes the ko and puts the stone at C4 in atari.",
        ),
        (
            "X O . O X\n. . . . .\n. . . . .",
            "C3",
            "C3 puts the stone at B3 and the stone at D3 in double atari.",
        ),
        (
            ". . . . .\n. O O X .\n. . . O .\n. X . . .\n. . . . .",
            "C3",
            "C3 cuts the stone at D3 from C4.",
        ),
        (
            ". . . . .\n. X X O .\n. . . X .\n. . . . .\n. . . . .",
            "C3",
            "C3 connects the stone at D3 to C4.",
        ),
        (
            ". . . . .\n. O O . .\n. . . O .\n. X . . .\n. . . . .",
            "C3",
            "No stone stands out as the reason for C3.",
        ),
    ],
)
def test_what_a_move_does(rows, move, sentence):
    assert said(drawn(rows), move) == sentence


def test_ladders_and_their_breakers():
    running = Position(13, black=["D10"], white=["D11", "C10", "E10", "C9"], to_move="B")
    assert "atari" not in said(running, "D9")
    helped = running.edited({running.parse_move("K4"): 1})
    assert (
        said(helped, "D9")
        == "D9 gets the stone at D10 out of atari. It works because K4 breaks the ladder."
    )
    chasing = Position(13, black=["D11", "C10", "C9"], white=["D10"], to_move="B")
    assert said(chasing, "E10") == "E10 catches the stone at D10 in a ladder."
    assert (
        said(chasing.edited({chasing.parse_move("K4"): -1}), "E10")
        == "E10 puts the stone at D10 in atari."
    )


def test_a_ladder_breaker_is_shown_among_the_key_stones(engine):
    position = Position(13, black=["D10", "K4"], white=["D11", "C10", "E10", "C9"], to_move="B")
    explanation = explain_move(engine, position, "D9")
    assert (
        explanation.supporting[0].points == ["K4"]
        and explanation.heat[position.parse_move("K4")] == 1
    )


def test_an_unlikely_move_does_not_light_up_the_whole_board(engine):
    position = load(EXAMPLE).position(98)
    for move in ("E18", "T19", "J19"):
        explanation = explain_move(engine, position, move, visits=0)
        key = {
            point
            for chain in explanation.supporting + explanation.opposing
            for point in chain.points
        }
        assert explanation.heat and len(explanation.to_json()["heat"].keys() - key) <= 8


def test_every_fact_in_random_games_holds_for_the_oracle():
    seen = set()
    for position in random_game(Position(7), 5, 90):
        oracle, player = Oracle(7, 7, board=as_dict(position)), position.to_move
        for move in position.legal_moves()[:-1:2]:
            point = divmod(move, 7)
            after = oracle.after(oracle.board, point, player)
            for fact in tactical_facts(position, move):
                seen.add(fact.kind)
                stones = [divmod(chain[0], 7) for chain in fact.chains]
                assert [len(oracle.chain(oracle.board, stone)) for stone in stones] == [
                    len(chain) for chain in fact.chains
                ]
                before = [oracle.liberties(oracle.board, stone) for stone in stones]
                now = [
                    len(oracle.liberties(after, stone)) if stone in after else 0 for stone in stones
                ]
                assert {oracle.board[stone] for stone in stones} == {
                    player if fact.kind in ("escape", "connection") else -player
                }
                if fact.kind in ("cut", "connection"):
                    assert (
                        before[0] & before[1] == {point} and len(oracle.liberties(after, point)) > 1
                    )
                elif fact.kind == "escape":
                    assert {len(each) for each in before} == {1} and min(now) > 1
                else:
                    assert set(now) == {fact.kind in ("atari", "ladder")}
    assert seen >= {"capture", "atari", "escape", "cut", "connection"}


def test_the_outlook_names_what_changes_hands():
    position = drawn("O O . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . X X")
    mine, theirs = np.zeros((2, 6, 6))
    mine[:2, :3], theirs[:2, :3] = 0.9, -0.9
    outlook = compare(position, Outcome(8, mine.ravel(), None), Outcome(-3, theirs.ravel(), 7))
    assert (outlook.points, outlook.killed, outlook.saved, outlook.where) == (
        11,
        [0, 1],
        [],
        "in the upper left",
    )
    assert summarise(position, 7, [], [], outlook, 20) == (
        "B5 should kill the group at B6. "
        "After C3, White plays B5 and Black is about 11 points worse off, mostly in the upper left."
    )


def test_moves_that_cannot_be_explained(engine):
    position = played(Position(5), "C3")
    for move, versus in (("C3", None), ("B2", "C3"), ("B2", "B2")):
        with pytest.raises(IllegalMoveError):
            explain_move(engine, position, move, versus=versus)
    assert explain_move(engine, Position(2), "pass").stones == []


def test_the_command_gives_json_a_board_and_svg(tmp_path):
    record, net = load(EXAMPLE), ("--net", shared("networks/g170-b6c96.bin.gz"))
    found = json.loads(
        kaname(
            "explain",
            EXAMPLE,
            "--move",
            30,
            "--versus",
            "A1",
            *net,
            "--json",
            "-o",
            tmp_path / "a.svg",
        ).stdout
    )
    position = record.position(29)
    assert (found["format"], found["move"]) == (1, position.move_name(record.moves[29][1]))
    values = [stone["relevance"] for stone in found["stones"]]
    assert values == sorted(values, reverse=True) and len(values) == np.count_nonzero(
        position.stones
    )
    assert found["contrast"]["points"] > 1.5 and "After A1" in found["summary"]
    assert found["move"] in "".join(ET.parse(tmp_path / "a.svg").getroot().itertext())
    board = "".join(kaname("explain", EXAMPLE, "--move", 30).stdout.splitlines()[1:20])
    assert (
        board.count("*") == 1
        and board.count("X") + board.count("O") == len(values)
        and "[" in board
    )
    assert "no move 900" in refusal("explain", EXAMPLE, "--move", 900)
    assert "occupied" in refusal("explain", EXAMPLE, "--move", 30, "--at", "Q16")


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_have_their_key_on_the_board(kind):
    random = np.random.default_rng(0)
    puzzles = list(filter(None, (KINDS[kind](Position(), random) for _ in range(60))))
    assert len(puzzles) > 5 and all(
        puzzle.position.stones.ravel()[puzzle.key].all() for puzzle in puzzles
    )
    for puzzle in puzzles if kind == "ladder" else ():
        assert puzzle.move in puzzle.position.lifted(puzzle.key).play(puzzle.move).laddered()


def test_the_study_runs(tmp_path):
    judge = shared("networks/g170-b6c96.bin.gz")
    kaname(
        "study", "relevance", "--games", EXAMPLE, "--judge", judge, "--positions", 6, "-o", tmp_path
    )
    found = json.loads((tmp_path / "results.json").read_text())
    assert (
        found["deletion"]["nearest"]["ratio"] == 1 and found["deletion"]["renormalised"]["nats"] > 0
    )
    assert (tmp_path / "relevance.png").stat().st_size > 1000
