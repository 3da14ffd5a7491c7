"""What Go's terms mean, for a beginner, and the messages that use each."""

from kaname.words.catalogue import N_
from kaname.words.names import Name
from kaname.words.reasons import Aim, But, How, Say
from kaname.words.statements import Message


class Gloss(Message):
    """Each follows the sentence that first uses its term."""

    ATARI = N_("(Stones in atari can be captured with one more move.)")
    LIBERTY = N_("(A liberty is an empty point next to a stone. Stones with none are captured.)")
    EYE = N_("(An eye is a space that a group surrounds. With two, it cannot be captured.)")
    FALSE_EYE = N_("(A false eye looks like an eye, but will have to be filled.)")
    CUT = N_("(Stones that are cut apart have to survive separately.)")
    LADDER = N_("(A ladder chases stones in a zigzag, with atari at every step.)")
    RACE = N_("(In a capturing race, each side tries to surround the other's stones first.)")
    KO = N_("(In a ko, the stone that captures may not be taken back at once.)")
    SENTE = N_("(A move is sente if it has to be answered, so that its player moves first again.)")
    FRAMEWORK = N_("(A framework is a loosely surrounded area that may become territory.)")
    HANE = N_("(A hane bends around an opposing stone.)")
    THROW_IN = N_("(A throw-in is a stone that is played to be captured.)")
    SQUEEZE = N_("(A squeeze gives up a stone, to force the other side into a clump.)")
    PEEP = N_("(A peep threatens to cut.)")
    EMPTY_TRIANGLE = N_("(An empty triangle is three stones in an L, with the fourth point empty.)")
    MONKEY_JUMP = N_("(A monkey jump slides three points along the edge, from the second line.)")


_USERS: dict[Gloss, tuple[Message, ...]] = {
    Gloss.ATARI: (
        *(Aim.ESCAPES, Aim.ATARI, But.SELF_ATARI, But.WRONG_ATARI, Say.IN_ATARI),
        *(But.LEFT_IN_ATARI, How.ATARI, How.DRIVES, How.DOUBLE_ATARI, How.ESCAPES),
    ),
    Gloss.LIBERTY: (Aim.TAKES_LIBERTY, Name.ONE_LIBERTY, Name.LIBERTIES, How.SHORTAGE_OF_LIBERTIES),
    Gloss.EYE: (
        *(Say.NO_EYES, Say.FAR_FROM_AN_EYE, Say.HAS_ONE_EYE, Say.CRAMPED, How.MAKES_TWO_EYES),
        *(How.MAKES_ONE_EYE, How.MAKES_EYE_SPACE, How.MAKES_A_BASE, How.STOPS_AN_EYE),
        *(How.STOPS_SECOND_EYE, How.VITAL_POINT, How.TAKES_EYE_SPACE),
    ),
    Gloss.FALSE_EYE: (How.FALSE_EYE,),
    Gloss.CUT: (How.CUTS, How.CROSSCUTS, How.EXTENDS_CUT, How.GUARDS_CUT, Say.ARE_CUTTING),
    Gloss.LADDER: (How.LADDER, How.BREAKS_LADDER, But.RUNS_IN_LADDER, But.LADDER_FAILS),
    Gloss.RACE: (Say.RACE, Say.COUNTED_RACE),
    Gloss.KO: (Aim.TAKES_KO, How.TAKES_KO, How.STARTS_KO, How.ENDS_KO, Say.KO_THREAT),
    Gloss.SENTE: (
        *(Say.IS_SENTE, Say.SENTE_AGAINST_GOTE, Say.GETS_BOTH),
        *(Say.FORCES, Say.IS_THEIR_SENTE),
    ),
    Gloss.FRAMEWORK: (How.BUILDS_AND_REDUCES, How.INVADES, How.REDUCES, How.BUILDS),
    Gloss.HANE: (How.HEAD_OF_TWO,),
    Gloss.THROW_IN: (How.THROW_IN,),
    Gloss.SQUEEZE: (How.SQUEEZE,),
    Gloss.PEEP: (But.ONLY_PEEPS,),
    Gloss.EMPTY_TRIANGLE: (But.EMPTY_TRIANGLE,),
    Gloss.MONKEY_JUMP: (How.MONKEY_JUMP,),
}
GLOSSES = {message.id: gloss for gloss, messages in _USERS.items() for message in messages}
