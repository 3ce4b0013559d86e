"""One tap for a table's winner, forms that come back filled in, and several times in one offer."""

from datetime import UTC, datetime

from cli.demo.reading import controls
from tests.support.club import labels, raw, stamp, text
from tests.support.playing import boards, evening, reimport

TIMES = [datetime(2026, 1, day, 19, tzinfo=UTC) for day in (4, 5, 8)]


def held(form):
    return {box["label"]: box["component"].get("value") or "" for box in form.modal["components"]}


async def offer(club, name, *times):
    boxes = dict(zip(("when", "when2", "when3"), times, strict=False))
    return await club.submit(name, await club.answer(name, "Propose a time"), zone="UTC", **boxes)


async def accept(club, name, post, index):
    ids = [each["custom_id"] for each in controls(post.components) if each.get("label") == "Accept"]
    return await club.member(name).click(post, custom_id=ids[index])


async def test_at_a_table_that_needs_only_a_winner_one_tap_reports(club):
    await evening(club, "pods", 8, {"place_points": "3"})
    (me, winner, witness, _), second = await boards(club)
    await club.report(me, f"{winner} won")
    await club.answer(witness)
    assert [name for name, points in (await club.points()).items() if points] == [winner]
    form = await club.report(second[0], "A tie or a no-show")
    assert list(held(form)) == second


async def test_an_old_winners_button_is_refused_once_the_table_has_changed(club):
    await evening(club, "pods", 4, {"place_points": "3"})
    ((me, winner, gone, _),) = await boards(club)
    asked = await club.say(me, "report")
    await club.staff("player replace", player=gone, name="Stand-in")
    assert "have changed" in text(await club.tap(me, asked, f"{winner} won"))
    assert not (await club.games())[0].reports


async def test_where_places_count_the_form_asks_for_all_of_them(club):
    await evening(club, "pods", 4)
    assert len(held(await club.say("Alba", "report"))) == 4


async def test_a_refused_form_comes_back_filled_in(club):
    await evening(club, "vtes", 5)
    (table,) = await boards(club)
    typed = dict(zip(table, ("4", "1", "1", "", ""), strict=True))
    refusal = await club.submit("Alba", await club.say("Alba", "report"), **typed)
    again = await club.tap("Alba", refusal, "Try again")
    assert held(again) == typed
    assert set(held(await club.say("Brix", "report")).values()) == {""}
    await club.submit("Alba", again, **dict(zip(table, "50000", strict=True)))
    assert (await club.games())[0].reports
    assert set(held(await club.say("Alba", "report")).values()) == {""}


async def test_one_of_three_times_is_accepted_with_a_tap_after_a_restart_and_an_import(club):
    await club.start()
    await offer(club, "Ana", *(f"{each:%Y-%m-%d %H:%M}" for each in TIMES))
    await club.simulation.restart()
    await reimport(club)
    (post,) = club.posts("proposes one of these")
    assert labels(post).count("Accept") == 3 and all(stamp(each) in raw(post) for each in TIMES)
    assert "until it has been accepted" in text(await club.answer("Ana", "Calendar file"))
    await accept(club, "Ana", post, 1)
    assert not (await club.games())[0].agreed_at
    await accept(club, "Bo", post, 1)
    assert (await club.games())[0].agreed_at == TIMES[1] and not club.posts("proposes")


async def test_one_bad_time_refuses_the_offer_and_keeps_the_others_in_the_form(club):
    await club.start()
    refusal = await offer(club, "Ana", "2026-01-04 19:00", "soonish")
    assert not club.posts("proposes")
    form = await club.tap("Ana", refusal, "Try again")
    assert [box["component"].get("value") for box in form.modal["components"]][:2] == [
        "2026-01-04 19:00",
        "soonish",
    ]


async def test_an_earlier_deadline_takes_the_late_times_off_an_offer(club):
    await club.start()
    await offer(club, "Ana", *(f"{each:%Y-%m-%d %H:%M}" for each in TIMES))
    await club.staff_sure("round postpone", to="2026-01-06 19:00")
    (post,) = club.posts("proposes one of these")
    assert labels(post).count("Accept") == 2 and stamp(TIMES[2]) not in raw(post)


async def test_a_time_that_has_passed_is_off_the_offer_and_still_bars_a_claim_of_no_show(club):
    await club.start()
    await offer(club, "Ana", "2026-01-03 12:00", "2026-01-04 12:00")
    await club.wait(days=1)
    assert labels(club.posts("proposes")[0]) == ["Accept", "Another time", "Report"]
    await club.wait(days=1)
    assert not club.posts("proposes") and labels(await club.say("Bo", "me"))[0] == "Report"
    assert "had no answer" in text(await club.answer("Bo", "Ana did not show"))


async def test_a_report_ends_an_offer(club):
    await club.start()
    await offer(club, "Ana", "2026-01-03 12:00", "2026-01-04 12:00")
    await club.report("Ana")
    assert labels(club.posts("Ana reports")[0]) == ["Confirm", "Dispute"]
