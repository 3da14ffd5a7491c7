"""Changing what a network is shown, without changing the game."""

import json
import subprocess

import numpy as np
import pytest

from kaname import BLACK, WHITE, Engine, KanameError, Position
from kaname.games.leaves import LEAD
from kaname.games.points import LETTER
from kaname.games.protocol import describe_all

from support import played, program, random_game, shared

MOVE_PLANES = slice(9, 14)
ADVANTAGE_FEATURES = slice(15, 17)
ANALYSIS_CONFIG = """
numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 1
nnRandomize = false
nnCacheSizePowerOfTwo = -1
conservativePass = false
enablePassingHacks = false
reportAnalysisWinratesAs = BLACK
"""


@pytest.fixture
def opening():
    return played(Position(9, rules="chinese"), "E5 C4 C3 G6")


def query_for(position, settings):
    moves = [[LETTER[color], position.move_name(move)] for color, move in position.moves]
    return {
        "boardXSize": position.width,
        "boardYSize": position.height,
        "rules": position.rules.name,
        "komi": position.komi,
        "moves": moves,
        "maxVisits": 1,
        "includePolicy": True,
        "overrideSettings": {"ignorePreRootHistory": False} | settings,
    }


def katagos_answers(model, queries, folder):
    config = folder / "analysis.cfg"
    config.write_text(ANALYSIS_CONFIG)
    lines = [json.dumps(query | {"id": str(number)}) for number, query in enumerate(queries)]
    command = [program("katago"), "analysis", "-model", model, "-config", config]
    done = subprocess.run(
        command, input="\n".join(lines) + "\n", capture_output=True, text=True, check=True
    )
    answers = map(json.loads, done.stdout.splitlines())
    return sorted(answers, key=lambda answer: int(answer["id"]))


def varied_cases():
    """A position as Kaname is to see it, and the settings that mean the same to KataGo."""
    for seed, rules in enumerate(["japanese", "chinese", "aga", "tromp-taylor"]):
        game = random_game(Position(5, rules=rules, komi=2.5), seed, 50)
        unfinished = [position for position in game[4:] if not position.is_over]
        for position in [*unfinished, game[9].play("pass")]:
            if position.with_played_handicap().handicap == 0 and not position.is_over:
                yield position.without_history(), {"ignorePreRootHistory": True}
        for doublings, color in [(1.5, BLACK), (3, WHITE), (-0.25, WHITE)]:
            settings = {
                "playoutDoublingAdvantage": doublings,
                "playoutDoublingAdvantagePla": LETTER[color],
            }
            for position in game[6:8]:
                yield position.with_advantage(doublings, color), settings


def test_katago_agrees_on_advantages_and_hidden_history(tmp_path):
    model = shared("networks/g170-b6c96.bin.gz")
    engine = Engine(model, threads=1, precision="float32")
    cases = list(varied_cases())
    answers = katagos_answers(model, [query_for(*case) for case in cases], tmp_path)
    assert len(cases) > 100
    for (position, settings), theirs in zip(cases, answers, strict=True):
        ours = engine.evaluate([position], 0)
        where = f"{settings} after {position.moves}"
        assert ours.priors[0] == pytest.approx(np.maximum(theirs["policy"], 0), abs=2e-4), where
        lead = theirs["rootInfo"]["rawLead"]
        assert ours.values[0, LEAD] == pytest.approx(lead, abs=5e-3), where


def test_an_advantage_stays_with_its_colour(opening):
    ahead = opening.with_advantage(2, WHITE)
    features = describe_all([ahead, ahead.play("G3"), ahead.lifted(["E5"])]).features
    assert features[:, ADVANTAGE_FEATURES].tolist() == [[1, -1], [1, 1], [1, -1]]


def test_each_advantage_has_a_key_of_its_own(opening):
    keys = {opening.with_advantage(doublings, BLACK).key for doublings in (-1, 0, 0.5, 1)}
    assert len(keys) == 4


def test_an_advantage_of_nothing_is_none(opening):
    assert opening.with_advantage(1, BLACK).with_advantage(0, WHITE).moves_since(opening) == []


@pytest.mark.parametrize("doublings", [3.5, -4, float("nan")])
def test_an_advantage_beyond_what_networks_know_is_refused(opening, doublings):
    with pytest.raises(KanameError, match="between -3 and 3"):
        opening.with_advantage(doublings, BLACK)


def test_only_moves_after_the_hidden_ones_are_shown(opening):
    later = played(opening.without_history(), "G3 F7")
    shown = describe_all([later]).planes[0, :, MOVE_PLANES]
    assert shown.sum(axis=0).tolist() == [1, 1, 0, 0, 0]


def test_history_stays_hidden_under_other_rules(opening):
    changed = opening.without_history().with_rules("aga")
    assert not describe_all([changed]).planes[0, :, MOVE_PLANES].any()


def test_hidden_history_has_a_key_of_its_own(opening):
    assert opening.without_history().key != opening.key


def test_a_pass_that_is_hidden_still_helps_to_end_the_game(opening):
    assert opening.play("pass").without_history().play("pass").is_over


@pytest.mark.parametrize(
    "change", [Position.without_history, lambda position: position.with_advantage(1, BLACK)]
)
def test_a_tree_is_kept_only_while_the_network_is_shown_the_same(opening, change):
    later = change(opening).play("G3")
    assert later.moves_since(change(opening)) == [later.parse_move("G3")]
    assert later.moves_since(opening) is None
