"""What Go adds to the shared actions: setting up, counting, and judging a move."""

from concurrent.futures import Future
from dataclasses import asdict
from typing import Any

from kaname.app.go import messages
from kaname.app.judge.actions import AppJudge
from kaname.app.judge.verdicts import weigh_by_judge, weigh_by_search
from kaname.app.play.actions import Actions, ExplainRequest
from kaname.app.routes import Request, Route, json_route
from kaname.engine import Engine
from kaname.explain.explanation import explain_move, explain_outcomes
from kaname.explain.outlook import Outcome
from kaname.explain.themes import theme_names
from kaname.games.go import Position
from kaname.games.go.rules import RULE_SETS
from kaname.games.points import LETTER, handicap_points, star_points
from kaname.play.levels import Level
from kaname.play.ranks import OPPONENT_RANKS
from kaname.reading import komi
from kaname.reading.counting import Points, count_without, final_count
from kaname.records import Record
from kaname.review.viewer_data import ownership_text, stones_text
from kaname.variants import GO

_LEAST_HANDICAP = 2  # that puts stones on the board
_VISITS_BEFORE_JUDGE = 32  # enough to see whether the game is ending


class GoActions(Actions[Position]):
    """`engine` may still be loading the `network` named. The app opens on the `first` record."""

    variant = GO
    game_form = messages.GoGame

    def __init__(
        self, engine: Future[Engine], network: str, judge: AppJudge, first: Record | None
    ) -> None:
        super().__init__(engine.result)
        self._is_ready = engine.done
        self._network = network
        self._first = first
        self._judge = judge

    def routes(self) -> dict[str, Route]:
        """Go's own, beside those of every game."""
        return super().routes() | {
            "new": json_route(self.new, messages.NewRequest),
            "sgf": self._game_route(self.sgf, messages.SgfRequest),
            "count": self._game_route(self.count, messages.CountRequest),
            "judge": self._game_route(self.judge, messages.JudgeRequest),
        }

    def hello(self, request: Request) -> messages.GoHello:
        """This does not wait for the engine, so a page can ask until it is ready."""
        return messages.GoHello(
            network=self._network,
            ranks={str(rank): rank.name for rank in OPPONENT_RANKS},
            levels=self._level_names(),
            level_notes=self.variant.level_notes(self._network),
            is_measured=self._network == self.variant.measured_network,
            themes=theme_names(),
            komis={name: rules.usual_komi for name, rules in RULE_SETS.items()},
            sgf=self._first.to_sgf() if self._first else None,
            ready=self._is_ready(),
        )

    def position(self, position: Position, request: Request) -> messages.ShownGoPosition:
        """The board, its stones and the prisoners."""
        return messages.ShownGoPosition(
            width=position.width,
            height=position.height,
            stars=star_points(position.width, position.height),
            stones=stones_text(position),
            to_move=LETTER[position.to_move],
            is_over=position.is_over,
            prisoners={LETTER[color]: taken for color, taken in position.prisoners.items()},
        )

    def faces_beginner(self, position: Position, level: Level) -> bool:
        """Also at any level in a handicap game, where Kaname's hope lies in such mistakes."""
        return position.handicap > 0 or super().faces_beginner(position, level)

    def explain(self, position: Position, request: ExplainRequest) -> dict[str, Any]:
        """The judge chooses the hint and weighs the move, once there is one."""
        judge = self._judge.ready()
        with self.engine() as engine:
            move = request.move or self._hint(engine, position, judge)
            explanation = explain_move(engine, position, move, judge=judge, you=request.you)
        return explanation.to_json()

    def _hint(self, engine: Engine, position: Position, judge: Engine | None) -> int | None:
        """A pass once the game is over and not before. None leaves the choice to the judge."""
        visits = _VISITS_BEFORE_JUDGE if judge else self.variant.hint_visits
        analysis = komi.analyze(engine, position, visits)
        move = self.variant.play_policy.choose_move(position, analysis)
        is_ending = position.pass_move in (move, analysis.best.index)
        return move if is_ending or not judge else None

    def new(self, request: messages.NewRequest) -> messages.Sgf:
        """A record with no moves, and with any handicap on its fixed points."""
        size = (request.width, request.height)
        start = Position(*size, rules=request.rules, komi=request.komi)
        if request.handicap >= _LEAST_HANDICAP:
            stones = handicap_points(request.handicap, *size)
            start = Position(*size, rules=start.rules, komi=start.komi, black=stones)
        return messages.Sgf(Record.of(start).to_sgf())

    def sgf(self, position: Position, request: messages.SgfRequest) -> messages.Sgf:
        """The game as a record to keep or review."""
        properties = {"PB": request.black, "PW": request.white}
        if request.result:
            properties["RE"] = request.result
        if request.date:
            properties["DT"] = request.date.isoformat()
        return messages.Sgf(Record.of(position, properties).to_sgf())

    def count(self, position: Position, request: messages.CountRequest) -> messages.ShownCount:
        """With the dead stones that the player has settled on, or else the engine's."""
        if request.dead is None:
            with self.engine() as engine:
                counted = final_count(engine, position)
        else:
            dead = {position.parse_move(point) for point in request.dead}
            if request.toggle:
                dead ^= set(position.chain_at(position.parse_move(request.toggle)))
            counted = count_without(position, sorted(dead))
        return messages.ShownCount(
            dead=[position.move_name(point) for point in counted.dead],
            ownership=ownership_text(counted.owners),
            result=counted.result,
            seki=[position.move_name(point) for point in counted.seki],
            points={LETTER[color]: _shown(points) for color, points in counted.points.items()},
        )

    def judge(self, position: Position, request: messages.JudgeRequest) -> messages.MoveLoss:
        """What the move loses, and if that is too much, why the best move is better."""
        move = position.parse_move(request.move)
        position.play(move)  # refuses an illegal move before any search
        judge = self._judge.ready()
        with self.engine() as engine:
            if judge:
                weighed = weigh_by_judge(engine, judge, position, move)
            else:
                weighed = weigh_by_search(engine, position, move)
            best = weighed.before.best
            move_loss = messages.MoveLoss(position.move_name(move), weighed.loss, best.move)
            if move_loss.loss > request.tolerance:
                outcomes = [Outcome.before(weighed.before), weighed.after]
                explanation = explain_outcomes(
                    engine,
                    position,
                    best.index,
                    move,
                    outcomes,
                    judge=judge,
                    you=request.you,
                    seen=weighed.seen,
                )
                move_loss.explanation = explanation.saved()
        return move_loss


def _shown(points: Points) -> messages.ShownPoints:
    return messages.ShownPoints(**asdict(points), total=points.total)
