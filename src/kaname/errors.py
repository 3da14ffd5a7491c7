"""What Kaname raises when its input is wrong. Each message is one line, fit to show to a user."""


class KanameError(Exception):
    """Bad input, as opposed to a bug."""


class InvalidMoveError(KanameError, ValueError):
    """The text names no move on this board."""


class IllegalMoveError(KanameError, ValueError):
    """The rules forbid the move."""


class RecordError(KanameError):
    """A game record cannot be read."""


class NetworkError(KanameError):
    """A network cannot be found, read or run."""
