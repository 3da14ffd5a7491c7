"""Starting and stopping the commands that serve another program."""

import json
import os
import subprocess

import pytest

from support import KANAME, kaname
from support.analysis import QUERY

FIRST_LINES = {"gtp": "name\n", "analysis": json.dumps(QUERY) + "\n"}
each_command = pytest.mark.parametrize("command", FIRST_LINES)
posix_only = pytest.mark.skipif(os.name != "posix", reason="closes a descriptor of a child")


def complaints(done):
    progress = ("Start", "Compiling", "Tuning")
    return [line for line in done.stderr.splitlines() if not line.startswith(progress)]


@posix_only
@each_command
@pytest.mark.parametrize("descriptor", [0, 1], ids=["input", "output"])
def test_a_closed_stream_ends_it_quietly(command, descriptor):
    done = kaname(command, input=FIRST_LINES[command], preexec_fn=lambda: os.close(descriptor))
    assert complaints(done) == []


@posix_only
def test_with_no_standard_error_nothing_strays_among_the_answers():
    done = kaname("analysis", input=FIRST_LINES["analysis"], preexec_fn=lambda: os.close(2))
    assert json.loads(done.stdout)["moveInfos"]


@each_command
def test_input_that_cannot_be_read_has_ended(command, tmp_path):
    with (tmp_path / "only-for-writing").open("w") as unreadable:
        assert kaname(command, stdin=unreadable).stdout == ""


@each_command
def test_a_client_that_has_gone_ends_it_quietly(command):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = subprocess.run(
        [*KANAME, command],
        input=FIRST_LINES[command],
        stdout=writing_end,
        stderr=subprocess.PIPE,
        text=True,
        timeout=600,
    )
    os.close(writing_end)
    assert complaints(done) == []


@pytest.mark.parametrize(
    "options",
    [
        ("-model", "nowhere.bin.gz"),
        ("-config", "nowhere.cfg"),
        ("-override-config", "maxVisits=0"),
        ("--precision", "nowhere"),
    ],
)
def test_a_failure_to_start_holds_the_word_that_katrain_looks_for(options):
    done = kaname("analysis", *options, input=FIRST_LINES["analysis"], check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("kaname: error: ")


def test_the_first_compile_is_announced_in_words_that_katrain_shows(tmp_path):
    with subprocess.Popen(
        [*KANAME, "analysis"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"KANAME_CACHE": str(tmp_path)},
    ) as running:
        lines = (line for line in running.stderr if not line.startswith("Starting"))
        first = next(lines)
        second = next(lines)
        running.kill()
    assert "starting" in first
    assert second.startswith("Tuning")
