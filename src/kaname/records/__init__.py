"""Game records. Reading route: text (decoding), sgf and servers (the grammars), header (what values mean),
reading (from those to a record), record (the API)."""

from kaname.records.reading import load, parse
from kaname.records.record import Record

__all__ = ["Record", "load", "parse"]
