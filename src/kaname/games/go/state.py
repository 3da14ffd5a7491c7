"""A board with its history and rules, in one block of memory that is cheap to copy."""

import numpy as np

from kaname.games.go.board import (
    BOARD,
    CELLS,
    NOWHERE,
    WALL,
    cell_of,
    hash_after,
    is_suicide,
    place,
    put,
    scramble,
    touching,
)
from kaname.games.points import BLACK, EMPTY
from kaname.jit import Array, Struct, helper, kernel, widen

SIMPLE, POSITIONAL, SITUATIONAL = range(3)
LEGAL, OCCUPIED, SUICIDE, KO, SUPERKO = range(5)
RECENT = 5  # moves that the network is shown
REPEAT_WINDOW = 1024  # positions that superko looks back over

STATE = np.dtype(
    [
        ("board", BOARD),
        ("previous", BOARD),
        ("before_previous", BOARD),
        ("player", np.int64),
        ("passes", np.int64),  # in a row
        ("recent", np.int64, RECENT),  # cells, the last move first
        ("recent_count", np.int64),  # how many of them alternate in colour up to now
        ("black_prisoners", np.int64),  # white stones taken
        ("white_prisoners", np.int64),
        ("komi", np.float64),  # with handicap compensation
        ("ko_rule", np.int64),
        ("territory", np.bool_),
        ("suicide", np.bool_),
        ("dead_by_agreement", np.bool_),
        ("ever_used", np.int8, CELLS),
        ("seen_count", np.int64),
        ("seen", np.uint64, REPEAT_WINDOW),
    ],
    align=True,
)


@helper
def _repeat_key(state: Struct, board_hash: np.uint64, player: int) -> np.uint64:
    return ~board_hash if state.ko_rule != POSITIONAL and player == BLACK else board_hash


@helper
def _remember(state: Struct) -> None:
    state.seen[state.seen_count % REPEAT_WINDOW] = _repeat_key(
        state, state.board.hash, state.player
    )
    state.seen_count += 1


@helper
def has_passed_here(state: Struct) -> bool:
    """Under simple ko, a second pass by one player in one position ends the game, or a cycle could go on for ever."""
    key = _repeat_key(state, state.board.hash, state.player)
    for index in range(max(state.seen_count - REPEAT_WINDOW, 0), state.seen_count - 1):
        if (
            state.seen[index % REPEAT_WINDOW] == key
            and state.seen[(index + 1) % REPEAT_WINDOW] == ~key
        ):
            return state.ko_rule == SIMPLE
    return False


@kernel
def set_up(state: Struct, stones: Array, player: int) -> None:
    """Lay out `stones` [height, width] and start history afresh. Rules and prisoners stay."""
    board = state.board
    board.height, board.width = stones.shape
    board.hash, board.ko = 0, NOWHERE
    for cell in range(CELLS):
        board.color[cell], board.head[cell], state.ever_used[cell] = WALL, NOWHERE, False
    for point in range(stones.size):
        board.color[cell_of(board, point)] = EMPTY
    for point in range(stones.size):
        color = widen(stones[point // board.width, point % board.width])
        if color != EMPTY:
            put(board, cell_of(board, point), color)
            state.ever_used[cell_of(board, point)] = True
    state.player, state.passes, state.recent_count, state.seen_count = player, 0, 0, 0
    _remember(state)


@helper
def judge(state: Struct, cell: int, color: int) -> int:
    """LEGAL, or the rule that the move breaks."""
    board = state.board
    if cell == NOWHERE:
        return LEGAL
    if board.color[cell] != EMPTY:
        return OCCUPIED
    if cell == board.ko and color == state.player:
        return KO
    suicide = is_suicide(board, cell, color)
    if suicide and not (state.suicide and touching(board, cell, color) > 0):
        return SUICIDE
    # A stone where none has ever stood makes a new position.
    if state.ko_rule != SIMPLE and (suicide or state.ever_used[cell]):
        key = _repeat_key(state, hash_after(board, cell, color), -color)
        for index in range(min(state.seen_count, REPEAT_WINDOW)):
            if state.seen[index] == key:
                return SUPERKO
    return LEGAL


@helper
def keep_board(state: Struct) -> None:
    """Before a move. It can be left out for all but the last two moves of a run."""
    state.before_previous = state.previous
    state.previous = state.board


@helper
def advance(state: Struct, cell: int, color: int) -> None:
    """Play a move on an empty cell, or pass, whatever the rules say."""
    if color != state.player:
        state.recent_count = 0
    for age in range(RECENT - 1, 0, -1):
        state.recent[age] = state.recent[age - 1]
    state.recent[0], state.recent_count = cell, min(state.recent_count + 1, RECENT)
    if cell == NOWHERE:
        state.board.ko = NOWHERE
        state.passes = max(state.passes + 1, 2 * has_passed_here(state))
        if state.passes >= 2:  # if play resumes, the network must not see a finished game
            state.recent_count = 1
    else:
        captured = place(state.board, cell, color)
        if (captured > 0) == (color == BLACK):
            state.black_prisoners += abs(captured)
        else:
            state.white_prisoners += abs(captured)
        state.passes, state.ever_used[cell] = 0, True
    state.player = -color
    _remember(state)


@kernel
def try_move(state: Struct, move: int, color: int) -> int:
    """Play the move unless its point is occupied. Returns LEGAL, or the rule that it breaks."""
    cell = cell_of(state.board, move)
    verdict = judge(state, cell, color)
    if verdict != OCCUPIED:
        keep_board(state)
        advance(state, cell, color)
    return verdict


@kernel
def replay(state: Struct, moves: Array, colors: Array, verdicts: Array) -> int:
    """`try_move` for each move, up to one on an occupied point. Returns how many were played."""
    for index in range(len(moves)):
        verdicts[index] = try_move(state, widen(moves[index]), widen(colors[index]))
        if verdicts[index] == OCCUPIED:
            return index
    return len(moves)


@kernel
def survey(state: Struct, legal: Array) -> np.uint64:
    """Fill in `legal` [moves] and return the position's key, which covers ko bans but not move order."""
    board = state.board
    key = board.hash
    for move in range(len(legal)):
        verdict = judge(state, cell_of(board, move), state.player)
        legal[move] = verdict == LEGAL
        if verdict >= KO:
            key = scramble(key + np.uint64(move))
    prisoners = state.black_prisoners - state.white_prisoners if state.territory else 0
    flags = (
        32 * has_passed_here(state)
        + state.ko_rule
        + 4 * state.territory
        + 8 * state.suicide
        + 16 * state.dead_by_agreement
    )
    for part in (state.player, min(state.passes, 2), flags, board.width, board.height, prisoners):
        key = scramble(key + np.uint64(part + 2**32))
    return scramble(key + np.uint64(state.komi * 1024 + 2**32))
