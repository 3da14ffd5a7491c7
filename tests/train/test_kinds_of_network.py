"""Nested-bottleneck and transformer networks: trained in torch, and run by the kernels."""

import numpy as np
import pytest

from kaname import Engine, KanameError, Position
from kaname.net.loading import read_network
from kaname.train.networks import grown_recipe, new_network
from kaname.train.trainer import NETWORK, Trainer

from support import random_game
from support.kernels import assert_agrees_with_torch
from support.training import TORCH_CPU, tiny_training

STEPS = 30


def recipe_of(kind, *settings):
    shape = ["network.blocks=2", "network.channels=64", "network.pooling_blocks=[2]"]
    budget = [f"run.steps={STEPS}", "run.minutes=0", "optimizer.warmup_steps=2"]
    return tiny_training(f"network.kind={kind}", *shape, *budget, *settings)


@pytest.fixture(scope="module", params=["nested", "transformer"])
def run(request, games, tmp_path_factory):
    """The recipe, the network as it was saved, and each step's loss."""
    folder = tmp_path_factory.mktemp(request.param)
    recipe = recipe_of(request.param, "network.head_size=16", "data.symmetries=false")
    losses = []
    Trainer(recipe, games, folder, threads=1).run(lambda terms: losses.append(terms["total"]))
    return recipe, read_network(folder / NETWORK), losses


def test_the_loss_falls(run):
    _, _, losses = run
    assert np.mean(losses[-10:]) < np.mean(losses[:10])


def test_every_weight_of_the_blocks_learns(run):
    recipe, network, _ = run
    first = new_network(recipe)
    trunk = {layer.name for layer in first.layers_for(["block2"])}
    in_trunk = [name for name in first.weights if name.partition("/")[0] in trunk]
    unchanged = [name for name in in_trunk if (first.weights[name] == network.weights[name]).all()]
    assert unchanged == []


@pytest.mark.parametrize("size", [(5, 5), (13, 9)])
def test_the_kernels_agree_with_torch_on_the_saved_network(run, size):
    _, network, _ = run
    assert_agrees_with_torch(network, *size)


def test_an_engine_at_its_usual_precision_agrees_with_torch(run):
    _, network, _ = run
    positions = random_game(Position(9), 0, 6)
    in_torch = Engine(network, threads=1, precision="float32", device=TORCH_CPU).predict(positions)
    in_kernels = Engine(network, threads=1).predict(positions)
    for ours, torchs in zip(in_kernels, in_torch, strict=True):
        assert ours.policy == pytest.approx(torchs.policy, rel=0.05)
        assert ours.lead == pytest.approx(torchs.lead, abs=0.2)


def test_a_nested_block_has_four_convolutions_at_half_the_width():
    network = new_network(recipe_of("nested", "network.blocks=1"))
    shapes = [weight.shape for weight in network.weights.values()]
    assert shapes.count((3, 3, 32, 32)) == 4


def test_a_transformer_has_two_attentions_a_block_with_heads_of_the_size_given():
    network = new_network(recipe_of("transformer", "network.head_size=8"))
    heads = [layer.options["heads"] for layer in network.layers if layer.op == "attention"]
    assert heads == [4, 4, 4, 4]


def test_a_grown_network_is_of_the_same_kind():
    recipe = grown_recipe(recipe_of("nested", "selfplay.grow=[[3,128]]"), stage=1)
    assert new_network(recipe).name == "b3c128nbt"


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("network.channels=96", "a multiple of 64"), ("network.head_size=7", "must be even")],
)
def test_heads_that_do_not_fit_are_refused(setting, complaint):
    with pytest.raises(KanameError, match=complaint):
        new_network(recipe_of("transformer", setting))
