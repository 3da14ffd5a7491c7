"""From bytes to text. This comes before parsing: a Shift-JIS, GBK or Big5 character can end in `\\` or `]`."""

import codecs
import math
import re
from contextlib import suppress

from kaname.errors import KanameError

_DECLARED = re.compile(rb"CA\s*\[\s*([\w:.-]{1,40})\s*\]")
_WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_THREE_BYTE_CHARACTER = re.compile("[\u3000-\ud7ff]")
_BOMS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_SAMPLE = 20_000

# A record often has only two names to judge by, too few for a general detector. So each encoding is scored by how
# usual its reading's characters are: (first code, last code, how many characters, their share of ordinary text).
_USUAL = {
    "gb18030": [
        (0xB0A1, 0xD7F9, 3755, 0.9),
        (0xA1A1, 0xA3FE, 280, 0.06),
        (0xD8A1, 0xF7FE, 3008, 0.02),
    ],
    "cp950": [
        (0xA440, 0xC67E, 5401, 0.9),
        (0xA140, 0xA3BF, 400, 0.06),
        (0xC940, 0xF9D5, 7652, 0.01),
    ],
    "cp949": [
        (0xB0A1, 0xC8FE, 2350, 0.5),
        (0xA1A1, 0xA3FE, 280, 0.06),
        (0xCAA1, 0xFDFE, 4888, 0.01),
    ],
    "cp932": [
        (0x889F, 0x9872, 2965, 0.55),
        (0x8140, 0x8396, 380, 0.4),
        (0x989F, 0xEAA4, 3390, 0.01),
    ],
    "euc_jp": [
        (0xB0A1, 0xCFD3, 2965, 0.3),
        (0xA1A1, 0xA5F6, 380, 0.3),
        (0xD0A1, 0xF4A6, 3390, 0.01),
    ],
}
# Common in players' names, ranks and results.
_IN_RECORDS = {
    "gb18030": "段级黑白胜中盘棋手方赛届杯围王李张刘陈杨周古常柯朴金申",
    "cp950": "段級黑白勝中盤棋手方賽屆盃圍王李張劉陳楊周林許黃",
    "cp949": "단급흑백승불계집반기국대전배김이박최정조강신서유호현진준세창환훈영민지수동성원가나다",
    **dict.fromkeys(
        ("cp932", "euc_jp"), "段級黒白勝目半中押本因坊名人棋聖戦局期山田井藤高川林村小大木一郎子の"
    ),
}
_FAMILIAR, _STRANGE = 0.01, 1e-7
_WORD = re.compile(
    rb"[A-Za-z][\xc0-\xff]{1,2}[a-z]|[\[ ][\xc0-\xdf][a-z]{2}|[a-z]{2}[\xe0-\xff][ ,.\]]"
)
_CYRILLIC_WORD = re.compile(rb"(?<![\x80-\xff])[\xc0-\xff][\xe0-\xff]{2,}(?![\x80-\xff])")


def check_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        if "(;B[]".encode(name).decode(name) == "(;B[]":
            return _WIDER.get(codecs.lookup(name).name, codecs.lookup(name).name)
    raise KanameError(f"{name[:40]!r} is not a text encoding")


def _declared(data: bytes) -> str | None:
    with suppress(KanameError, UnicodeError):
        if (found := _DECLARED.search(data)) and b"(;B[]".decode(
            name := check_encoding(found[1].decode())
        ) == "(;B[]":
            return name
    return None


def _likelihood(sample: bytes, encoding: str) -> float:
    """In nats."""
    ranges, familiar, total = _USUAL[encoding], _IN_RECORDS[encoding], 0.0
    for character in re.findall("[^\0-\x7f]", sample.decode(encoding, "replace")):
        code = int.from_bytes(character.encode(encoding, "replace"))
        if encoding in ("gb18030", "cp949") and code % 256 < 0xA1:
            code = 0  # in the extensions, which interleave with the ranges
        usual = next(
            (share / count for first, last, count, share in ranges if first <= code <= last),
            _STRANGE,
        )
        total += math.log(_FAMILIAR if character in familiar else usual) - 10 * (
            character == "\ufffd"
        )
    return total


def _from_first_accent(data: bytes) -> bytes:
    start = max(found.start() - 100, 0) if (found := re.search(rb"[\x80-\xff]", data)) else 0
    return data[start : start + 10 * _SAMPLE]


def _guess(data: bytes, declared: str | None) -> str:
    sample = b"\n".join(
        line for line in _from_first_accent(data).splitlines() if not line.isascii()
    )[:_SAMPLE]
    high = len(re.findall(rb"[\x80-\xff]", sample))
    accented, cyrillic = (
        sum(len(re.findall(rb"[\x80-\xff]", word)) for word in each.findall(sample))
        for each in (_WORD, _CYRILLIC_WORD)
    )
    scores = {name: _likelihood(sample, name) + 6 * (name == declared) for name in _USUAL}
    best = max(scores, key=scores.__getitem__)
    if 2 * max(accented, cyrillic) <= high and scores[best] > -9 * high:
        return best
    if (
        declared
        and declared not in (*_USUAL, "utf-8", "ascii")
        and (declared != "iso8859-1" or 2 * cyrillic <= high)
    ):
        return declared
    if 2 * accented > high:
        return "cp1252"
    import charset_normalizer

    found = charset_normalizer.from_bytes(
        sample, cp_isolation=["cp1251", "koi8_r", "cp1252"]
    ).best()
    return "cp1251" if 2 * cyrillic > high else found.encoding if found else "cp1252"


def decode(data: bytes, warnings: list[str], encoding: str | None = None) -> str:
    """`encoding` overrules what the file says and what it looks like."""
    marked = (name for mark, name in _BOMS.items() if data.startswith(mark))
    wide = (
        "utf-16-le" if data[1:8:2] == bytes(4) else "utf-16-be" if data[:8:2] == bytes(4) else None
    )
    if encoding := encoding or next(marked, wide):
        return data.decode(encoding, "replace")
    with suppress(
        UnicodeError
    ):  # other encodings are almost never valid UTF-8 by chance, whatever the file declares
        return data.decode()
    declared, patched = _declared(data), _from_first_accent(data).decode("utf-8", "replace")
    whole, broken = len(_THREE_BYTE_CHARACTER.findall(patched)), patched.count("\ufffd")
    if whole >= (broken / 2 if declared == "utf-8" else broken + 1):
        warnings.append("some characters are not valid UTF-8 and were replaced")
        return data.decode("utf-8", "replace")
    if (encoding := _guess(data, declared)) != declared:
        warnings.append(f"the text encoding is not stated rightly; it was read as {encoding}")
    return data.decode(encoding, "replace")
