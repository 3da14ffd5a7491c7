"""What the values in a record's root mean. Whatever is assumed is added to `warnings`."""

import math
import re
import unicodedata

from kaname.errors import KanameError, RecordError
from kaname.games.go import Rules
from kaname.games.points import check_size
from kaname.records.sgf import Node

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,6}(?:[.,][0-9]*)?|[.,][0-9]+)")
_FOX_PROGRAMS = ("foxwq", "YuanYu")
_LARGEST_PLAIN_KOMI = 150


def board_size(root: Node) -> tuple[int, int]:
    if root.text("GM") not in ("", "1"):
        raise RecordError(f"GM[{root.text('GM')[:12]}] is another game than Go")
    found = re.fullmatch(r"([0-9]{1,4})(?:\s*[:xX]\s*([0-9]{1,4}))?", root.text("SZ") or "19")
    if not found:
        raise RecordError(f"SZ[{root.text('SZ')[:12]}] is not a board size")
    width, height = int(found[1]), int(found[2] or found[1])
    check_size(width, height)
    return width, height


def _plain(text: str) -> str:
    """With wide and East Asian numerals as ASCII digits, and a vulgar fraction set apart."""
    text = unicodedata.normalize("NFKC", re.sub("([\u00bc-\u00be])", r" \1", text[:60]))
    return text.translate(str.maketrans("\u3007一二两三四五六七八九\u2044\u2212", "01223456789/-"))


def stated_handicap(root: Node) -> int:
    found = re.search(r"[0-9]{1,3}", _plain(root.text("HA")))
    return int(found[0]) if found and int(found[0]) > 1 else 0


def _written_komi(text: str) -> float | None:
    """Such as 6.5, 6,5, 6 1/2, 6目半, 6집반 or 3又3/4子."""
    text = re.sub("([0-9])分之([0-9])", r" \2/\1", _plain(text))
    fraction = re.search(r"([13])\s*/\s*([24])", text)
    whole = _NUMBER.search(text[: fraction.start()] if fraction else text)
    part = int(fraction[1]) / int(fraction[2]) if fraction else 0.5 * bool(re.search("半|반", text))
    if not (whole or part):
        return 0.0 if re.fullmatch("none|no komi|なし|無し|无|無|없음", text.lower()) else None
    komi = float(whole[0].replace(",", ".")) if whole else 0.0
    return (
        (komi + math.copysign(part, komi))
        * (2 if "子" in text else 1)
        * (-1 if "逆" in text and komi > 0 else 1)
    )


def stated_komi(root: Node, handicap: int, warnings: list[str]) -> float | None:
    text, programs = root.text("KM") or root.text("KO"), " ".join(root.properties.get("AP", []))
    komi, from_fox = _written_komi(text), any(program in programs for program in _FOX_PROGRAMS)
    if komi is None or (komi == 0 and from_fox and not handicap and root.text("HA") != "1"):
        return None
    if abs(komi) > _LARGEST_PLAIN_KOMI or (
        (from_fox or "GNU Go:3.8" in programs) and abs(komi) >= 25
    ):
        komi = 7.0 if komi == 350 else komi / 100
    if komi % 0.5 == 0.25:  # in Chinese stones, each worth two points
        komi *= 2
    if abs(komi) > _LARGEST_PLAIN_KOMI:
        return None
    if not (_NUMBER.fullmatch(text) and float(text.replace(",", ".")) == komi):
        warnings.append(f"the komi {text[:20]!r} was read as {komi:g}")
    return komi


def rules(root: Node, komi: float | None, warnings: list[str]) -> Rules:
    stated = root.text("RU")
    try:
        return Rules.named(stated)
    except KanameError:
        counted_by_area = komi in (7.0, 7.5, 8.0) or stated.lower() in ("ing", "goe")
        assumed = Rules.named("chinese" if counted_by_area else "japanese")
        problem = (
            f"the rules {stated[:30]!r} are unknown" if stated else "the record gives no rules"
        )
        warnings.append(f"{problem}; {assumed.name.title()} rules were assumed")
        return assumed
