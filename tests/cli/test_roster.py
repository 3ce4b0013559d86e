import json

from cli.main import main


def test_players_go_to_standard_output_and_remarks_to_standard_error(tmp_path, capsys):
    (file := tmp_path / "players.csv").write_text("Player;ELO\nAna;1500\n")
    assert main(["roster", str(file), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == {"players": [{"name": "Ana", "rating": 1500, "discord_id": None}]}
    assert "ELO" in err
    assert main(["roster", str(file)]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["1", "Ana", "1500"]


def test_a_duplicate_is_one_line_that_names_its_rows(tmp_path, capsys):
    (file := tmp_path / "players.txt").write_text("Ana\nBo\nAna\nBo\n")
    assert main(["roster", str(file)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "Rows 1 and 3" in err and "Rows 2 and 4" in err
