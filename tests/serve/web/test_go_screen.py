"""Playing Go in a browser."""

import re

from playwright.sync_api import expect

from kaname import Position, Record, load
from kaname.play.counting import count

from support import played
from support.browser import downloaded, pick, press, reload_with, saved
from support.endings import BENT_FOUR, SEKI_WITHOUT_EYES, ending
from support.web import send

LEVEL = 4
MOST_TURNS = 150


def start(page, address, *, teach=False):
    page.goto(address)
    page.get_by_label("Teach me").set_checked(teach)
    page.get_by_label("level").select_option(str(LEVEL))
    press(page, "Start")
    expect(page.locator(".card")).to_contain_text("Your move")


def play_to_the_count(page, address):
    """The person's moves are Kaname's own."""
    card = page.locator(".card")
    for _ in range(MOST_TURNS):
        expect(card).to_contain_text(re.compile("Your move|The count"))
        if "The count" in card.inner_text():
            return
        game = saved(page, "play")
        move = send(address + "api/reply", {"game": game, "level": LEVEL}).json["move"]
        if move == "pass":
            press(page, "Pass")
        else:
            pick(page, move)
        expect(page.locator(".footer")).not_to_contain_text(f"Move {len(game['moves'])} ")


def recount(page):
    game = saved(page, "play")
    end = played(Position(9), " ".join(game["moves"]))
    return count(end, None, [end.parse_move(point) for point in game["dead"]]).result


def test_a_game_is_played_to_a_count_that_can_be_corrected_and_saved(address, page):
    start(page, address)
    play_to_the_count(page, address)
    heading = page.locator(".card h2")
    proposed = heading.inner_text()

    stone = page.locator(".board .stone").first.get_attribute("data-point")
    dead_stone = page.locator(f".faded[data-point={stone}]")
    pick(page, stone)
    expect(dead_stone).to_have_count(1)
    page.reload()
    expect(dead_stone).to_have_count(1)
    assert heading.inner_text().endswith(recount(page))
    pick(page, stone)
    expect(dead_stone).to_have_count(0)
    expect(heading).to_have_text(proposed)

    press(page, "Accept")
    expect(heading).to_contain_text("wins by")
    record = load(downloaded(page, "Download SGF"))
    assert record.position().is_over
    assert len(record.moves) > 20
    assert proposed.endswith(record.result)
    assert record.result == recount(page)


def show_count(page, address, diagram, rules):
    """Both players have passed on this board."""
    start(page, address)
    position, _ = ending(diagram, rules=rules, komi=6.5)
    game = saved(page, "play")
    game["settings"]["rules"] = rules
    game |= {"sgf": Record.of(position.initial()).to_sgf(), "moves": ["pass", "pass"]}
    reload_with(page, "play", game)


def test_the_count_shows_territory_prisoners_and_komi_also_once_accepted(address, page):
    show_count(page, address, BENT_FOUR, "japanese")
    rows = [r"Black\s*White", r"Territory2524", r"Prisoners70", r"Komi06\.5", r"Total3230\.5"]
    expect(page.locator(".points tr")).to_have_text([re.compile(row) for row in rows])
    press(page, "Accept")
    expect(page.locator(".card h2")).to_have_text("Black wins by 1.5 points.")
    expect(page.locator(".points tr")).to_have_count(len(rows))


def test_the_count_shows_stones_under_area_rules_and_names_a_seki(address, page):
    show_count(page, address, SEKI_WITHOUT_EYES, "chinese")
    labels = page.locator(".points th[scope=row]")
    expect(labels).to_have_text(["Territory", "Stones", "Komi", "Total"])
    expect(page.locator(".card")).to_contain_text("seki")


def test_the_keyboard_plays_a_move_and_an_occupied_point_is_refused(address, page):
    start(page, address)
    page.locator(".board").focus()
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".board .stone")).to_have_count(2)
    assert saved(page, "play")["moves"][0] == "D6"
    pick(page, "D6")
    expect(page.locator("#toast")).to_contain_text("occupied")


def test_a_hint_is_marked_and_undo_takes_back_both_moves(address, page):
    start(page, address)
    pick(page, "D6")
    expect(page.locator(".board .stone")).to_have_count(2)
    press(page, "Hint")
    expect(page.locator(".mark.better")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator(".board .stone")).to_have_count(0)


def test_resigning_in_one_tab_leaves_anothers_game_alone(address, page):
    start(page, address)
    pick(page, "D6")
    expect(page.locator(".board .stone")).to_have_count(2)
    other = page.context.new_page()
    start(other, address)
    press(other, "Resign")
    expect(other.locator(".card")).to_contain_text("White wins by resignation")
    page.reload()
    expect(page.locator(".board .stone")).to_have_count(2)
    expect(page.locator(".card")).to_contain_text("Your move")


def test_teaching_offers_to_take_back_a_blunder(address, page):
    start(page, address, teach=True)
    moves = ["E5", "E4", "D4", "F4", "D3", "F5", "E6", "D5"]
    reload_with(page, "play", saved(page, "play") | {"moves": moves, "checked": len(moves)})
    expect(page.locator(".board .stone")).to_have_count(len(moves))
    pick(page, "A9")
    expect(page.locator(".card")).to_contain_text(re.compile("A9 loses about.*After A9"))
    press(page, "Take it back")
    expect(page.locator(".card")).to_contain_text("Your move")
    assert saved(page, "play")["moves"] == moves
