"""Go from the definitions, as slowly and plainly as possible.

A point is (row, column), a colour is 1 or -1, and a board is {point: colour} for its stones.
"""

import numpy as np


class Oracle:
    """A game in progress. Black moves first."""

    def __init__(self, width, height, ko="simple", suicide=False, board=None):
        self.width = width
        self.height = height
        self.ko = ko
        self.suicide = suicide
        self.points = [(row, column) for row in range(height) for column in range(width)]
        self.player = 1
        self.history = [(board or {}, self.player)]  # each board, and whose turn it was
        self.prisoners = {1: 0, -1: 0}

    @property
    def board(self):
        return self.history[-1][0]

    def around(self, point):
        row, column = point
        steps = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        return [(y, x) for y, x in steps if 0 <= y < self.height and 0 <= x < self.width]

    def chain(self, board, point):
        """The connected stones of one colour, or the connected empty points."""
        found = [point]
        for member in found:
            for other in self.around(member):
                if other not in found and board.get(other) == board.get(point):
                    found.append(other)
        return found

    def touching(self, board, point):
        """The points next to any member of the point's chain."""
        return {other for member in self.chain(board, point) for other in self.around(member)}

    def liberties(self, board, point):
        return self.touching(board, point) - set(board)

    def after(self, board, point, color):
        """Opposing chains with no liberty go first, and then the stone's own."""
        board = board | {point: color}
        opposing = [other for other in self.around(point) if board.get(other) == -color]
        for stone in [*opposing, point]:
            if stone in board and not self.liberties(board, stone):
                for dead in self.chain(board, stone):
                    del board[dead]
        return board

    def is_legal(self, point):
        if point in self.board:
            return False
        board = self.after(self.board, point, self.player)
        is_suicide = point not in board
        if is_suicide and (not self.suicide or board == self.board):
            return False
        earlier_boards = [old for old, _ in self.history]
        if self.ko == "positional":
            return board not in earlier_boards
        if self.ko == "situational":
            return (board, -self.player) not in self.history
        retakes = len(earlier_boards) >= 2 and board == earlier_boards[-2]
        return is_suicide or not retakes

    def play(self, point):
        """None is a pass."""
        board = self.board
        if point is not None:
            board = self.after(self.board, point, self.player)
            for stone, color in (self.board | {point: self.player}).items():
                if stone not in board:
                    self.prisoners[-color] += 1
        self.player = -self.player
        self.history.append((board, self.player))

    def margin(self, scoring):
        """Black's, before komi, with every stone alive."""
        territory = 0
        for point in set(self.points) - set(self.board):
            border = self.touching(self.board, point) & set(self.board)
            colors = {self.board[stone] for stone in border}
            if len(colors) == 1:
                territory += colors.pop()
        if scoring == "area":
            return territory + sum(self.board.values())
        return territory + self.prisoners[1] - self.prisoners[-1]

    def can_ever_capture(self, target):
        """Can the opponent take the stone, moving as often as it likes? Pass-alive denies this."""
        attacker = -self.board[target]
        seen = set()
        waiting = [self.board]
        while waiting:
            board = waiting.pop()
            if target not in board:
                return True
            for point in set(self.points) - set(board):
                after = self.after(board, point, attacker)
                is_allowed = point in after or self.suicide
                if is_allowed and frozenset(after.items()) not in seen:
                    seen.add(frozenset(after.items()))
                    waiting.append(after)
        return False


def as_dict(position):
    """A position's stones as the oracle's board."""
    return {point: int(stone) for point, stone in np.ndenumerate(position.stones) if stone}
