"""Telling Kaname's sentences in an SGF comment from those that a person wrote beside them.

A note is a paragraph that opens with Kaname's signature. Within it, only sentences that fit one of
`wording`'s templates are Kaname's, so a remark typed into the middle of a note is kept.
"""

import functools
import re
import string
from collections.abc import Iterable, Mapping
from typing import get_args

from kaname.explain import statements as st
from kaname.explain import wording
from kaname.explain.reasons import words
from kaname.review import former_words

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?%?"
_POINT = r"[A-T][0-9]{1,2}|pass"
_WORD = r"\S{1,200}"
_FILE_NAME = r".{1,255}?"


def _any_of(patterns: Iterable[str]) -> str:
    return "(?:" + "|".join(patterns) + ")"


def _pattern(template: str, blanks: Mapping[str, str]) -> str:
    """What `template` can become, if each of its blanks matches the pattern of its name."""
    pieces = []
    for literal, name, _, _ in string.Formatter().parse(template):
        pieces.append(re.escape(literal))
        if name is not None:
            pieces.append(f"(?:{blanks[name]})")
    return "".join(pieces)


def _said(kinds: Iterable[type[st.Statement]], blanks: Mapping[str, str]) -> str:
    return _any_of(_pattern(wording.TEMPLATES[kind], blanks) for kind in kinds)


def _list_of(item: str) -> str:
    others = f"{item}(?:{re.escape(wording.LIST_SEPARATOR)}{item})*"
    return _any_of([_pattern(wording.LIST_ENDING, {"others": others, "last": item}), item])


def _filled(templates: Iterable[str], blanks: Mapping[str, str]) -> str:
    return _any_of(_pattern(template, blanks) for template in templates)


def _blanks() -> dict[str, str]:
    """A pattern for each blank of the templates. The later ones are made of the earlier."""
    blanks = dict.fromkeys(["winrate", "komi", "number"], _NUMBER)
    blanks["points"] = _any_of(
        [_filled([wording.POINTS], {"count": _NUMBER}), wording.ONE_POINT, _NUMBER]
    )
    blanks["numbers"] = _list_of(_NUMBER)
    blanks |= dict.fromkeys(["point", "best", "obvious", "reply"], _POINT)
    blanks["places"] = _list_of(_any_of([_POINT]))
    names = _any_of(map(re.escape, [*wording.NAMES.values(), *former_words.REGIONS]))
    blanks |= dict.fromkeys(["side", "mover", "owner", "mine", "theirs", "kind"], names)
    blanks["region"] = _any_of([names, words.THERE])
    blanks["rules"] = _WORD
    blanks["network"] = _FILE_NAME
    blanks["count"] = _any_of([_NUMBER, *wording.NUMBERS])
    blanks["other"] = _any_of([_said([st.Passing, st.APass], blanks), _POINT])
    blanks["move"] = _any_of([_said([st.NamedMove, st.MoveAgain], blanks), blanks["other"]])
    blanks["after"] = _filled([words.AFTER, words.AFTER_A_PASS, words.AFTER_YOUR_PASS], blanks)
    blanks["it"] = _any_of([words.IT, words.THEM])
    blanks["rest"] = _said(get_args(st.Subject), blanks)
    blanks["group"] = _any_of([blanks["rest"], blanks["it"]])
    blanks["chain"] = _said(get_args(st.Chain), blanks)
    blanks["chains"] = _list_of(blanks["chain"])
    deeds = [wording.TEMPLATES[kind] for kind in get_args(st.Deed)]
    blanks["deed"] = _filled([*deeds, *former_words.DEEDS], blanks)
    blanks["deeds"] = _list_of(blanks["deed"])
    result = _any_of([blanks["deeds"], _filled(former_words.LOSSES, blanks)])
    reply = _filled(former_words.REPLIES, blanks | {"consequence": result})
    blanks["consequence"] = _any_of([reply, result])
    return blanks


_BLANKS = _blanks()
_SENTENCE_TEMPLATES = [
    *(template for template in wording.TEMPLATES.values() if template.endswith(".")),
    *(sentence.value for sentence in words.Say),
    *former_words.SENTENCES,
    *former_words.LEGENDS.values(),
    wording.TRIANGLES,
    wording.SQUARES,
    wording.CIRCLES,
    wording.PUNISHMENT,
    wording.JUDGED_BY,
    wording.UNKNOWN_SCORER,
    wording.UNKNOWN_EXPLAINER,
]
_SENTENCE = _filled(_SENTENCE_TEMPLATES, _BLANKS)
_SIGNATURE = _pattern(wording.SIGNED, {"text": ""})

_SIGNED = re.compile(_SIGNATURE)
_CREDIT = re.compile(f"^{_pattern(wording.REVIEWED_BY, _BLANKS)}", re.MULTILINE)
_STANDING = re.compile(f"^{_SIGNATURE}{_said([st.Leads], _BLANKS)}", re.MULTILINE)
_LOSS = re.compile(f"^{_said([st.Loses], _BLANKS)}", re.MULTILINE)
_FIND = re.compile(f"^{_said([st.IsAFind], _BLANKS)}", re.MULTILINE)


def has_credit(comment: str) -> bool:
    """Does it say that Kaname reviewed the game, as the root's comment does?"""
    return _CREDIT.search(comment) is not None


def has_standing(comment: str) -> bool:
    """Does Kaname say there who leads, as it does after each move of the game?"""
    return _STANDING.search(comment) is not None


def has_mistake(comment: str) -> bool:
    """Does Kaname say there what the move lost?"""
    return has_standing(comment) and _LOSS.search(comment) is not None


def has_find(comment: str) -> bool:
    """Does Kaname say there that the move is a good find?"""
    return has_standing(comment) and _FIND.search(comment) is not None


def has_explanation(comment: str) -> bool:
    """Has it a note of the kind that opens one of Kaname's variations?"""
    is_signed = any(_after_opening(line) is not None for line in comment.split("\n"))
    return is_signed and not has_standing(comment) and not has_credit(comment)


def without_notes(comment: str) -> str:
    """What is left of a comment when Kaname's sentences are taken out."""
    kept: list[str] = []
    is_in_note = False
    lines = comment.split("\n")
    for line in lines:
        rest = _after_opening(line)
        if rest is not None:
            is_in_note = True
            if not rest and kept and not kept[-1].strip():
                kept.pop()  # the blank line that set the note apart
        elif is_in_note and line.strip():
            rest = _after_sentences(line)
        else:
            is_in_note = False
            kept.append(line)
        if rest:
            kept.append(rest)
    text = "\n".join(kept)
    opens_with_note = _after_opening(lines[0]) is not None
    return text.lstrip("\r\n") if opens_with_note else text


def _after_opening(line: str) -> str | None:
    """What a person added to the first line of a note. None if the line opens no note."""
    credit = _CREDIT.match(line)
    if credit:
        return line[credit.end() :].strip()
    signature = _SIGNED.match(line)
    if not signature:
        return None
    text = line[signature.end() :].strip()
    rest = _after_sentences(text)
    return None if rest == text else rest


@functools.cache
def _sentences() -> re.Pattern[str]:
    """Made only when a note turns up, as it is slow to compile. Capitals may differ."""
    return re.compile(f"^(?:{_SENTENCE} ?)*", re.IGNORECASE)


def _after_sentences(line: str) -> str:
    return _sentences().sub("", line, count=1).rstrip("\r")
