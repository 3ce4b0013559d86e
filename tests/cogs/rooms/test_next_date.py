"""The next date, as a scheduled event."""

from tests.support import ladder
from tests.support.club import FIRST, WEEK

DATE = {"scheduled_event": "yes"}


async def test_each_date_has_its_own_and_one_that_has_begun_runs_out(club, server):
    await club.create("swiss", 4, DATE)
    assert server.dates() == [("League starts", FIRST)]
    await club.next_date()
    assert server.dates() == [("League starts", FIRST), ("League: Round 1 ends", FIRST + WEEK)]
    await club.wait(hours=1)
    assert server.dates() == [("League: Round 1 ends", FIRST + WEEK)]


async def test_a_postponed_date_keeps_its_scheduled_event(club, server):
    await club.create("swiss", 4, DATE)
    before = list(server.guild.scheduled_events)
    await club.staff_sure("round postpone", to="2026-01-09 19:00")
    assert server.dates() == [("League starts", FIRST + WEEK)]
    assert list(server.guild.scheduled_events) == before


async def test_a_deleted_one_comes_back_only_for_another_date(club, server):
    await club.create("swiss", 4, DATE)
    server.backend.delete_scheduled_event(club.guild.id, *server.guild.scheduled_events)
    await club.staff("event settings", setting="name", value="Cup")
    assert not server.dates()
    await club.staff_sure("round postpone", to="2026-01-09 19:00")
    assert server.dates() == [("Cup starts", FIRST + WEEK)]


async def test_one_that_takes_no_other_time_is_replaced(club, server):
    await club.create("swiss", 4, DATE)
    (before,) = server.guild.scheduled_events
    club.env.inject_error("PATCH", f"/guilds/*/scheduled-events/{before}", status=400, code=50035, times=None)
    await club.staff_sure("round postpone", to="2026-01-09 19:00")
    assert server.dates() == [("League starts", FIRST + WEEK)]


async def test_a_ladder_shows_the_end_of_its_season(club, server):
    await ladder.open_ladder(club, 2, DATE)
    await club.staff_sure("round postpone", to="2026-01-09 19:00")
    assert server.dates() == [("Ladder: Season 1 ends", FIRST + WEEK)]


async def test_an_event_without_a_date_has_none(club, server):
    await club.start("swiss", 4, DATE, pace="staff", first_date=None)
    assert not server.requests()
