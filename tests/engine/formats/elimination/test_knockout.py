from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refusal, TooFew
from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import KnockoutSettings
from engine.model import DrawRequest, Entrant, Match, Pairing, Result
from engine.registry import FORMATS
from engine.scoring.base import Places
from tests.engine.formats.duel_play import (
    FORFEIT,
    LOSS,
    NO_SHOW,
    WALKOVER,
    WIN,
    decided,
    drawn,
    favourite,
    field,
    group_of,
    order,
    reseated,
    start,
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


def label_of(group, match):
    return next(
        str(slot.label)
        for slot in Knockout(KnockoutSettings(third_place=True)).bracket(group)
        if slot.key == match.key
    )


def named(group, label):
    return next(match for match in group.matches if label_of(group, match) == label)


def seeded_as(group, ids):
    by_id = {entrant.id: entrant for entrant in group.entrants}
    return replace(group, entrants=tuple(by_id.get(each, Entrant(each)) for each in ids))


def corrected(group, label, result):
    return with_matches(group, named(group, label)._replace(result=result))


def for_third(group, match):
    return match.key == f"{group.rounds}.2"


def seats_in(group, number):
    return {label_of(group, m): m.seats for m in group.matches if m.round == number}


def test_favourites_meet_as_standard_seeding_says_and_byes_go_to_the_top():
    for players in [*range(2, 35), 100]:
        layout = start(FORMATS["knockout"].plan(RULES.settings), field(players)[::-1])
        group = group_of(layout.groups[0], layout.rounds, field(players))
        size = 2**group.rounds
        assert size // 2 < players <= size
        byes = size - players
        for number in range(1, group.rounds + 1):
            group = decided(drawn(RULES, group), favourite)
            games = [m.seats for m in group.matches if m.round == number and not for_third(group, m)]
            assert all(sum(seats) == size + 1 for seats in games if len(seats) == 2)
            size //= 2
        assert sorted(m.seats[0] for m in group.matches if m.kind == "bye") == list(range(1, byes + 1))
        assert order(RULES.standings(group)) == list(range(1, players + 1))


def test_there_are_no_draws_no_late_entries_and_no_automatic_results():
    with pytest.raises(Refusal, match="cannot be drawn"):
        RULES.result(Match(1, (1, 2)), Places({1: 1, 2: 1}))
    with pytest.raises(Refusal, match="has begun"):
        RULES.admit()
    with pytest.raises(TooFew):
        RULES.lay_out([1], 0)
    assert RULES.unreported(Match(1, (1, 2)), "forfeit") is None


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
    assert RULES.reseat(group) == []
    assert [(c.stored, c.due.seats) for c in RULES.reseat(corrected(group, "Semi-final 1", LOSS))] == [
        (named(group, "Final"), (4, 2)),
        (named(group, "Third place"), (1, 3)),
    ]


def test_a_winner_cannot_change_once_the_next_match_has_a_result_but_a_score_can():
    group = played(8, 2)
    with pytest.raises(Refusal, match=r"Semi-final 1 .* already has a result"):
        RULES.reseat(corrected(group, "Quarter-final 1", LOSS))
    assert RULES.reseat(corrected(group, "Quarter-final 1", Result((1, 2), (3, 0)))) == RULES.reseat(group)
    assert not any(change.stored for change in RULES.reseat(group))


def test_clearing_a_result_takes_back_the_matches_that_depend_on_it_unless_they_are_played():
    group = corrected(drawn(RULES, played(4, 1)), "Semi-final 1", None)
    assert RULES.reseat(group) == [(2, named(group, label), None) for label in ("Final", "Third place")]
    for changes in ({"result": WIN}, {"reported": True}):
        with pytest.raises(Refusal, match="Final depends on this"):
            RULES.reseat(with_matches(group, named(group, "Final")._replace(**changes)))


def test_a_match_is_due_as_soon_as_its_players_are_known():
    group = corrected(corrected(drawn(RULES, played(8, 0)), "Quarter-final 1", WIN), "Quarter-final 2", LOSS)
    [(number, stored, due)] = RULES.reseat(group)
    assert (number, stored, due.seats, due.key, str(due.label)) == (2, None, (1, 5), "2.1", "Semi-final 1")
    assert str(due.reasons[0]) == "You came through Quarter-final 1. ⟦5⟧ came through Quarter-final 2."
    assert RULES.draw(group, DrawRequest(2, 0)).pairings == (due,)


def test_a_match_that_nobody_reached_is_not_drawn():
    assert seats_in(drawn(RULES, played(4, 1, lambda _: NO_SHOW)), 2) == {}


def test_a_correction_brings_back_a_third_place_that_nobody_had_reached():
    group = decided(drawn(RULES, corrected(played(8, 1), "Quarter-final 1", NO_SHOW)), lambda _: NO_SHOW)
    group = drawn(RULES, group)
    assert seats_in(group, 3) == {"Final": (4,)}
    group = corrected(group, "Semi-final 2", WIN)
    assert seats_in(reseated(group, RULES.reseat(group)), 3) == {"Final": (4, 2), "Third place": (3,)}


def test_a_substitute_inherits_the_line_and_takes_no_seed():
    group = substituted(played(8, 1), 1, 9)
    assert [(c.stored, c.due.seats) for c in RULES.reseat(group)] == [(None, (9, 4)), (None, (2, 3))]
    group = substituted(drawn(RULES, group), 9, 10)
    assert seats_in(group, 2) == {"Semi-final 1": (10, 4), "Semi-final 2": (2, 3)}
    group = decided(drawn(RULES, decided(group, lambda _: WIN)), lambda _: WIN)
    assert order(RULES.standings(group))[:5] == [10, 2, 4, 3, 1]
    assert len(RULES.diagram(group).rounds) == 3


def test_the_bracket_shows_scores_and_the_rounds_to_come():
    group = corrected(drawn(RULES, played(3, 0)), "Semi-final 2", Result((2, 1), (0, 2)))
    tree = RULES.diagram(group)
    (bye, game), (final,) = tree.rounds
    assert (bye.seats, bye.winner) == ((1, None), 1)
    assert (game.seats, game.winner, game.scores) == ((2, 3), 3, (0, 2))
    assert (final.seats, final.winner, tree.third_place) == ((1, 3), None, None)
    assert list(map(str, tree.headings)) == ["Semi-finals", "Final"]
    assert RULES.diagram(played(4, 1)).third_place.seats == (4, 3)


def test_a_first_round_changed_by_hand_is_reported_until_the_seeds_are_swapped():
    group = played(4, 0)
    assert RULES.check(group, RULES.draw(group, DrawRequest(1, 0)).pairings) == []
    assert len(RULES.check(group, [Pairing((1, 3)), Pairing((2, 4))])) == 2
    group = seeded_as(group, RULES.swap_seeds(group, 3, 4))
    assert RULES.check(group, [Pairing((1, 3)), Pairing((2, 4))]) == []
    group = drawn(RULES, group)
    assert RULES.reseat(group) == []
    group = corrected(corrected(group, "Semi-final 1", LOSS), "Semi-final 2", WIN)
    assert seats_in(drawn(RULES, group), 2)["Final"] == (3, 2)
    with pytest.raises(Refusal, match="After round 1"):
        RULES.swap_seeds(group, 1, 2)


def test_a_swap_moves_a_substitute_with_the_seed_that_they_hold():
    group = substituted(substituted(played(4, 0), 4, 5), 5, 6)
    group = drawn(RULES, seeded_as(group, RULES.swap_seeds(group, 6, 3)))
    assert seats_in(group, 1) == {"Semi-final 1": (1, 3), "Semi-final 2": (2, 6)}


def test_new_seeds_reseat_only_the_matches_that_they_change():
    group = corrected(drawn(RULES, played(8, 0)), "Quarter-final 1", WIN)
    moved = seeded_as(group, [1, 2, 4, 3, 5, 6, 7, 8])
    changes = RULES.reseat(moved, anew=True)
    assert [(c.stored.seats, c.due.seats) for c in changes] == [((4, 5), (3, 5)), ((3, 6), (4, 6))]
    assert RULES.reseat(reseated(moved, changes), anew=True) == []
    with pytest.raises(Refusal, match="Quarter-final 1 depends on this"):
        RULES.reseat(seeded_as(group, [2, 1, 3, 4, 5, 6, 7, 8]), anew=True)


def test_a_new_qualifier_takes_a_bye_and_the_match_after_it():
    group = played(5, 0)
    group = reseated(group, RULES.reseat(group))
    assert seats_in(group, 2) == {"Semi-final 2": (2, 3)}
    group = seeded_as(group, [1, 2, 9, 4, 5])
    assert 9 in order(RULES.standings(group))
    group = reseated(group, RULES.reseat(group, anew=True))
    assert (named(group, "Quarter-final 4")[1:3], seats_in(group, 2)) == (
        ((9,), "bye"),
        {"Semi-final 2": (2, 9)},
    )


def check_flow(group):
    """Each round seats exactly those who came through the round before, once each."""
    alive, beaten = {e.id for e in group.entrants}, set()
    for number in range(1, group.round + 1):
        matches = [match for match in group.matches if match.round == number]
        everyone = [seat for match in matches for seat in match.seats]
        assert len(everyone) == len(set(everyone))
        assert all(len(m.seats) == (2 if m.kind == "game" else 1) for m in matches)
        assert {seat for m in matches if not for_third(group, m) for seat in m.seats} == alive
        if number == group.rounds and len(group.entrants) > 3:
            assert {seat for m in matches if for_third(group, m) for seat in m.seats} == beaten
        won = [(m.seats, m.result.places.index(1)) for m in matches if m.result and any(m.result.places)]
        alive = {seats[at] for seats, at in won} | {m.seats[0] for m in matches if m.kind == "bye"}
        beaten = {seats[1 - at] for seats, at in won}


def so_far(group):
    """The changes to the rounds that have opened."""
    return [change for change in RULES.reseat(group) if change.round <= group.round]


def caught_up(group, decide):
    """A correction can turn an earlier bye into a game, which the rounds after it wait for."""
    while late := [m for m in group.matches if m.kind == "game" and not m.result and m.round < group.round]:
        group = with_matches(group, late[0]._replace(result=decide(late[0])))
        group = reseated(group, so_far(group))
    return group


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
                    changes = so_far(attempt)
                except Refusal:
                    refused += 1
                    with pytest.raises(AssertionError):
                        check_flow(attempt)
                    continue
                mended += len(changes)
                group = caught_up(reseated(attempt, changes), lambda _: random.choice(outcomes))
                check_flow(group)
                assert so_far(group) == []
            group = decided(group, lambda _: random.choice(outcomes))
            values = [row.values for row in RULES.standings(group).rows]
            assert values == sorted(values, reverse=True)
    assert min(mended, refused) > 100
