"""Games in and out of the store."""

import pytest
from sgfmill import sgf_grammar

from kaname import RecordError, parse
from kaname.coach.identity import date_of
from kaname.coach.store import NoSuchGameError, Store

from support.coach import PLAYER, add_reviewed, game, made_up_review, make_problem

SHORT = "(;SZ[9]KM[6.5]RU[Japanese]PB[José]PW[Akira]DT[2025-03-14];B[ee];W[cc])"


@pytest.mark.parametrize(
    "copy",
    [
        SHORT.replace(";", "\r\n;"),
        SHORT.replace("SZ", "CA[ISO-8859-1]SZ").encode("latin-1"),
        SHORT.encode("utf-16"),
        SHORT.replace("B[ee]", "B[ee]C[a comment]"),
        SHORT.replace(";W[cc]", "(;W[cc])(;W[gg])"),
        SHORT.replace("Akira", "AKIRA"),
        SHORT.replace("2025-03-14", "2025/3/14"),
        SHORT.replace("KM[6.5]RU[Japanese]", ""),
    ],
)
def test_a_game_saved_again_in_another_form_is_the_same_game(store, copy):
    first = store.add(parse(SHORT))
    assert store.add(parse(copy, "copy.sgf"))[:2] == (first.game, False)
    assert store.games.count() == 1


@pytest.mark.parametrize(
    ("old", "new"), [("Akira", "Sai"), ("José", "Zoë"), ("03-14", "03-15"), ("cc", "cd")]
)
def test_another_player_date_or_move_makes_another_game(store, old, new):
    store.add(parse(SHORT))
    assert store.add(parse(SHORT.replace(old, new))).is_new


def test_a_long_game_is_known_even_if_a_name_was_decoded_wrongly(store):
    store.add(game(white="進藤", length=48))
    assert not store.add(game(white="進藤".encode("gbk").decode("latin-1"), length=48)).is_new


@pytest.mark.parametrize("blanks", [{"DT": ""}, {"DT": "2020"}, {"PB": "", "PW": "", "DT": ""}])
def test_a_long_game_is_known_without_its_names_or_date(store, blanks):
    store.add(game(length=48, **blanks))
    store.add(game(length=48))
    assert [(row.black, row.date[:4]) for row in store.games.page()] == [(PLAYER, "2020")]
    assert store.add(game(length=48, white="Sai")).is_new


def test_kanames_own_notes_neither_make_another_game_nor_are_kept(store):
    record = game()
    annotated = parse(made_up_review(record, {9: (8.0, "life")}).to_sgf())
    number = store.add(annotated).game
    assert not store.add(record).is_new
    assert "SBKV" in annotated.to_sgf()
    assert "SBKV" not in store.sgf(number)


def test_a_stored_game_keeps_its_warnings(store):
    record = parse("(;SZ[9];B[ee])")
    assert record.warnings
    assert store.record(store.add(record).game).warnings == record.warnings


def test_a_batch_sees_its_own_games_and_goes_on_past_one_that_is_refused(store):
    with store.batch():
        first = store.add(parse(SHORT))
        with pytest.raises(RecordError), store.writing() as connection:
            connection.execute("DELETE FROM games")
            raise RecordError("refused")
        assert store.add(parse(SHORT))[:2] == (first.game, False)
        store.add(parse(SHORT.replace("cc", "cd")))
    assert Store(store.path).games.count() == 2


def test_a_batch_that_is_interrupted_leaves_the_store_as_it_was(store):
    store.add(parse(SHORT))
    with pytest.raises(KeyboardInterrupt), store.batch():
        store.add(parse(SHORT.replace("cc", "cd")))
        raise KeyboardInterrupt
    assert store.games.count() == 1
    assert store.add(parse(SHORT.replace("cc", "cd"))).is_new


def test_a_game_without_moves_is_refused(store):
    with pytest.raises(RecordError, match="no moves"):
        store.add(parse("(;SZ[9])"))


def test_a_file_name_need_not_be_utf_8(store):
    number = store.add(parse(SHORT, "folder/caf\udce9.sgf")).game
    assert store.games.row(number).file == "caf?.sgf"


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2025-03-14,15", "2025-03-14"),
        ("2025年3月4日", "2025-03-04"),
        ("20250314", "2025-03-14"),
        ("2025-03", "2025-03"),
        ("2025-13-45", "2025"),
        ("01/02/2025", ""),
        ("last spring", ""),
    ],
)
def test_a_date_is_read_only_if_its_year_comes_first(written, date):
    assert date_of(game(DT=written)) == date


def test_the_list_has_the_newest_first_and_comes_in_pages(store):
    for day in (1, 3, 0, 2):
        store.add(game(day))
    dates = [row.date for row in store.games.page(offset=1, limit=2)]
    assert dates == ["2020-01-03", "2020-01-02"]


@pytest.mark.parametrize("name", ["100%", "a_b", "'); DROP TABLE games; --", "STRASSE", "進藤"])
def test_a_search_is_plain_text_in_any_case(store, name):
    store.add(game(white="a1b 1000"))
    store.add(game(white=name))
    assert [row.white for row in store.games.page(name.lower())] == [name]
    assert store.games.count(name.lower()) == 1


def test_players_are_counted_whatever_their_case(store):
    store.add(game(0))
    store.add(game(1, black="Sai", white=PLAYER.upper()))
    most, *_ = store.games.players()
    assert (most.name.title(), most.games) == (PLAYER, 2)


def test_removing_a_game_leaves_nothing_of_it(store):
    number = add_reviewed(store, game(), {9: (8.0, "life")})
    make_problem(store, number, 9)
    with store.writing() as connection:
        connection.execute("INSERT INTO practice VALUES (?, 9, '{}', 0)", [number])
        connection.execute("INSERT INTO tries VALUES (?, 9, 0, 'A1', 0)", [number])
    store.remove([number])
    with store.reading() as connection:
        rows = [line for line in connection.iterdump() if line.startswith("INSERT")]
    assert [row for row in rows if "sqlite_sequence" not in row] == []


def test_a_removed_games_number_is_not_given_again(store):
    number = store.add(game(0)).game
    store.remove([number])
    assert store.add(game(1)).game != number


@pytest.mark.parametrize("unknown", [99, 10**30])
def test_one_unknown_number_removes_nothing(store, unknown):
    number = store.add(game()).game
    with pytest.raises(NoSuchGameError):
        store.remove([number, unknown])
    assert store.games.numbers() == [number]


def test_an_export_is_a_collection_that_sgfmill_reads(store):
    name = "a ] b \\"
    store.add(game(1, white=name))
    store.add(game(0))
    trees = sgf_grammar.parse_sgf_collection("".join(store.export()).encode())
    names = [sgf_grammar.text_value(tree.sequence[0]["PW"][0]).decode() for tree in trees]
    assert names == ["Akira", name]
