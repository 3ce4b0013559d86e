"""`/event create`: its form, its summary, and its remarks."""

from zoneinfo import ZoneInfo

import discord
import pytest

from bot.permissions import INVITED
from tests.support.club import FIRST, WEEK, WITH_ROUNDS, boxes, labels, raw, stamp, text

START = "2026-01-02 19:00"


def held(form):
    """What each box holds when the form opens."""
    found = {}
    for box in boxes(form).values():
        chosen = [option["value"] for option in box.get("options", ()) if option.get("default")]
        found[box["custom_id"]] = box.get("value") or "".join(chosen)
    return found


async def send(club, form, **changes):
    values = {box: [v] if box in ("kind", "timing") else v for box, v in (held(form) | changes).items()}
    return await club.organiser.submit_modal(form, values)


async def guided(club, **answers):
    return await send(club, await club.staff("event create", name="Cup"), **answers)


@pytest.mark.parametrize("format", WITH_ROUNDS)
async def test_a_name_alone_leads_to_an_event_that_can_be_played(club, format):
    form = await club.staff("event create", name="Cup: #1")
    assert not club.posts()
    await club.simulation.restart()
    summary = text(await send(club, form, kind=format, timing="results"))
    assert "Cup: #1 is ready" in summary and "Round 1 opens when you use /round next." in summary
    assert "Please note" not in summary and "weekly" not in summary
    event = await club.event()
    assert (event.format, event.settings["confirm_minutes"], event.settings["results_feed"]) == (
        format,
        10,
        False,
    )
    for name in ("Ana", "Bo", "Cy", "Di"):
        await club.say(name, "join")
    await club.staff("round next")
    assert await club.games()


@pytest.mark.parametrize(
    ("timing", "days", "said"),
    [
        ("weekly", 7, "Rounds are weekly"),
        ("fortnightly", 14, "every 2 weeks"),
        ("daily", 1, "Rounds are daily"),
    ],
)
async def test_the_form_makes_a_league_in_its_time_zone(club, timing, days, said):
    reply = await guided(club, kind="feeder", timing=timing, first_date="2026-01-02 20:00", time_zone="Paris")
    assert said in text(reply) and "Europe/Paris" in text(reply) and "One sitting" not in labels(reply)
    assert f"Round 1 opens {stamp(FIRST)}" in raw(reply)
    assert f"Round 2 opens {stamp(FIRST + WEEK / 7 * days)}" in raw(reply)
    last = FIRST.astimezone(ZoneInfo("Europe/Paris")) + WEEK / 7 * days * 8
    assert f"Round 8 closes {stamp(last)}" in raw(reply)
    assert held(await club.staff("event create", name="Next"))["time_zone"] == "Europe/Paris"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"first_date": ""}, "need a start"),
        ({"first_date": "soonish"}, "soonish"),
        ({"time_zone": "Mars"}, "Mars"),
        ({"name": "x" * 61}, "1 to 60"),
    ],
)
async def test_a_refused_form_comes_back_filled_in(club, mistake, cause):
    good = {"name": "Cup", "kind": "swiss", "timing": "weekly", "first_date": START, "time_zone": "UTC"}
    refusal = await guided(club, **good | mistake)
    assert cause in text(refusal) and not club.posts()
    again = await club.tap(club.organiser, refusal, "Try again")
    assert held(again) == good | mistake
    assert "Cup is ready" in text(await send(club, again, **good))


async def test_a_new_command_is_not_overwritten_by_a_refused_form(club):
    await guided(club, kind="swiss", timing="weekly")
    form = await club.staff("event create", name="Other", first_date=START)
    assert held(form) == {"name": "Other", "kind": "", "timing": "", "first_date": START, "time_zone": "UTC"}


async def test_options_without_a_format_outlive_a_restart_and_a_refusal(club):
    role = club.guild.create_role("Judges")
    form = await club.staff(
        "event create", name="Cup", first_date=START, rhythm="mon, fri", cut=4, staff_role=role
    )
    await club.simulation.restart()
    refusal = await send(club, form, kind="vtes")
    assert "no setting “cut”" in text(refusal)
    again = await club.tap(club.organiser, refusal, "Try again")
    garbled = await send(club, again, kind="swiss", options="cut 4")
    assert "I cannot read “cut 4”" in text(garbled)
    last = await club.tap(club.organiser, garbled, "Try again")
    assert "every Monday and Friday" in text(await send(club, last, options=held(form)["options"]))
    event = await club.event()
    assert (event.first_at, event.settings["cut"], event.staff_role_id) == (FIRST, 4, role.id)


async def test_two_submits_make_one_event(club):
    forms = [await club.staff("event create", name="Cup") for _ in range(2)]
    first, second = [text(await send(club, form, kind="swiss", timing="staff")) for form in forms]
    assert "is ready" in first and "Cup is already running" in second
    assert len(club.posts()) == 1


async def test_the_form_is_not_shown_in_vain(club):
    assert "Only staff" in text(await club.say("Ana", "event create", name="Mine"))
    await club.create(players=0)
    assert "already running" in text(await club.staff("event create", name="league"))
    form = await club.staff("event create", name="Cup")
    await club.simulation.allow(INVITED & ~discord.Permissions(embed_links=True))
    assert "I need Embed Links" in text(await club.staff("event create", name="Cup"))
    assert "I need Embed Links" in text(await send(club, form, kind="swiss", timing="results"))


async def test_like_alone_copies_the_format(club):
    await club.create("pods", 0, first_date=None, table_size=3)
    assert "Again is ready" in text(await club.staff("event create", name="Again", like="League"))
    event = await club.event()
    assert (event.name, event.format, event.settings["table_size"]) == ("Again", "pods", 3)
    other = await club.staff("event create", name="Cup", like="League", format="swiss")
    assert "League has another format" in text(other)


async def test_a_first_date_says_weekly_and_one_tap_makes_it_an_evening(club):
    reply = await club.create("swiss", 4)
    assert "Rounds are weekly" in text(reply) and "closes" not in text(reply)
    before = (await club.event()).settings
    evening = await club.tap(club.organiser, reply, "One sitting")
    assert "weekly" not in text(evening) and f"Round 1 opens {stamp(FIRST)}" in raw(evening)
    changes = {"pace": "results", "confirm_minutes": 10, "check_in_minutes": 10}
    assert (await club.event()).settings == before | changes
    await club.staff_sure("undo")
    assert (await club.event()).settings == before


async def test_one_sitting_is_refused_once_the_league_has_begun(club):
    reply = await club.create("swiss", 4)
    await club.next_date()
    assert "has begun" in text(await club.tap(club.organiser, reply, "One sitting"))
    assert (await club.event()).settings["pace"] == "dates"


@pytest.mark.parametrize(
    ("format", "options", "said", "unsaid"),
    [
        ("feeder", {"score": "KOs"}, ["There are 8 rounds", "KOs made, then the earlier sign-up"], []),
        ("feeder", {"rounds": 1, "unreported": "hold"}, ["There is 1 round", "waits for staff"], ["Round 2"]),
        (
            "round-robin",
            {},
            ["everybody once", "2 points, a draw 1", "head-to-head points, wins"],
            ["closes"],
        ),
        ("round-robin", {"cut": 4}, ["top 4 on points", "wins the final"], ["most points"]),
        ("swiss", {}, ["3 for 8 players, 5 for 32", "1 point, a draw ½", "most points"], ["knockout"]),
        ("swiss", {"check_in": "round"}, ["opens 60 minutes before", "before each round"], []),
        ("knockout", {}, ["wins the final", "waits for staff"], ["point", "forfeit"]),
        ("knockout", {"pace": "results"}, ["as soon as its players are known"], ["weekly"]),
        (
            "conference",
            {"league_size": 4},
            ["takes 8 sign-ups", "has 3 rounds", "1 date is left free"],
            ["sitting"],
        ),
        ("conference", {"pace": "results"}, ["Staff opens each new season"], ["left free"]),
        ("pods", {"table_size": 3}, ["table has 3", "outright wins", "forfeit for all"], []),
        ("vtes", {"rounds": 2}, ["2 rounds", "game wins, victory points, then", "top 5 play a final"], []),
    ],
)
async def test_the_summary_follows_the_format_and_its_settings(club, format, options, said, unsaid):
    summary = text(await club.create(format, 0, **options))
    assert [each for each in said if each not in summary] == []
    assert [each for each in unsaid if each in summary] == []


@pytest.mark.parametrize(
    ("format", "options", "remark"),
    [
        ("swiss", {"first_date": None, "rhythm": "daily"}, "rhythm has no effect"),
        ("swiss", {"first_date": None, "time_zone": "Paris"}, "time_zone has no effect"),
        ("swiss", {"pace": "staff"}, "the first date has no effect"),
        ("swiss", {"cap": 4, "cut": 4}, "everybody goes on"),
        ("knockout", {"unreported": "draw"}, "unreported has no effect"),
        ("swiss", {"pace": "results", "time_zone": "Paris"}, None),
        ("swiss", {"rhythm": "daily", "unreported": "draw", "cut": 4, "cap": 8}, None),
    ],
)
async def test_an_option_without_effect_gets_a_remark(club, format, options, remark):
    summary = text(await club.create(format, 0, **options))
    assert remark in summary if remark else "Please note" not in summary


@pytest.mark.parametrize("timing", ["results", "weekly"])
async def test_a_ladder_from_the_form_is_open_whatever_was_said_of_rounds(club, timing):
    summary = text(
        await send(club, await club.staff("event create", name="Cup"), kind="ladder", timing=timing)
    )
    assert "The ladder is open." in summary and "Round" not in summary
