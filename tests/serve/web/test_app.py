import json
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from kaname import Position, Record, load
from kaname.play.counting import count

from support import played, refusal
from support.browser import pick, press

GAME = Record.of(
    played(Position(9), "E5 E4 D4 F4 D3 F5 E6 D5 A9 C5 C4 D6"), {"PB": "<b>Ann</b>"}
).to_sgf()
expect.set_options(timeout=120_000)


def request(address, path, body=None, **headers):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(
            urllib.request.Request(address + path, data, headers), timeout=300
        ) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def start(page, address, *, teach):
    page.goto(address)
    page.get_by_label("Teach me").set_checked(teach)
    page.get_by_label("level").select_option("4")
    press(page, "Start")
    expect(page.locator(".card")).to_contain_text("Your move")


def saved(page):
    return page.evaluate("JSON.parse(sessionStorage.play)")


def recount(page):
    game = saved(page)
    end = played(Position(9), " ".join(game["moves"]))
    return count(end, None, [end.parse_move(point) for point in game["dead"]]).result


def test_a_9x9_game_to_the_count(address, page, tmp_path):
    start(page, address, teach=False)
    card = page.locator(".card")
    for _ in range(150):
        expect(card).to_contain_text(re.compile("Your move|The count"))
        if "The count" in card.inner_text():
            break
        game = saved(page)
        move = json.loads(request(address, "api/reply", {"game": game, "level": 4})[1])["move"]
        press(page, "Pass") if move == "pass" else pick(page, move)
        expect(page.locator(".footer")).not_to_contain_text(f"Move {len(game['moves'])} ")
    proposed = card.locator("h2").inner_text()
    stone = page.locator(".board .stone").first.get_attribute("data-point")
    pick(page, stone)
    expect(page.locator(f".faded[data-point={stone}]")).to_have_count(1)
    page.reload()
    expect(page.locator(f".faded[data-point={stone}]")).to_have_count(1)
    assert card.locator("h2").inner_text().endswith(recount(page))
    pick(page, stone)
    expect(page.locator(f".faded[data-point={stone}]")).to_have_count(0)
    expect(card.locator("h2")).to_have_text(proposed)
    press(page, "Accept")
    expect(card).to_contain_text("wins by")
    with page.expect_download() as download:
        press(page, "Download SGF")
    record = load(download.value.path())
    assert record.position().is_over and len(record.moves) > 20 and proposed.endswith(record.result)
    assert record.result == recount(page)


def test_keyboard_hint_undo_resign_and_a_second_tab(address, page):
    start(page, address, teach=False)
    page.locator(".board").focus()
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".board .stone")).to_have_count(2)
    assert saved(page)["moves"][0] == "D6"
    pick(page, "D6")
    expect(page.locator("#toast")).to_contain_text("occupied")

    other = page.context.new_page()
    start(other, address, teach=False)
    press(other, "Resign")
    expect(other.locator(".card")).to_contain_text("White wins by resignation")
    page.reload()
    expect(page.locator(".board .stone")).to_have_count(2)
    press(page, "Hint")
    expect(page.locator(".mark.better")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator(".board .stone")).to_have_count(0)


def test_teaching_offers_to_take_back_a_blunder(address, page):
    start(page, address, teach=True)
    game = saved(page) | {"moves": ["E5", "E4", "D4", "F4", "D3", "F5", "E6", "D5"], "checked": 8}
    page.evaluate("game => sessionStorage.play = game", json.dumps(game))
    page.reload()
    expect(page.locator(".board .stone")).to_have_count(8)
    pick(page, "A9")
    expect(page.locator(".card")).to_contain_text(re.compile("A9 loses about.*After A9"))
    press(page, "Take it back")
    expect(page.locator(".card")).to_contain_text("Your move")
    assert saved(page)["moves"] == game["moves"]


def test_reviewing_an_upload_lifting_a_stone_and_retrying(address, page):
    page.goto(address)
    press(page, "Study")
    page.locator("input[type=file]").set_input_files(
        {"name": "x.sgf", "mimeType": "text/plain", "buffer": b"hello"}
    )
    expect(page.locator("#toast")).to_contain_text("not an SGF")
    page.locator("input[type=file]").set_input_files(
        {"name": "x.sgf", "mimeType": "text/plain", "buffer": GAME.encode()}
    )
    expect(page.locator("h1")).to_contain_text("<b>Ann</b>")
    expect(page.locator("progress")).to_have_count(0)
    page.locator("[data-color=B] button", has_text="A9").click()
    best, card = page.locator(".mark.better").get_attribute("data-point"), page.locator(".card")

    pick(page, "D5")
    expect(card).to_contain_text("Without D5")
    with_it, without = (
        int(cell[:-1]) for cell in card.locator("tr", has_text="C5").inner_text().split()[1:]
    )
    assert with_it > 2 * without
    page.reload()
    expect(page.locator(".faded[data-point=D5]")).to_have_count(1)

    pick(page, "C5")
    expect(card).to_contain_text("Trying C5")
    expect(page.locator(".mark.top")).to_have_count(1)
    press(page, "Why this move?")
    expect(card).to_contain_text("the stone at D5")

    page.locator("[data-color=B] button", has_text="A9").click()
    press(page, "Retry it")
    pick(page, "J1")
    expect(card).to_contain_text("Try again")
    pick(page, best)
    expect(card).to_contain_text(f"Yes: {best}")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("", None, {}, 200),
        ("", None, {"Host": "elsewhere.example"}, 403),
        ("api/hello", {}, {"Origin": "http://elsewhere.example"}, 403),
        ("api/hello", {}, {"Origin": "null"}, 403),
        ("static/..%2Fserver.py", None, {}, 404),
        ("api/_turn", {}, {}, 404),
        ("api/upload", b" " * (2**20 + 1), {}, 413),
        ("api/position", b"[", {}, 400),
        ("api/position", {"game": {"sgf": "pyproject.toml"}}, {}, 400),
        ("api/position", {"game": {"sgf": GAME, "number": 99}}, {}, 400),
        ("api/count", {"game": {"sgf": GAME}, "dead": ["pass"]}, {}, 400),
        ("api/reply", {"game": {"sgf": GAME}, "level": 0}, {}, 400),
        ("api/new", {"width": 5, "height": 5, "rules": "aga", "komi": 0, "handicap": 4}, {}, 400),
    ],
    ids=lambda value: str(value)[:24],
)
def test_the_server_answers_only_sound_requests_from_its_own_pages(
    address, path, body, headers, status
):
    assert request(address, path, body, **headers)[0] == status


def test_a_port_in_use_is_one_line(address):
    assert "in use" in refusal(
        "play", "--no-browser", "--port", address.rstrip("/").rpartition(":")[2]
    )
