"""Splitting a program's command line, on any platform."""

import pytest

from kaname import KanameError
from kaname.arena.command_line import command_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r'"C:\Program Files\katago.exe" gtp', [r"C:\Program Files\katago.exe", "gtp"]),
        (r"'C:\Program Files\katago.exe' gtp", [r"C:\Program Files\katago.exe", "gtp"]),
        (r"C:\Users\O'Neil\go.exe -l O'Neil", [r"C:\Users\O'Neil\go.exe", "-l", "O'Neil"]),
        (r'go --model="D:\my nets\a.gz"', ["go", r"--model=D:\my nets\a.gz"]),
        (r'\\server\go.exe "C:\logs\" "" #1', [r"\\server\go.exe", "C:\\logs\\", "", "#1"]),
        ("  ", [""]),
    ],
)
def test_on_windows_quotes_come_off_and_backslashes_stay(text, words):
    assert command_words(text, windows=True) == words


def test_elsewhere_a_backslash_escapes():
    assert command_words(r"my\ engine 'a b'", windows=False) == ["my engine", "a b"]


@pytest.mark.parametrize("windows", [True, False])
def test_an_unclosed_quote_is_refused(windows):
    with pytest.raises(KanameError, match="no closing quotation"):
        command_words('"my engine gtp', windows=windows)
