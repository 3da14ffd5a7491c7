import json
import os
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect
from sgfmill import sgf

from kaname import Position, Record, load, parse, review_game

from support import EXAMPLE, KANAME, kaname, played, refusal, shared

NAME = "</script><img src=x onerror=\"document.title='owned'\"> ]"


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """Black's ninth move, on the first line, leaves two stones to be captured."""
    folder = tmp_path_factory.mktemp("review")
    record = Record.of(
        played(Position(9, komi=6.5), "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5 C4 D6 pass pass"), {"PB": NAME}
    )
    nodes = record.tree.main_line()
    nodes[9].properties["C"] = ["my own note"]
    nodes[2].children.append(type(nodes[2])({"B": ["aa"], "C": ["my own variation"]}))
    record.save(folder / "game.sgf")
    done = kaname(
        "review", "game.sgf", "--json", "out.json", "--sgf", "out.sgf", "--threads", 1, cwd=folder
    )
    return folder, json.loads((folder / "out.json").read_text()), done.stdout


def test_json_and_terminal(reviewed):
    _, review, printed = reviewed
    assert (review["format"], review["komi"], review["rules"], review["network"]) == (
        1,
        6.5,
        "japanese",
        "kaname-b6c96",
    )
    assert [(move["number"], move["color"]) for move in review["moves"]] == [
        (n + 1, "BW"[n % 2]) for n in range(14)
    ]
    before, blunder = review["moves"][7:9]
    assert blunder["move"] == "A9" != blunder["best"]
    assert (
        blunder["loss"] == pytest.approx(before["lead"] - blunder["lead"], abs=0.02)
        and blunder["loss"] > 3
    )
    assert all(move["loss"] >= 0 and 0 <= move["winrate"] <= 1 for move in review["moves"])
    assert 9 in [mistake["number"] for mistake in review["mistakes"]] and "B A9" in printed


def test_sgf_keeps_the_records_own_and_adds_variations(reviewed):
    folder, review, _ = reviewed
    game = sgf.Sgf_game.from_bytes((folder / "out.sgf").read_bytes())
    line = game.get_main_sequence()
    assert game.get_player_name("b") == NAME and len(line) == 15
    assert line[9].get("C").startswith("my own note\n\nKaname:") and "A9 loses" in line[9].get("C")
    assert line[2][1].get("C") == "my own variation"
    row, column = line[8][1].get("B")
    assert f"{'ABCDEFGHJ'[column]}{row + 1}" == review["moves"][8]["best"]


def test_the_report_in_a_browser(reviewed, page):
    folder, review, _ = reviewed
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "game.html").as_uri())
    counter, stones = page.locator(".controls output"), page.locator(".board .stone")
    expect(page.locator("h1")).to_contain_text(NAME)
    for key, shown, count in (
        ("Home", 0, 0),
        ("ArrowRight", 1, 1),
        ("PageDown", 11, 11),
        ("ArrowLeft", 10, 10),
        ("End", 14, 12),
    ):
        page.keyboard.press(key)
        expect(counter).to_have_text(f"{shown} / 14")
        expect(stones).to_have_count(count)
    graph = page.locator(".graph")
    graph.click(position={"x": graph.bounding_box()["width"] * 223 / 440, "y": 60})
    expect(counter).to_have_text("7 / 14")

    page.locator("[data-color=B] button", has_text="A9").click()
    expect(stones).to_have_count(8)
    expect(page.locator(".mark.better")).to_have_attribute("data-point", review["moves"][8]["best"])
    assert page.locator(".heat.support").count() > 0
    page.get_by_role("button", name="Better line").click()
    expect(page.locator(".variation").first).to_have_attribute(
        "data-point", review["moves"][8]["best"]
    )
    page.keyboard.press("o")
    assert page.locator(".owner").count() > 10
    expect(page.locator(".footer")).to_contain_text("kaname net get b10c128")

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.title() != "owned" and requests == [(folder / "game.html").as_uri()]


def test_one_overlooked_point_is_one_mistake(strong_engine):
    record = load(shared("games/amateur/game-01.sgf"))
    record.start, record.moves = record.position(80), record.moves[80:88]
    review = review_game(strong_engine, record, visits=4)
    assert sorted(move.color for move in review.mistakes if move.best == "C15") == ["B", "W"]
    assert len(review.repeats(review.mistakes[0])) >= 2


def test_handicap_moves_and_setups_are_nobodys_mistakes(engine):
    review = review_game(
        engine, parse("(;SZ[9];B[aa];B[ab];W[ee];AB[cc][gg][cg][gc];B[ed])"), visits=2
    )
    assert [review.moves[index].loss for index in (0, 2)] == [0, 0]


def test_several_games_with_one_bad(tmp_path):
    for name, text in (
        ("a.sgf", "(;SZ[5];B[aa])"),
        ("bad.sgf", "?"),
        ("b.sgf", "(;SZ[7:4];B[aa];W[bb])"),
    ):
        (tmp_path / name).write_text(text)
    done = kaname(
        "review",
        "--json",
        "a.sgf",
        "bad.sgf",
        "b.sgf",
        "-o",
        "out",
        "--komi",
        3,
        cwd=tmp_path,
        check=False,
    )
    assert done.returncode == 1 and "bad.sgf" in done.stderr
    assert [
        (len(found["moves"]), found["komi"]) for found in map(json.loads, done.stdout.splitlines())
    ] == [(1, 3), (2, 3)]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.html", "b.html"]


def test_the_game_is_never_overwritten(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[5];B[aa])")
    assert "overwrite" in refusal("review", "a.sgf", "--sgf", "a.sgf", cwd=tmp_path)
    assert "not a directory" in refusal("review", "a.sgf", "-o", "a.sgf/out.html", cwd=tmp_path)
    assert (tmp_path / "a.sgf").read_text() == "(;SZ[5];B[aa])"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_during_the_first_compile_leaves_nothing(tmp_path):
    (tmp_path / "work").mkdir()
    environment = os.environ | {"KANAME_CACHE": str(tmp_path / "cache")}
    options = {
        "cwd": tmp_path / "work",
        "env": environment,
        "stderr": subprocess.PIPE,
        "text": True,
    }
    with subprocess.Popen(
        [*KANAME, "review", EXAMPLE],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        **options,
    ) as process:
        assert process.stderr.readline().startswith("Compiling the kernels")
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "kaname: interrupted\n")
    assert not list((tmp_path / "work").iterdir())


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import kaname.cli", "numba"),
        (
            "import kaname as k; k.review_game(k.Engine(), k.parse('(;SZ[5];B[aa])')).to_html()",
            "torch",
        ),
    ],
)
def test_heavy_libraries_stay_out(code, absent):
    subprocess.run(
        [sys.executable, "-c", f"{code}; import sys; assert {absent!r} not in sys.modules"],
        check=True,
    )


def test_the_judgement_study_scores_a_review_against_given_leads(reviewed, tmp_path):
    folder, review, _ = reviewed
    (tmp_path / "game.sgf").write_bytes((folder / "game.sgf").read_bytes())
    (tmp_path / "game.json").write_text(
        json.dumps({"lead": [0, *(move["lead"] + 1 for move in review["moves"])]})
    )
    kaname("study", "judgement", "--games", tmp_path, "-o", tmp_path, "--threads", 1)
    found = json.loads((tmp_path / "results.json").read_text())
    assert found["lead_error"] == pytest.approx(1) and found["confirmed"]["share"] == 1
