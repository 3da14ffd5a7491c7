"""Go from the definitions, as slowly and plainly as possible. A board is {(row, column): 1 or -1}."""

import numpy as np


class Oracle:
    def __init__(self, width, height, ko="simple", suicide=False, board=None):
        self.points = [(row, column) for row in range(height) for column in range(width)]
        self.ko, self.suicide, self.player = ko, suicide, 1
        self.history = [(board or {}, 1)]
        self.prisoners = {1: 0, -1: 0}

    @property
    def board(self):
        return self.history[-1][0]

    def around(self, point):
        row, column = point
        steps = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        return [
            (y, x)
            for y, x in steps
            if 0 <= y <= self.points[-1][0] and 0 <= x <= self.points[-1][1]
        ]

    def spread(self, start, belongs):
        found = [start]
        for point in found:
            found += [
                other for other in self.around(point) if other not in found and belongs(other)
            ]
        return found

    def chain(self, board, point):
        return self.spread(point, lambda other: board.get(other) == board.get(point))

    def liberties(self, board, point):
        return {
            other
            for stone in self.chain(board, point)
            for other in self.around(stone)
            if other not in board
        }

    def after(self, board, point, color):
        board = board | {point: color}
        for stone in [other for other in self.around(point) if board.get(other) == -color] + [
            point
        ]:
            if stone in board and not self.liberties(board, stone):
                dead = self.chain(board, stone)
                board = {other: value for other, value in board.items() if other not in dead}
        return board

    def is_legal(self, point):
        if point in self.board:
            return False
        board = self.after(self.board, point, self.player)
        if point not in board and not (self.suicide and board != self.board):
            return False
        if self.ko == "simple":
            return len(self.history) < 2 or board != self.history[-2][0] or point not in board
        return not any(
            old == board and (self.ko == "positional" or turn == -self.player)
            for old, turn in self.history
        )

    def play(self, point):
        board = self.board if point is None else self.after(self.board, point, self.player)
        for color in (1, -1):
            placed = point is not None and color == self.player
            self.prisoners[-color] += (
                [*self.board.values()].count(color) + placed - [*board.values()].count(color)
            )
        self.player = -self.player
        self.history.append((board, self.player))

    def territory(self):
        total = 0
        for point in set(self.points) - set(self.board):
            border = {
                self.board.get(other)
                for each in self.chain(self.board, point)
                for other in self.around(each)
            }
            total += sum(border - {None})
        return total

    def can_ever_capture(self, target):
        """Can the opponent, moving as often as it likes, take the stone? This is what pass-alive denies."""
        attacker, seen, waiting = -self.board[target], set(), [self.board]
        while waiting:
            board = waiting.pop()
            if target not in board:
                return True
            for point in set(self.points) - set(board):
                after = self.after(board, point, attacker)
                if (point in after or self.suicide) and frozenset(after.items()) not in seen:
                    seen.add(frozenset(after.items()))
                    waiting.append(after)
        return False


def as_dict(position):
    return {point: int(stone) for point, stone in np.ndenumerate(position.stones) if stone}
