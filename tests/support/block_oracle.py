"""Block Go by sets of points, sharing nothing with the bitboards."""

SIZE = 13
STARS = {(3, 3), (3, 9), (9, 3), (9, 9)}
BOARD = {(row, column) for row in range(SIZE) for column in range(SIZE)}
SHAPES = {
    "I": [(0, 0), (1, 0), (2, 0), (3, 0)],
    "J": [(0, 1), (1, 1), (2, 1), (2, 0)],
    "L": [(0, 0), (1, 0), (2, 0), (2, 1)],
    "O": [(0, 0), (0, 1), (1, 0), (1, 1)],
    "S": [(0, 1), (0, 2), (1, 0), (1, 1)],
    "T": [(0, 0), (0, 1), (0, 2), (1, 1)],
    "Z": [(0, 0), (0, 1), (1, 1), (1, 2)],
    "B": [(0, 0)],
}


def around(points):
    return {
        (r + dr, c + dc) for r, c in points for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
    } & BOARD - set(points)


def _placements():
    found = {}
    for piece, cells in SHAPES.items():
        for _ in range(4):
            cells = [(column, -row) for row, column in cells]
            for top, left in (
                (top, left) for top in range(-3, SIZE + 3) for left in range(-3, SIZE + 3)
            ):
                if (
                    placed := frozenset((top + row, left + column) for row, column in cells)
                ) <= BOARD:
                    found[placed] = piece
    return found


PLACEMENTS = _placements()


def legal(own, other, hand):
    holds = STARS | around(own)
    return {
        each
        for each, piece in PLACEMENTS.items()
        if piece in hand and each & holds and not each & (own | other)
    }


def regions(points):
    points = set(points)
    while points:
        region = {points.pop()}
        while grown := around(region) & points:
            region, points = region | grown, points - grown
        yield region


def territory(own, other):
    return {
        p
        for each in regions(BOARD - own - other)
        if around(each) & own and not around(each) & other
        for p in each
    }


def dead(own, other):
    theirs = {p for zone in regions(BOARD - own) if zone & territory(other, own) for p in zone}
    doomed = (
        z for z in regions(BOARD - other) if not z & territory(own, other) and around(z) & theirs
    )
    return {point for zone in doomed for point in zone & own}


def margin(red, blue):
    dead_red, dead_blue = dead(red, blue), dead(blue, red)
    red, blue = red - dead_red, blue - dead_blue
    return (
        len(territory(red, blue)) + len(dead_blue) - len(territory(blue, red)) - len(dead_red) - 3.5
    )
