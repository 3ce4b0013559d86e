from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refusal, TooFew
from engine.formats.elimination.knockout import CutSettings, Knockout, KnockoutSettings, WithCut
from engine.model import Call, Match, Pairing, Result
from tests.engine.duel_play import (
    FORFEIT,
    LOSS,
    NO_SHOW,
    WALKOVER,
    WIN,
    decided,
    drawn,
    favourite,
    field,
    order,
    started,
    substituted,
    with_entrant,
    with_matches,
)

RULES = Knockout(KnockoutSettings(third_place=True))


def played(players, rounds, decide=favourite):
    group = started(RULES, field(players))
    for _ in range(rounds):
        group = decided(drawn(RULES, group), decide)
    return group


def named(group, label):
    return next(match for match in group.matches if match.label == label)


def corrected(group, label, result):
    return with_matches(group, named(group, label)._replace(result=result))


def seats_in(group, number):
    return {m.label: m.seats for m in group.matches if m.round == number and m.kind != "absent"}


def test_favourites_meet_as_standard_seeding_says_and_byes_go_to_the_top():
    for players in [*range(2, 35), 100]:
        group = started(RULES, field(players)[::-1])
        size = 2**group.rounds
        assert size // 2 < players <= size
        byes = size - players
        for number in range(1, group.rounds + 1):
            group = decided(drawn(RULES, group), favourite)
            games = [m.seats for m in group.matches if m.round == number and m.label != "Third place"]
            assert all(sum(seats) == size + 1 for seats in games if len(seats) == 2)
            size //= 2
        assert sorted(m.seats[0] for m in group.matches if m.kind == "bye") == list(range(1, byes + 1))
        assert order(RULES.standings(group)) == list(range(1, players + 1))


def test_there_are_no_draws_no_late_entries_and_no_automatic_results():
    with pytest.raises(Refusal, match="cannot be drawn"):
        RULES.score(Match(1, (1, 2)), (1, 1))
    with pytest.raises(Refusal, match="has begun"):
        RULES.admit(1)
    with pytest.raises(TooFew):
        RULES.start(field(1), None, 0)
    assert RULES.unreported(Match(1, (1, 2)), "forfeit") is None


def test_a_format_with_a_cut_admits_players_until_the_cut():
    class Open(WithCut):
        name = "open"
        rounds_for = standings = None

    assert Open(CutSettings(cut=4)).admit(1) == "open"
    with pytest.raises(Refusal, match="cut has been made"):
        Open(CutSettings(cut=4)).admit(2)


def test_the_away_and_the_dropped_keep_their_seats():
    group = with_entrant(played(4, 0), 4, active=False)
    group = drawn(RULES, group, away=frozenset({1}), absent=frozenset({2}))
    assert seats_in(group, 1) == {"Semi-final 1": (1, 4), "Semi-final 2": (2, 3)}


def test_a_round_waits_for_the_one_before_and_none_follows_the_final():
    with pytest.raises(Refusal, match="Semi-final 1 has no result"):
        drawn(RULES, drawn(RULES, played(4, 0)))
    with pytest.raises(Refusal, match="no round after"):
        drawn(RULES, played(4, 2))


def test_the_third_place_match_decides_third_place():
    group = corrected(played(4, 2), "Third place", WIN)
    assert seats_in(group, 2) == {"Final": (1, 2), "Third place": (4, 3)}
    assert order(RULES.standings(group)) == [1, 2, 4, 3]
    assert seats_in(played(3, 2), 2) == {"Final": (1, 2)}
    without = Knockout(KnockoutSettings())
    assert seats_in(drawn(without, played(4, 1)), 2) == {"Final": (1, 2)}
    assert order(without.standings(group)) == [1, 2, 4, 3]


def test_standings_put_those_still_in_first_and_the_disqualified_last():
    group = corrected(drawn(RULES, played(4, 0)), "Semi-final 1", LOSS)
    assert order(RULES.standings(group)) == [4, 2, 3, 1]
    assert order(RULES.standings(with_entrant(group, 3, adjustment=1))) == [4, 3, 2, 1]
    assert order(RULES.standings(with_entrant(group, 4, disqualified=True))) == [2, 3, 1, 4]


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    group = drawn(RULES, corrected(played(8, 1), "Quarter-final 1", NO_SHOW))
    assert named(group, "Semi-final 1")[1:3] == ((4,), "bye")


def test_a_correction_reseats_the_open_matches_that_depend_on_it():
    group = drawn(RULES, played(4, 1))
    assert RULES.mend(group) == []
    assert RULES.mend(corrected(group, "Semi-final 1", LOSS)) == [
        named(group, "Final")._replace(seats=(4, 2)),
        named(group, "Third place")._replace(seats=(1, 3)),
    ]


def test_a_winner_cannot_change_once_the_next_match_has_a_result_but_a_score_can():
    group = played(8, 2)
    with pytest.raises(Refusal, match=r"Semi-final 1 .* already has a result"):
        RULES.mend(corrected(group, "Quarter-final 1", LOSS))
    assert RULES.mend(corrected(group, "Quarter-final 1", Result((1, 2), (3, 0)))) == []


def test_a_result_cannot_be_cleared_under_a_match_that_is_drawn():
    with pytest.raises(Refusal, match="Final has been drawn"):
        RULES.mend(corrected(drawn(RULES, played(4, 1)), "Semi-final 1", None))


def test_a_substitute_inherits_the_line_and_takes_no_seed():
    group = substituted(played(8, 1), 1, 9)
    assert RULES.mend(group) == []
    group = substituted(drawn(RULES, group), 9, 10)
    assert seats_in(group, 2) == {"Semi-final 1": (10, 4), "Semi-final 2": (2, 3)}
    group = decided(drawn(RULES, decided(group, lambda _: WIN)), lambda _: WIN)
    assert order(RULES.standings(group))[:5] == [10, 2, 4, 3, 1]
    assert len(RULES.bracket(group)) == 3


def test_the_bracket_shows_scores_and_the_rounds_to_come():
    group = corrected(drawn(RULES, played(3, 0)), "Semi-final 2", Result((2, 1), (0, 2)))
    (bye, game), (final,) = RULES.bracket(group)
    assert (bye.seats, bye.winner) == ((1, None), 1)
    assert (game.seats, game.winner, game.scores) == ((2, 3), 3, (0, 2))
    assert (final.seats, final.winner, final.label) == ((1, 3), None, "Final")


def test_a_first_round_changed_by_hand_is_reported_and_then_followed():
    group = played(4, 0)
    assert RULES.check(group, RULES.draw(group, Call(1, 0)).pairings) == []
    assert len(RULES.check(group, [Pairing((1, 3)), Pairing((2, 4))])) == 2
    by_hand = (Match(1, (1, 3), "game", LOSS, "Semi-final 1"), Match(1, (2, 4), "game", WIN, "Semi-final 2"))
    group = replace(group, matches=by_hand, round=1)
    assert RULES.mend(group) == []
    assert seats_in(drawn(RULES, group), 2)["Final"] == (3, 2)


def check_flow(group):
    """Each round seats exactly those who came through the round before, once each."""
    alive, beaten = {e.id for e in group.entrants}, set()
    for number in range(1, group.round + 1):
        matches = [match for match in group.matches if match.round == number]
        everyone = [seat for match in matches for seat in match.seats]
        assert len(everyone) == len(set(everyone))
        real = [m for m in matches if m.kind != "absent"]
        assert all(len(m.seats) == (2 if m.kind == "game" else 1) for m in real)
        assert {seat for m in real if m.label != "Third place" for seat in m.seats} == alive
        if number == group.rounds and len(group.entrants) > 3:
            assert {seat for m in real if m.label == "Third place" for seat in m.seats} == beaten
        won = [(m.seats, m.result.places.index(1)) for m in real if m.result and any(m.result.places)]
        alive = {seats[at] for seats, at in won} | {m.seats[0] for m in real if m.kind == "bye"}
        beaten = {seats[1 - at] for seats, at in won}


def test_random_forfeits_and_corrections_keep_the_bracket_whole():
    random, outcomes = Random(3), [WIN, LOSS, WALKOVER, FORFEIT, NO_SHOW, NO_SHOW]
    mended = refused = 0
    for _ in range(400):
        group = played(random.randint(2, 17), 0)
        for _ in range(group.rounds):
            group = drawn(RULES, group)
            check_flow(group)
            for _ in range(3):
                if not (over := [match for match in group.matches if match.result]):
                    break
                attempt = with_matches(group, random.choice(over)._replace(result=random.choice(outcomes)))
                try:
                    changes = RULES.mend(attempt)
                except Refusal:
                    refused += 1
                    with pytest.raises(AssertionError):
                        check_flow(attempt)
                    continue
                mended += len(changes)
                group = with_matches(attempt, *changes)
                check_flow(group)
                assert RULES.mend(group) == []
            group = decided(group, lambda _: random.choice(outcomes))
            values = [row.values for row in RULES.standings(group).rows]
            assert values == sorted(values, reverse=True)
    assert min(mended, refused) > 100
