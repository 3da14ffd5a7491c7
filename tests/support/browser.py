"""Using the app as a person would."""

from kaname import Position


def pick(page, name, size=9):
    point = Position(size).parse_move(name)
    script = "(board, at) => new DOMPoint(...at).matrixTransform(board.getScreenCTM()).toJSON()"
    at = page.locator(".board").evaluate(script, [40 * (point % size), 40 * (point // size)])
    page.mouse.click(at["x"], at["y"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
