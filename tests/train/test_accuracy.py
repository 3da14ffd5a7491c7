"""`kaname evaluate`."""

import json

import numpy as np
import pytest

from kaname import load

from support import EXAMPLE, kaname, refusal


def test_evaluate_counts_what_the_policy_predicts(engine):
    record = load(EXAMPLE)
    priors = engine.evaluate(list(record.positions())[:-1]).priors
    ranks = []
    for row, (_, move) in zip(priors, record.moves, strict=True):
        best_first = np.argsort(-row).tolist()
        ranks.append(best_first.index(move))
    expected = {f"top{top}": np.less(ranks, top).mean() for top in (1, 3, 5)}
    expected["positions"] = len(ranks)
    assert json.loads(kaname("evaluate", EXAMPLE, "--json").stdout) == pytest.approx(expected)


def test_a_folder_with_no_games_is_refused_in_one_line(tmp_path):
    assert "no game records" in refusal("evaluate", tmp_path)
