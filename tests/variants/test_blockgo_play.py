"""Block Go on the shared networks, search, protocol, match runner and app."""

import json
import shlex

import numpy as np
import pytest
import torch
from playwright.sync_api import expect

from kaname import BlockPosition, Engine
from kaname.explain.pieces import explain_piece
from kaname.games.protocol import describe_all
from kaname.net.catalogue import find_network
from kaname.net.surgery import transferred
from kaname.records.block_record import BlockRecord
from kaname.train.batches import inputs_of
from kaname.train.learner import Learner
from kaname.train.losses import loss_terms, move_logits
from kaname.train.recipe import load_recipe
from kaname.train.trainer import new_network

from support import KANAME, kaname, played, refusal
from support.blocks import random_game
from support.browser import pick, press
from support.gtp import talker


@pytest.mark.parametrize("by", ["form", "cell"])
def test_the_kernels_and_torch_give_the_same_policy_in_any_orientation(by):
    recipe, position = (
        load_recipe("blockgo", ["network.blocks=1", f"network.policy_by={by}"]),
        random_game(0)[5],
    )
    network, layout = new_network(recipe), position.shape.layout
    learner, mirrored = Learner(network, recipe, torch.device("cpu"), {}), BlockPosition()
    for _, move in position.moves:
        mirrored = mirrored.play(layout.moves[4].tolist().index(move))
    outputs, batch = learner.forward(learner.model, inputs_of(describe_all([mirrored]), (13, 13)))
    expected = (
        move_logits(outputs, slots=learner._slots)
        .masked_fill(~batch["legal"], -1e4)
        .softmax(1)[0]
        .detach()
    )
    assert Engine(network).evaluate([position], 4).priors[0, layout.moves[4]] == pytest.approx(
        expected.numpy(), abs=1e-5
    )


def test_sigmoid_cross_entropy_on_four_outputs():
    outputs = {"policy": torch.full((1, 1, 1, 4), np.log(3)), "pass": torch.zeros(1, 1, 1, 4)}
    single = torch.tensor([[0, 5, 6, 7]])  # its other three cells are the empty move
    loss = loss_terms(outputs, {"policy": torch.ones(1, 1)}, "sigmoid", single)["policy"]
    assert loss.item() == pytest.approx((np.log(4 / 3) + 3 * np.log(4) + 4 * np.log(2)) / 4)


def test_transfer_copies_the_blocks_and_the_stones_filters(engine):
    like_go = [
        "network.blocks=6",
        "network.channels=96",
        "network.pooling_blocks=[3,5]",
        "network.planes=[]",
    ]
    fresh = new_network(load_recipe("blockgo", like_go))
    moved, donors = (
        transferred(fresh, engine.network, {0: 1}),
        list(engine.network.weights.values()),
    )
    copied = sum(
        each.size
        for each in moved.weights.values()
        if any(np.array_equal(each, other) for other in donors)
    )
    assert (
        copied > 0.85 * fresh.parameters and Engine(moved).analyze(BlockPosition(), 2).visits == 2
    )


def test_the_bundled_player_is_small_finds_the_best_last_move_and_beats_a_random_one(
    block_engine, tmp_path
):
    assert find_network("kaname-blockgo").stat().st_size <= 2e6
    position = random_game(3)[-2]
    margins = {
        move: position.to_move * position.play(move).score() for move in position.legal_moves()
    }
    assert margins[block_engine.analyze(position, 3000).best.index] >= max(margins.values()) - 1
    ours = shlex.join([*KANAME, "gtp", "--game", "blockgo", "--visits", "8", "--threads", "1"])
    done = kaname(
        "match",
        f"ours={ours}",
        "random",
        "--game",
        "blockgo",
        "--games",
        4,
        "--parallel",
        1,
        "-o",
        tmp_path,
        "--json",
    )
    assert json.loads(done.stdout)["pairs"][0]["wins"] == 4
    assert all(BlockRecord.load(path).position.is_over for path in tmp_path.glob("*.blockgo"))
    assert "Block Go, ours (Red)" in kaname("info", tmp_path / "game-0001-1v2.blockgo").stdout
    assert "plays Go, not Block Go" in refusal("gtp", "--game", "blockgo", "--net", "kaname-b6c96")


def test_gtp(block_engine, tmp_path):
    say = talker(block_engine, game="blockgo")
    assert [say(line) for line in ("boardsize 13", "komi 3.5", "play B e5-D4-D6-D5")] == ["="] * 3
    assert say("play W A1").startswith(
        "? illegal move: a piece must cover"
    ) and "other player's turn" in say("play b K10")
    assert say("boardsize 9")[0] == say("komi 7")[0] == say("kata-analyze")[0] == "?"
    assert (
        BlockPosition().parse_move(say("genmove w")[2:])
        and say(f"kaname-save {tmp_path / 'g'}", "clear_board") == "="
    )
    assert say(
        f"kaname-load {tmp_path / 'g'}", "undo", "final_score"
    ) == "= B+161.5" and "Red holds" in say("showboard")


def test_why_lifts_whole_pieces_and_counts_truly(block_engine):
    moves = "A4-B4-C4-D4 K10-L10-M10-N10 D1-D2-D3-E1 J13-K11-K12-K13 D10 K4 A10-B9-B10-C10 K5"
    position = played(BlockPosition(), moves)
    why = explain_piece(block_engine, position, position.parse_move("D11-D12-D13-E13"))
    assert why.summary.startswith("It closes off 9 points for Red.")
    assert sorted(each["move"] for each in why.pieces) == sorted(moves.split())
    assert (
        np.count_nonzero(position.lifted([position.moves[0][1]]).stones)
        == np.count_nonzero(position.stones) - 4
    )


def place_anywhere(page):
    spot = page.locator(".spot").last.bounding_box()
    page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)


def test_a_child_plays_a_game_to_the_end(page, address):
    page.goto(address)
    press(page, "Block Go")
    expect(page.locator(".rules figure")).to_have_count(5)
    press(page, "Play Red")
    card, pieces = page.locator(".card h2"), page.locator(".blocks .piece:not(.ghost)")
    expect(card).to_have_text("Your turn")
    page.keyboard.press("r")
    pick(page, "A13", 13)
    expect(page.locator("#toast")).to_contain_text("cannot go there")
    pick(page, "D4", 13)
    expect(pieces).to_have_count(2)
    assert {
        name[0]
        for name in page.evaluate("JSON.parse(sessionStorage.blockgo)")["moves"][0].split("-")
    } == {"D"}
    press(page, "Why?")
    expect(card).to_contain_text("Why ")
    press(page, "Undo")
    expect(pieces).to_have_count(0)
    while "wins by" not in card.inner_text():
        count = pieces.count()
        while not page.locator(".spot").count():
            page.keyboard.press("r")
        place_anywhere(page)
        page.wait_for_function(
            "n => document.querySelectorAll('.blocks .piece:not(.ghost)').length > n"
            " && /wins by/.test(document.body.innerText) + (!!document.querySelector('.tray button:enabled'))",
            arg=count,
        )
    page.reload()
    with page.expect_download() as download:
        press(page, "Save")
    end = BlockRecord.load(download.value.path()).position
    expect(card).to_have_text(
        f"{'Red' if end.score() > 0 else 'Blue'} wins by {abs(end.score()):g}!"
    )
    expect(page.locator(".land")).to_have_count(
        int(((end.owners() != 0) & (end.owners() != end.stones.ravel())).sum())
    )


def test_two_players_take_turns_by_touch(page, address):
    phone = page.context.browser.new_context(
        viewport={"width": 390, "height": 800}, has_touch=True
    ).new_page()
    phone.goto(address)
    press(phone, "Block Go")
    press(phone, "Two players")
    phone.get_by_role("button", name="O piece").tap()
    spot = phone.locator(".spot").first.bounding_box()
    for waiting, turn in ((1, "Red's turn"), (0, "Blue's turn")):
        phone.touchscreen.tap(spot["x"] + 2, spot["y"] + 2)
        expect(phone.locator(".card h2")).to_have_text(turn)
        expect(phone.locator(".piece.waiting")).to_have_count(waiting)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
