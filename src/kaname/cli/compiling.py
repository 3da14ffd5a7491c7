"""What the command line does when it finds that the kernels have yet to be compiled."""

import subprocess
import sys
from contextlib import suppress

from kaname.threads import usable_cores

_companions: list[subprocess.Popen[bytes]] = []  # each ends when its input is closed, so keep it


def share_the_compile() -> None:
    """Have a second core compile the search's kernels while this one compiles the game's."""
    if usable_cores() < 2:
        return
    command = [sys.executable, "-P", "-m", "kaname.precompile"]
    quiet = subprocess.DEVNULL
    with suppress(OSError):  # then this process compiles them all
        _companions.append(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
        )
