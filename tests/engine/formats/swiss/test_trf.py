from dataclasses import replace
from datetime import date
from random import Random

import pytest
from gacrux.pairingdutch import pairing_dutch

from cli.readers.trf import read_trf
from engine.formats.base import seeded
from engine.formats.swiss.format import NOT_FIDE, Swiss
from engine.formats.swiss.settings import BY_SCORES, TIEBREAKS, SwissSettings
from tests.engine.formats.swiss.simulation import field, finished, play
from tests.support.trf import read_by_gacrux

NAMES = ["Zoë Łukasiewicz", "王小明", "a\n001    9", "x" * 80, "", "🙂", "Åse\u2028\x85 \u202eB", "wb 1 w 1"]


@pytest.mark.parametrize(
    "scoring",
    [{}, {"win_points": 3, "draw_points": 1}, {"win_points": 3, "draw_points": 2, "loss_points": 1}],
)
def test_what_is_written_reads_back_with_the_same_standings(scoring):
    rules = Swiss(SwissSettings(**scoring, late_entry_byes=1))
    for seed in range(10):
        group = finished(rules, field(15, Random(seed), "mixed"), 5, seed, 0.06, oddities=True)
        group = replace(group, entrants=tuple(replace(e, adjustment=0) for e in group.entrants))
        text = rules.trf(group, dict(enumerate(NAMES, 1)), "Club\nnight")
        assert len(read_by_gacrux(text)["competitors"]) == len(group.entrants)
        report, ids = read_trf(text), [entrant.id for entrant in seeded(group.entrants)]
        assert report.scoring == (
            rules.settings.win_points,
            rules.settings.draw_points,
            rules.settings.loss_points,
        )
        assert {ids[row.entrant - 1]: row.values for row in rules.standings(report.group).rows} == {
            row.entrant: row.values for row in rules.standings(group).rows
        }


def test_gacrux_pairs_from_our_file_as_we_do_from_the_event():
    rules, compared = Swiss(SwissSettings(system="fide")), 0
    for seed in range(5):
        turns = list(play(rules, field(17, Random(seed)), 6, seed, 0.04))
        event = read_by_gacrux(rules.trf(turns[-1].after, {}, "Test"))
        ids = [0, *(entrant.id for entrant in seeded(turns[-1].after.entrants))]
        for turn in (turn for turn in turns if NOT_FIDE not in turn.draw.report):
            engine = pairing_dutch(event, turn.call.round, {"experimental": [], "verbose": 0})
            theirs = {(ids[p["w"]], ids[p["b"]]) for b in engine.compute_pairing(False) for p in b["pairs"]}
            assert theirs == {(*p.seats, 0)[:2] for p in turn.draw.pairings if p.kind in ("game", "bye")}
            compared += 1
    assert compared > 25


def test_those_who_left_are_marked_absent_from_the_next_round():
    rules = Swiss(SwissSettings())
    group = finished(rules, seeded(field(6, Random(1))), 2, 1)
    group = replace(group, rounds=3, entrants=(replace(group.entrants[0], active=False), *group.entrants[1:]))
    assert read_trf(rules.trf(group, {}, "Test")).missing == {1}


def test_names_keep_the_columns_and_are_given_in_full():
    rules = Swiss(SwissSettings())
    group = finished(rules, [replace(e, lot=e.id) for e in field(8, Random(1), "none")], 1, 1)
    text = rules.trf(group, dict(enumerate(NAMES, 1)), "Test")
    players = [line for line in text.splitlines() if line.startswith("001")]
    assert [(len(line), line.isascii()) for line in players] == [(99, True)] * 8
    assert [line[14:47].strip() for line in players[:2]] == ["Zoe Lukasiewicz", "Player 2"]
    assert "### 2 is 王小明\n" in text


def test_points_too_wide_for_the_column_are_written_as_in_chess():
    rules = Swiss(SwissSettings(win_points=100, draw_points=50))
    text = rules.trf(finished(rules, field(6, Random(1)), 3, 1), {}, "Test")
    assert read_trf(text).scoring == (1, 0.5, 0)
    assert read_by_gacrux(text)["currentRound"] == 3


@pytest.mark.parametrize("system", ["uschess", "fide"])
@pytest.mark.parametrize("points", [(1, 0.5, 0), (3, 1, 0), (3, 2, 1), (2, 0, -1), (1, 0.25, 0)], ids=str)
@pytest.mark.more
def test_gacrux_takes_the_file_before_and_during_every_round_with_the_same_points(system, points):
    worth = dict(zip(("win_points", "draw_points", "loss_points"), points, strict=True))
    rules = Swiss(SwissSettings(system=system, late_entry_byes=1, **worth))
    for seed in range(4):
        for turn in play(rules, field(9 + seed, Random(seed), "mixed"), 4, seed, 0.08, oddities=True):
            drawn = (m._replace(result=None) if m.round == turn.call.round else m for m in turn.after.matches)
            for group in (turn.group, replace(turn.after, matches=tuple(drawn)), turn.after):
                text = rules.trf(group, {}, "Test")
                event, ours = read_by_gacrux(text), read_trf(text)
                assert len(event["competitors"]) == len(ours.names) == len(group.entrants)
                assert (
                    tuple(event["scoreSystem"]["game"][code] for code in "WDL") == points
                    or "do not fit" in text
                )
                assert text.count("need the result of") == sum(
                    match.kind == "game" and not match.result for match in group.matches
                )


def test_the_file_names_its_system_scoring_tiebreaks_and_days():
    rules = Swiss(SwissSettings(system="fide", win_points=3, draw_points=1))
    days = [date(2027, 1, 8), date(2027, 1, 15), date(2027, 1, 16)]
    text = rules.trf(finished(rules, field(6, Random(1)), 2, 1), {}, "Test", days)
    records = {"042 2027/01/08", "052 2027/01/16", "162  W 3.0    D 1.0    L 0.0", "192 FIDE_DUTCH"}
    assert records <= set(text.splitlines())
    event = read_by_gacrux(text)
    assert event["rankOrder"] == ["PTS", "BH/C1", "BH", "SB", "DE", "WIN"]
    assert [each["startTime"] for each in event["rounds"]] == ["2027-01-08", "2027-01-15"]


@pytest.mark.parametrize("name", [name for name in TIEBREAKS if name not in BY_SCORES])
def test_every_tiebreak_has_a_code_that_reads_back(name):
    rules = Swiss(SwissSettings(tiebreaks=name))
    text = rules.trf(finished(rules, field(4, Random(1)), 1, 1), {}, "Test")
    assert read_trf(text).declared.tiebreak_order([])[0] == name
    assert "192 CUSTOM_SWISS\n" in text


def test_a_tiebreak_by_games_is_named_and_the_reader_says_that_it_cannot_follow_it():
    rules, notes = Swiss(SwissSettings(tiebreaks="wins, game-win")), []
    text = rules.trf(finished(rules, field(4, Random(1)), 1, 1), {}, "Test")
    assert "game-win" not in read_trf(text).declared.tiebreak_order(notes)
    assert "OTHER_GAME_WIN" in str(notes[0])
