"""The study screen's questions."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np

from kaname.engine import Engine
from kaname.errors import KanameError
from kaname.explain.relevance import policies_without
from kaname.games.go import Position
from kaname.records import parse
from kaname.review.viewer_data import ownership_text
from kaname.serve.web import study_messages as messages
from kaname.serve.web.go_messages import GoGame, parsed_record
from kaname.serve.web.judge import AppJudge
from kaname.serve.web.reviews import Reviews, ReviewSoFar
from kaname.serve.web.routes import MAX_RECORD_BYTES, Route, game_route, json_route

_SLICE_SECONDS = 0.5  # of analysis at a time, so that other requests get their turn
_MOVES_SHOWN = 6


class StudyActions:
    """`engine` lends the engine that plays Go, once no other request is using it."""

    def __init__(
        self,
        engine: Callable[[], AbstractContextManager[Engine]],
        judge: AppJudge,
        reviews: Reviews,
    ) -> None:
        self._engine = engine
        self._judge = judge
        self._reviews = reviews

    def routes(self) -> dict[str, Route]:
        """All take JSON but `upload`, whose body is a file."""
        return {
            "analyze": game_route(self.analyze, GoGame, messages.AnalyzeRequest),
            "lift": game_route(self.lift, GoGame, messages.LiftRequest),
            "review": json_route(self.review, messages.ReviewRequest),
            "upload": Route(self.upload, MAX_RECORD_BYTES),
        }

    def analyze(
        self, position: Position, request: messages.AnalyzeRequest
    ) -> messages.ShownAnalysis:
        """One slice of a search. Asking again goes on with the same tree."""
        with self._engine() as engine:
            analysis = engine.analyze(position, request.visits, _SLICE_SECONDS)
        candidates = [
            messages.ShownCandidate(each.move, each.visits, each.lead, each.winrate, each.variation)
            for each in analysis.candidates[:_MOVES_SHOWN]
        ]
        return messages.ShownAnalysis(
            visits=analysis.visits,
            lead=analysis.lead,
            winrate=analysis.winrate,
            candidates=candidates,
            ownership=ownership_text(analysis.ownership),
        )

    def lift(self, position: Position, request: messages.LiftRequest) -> messages.Lift:
        """The likeliest moves with and without some stones."""
        lifted = [position.parse_move(point) for point in request.points]
        with self._engine() as engine:
            before, after = policies_without(engine, position, [[], lifted])
        likeliest_first = np.argsort(-np.maximum(before, after), kind="stable").tolist()
        odds = [
            messages.Odds(position.move_name(move), before[move], after[move])
            for move in likeliest_first[:_MOVES_SHOWN]
        ]
        return messages.Lift(odds)

    def review(self, request: messages.ReviewRequest) -> ReviewSoFar:
        """The review so far, as the viewer shows it."""
        record = parsed_record(request.sgf)
        if not record.moves:
            raise KanameError("the record has no moves to review")
        return self._reviews.state(request.sgf, record)

    def upload(self, file: bytes) -> messages.Upload:
        """A record of any form and encoding, as the SGF that the other actions take."""
        record = parse(file, "the record")
        return messages.Upload(record.to_sgf(), record.warnings)
