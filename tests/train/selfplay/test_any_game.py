"""Self-play asks a game's variant and nothing else, so a game that Kaname lacks can be learnt."""

from dataclasses import dataclass

import numpy as np
import pytest

from kaname import KanameError
from kaname.games import leaves as columns
from kaname.games.leaves import Shape
from kaname.games.points import BLACK, WHITE
from kaname.net.loading import read_network
from kaname.train.recipe import load_recipe
from kaname.train.selfplay.episode import read_log
from kaname.train.selfplay.run import SelfPlay
from kaname.variants import VARIANTS, Variant

WORTHS = np.array([3, 1, 1, 1, 1, 3])


@dataclass(frozen=True)
class Grab:
    """The players take the six points of a 3x2 board in turn. Nobody may pass."""

    moves: tuple = ()
    shape = Shape(3, 2, planes=3, features=1, moves=7, game="grab")
    pass_move = 6
    komi = 0.0
    move_name = staticmethod(str)

    @property
    def to_move(self):
        return WHITE if len(self.moves) % 2 else BLACK

    @property
    def is_over(self):
        return len(self.moves) == len(WORTHS)

    @property
    def key(self):
        return hash(self.owners().tobytes()) % 2**64

    def owners(self):
        owners = np.zeros(len(WORTHS), np.int8)
        for color, point in self.moves:
            owners[point] = color
        return owners

    def score(self):
        return float(self.owners() @ WORTHS)

    def legal_moves(self):
        return np.flatnonzero(self.owners() == 0).tolist() or [self.pass_move]

    def play(self, move):
        return Grab((*self.moves, (self.to_move, move)))

    def accepts(self, moves):
        return len(set(moves)) == len(moves)

    def moves_since(self, earlier):
        return None

    def describe(self, paths, lengths, leaves, start, stop):
        for row in range(start, stop):
            game = self
            for move in paths[row, : lengths[row]].tolist():
                game = game.play(move)
            status = columns.SCORED if game.is_over else columns.ONGOING
            leaves.facts[row] = (game.key, 0, game.to_move, status, not game.is_over, False)
            leaves.planes[row, :, 0] = 1
            leaves.planes[row, :, 1] = game.owners() == game.to_move
            leaves.planes[row, :, 2] = game.owners() == -game.to_move
            leaves.legal[row] = np.isin(np.arange(self.shape.moves), game.legal_moves())
            black_wins = (1 + np.sign(game.score())) / 2
            leaves.values[row] = 0
            leaves.values[row, columns.WIN] = black_wins
            leaves.values[row, columns.LOSS] = 1 - black_wins


class GrabVariant(Variant):
    name = "grab"
    title = "Grab"
    record_suffix = ".grab"

    def start(self, size=9, komi=None, rules="chinese"):
        return Grab()

    def write_record(self, game):
        raise NotImplementedError

    def read_record(self, data, name):
        raise NotImplementedError


def test_a_game_registered_after_import_gets_through_self_play(tmp_path, monkeypatch):
    monkeypatch.setitem(VARIANTS, "grab", GrabVariant())
    settings = [
        "network.game=grab",
        "network.blocks=1",
        "network.channels=8",
        "run.batch=8",
        "run.minutes=0",
        "selfplay.games=4",
        "selfplay.generations=1",
        "selfplay.visits=8",
        "selfplay.rating_games=2",
    ]
    history = SelfPlay(load_recipe("katago", settings), tmp_path, threads=1).run()
    latest = read_network(tmp_path / "latest.safetensors")
    assert latest.game == "grab"
    assert latest.board == (3, 2)
    assert history.generations[1].losses["policy"] > 0
    games = [sorted(episode.moves) for episode in read_log(tmp_path / "games.jsonl")]
    assert games == [[0, 1, 2, 3, 4, 5]] * 4


def test_a_game_that_is_not_registered_is_refused_with_those_that_are():
    with pytest.raises(KanameError, match=r"network\.game must be one of go, blockgo"):
        load_recipe("katago", ["network.game=grab"])
