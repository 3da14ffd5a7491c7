"""Block Go's board commands. Red is B and Blue is W, and a move is its points joined by hyphens."""

from kaname.errors import IllegalMoveError, KanameError
from kaname.games.blockgo.pieces import KOMI, SIZE
from kaname.games.blockgo.position import SIDE_NAME
from kaname.games.points import parse_color
from kaname.play.counting import result_text
from kaname.records.block_record import BlockRecord
from kaname.serve.gtp.protocol import command
from kaname.serve.gtp.session import Session
from kaname.serve.katago_terms import number

_HERE = ("blockgo",)


@command("boardsize", games=_HERE)
def boardsize(session: Session, size: str) -> None:
    if size != str(SIZE):
        raise KanameError("unacceptable size")
    session.new_game([])


@command("komi", games=_HERE)
def komi(session: Session, value: str) -> None:
    if number(value, "syntax error: komi", -1e9, 1e9) != KOMI:
        raise KanameError(f"komi is always {KOMI} in Block Go")


@command("play", games=_HERE)
def play(session: Session, color: str, move: str) -> None:
    try:
        session.push(session.current.parse_move(move), parse_color(color))
    except IllegalMoveError as error:
        raise KanameError(f"illegal move: {str(error).rpartition(': ')[2]}") from None


@command("showboard", games=_HERE)
def showboard(session: Session) -> str:
    mover = SIDE_NAME[session.current.to_move]
    hands = (
        f"{name} holds {session.history[-1].hand(color) or 'nothing'}"
        for color, name in SIDE_NAME.items()
    )
    return f"{mover} to move\n{session.current}\n{', '.join(hands)}"


@command("final_score", games=_HERE)
def final_score(session: Session) -> str:
    return result_text(session.current.score())


@command("kaname-save", games=_HERE)
def save(session: Session, file: str) -> None:
    result = final_score(session) if session.current.is_over else ""
    BlockRecord(session.history[-1], result=result).save(file)


@command("kaname-load", games=_HERE)
def load(session: Session, file: str) -> None:
    position = BlockRecord.load(file).position
    session.new_game([position.initial()])
    for color, move in position.moves:
        session.push(move, color)
