"""Game records: SGF, Tygem's GIB and WBaduk's NGF, and Block Go's own file.

Reading route: record (what a caller gets), reading (the steps from bytes to that), then the steps:
text (decoding), sgf, gib and ngf (from text to a tree), header and interpret (what a tree means).
collection finds records in folders and archives, and block_record stands alone.
"""

from kaname.records.reading import load, parse
from kaname.records.record import Record

__all__ = ["Record", "load", "parse"]
