"""KataGo's own outputs are the reference, for the readers, the input planes and the kernels together."""

import gzip
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kaname import Engine, NetworkError, Position, load
from kaname.games import leaves
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import LETTER
from kaname.net.katago_file import _Words
from kaname.net.loading import read_network

from support import katago_b28, katago_gtp, parse_raw_nn, random_game, refusal, require, shared

SMALL = "networks/g170-b6c96.bin.gz"
B28 = "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz"


def assert_same(engine, position, reply, symmetry=0):
    theirs, ours = parse_raw_nn(reply), engine.evaluate([position], symmetry)
    policy, values = np.array(theirs["policy"] + theirs["policyPass"]), ours.values[0]
    assert np.array_equal(ours.legal[0], ~np.isnan(policy)), str(position)
    assert ours.priors[0] == pytest.approx(np.nan_to_num(policy), abs=2e-4), str(position)
    assert -ours.ownership[0] == pytest.approx(theirs["whiteOwnership"], abs=1e-3)
    assert values[[leaves.LOSS, leaves.WIN]] == pytest.approx(
        theirs["whiteWin"] + theirs["whiteLoss"], abs=2e-4
    )
    assert -values[[leaves.LEAD, leaves.SCORE]] == pytest.approx(
        theirs["whiteLead"] + theirs["whiteScoreSelfplay"], abs=5e-3
    )
    others = ("whiteScoreSelfplaySq", "varTimeLeft", "shorttermWinlossError", "shorttermScoreError")
    found = values[[leaves.SCORE_SQUARED, leaves.TIME_LEFT, leaves.WIN_ERROR, leaves.SCORE_ERROR]]
    assert found == pytest.approx([theirs[name][0] for name in others], rel=1e-3, abs=2e-3)


@pytest.mark.parametrize(
    "name",
    [
        "g170-b6c96.bin.gz",
        "g170e-b10c128.bin.gz",
        "b7c96h3tfrs-test5-cnorm.bin.gz",
        "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz",
        B28,
    ],
)
def test_stored_outputs(name):
    stored = json.loads(shared("networks/raw-outputs.json").read_text())
    engine = Engine(katago_b28() if name == B28 else shared(f"networks/{name}"), threads=1)
    for query, reply in zip(stored["positions"], stored["replies"][name], strict=True):
        stones = [point for _, point in query["initialStones"]]
        position = Position(
            query["boardXSize"],
            query["boardYSize"],
            rules=query["rules"],
            komi=query["komi"],
            black=stones,
        )
        for color, move in query["moves"]:
            position = position.play(move, color)
        assert_same(engine, position, reply)


def compare_game(katago, engine, game, every):
    start = game[0]
    katago.ask(f"rectangular_boardsize {start.width} {start.height}")
    for command in ("clear_board", f"kata-set-rules {start.rules.name}", f"komi {start.komi}"):
        katago.ask(command)
    if start.handicap:
        katago.ask(
            "set_free_handicap " + " ".join(map(start.move_name, np.flatnonzero(start.stones)))
        )
    compared = 0
    for number, position in enumerate(game[1:]):
        color, move = position.moves[-1]
        katago.ask(f"play {LETTER[color]} {start.move_name(move)}")
        if number % every == 0 and not position.is_over:
            symmetry = compared % (8 if start.width == start.height else 4)
            assert_same(engine, position, katago.ask(f"kata-raw-nn {symmetry}"), symmetry)
            compared += 1
    return compared


def test_a_live_katago_on_hundreds_of_positions(tmp_path):
    engine, compared = Engine(shared(SMALL), threads=1), 0
    with katago_gtp(shared(SMALL), tmp_path) as katago:
        for number in (1, 5):
            compared += compare_game(
                katago,
                engine,
                list(load(shared(f"games/amateur/game-0{number}.sgf")).positions()),
                4,
            )
        # Random play is dense with ladders, kos and pass-alive shapes.
        for seed, rules in enumerate(RULE_SETS):
            compared += compare_game(
                katago,
                engine,
                random_game(
                    Position(9, rules=rules, komi=seed, black=["C3", "G7"] * (seed % 2)), seed, 130
                ),
                3,
            )
            compared += compare_game(
                katago, engine, random_game(Position(5, 4, rules=rules), seed, 50), 1
            )
        compared += compare_game(
            katago, engine, random_game(Position(19, 13, rules="aga"), 0, 330), 6
        )
    assert compared > 500


def test_text_weights_read_as_binary_ones(tmp_path, monkeypatch):
    data, counts, original = gzip.decompress(shared(SMALL).read_bytes()), [], _Words._binary_floats
    monkeypatch.setattr(
        _Words,
        "_binary_floats",
        lambda words, count: (counts.append(count), original(words, count))[1],
    )
    binary, pieces, at = read_network(shared(SMALL)), [], 0
    for count in counts:
        start = data.index(b"@BIN@", at)
        pieces += [
            data[at:start],
            " ".join(map(repr, np.frombuffer(data, "<f4", count, start + 5).tolist())).encode(),
        ]
        at = start + 5 + 4 * count
    (tmp_path / "net.txt.gz").write_bytes(gzip.compress(b"".join(pieces), 1))
    text = read_network(tmp_path / "net.txt.gz")
    assert all(
        np.array_equal(text.weights[name], weight) for name, weight in binary.weights.items()
    )
    with katago_gtp(
        tmp_path / "net.txt.gz", tmp_path
    ) as katago:  # which shows that the file is truly in KataGo's text form
        assert compare_game(katago, Engine(text), random_game(Position(9), 0, 3), 1) == 3


def test_katrains_transformer_knows_the_opening():
    python = require(
        os.environ.get("KATRAIN_PYTHON"), "KATRAIN_PYTHON, an interpreter with KaTrain installed"
    )
    package = subprocess.check_output(
        [python, "-c", "import katrain; print(katrain.__path__[0])"], text=True
    ).strip()
    analysis = Engine(Path(package) / "models" / "b10c384h6nbttflrs.bin.gz").analyze(
        Position(19, komi=6.5), 1
    )
    assert re.fullmatch("[CDQR](3|4|16|17)", analysis.best.move) and abs(analysis.lead) < 1.5


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda packed: b"", "empty"),
        (lambda packed: packed[:100_000], "truncated"),
        (lambda packed: gzip.decompress(packed)[:-100], "truncated"),
        (lambda packed: gzip.decompress(packed).replace(b"\n8\n", b"\n18\n", 1), "version 18"),
        (lambda packed: gzip.decompress(packed).replace(b"\n8\n", b"\n5\n", 1), "version 5"),
        (lambda packed: b"(;GM[1]SZ[19])", "not a KataGo or Kaname network"),
    ],
)
def test_a_bad_network_gets_one_line(tmp_path, damage, cause):
    (tmp_path / "bad.bin.gz").write_bytes(damage(shared(SMALL).read_bytes()))
    line = refusal("net", "info", tmp_path / "bad.bin.gz")
    assert "bad.bin.gz" in line and cause in line


def test_any_change_to_a_size_is_refused_or_harmless(tmp_path):
    data = gzip.decompress(shared(SMALL).read_bytes())
    numbers, refused = list(re.finditer(rb"(?<=\n)[0-9]{1,3}(?=\n)", data)), 0
    for number in numbers[::5]:
        (tmp_path / "net.bin").write_bytes(
            data[: number.start()] + b"%d" % (int(number[0]) + 2) + data[number.end() :]
        )
        try:
            assert Engine(tmp_path / "net.bin", threads=1).evaluate(
                [Position(5)]
            ).priors.sum() == pytest.approx(1)
        except NetworkError:
            refused += 1
    assert refused > 20
