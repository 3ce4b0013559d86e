import pickle

import pytest

from engine.errors import Refusal, TooFew
from engine.limits import MAX_ENTRANTS, MAX_FIELD, MAX_ROUND_ROBIN
from engine.model import Row, Standings
from engine.plan import SoFar, Top
from engine.registry import FORMATS
from tests.engine.formats.duel_play import field, group_of, order, plan_of, start

SEQUELS = [
    ("round-robin", {"cut": 4}, {"cut": 0}, "knockout", "Top 4", "The top 4 go on to a knockout."),
    ("swiss", {"cut": 4}, {"cut": 0}, "knockout", "Top 4", "The top 4 go on to a knockout."),
    ("vtes", {"final": True}, {"final": False}, "vtes-final", "Final", "The top 5 play a final."),
]


def groups_of(layout, entrants):
    return tuple(group_of(group, layout.rounds, entrants) for group in layout.groups)


def table(*entrants):
    return Standings((), tuple(Row(entrant, rank, ()) for rank, entrant in enumerate(entrants, 1)), "")


@pytest.mark.parametrize(
    ("name", "groups", "rounds", "fewest", "most", "length"),
    [
        ("feeder", ["feeder"], 8, 2, MAX_ENTRANTS, 1),
        ("round-robin", ["round-robin"], 11, 2, MAX_ROUND_ROBIN, 1),
        ("conference", ["round-robin", "feeder"], 7, 2, MAX_ENTRANTS, None),
        ("vtes", ["vtes"], 3, 4, MAX_FIELD, 2),
        ("pods", ["pods"], 3, 3, MAX_FIELD, 1),
        ("swiss", ["swiss"], 4, 2, MAX_FIELD, 1),
        ("knockout", ["knockout"], 4, 2, MAX_FIELD, 1),
    ],
)
def test_each_format_starts_with_everybody(name, groups, rounds, fewest, most, length):
    plan, entrants = plan_of(name), field(12)
    layout, stage = start(plan, entrants), plan.stage(1)
    assert [group.format for group in layout.groups] == [stage.rules(each).name for each in groups] == groups
    assert layout.rounds == stage.rounds_for(12) == rounds
    assert (plan.fewest, plan.most, plan.length) == (fewest, most, length)
    assert plan.stage(0) is plan.after(0) is stage
    ranked = [entrant for each in stage.standings(groups_of(layout, entrants)) for entrant in order(each)]
    assert sorted(ranked) == list(range(1, 13))
    assert start(plan, field(fewest)).groups
    with pytest.raises(TooFew):
        start(plan, field(fewest - 1))


@pytest.mark.parametrize("name", FORMATS)
def test_a_plan_and_its_layout_can_be_sent_to_a_worker(name):
    layout = start(pickle.loads(pickle.dumps(plan_of(name))), field(13))
    assert pickle.loads(pickle.dumps(layout)) == start(plan_of(name), field(13))


@pytest.mark.parametrize("name", FORMATS)
def test_rounds_are_a_setting_where_they_do_not_follow_from_the_players(name):
    takes_rounds = name in ("feeder", "vtes", "pods", "swiss")
    assert ("rounds" in FORMATS[name].settings.model_fields) == takes_rounds
    assert (start(plan_of(name, rounds=5), field(12)).rounds == 5) == takes_rounds


@pytest.mark.parametrize("name", FORMATS)
def test_who_can_join_late(name):
    if name in ("round-robin", "knockout", "double-elimination"):
        with pytest.raises(Refusal, match="substitute"):
            plan_of(name).stage(1).admit()
    else:
        assert plan_of(name).stage(1).admit() == {"conference": "feeder"}.get(name, name)


def test_only_a_conference_has_divisions_and_seasons():
    plan_of("conference").stage(1).intake.require_divisions()
    assert [name for name in FORMATS if plan_of(name).seasons] == ["conference"]
    with pytest.raises(Refusal, match="Only a Conference"):
        plan_of("swiss").stage(1).intake.require_divisions()


def test_a_stage_warns_for_its_intake_and_for_its_format():
    assert "everybody plays in the Feeder" in str(plan_of("conference").stage(1).warning(11))
    assert plan_of("conference").stage(1).warning(5_000) == ""
    assert "without rematches" in str(plan_of("swiss", rounds=6).stage(1).warning(6))


def test_a_format_with_a_cut_admits_players_until_the_cut():
    plan = plan_of("swiss", cut=4)
    assert plan.stage(1).admit() == "swiss"
    with pytest.raises(Refusal, match="cut has been made"):
        plan.stage(2).admit()


@pytest.mark.parametrize(("name", "on", "off", "second", "title", "announcement"), SEQUELS)
def test_a_second_stage_follows_if_it_is_on_and_still_resolves_once_it_is_off(
    name, on, off, second, title, announcement
):
    plan, without, entrants = plan_of(name, **on), plan_of(name, **off), tuple(field(8))
    so_far = SoFar(entrants, 1, groups_of(start(plan, entrants), entrants))
    layout = plan.lay_out(so_far, 0)
    assert (str(layout.name), str(plan.after(1).intake.announcement)) == (title, announcement)
    groups = groups_of(layout, entrants)
    assert without.stage(2).rules(groups[0].format).name == second
    assert without.stage(2).standings(groups) == plan.stage(2).standings(groups)
    for over, played in (
        (without, so_far),
        (without, SoFar(entrants, 2, groups)),
        (plan, SoFar(entrants, 2, groups)),
    ):
        assert over.after(played.stages) is None
        with pytest.raises(Refusal, match="last stage"):
            over.lay_out(played, 0)


def test_a_cut_takes_the_best_of_those_who_can_play():
    top, tables = Top(4, ""), [table(7, 2, 9, 1, 3)]
    assert top.qualifiers(tables, range(10), 4) == [7, 2, 9, 1]
    assert top.qualifiers(tables, {1, 2, 3}, 4) == [2, 1, 3]
