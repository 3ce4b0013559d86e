"""Which source of the host's settings wins."""

import os

import pytest

from bot import environment


@pytest.mark.parametrize(
    ("inherited", "saved", "read"),
    [
        ({}, "", "roundkeeper.db"),
        ({"ROUNDKEEPER_DB": "set.db"}, "ROUNDKEEPER_DB=saved.db", "set.db"),
        ({"ROUNDKEEPER_DB": "set.db"}, "roundkeeper_db=saved.db", "set.db"),
        ({"ROUNDKEEPER_DB": ""}, "ROUNDKEEPER_DB=saved.db", "saved.db"),
        ({"ROUNDKEEPER_DB": ""}, "ROUNDKEEPER_DB=", "roundkeeper.db"),
        ({}, "Roundkeeper_Db=saved.db\nOTHER=1\nBARE", "saved.db"),
        ({"roundkeeper_db": "set.db"}, "", "set.db"),
        pytest.param(
            {"roundkeeper_db": "set.db"},
            "ROUNDKEEPER_DB=saved.db",
            "saved.db",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows puts every name in capitals"),
        ),
    ],
)
def test_the_environment_wins_over_the_file_and_empty_values_do_not_count(
    tmp_path, monkeypatch, inherited, saved, read
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROUNDKEEPER_DB", raising=False)
    for name, value in inherited.items():
        monkeypatch.setenv(name, value)
    (tmp_path / ".env").write_text(saved)
    assert environment.load().roundkeeper_db.name == read
