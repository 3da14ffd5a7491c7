"""What a settings file and the command line choose."""

from kaname.serve.gtp import Options

CONFIG = {
    "maxVisits": "50",
    "maxTime": "2.5",
    "rules": "aga",
    "ponderingEnabled": "true",
    "allowResignation": "False",
    "logDir": "logs",
}


def test_a_settings_file_sets_the_limits_rules_and_manners():
    options = Options()
    options.configure(CONFIG)
    assert options.visits == 50
    assert options.seconds == 2.5
    assert options.rules.name == "aga"
    assert options.ponder
    assert options.resign_below == 0


def test_the_command_line_overrules_the_file():
    options = Options()
    options.configure(CONFIG, rules="japanese", visits=7, seconds=0)
    assert options.visits == 7
    assert options.seconds == 0
    assert options.rules.name == "japanese"
