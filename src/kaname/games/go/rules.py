"""Rule sets, with the meanings that KataGo's networks were trained on."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from kaname.errors import KanameError


@dataclass(frozen=True)
class Rules:
    name: str
    ko: Literal["simple", "positional", "situational"]
    scoring: Literal["area", "territory"]
    suicide: bool = False  # of two stones or more; a lone stone never may
    compensation: Literal["0", "N-1", "N"] = "0"  # White's points for N handicap stones
    dead_by_agreement: bool = (
        True  # if not, a stone left on the board after two passes counts as alive
    )
    usual_komi: float = 7.5

    @staticmethod
    def named(rules: "str | Rules") -> "Rules":
        if isinstance(rules, Rules):
            return rules
        name = re.sub(r"[\W_]+|rules?$", "", rules.strip().lower())
        if name not in _BY_SPELLING:
            raise KanameError(f"unknown rules {rules[:40]!r}: choose from {', '.join(RULE_SETS)}")
        return _BY_SPELLING[name]

    def handicap_bonus(self, stones: int) -> int:
        return {"0": 0, "N-1": stones - 1, "N": stones}[self.compensation] if stones > 1 else 0


_JAPANESE = Rules("japanese", "simple", "territory", usual_komi=6.5)
RULE_SETS = {
    rules.name: rules
    for rules in (
        _JAPANESE,
        replace(_JAPANESE, name="korean"),
        Rules("chinese", "simple", "area", compensation="N"),
        Rules("chinese-ogs", "positional", "area", compensation="N"),
        Rules("aga", "situational", "area", compensation="N-1"),
        Rules("new-zealand", "situational", "area", suicide=True, usual_komi=7.0),
        Rules("tromp-taylor", "positional", "area", suicide=True, dead_by_agreement=False),
    )
}
_SHORT_NAMES = {
    "japanese": ("jp", "jpn", "japan", "日本", "日本规则", "日本ルール"),
    "korean": ("ko", "kr", "korea", "韩国", "한국"),
    "chinese": ("cn", "china", "中国", "中国规则", "中國"),
    "chinese-ogs": ("chinesekgs",),
    "aga": ("bga", "french"),
    "new-zealand": ("nz",),
    "tromp-taylor": ("tt",),
}
_BY_SPELLING = {
    spelling: rules
    for name, rules in RULE_SETS.items()
    for spelling in (name.replace("-", ""), *_SHORT_NAMES[name])
}
