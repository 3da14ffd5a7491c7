"""From a record's bytes to text.

The encoding is the user's, else the record's own, else the detector's. A wrong one garbles names
and comments, so the moves are kept out of its reach.
"""

import codecs
import re
import string

import chardetng_py

from kaname.errors import KanameError, RecordError

# Programs name the standard, and write the characters of its common extension as well.
_EXTENSIONS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_MARKS = {
    "utf-8-sig": re.compile(rb"\xef\xbb\xbf"),
    "utf-16": re.compile(rb"\xff\xfe|\xfe\xff"),
    "utf-16-le": re.compile(rb"(?:.\0){4}", re.DOTALL),
    "utf-16-be": re.compile(rb"(?:\0.){4}", re.DOTALL),
}
_DECLARATION = re.compile(rb"CA\s*\[\s*([\w:.-]{1,40})\s*\]")
_EAST_ASIAN_CHARACTER = re.compile("[\u3000-\ud7ff]")  # three bytes that are seldom chance
# Printable ASCII, with the sequences that some codecs take for escapes.
_ASCII = string.printable.replace("\\", "\\u0041") + "\x1b(B"

# In Shift-JIS, GBK and Big5 a character's second byte can be `]` or `\`. So a wrong encoding can
# hide the bracket that ends a value, or reveal one inside it. What follows tells them apart.
_BRACKET_BEFORE_SYNTAX = re.compile(
    rb"""
    (?: (?<=[\x80-\xff]) | (?<=[\x80-\xff]\\) ) \]
    (?= [\s();]*+ [A-Z]{1,2} \[ [^\\\]]*+ \]    # a whole property, such as a move
      | [\s)]++ \Z )                            # or the end of the file
    """,
    re.VERBOSE,
)
_BRACKET_BEFORE_PROSE = re.compile(
    r"""
    (?: (?<=[^\0-\x7f]) | (?<=[^\0-\x7f]\\\\) ) \]
    (?! [\s();]*+ [A-Za-z]*+ \s*+ (?:\[|\Z)     # neither a property nor the end of the file
      | \s*+ \)++ [\0-\x7f] )                   # nor the end of a game
    """,
    re.VERBOSE | re.ASCII,
)


def check_encoding(name: str) -> str:
    """Python's name for an encoding, widened to its extension. Raises KanameError if it is none."""
    sample = "(;B[]"
    try:
        encoded = sample.encode(name)
        is_text = encoded.decode(name, "replace") == sample
        b"\xff".decode(name, "replace")  # a codec for host names, say, cannot skip a bad byte
    except (LookupError, ValueError):
        is_text = False
    if not is_text:
        raise KanameError(f"{name[:40]!r} is not a text encoding")
    standard = codecs.lookup(name).name
    return _EXTENSIONS.get(standard, standard)


def marked_encoding(data: bytes) -> str | None:
    """What the first bytes declare: by a byte order mark, or by being ASCII two bytes wide."""
    for encoding, mark in _MARKS.items():
        if mark.match(data):
            return encoding
    return None


def decode_sgf(data: bytes, encoding: str | None, warnings: list[str]) -> str:
    """SGF as text, with each value ending where its writer meant it to."""
    if encoding is None:
        encoding = _own_encoding(data)
        if encoding and not _is_valid(data, encoding):
            warnings.append(f"some characters are not valid {encoding.upper()} and were replaced")
    if encoding is None:
        encoding = _detected_encoding(data)
        warnings.append(f"the text encoding is not stated rightly; it was read as {encoding}")

    is_surely_right = encoding == "utf-8" and _is_valid(data, encoding)
    if is_surely_right or not _extends_ascii(encoding):
        return _decoded(data, encoding)
    pieces = _BRACKET_BEFORE_SYNTAX.split(data)
    texts = [_decoded(piece, encoding).removesuffix("\\") for piece in pieces]
    return _BRACKET_BEFORE_PROSE.sub(r"\\]", "]".join(texts))


def decode_lines(data: bytes, encoding: str | None, warnings: list[str]) -> list[str]:
    """The stripped lines of a GIB or NGF file, neither of which can declare an encoding."""
    if encoding is None and _is_utf8(data):
        encoding = "utf-8"
        if not _is_valid(data, encoding):
            warnings.append("some characters are not valid UTF-8 and were replaced")
    if encoding is None:
        encoding = _detected_encoding(data)
        warnings.append(f"the text encoding is not stated; it was read as {encoding}")

    lines = []
    for line in data.splitlines():
        # Moves are ASCII, so no encoding gets to touch them.
        text = line.decode() if line.isascii() else _decoded(line, encoding)
        lines.append(text.strip().lstrip("\ufeff"))
    return lines


def _own_encoding(data: bytes) -> str | None:
    """What an SGF file says of itself. UTF-8 shows in the bytes, which count for more than CA."""
    if _is_utf8(data):
        return "utf-8"
    declared = _declared_encoding(data)
    return None if declared == "utf-8" else declared


def _is_utf8(data: bytes) -> bool:
    """Wholly, or but for a few bytes. The detector allows none, and many Fox records have some."""
    if _is_valid(data, "utf-8"):
        return True
    text = data.decode("utf-8", "replace")
    whole_characters = sum(1 for _ in _EAST_ASIAN_CHARACTER.finditer(text))
    return whole_characters > text.count("\N{REPLACEMENT CHARACTER}")


def _declared_encoding(data: bytes) -> str | None:
    """The value of CA, unless the file that says so could not have been written in it."""
    declaration = _DECLARATION.search(data)
    if not declaration:
        return None
    try:
        encoding = check_encoding(declaration[1].decode())
    except KanameError:
        return None
    return encoding if _extends_ascii(encoding) else None


def _detected_encoding(data: bytes) -> str:
    return check_encoding(chardetng_py.detect(data))


def _extends_ascii(encoding: str) -> bool:
    return _ASCII.encode().decode(encoding, "replace") == _ASCII


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding, "replace")
    except RuntimeError:  # Python's iso2022_jp_2 fails so on some escapes
        raise RecordError(f"the text cannot be read as {encoding}") from None


def _is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True
