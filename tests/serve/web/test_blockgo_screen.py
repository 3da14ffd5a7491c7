"""Playing Block Go in a browser."""

from playwright.sync_api import expect

from kaname.records.block_record import BlockRecord

from support.browser import downloaded, page_width, pick, press, saved

PIECES = ".blocks .piece:not(.ghost)"
PHONE = {"width": 390, "height": 800}


def start_as_red(page, address):
    page.goto(address)
    press(page, "Block Go")
    expect(page.locator(".rules figure")).to_have_count(5)
    press(page, "Play Red")
    expect(page.locator(".card h2")).to_have_text("Your turn")


def place_anywhere(page):
    """And wait for the next turn, or for the end."""
    placed = page.locator(PIECES).count()
    while not page.locator(".spot").count():
        page.keyboard.press("r")
    spot = page.locator(".spot").last.bounding_box()
    page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    expect(page.locator(PIECES)).not_to_have_count(placed)
    next_turn = page.locator(".tray button:enabled")
    expect(next_turn.or_(page.get_by_text("wins by")).first).to_be_visible()


def test_a_piece_is_turned_placed_explained_and_taken_back(page, address):
    start_as_red(page, address)
    page.keyboard.press("r")
    pick(page, "A13", 13)
    expect(page.locator("#toast")).to_contain_text("cannot go there")
    pick(page, "D4", 13)
    expect(page.locator(PIECES)).to_have_count(2)
    first_move = saved(page, "blockgo")["moves"][0]
    columns = {name[0] for name in first_move.split("-")}
    assert columns == {"D"}
    press(page, "Why?")
    expect(page.locator(".card h2")).to_contain_text("Why ")
    press(page, "Undo")
    expect(page.locator(PIECES)).to_have_count(0)


def test_a_finished_game_shows_the_result_and_land_of_its_saved_file(page, address):
    start_as_red(page, address)
    heading = page.locator(".card h2")
    while "wins by" not in heading.inner_text():
        place_anywhere(page)
    page.reload()
    end = BlockRecord.load(downloaded(page, "Save")).position
    winner = "Red" if end.score() > 0 else "Blue"
    expect(heading).to_have_text(f"{winner} wins by {abs(end.score()):g}!")
    is_land = (end.owners() != 0) & (end.owners() != end.stones.ravel())
    expect(page.locator(".land")).to_have_count(int(is_land.sum()))


def test_by_touch_one_tap_shows_a_piece_and_a_second_puts_it_down(page, address):
    phone = page.context.browser.new_context(viewport=PHONE, has_touch=True).new_page()
    phone.goto(address)
    press(phone, "Block Go")
    press(phone, "Two players")
    phone.get_by_role("button", name="O piece").tap()
    spot = phone.locator(".spot").first.bounding_box()

    phone.touchscreen.tap(spot["x"] + 2, spot["y"] + 2)
    expect(phone.locator(".card h2")).to_have_text("Red's turn")
    expect(phone.locator(".piece.waiting")).to_have_count(1)

    phone.touchscreen.tap(spot["x"] + 2, spot["y"] + 2)
    expect(phone.locator(".card h2")).to_have_text("Blue's turn")
    expect(phone.locator(".piece.waiting")).to_have_count(0)
    assert page_width(phone) <= PHONE["width"]
