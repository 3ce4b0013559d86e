"""What has to hold for a public event's pages after every step."""

import json
import re
from random import Random

from league.scope import Scope
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from web import feeds, paths, rendering

_LINK = re.compile(r'<a [^>]*href="[./]*[0-9a-f]{32}/([^"#]+)')


class Viewer:
    """Keeps the front page, a round and one more page open, and wanders from link to link."""

    def __init__(self, world):
        self.world, self.dice = world, Random(world.seed)
        self.at, self.seen = "", (None, None, {})
        self.pages_read = 0

    async def _visit(self, scope, now):
        return await Visit.of(Scope(scope.tx, scope.event, scope.actor, now), {})

    async def _data(self, visit, path):
        return json.loads(rendering.as_json(visit, await paths.page_at(visit, path)))

    async def breaches(self, facts):
        world = self.world
        address, revision = world.connection.execute("SELECT address, revision FROM events").fetchone()
        if bool(address) != facts.settings["public"]:
            return [f"public is {facts.settings['public']}, and the address is {address}"]
        if not address:
            return []
        async with world.request().reading() as scope:
            was, then, kept = self.seen
            if was == (address, revision):
                visit = await self._visit(scope, then)
                return [f"/{p} has changed unnoticed" for p in kept if await self._data(visit, p) != kept[p]]
            visit = await self._visit(scope, world.now)
            links = _LINK.findall((await rendering.as_html(visit, "")).decode())
            for _ in range(2):
                self.at = self.dice.choice([each for each in links if "." not in each])
                links += _LINK.findall((await rendering.as_html(visit, self.at)).decode())
            await feeds.calendar(visit, None, is_team=False)
            kept = {path: await self._data(visit, path) for path in ("", self.at, "players")}
            self.seen, self.pages_read = ((address, revision), world.now, kept), self.pages_read + 3
            return [each async for each in self._rounds_are_true(visit, facts)]

    async def _rounds_are_true(self, visit, facts):
        for number, group in enumerate(facts.current, 1):
            stored = [m for m in facts.matches.values() if m.group_id == group.id and not m.board]
            latest = max((m.round for m in stored), default=0)
            due = [m for m in stored if m.round == latest and m.state != "draft"]
            # Once it has ended, a bye may not count.
            optional = {m.number for m in due if m.kind != "game" and not facts.live}
            path = f"stage/{group.stage}/group/{number}/round/{latest}"
            try:
                shown = (await self._data(visit, path))["round"]["matches"] if latest else []
            except NotFound:
                shown = []
            told = {
                m["number"]: [(seat["player"]["id"], seat["place"]) for seat in m["seats"]] for m in shown
            }
            true = {
                m.number: list(
                    zip(m.seats, m.result["places"] if m.result else [None] * len(m.seats), strict=True)
                )
                for m in due
            }
            if any(told.get(n) != true.get(n) for n in {*told, *true} - optional):
                yield f"/{path} has {told}, and should have {true}"
