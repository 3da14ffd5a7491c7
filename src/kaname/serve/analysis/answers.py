"""From a search to the answer that its query asked for."""

from msgspec.structs import asdict

from kaname.engine import Engine
from kaname.explain import explain_move
from kaname.games.points import LETTER
from kaname.search.analysis import Analysis
from kaname.search.search import Search
from kaname.serve.analysis.query import Query
from kaname.serve.analysis.replies import Answer, RootInfo
from kaname.serve.analysis.requests import blaming
from kaname.serve.katago.infos import MoveInfo, estimate_info, move_infos, ownership_list


def write_answer(
    engine: Engine, query: Query, turn: int, search: Search, *, is_final: bool
) -> Answer:
    """Only a final answer has relevance. Raises FieldError if that is asked of an illegal move."""
    analysis = search.analysis()
    side = analysis.to_move if query.settings.side is None else query.settings.side
    root_info = RootInfo(
        **asdict(estimate_info(analysis, side)),
        current_player=LETTER[analysis.to_move],
        this_hash=f"{search.game.key:016X}",
    )
    answer = Answer(
        id=query.id,
        turn_number=turn,
        is_during_search=not is_final,
        root_info=root_info,
        move_infos=_move_infos(query, search, analysis, side),
    )
    if query.request.include_ownership:
        answer.ownership = ownership_list(analysis.ownership, side)
    if query.request.include_policy:
        answer.policy = [float(f"{prior:.6g}") for prior in analysis.policy.tolist()]
    if query.request.include_relevance and is_final:
        move = analysis.best.index if query.move_to_explain is None else query.move_to_explain
        with blaming("includeRelevance"):
            answer.relevance = explain_move(engine, query.position(turn), move).to_json()
    return answer


def _move_infos(query: Query, search: Search, analysis: Analysis, side: int) -> list[MoveInfo]:
    infos = move_infos(analysis, side)
    for info, candidate in zip(infos, analysis.candidates, strict=True):
        info.pv = info.pv[: query.variation_length]
        if query.request.include_pv_visits:
            info.pv_visits = candidate.variation_visits[: query.variation_length]
            info.pv_edge_visits = info.pv_visits
        if query.request.include_moves_ownership:
            info.ownership = ownership_list(search.ownership_after(candidate.index), side)
    return infos
