"""One pass over one event: from its blueprint to the requests that bring the server nearer to it."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import count

import discord
from discord.http import HTTPClient

from bot.api import errors
from bot.rooms import access, obstacles
from bot.rooms.pauses import AFTER_REFUSAL, Pause, Pauses
from bot.rooms.resource_apis import Channels, Dates, ResourceApi, Roles, Turn
from league.rooms import records
from league.rooms.blueprint import Blueprint, category_name
from league.rooms.roles import AT_ONCE
from league.rooms.wishes import Wish, new_row
from league.service import Service
from storage.resources import Kind, ResourceRow

log = logging.getLogger(__name__)

IN_FLIGHT = timedelta(seconds=30)
"""How long after an unanswered request Discord may still act on it."""
_STEPS = 25
"""For each family. Then the facts are read again, since they may have changed."""
_SOON = timedelta(seconds=2)


class Pass:
    def __init__(
        self,
        service: Service,
        http: HTTPClient,
        guild: discord.Guild,
        turn: Turn,
        blueprint: Blueprint,
        pauses: Pauses,
    ) -> None:
        self._service, self._guild, self._blueprint, self._pauses = service, guild, blueprint, pauses
        self._channels, self._roles = Channels(http, guild, turn), Roles(http, guild, turn)
        families = (self._channels, self._roles, Dates(http, guild, turn))
        self._family: dict[Kind, ResourceApi] = {kind: family for family in families for kind in family.kinds}
        self._rows = list(blueprint.rows)
        self._steps = Counter[ResourceApi]()
        self._began = service.now()
        self.obstacles: obstacles.Found = {}
        self.again = False
        """Another pass has to follow at once."""
        self.wake_at = blueprint.changes_at

    async def run(self) -> None:
        """Raises whatever says that Discord, or the disk, is in trouble."""
        for kind in self._blueprint.expected:
            self._is_allowed(self._family[kind])
        for row in self._blueprint.rows:
            await self._clear_doubt(row)
        if self.again:
            return
        for row in self._blueprint.surplus:
            if row.state == "lost":
                await self._drop(row)
            elif row.state == "made":
                await self._step(row, partial(self._remove, row))
        for wish in self._blueprint.wishes:
            await self._fulfil(wish)
        if self._steps[self._channels] >= _STEPS and self.again:
            # Players wait for their room, and for no role.
            return
        for wish in self._blueprint.wishes:
            if wish.row.kind in Roles.kinds:
                await self._hand_out(wish)

    # Whether a step may be taken

    def _wake(self, moment: datetime) -> None:
        self.wake_at = min(moment, self.wake_at or moment)

    def _is_allowed(self, family: ResourceApi) -> bool:
        if family.lacking:
            self.obstacles |= obstacles.no_permission(family)
        return not family.lacking

    def _is_in_reach(self, row: ResourceRow) -> bool:
        role = self._guild.get_role(row.discord_id or 0)
        if role and role >= self._guild.me.top_role:
            self.obstacles |= obstacles.role_out_of_reach(row, role.name)
            return False
        return True

    def _wait(self, pause: Pause) -> None:
        self.obstacles |= pause.obstacle
        self._wake(pause.until)

    def _pause(self, row: ResourceRow, span: timedelta, obstacle: obstacles.Found) -> None:
        self._pauses.add(row, pause := Pause(self._service.now() + span, obstacle))
        self._wait(pause)

    async def _step(self, row: ResourceRow, work: Callable[[], Awaitable[None]]) -> None:
        """Nothing is asked that is known to be refused."""
        family = self._family[row.kind]
        if not self._is_allowed(family) or not self._is_in_reach(row):
            return
        if pause := self._pauses.holding(row):
            self._wait(pause)
            return
        if self._steps[family] >= _STEPS:
            self.again = True
            return
        self._steps[family] += 1
        try:
            await work()
        except discord.RateLimited as error:
            self._pause(row, timedelta(seconds=error.retry_after + 1), {})
        except discord.HTTPException as error:
            if errors.is_temporary(error):
                raise
            log.warning("Discord refused a change to a %s of event %d: %s", row.kind, row.event_id, error)
            full = error.code == family.full_code
            self._pause(row, AFTER_REFUSAL, (obstacles.no_space if full else obstacles.refused)(family))

    # What happened while the bot was not looking

    async def _clear_doubt(self, row: ResourceRow) -> None:
        family = self._family[row.kind]
        if row.state == "asked":
            await self._look_for(row)
        elif row.state == "leaving":
            await self._step(row, partial(self._remove, row))
        elif row.state == "made" and await family.is_gone(row.discord_id or 0):
            await self._lose(row)

    async def _look_for(self, row: ResourceRow) -> None:
        assert row.tried_at is not None
        # By a time before the list was asked for, or what Discord made in between would be missed.
        waited = abs(self._began - row.tried_at) >= IN_FLIGHT
        if found := await self._family[row.kind].find(row):
            row.discord_id, row.state, self.again = found, "made", True
            await records.keep(self._service, row)
        elif waited:
            await self._drop(row)
            self.again = True
        else:
            self._wake(row.tried_at + IN_FLIGHT)

    async def _lose(self, row: ResourceRow) -> None:
        row.state, self.again = "lost", True
        await records.keep(self._service, row)

    async def _drop(self, row: ResourceRow) -> None:
        await records.drop(self._service, row)
        self._rows.remove(row)

    # Making, changing and removing

    async def _fulfil(self, wish: Wish) -> None:
        row = wish.row
        if not row.id:
            await self._step(row, partial(self._make, wish))
        if row.state == "made" and row.digest != wish.digest:
            await self._step(row, partial(self._set_up, wish))

    async def _make(self, wish: Wish) -> None:
        row, family, parent = wish.row, self._family[wish.row.kind], None
        if row.kind == "room" and not (parent := await self._category(row.event_id)):
            # Or each of many rooms that have to wait would use up a step.
            self._steps[family] -= 1
            return
        if await family.is_full():
            self._pause(row, AFTER_REFUSAL, obstacles.no_space(family))
            return
        row.subject, row.tried_at = wish.subject, self._service.now()
        await records.keep(self._service, row)
        self._rows.append(row)
        try:
            row.discord_id = await family.create(wish, parent)
        except Exception as error:
            refused = isinstance(error, discord.HTTPException) and error.status < 500
            if refused or isinstance(error, discord.RateLimited):
                await self._drop(row)
            else:
                # The request may have waited long for its turn.
                row.tried_at = self._service.now()
                await records.keep(self._service, row)
            raise
        row.state = "made"
        await records.keep(self._service, row)

    async def _category(self, event_id: int) -> int | None:
        """One with space for a room. None if that has to wait."""
        own = [row for row in self._rows if row.kind == "category"]
        for row in own:
            if (
                row.state == "made"
                and len(await self._channels.inside(row.discord_id)) < Channels.IN_A_CATEGORY
            ):
                return row.discord_id
        if any(row.state == "asked" for row in own):
            return None
        key = next(str(n) for n in count(1) if all(row.key != str(n) for row in own))
        wish = Wish(new_row(event_id, "category", key), category_name(self._blueprint.name, key))
        await self._fulfil(wish)
        return wish.row.discord_id

    async def _set_up(self, wish: Wish) -> None:
        row, family = wish.row, self._family[wish.row.kind]
        moved = row.kind == "date" and row.subject != wish.subject
        # A date keeps its old time until Discord has the new one: that says whether it has begun.
        row.digest, row.subject = "", row.subject if moved else wish.subject
        await records.keep(self._service, row)
        try:
            await family.set_up(wish, row.discord_id or 0)
        except discord.HTTPException as error:
            if moved and error.status == 400:
                # Somebody has started or ended it, so it takes no other time.
                await self._remove(row)
                self.again = True
                return
            if error.code != family.unknown_code:
                raise
            await self._lose(row)
            return
        row.digest, row.subject = wish.digest, wish.subject
        await records.keep(self._service, row)

    async def _remove(self, row: ResourceRow) -> None:
        if row.kind == "category":
            if any(each.kind == "room" and each.state != "lost" for each in self._rows):
                return
            if await self._channels.inside(row.discord_id):
                # Deleting it would move somebody's own channel, so it is theirs now.
                await self._drop(row)
                return
        was, row.state = row.state, "leaving"
        await records.keep(self._service, row)
        try:
            await self._family[row.kind].delete(row.discord_id or 0)
        except discord.Forbidden:
            row.state = was
            await records.keep(self._service, row)
            raise
        await self._drop(row)
        self.again |= was == "leaving"

    # Who holds a role

    async def _hand_out(self, wish: Wish) -> None:
        row, give = wish.row, wish.give
        if not (self._blueprint.live or give or wish.take):
            # A past champion's role is staff's to keep as they like.
            return
        if row.state == "lost" and self._blueprint.live:
            self.obstacles |= obstacles.role_deleted(row, wish.name)
        if row.state != "made" or not self._is_allowed(self._roles) or not self._is_in_reach(row):
            return
        if (role := self._guild.get_role(row.discord_id or 0)) is None:
            # The gateway has yet to bring it, and only the cache says at each moment what it may do.
            self._wake(self._service.now() + _SOON)
            return
        if access.has_permissions(role):
            self.obstacles |= obstacles.role_has_permissions(row, role.name)
            give = ()
        if give or wish.take:
            await self._step(row, partial(self._change_holders, row, role.id, give, wish.take))

    async def _change_holders(
        self, row: ResourceRow, role_id: int, give: tuple[int, ...], take: tuple[int, ...]
    ) -> None:
        await records.doubt_holders(self._service, row, give + take)
        given, taken = list[int](), list[int]()
        try:
            for user in take:
                await self._roles.take(role_id, user)
                taken.append(user)
            for user in give:
                if not await self._roles.give(role_id, user):
                    break
                given.append(user)
        finally:
            if given or taken:
                await records.note_holders(self._service, row, given, taken)
        self.again |= len(given) < len(give) or AT_ONCE in (len(give), len(take))
