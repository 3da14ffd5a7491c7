"""A second review replaces Kaname's annotations, and keeps everything of the user's."""

from dataclasses import replace

import pytest
from sgfmill import sgf

from kaname import Position, load, parse, review_game
from kaname.explain import statements as st
from kaname.explain import wording
from kaname.explain.reasons.finding import Teller
from kaname.explain.reasons.words import Say
from kaname.explain.sentences import paragraph
from kaname.records.sgf import Node, serialise
from kaname.review.notes import without_notes
from kaname.review.unannotated import unannotated

from support import FIXTURES
from support.reasons import trial_of
from support.reviews import BLUNDER, FIND, blunder_game, with_leads, with_story

# The fixture is this game after two reviews by the first release, whose annotations piled up.
CLUB_GAME = (
    "(;GM[1]FF[4]SZ[9]KM[6.5]RU[Japanese]C[A club game.];B[ee];W[ef]"
    "(;B[df];W[ff];B[dg]TR[df];W[fe];B[ed];W[de];B[aa]C[I lost count here.];W[ce];B[cf]"
    ";W[ia]BM[1];B[dd];W[ii])(;B[cc]C[Or this.]))"
)
NOTE = (
    "Kaname: White leads by 12.2; Black wins 2%.\n"
    "A9 loses 15.4 points; C5 is better.\n"
    "C5 catches the stone at D5 in a ladder."
)


@pytest.fixture
def annotated(review):
    """The blunder game's tree, as a user opens it in an editor after the review."""
    return parse(review.to_sgf()).tree


def better_line(tree):
    return tree.main_line()[BLUNDER - 1].children[1:]


def test_without_its_annotations_a_record_is_the_original(annotated):
    assert serialise(unannotated(annotated)) == blunder_game().to_sgf()


def test_the_story_the_judge_and_a_warning_leave_a_record_too(review):
    told = replace(with_story(review), judge="my net.v2", network_keys=("one", "other"))
    assert serialise(unannotated(parse(told.to_sgf()).tree)) == blunder_game().to_sgf()


def test_the_users_own_good_move_mark_outlives_a_review_that_agrees(review):
    record = blunder_game()
    record.tree.main_line()[FIND].properties["TE"] = ["1"]
    tree = parse(replace(with_story(review), record=record).to_sgf()).tree
    assert unannotated(tree).main_line()[FIND].properties["TE"] == ["1"]


def test_the_first_releases_annotations_are_known():
    tree = load(FIXTURES / "annotated-0.1.sgf").tree
    assert serialise(unannotated(tree)) == parse(CLUB_GAME).to_sgf()


def test_the_same_findings_give_the_same_file_again(review):
    once = review.to_sgf()
    assert replace(review, record=parse(once)).to_sgf() == once


def test_a_mistake_that_is_no_longer_found_loses_its_mark_and_variation(review):
    lenient = replace(with_leads(review, [0.0]), record=parse(review.to_sgf()))
    line = sgf.Sgf_game.from_string(lenient.to_sgf()).get_main_sequence()
    assert not line[BLUNDER].has_property("BM")
    assert len(line[BLUNDER - 1]) == 1


@pytest.mark.parametrize("earlier", [{}, {"SBKV": ["50.00"]}])
def test_the_users_own_bad_move_mark_outlives_a_review_that_agrees(review, earlier):
    record = blunder_game()
    record.tree.main_line()[BLUNDER].properties |= earlier | {"BM": ["1"]}
    tree = parse(replace(review, record=record).to_sgf()).tree
    assert unannotated(tree).main_line()[BLUNDER].properties["BM"] == ["1"]


def test_a_variation_that_the_user_commented_on_stays_with_their_comment(annotated):
    better_line(annotated)[0].properties["C"][0] += "\nI never saw this."
    (kept,) = better_line(unannotated(annotated))
    assert kept.properties["C"] == ["I never saw this."]


def test_a_mark_that_the_user_added_beside_kanames_stays(annotated):
    better_line(annotated)[0].properties.setdefault("TR", []).append("ii")
    (kept,) = better_line(unannotated(annotated))
    assert kept.properties["TR"] == ["ii"]


@pytest.mark.parametrize("place", [0, -1], ids=["a branch", "a longer line"])
def test_moves_that_the_user_added_to_a_variation_stay(annotated, place):
    better_line(annotated)[0].main_line()[place].children.append(Node({"W": ["ii"]}))
    assert "W[ii]" in serialise(unannotated(annotated))


def test_a_variation_that_became_the_main_line_stays(annotated):
    annotated.main_line()[BLUNDER - 1].children.reverse()
    assert len(unannotated(annotated).main_line()[BLUNDER - 1].children) == 2


@pytest.mark.parametrize(
    ("comment", "users"),
    [
        (NOTE, ""),
        (f"before\n\n{NOTE}", "before"),
        (f"before\n{NOTE}", "before"),
        (f"{NOTE}\n\nafter", "after"),
        (f"{NOTE}\nafter", "after"),
        (f"{NOTE} C5 looks slow to me.", "C5 looks slow to me."),
        (NOTE.replace("\n", "\nReally?\n", 1), "Really?"),
        (f"before\n\n{NOTE}\n\nafter\n\n{NOTE}", "before\n\nafter"),
        (f"{NOTE}\n\nafter".replace("\n", "\r\n"), "after"),
        ("Kaname: what does it know?", "Kaname: what does it know?"),
        (f"{NOTE}\n\nD4 is about as good.", "D4 is about as good."),
    ],
)
def test_only_kanames_sentences_leave_a_comment(comment, users):
    assert without_notes(comment) == users


def test_every_kind_of_sentence_about_go_is_known():
    stones = [st.Stone("A1"), st.Stones(2, "B2"), st.Stones(14, "T19")]
    deeds = [
        st.TakesKo(),
        *(kind(stones) for kind in (st.Captures, st.Escapes, st.GivesAtari, st.GivesDoubleAtari)),
        st.CatchesInLadder(stones[0]),
        *(kind(stones[1], "C3") for kind in (st.Cuts, st.Connects)),
    ]
    sentences = [
        st.Does("D4", deeds),
        st.LadderWorks("D4"),
        st.LadderIsBroken("D4"),
        st.PromptedBy(st.Passing(), stones),
        st.NoStoneStandsOut("D4"),
        st.MissedAgain([12, 14, 140]),
        st.MissedOften(7, 140),
        st.MissedOften(25, 178),
        st.FirstMissed(10),
        st.TurnsTheGame(),
        st.IsAFind(3.5, "pass"),
    ]
    assert without_notes(wording.SIGNED.format(text=paragraph(sentences))) == ""


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("other", ["A1", "pass"])
def test_every_sentence_of_a_reason_is_known(engine, other, is_known):
    position = Position(9, black=["C3", "C4"], white=["G7", "G6", "F7", "F6"], to_move="B")
    teller = Teller(trial_of(engine, position, "E5", other), you=True)
    black, white = sorted(position.chains(), key=len)
    blanks = {"group": black, "rest": white, "reply": 0, "point": 1, "points": 7.2}
    blanks |= {"region": st.Region.LEFT, "deed": st.TakesKo()}
    text = " ".join(teller.sentence(each, is_known=is_known, **blanks) for each in Say)
    assert without_notes(wording.SIGNED.format(text=text)) == ""


@pytest.mark.parametrize(
    "sentence",
    [
        "D4 should save the group at C3 and should kill the group at E3.",
        "It is prompted most by the stone at A1 and the two stones at B2.",
        "A pass is about 2.0 points better. D4 is about as good.",
        "After D4, White plays E5, which takes the ko, and Black is about 3.0 points worse off.",
        "If Black passes instead, Black is about 3.0 points worse off, mostly on the left.",
        "Triangles motivate this move. Squares call for play elsewhere.",
    ],
)
def test_the_sentences_of_earlier_releases_are_known(sentence):
    assert without_notes(wording.SIGNED.format(text=sentence)) == ""


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("(;SZ[5]KM[6.5]RU[Japanese];B[cc])", {"komi": 0.5}),
        ("(;SZ[5]KM[6.5]RU[Japanese];B[cc])", {"rules": "nz"}),
        ("(;SZ[5]KM[6.5];B[cc])", {"komi": 7.5}),
        ("(;SZ[5];KM[6.5]RU[Japanese];B[cc])", {"komi": 3, "rules": "aga"}),
        ("(;SZ[5]AP[foxwq]KM[375];B[cc])", {"komi": 0}),
        ("(;SZ[9]HA[2];W[cg])", {"handicap": ["A1", "B2", "C4"]}),
        ("(;SZ[9]HA[2];AB[aa][bb];W[cc])", {"handicap": ["D4", "E5"]}),
        ("(;SZ[9]HA[2]AB[aa][bb];W[cc])", {"handicap": []}),
    ],
)
def test_the_written_record_reads_back_as_the_game_that_was_reviewed(engine, text, given):
    record = parse(text, **given)
    written = review_game(engine, record, visits=1, mistakes=0).to_sgf()
    assert parse(written).summary() == record.summary() | {"warnings": []}


def test_another_program_reads_the_komi_rules_and_handicap_that_were_given(engine):
    record = parse("(;SZ[9]KM[6.5]HA[2];W[ee])", komi=0.5, rules="chinese", handicap=["C3", "G7"])
    game = sgf.Sgf_game.from_string(review_game(engine, record, visits=1, mistakes=0).to_sgf())
    assert game.get_komi() == 0.5
    assert game.root.get("RU") == "Chinese"
    assert game.get_handicap() == 2
    assert game.root.get("AB") == {(2, 2), (6, 6)}
