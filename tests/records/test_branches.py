"""Games that are not on their file's main line."""

import pytest
from sgfmill import sgf

from kaname import RecordError, load, parse

HEADER = "SZ[9]KM[7]RU[AGA]"
TREE = f"(;{HEADER};B[aa](;W[bb](;B[cc])(;B[dd]C[note]))(;W[ee](;B[ff])(;B[gg];W[hh])))"
LINES = ["aa bb cc", "aa bb dd", "aa ee ff", "aa ee gg hh"]


def lines_in_sgfmill(text):
    """Every line of play from the root to an end, the main line first."""

    def lines_from(node):
        own = [node.get_raw(name).decode() for name in "BW" if node.has_property(name)]
        return [own + line for child in node for line in lines_from(child)] or [own]

    return [" ".join(line) for line in lines_from(sgf.Sgf_game.from_string(text).get_root())]


def forked(*, shared, main, other):
    """A game of passes: so many before a fork, and so many on each side of it."""
    return f"(;{HEADER}{';B[]' * shared}({';W[]' * main})({';W[]' * other}))"


@pytest.mark.parametrize(("number", "line"), list(enumerate(LINES, 1)))
def test_branches_are_numbered_in_the_order_of_the_file(number, line):
    names = ["abcdefghi"[move % 9] * 2 for _, move in parse(TREE, branch=number).moves]
    assert names == line.split()


@pytest.mark.parametrize(("number", "line"), list(enumerate(LINES, 1)))
def test_a_saved_branch_is_the_main_line_and_no_other_is_lost(number, line):
    saved = parse(TREE, branch=number).to_sgf()
    assert lines_in_sgfmill(saved)[0] == line
    assert sorted(lines_in_sgfmill(saved)) == LINES
    assert "C[note]" in saved


def test_the_nodes_of_a_branchs_moves_are_found_in_a_copy(tmp_path):
    (tmp_path / "game.sgf").write_text(TREE)
    record = load(tmp_path / "game.sgf", branch=4)
    pairs = record.move_nodes(record.tree.copy())
    assert [node.text("B") or node.text("W") for _, node in pairs] == LINES[3].split()


@pytest.mark.parametrize("number", [-1, 0, 5])
def test_a_branch_that_is_not_there_is_refused(number):
    with pytest.raises(RecordError, match=f"there is no branch {number}; the game has 4"):
        parse(TREE, branch=number)


@pytest.mark.parametrize(("shared", "other"), [(1, 8), (100, 60)])
def test_a_stub_gets_a_warning_that_names_the_game(shared, other):
    text = forked(shared=shared, main=1, other=other)
    assert parse(text).warnings == [
        f"the main line stops at move {shared + 1}, but another branch has {shared + other} "
        "moves; --branch 2 reads that one"
    ]
    assert len(parse(text, branch=2).moves) == shared + other


@pytest.mark.parametrize("number", [1, 2])
def test_whoever_chose_a_branch_is_not_warned(number):
    assert parse(forked(shared=1, main=1, other=50), branch=number).warnings == []


@pytest.mark.parametrize(("shared", "main", "other"), [(150, 1, 20), (0, 1, 3), (10, 90, 90)])
def test_an_ordinary_variation_gets_no_warning(shared, main, other):
    assert parse(forked(shared=shared, main=main, other=other)).warnings == []


def test_a_branch_is_found_however_deep_it_lies():
    text = f"(;{HEADER}" + "(;B[aa])(;B[]" * 3000 + ")" * 3001
    assert len(parse(text, branch=3001).moves) == 3000
