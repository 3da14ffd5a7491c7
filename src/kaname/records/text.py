"""From bytes to text. This comes before parsing: a Shift-JIS, GBK or Big5 character can end in `\\` or `]`."""

import codecs
import re
from contextlib import suppress

_DECLARED = re.compile(rb"CA\s*\[\s*([\w:.-]{1,40})\s*\]")
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}
_LIKELY = ["gb18030", "cp932", "cp949", "cp950", "euc_jp", "cp1252", "cp1251"]
_THREE_BYTE_CHARACTER = re.compile("[\u3000-\ud7ff]")
_BOMS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def _declared(data: bytes) -> str | None:
    with suppress(LookupError, UnicodeError):
        if found := _DECLARED.search(data):
            name = codecs.lookup(found[1].decode()).name
            if b"(;B[]".decode(name) == "(;B[]":
                return _WIDER.get(name, name)
    return None


def _guess(data: bytes) -> str | None:
    import charset_normalizer

    runs = [run.rpartition(b"]")[0] for run in data.split(b"[") if not run.isascii()]
    best = charset_normalizer.from_bytes(b" ".join(runs)[:20_000], cp_isolation=_LIKELY).best()
    return best.encoding if best else None


def decode(data: bytes, warnings: list[str]) -> str:
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    declared = _declared(data)
    # Other encodings are almost never valid UTF-8 by chance, whatever the file declares.
    for candidate in filter(None, ("utf-8", declared)):
        with suppress(UnicodeError):
            return data.decode(candidate)
    patched = data.decode("utf-8", "replace")
    if 2 * len(_THREE_BYTE_CHARACTER.findall(patched)) >= patched.count("\ufffd"):
        warnings.append("some characters are not valid UTF-8 and were replaced")
        return patched
    encoding = _guess(data) or declared or "cp1252"
    warnings.append(f"the text encoding is not stated rightly; it was read as {encoding}")
    return data.decode(encoding, "replace")
