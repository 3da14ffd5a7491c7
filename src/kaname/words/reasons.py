"""The sentences of reasons, in the order that one is told: `Aim`, `But`, then `Say` and `How`.

    move, other     the move being explained, and the one it is set against
    subject         whichever move acts: "D4", "the hane at D4", "White's D4"
    mover, side     the explained move's player, and the opponent: "Black", "White"
    mine            "Black's" or "your"; `owner`, `own` and `opposing` are such words too
    group           stones, by name, or "it" and "them" if the sentence before named them
    rest, first, second     stones, always by name
    count           chooses the plural: of things that `group` speaks of
    reply, point    a move of the opponent's, and any other point
    region          a place: "at the top", or "there" once it has been named
    points, more    "9 points"; `liberties` is "two liberties"

What the rules establish is stated flatly. What a search expects carries "should", "can" or "about".
The sentences for an explanation with no search are in `deeds`.
"""

from kaname.words.catalogue import N_
from kaname.words.statements import Message, N_plural


class Aim(Message):
    """What the move played is for, as far as the board shows it."""

    TAKES_KO = N_("{other} takes the ko.")
    CAPTURES = N_("{other} captures {group}.")
    ESCAPES = N_("{other} aims to save {group} from atari.")
    ATARI = N_("{other} goes after {group} with an atari.")
    CUTS = N_("{other} aims to cut {group} off from {rest}.")
    CONNECTS = N_("{other} connects {group} to {rest}.")
    WINS = N_("{other} makes sure of capturing {group}.")
    TAKES_LIBERTY = N_("{other} takes a liberty from {group}.")
    DEFENDS = N_("{other} aims to strengthen {group}.")
    ATTACKS = N_("{other} aims to put pressure on {group}.")
    PROTECTS = N_("{other} aims to protect {mine} area {region}.")
    REDUCES = N_("{other} aims to reduce {owner} area {region}.")
    ANSWERS = N_("{other} answers {side}'s last move, {point}.")
    BUILDS = N_("{other} aims to take ground {region}.")


class But(Message):
    """What is wrong with the move played. Each follows an `Aim`."""

    # It does harm, or does not work
    HURTS_OWN = N_("But it backfires, and only weakens {group}.")
    IS_PUNISHED = N_("But it gains nothing there.")
    BACKFIRES = N_("But it does more harm than good there.")
    HELPS_THEIRS = N_("But it backfires, and only helps {side} to strengthen {group}.")
    FILLS_OWN_LIBERTY = N_("But it takes a liberty from {group}, leaving {liberties}.")
    DEAD_ALREADY = N_("But it comes too late: {side} should capture {group} anyway.")
    DIES_ITSELF = N_("But it does not work, and the new stone should simply be lost.")
    LEFT_IN_ATARI = N_("But it leaves {group} in atari.")
    BAD_ATARI = N_("But {side} simply gets out at {reply}, and is stronger than before.")
    WRONG_ATARI = N_("But it is the atari from the wrong side: {side} gets out at {reply}.")
    SELF_ATARI = N_("But it puts itself in atari, and {side} can capture at {reply}.")
    RUNS_IN_LADDER = N_("But running only loses more stones: {side} has a ladder that works.")
    LADDER_FAILS = N_("But the ladder does not work: it runs into {group}.")
    CUTS_NOTHING = N_("But both parts should live anyway, so the cut gains little.")
    CUT_FAILS = N_("But it cuts nothing: {side} stays connected with {reply}.")
    HEAVY = N_plural(
        "But it is better to give {group} up: adding a stone only makes more to lose.",
        "But it is better to give {group} up: adding to them only makes more to lose.",
    )
    ONLY_PEEPS = N_("But it only peeps at a cutting point, where the cut works at once.")
    EMPTY_TRIANGLE = N_("But it makes an empty triangle, a slow shape with few liberties.")

    # It is not needed, or is small
    ALIVE_ALREADY = N_plural(
        "But it should live even without that move.", "But they should live even without that move."
    )
    CAUGHT_ALREADY = N_plural(
        "But it should die even without that move.", "But they should die even without that move."
    )
    NEEDLESS_CONNECTION = N_("But both parts should live even if {side} cuts.")
    CONNECTED_ALREADY = N_("But they cannot be cut: if {side} plays there, {point} is the answer.")
    FEW_STONES = N_plural(
        "But only that one stone is at stake there.",
        "But only those few stones are at stake there.",
    )
    ALL_SETTLED = N_("But no stones there are in danger, so only a little territory depends on it.")
    ON_THE_EDGE = N_("But it is on the edge, where a stone makes no territory.")
    TOO_LOW = N_("But it is on the second line, which makes little territory this early.")
    IN_THE_CENTRE = N_("But it is in the open centre, where territory is hardest to make.")
    OWN_TERRITORY = N_("But that area was safe already, so it only fills in a point.")
    NO_GAIN = N_("But it gains no more than a pass would.")
    NEAR_THICKNESS = N_("But it is too close to {first}, which is strong already.")

    # It gives up the turn, or uses up a threat
    NEEDLESS_ANSWER = N_("But that move put no stones in danger, so it needed no answer yet.")
    BAD_EXCHANGE = N_("But {side} answers at {reply}, and gains more from that exchange.")
    STILL_NEEDED = N_("But it does not finish the job: {move} is still needed afterwards.")
    WRONG_ORDER = N_(
        "But the order is wrong: {move} first should be answered at {reply}, and {other} can "
        "still be played afterwards."
    )

    # It neglects some stones
    KILLED = N_("But now {side} should be able to kill {group}.")
    CAPTURED = N_("But now {side} should be able to capture {group}.")
    ENDANGERED = N_("But it leaves {group} in real danger.")
    LEFT_OPEN = N_("But it leaves {group} open to attack.")
    WEAKER_DEFENCE = N_("But it does not do enough for {group}.")
    MISSES_KILL = N_("But it misses the chance to kill {group}.")
    MISSES_CAPTURE = N_("But it misses the chance to capture {group}.")
    MISSES_ATTACK = N_("But it misses the chance to attack {group}.")
    WEAKER_ATTACK = N_("But there is a stronger way to attack {group}.")

    # It neglects some ground
    SMALLER = N_("But that is worth about {points}, and about {more} are at stake {region}.")
    WORTH_LITTLE = N_("But that is worth about {points}, and there is more to gain {region}.")
    MISSES_GROUND = N_("But there is a bigger move {region}.")
    LEAVES_THE_FIGHT = N_("But the fight {region} is more urgent.")
    LEAVES_THE_POINT = N_("But it leaves the key point, {move}, to {side}.")
    HAS_AN_ANSWER = N_("But {side} has a good answer at {reply}.")
    WRONG_DIRECTION = N_("But it faces the wrong way: there is more to gain {region}.")
    BETTER_WAY = N_("But there is a better way to play here.")
    JUDGEMENT = N_("Kaname prefers {move}, as a matter of judgement: it can show no one reason.")


class Besides(Message):
    """In place of `But`'s sentence of the same name, where another fault has been told."""

    KILLED = N_("Meanwhile {side} should be able to kill {group}.")
    CAPTURED = N_("Meanwhile {side} should be able to capture {group}.")
    ENDANGERED = N_("Meanwhile it leaves {group} in real danger.")
    LEFT_OPEN = N_("Meanwhile it leaves {group} open to attack.")
    WEAKER_DEFENCE = N_("Nor does it do enough for {group}.")
    MISSES_KILL = N_("It also misses the chance to kill {group}.")
    MISSES_CAPTURE = N_("It also misses the chance to capture {group}.")
    MISSES_ATTACK = N_("It also misses the chance to attack {group}.")
    WEAKER_ATTACK = N_("There is a stronger way to attack {group}.")
    SMALLER = N_("{other} is worth about {points}, and about {more} are at stake {region}.")
    WORTH_LITTLE = N_("{other} is worth about {points}, and there is more to gain {region}.")
    MISSES_GROUND = N_("There is a bigger move {region}.")
    LEAVES_THE_FIGHT = N_("The fight {region} is more urgent.")


class Otherwise(Message):
    """In place of `But`'s sentence of the same name, where the other move is a pass."""

    KILLED = N_("Otherwise {side} should be able to kill {group}.")
    CAPTURED = N_("Otherwise {side} should be able to capture {group}.")
    ENDANGERED = N_("Otherwise {side} can put {group} in real danger.")
    LEFT_OPEN = N_("Otherwise {side} can attack {group}.")


class Say(Message):
    """How stones stand, what becomes of them, and how the two moves compare."""

    # How the two moves compare
    GAINS = N_("In all, {move} is about {points} better.")
    BEATS_A_PASS = N_("It is about {points} better than a pass.")
    AS_GOOD = N_("{other} is about as good as {move}.")
    STILL_AS_GOOD = N_("Even so, {other} is about as good as {move}.")
    OTHER_IS_BETTER = N_("{other} is about {points} better than {move}.")
    EARLY_PASS = N_("It is too early to pass: that gives {side} a free move.")
    LIKE_A_PASS = N_("{move} gains little or nothing over a pass.")

    # With no search to draw on
    PROMPTED_BY = N_("{move} is prompted most by {stones}.")
    NOTHING_STANDS_OUT = N_("No stone stands out as the reason for {move}.")
    LADDER_BROKEN_BY = N_("It works because {point} breaks the ladder.")

    # How stones stand. "It" and "they" are the stones that the sentence before named.
    NO_EYES = N_plural(
        "It has no eyes yet: {point} would make only the first.",
        "They have no eyes yet: {point} would make only the first.",
    )
    FAR_FROM_AN_EYE = N_plural("It has no eyes yet.", "They have no eyes yet.")
    HAS_ONE_EYE = N_plural("It has only one eye so far.", "They have only one eye so far.")
    SHUT_IN = N_plural(
        "It is shut in, so it has to live where it is.",
        "They are shut in, so they have to live where they are.",
    )
    IN_ATARI = N_plural("It is in atari.", "They are in atari.")
    HAS_LIBERTIES = N_plural("It has only {liberties}.", "They have only {liberties}.")
    ARE_CUTTING = N_plural(
        "It cuts {first} off from {second}, which makes it important.",
        "They cut {first} off from {second}, which makes them important.",
    )
    THOSE_CUT = N_plural(
        "That stone matters, because it cuts {first} off from {second}.",
        "Those stones matter, because they cut {first} off from {second}.",
    )
    RACE = N_("This is a capturing race against {rest}, and {mover} wins it by playing first.")
    COUNTED_RACE = N_(
        "This is a capturing race against {rest}: {mover} has {liberties} and {side} has "
        "{their_liberties}, so {mover} wins it by playing first."
    )
    UNSETTLED = N_("The life of {group} is not yet certain.")
    CRAMPED = N_plural(
        "It is weak, as it has little room for eyes.",
        "They are weak, as they have little room for eyes.",
    )

    # What becomes of them
    STARTS_AT = N_("{side} can start the attack at {reply}.")
    THAT_HELPS = N_("That helps {group}.")
    THAT_WEAKENS = N_("That weakens {group}.")
    SETTLES = N_("That should settle {group}.")
    KEEPS_WEAK = N_("That keeps {group} from settling.")
    TWO_JOBS = N_("So {move} does two jobs: it strengthens {first}, and weakens {second}.")
    THEN_LIVES = N_("That should make {group} safe.")
    THEN_DIES = N_("That should kill {group}.")
    THEN_KO = N_("The life of {group} then depends on that ko.")
    THEN_IN_DANGER = N_("That puts {group} in real danger.")
    STILL_NOT_SAFE = N_("That gives {group} a fighting chance.")
    TWO_WEAK_PARTS = N_("Neither part is settled, so {side} has both to look after.")
    MUST_STILL_RUN = N_("One eye is not life, so {side} will still have to run.")
    LEAVES_SHAPE = N_("What is left is {shape}, which is worth knowing.")
    IS_A_SACRIFICE = N_("{move} is a sacrifice: {side} can take it, but that is the plan.")
    SACRIFICE_BUYS = N_(
        "{move} is a sacrifice: while {side} deals with it, {mover} gets to play {point}."
    )
    LADDER_WORKS = N_("The ladder works because of {group}.")
    AT_STAKE = N_("The fate of {group} also turns on this fight.")

    # Ground
    MAKES_TERRITORY = N_("The points {region} should then become {mine} territory.")
    DENIES = N_("That leaves {side} less territory {region}.")
    TAKES_OVER = N_("The points {region} should then become {mine} territory, not {opposing}.")
    GETS_THERE_FIRST = N_("Otherwise {side} gets there first, with {reply}.")
    IS_THEIR_SENTE = N_("That would be sente, so {side} would get it for free.")
    WIDEST_GAP = N_("{move} is in the widest gap left on any side.")

    # Sente
    FORCES = N_("{side} needs to answer at {reply}, so {move} keeps sente.")
    IS_SENTE = N_("{move} should be sente: {side} needs to answer at {reply}.")
    SENTE_AGAINST_GOTE = N_(
        "{move} should also keep sente, as {side} needs to answer at {reply}. {other} needs no "
        "answer, and gives {side} the next free move."
    )
    GETS_BOTH = N_(
        "{move} should be sente, so {mover} also gets to play first at {point}. After {other}, "
        "it is {side} who plays there, at {reply}."
    )
    KO_THREAT = N_("{move} is a ko threat: if {side} answers, the ko can be taken back at {point}.")


class How(Message):
    """What a move of either side's does, to stones or to ground."""

    # For its own stones
    ENDS_KO = N_("{subject} ends the ko.")
    BREAKS_LADDER = N_("{subject} breaks the ladder against {group}.")
    CONNECTS = N_("{subject} connects {group} to {rest}.")
    LINKS_UP = N_("{subject} links {group} up with {rest}.")
    ESCAPES = N_("{subject} gets {group} out of atari, with {liberties}.")
    RESCUES = N_("{subject} saves {group} from being caught at {point}.")
    SAVES = N_("{subject} keeps {group} from being captured.")
    EXTENDS_CUT = N_plural(
        "{subject} strengthens {group}, a cutting stone that keeps {first} apart from {second}.",
        "{subject} strengthens {group}, cutting stones that keep {first} apart from {second}.",
    )
    GAINS_LIBERTIES = N_("{subject} brings {group} up to {liberties}.")
    MAKES_TWO_EYES = N_("{subject} gives {group} two eyes.")
    MAKES_ONE_EYE = N_("{subject} gives {group} one eye.")
    MAKES_EYE_SPACE = N_("{subject} gives {group} more room for eyes along the edge.")
    MAKES_A_BASE = N_("{subject} gives {group} a base, with room for eyes along the edge.")
    RUNS_OUT = N_("{subject} leads {group} out towards the open centre.")
    KEEPS_JOINED = N_("{subject} takes that point first, and keeps the two together.")
    GUARDS_CUT = N_("{subject} protects the cutting point at {point}.")
    PREVENTS = N_("{subject} prevents that.")
    DEFENDS = N_("{subject} defends {group}.")

    # Against the other side's
    CAPTURES = N_("{subject} captures {group}.")
    TAKES_KO = N_("{subject} takes the ko.")
    STARTS_KO = N_("{subject} starts a ko.")
    TRAPS = N_("{subject} catches {group}, leaving {liberties} and no way to escape.")
    LADDER = N_("{subject} catches {group} in a ladder.")
    NET = N_("{subject} catches {group} with a net, which blocks every way out.")
    SNAPBACK = N_(
        "{subject} catches {group} in a snapback: capturing at {reply} leaves one liberty, and "
        "{point} then takes them all."
    )
    THROW_IN = N_("{subject} catches {group} with a throw-in, which takes away a liberty.")
    SHORTAGE_OF_LIBERTIES = N_("{subject} catches {group} through a shortage of liberties.")
    CONNECT_AND_DIE = N_("{subject} catches {group}: to connect is only to lose more stones.")
    SQUEEZE = N_("{subject} catches {group} with a squeeze.")
    DOUBLE_ATARI = N_("{subject} is a double atari, on {group} and {rest}.")
    THREATENS = N_("{subject} threatens to catch {group} with {point} next.")
    CUTS = N_("{subject} cuts {group} off from {rest}.")
    CROSSCUTS = N_("{subject} is a crosscut, which parts {group} from {rest}.")
    KEEPS_APART = N_("{subject} keeps {group} from linking up with {rest}.")
    PEEPS = N_("{subject} is a peep, and threatens to cut at {point}.")
    CUTS_THERE = N_("{subject} cuts there at once.")
    KEEPS_PARTED = N_("{subject} takes that point first, and keeps the two apart.")
    ATARI = N_("{subject} puts {group} in atari.")
    DRIVES = N_("{subject} is the right atari, and forces {group} to run to {point}.")
    HOLDS_BACK = N_("{subject} blocks the path of {group}, leaving {liberties}.")
    TAKES_LIBERTY = N_("{subject} brings {group} down to {liberties}.")
    RACES = N_("{subject} brings {group} down to {liberties}, in a capturing race with {rest}.")
    HEAD_OF_TWO = N_("{subject} is a hane at the head of {group}, and stops them from going on.")
    STOPS_AN_EYE = N_("{subject} stops {group} from making an eye.")
    STOPS_SECOND_EYE = N_("{subject} stops {group} from making a second eye.")
    FALSE_EYE = N_("{subject} leaves {group} with a false eye.")
    VITAL_POINT = N_("{subject} is the vital point, and leaves {group} with a single big eye.")
    TAKES_EYE_SPACE = N_("{subject} leaves {group} less room for eyes along the edge.")
    TAKES_THE_BASE = N_("{subject} leaves {group} no room for a base along the edge.")
    SEALS_IN = N_("{subject} seals {group} in.")
    BLOCKS_WAY_OUT = N_("{subject} stands between {group} and the open centre.")
    ATTACKS = N_("{subject} attacks {group}.")

    # By its shape alone
    PUSHES_BETWEEN = N_("{subject} pushes in between {group} and {rest}.")
    STOPS = N_("{subject} blocks {group}.")
    BENDS_AROUND = N_("{subject} bends around {group} with a hane.")
    ATTACHES = N_("{subject} attaches to {group}.")
    BUMPS = N_("{subject} bumps into {group}.")
    PUSHES_ALONG = N_("{subject} pushes along the side of {group}.")
    CRAWLS = N_("{subject} crawls underneath {group}.")
    STRETCHES = N_("{subject} extends solidly from {group}.")
    DESCENDS = N_("{subject} goes down from {group} towards the edge.")
    MOVES_OUT = N_("{subject} heads out from {group} towards the centre.")
    REACHES = N_("{subject} develops from {group}.")
    PRESSES = N_("{subject} presses down on {group}.")
    GOES_UNDER = N_("{subject} slips in underneath {group}.")
    CLOSES_IN = N_("{subject} closes in on {group}.")

    # For ground
    EMPTY_CORNER = N_("{subject} takes an empty corner, where territory is easiest to make.")
    ENCLOSES = N_("{subject} joins {group} in a corner enclosure.")
    APPROACHES = N_("{subject} approaches {group}, so that the corner cannot be enclosed.")
    TAKES_CORNER = N_("{subject} takes the corner from under {group}.")
    EXTENDS = N_("{subject} extends from {group}, and stakes out the side.")
    PINCERS = N_("{subject} is a pincer on {group}, and blocks the extension along the side.")
    BUILDS_AND_REDUCES = N_("{subject} grows {own} framework and limits {opposing}, both at once.")
    INVADES = N_("{subject} invades {owner} framework {region}, while there is still room.")
    SPLITS = N_("{subject} plays {region}, before that ground becomes {owner} territory.")
    REDUCES = N_("{subject} keeps {owner} framework {region} from growing into territory.")
    BUILDS = N_("{subject} builds up {owner} framework {region}.")
    CONTESTS = N_("{subject} stakes out the open ground {region}.")
    BLOCKS = N_("{subject} blocks {group}, and so closes the way into {owner} area {region}.")
    GUARDS = N_("{subject} secures {owner} area {region}.")
    SLIDES_UNDER = N_("{subject} gets underneath {group}, into {owner} area {region}.")
    PUSHES_IN = N_("{subject} breaks into {owner} area {region}.")
    MOVES_BORDER = N_("{subject} adds to {own} area {region}, and takes from {opposing}.")
    MONKEY_JUMP = N_("{subject} is a monkey jump, deep into {owner} territory {region}.")


# Where the move is called by its point alone, since the sentence says what kind of move it is.
WITH_PLAIN_MOVE = {
    How.CAPTURES,
    How.TRAPS,
    How.NET,
    How.SNAPBACK,
    How.DOUBLE_ATARI,
    How.ATARI,
    How.DRIVES,
    How.HEAD_OF_TWO,
    How.MONKEY_JUMP,
    How.INVADES,
    How.PINCERS,
    How.PEEPS,
    How.CUTS,
    How.CROSSCUTS,
    How.EXTENDS_CUT,
    How.CONNECTS,
    How.CUTS_THERE,
    How.KEEPS_JOINED,
    How.KEEPS_PARTED,
    How.GUARDS,
    How.BLOCKS,
    How.PUSHES_BETWEEN,
    How.BENDS_AROUND,
    How.ATTACHES,
    How.DESCENDS,
    How.STARTS_KO,
}
