"""What the values in a record's root mean. Whatever is assumed is added to `warnings`."""

import re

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


def stated_handicap(root: Node) -> int:
    found = re.match(r"[0-9]{1,3}", root.text("HA"))
    return int(found[0]) if found and int(found[0]) > 1 else 0


def stated_komi(root: Node, handicap: int) -> float | None:
    found = _NUMBER.match(root.text("KM") or root.text("KO"))
    if not found:
        return None
    komi, programs = float(found[0].replace(",", ".")), " ".join(root.properties.get("AP", []))
    from_fox = any(program in programs for program in _FOX_PROGRAMS)
    if komi == 0 and from_fox and not handicap and root.text("HA") != "1":
        return None
    if abs(komi) > _LARGEST_PLAIN_KOMI or ((from_fox or "GNU Go:3.8" in programs) and abs(komi) >= 25):
        komi /= 100
        if komi == 3.5:
            return 7.0
    if komi % 0.5 == 0.25:  # in Chinese stones, each worth two points
        komi *= 2
    return komi if abs(komi) <= _LARGEST_PLAIN_KOMI else None


def rules(root: Node, komi: float | None, warnings: list[str]) -> Rules:
    stated = root.text("RU")
    try:
        return Rules.named(stated)
    except KanameError:
        counted_by_area = komi in (7.0, 7.5, 8.0) or stated.lower() in ("ing", "goe")
        assumed = Rules.named("chinese" if counted_by_area else "japanese")
        problem = f"the rules {stated[:30]!r} are unknown" if stated else "the record gives no rules"
        warnings.append(f"{problem}; {assumed.name.title()} rules were assumed")
        return assumed
