"""MM, the rollout policies and the chunk agent."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from kaname import BLACK, BlockPosition, Engine, NetworkError, Position
from kaname.games.blockgo.pieces import COVERED
from kaname.games.leaves import LEAD, ROLLOUTS
from kaname.games.protocol import describe_all
from kaname.net import architectures
from kaname.net.graph import Network
from kaname.net.loading import read_network
from kaname.net.native_file import save_network
from kaname.patterns import block_policy, go_policy
from kaname.patterns.chunks import chunk_keys, learn_chunks, td_sweep
from kaname.patterns.mm import NO_TEAM, fit_gammas

from support import FIXTURES, block_oracle, drawn, played, random_game
from support.blocks import points_of
from support.blocks import random_game as random_block_game
from support.gtp import talker


def engine_of(start, tables):
    return Engine(
        Network(
            "tables", start.shape.planes, start.shape.features, game=start.shape.game, tables=tables
        ),
        threads=1,
    )


def test_mm_on_a_duel_worked_out_by_hand():
    # Six wins and two losses against gamma 1, and the prior's one of each: 7 to 3.
    teams = np.array([[[1], [0], [NO_TEAM]]] * 6 + [[[0], [1], [NO_TEAM]]] * 2, np.int32)
    assert fit_gammas(teams, 2, [range(1)], 200).tolist() == pytest.approx([1, 7 / 3])


def test_mm_recovers_the_gammas_that_made_the_data():
    random, true = np.random.default_rng(0), np.array([1, 4, 0.5, 2, 0.25, 1.5])
    teams = np.stack(
        [
            random.choice(options, (20_000, 6))
            for options in ([0, 1, 2], [0, 3, 4, 5], [0, 3, 4, 5])
        ],
        2,
    )
    order = np.argsort(-np.log(true[teams].prod(2)) - random.gumbel(size=teams.shape[:2]), axis=1)
    won_first = np.take_along_axis(teams, order[..., None], 1).astype(np.int32)
    assert fit_gammas(won_first, 6, [range(1), range(1, 3)], 80) == pytest.approx(true, rel=0.06)


def test_go_gammas_learn_a_habit_in_every_orientation():
    examples = []
    for position in (each for seed in range(12) for each in random_game(Position(7), seed, 60)):
        captures = [
            move
            for move in position.legal_moves()
            if position.play(move).prisoners != position.prisoners
        ]
        examples += [(position, captures[0])] if captures else []
    positions, moves = zip(*examples, strict=True)
    engine = engine_of(
        positions[0],
        go_policy.fit_tables([(positions[0].shape, describe_all(positions), np.array(moves))]),
    )
    board = drawn(
        ". . . . . . .\n. . X . . . .\n. X O X . . .\n. . . . . O .\n. . . . . . .\n. O . . . . .\n. . . . . . ."
    )
    priors = engine.evaluate([board]).priors[0]
    turned = Position(7).edited(dict(enumerate(np.rot90(board.stones[::-1], 2).T.ravel().tolist())))
    assert board.move_name(priors.argmax()) == "C4"
    assert np.rot90(priors[:-1].reshape(7, 7)[::-1], 2).T.ravel() == pytest.approx(
        engine.evaluate([turned]).priors[0, :-1], rel=1e-4
    )


@pytest.mark.parametrize("mover", "BW")
def test_rollouts_count_a_settled_board(mover):
    board = drawn(
        ". X X O . O\nX X X O O O\n. X . X O .\nX X X X O O", mover, rules="chinese", komi=0.5
    )
    found = engine_of(board, {}).evaluate([board])
    assert (
        found.values[0, LEAD] == board.score() == 14 - 10 - 0.5 and found.values[0, ROLLOUTS] == 1
    )
    assert (
        found.ownership[0].tolist() == board.owners().tolist()
        and found.priors[0].argmax() == board.pass_move
    )


def test_a_policy_with_no_value_or_pass_plays_a_game_to_its_end():
    say = talker(
        Engine(architectures.plain(Position(5).shape, [[3, 8, 0]]), threads=1), resign_below=0
    )
    say("boardsize 5")
    for ply in range(200):
        if not say.session.position.is_over:
            assert say(f"genmove {'bw'[ply % 2]}").startswith("= ")
    assert say.session.position.is_over and say.session.position.stones.any()


def test_uniform_playouts_draw_the_last_piece_evenly():
    last_turns = (random_block_game(seed)[-2] for seed in range(99))
    position = next(
        each
        for each in last_turns
        if len({each.play(move).score() for move in each.legal_moves()}) > 3
    )
    exact = Counter(position.play(move).score() for move in position.legal_moves())
    scores, view = (
        np.zeros((1, 20_000)),
        (position.shape, describe_all([position]), np.zeros(1, int), np.ones(1, np.uint64)),
    )
    block_policy.BlockPolicy({}).play_out(*view, scores, np.zeros((1, 169), np.float32))
    assert set(scores[0]) == exact.keys()
    assert [(scores == score).mean() for score in exact] == pytest.approx(
        [n / exact.total() for n in exact.values()], abs=0.012
    )


def test_block_patterns_learn_a_habit_in_every_orientation_and_widening_narrows(tmp_path):
    def contacts(position, move):
        return len(
            block_oracle.around({divmod(p, 13) for p in COVERED[move]})
            & points_of(position, -position.to_move)
        )

    random, games = np.random.default_rng(0), []
    for _ in range(60):
        position = BlockPosition()
        while not position.is_over:
            position = position.play(
                max(
                    random.choice(position.legal_moves(), 6).tolist(),
                    key=lambda move: contacts(position, move),
                )
            )
        games.append([move for _, move in position.moves])
    tables, position = block_policy.fit_tables(games), random_block_game(5)[10]
    priors, layout = (
        engine_of(position, tables).evaluate([position]).priors[0],
        position.shape.layout,
    )
    touching = np.array([contacts(position, move) for move in position.legal_moves()])
    assert priors[position.legal_moves()] @ touching > 1.5 * touching.mean()
    quarter = played(
        BlockPosition(),
        " ".join(
            position.move_name(layout.moves[5].tolist().index(move)) for _, move in position.moves
        ),
    )
    assert engine_of(position, tables).evaluate([quarter]).priors[0] == pytest.approx(
        priors[layout.moves[5]], rel=1e-4
    )
    areas, third = block_policy.widening_areas(games, 0.5), random_block_game(5)[2]
    narrowed = engine_of(third, {"areas": areas}).evaluate([third]).priors[0]
    assert [narrowed[move] > 1e-5 for move in third.legal_moves()] == [
        areas[2, list(COVERED[move])].all() for move in third.legal_moves()
    ]


def test_a_td_sweep_worked_out_by_hand():
    utilities = np.array([1.0, 2.0])
    td_sweep(utilities, np.array([[0], [1]]), np.array([0.5, 3.0]), np.array([1, -1]), 0.75)
    assert utilities.tolist() == [1 + 0.75 * (0.5 + 2 - 1), 2 + 0.75 * (3 - 2)]


def test_the_rewards_are_the_papers():
    game = [drawn("\n".join(["O X . . . . . . .", *[". " * 9] * 8]))]
    network = learn_chunks([([*game, game[0].play("A8")], BLACK)], mended=False, trials=1)
    assert network.tables["utilities"].tolist() == pytest.approx(
        [0.75 * (0.5 * 1 + 0.9 * 3 + 0.1)] * 2
    )


@pytest.mark.parametrize("mended", [False, True])
def test_chunks_have_a_standard_orientation(mended):
    stones = random_game(Position(9), 0, 40)[-1].stones
    keys = [
        np.sort(
            chunk_keys(each.ravel() == 1, each.ravel() == -1, 9, mended, np.arange(81)), axis=1
        ).reshape(9, 9, -1)
        for each in (stones, np.rot90(stones), stones.T)
    ]
    assert np.array_equal(np.rot90(keys[0]), keys[1]) and np.array_equal(
        keys[0].swapaxes(0, 1), keys[2]
    )
    assert len(np.unique(keys[0])) > 81


def test_only_the_mended_agent_passes_in_a_settled_game():
    games = [(random_game(Position(9), seed, 60), BLACK) for seed in range(3)]
    settled = drawn(
        "\n".join([". X . X O . O . O", "X X X X O O O O O"] * 4 + [". X . X O . O . O"]),
        rules="chinese",
    )
    mended, papers = (Engine(learn_chunks(games, each, 2), threads=1) for each in (True, False))
    assert mended.analyze(settled, 500).best.move == "pass" != papers.analyze(settled).best.move
    assert mended.analyze(Position(7)).best.move != "pass"


def test_stored_tables_give_their_stored_move_and_damaged_ones_are_refused(tmp_path):
    network = read_network(FIXTURES / "patterns-1.safetensors")
    assert Engine(network).evaluate(
        [played(BlockPosition(), "D4 K10")]
    ).priors.max() == pytest.approx(0.0236351, rel=1e-4)
    for change in (
        {"tables": network.tables | {"keys": network.tables["keys"][1:]}},
        {"tables": {"chunks": np.zeros(3)}},
        {"search": {"visit_cap": -1}},
    ):
        save_network(replace(network, **change), tmp_path / "bad.safetensors")
        with pytest.raises(NetworkError, match=r"^bad: its"):
            Engine(tmp_path / "bad.safetensors")
