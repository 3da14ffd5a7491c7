"""KataGo's settings files."""

from kaname.serve.katago.config import read_config


def test_comments_are_left_out_and_overrides_come_last(tmp_path):
    file = tmp_path / "gtp.cfg"
    file.write_text("# maxTime = 1\nmaxVisits = 5 # a few\nrules = aga\nnonsense\n")
    config = read_config([file], ["rules=japanese, logDir=a=b"])
    assert config == {"maxVisits": "5", "rules": "japanese", "logDir": "a=b"}
