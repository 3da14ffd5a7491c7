import itertools
import json

import numpy as np
import pytest

from kaname import BLACK, WHITE, BlockPosition, IllegalMoveError, InvalidMoveError, RecordError
from kaname.games.blockgo.bits import bit_of
from kaname.games.blockgo.pieces import COVERED, PASS
from kaname.games.protocol import describe_all
from kaname.records.block_record import BlockRecord

from support import FIXTURES, played
from support import block_oracle as oracle
from support.blocks import points_of, random_game

# From Yen et al., "Deep Learning and Block Go" (2017).
PUBLISHED = """
............. ............. ............. ..bb.bbbbb... bbbbbrb.bbb.. .br.brbbb.bbb bbrrrrbb..rrr
.bbr.r.r.rr.. rrrrrrrrrr... .r.r..r.rr... ............. ............. .............
"""


def laid_out(diagram):
    position = BlockPosition()
    for point, mark in enumerate("".join(diagram.split())):
        if mark != ".":
            position._state["stones"]["rb".index(mark), bit_of(point) // 64] |= np.uint64(
                1 << bit_of(point) % 64
            )
    return position


def test_perft():
    start = BlockPosition()
    assert PASS == len(oracle.PLACEMENTS) == 2685 and sum(84 in points for points in COVERED) == 77
    assert len(start.legal_moves()) == 308
    assert sum(len(start.play(move).legal_moves()) for move in start.legal_moves()) == 71_140


def test_the_published_final_position():
    position = laid_out(PUBLISHED)
    assert (position.points(BLACK), position.points(WHITE) - 3.5, position.score()) == (53, 49, 0.5)


def test_a_stone_without_territory_is_dead_only_beside_stones_with_some():
    corner = "..r.......... .br.......... rrr.........." + "." * 13 * 8
    assert laid_out(corner + "." * 26).score() == (169 - 5) + 1 - 3.5
    assert laid_out("r" + "." * 167 + "b").score() == -3.5


@pytest.mark.parametrize("seed", range(12))
def test_moves_agree_with_the_oracle(seed):
    hands = {BLACK: list("IJLOSTZBB"), WHITE: list("IJLOSTZBB")}
    game = random_game(seed)
    for position, after in itertools.pairwise(game):
        color = position.to_move
        ours = {
            frozenset(divmod(point, 13) for point in COVERED[move])
            for move in position.legal_moves()
        }
        assert ours == (
            oracle.legal(points_of(position, color), points_of(position, -color), hands[color])
            or {frozenset()}
        )
        if placed := frozenset(points_of(after, color) - points_of(position, color)):
            hands[color].remove(oracle.PLACEMENTS[placed])
        assert after.hand(color) == "".join(hands[color])
    assert not any(
        oracle.legal(points_of(after, color), points_of(after, -color), hands[color])
        for color in hands
    )


def test_scores_agree_with_the_oracle():
    dice, with_dead = np.random.default_rng(0), 0
    scattered = ["".join(dice.choice(list("rb."), 169, p=[0.3, 0.3, 0.4])) for _ in range(40)]
    for position in [*(random_game(seed)[-1] for seed in range(60)), *map(laid_out, scattered)]:
        red, blue = points_of(position, BLACK), points_of(position, WHITE)
        assert (
            position.score()
            == oracle.margin(red, blue)
            == position.points(BLACK) - position.points(WHITE)
        )
        with_dead += bool(oracle.dead(red, blue))
    assert with_dead > 10


@pytest.mark.parametrize(
    ("before", "move", "why"),
    [
        ("", "A1", "must cover a star point or touch"),
        ("D4 K10", "E5", "must cover a star point or touch"),
        ("D4", "D4-D5-D6-D7", "D4 is occupied"),
        ("D4-D5-D6-D7 K10", "E4-F4-G4-H4", "the I piece is already used"),
        ("D4 K10 D5 K9", "D6", "both single stones are used"),
        ("", "pass", "may not pass"),
    ],
)
def test_an_illegal_placement_names_its_rule(before, move, why):
    with pytest.raises(IllegalMoveError, match=why):
        played(BlockPosition(), before).play(move)


def test_a_move_is_its_points_in_any_order():
    start = BlockPosition()
    assert start.move_name(start.parse_move("e5-D6-d4-D5")) == "D4-D5-D6-E5"
    for text in ("D4-D5", "D4-D4-D5-D6", "D4-D5-D6-E7", "D4-pass", "D4-", "O14", "A1-A2-A3-A4-A5"):
        with pytest.raises(InvalidMoveError):
            start.parse_move(text)


@pytest.mark.parametrize("symmetry", range(8))
def test_the_layout_turns_a_position_into_the_turned_game(symmetry):
    position, layout = random_game(symmetry)[7], BlockPosition.shape.layout
    turned = BlockPosition()
    for _, move in position.moves:
        turned = turned.play(layout.moves[symmetry].tolist().index(move))
    ours, theirs = describe_all([position]), describe_all([turned])
    assert np.array_equal(ours.planes[0, layout.places[symmetry]], theirs.planes[0])
    assert np.array_equal(ours.features[0, layout.features[symmetry]], theirs.features[0])
    assert np.array_equal(ours.legal[0, layout.moves[symmetry]], theirs.legal[0])


def test_a_mirror_swaps_j_with_l_and_s_with_z():
    for move, mirrored, piece, twin in (
        ("D4-D5-D6-C4", "K4-K5-K6-L4", "J", "L"),
        ("C4-D4-D5-E5", "L4-K4-K5-J5", "S", "Z"),
    ):
        assert piece not in BlockPosition().play(move).hand(
            BLACK
        ) and twin not in BlockPosition().play(mirrored).hand(BLACK)


def test_records_round_trip_and_bad_ones_are_refused(tmp_path):
    position, path = random_game(1)[-1], tmp_path / "game.blockgo"
    BlockRecord(position, {"B": '"</script>', "W": "\u5f35"}, "B+0.5").save(path)
    loaded = BlockRecord.load(path)
    assert (loaded.position.moves, loaded.players["B"], loaded.result) == (
        position.moves,
        '"</script>',
        "B+0.5",
    )
    assert BlockRecord.load(FIXTURES / "game-1.blockgo").position.is_over
    good = json.loads(path.read_text())
    for change, why in (
        ({"moves": ["D4", "A1"]}, "move 2: Blue A1"),
        ({"format": 2}, "newer"),
        ({"moves": 3}, "not a Block"),
    ):
        path.write_text(json.dumps(good | change))
        with pytest.raises(RecordError, match=f"game.blockgo: .*{why}"):
            BlockRecord.load(path)
