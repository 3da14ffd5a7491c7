"""kaname study plot"""

import json
from pathlib import Path

import pytest

from support import kaname_here

PLOTS = Path(__file__).parents[2] / "docs" / "research" / "plots"
ZERO = {
    "format": 1,
    "study": "zero",
    "curve": [{"games": 0, "elo": 0, "radius": 0}, {"games": 64, "elo": 200, "radius": 90}],
}


def test_a_studys_folder_gets_its_plot_back(tmp_path):
    (tmp_path / "results.json").write_text(json.dumps(ZERO))
    kaname_here("study", "plot", tmp_path)
    assert (tmp_path / "zero.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("results", sorted(PLOTS.glob("*.json")), ids=lambda path: path.stem)
def test_the_manuals_plots_can_be_drawn_from_the_results_beside_them(tmp_path, results):
    kaname_here("study", "plot", results, "-o", tmp_path)
    shown = {path.name for path in PLOTS.glob(f"{results.stem}*.png")}
    assert shown
    assert shown <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_that_an_editor_saved_again_give_the_same_plot(tmp_path, encoding):
    for name, each in {"clean": "utf-8", "saved": encoding}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(ZERO, indent=1), each, newline="\r\n")
        kaname_here("study", "plot", tmp_path / f"{name}.json", "-o", tmp_path / name)
    assert (tmp_path / "saved/zero.png").read_bytes() == (tmp_path / "clean/zero.png").read_bytes()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file is empty"),
        ("[1]", "not the results"),
        (json.dumps(ZERO)[:40], "not the results"),
        (json.dumps(ZERO | {"study": "life"}), "not the results"),
        (json.dumps(ZERO | {"curve": [{}]}), "not the results"),
        (json.dumps(ZERO | {"format": 2}), "needs a newer Kaname"),
    ],
    ids=["empty", "a list", "cut short", "no paper's", "lacks a field", "newer"],
)
def test_any_other_file_gets_one_line_and_no_plot(tmp_path, text, complaint):
    (tmp_path / "results.json").write_text(text)
    finished = kaname_here("study", "plot", tmp_path, check=False)
    assert finished.returncode != 0
    assert complaint in finished.stderr
    assert len(finished.stderr.splitlines()) == 1
    assert not list(tmp_path.glob("*.png"))
