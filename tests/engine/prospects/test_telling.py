"""Positions small enough to work out by hand. The lot favours the earlier name."""

import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.messages import spell
from engine.model import Entrant, Group, Match, Result
from engine.prospects.claims import Claim, Goal, Own
from engine.prospects.telling import is_near_end, prove, tell
from engine.scoring.base import Scores
from tests.engine.formats.duel_play import DRAW, WIN, plan_of, with_entrant

NAMES = dict(enumerate(["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"], 1))
ANA, BO, CY, DI, ED, FLO, GUS, HAL, IDA, JO = NAMES


def group(name, points, *matches, rounds=3, now=3, **more):
    """Everybody's points so far are given as an adjustment."""
    entrants = tuple(Entrant(n, lot=n, adjustment=had) for n, had in points.items())
    numbered = tuple(match._replace(id=at) for at, match in enumerate(matches, 1))
    return Group(name, entrants, numbered, rounds, now, **more)


def last_round(*points, name="round-robin", **more):
    """Ana plays Cy, and Bo plays Di."""
    return group(name, dict(enumerate(points, 1)), Match(3, (ANA, CY)), Match(3, (BO, DI)), **more)


def told(plan, entrant, *groups):
    return [spell(text, NAMES) for text in tell(plan, 1, groups, entrant)]


def test_a_draw_that_is_enough_is_named_with_the_help_that_a_loss_needs():
    assert told(plan_of("round-robin"), ANA, last_round(7, 4, 0, 0))[0] == "You have secured first place."
    assert told(plan_of("round-robin"), BO, last_round(4, 6, 0, 0)) == [
        "A win or a draw secures first place.",
        "Even a loss secures first place if Ana does not win.",
    ]


def test_a_win_that_needs_a_rival_to_slip():
    assert told(plan_of("round-robin"), BO, last_round(4, 4, 0, 0)) == [
        "A win secures first place if Ana does not win.",
        "If you lose, results alone cannot give you first place.",
    ]
    assert told(plan_of("round-robin", tiebreaks=()), BO, last_round(5, 4, 0, 0)) == [
        "A win secures first place if Ana loses.",
        "If you draw or lose, results alone cannot give you first place.",
    ]


def test_what_is_out_of_reach_is_said_of_results_alone():
    assert told(plan_of("round-robin", cut=2), DI, last_round(6, 6, 0, 0)) == [
        "Results alone can no longer give you the top 2."
    ]


def test_head_to_head_comes_before_the_lot():
    league = group("round-robin", {ANA: 4, BO: 2, CY: 0, DI: 0}, Match(1, (BO, ANA), result=WIN))
    league = replace(league, matches=(*league.matches, Match(3, (ANA, CY), id=2), Match(3, (BO, DI), id=3)))
    assert told(plan_of("round-robin"), BO, league)[0] == "A win secures first place."


def test_a_kept_score_leaves_a_tie_open_whatever_the_lot():
    assert told(plan_of("round-robin"), ANA, last_round(4, 4, 0, 0))[0] == "A win secures first place."
    assert told(plan_of("round-robin", score="Goals"), ANA, last_round(4, 4, 0, 0)) == [
        "A win secures first place if Bo does not win."
    ]


def test_a_lead_in_goals_counts_against_a_rival_who_has_finished():
    games = Match(1, (BO, CY), result=Result((1, 1), (3, 3))), Match(2, (ANA, DI), result=DRAW)
    league = group("round-robin", {ANA: 4, BO: 2, CY: 0, DI: 0}, *games, Match(3, (BO, DI)))
    assert told(plan_of("round-robin", score="Goals"), BO, league)[0] == "A win secures first place."


def test_a_loss_that_scores_is_told_apart_from_a_forfeit():
    plan = plan_of("round-robin", win_points=3, draw_points=2, loss_points=1, tiebreaks=())
    assert "Even a loss secures first place, unless it is by forfeit." in told(
        plan, ANA, last_round(6, 4, 0, 0)
    )


def test_the_dropped_take_no_place_in_a_cut_but_one_who_left_may_come_back():
    plan, league = plan_of("round-robin", cut=2), last_round(9, 9, 5, 0)
    assert told(plan, CY, with_entrant(league, BO, active=False)) == ["You have secured the top 2."]
    assert told(plan, CY, with_entrant(league, BO, active=False, left=True)) == []


def test_results_that_can_still_be_voided_come_with_a_warning():
    assert told(plan_of("round-robin", void_drops=True), ANA, last_round(9, 0, 0, 0)) == [
        "You have secured first place.",
        "This can change if somebody leaves or comes back, as results may then be void.",
    ]


def test_with_two_matches_left_it_says_which_is_meant():
    games = Match(2, (ANA, CY)), Match(2, (BO, DI)), Match(3, (ANA, DI)), Match(3, (BO, CY))
    league = group("round-robin", {ANA: 7, BO: 4, CY: 0, DI: 0}, *games, now=2)
    assert told(plan_of("round-robin", tiebreaks=()), ANA, league) == [
        "In round 2, against Cy: A win or a draw secures first place.",
        "Even a loss secures first place if Bo does not win in round 2.",
    ]


def test_a_swiss_round_that_is_not_yet_paired_goes_by_bounds():
    plan, field = plan_of("swiss", cut=2), group("swiss", {ANA: 2, BO: 2, CY: Fraction(3, 2), DI: 0}, now=2)
    assert told(plan, ANA, field) == ["In your next match: A win secures the top 2."]
    assert not prove(plan, 1, [field], ANA).exact


def test_a_spare_promotion_place_depends_on_the_other_league():
    def league(points):
        first, second, *_ = points
        played = Match(1, (first, second), result=Result((0, 0)))
        return group("round-robin", points, played, division=3, up=3, down=2)

    plan, own = plan_of("conference", league_size=4), league({ANA: 6, BO: 4, CY: 1, DI: 0})
    assert told(plan, BO, own, league({ED: 6, FLO: 3, GUS: 1, HAL: 0})) == [
        "You have secured a promotion place."
    ]
    assert told(plan, BO, own, league({ED: 6, FLO: 5, GUS: 1, HAL: 0})) == [
        "Results alone can no longer give you a promotion place.",
        "You have secured a place above the relegation zone.",
    ]


def test_vtes_speaks_of_victory_points():
    plan = plan_of("vtes", tiebreaks="vp")
    points = {ANA: 0, BO: -9, CY: -9, DI: -9, ED: -9, FLO: 9, GUS: 9, HAL: 9, IDA: 9, JO: 2}
    assert told(plan, ANA, group("vtes", points, Match(3, (ANA, BO, CY, DI, ED)))) == [
        "Scoring 2 VP secures a seat in the final.",
        "With 1½ VP or less, results alone cannot give you a seat in the final.",
    ]


def test_a_game_win_outranks_any_victory_points():
    plan, table = plan_of("vtes"), Match(2, (JO, BO, CY, DI, ED))
    vps = Scores(dict(zip(table.seats, (Fraction(1, 2),) * 5, strict=True)))
    timed_out = table._replace(result=plan.stage(1).format.result(table, vps))
    points = dict.fromkeys(NAMES, 0) | dict.fromkeys((FLO, GUS, HAL, IDA), 2)
    field = group("vtes", points, timed_out, Match(3, (ANA, BO, CY, DI, ED)))
    assert told(plan, ANA, field)[0] == "A game win secures a seat in the final."


def test_without_steps_it_still_says_what_the_points_prove():
    prospects = prove(plan_of("round-robin"), 1, [last_round(5, 4, 0, 0)], ANA, steps=0)
    assert Claim(Goal("first"), True, Own("win")) in prospects.claims
    assert not prospects.exact


@pytest.mark.parametrize(
    ("plan", "stage", "field"),
    [
        (plan_of("vtes", hide_standings=True), 1, group("vtes", dict.fromkeys(NAMES, 0))),
        (plan_of("vtes"), 2, group("vtes-final", dict.fromkeys(NAMES, 0))),
        (plan_of("swiss", cut=4), 2, last_round(9, 0, 0, 0, name="knockout")),
        (plan_of("swiss", cut=2), 1, last_round(9, 0, 0, 0, name="swiss", rounds=9)),
        (plan_of("round-robin"), 1, with_entrant(last_round(9, 0, 0, 0), ANA, active=False)),
        (plan_of("round-robin"), 1, group("round-robin", {BO: 0, CY: 0})),
    ],
    ids=["hidden", "final", "bracket", "early", "gone", "stranger"],
)
def test_it_keeps_silent(plan, stage, field):
    assert not is_near_end(plan, stage, [field], ANA)
    assert tell(plan, stage, [field], ANA) == ()


def test_the_question_and_its_answer_can_cross_to_a_worker():
    question = (plan_of("swiss", cut=2), 1, [last_round(2, 2, 1, 1, name="swiss")], ANA)
    answer = tell(*pickle.loads(pickle.dumps(question)))
    assert answer and pickle.loads(pickle.dumps(answer)) == tell(*question)


def test_on_boards_a_bye_is_no_win_that_would_secure_a_tie():
    """Both end on five points with two wins, since Bo's bye is a draw. The lot then favours Ana."""
    plan = plan_of("swiss", boards=4, win_points=2, draw_points=1, tiebreaks="wins")
    won, drawn = Result((1, 2), (3, 1)), Result((1, 1), (2, 2))
    teams = group(
        "swiss",
        dict.fromkeys((ANA, BO, CY, DI, ED), 0),
        Match(1, (ANA, CY), result=won),
        Match(1, (BO, DI), result=won),
        Match(1, (ED,), "bye"),
        Match(2, (ANA, ED), result=drawn),
        Match(2, (CY, DI), result=drawn),
        Match(2, (BO,), "bye"),
        Match(3, (ANA, DI), result=won),
        Match(3, (BO, ED), result=won),
        Match(3, (CY,), "bye"),
        of_teams=True,
    )
    first, second, *_ = plan.stage(1).format.standings(teams).rows
    assert (first.entrant, first.values, second.entrant, second.values) == (ANA, (5, 2), BO, (5, 2))
    assert prove(plan, 1, [teams], ANA).claims == prove(plan, 1, [teams], BO).claims == ()
