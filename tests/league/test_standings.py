"""Large events keep what they have worked out, and must never show it once it is out of date."""

from datetime import UTC, datetime

from benchmarks.population import FIRST_USER, Host
from engine.scoring.base import Places
from league.access.actors import Member
from league.actions import rounds
from league.actions.events import configuring
from league.actions.matches import results
from league.actions.players import penalties
from league.service import Request
from league.views import standings

STAFF = Member(1, 1, "Staff", 1, manages_server=True)


async def test_large_standings_follow_every_change(tmp_path, workers):
    async with Host(tmp_path / "large.db", workers, datetime(2026, 1, 1, tzinfo=UTC)) as host:
        event = await host.create(STAFF, "feeder", 420, pace="staff")
        staff = Request(host.service, STAFF, event)
        await rounds.next_round(staff)

        async def points():
            async with staff.reading() as scope:
                (found,) = await standings.of_groups(scope, await scope.groups())
            return {row.entrant: row.values[0] for row in found.table.rows if row.values[0]}

        match, (first, second), (actor, _) = (await host.open_matches(1, event))[-1]
        assert await points() == {}
        await results.set_result(staff, match, Places({first: 1, second: 2}))
        assert await points() == await points() == {first: 2}
        await results.set_result(staff, match, Places({first: 2, second: 1}))
        assert await points() == {second: 2}
        await configuring.change_setting(staff, "win_points", "3")
        assert await points() == {second: 3}
        await penalties.adjust(staff, f"Player {actor.user_id - FIRST_USER}", "1", "Fair play")
        assert await points() == {first: 1, second: 3}
