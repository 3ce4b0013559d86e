"""`/event settings` by menus, and what is said of a setting that has no effect."""

import pytest

from cli.demo.reading import controls
from engine.registry import FORMATS
from league.settings.describing import described
from tests.support.club import labels, text


def offered(shown):
    menus = (each for each in controls(shown.response.components) if "options" in each)
    return [option["value"] for menu in menus for option in menu["options"]]


def box(form):
    return form.modal["components"][0]["component"].get("value", "")


async def pick(club, shown, value):
    return await club.organiser.select(shown.response, [value])


async def group(club, key):
    return await pick(club, await club.staff("event settings"), key)


async def in_menus(club):
    groups = offered(await club.staff("event settings"))
    return {name for key in groups for name in offered(await group(club, key))}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.more
async def test_every_setting_on_offer_opens_and_takes_its_own_value_back(club, format):
    await club.create(format, 0)
    before, seen = (await club.event()).settings, set()
    values = {each.name: each.value for each in described(format, before)} | {"name": "League"}
    for key in offered(await club.staff("event settings")):
        shown = await group(club, key)
        names = offered(shown)
        for name in names:
            editor = await pick(club, shown, name)
            if editor.modal:
                assert (box(editor) or "none") == values[name]
                shown = await club.submit(club.organiser, editor, value=box(editor))
                assert "is now" in text(shown)
            else:
                shown = await club.tap(club.organiser, editor, values[name])
                assert "already" in text(shown)
            assert offered(shown) == names
            seen.add(name)
    assert (await club.event()).settings == before
    # What is left out says why when it is typed.
    for name in values.keys() - seen:
        reply = text(await club.staff("event settings", setting=name, value=values[name]))
        assert name in reply.removeprefix(f"The setting {name} is now")


async def test_a_tap_changes_a_setting_and_undo_takes_it_back(club):
    await club.create(players=0)
    players = await group(club, "players")
    assert "check_in_minutes" not in offered(players)
    editor = await pick(club, players, "check_in")
    assert labels(editor) == ["off", "event", "round", "Back"]
    await club.simulation.restart()
    changed = await club.tap(club.organiser, editor, "event")
    assert "The setting check_in is now event." in text(changed) and "Check-in: event" in text(changed)
    assert "check_in_minutes" in offered(changed)
    await club.tap(club.organiser, await pick(club, changed, "check_in"), "event")
    assert text(await club.staff("event log")).count("check_in is now event") == 1
    await club.staff_sure("undo")
    assert (await club.event()).settings["check_in"] == "off"


async def test_a_choice_that_would_be_refused_is_not_offered(club):
    await club.create("knockout", 0)
    assert labels(await club.staff("event settings", setting="check_in")) == ["off", "event", "Back"]


async def test_a_refused_value_can_be_mended_or_left(club):
    await club.create(players=0)
    form = await pick(club, await group(club, "points"), "win_points")
    refusal = await club.submit(club.organiser, form, value="lots")
    assert "not a number" in text(refusal) and labels(refusal) == ["Try again", "Back"]
    again = await club.tap(club.organiser, refusal, "Try again")
    assert box(again) == "lots"
    refusal = await club.submit(club.organiser, again, value="more")
    form = await pick(
        club, await pick(club, await club.tap(club.organiser, refusal, "Back"), "points"), "win_points"
    )
    assert box(form) == "2"
    assert "Win points: 3" in text(await club.submit(club.organiser, form, value="3"))


async def test_a_long_value_is_not_cut_short_by_its_form(club):
    courts = ", ".join(f"The court number {n}" for n in range(20))
    await club.create("round-robin", 0, {"courts": courts})
    assert box(await club.staff("event settings", setting="courts")) == courts


async def test_an_old_menu_goes_by_the_event_as_it_is_now(club):
    await club.create("round-robin")
    shape, timing = await group(club, "shape"), await group(club, "timing")
    form = await pick(club, await group(club, "shape"), "legs")
    await club.next_date()
    assert "cannot change" in text(await pick(club, shape, "legs"))
    assert "cannot change" in text(await club.submit(club.organiser, form, value="2"))
    assert (await club.event()).settings["legs"] == 1
    now = await group(club, "shape")
    assert "Legs: 1" in text(now) and "legs" not in offered(now)
    await club.set(pace="staff")
    reply = await club.submit(club.organiser, await pick(club, timing, "rhythm"), value="daily")
    assert "rhythm has no effect" in text(reply) and "rhythm" not in offered(reply)


async def test_whoever_is_no_longer_staff_cannot_use_their_menu(club):
    judges = club.guild.create_role("Judges")
    judge = club.guild.add_member(club.env.create_user("Judge"), roles=[judges])
    await club.create(players=0, staff_role=judges)
    editor = await judge.slash(club.channel, "event settings", setting="threads")
    await club.staff("event staff", role=club.guild.create_role("Others"))
    assert "Only staff" in text(await club.tap(judge, editor, "yes"))
    assert "Only staff" in text(await judge.slash(club.channel, "event settings"))
    assert not (await club.event()).settings["threads"]


async def test_the_plain_list_has_what_the_menus_leave_out(club):
    await club.create("knockout", 0)
    listed = await club.tap(club.organiser, await club.staff("event settings"), "All settings")
    listed = await club.tap(club.organiser, listed, "Next")
    assert "win_points: 2\nPoints for a win" in text(listed)
    assert "points" not in offered(await club.tap(club.organiser, listed, "Back"))


async def test_half_a_command_is_answered(club):
    await club.create(players=0)
    assert "no such setting" in text(await club.staff("event settings", setting="colour"))
    assert "give both" in text(await club.staff("event settings", value="3"))


@pytest.mark.parametrize(
    ("format", "name", "value", "without", "with_it"),
    [
        ("feeder", "rhythm", "daily", {"pace": "staff"}, {"pace": "dates"}),
        ("feeder", "time_zone", "Paris", {"pace": "staff"}, {"pace": "dates"}),
        ("feeder", "review_minutes", "5", {}, {"pace": "results"}),
        ("feeder", "check_in_minutes", "5", {}, {"check_in": "event"}),
        ("feeder", "check_in_minutes", "5", {"check_in": "round", "pace": "staff"}, {"pace": "results"}),
        ("feeder", "max_score", "5", {}, {"score": "KOs"}),
        ("feeder", "draw_points", "0", {"draws": "no"}, {"draws": "yes"}),
        ("swiss", "draw_points", "0", {"draws": "no", "half_point_byes": 0}, {"half_point_byes": 1}),
        ("swiss", "third_place", "yes", {"cut": 2}, {"cut": 4}),
        ("swiss", "equalise_limit", "9", {"system": "fide"}, {"system": "uschess"}),
        ("swiss", "system", "fide", {"sides": "none"}, {"sides": "Red, Blue"}),
        ("round-robin", "drafts", "yes", {}, {"cut": 2}),
        ("conference", "recent_rounds", "1", {"seasons": 1}, {"seasons": 0}),
        ("vtes", "game_win_vp", "3", {"tiebreaks": "vp"}, {"tiebreaks": "vp, gw"}),
    ],
)
async def test_a_setting_is_hidden_and_remarked_on_until_it_applies(
    club, format, name, value, without, with_it
):
    await club.create(format, 0, without)
    assert name not in await in_menus(club)
    assert f"{name} has no effect" in text(await club.staff("event settings", setting=name, value=value))
    await club.set(**with_it)
    assert name in await in_menus(club)
    assert "no effect" not in text(await club.staff("event settings", setting=name, value=value))


async def test_a_change_says_what_follows_from_it(club):
    async def change(name, value):
        return text(await club.staff("event settings", setting=name, value=value))

    await club.start(unreported="draw")
    assert "an unreported match waits for staff" in await change("draws", "no")
    assert await change("cap", "9") == "The setting cap is now 9."
    assert "has begun, so there is no check-in" in await change("check_in", "event")
    assert "holds up the next round for 24 hours" in await change("pace", "results")
    assert "Rounds are weekly" in await change("pace", "dates")
