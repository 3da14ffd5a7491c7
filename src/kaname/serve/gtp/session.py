"""What a GTP engine remembers between commands."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Any

from kaname import __version__
from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.games.go import Position, Rules
from kaname.games.points import BLACK, WHITE
from kaname.games.protocol import Game
from kaname.play.clock import Clock
from kaname.play.manners import RESIGN_BELOW, Resigner
from kaname.search.search import UNLIMITED, Search
from kaname.serve.lines import Inbox
from kaname.variants import variant_named


@dataclass
class Session:
    loading: Future[Engine]
    inbox: Inbox
    write: Callable[[str], object]
    name: str = "Kaname"
    version: str = __version__
    visits: int | None = None
    seconds: float | None = None
    ponder: bool = False
    resign_below: float = RESIGN_BELOW
    analysis_widening: float = 0.04
    rules: Rules = field(default_factory=lambda: Rules.named("chinese"))
    komi: float = 7.5
    size: tuple[int, int] = (19, 19)
    time_control: Clock = field(default_factory=Clock)
    slowest_stop: float = 0.0  # how far past its deadline a search has run lately
    is_open: bool = True
    game: str = "go"

    def __post_init__(self) -> None:
        self.new_game([])

    def new_game(self, history: list[Any]) -> None:
        """An empty board is made only when needed, since that may have to wait for the first compile."""
        self.history, self.pondering_on = history, list[Game]()
        self.clocks = dict.fromkeys((BLACK, WHITE), self.time_control)
        self.resigners = {
            color: Resigner(variant_named(self.game).manners, self.resign_below)
            for color in (BLACK, WHITE)
        }

    @property
    def engine(self) -> Engine:
        return self.loading.result()

    @property
    def position(self) -> Position:
        self.history = self.history or [Position(*self.size)]
        return self.history[-1].with_rules(self.rules, self.komi).with_played_handicap()

    @property
    def current(self) -> Game:
        """The position in whichever game is being played."""
        if self.game == "go":
            return self.position
        self.history = self.history or [variant_named(self.game).start()]
        return self.history[-1]

    def turn_of(self, color: int) -> Game:
        """Go lets a colour move twice. In Block Go a pass that is forced need not be sent."""
        if isinstance(position := self.current, Position):
            return position.with_turn(color)
        if position.to_move != color and position.legal_moves() != [position.pass_move]:
            raise KanameError("illegal move: it is the other player's turn")
        return position if position.to_move == color else position.play(position.pass_move)

    def push(self, move: int, color: int) -> None:
        is_go = self.game == "go"
        self.history.append(
            self.history[-1].play(move, color, strict=False)
            if is_go
            else self.turn_of(color).play(move)
        )

    def search(self, position: Game, goal: int = UNLIMITED, widening: float = 0.0) -> Search:
        self.engine.settings = replace(self.engine.settings, root_widening=widening)
        return self.engine.search(position, goal)

    def idle(self) -> None:
        """Think on the opponent's time, until a command comes."""
        if (
            self.ponder
            and self.history
            and self.pondering_on == self.history[-1:]
            and not self.inbox.has_mail()
        ):
            self.engine.run(self.search(self.current), self.inbox.has_mail)
