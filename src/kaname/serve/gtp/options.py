"""What a bot's owner chooses, on the command line or in KataGo's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kaname import __version__
from kaname.errors import KanameError
from kaname.games.go import Rules
from kaname.play.manners import RESIGN_BELOW
from kaname.search.search import UNLIMITED
from kaname.serve.katago.config import ANALYSIS_WIDENING, MAX_WIDENING, NO_TIME_LIMIT
from kaname.serve.katago.rules import parse_rules
from kaname.serve.numbers import parse_number, parse_whole_number

_MAX_VISITS = 2**63
_PARAMETERS_IN_CONFIG = (
    "maxPlayouts",
    "maxVisits",
    "maxTime",
    "ponderingEnabled",
    "analysisWideRootNoise",
)


@dataclass
class Options:
    """They last from one game to the next. A client may change the limits and the rules."""

    name: str = "Kaname"
    version: str = __version__
    visits: int | None = None  # at most, a move
    seconds: float | None = None
    ponder: bool = False
    resign_below: float = RESIGN_BELOW
    analysis_widening: float = ANALYSIS_WIDENING
    rules: Rules = field(default_factory=lambda: Rules.named("chinese"))  # for Go

    def configure(
        self,
        config: Mapping[str, str],
        *,
        rules: str | None = None,
        visits: int | None = None,
        seconds: float | None = None,
        ponder: bool = False,
    ) -> None:
        """Take what applies from a KataGo settings file. The other arguments overrule it."""
        for name in _PARAMETERS_IN_CONFIG:
            if name in config:
                self.set_parameter(name, config[name])
        if config.get("allowResignation", "").lower() == "false":
            self.resign_below = 0

        chosen_rules = rules or config.get("rules")
        if chosen_rules is not None:
            self.rules = parse_rules(chosen_rules).rules
        if visits is not None:
            self.visits = visits
        if seconds is not None:
            self.seconds = seconds
        if ponder:
            self.ponder = True

    def parameters(self) -> dict[str, float | bool]:
        """Under KataGo's names, with its values for no limit."""
        return {
            "maxVisits": self.visits or UNLIMITED,
            "maxPlayouts": self.visits or UNLIMITED,
            "maxTime": NO_TIME_LIMIT if self.seconds is None else self.seconds,
            "ponderingEnabled": self.ponder,
            "analysisWideRootNoise": self.analysis_widening,
            "playoutDoublingAdvantage": 0.0,
        }

    def set_parameter(self, name: str, value: str) -> None:
        """Set one of `parameters`, or raise KanameError."""
        match name:
            case "maxVisits" | "maxPlayouts":
                visits = parse_whole_number(value, name, 1, _MAX_VISITS)
                self.visits = visits if visits < UNLIMITED else None
            case "maxTime":
                seconds = parse_number(value, name, 0, NO_TIME_LIMIT)
                self.seconds = seconds if seconds < NO_TIME_LIMIT else None
            case "ponderingEnabled" if value.lower() in ("true", "false"):
                self.ponder = value.lower() == "true"
            case "analysisWideRootNoise":
                self.analysis_widening = parse_number(value, name, 0, MAX_WIDENING)
            case "playoutDoublingAdvantage":
                # Clients set it as a matter of course. Only the value that changes nothing passes.
                parse_number(value, name, 0, 0)
            case _:
                raise KanameError(f"cannot set {name[:40]} to {value[:40]}")
