"""Putting statements into words."""

import inspect
import string

import pytest

from kaname.explain import statements as st
from kaname.explain import wording
from kaname.explain.sentences import paragraph, phrase

STATEMENTS = [
    kind
    for _, kind in inspect.getmembers(st, inspect.isclass)
    if issubclass(kind, st.Statement) and kind is not st.Statement
]


@pytest.mark.parametrize("kind", STATEMENTS)
def test_a_statements_template_has_a_blank_for_each_field(kind):
    parts = string.Formatter().parse(wording.TEMPLATES[kind])
    blanks = {name for _, name, _, _ in parts if name is not None}
    assert blanks == set(kind.__struct_fields__)


def test_every_side_and_region_has_a_name():
    assert set(wording.NAMES) == {*st.Side, *st.Owner, *st.MoveKind, *st.Region}


def test_a_list_has_commas_and_ends_with_and():
    deed = st.Captures([st.Stone("A1"), st.Stone("B2"), st.Stone("C3")])
    assert phrase(deed) == "captures the stone at A1, the stone at B2 and the stone at C3"


def test_numbers_are_spelled_up_to_ten():
    assert phrase(st.Stones(10, "A1")) == "the ten stones at A1"
    assert phrase(st.Stones(11, "A1")) == "the 11 stones at A1"


def test_each_sentence_begins_with_a_capital():
    statements = [st.PromptedBy(st.Passing(), [st.Stone("A1")]), st.TurnsTheGame()]
    assert paragraph(statements) == (
        "Passing is prompted most by the stone at A1. This is the turning point of the game."
    )


def test_a_translation_needs_only_other_templates(monkeypatch):
    monkeypatch.setitem(wording.TEMPLATES, st.Does, "{move}: {deeds}.")
    monkeypatch.setitem(wording.TEMPLATES, st.Captures, "{chains} wird geschlagen")
    monkeypatch.setitem(wording.TEMPLATES, st.Stone, "der Stein auf {point}")
    statement = st.Does("D3", [st.Captures([st.Stone("C3")])])
    assert paragraph([statement]) == "D3: der Stein auf C3 wird geschlagen."
