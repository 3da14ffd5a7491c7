"""The sentences of reasons. `kaname.explain.wording` says how templates are written.

    move, other     the move being explained, and the one it is set against
    after           "After K10", or "If Black plays elsewhere" if the other is a pass
    side, theirs    the opponent: "White", "White's"
    mine            "Black's" or "your"
    group, rest     stones, by name; `it` is the pronoun for `group`
    reply, point    a move of the opponent's, and any other point

What the rules establish is stated flatly. What a search expects carries "should", "can" or "about".
"""

from enum import Enum

AFTER = "after {other}"
AFTER_A_PASS = "if {mover} plays elsewhere"
AFTER_YOUR_PASS = "if you play elsewhere"
IT = "it"
THEM = "them"
THERE = "there"  # a region that has been named


class Say(Enum):
    """One sentence each."""

    # How the two moves compare
    GAINS = "In all, {move} is about {points:whole} better."
    BEATS_A_PASS = "It is about {points:whole} better than a pass."
    JUDGEMENT = (
        "It is a matter of judgement: {move} is about {points:whole} better than {other}, "
        "mostly {region}."
    )
    JUDGEMENT_SPREAD = (
        "It is a matter of judgement: {move} is about {points:whole} better than {other}, "
        "and no one place decides it."
    )
    AS_GOOD = "{other} is about as good as {move}."
    STILL_AS_GOOD = "Even so, {other} is about as good as {move}."
    OTHER_IS_BETTER = "{other} is about {points:whole} better than {move}."
    LIKE_A_PASS = "{move} gains little or nothing over a pass."
    SUPPORTED = "{move} has the support of {group}."

    # The mover's stones
    ONE_EYE = "{group} has only one eye so far."
    WAY_OUT = "{move} gives {group} a way out."
    MAKES_LIFE = "{move} should let {group} live."
    SAVES = "{move} should save {group}."
    GIVES_A_CHANCE = "{move} gives {group} a fighting chance."
    ESCAPES = "{move} gets {group} out of atari."
    GAINS_LIBERTIES = "{move} gains liberties for {group}."
    MAKES_EYE_SPACE = "{move} makes eye space for {group}."
    MAKES_ROOM = "{move} makes room for {group} to live."
    WIDENS_EYE_SPACE = "{move} widens the eye space of {group}, which cannot run."
    MAKES_A_BASE = "{move} gives {group} a base."
    RUNS_OUT = "{move} leads {group} out into the open."
    DEFENDS_EYELESS = "{move} defends {group}, which has no eyes yet."
    STRENGTHENS = "{move} strengthens {group}."
    PROTECTS = "{move} protects {group}."
    WINS_THE_RACE = "{move} should win the capturing race between {group} and {rest}."
    TIPS_THE_FIGHT = "{move} helps {group} in its fight for life against {rest}."
    SEALED_AND_KILLED = "{after}, {side} seals {group} in at {reply} and should kill {it}."
    KILLED_AT = "{after}, {side} plays {reply} and should kill {group}."
    KILLED = "{after}, {side} should be able to kill {group}."
    CAPTURED_AT = "{after}, {side} plays {reply} and should capture {group}."
    CAPTURED = "{after}, {side} should be able to capture {group}."
    OTHERWISE_KILLED = "Otherwise {side} should be able to kill {group}."
    OTHERWISE_CAPTURED = "Otherwise {side} should be able to capture {group}."
    HELPS_IN_DOUBT = "{move} helps {group}, whose life is still in doubt."
    ENDANGERED_AT = "{after}, {side} can put {group} in real danger with {reply}."
    ENDANGERED = "{after}, {side} can put {group} in real danger."
    SEALED_IN = "{after}, {side} can seal {group} in at {reply}."
    ATTACKED_AT = "{after}, {side} can attack {group} at {reply}."
    ATTACKED_THERE = "{after}, {side} can take that point and attack {group}."
    LEFT_WEAK = "{other} leaves {group} weaker."

    # The opponent's stones
    KILLS = "{move} should kill {group}."
    KILLS_FROM_INSIDE = "{move} takes away the eye space of {group}, and should kill {it}."
    CAPTURES = "{move} captures {group}."
    TRAPS = "{move} should capture {group}."
    NARROWS_EYE_SPACE = "{move} narrows the eye space of {group}, which cannot run."
    TAKES_ROOM = "{move} leaves {group} less room to live."
    TAKES_EYE_SPACE = "{move} takes eye space away from {group}."
    THREATENS_LIFE = "{move} puts the life of {group} in doubt."
    HARMS_IN_DOUBT = "{move} makes it harder for {group} to live."
    GOES_AFTER = "{move} puts {group} in real danger."
    SEALS_IN = "{move} seals in {group}."
    TAKES_THE_BASE = "{move} attacks {group}, and leaves {it} less room for a base."
    ATTACKS_EYELESS = "{move} attacks {group}, which has no eyes yet."
    ATTACKS = "{move} puts pressure on {group}."
    LIVES_AT = "{after}, {side} should live with {reply}."
    RESCUED_AT = "{after}, {side} should save {group} with {reply}."
    DEFENDED_AT = "{after}, {side} can defend {group} at {reply}."
    LET_OFF = "{other} lets {group} off lightly."

    # Moves that are wasted
    DEAD_ALREADY = "{other} comes too late for {group}, which {side} should capture anyway."
    DIES_ITSELF = "The stone at {other} should simply be lost."
    ALIVE_ALREADY = "{other} was not needed: {group} should live without it."
    CAUGHT_ALREADY = "{other} was not needed: {group} should die without it."
    CANNOT_KILL = "{other} cannot kill {group}, which should live anyway."
    SAVES_LITTLE = "{other} only saves {group}."
    TAKES_LITTLE = "{other} only wins {group}."
    ON_THE_EDGE = "{other} is on the edge, where a stone makes no territory."
    TOO_LOW = "{other} is on the second line, which makes little territory this early."
    OWN_TERRITORY = "{other} only fills in {mine} own territory."
    NO_GAIN = "{other} gains no more than a pass would."
    BIGGER = "{move}, {region}, is about {points:whole} bigger."
    BIG_POINT = "{move} is a big point {region}, about {points:whole} better than a pass."
    URGENT_POINT = "{move} is urgent: playing there is about {points:whole} better than a pass."
    WORTH = "{move}, {region}, gains about {points:whole} over a pass."
    BIGGER_THAN = "{move}, {region}, is about {points:whole} bigger than {other}."
    BIGGER_THAN_SMALL = "{other} is small: {move}, {region}, is about {points:whole} bigger."
    MORE_URGENT = "{move}, {region}, is more urgent than {other}, by about {points:whole}."
    TAKEN_FIRST = "{after}, {side} gets there first, with {reply}."
    TAKEN = "{after}, {side} can play there first."
    EMPTY_CORNER = "{move} takes an empty corner, where territory is easiest to make."

    # Captures, ladders and ko
    DOES = "{move} {deed}."
    REPLY_DOES = "{after}, {side} plays {reply}, which {deed}."
    FORESTALLS = "{move} guards against {theirs} {reply}, which {deed}."
    REPLY_ALSO_DOES = "{theirs} {reply} also {deed}."
    BAD_ATARI = "{other} gives atari, but {side} simply gets out at {reply}."
    SELF_ATARI = "{other} puts itself in atari, and {side} can capture at {reply}."
    LADDER_WORKS = "The ladder works because of {group}."
    LADDER_IS_BROKEN = "It works because the ladder runs into {group}."
    BREAKS_LADDER = "{move} breaks the ladder against {group}."
    RUNS_IN_LADDER = "{other} runs with {group}, but {side} has a ladder that works."
    LADDER_FAILS = "{other} starts a ladder that does not work: it runs into {group}."
    ENDS_KO = "{move} ends the ko."
    KO_THREAT = "{move} is a ko threat: if {side} answers, the ko can be taken back at {point}."

    # Cuts
    KEEPS_CONNECTED = "{move} keeps {group} connected to {rest}."
    LINKS_UP = "{move} links {group} up with {rest}."
    CUT_AT = "{after}, {side} can cut at {reply}."
    CUT_THERE = "{after}, {side} can cut there."
    CUTS = "{move} cuts {group} off from {rest}."
    KEEPS_APART = "{move} keeps {group} apart from {rest}."
    CUTS_NOTHING = "{other} cuts, but both {group} and {rest} should be safe."
    CUT_FAILS = "{other} cuts, but the cutting stone should be lost."
    NEEDLESS_CONNECTION = "{other} connects, but the cut was no danger to {group}."
    CONNECTED_AT = "{after}, {side} can connect at {reply}."
    CONNECTED_THERE = "{after}, {side} can connect there."

    # Sente
    IS_SENTE = "{move} should be sente: if {side} does not answer, {point} follows."
    IS_SENTE_AGAINST = "{move} should be sente: it threatens {group} with {point}."
    KEEPS_SENTE = "{move} should keep sente, as {side} is likely to answer at {reply}."
    IS_GOTE = "{other} should end in gote: {side} is free to turn to {reply}."
    LOSES_THE_TURN = "{other} should end in gote, so {side} gets to {reply} first."
    NEEDED_NO_ANSWER = "{theirs} {point} needed no answer yet."
    GAVE_UP_SENTE = "{theirs} {point} needed no answer, so {other} gives up the initiative."
    BAD_EXCHANGE = "{other} should get an answer, at {reply}, but that exchange helps {side}."
    NEEDED_AN_ANSWER = "{theirs} {point} needed an answer."
    IGNORES_THREAT = "{theirs} {point} needed an answer: {after}, {side} follows up at {reply}."
    FORCED_FIRST = "{move} stops {side} from playing there in sente."

    # Frameworks and territory
    INVADES = "{move} invades {theirs} framework {region}."
    REDUCES = "{move} reduces {theirs} framework {region}."
    APPROACHES = "{move} approaches {group} before {side} can enclose the corner."
    ENCLOSES = "{move} encloses the corner with {group}."
    EXTENDS = "{move} extends from {group} along the side."
    BUILDS = "{move} builds {mine} framework {region}."
    CONTESTS = "{move} stakes out open ground {region}."
    BUILT_AT = "{after}, {side} builds there with {reply}."
    SPOILED_AT = "{after}, {side} spoils it with {reply}."
    WRONG_DIRECTION = "{other} faces the wrong way: there is more to gain {region}, with {move}."
    NEAR_THICKNESS = "{other} is too close to {group}, which is strong already."
    GUARDS = "{move} guards {mine} territory {region}."
    PUSHES_IN = "{move} reduces {theirs} territory {region}."
    BREAKS_IN_AT = "{after}, {side} gets in at {reply}."
    CLOSED_AT = "{after}, {side} closes it at {reply}."

    # Shape
    EMPTY_TRIANGLE = "{other} makes an empty triangle, a slow shape with few liberties."
    HEAD_OF_TWO = "{after}, {side} plays {reply}, at the head of {group}."
    REPLY_AT_HEAD = "{theirs} {reply} is also at the head of {group}."
    HANE_AT_HEAD = "{move} is a hane at the head of {group}, leaving {it} short of liberties."
    TIGERS_MOUTH = "{move} makes a tiger's mouth, which is better shape than {other}."
    BAMBOO_JOINT = "{move} makes a bamboo joint, which is better shape than {other}."


# These say what kind of move it is, so that its name would say it twice.
SELF_NAMING = {
    Say.DOES,
    Say.CAPTURES,
    Say.HANE_AT_HEAD,
    Say.TIGERS_MOUTH,
    Say.BAMBOO_JOINT,
    Say.INVADES,
}
WITHOUT_ALSO = {each for each in Say if each.value.startswith(("{move} should", "{move} is"))}

# What becomes of a sentence if an earlier reason has named the opponent's reply. None drops it.
ECHOES: dict[Say, Say | None] = {
    Say.SEALED_AND_KILLED: Say.OTHERWISE_KILLED,
    Say.KILLED_AT: Say.OTHERWISE_KILLED,
    Say.CAPTURED_AT: Say.OTHERWISE_CAPTURED,
    Say.REPLY_DOES: Say.REPLY_ALSO_DOES,
    Say.IGNORES_THREAT: Say.NEEDED_AN_ANSWER,
    Say.HEAD_OF_TWO: Say.REPLY_AT_HEAD,
    Say.ENDANGERED_AT: None,
    Say.ATTACKED_AT: None,
    Say.ATTACKED_THERE: None,
    Say.DEFENDED_AT: None,
    Say.TAKEN: None,
    Say.TAKEN_FIRST: None,
    Say.CUT_THERE: None,
    Say.CONNECTED_THERE: None,
    Say.BUILT_AT: None,
    Say.SPOILED_AT: None,
    Say.BREAKS_IN_AT: None,
    Say.CLOSED_AT: None,
    Say.IS_GOTE: None,
}
