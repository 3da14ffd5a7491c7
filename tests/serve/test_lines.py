"""Reading a client's input."""

import io

from kaname.serve.lines import MAX_LINE, Inbox


def test_lines_come_in_order_and_then_the_end():
    inbox = Inbox(io.BytesIO(b"\xef\xbb\xbfname\nquit"))
    assert [inbox.take() for _ in range(3)] == ["name\n", "quit", None]


def test_an_overlong_line_stays_overlong_and_spares_the_next():
    three_byte_characters = "碁" * MAX_LINE
    inbox = Inbox(io.BytesIO(f"{three_byte_characters}\nname\n".encode()))
    assert len(inbox.take()) == MAX_LINE + 1
    assert inbox.take() == "name\n"
