"""From an SGF tree to a record: the main line's moves, and its handicap, komi and rules."""

from dataclasses import dataclass, field

from kaname.errors import RecordError
from kaname.games.go import Position, Rules
from kaname.games.points import BLACK, EMPTY, LETTER, WHITE, handicap_points, parse_point
from kaname.records import branches, header, repairs, sgf
from kaname.records.overrides import Overrides
from kaname.records.record import MAX_MOVES, Record
from kaname.records.sgf import Node
from kaname.words import gettext
from kaname.words.kept import gettext_kept

_MAX_SETUP_STONES = 200_000
_SETUP_COLORS = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
_PLAYERS = {"B": BLACK, "W": WHITE, "1": BLACK, "2": WHITE}  # by the first character of PL
_HANDICAP_KOMI = 0.5


@dataclass
class _MainLine:
    """What the nodes of a main line say, gathered one node at a time."""

    width: int
    height: int
    moves: list[tuple[int, int]] = field(default_factory=list)  # (colour, move)
    setups: dict[int, dict[int, int]] = field(default_factory=dict)  # after move n, {point: colour}
    stated_turn: int | None = None  # by a PL that no move has followed
    setup_stones: int = 0

    def read(self, node: Node) -> None:
        properties = node.properties
        for name in _SETUP_COLORS:
            if name in properties:
                self._set_up(properties[name], _SETUP_COLORS[name])
        for color, name in LETTER.items():
            if name in properties:
                move = sgf.parse_move(properties[name][0], self.width, self.height)
                self.moves.append((color, move))
                self.stated_turn = None
        if "PL" in properties:
            self.stated_turn = _PLAYERS.get(node.text("PL")[:1].upper(), self.stated_turn)

    def first_to_move(self, handicap: int) -> int:
        if self.moves:
            color, _ = self.moves[0]
            return color
        usual = WHITE if handicap else BLACK
        return self.stated_turn or usual

    def black_opening_run(self, *, white_may_pass: bool) -> int:
        """How many moves Black makes before White replies; 0 if White never does."""
        run = 0
        for color, move in self.moves:
            is_pass = move == self.width * self.height
            if color == BLACK:
                run += 1
            elif not (is_pass and white_may_pass):
                return run
        return 0

    def _set_up(self, values: list[str], color: int) -> None:
        points = sgf.parse_points(values, self.width, self.height)
        self.setup_stones += len(points)
        if self.setup_stones > _MAX_SETUP_STONES:
            raise RecordError(gettext("more than {limit:,} set-up stones", limit=_MAX_SETUP_STONES))
        setup = self.setups.setdefault(len(self.moves), {})
        setup.update(dict.fromkeys(points, color))


def interpret(root: Node, name: str, given: Overrides, warnings: list[str]) -> Record:
    """The record that a tree stands for. It takes over `warnings`, and adds what was assumed."""
    _prepare_tree(root, given.branch, warnings)
    line = _read_main_line(root)
    first_stones = line.setups.pop(0, {})
    black = [point for point, color in first_stones.items() if color == BLACK]
    white = [point for point, color in first_stones.items() if color == WHITE]
    handicap = header.stated_handicap(root)
    to_move = line.first_to_move(handicap)

    if given.handicap is not None:
        black = sorted({parse_point(point, line.width, line.height) for point in given.handicap})
        handicap = len(black)
    elif handicap and not black and to_move == WHITE:
        black = handicap_points(handicap, line.width, line.height)
        warnings.append(
            gettext_kept(
                "the {count} handicap stones are not given; the usual points were assumed",
                count=handicap,
            )
        )
    if not white:
        stated = handicap
        handicap = _handicap_on_the_board(line, len(black), stated, to_move)
        if stated > 1 and stated != handicap:
            warnings.append(
                gettext_kept(
                    "the record says handicap {stated}, but its stones make it {actual}",
                    stated=stated,
                    actual=handicap,
                )
            )

    komi, rules = _komi_and_rules(root, handicap, given, warnings)
    start = Position(
        line.width,
        line.height,
        rules=rules,
        komi=komi,
        black=black,
        white=white,
        to_move=to_move,
        handicap=handicap,
    )
    record = Record(name, root, start, line.moves, setups=line.setups, warnings=warnings)
    record.last_turn = line.stated_turn
    record.check_moves()
    stub = branches.find_stub(root) if given.branch is None else None
    if stub:
        record.advise(stub.warning(), stub.warning_with_advice())
    return record


def _prepare_tree(root: Node, branch: int | None, warnings: list[str]) -> None:
    if branch is not None:
        branches.make_main_line(root, branch)
    repairs.move_game_info_to_root(root, warnings)
    repairs.spell_named_points(root, *header.board_size(root))
    repairs.set_up_crowded_moves(root, warnings)


def _read_main_line(root: Node) -> _MainLine:
    line = _MainLine(*header.board_size(root))
    for node in root.main_line():
        try:
            line.read(node)
        except RecordError as error:
            problem = gettext("move {number}: {problem}", number=len(line.moves) + 1, problem=error)
            raise RecordError(problem) from None
    if len(line.moves) > MAX_MOVES:
        raise RecordError(
            gettext(
                "{count} moves is over the limit of {limit}", count=len(line.moves), limit=MAX_MOVES
            )
        )
    return line


def _handicap_on_the_board(line: _MainLine, set_up: int, stated: int, to_move: int) -> int:
    """Black's stones that are `set_up` or played before White's first, but at most `stated`."""
    stones = set_up + line.black_opening_run(white_may_pass=stated > 0)
    if stones < 2:
        return 0
    if stated:
        return min(stated, stones)
    is_a_problem = set_up > 0 and to_move == BLACK
    return 0 if is_a_problem else stones


def _komi_and_rules(
    root: Node, handicap: int, given: Overrides, warnings: list[str]
) -> tuple[float, Rules]:
    """Either one, if it is missing, is guessed from the other."""
    komi = given.komi
    if komi is None:
        komi = header.stated_komi(root, handicap, warnings)
    rules = Rules.named(given.rules) if given.rules else header.rules(root, komi, warnings)
    if komi is None:
        komi = _HANDICAP_KOMI if handicap else rules.usual_komi
        warnings.append(gettext_kept("the record gives no komi; {komi:g} was assumed", komi=komi))
    return komi, rules
