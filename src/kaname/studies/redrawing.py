"""A study's plots, drawn again from its results alone."""

import json
from pathlib import Path

from kaname.errors import KanameError
from kaname.files import read_bytes
from kaname.studies import chunk_td, komi
from kaname.studies.alphago import katago_ablation, zero
from kaname.studies.alphago import paper as alphago
from kaname.studies.blockgo import paper as block_go
from kaname.studies.dropconnect import paper as dropconnect
from kaname.studies.quality import opponents
from kaname.studies.results import FORMAT
from kaname.studies.which_stones import paper as which_stones
from kaname.words import gettext

_STUDIES = {
    study.NAME: study
    for study in (
        alphago,
        block_go,
        chunk_td,
        dropconnect,
        katago_ablation,
        komi,
        opponents,
        which_stones,
        zero,
    )
}
_LARGEST_RESULTS = 10 << 20  # bytes


def redraw(path: Path, folder: Path) -> None:
    """Plot the results at `path` into `folder`. Raises KanameError for any other file."""
    content = read_bytes(path, KanameError, _LARGEST_RESULTS)
    try:
        results = json.loads(content)
        if results["format"] > FORMAT:
            message = gettext(
                "{path}: results format {number} needs a newer Kaname",
                path=path,
                number=results["format"],
            )
            raise KanameError(message)
        _STUDIES[results["study"]].plot(results, folder)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = gettext(
            "{path}: not the results of a paper's study, as this version writes them", path=path
        )
        raise KanameError(message) from None
