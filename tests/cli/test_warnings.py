"""With `--json`, every calculator carries what it has to say about its file."""

import json

import pytest

from cli.main import main

LONG = "Exemplo Ana Maria de Souza Ficticia"
ROSTER = f"name\n{LONG}\nBo\nCy\nDi\n"
MISSPELT = "Round,Table,Player\n1,1,Ana.\n1,1,Bo\n1,1,Cy\n1,1,Di\n2,1,Cy\n2,1,Ana\n2,1,Di\n2,1,Bo\n"


@pytest.mark.parametrize(
    ("command", "text", "warning"),
    [
        ("roster", ROSTER, "Row 2: the name was shortened"),
        ("fixtures", ROSTER, "Row 2: the name was shortened"),
        ("conference", ROSTER, "Row 2: the name was shortened"),
        ("seat --rounds 1", ROSTER, "Row 2: the name was shortened"),
        ("check-seating", MISSPELT, "“Ana.” and “Ana” count as two players"),
        ("check-seating", "R2: 4 3 2 1", "starts at round 2"),
        ("pair", "name,rating,score,colours,rivals\nAna,1,0,,\nBo,2,0,,", "there may be rematches"),
    ],
)
def test_a_warning_is_in_the_json_and_on_standard_error(tmp_path, capsys, command, text, warning):
    (file := tmp_path / "input").write_text(text, encoding="utf-8")
    assert main([*command.split(), str(file), "--json"]) == 0
    out, err = capsys.readouterr()
    (carried,) = json.loads(out)["warnings"]
    assert warning in carried and carried in err


def test_a_seating_may_give_in_full_a_name_that_the_roster_shortened(tmp_path, capsys):
    (roster := tmp_path / "roster").write_text(ROSTER)
    (played := tmp_path / "played").write_text(f"R1: {LONG},Bo,Cy,Di")
    assert main(["seat", str(roster), "--after", str(played), "--rounds", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"] == [[[f"{LONG[:31]}…", "Bo", "Cy", "Di"]]]
