"""The words of explanations and reviews. To translate them, translate the templates.

Blanks are those of `str.format`. A list reads "a, b and c", `{count:spelled}` writes a small number
in words, `{points:tenths}` rounds a lead or a loss, and a sentence begins with a capital.

What the rules establish is stated flatly. What the search only expects carries "about" or "should".

The sentences of reasons are in `reasons.words`. A second review knows the first one's comments by
their words, so a sentence that is reworded in either must go into `kaname.review.former_words`.
"""

from enum import Enum

from kaname.explain import statements as st
from kaname.explain.statements import MoveKind, Owner, Region, Side

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ONE_POINT = "1 point"
POINTS = "{count} points"
LIST_SEPARATOR = ", "
LIST_ENDING = "{others} and {last}"

NAMES: dict[Enum, str] = {
    Side.BLACK: "Black",
    Side.WHITE: "White",
    Owner.BLACK: "Black's",
    Owner.WHITE: "White's",
    Owner.YOU: "your",
    MoveKind.ATARI: "atari",
    MoveKind.ATTACHMENT: "attachment",
    MoveKind.CAP: "cap",
    MoveKind.DIAGONAL: "diagonal move",
    MoveKind.HANE: "hane",
    MoveKind.JUMP: "jump",
    MoveKind.KNIGHTS_MOVE: "knight's move",
    MoveKind.PEEP: "peep",
    MoveKind.SHOULDER_HIT: "shoulder hit",
    MoveKind.THREE_THREE: "3-3 invasion",
    Region.UPPER_LEFT: "in the upper left",
    Region.TOP: "at the top",
    Region.UPPER_RIGHT: "in the upper right",
    Region.LEFT: "on the left side",
    Region.CENTRE: "in the centre",
    Region.RIGHT: "on the right side",
    Region.LOWER_LEFT: "in the lower left",
    Region.BOTTOM: "at the bottom",
    Region.LOWER_RIGHT: "in the lower right",
}

TEMPLATES: dict[type[st.Statement], str] = {
    # Things to speak of
    st.Stone: "the stone at {point}",
    st.Stones: "the {count:spelled} stones at {point}",
    st.OwnedStone: "{owner} stone at {point}",
    st.OwnedStones: "{owner} {count:spelled} stones at {point}",
    st.ScatteredStones: "{owner} stones at {places}",
    st.GroupIn: "{owner} group {region}",
    st.GroupAround: "{owner} group around {point}",
    st.NamedMove: "the {kind} at {point}",
    st.MoveAgain: "{point} also",
    st.Passing: "passing",
    st.APass: "a pass",
    # Deeds
    st.TakesKo: "takes the ko",
    st.Captures: "captures {chains}",
    st.Escapes: "gets {chains} out of atari",
    st.CatchesInLadder: "catches {chain} in a ladder",
    st.Traps: "puts {chain} in atari, with no escape",
    st.GivesAtari: "puts {chains} in atari",
    st.GivesDoubleAtari: "puts {chains} in double atari",
    st.Cuts: "cuts {chain} from {point}",
    st.Connects: "connects {chain} to {point}",
    # Sentences about the move
    st.Does: "{move} {deeds}.",
    st.LadderWorks: "The ladder works because of {point}.",
    st.LadderIsBroken: "It works because {point} breaks the ladder.",
    st.PromptedBy: "{move} is prompted most by {chains}.",
    st.NoStoneStandsOut: "No stone stands out as the reason for {move}.",
    # Reviews
    st.Leads: "{side} leads by {points:tenths}; Black wins {winrate:.0%}.",
    st.Loses: "{move} loses {points:tenths} points; {best} is better.",
    st.MissedAgain: "Later moves that miss the same spot: {numbers}.",
    st.MissedOften: "The same spot is missed {count:spelled} more times, up to move {number}.",
    st.FirstMissed: "The same spot was first missed at move {number}.",
    st.TurnsTheGame: "This is the turning point of the game.",
    st.IsAFind: "A good find: it is {points:tenths} points better than the obvious {obvious}.",
}

# An explanation's picture
CAPTION = "{side} {move} (\u2605). {summary}"

# An explanation in a terminal
MOVE_HEADING = "* {side} {move}, to which the network gives {probability:.1%}"
SUPPORTING_CHAINS = "[ ] key stones, which speak for it: {chains}"
OPPOSING_CHAINS = "( ) stones that speak for another move: {chains}"
OTHER_REASON = "Also: {text}"
BEST_LINE = "Best play after {move}: {line}"
AT_STAKE = "< > at stake: {points}"
FAVOURING_STONES = "Favour it over {versus}: {points}"
CHANGING_STONES = "Should change owner: {points}"

# A review in a terminal
PLAYERS = "{black} (B) vs {white} (W)"
FINAL_STANDING = "After move {number}: {standing}"
COLOR_NAMES = {"B": NAMES[Side.BLACK], "W": NAMES[Side.WHITE]}
LOSS_HEADING = "Points lost per move"
PHASE_NAMES = {"opening": "Opening", "middle game": "Middle game", "endgame": "Endgame"}
NO_MOVES = "-"
GRADES_HEADING = "Moves"
GRADE_NAMES = {
    "best": "Best",
    "good": "Good",
    "inaccuracy": "Inaccuracies",
    "mistake": "Mistakes",
    "blunder": "Blunders",
}
TURNING_POINT = "Turning point: move {number}, where {side}'s {move} loses {points:tenths} points."
FIND = "Good find by {side}: move {number}, {move}, {points:tenths} points better than {obvious}."
MISTAKE_HEADINGS = ("Move", "Played", "Loss", "Better", "Why")
NO_MISTAKES = "No mistake stood out."

# A review's SGF comments
REVIEWED_BY = "Reviewed by Kaname with {network}, {rules} rules, komi {komi:g}."
JUDGED_BY = "The network {network} had the last word."
SIGNED = "Kaname: {text}"
TRIANGLES = "Triangles mark the key stones, which speak for this move."
SQUARES = "Squares mark stones that speak for another move."
CIRCLES = "Circles mark the stones at stake."
PUNISHMENT = "This is how {move} can be punished."

# A review's page
RULES = "{name} rules"
KOMI = "komi {komi:g}"
RULE_NAMES = {"aga": "AGA", "chinese-ogs": "Chinese (OGS)", "new-zealand": "New Zealand"}
HANDICAP = "handicap {stones}"

# How far to trust a review
BUILT_IN = "Kaname's built-in network"
NAMED_NETWORK = "the network {name}"
ONE_NETWORK = "Reviewed with {network}."
JUDGED_AND_EXPLAINED = "Judged by the network {judge}, and explained by {network}."
MEASURED = (
    "Checked against a far stronger KataGo on amateur games, such a review's lead is off by "
    "{lead_error:tenths} points on average. It catches {blunders_caught:.0%} of blunders, and "
    "{alarms_real:.0%} of its alarms are real."
)
STRONG = "{network} is strong, but not measured here."
NOT_MEASURED = "{network} is a small network, and not measured here."
UNKNOWN_SCORER = (
    "Warning: the network {network} is of unknown quality, so any lead, loss or better move here "
    "may be far off."
)
UNKNOWN_EXPLAINER = (
    "Warning: the network {network} is of unknown quality, so the explanations and lines of play "
    "may be poor."
)
DOWNLOAD_OFFER = (
    "A stronger network is one download away. Its lead is off by only {lead_error:tenths} points, "
    "and it catches {blunders_caught:.0%} of blunders. To get it, run: kaname net get {network}"
)
