"""What the values in a record's root mean. Whatever is assumed is added to `warnings`."""

import math
import re
import unicodedata

from kaname.errors import KanameError, RecordError
from kaname.games.go import Rules
from kaname.games.points import check_size
from kaname.records.sgf import Node

_SIZE = re.compile(r"(?P<width>[0-9]{1,4})(?:\s*[:xX]\s*(?P<height>[0-9]{1,4}))?")
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,6}(?:[.,][0-9]*)?|[.,][0-9]+)")
_LONGEST_NUMBER = 60
_VULGAR_FRACTION = re.compile("([¼½¾])")
_ASCII_NUMERALS = str.maketrans(
    "\N{IDEOGRAPHIC NUMBER ZERO}一二两三四五六七八九\N{FRACTION SLASH}\N{MINUS SIGN}",
    "01223456789/-",
)

_CHINESE_FRACTION = re.compile("([0-9])分之([0-9])")  # the denominator comes first
_FRACTION = re.compile(r"([13])\s*/\s*([24])")
_HALF = re.compile("半|반")
_NO_KOMI = re.compile("none|no komi|なし|無し|无|無|없음")
_IN_STONES = "子"
_REVERSE_KOMI = "逆"
_POINTS_A_STONE = 2

_FOX_PROGRAMS = ("foxwq", "YuanYu")
_FOX_ALIAS = "GNU Go:3.8"  # which the real GNU Go writes too
_LARGEST_PLAIN_KOMI = 150
_SMALLEST_FOX_HUNDREDTHS = 25
_FOX_SEVEN = 350  # three and a half stones, with no quarter to give it away
_AREA_KOMIS = (7.0, 7.5, 8.0)


def board_size(root: Node) -> tuple[int, int]:
    """Width and height. Raises KanameError for another game, or a size that cannot be played."""
    if root.text("GM") not in ("", "1"):
        raise RecordError(f"GM[{root.text('GM')[:12]}] is another game than Go")
    size = _SIZE.fullmatch(root.text("SZ") or "19")
    if not size:
        raise RecordError(f"SZ[{root.text('SZ')[:12]}] is not a board size")
    width = int(size["width"])
    height = int(size["height"] or size["width"])
    check_size(width, height)
    return width, height


def stated_handicap(root: Node) -> int:
    """The number of stones in HA, or 0. A handicap of one places none."""
    digits = re.search(r"[0-9]{1,3}", _with_ascii_numerals(root.text("HA")))
    stones = int(digits[0]) if digits else 0
    return stones if stones > 1 else 0


def stated_komi(root: Node, handicap: int, warnings: list[str]) -> float | None:
    """In points, however it is written. None if the record gives none that can be believed."""
    text = root.text("KM") or root.text("KO")
    komi = _written_komi(text)
    if komi is None:
        return None

    programs = " ".join(root.properties.get("AP", []))
    is_from_fox = any(program in programs for program in _FOX_PROGRAMS)
    is_even_game = not handicap and root.text("HA") != "1"
    if komi == 0 and is_from_fox and is_even_game:
        return None

    komi = _in_points(komi, may_be_from_fox=is_from_fox or _FOX_ALIAS in programs)
    if abs(komi) > _LARGEST_PLAIN_KOMI:
        return None
    is_as_written = _NUMBER.fullmatch(text) and _decimal(text) == komi
    if not is_as_written:
        warnings.append(f"the komi {text[:20]!r} was read as {komi:g}")
    return komi


def rules(root: Node, komi: float | None, warnings: list[str]) -> Rules:
    """The rules that RU names, or else the likeliest for this komi."""
    stated = root.text("RU")
    try:
        nearest, left_out = Rules.nearest(stated)
    except KanameError:
        return _assumed_rules(stated, komi, warnings)
    if left_out:
        warnings.append(f"{left_out} is not supported; the rules were read as {nearest.name}")
    return nearest


def _assumed_rules(stated: str, komi: float | None, warnings: list[str]) -> Rules:
    assumed = Rules.named("chinese" if komi in _AREA_KOMIS else "japanese")
    problem = f"the rules {stated[:30]!r} are unknown" if stated else "the record gives no rules"
    warnings.append(f"{problem}; {assumed.name.title()} rules were assumed")
    return assumed


def _in_points(komi: float, *, may_be_from_fox: bool) -> float:
    """Servers write komi in hundredths, in Chinese stones, or in hundredths of those."""
    is_in_hundredths = abs(komi) > _LARGEST_PLAIN_KOMI or (
        may_be_from_fox and abs(komi) >= _SMALLEST_FOX_HUNDREDTHS
    )
    if komi == _FOX_SEVEN:
        return 7.0
    if is_in_hundredths:
        komi /= 100
    ends_in_a_quarter = komi % 0.5 == 0.25
    return komi * _POINTS_A_STONE if ends_in_a_quarter else komi


def _written_komi(text: str) -> float | None:
    """Such as 6.5, 6,5, 6 1/2, 6目半, 6집반 or 3又3/4子."""
    text = _CHINESE_FRACTION.sub(r" \2/\1", _with_ascii_numerals(text))
    fraction = _FRACTION.search(text)
    if fraction:
        whole = _NUMBER.search(text[: fraction.start()])
        part = int(fraction[1]) / int(fraction[2])
    else:
        whole = _NUMBER.search(text)
        part = 0.5 if _HALF.search(text) else 0.0
    if not whole and not part:
        return 0.0 if _NO_KOMI.fullmatch(text.lower()) else None

    komi = _decimal(whole[0]) if whole else 0.0
    is_reversed = _REVERSE_KOMI in text and komi > 0
    komi += math.copysign(part, komi)
    if _IN_STONES in text:
        komi *= _POINTS_A_STONE
    return -komi if is_reversed else komi


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _with_ascii_numerals(text: str) -> str:
    """With wide and East Asian numerals as digits, and 5½ as 5 1/2."""
    spaced = _VULGAR_FRACTION.sub(r" \1", text[:_LONGEST_NUMBER])
    return unicodedata.normalize("NFKC", spaced).translate(_ASCII_NUMERALS)
