"""Rule sets, with the meanings that KataGo's networks were trained on."""

import re
from dataclasses import dataclass
from typing import Literal

from kaname.errors import KanameError


@dataclass(frozen=True)
class Rules:
    """The choices in which rule sets differ. `RULE_SETS` has the usual ones, by name.

    Attributes:
        ko: "simple" bans only an immediate retake, "positional" any earlier board, and
            "situational" an earlier board with the same player to move.
        scoring: "area" counts territory and stones, and "territory" territory and prisoners.
        suicide: whether a chain of two stones or more may kill itself. A lone stone never may.
        compensation: White's points for N handicap stones.
        dead_by_agreement: if not, a stone left on the board after two passes counts as alive.
        usual_komi: for an even game.
    """

    name: str
    ko: Literal["simple", "positional", "situational"]
    scoring: Literal["area", "territory"]
    suicide: bool = False
    compensation: Literal["0", "N-1", "N"] = "0"
    dead_by_agreement: bool = True
    usual_komi: float = 7.5

    @staticmethod
    def named(rules: "str | Rules") -> "Rules":
        """The rule set that a record or a person means: "Japanese", "jp", "New Zealand rules"."""
        if isinstance(rules, Rules):
            return rules
        spelling = _NOT_PART_OF_A_NAME.sub("", rules.strip().lower())
        if spelling not in _BY_SPELLING:
            raise KanameError(f"unknown rules {rules[:40]!r}: choose from {', '.join(RULE_SETS)}")
        return _BY_SPELLING[spelling]

    def handicap_bonus(self, stones: int) -> int:
        """The points that White gets for a handicap, besides komi. One stone is no handicap."""
        if stones <= 1:
            return 0
        bonuses = {"0": 0, "N-1": stones - 1, "N": stones}
        return bonuses[self.compensation]


_ALL = (
    Rules("japanese", "simple", "territory", usual_komi=6.5),
    Rules("korean", "simple", "territory", usual_komi=6.5),
    Rules("chinese", "simple", "area", compensation="N"),
    Rules("chinese-ogs", "positional", "area", compensation="N"),
    Rules("aga", "situational", "area", compensation="N-1"),
    Rules("new-zealand", "situational", "area", suicide=True, usual_komi=7.0),
    Rules("tromp-taylor", "positional", "area", suicide=True, dead_by_agreement=False),
)
RULE_SETS = {rules.name: rules for rules in _ALL}

_NOT_PART_OF_A_NAME = re.compile(r"[\W_]+|rules?$")
_OTHER_NAMES = {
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
    for spelling in (name.replace("-", ""), *_OTHER_NAMES[name])
}
