"""`roundkeeper pair` on TRF files as other programs write them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.playing import everyone
from tests.support.trf import trf


def cli(tmp_path, command, content, *options):
    (path := tmp_path / "input.trf").write_text(content, "utf-8")
    program = Path(sys.executable).with_name("roundkeeper")
    return subprocess.run([program, command, path, *options], capture_output=True, text=True, cwd=tmp_path)


@pytest.mark.parametrize("total", [1, 1.5])
def test_a_booked_half_point_may_or_may_not_be_in_the_total(tmp_path, total):
    players = [(total, "3 w 1", "0000 - H"), (1, "4 b 1"), (0, "1 b 0"), (0, "2 w 0"), (1, "0000 - U")]
    assert sorted(everyone(json.loads(cli(tmp_path, "pair", trf(*players), "--json").stdout)["pairs"])) == [
        2,
        3,
        4,
        5,
    ]


@pytest.mark.parametrize("mark", ["?", " "])
def test_an_adjourned_game_and_its_points_line_are_read(tmp_path, mark):
    players = [(0, f"3 w {mark}"), (1, "4 b 1"), (0, f"1 b {mark}"), (0, "2 w 0")]
    head = "XXR 3\n162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0    X 0.5\n"
    done = cli(tmp_path, "pair", trf(*players, head=head), "--json")
    assert done.returncode == 0 and {1, 3} not in map(set, json.loads(done.stdout)["pairs"]), done.stderr
