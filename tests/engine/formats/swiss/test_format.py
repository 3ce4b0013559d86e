import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from engine.errors import DeadEnd, TooFew
from engine.formats.swiss.format import NOT_FIDE, Swiss
from engine.formats.swiss.settings import SYSTEMS, SwissSettings
from engine.messages import spell, who
from engine.model import DrawRequest, Entrant, Group, Match, Pairing, Result
from engine.plan import SoFar
from engine.registry import FORMATS
from tests.engine.formats.duel_play import DRAW, WIN
from tests.engine.formats.swiss.referee import Referee, due_colour, random_tournament
from tests.engine.formats.swiss.simulation import field, finished, play

HALF = Fraction(1, 2)


def swiss(**settings):
    return Swiss(SwissSettings(**settings))


def group_of(size, *matches, **more):
    """Player 1 is rated 2000, and each next one 100 less."""
    entrants = tuple(Entrant(n, 2100 - 100 * n) for n in range(1, size + 1))
    return Group("swiss", entrants, matches, 9, max((m.round for m in matches), default=0), **more)


def game(number, white, black, result=DRAW):
    return Match(number, (white, black), result=result)


def games(draw):
    return [pairing.seats for pairing in draw.pairings if pairing.kind == "game"]


def seat(draw, player):
    pairing = next(pairing for pairing in draw.pairings if player in pairing.seats)
    return pairing.kind, str(pairing.reasons[pairing.seats.index(player)])


def points(rules, group):
    return {row.entrant: row.values[0] for row in rules.standings(group).rows}


def test_settings_are_read_as_typed_and_survive_storage():
    settings = SwissSettings(sides="First, Second", tiebreaks="Buchholz cut 1, wins", equalise_limit="none")
    assert (settings.sides, settings.equalise_limit) == (("First", "Second"), None)
    assert settings.tiebreak_order == ("buchholz-cut1", "wins")
    assert SwissSettings.model_validate_json(settings.model_dump_json()) == settings
    assert SwissSettings(sides="").tiebreak_order[0] == "match-win"
    assert all(len(each.description) <= 70 for each in SwissSettings.model_fields.values())


@pytest.mark.parametrize(
    "bad",
    [
        {"sides": "White"},
        {"sides": "a, A"},
        {"tiebreaks": "luck"},
        {"tiebreaks": "wins,wins"},
        {"alternate_limit": -1},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValidationError):
        SwissSettings(**bad)


def test_rounds_are_suggested_and_too_many_are_warned_of():
    assert [swiss().rounds_for(n) for n in (2, 4, 8, 9, 1000)] == [1, 2, 3, 4, 10]
    assert not any(swiss().warning(n) for n in range(2, 70))
    assert "may be no pairing" in str(swiss(rounds=4).warning(6))
    assert "cannot play 6 rounds" in str(swiss(rounds=6).warning(6))


def test_one_player_is_too_few():
    with pytest.raises(TooFew):
        swiss().draw(group_of(2), DrawRequest(1, 0, away=frozenset({1})))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lot_seeds_the_unrated_and_the_seed_tosses_the_colour(system):
    group = Group("swiss", tuple(Entrant(n, lot=lot) for n, lot in enumerate((30, 10, 20, 40), 1)), rounds=3)
    drawn = {tuple(games(swiss(system=system).draw(group, DrawRequest(1, seed)))) for seed in range(8)}
    assert drawn == {((2, 1), (4, 3)), ((1, 2), (3, 4))}


def test_half_point_byes_are_given_while_they_last():
    call = DrawRequest(2, 0, away=frozenset({1, 2}), absent=frozenset({3}))
    draw = swiss().draw(group_of(5, Match(1, (1,), "half-bye"), game(1, 2, 4), game(1, 3, 5)), call)
    assert [seat(draw, player)[0] for player in (1, 2, 3)] == ["absent", "half-bye", "absent"]
    assert "no half-point bye left" in seat(draw, 1)[1]


def test_a_late_entry_is_credited_for_as_many_missed_rounds_as_set():
    group = group_of(3, game(1, 1, 2), game(3, 2, 1))
    assert [points(swiss(late_entry_byes=n), group)[3] for n in (0, 1, 5)] == [0, HALF, 1]


def test_a_forfeit_is_no_meeting_but_an_unfinished_game_is():
    assert games(swiss().draw(group_of(2, game(1, 1, 2, Result((1, 0)))), DrawRequest(2, 0))) == [(1, 2)]
    with pytest.raises(DeadEnd):
        swiss().draw(group_of(2, game(1, 1, 2, None)), DrawRequest(2, 0))


def test_a_bye_scores_only_once_its_round_has_opened():
    group = group_of(3, game(1, 1, 2, None), Match(1, (3,), "bye"))
    assert points(swiss(), replace(group, round=0))[3] == 0
    assert points(swiss(), group) == {1: 0, 2: 0, 3: 1}


@pytest.mark.parametrize("system", SYSTEMS)
def test_adjustments_move_a_player_to_another_score_group(system):
    group = group_of(4, memo="W")
    entrants = tuple(replace(e, adjustment=-2 if e.id in (1, 4) else 0) for e in group.entrants)
    draw = swiss(system=system).draw(replace(group, entrants=entrants), DrawRequest(1, 0))
    assert list(map(set, games(draw))) == [{2, 3}, {1, 4}]


def test_fide_falls_back_where_its_colour_rules_allow_no_pairing():
    group = group_of(4, game(1, 1, 3), game(1, 2, 4), game(2, 1, 4), game(2, 2, 3))
    draw = swiss(system="fide").draw(group, DrawRequest(3, 0))
    assert list(map(set, games(draw))) == [{1, 2}, {3, 4}]
    assert all(
        str(reason).startswith(str(NOT_FIDE)) for pairing in draw.pairings for reason in pairing.reasons
    )


def test_fide_satisfies_the_referee_through_dead_ends_and_oddities():
    dead_ends = 0
    for seed in range(40):
        rules, turns = random_tournament(seed, 14, "fide")
        for turn in turns:
            assert not list(Referee(rules.settings, turn.group).faults(turn.call, turn.draw)), seed
            dead_ends += turn.call.rematches
    assert dead_ends


def test_without_sides_no_reason_speaks_of_them():
    for turn in play(swiss(sides=""), field(9, Random(1)), 4, 1):
        assert not re.search(
            "White|Black|side", " ".join(str(r) for p in turn.draw.pairings for r in p.reasons)
        )


def test_a_reason_gives_the_natural_opponent_the_switch_and_the_limit():
    group = group_of(4, game(1, 1, 2), game(1, 3, 4), memo="W")
    assert seat(swiss(sides="First, Second").draw(group, DrawRequest(2, 0)), 1)[1] == (
        f"You are both on ½ point. Your natural opponent was {who(3)} (top half against bottom half). "
        f"A transposition of 100 rating points gave you {who(4)}, because you and {who(3)} were both due "
        "Second. The limit to equalise sides is 200. You have Second, which you are due, to equalise sides."
    )


def test_reasons_are_true_to_the_draw():
    for seed in range(30):
        rules, turns = random_tournament(seed, 24, "uschess")
        for turn in turns:
            referee = Referee(rules.settings, turn.group)
            referee.drawn = dict(games(turn.draw)) | {black: white for white, black in games(turn.draw)}
            for boards, natural in referee.brackets(games(turn.draw)):
                for white, black in boards:
                    for me, other, colour in ((white, black, "W"), (black, white, "B")):
                        assert_true(seat(turn.draw, me)[1], referee, natural, me, other, colour)


def assert_true(reason, referee, natural, me, other, colour):
    score = referee.score
    assert re.search(r"(⟦\d+⟧) is your natural|$", reason)[1] == (
        str(who(other)) if natural[me] == other else None
    )
    assert natural[me] == other or f"natural opponent was {who(natural[me])}" in reason
    assert ("paired down" in reason, "paired up" in reason) == (
        score[me] > score[other],
        score[me] < score[other],
    )
    assert ("This is a rematch" in reason) == referee.have_met(me, other)
    if size := re.search(r"of (\d+) rating point", reason):
        assert int(size[1]) == referee.size(me, other, natural)
    if limit := re.search(r"limit (?:of|to [a-z ]+ is) (\d+)", reason):
        assert int(size[1]) <= int(limit[1])
        assert int(limit[1]) in (referee.limit(me, natural[me]), referee.limit(other, natural[other]))
    if "which you are due" in reason:
        assert due_colour(referee.colours[me]) == colour
    if "odd number to pair" in reason:
        stayed = [p for p, opponent in referee.drawn.items() if score[p] == score[me] <= score[opponent]]
        rated = [p for p in [*stayed, me] if referee.rating[p] is not None] or [*stayed, me]
        assert me == max(rated, key=referee.rank)


@pytest.mark.parametrize("system", SYSTEMS)
def test_check_finds_nothing_in_a_draw_by_the_rules(system):
    rules = swiss(system=system)
    for seed in range(4):
        for turn in play(rules, field(13, Random(seed), "mixed"), 4, seed, 0.05, oddities=True):
            group = replace(turn.group, round=turn.call.round - 1)
            assert rules.check(group, turn.draw.pairings) == []


@pytest.mark.parametrize(
    ("seats", "fault"),
    [
        ([(2, 1), (4, 3), (5,)], f"{who(2)} and {who(1)} have already met."),
        ([(2, 1), (4, 3), (5,)], f"{who(5)} has already had a bye."),
        ([(5, 3), (4, 1), (2,)], "are on different scores (1 and ½)"),
        ([(1, 5), (3, 2), (4,)], f"Of {who(3)} and {who(2)}, the rules give White to {who(2)}."),
        ([(5, 1), (2, 3)], f"{who(4)} has no seat."),
        ([(5, 1), (2, 3), (1,)], f"{who(1)} is seated twice."),
        ([(5, 1), (2, 3), (9,)], f"{who(9)} is not in this event."),
    ],
)
def test_check_names_what_a_hand_made_draw_breaks(seats, fault):
    group = group_of(5, game(1, 1, 2), game(1, 3, 4), Match(1, (5,), "bye"))
    found = swiss().check(group, [Pairing(each, "game" if len(each) == 2 else "bye") for each in seats])
    assert any(fault in str(line) for line in found), found


def test_check_measures_a_switch_against_its_limit():
    group = group_of(4, game(1, 1, 2), game(1, 3, 4))
    found = swiss(equalise_limit=50).check(group, [Pairing((4, 1)), Pairing((2, 3))])
    assert len(found) == 2
    assert all("a switch of 100 rating points, past the limit of 50" in str(line) for line in found)


def test_the_disqualified_come_last_and_miss_the_cut():
    rules, group = swiss(cut=2), group_of(4, game(1, 1, 3, WIN), game(1, 2, 4))
    entrants = (replace(group.entrants[0], active=False, disqualified=True), *group.entrants[1:])
    group = replace(group, entrants=entrants)
    assert [(row.entrant, str(row.record)) for row in rules.standings(group).rows][2:] == [
        (3, "0–0–1"),
        (1, "1–0–0"),
    ]
    cut = FORMATS["swiss"].plan(rules.settings).lay_out(SoFar(entrants[1:], 1, (group,)), 0)
    assert set(cut.groups[0].entrants) == {2, 4}


def test_a_seed_gives_the_same_tournament_every_time():
    first, second = (finished(swiss(), field(60, Random(1), "none"), 5, 1, 0.03) for _ in "12")
    assert first == second


def test_standings_and_export_import_no_heavy_library():
    script = (
        "import sys; from engine.formats.swiss.format import *; from engine.model import Entrant\n"
        "group = Group('swiss', (Entrant(1), Entrant(2)))\n"
        "rules = Swiss(SwissSettings(system='fide')); rules.standings(group); rules.trf(group, {}, '')\n"
        "print(*{'gacrux', 'rustworkx', 'numpy', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize(("allowed", "taken"), [(0, 0), (1, 0), (1, 1)])
def test_a_draft_is_overtaken_when_somebody_takes_back_their_absence(allowed, taken):
    rules = swiss(half_point_byes=allowed)
    group = group_of(5, game(1, 1, 2), game(1, 3, 4), Match(1, (5,), "half-bye" if taken else "bye"))
    away = DrawRequest(2, 0, away=frozenset({5}))
    draft = rules.draw(group, away).pairings
    assert rules.overtaken(group, away, draft) == []
    assert [spell(line, {5: "Ed"}) for line in rules.overtaken(group, DrawRequest(2, 0), draft)] == [
        "Ed can play after all, and is left out until you draw again."
    ]


def test_teams_on_boards_have_no_tournament_report():
    assert swiss(boards=4).trf(group_of(2), {1: "Rooks", 2: "Pawns"}, "League") == ""
