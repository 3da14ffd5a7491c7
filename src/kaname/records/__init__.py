"""Game records. Reading route: text (decoding), sgf (the grammar), header (what values mean), record (the API)."""

from kaname.records.record import Record, load, parse

__all__ = ["Record", "load", "parse"]
