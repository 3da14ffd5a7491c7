"""The Block Go study's networks: the paper's, and pairs that test a start from Go."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from kaname.games.blockgo.planes import PAPER_PLANES
from kaname.net.graph import Network
from kaname.net.surgery import transferred
from kaname.studies.blockgo.games import Moves, positions_of, share_predicted
from kaname.studies.seeds import MeanOverSeeds, over_seeds
from kaname.studies.study import Settings, Study, without_losses
from kaname.train.networks import new_network
from kaname.train.selfplay.episode import SelfPlayGame
from kaname.train.selfplay.replay import Replay
from kaname.variants import GO

_EVERY_POSITION = 10**9  # a replay buffer that forgets nothing
_SHARED: Settings = {"run.minutes": 0, "run.reports": 8, "optimizer.rate": 0.004}
_PAPERS: Settings = {
    "network.channels": 32,  # the paper gives no size
    "network.planes": list(range(PAPER_PLANES)),
    "network.pooling_blocks": [],
    "network.policy_by": "cell",
    "loss.kind": "sigmoid",
    "run.batch": 128,
    "run.bfloat16": True,
    **without_losses("value", "lead", "score", "belief", "belief_cdf", "ownership"),
}
_LIKE_GO: Settings = {  # the shape of the bundled Go network
    "network.blocks": 6,
    "network.channels": 96,
    "network.pooling_blocks": [3, 5],
    "network.planes": [],
    "run.batch": 32,
}
_PLANES_FROM_GO = {21: 0, 0: 1, 1: 2}  # Go's plane for our ones, own stones and opposing stones


class Learning(TypedDict):
    """A network's share of moves predicted, and its `curve` of (positions, policy loss)."""

    top1: float
    curve: list[tuple[float, float]]


class Transfer(TypedDict):
    """A network for each seed. `gain` is what a start from Go adds to the share predicted."""

    from_nothing: list[Learning]
    from_go: list[Learning]
    gain: MeanOverSeeds


@dataclass
class Networks:
    """Trains networks on the same `games`. Each carries its curve in `training["curve"]`."""

    study: Study
    games: Sequence[Moves]

    def papers(self, steps: int) -> Network:
        """A policy alone, on the paper's planes."""
        return self._train("DCNN", _PAPERS | {"run.steps": steps})

    def like_go(self, name: str, steps: int, seed: int, donor: Network | None) -> Network:
        """In the Go network's shape, from the blocks of a `donor` or else from random weights."""
        return self._train(name, _LIKE_GO | {"run.steps": steps, "run.seed": seed}, donor)

    @functools.cached_property
    def _replay(self) -> Replay:
        replay = Replay(_EVERY_POSITION)
        for number, moves in enumerate(self.games):
            replay.add(SelfPlayGame.of(number, positions_of(moves)[-1]))
        return replay

    def _train(self, name: str, settings: Settings, donor: Network | None = None) -> Network:
        recipe = self.study.recipe("blockgo", _SHARED | settings)
        start = transferred(new_network(recipe), donor, _PLANES_FROM_GO) if donor else None
        trainer = self.study.trainer(name, recipe, self._replay, start=start)
        network = self.study.finish(name, trainer)
        network.training["curve"] = [
            (report["positions"], report["loss/policy"]) for report in trainer.progress.reports
        ]
        return network


def learning_of(study: Study, network: Network, test: Sequence[Moves]) -> Learning:
    """For a network that `Networks` trained."""
    return {"top1": share_predicted(study, network, test), "curve": network.training["curve"]}


def transfer(networks: Networks, test: Sequence[Moves], steps: int, seeds: int) -> Transfer:
    """The two networks of a seed learn from the same batches, so only their starts differ."""
    study = networks.study

    def learning(name: str, donor: Network | None, seed: int) -> Learning:
        stage = f"{name}-{seed}"
        run_seed = study.seed * seeds + seed
        network = study.network(stage, networks.like_go, stage, steps, run_seed, donor)
        return study.remembered(stage, learning_of, study, network, test)

    go_network = GO.open_network("bundled")
    from_nothing = [learning("from-nothing", None, seed) for seed in range(seeds)]
    from_go = [learning("from-go", go_network, seed) for seed in range(seeds)]
    pairs = zip(from_go, from_nothing, strict=True)
    gains = [helped["top1"] - unhelped["top1"] for helped, unhelped in pairs]
    return {"from_nothing": from_nothing, "from_go": from_go, "gain": over_seeds(gains)}
