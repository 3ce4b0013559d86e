"""The figures are worked out by hand from VEKN's rules. With ten players the bonuses are 63 and 21."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from engine.formats.vtes.format import Vtes
from engine.messages import spell
from engine.model import Entrant, Group, Match, Result
from engine.questions import SignUpQuestion, read_answer
from engine.scoring.vtes import VtesSettings
from engine.vekn.report import DECK, REPORT, Tournament, for_vekn
from tests.engine.formats.duel_play import with_entrant
from tests.support.decks import ARCHIVED, LACKEY

QUESTIONS = [
    SignUpQuestion(1, "VEKN id", "vekn-id"),
    SignUpQuestion(2, "Real name", "real-name"),
    SignUpQuestion(3, "Decklist", "vtes-deck"),
    SignUpQuestion(4, "City"),
]
NAMES = {n: f"nick{n}" for n in range(1, 13)}


def table(number, vps):
    """None is for somebody who did not show."""
    there = [vp for vp in vps.values() if vp is not None]
    places = tuple(0 if vp is None else 1 + sum(other > vp for other in there) for vp in vps.values())
    return Match(number, tuple(vps), result=Result(places, tuple(Fraction(vp or 0) for vp in vps.values())))


def group(name, entrants, rounds, *matches):
    return Group(name, tuple(Entrant(n, lot=100 - n) for n in entrants), matches, rounds, rounds)


# 11 signed up and never sat down. 3 and 8 are level for the last place in the final, and 8 has the better lot.
ROUNDS = group(
    "vtes",
    range(1, 12),
    2,
    table(1, {1: 3, 2: 2, 3: 0, 4: 0, 5: 0}),
    table(1, {6: 3, 7: 2, 8: 0, 9: 0, 10: 0}),
    table(2, {1: 4, 3: 1, 7: 0, 9: 0, 5: 0}),
    table(2, {2: 4, 8: 1, 6: 0, 4: 0, 10: 0}),
)
FINAL = group("vtes-final", (1, 2, 6, 7, 8, 3), 1, table(1, {1: 0, 2: 1.5, 6: 1.5, 7: 0, 8: 0.5}))


def submit(*groups, settings=None, answers=None, **changes):
    given = {n: {1: str(1000000 + n), 2: f"First{n} de Last"} for n in NAMES} | (answers or {})
    rules = Vtes(VtesSettings(**settings or {}))
    event = Tournament("Open", "finished", rules, groups, date(2026, 5, 2), False, QUESTIONS, given, NAMES)
    files, notes = for_vekn(replace(event, **changes))
    return files, " ".join(spell(note, NAMES) for note in notes)


def figures(files):
    """By player: the rank, and all that follows the id."""
    fields = files[REPORT].partition("¤")[2].split("§")[:-1]
    rows = (fields[at : at + 11] for at in range(0, len(fields), 11))
    return {int(row[4]) - 1000000: " ".join((row[0], *row[5:])) for row in rows}


def test_the_report_of_an_event_with_a_final():
    files, notes = submit(ROUNDS, FINAL)
    assert files[REPORT].startswith("3¤1§First2§de Last§§1000002§1§6.0§1.5§108§0§114§2§")
    assert figures(files) == {
        2: "1 1 6.0 1.5 108 0 114",
        6: "2 1 3.0 1.5 84 0 52",
        8: "2 0 1.0 0.5 72 1 32",
        1: "2 2 7.0 0.0 120 0 70",
        7: "2 0 2.0 0.0 72 0 34",
        3: "6 0 1.0 0.0 72 2 9",
        **dict.fromkeys((4, 5, 9, 10), "7 0 0.0 0.0 48 0 5"),
    }
    assert (
        notes == f"{REPORT} is the report for VEKN. There is no winner's deck, since nick2 has no decklist."
    )


def test_a_disqualified_winner_is_last_without_points_but_counts_for_the_size():
    files, notes = submit(ROUNDS, with_entrant(FINAL, 2, disqualified=True, active=False))
    found = figures(files)
    assert (found[6], found[3], found[2]) == (
        "1 1 3.0 1.5 84 0 102",
        "5 0 1.0 0.0 72 2 9",
        "10 0 0.0 0.0 0 0 0",
    )
    assert "last and without points: nick2" in notes


def test_who_dropped_keeps_their_figures_and_ranks_after_the_finalists():
    final = group("vtes-final", (2, 6, 7, 8, 3), 1, table(1, {2: 5, 6: 0, 7: 0, 8: 0, 3: 0}))
    assert figures(submit(with_entrant(ROUNDS, 1, active=False), final)[0])[1] == "6 2 7.0 0.0 120 0 49"


def test_a_substitute_in_the_final_has_only_that_game_and_is_named():
    final = group("vtes-final", (1, 2, 6, 7, 8, 12), 1, table(1, {1: 4, 2: 0, 6: 0, 7: 0, 12: 1}))
    files, notes = submit(ROUNDS, with_entrant(final, 8, active=False, replaced_by=12))
    # With eleven players, a finalist's bonus is 23.
    assert (figures(files)[12], figures(files)[8]) == ("2 0 0.0 1.0 0 0 32", "6 0 1.0 0.0 72 1 9")
    assert "nick12 played in the final as a substitute" in notes


@pytest.mark.parametrize("final", [(), (replace(FINAL, matches=(Match(1, (1, 2, 6, 7, 8)),)),)])
def test_without_a_final_the_standings_decide_and_there_is_no_bonus(final):
    files, notes = submit(ROUNDS, *final)
    assert files[REPORT].startswith("2¤")
    assert [figures(files)[n] for n in (1, 2, 6)] == [
        "1 2 7.0 0.0 120 0 49",
        "2 1 6.0 0.0 108 0 37",
        "3 1 3.0 0.0 84 0 25",
    ]
    assert "No final was played" in notes
    assert "only with fewer than 8 players" in notes
    assert ("1 table has no result" in notes) == bool(final)


def test_other_tiebreaks_keep_every_column_and_an_adjustment_goes_where_the_standings_have_it():
    files, notes = submit(with_entrant(ROUNDS, 1, adjustment=-1), FINAL, settings={"tiebreaks": "vp, tp"})
    assert figures(files)[1] == "2 2 6.0 0.0 120 0 66"
    assert "The setting tiebreaks departs from VEKN's rules" in notes


def test_a_staggered_field_counts_every_round_and_no_game_that_only_filled_a_table():
    sitting = ((1, 2, 3, 4), (5, 6, 1, 2), (3, 4, 5, 6, 1))
    games = (table(n, dict.fromkeys(seats, 0) | {1: len(seats)}) for n, seats in enumerate(sitting, 1))
    files, notes = submit(group("vtes", range(1, 7), 3, *games), settings={"rounds": 2})
    assert (files[REPORT][:2], figures(files)[1]) == ("3¤", "1 2 8.0 0.0 120 0 53")
    assert "all 3 rounds, and up to 2 games" in notes
    assert "fewer than 8" not in notes


def test_who_never_showed_is_no_participant():
    game = table(1, {1: 4, 2: 0, 3: 0, 4: 0, 5: None})
    files, notes = submit(group("vtes", range(1, 6), 1, game))
    assert set(figures(files)) == {1, 2, 3, 4}
    assert "at least 2 rounds" in notes


def test_separators_in_an_answer_break_nothing_and_what_is_missing_is_named():
    answers = {2: {1: "1000002", 2: "de §Wit¤, Mary\nAnn", 4: "Lyon§"}, 6: {}, 8: {1: "1000002", 2: "Al"}}
    files, notes = submit(ROUNDS, FINAL, answers=answers)
    assert files[REPORT].startswith("3¤1§Mary Ann§de Wit§Lyon§1000002§1§6.0§1.5§108§0§114§2§nick6§§§§1§")
    assert (files[REPORT].count("§"), files[REPORT].count("¤")) == (110, 1)
    assert "no VEKN id for nick6" in notes
    assert "no real name for nick6" in notes
    assert "more than once: see nick2 and nick8" in notes


@pytest.mark.parametrize(
    ("typed", "begins"),
    [
        (ARCHIVED, "Deck Name: Guns\nDescription: It bleeds.\n"),
        (LACKEY, "Crypt (12 cards)\n----------------\n4x Anson\n"),
    ],
    ids=["archived", "lackey"],
)
def test_the_winners_deck_has_the_archives_heading_and_the_crypt_first(typed, begins):
    files, _ = submit(ROUNDS, FINAL, answers={2: {2: "Wit, Bo", 3: read_answer(QUESTIONS[2], typed)}})
    assert files[DECK].startswith(
        "Open\n[City, Country]\nMay 2nd 2026\n2R+F\n10 players\nBo Wit\n[Link to the event on vekn.net]\n\n"
        f"-- 1GW6 + 1.5vp in final\n\n{begins}"
    )
    assert files[DECK].endswith("7x .44 Magnum\n40x Govern the Unaligned\n")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"status": "live"}, "once the event is finished"),
        ({"status": "cancelled"}, "was cancelled"),
        ({"of_teams": True}, "no place for teams"),
        ({"groups": []}, "no game was played"),
        ({"groups": [replace(ROUNDS, matches=())]}, "no game was played"),
    ],
)
def test_where_there_is_no_report_there_is_a_reason(changes, reason):
    files, notes = submit(ROUNDS, FINAL, **changes)
    assert not files
    assert reason in notes


def test_an_event_that_asks_for_no_id_hears_nothing_of_vekn():
    assert submit(ROUNDS, FINAL, questions=QUESTIONS[1:]) == ({}, "")
