"""Rules in a settings file, against what KataGo makes of the same file."""

import json

import msgspec
import pytest

from kaname.arena.gtp_client import GtpClient
from kaname.games.go import Rules
from kaname.serve.katago.config import read_config
from kaname.serve.katago.rules import configured_rules, rules_object

from support import program, shared

BASICS = "logAllGTPCommunication = false\nlogSearchInfo = false\nnumSearchThreads = 1\n"
TERRITORY = """
koRule = SIMPLE  # options: SIMPLE, POSITIONAL, SITUATIONAL
scoringRule = TERRITORY
taxRule = SEKI
multiStoneSuicideLegal = false
hasButton = false
friendlyPassOk = false
whiteHandicapBonus = 0
"""
AREA = "koRule = SITUATIONAL\nscoringRule = AREA\nmultiStoneSuicideLegal = true\n"


@pytest.mark.parametrize(
    ("text", "override"),
    [
        pytest.param(TERRITORY, "logToStderr=false", id="as genconfig writes it"),
        pytest.param(TERRITORY, "koRule=POSITIONAL", id="one rule overridden"),
        pytest.param(TERRITORY, "rules=aga", id="overridden by a name"),
        pytest.param(AREA, "whiteBonusPerHandicapStone=1", id="an old file"),
        pytest.param("", "rules=koSITUATIONALscoreAREAtaxNONEsui0whbN-1", id="a rule string"),
    ],
)
def test_a_file_means_the_same_rules_as_to_katago(tmp_path, text, override):
    file = tmp_path / "gtp.cfg"
    file.write_text(BASICS + text)
    model = shared("networks/g170-b6c96.bin.gz")
    options = ["-model", str(model), "-config", str(file), "-override-config", override]
    with GtpClient([program("katago"), "gtp", *options]) as katago:
        theirs = json.loads(katago.ask("kata-get-rules"))

    ours = configured_rules(read_config([file], [override]), default=Rules.named("chinese"))
    assert msgspec.to_builtins(rules_object(ours.rules)) == theirs
    assert not ours.left_out


def test_a_lone_rule_changes_the_default_rules():
    ours = configured_rules({"koRule": "POSITIONAL"}, default=Rules.named("chinese"))
    assert ours.rules.name == "chinese-ogs"
