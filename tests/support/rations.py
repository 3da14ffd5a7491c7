"""Options for `subprocess` that leave the new process short of something."""

import pytest

MEGABYTE = 1 << 20


def with_memory(size):
    return _limited("RLIMIT_DATA", size)


def with_files_up_to(size):
    """To the process, a longer file is much like a full disk."""
    return _limited("RLIMIT_FSIZE", size)


def _limited(name, size):
    resource = pytest.importorskip("resource")
    return {"preexec_fn": lambda: resource.setrlimit(getattr(resource, name), (size, size))}
