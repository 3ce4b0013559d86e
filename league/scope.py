"""One event within one transaction: what every use case loads, checks and writes through."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.formats.base import Format
from engine.model import Group, Match
from league import settings as event_settings
from league.settings import EventSettings
from league.time.calendar import Calendar, Rhythm
from storage import entrants, events, matches, posts, servers
from storage.entrants import EntrantRow
from storage.events import EventRow, GroupRow, StageRow
from storage.matches import MatchRow
from storage.posts import POSTS, PostKind, PostRow
from storage.transaction import Tx

MENTIONS_PER_POST = 50


@dataclass(frozen=True)
class Actor:
    """Who is asking, and where. The scheduler has no user."""

    guild_id: int
    user_id: int | None = None
    name: str = ""
    channel_id: int = 0
    manages_server: bool = False
    roles: frozenset[int] = frozenset()

    def is_staff(self, event: EventRow) -> bool:
        return self.user_id is None or self.manages_server or event.staff_role_id in self.roles

    def require_staff(self, event: EventRow) -> None:
        if not self.is_staff(event):
            raise Refusal("Only staff can do that: it takes Manage Server, or the event's staff role.")


class Scope:
    def __init__(self, tx: Tx, event: EventRow, actor: Actor, now: datetime) -> None:
        self.tx = tx
        self.event = event
        self.actor = actor
        self.now = now
        self.logged: list[str] = []
        self.queued: list[PostRow] = []
        self.audit_id: int | None = None
        """The audit row that holds this action's changes, once it is written."""
        self.reload_settings()

    def reload_settings(self) -> None:
        self.settings: EventSettings
        self.format: Format[Any]
        self.settings, self.format = event_settings.load(self.event.format, self.event.settings)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.time_zone)

    @property
    def calendar(self) -> Calendar:
        rhythm = Rhythm.read(self.settings.rhythm)
        return Calendar(self.event.first_at or self.now, rhythm, self.zone, self.event.breaks)

    @property
    def dated(self) -> bool:
        return self.settings.pace == "dates"

    @property
    def policy(self) -> str:
        """What becomes of an unreported match, as it is announced."""
        return self.policy_under(self.format)

    def policy_under(self, rules: Format[Any]) -> str:
        result = rules.unreported(
            Match(1, (1, 2, 3, 4) if rules.at_tables else (1, 2)), self.settings.unreported
        )
        if result is None:
            return "An unreported match waits for staff."
        if any(result.places):
            return "An unreported match counts as a draw."
        return f"An unreported match is a {'forfeit for all' if rules.at_tables else 'double forfeit'}."

    def seed(self, *purpose: object) -> int:
        """The same for the same purpose, so that drawing again gives nobody a second throw."""
        return int.from_bytes(hashlib.sha256(repr((self.event.seed, *purpose)).encode()).digest()[:4])

    def require_live(self) -> None:
        if self.event.status != "live":
            raise Refusal(f"{self.event.name} is {self.event.status}. You can still see /standings.")

    # Loading

    async def stage(self) -> StageRow | None:
        return await events.stage(self.tx, self.event.id, self.event.stage)

    async def groups(self) -> list[GroupRow]:
        return await events.groups(self.tx, self.event.id, self.event.stage)

    async def group(self, group_id: int) -> GroupRow:
        if group := await events.group(self.tx, self.event.id, group_id):
            return group
        raise Refusal("That round no longer exists. Use /pairings for the current one.")

    async def group_of(self, entrant_id: int) -> GroupRow | None:
        """The entrant's group in the current stage."""
        groups = await events.groups_of(self.tx, entrant_id)
        return groups[-1] if groups and groups[-1].stage == self.event.stage else None

    def rules(self, group: GroupRow) -> Format[Any]:
        return self.format.rules(group.format)

    async def load(self, groups: Sequence[GroupRow], *, as_of_now: bool = False) -> list[Group]:
        """Groups of one stage, for the engine. Who leaves after a stage has ended was still active in it."""
        stage = await events.stage(self.tx, self.event.id, groups[0].stage)
        assert stage is not None
        ids = [group.id for group in groups]
        members = await entrants.in_groups(self.tx, ids, at_end=stage.finished and not as_of_now)
        played = await matches.in_groups(self.tx, ids)
        return [
            Group(
                g.format,
                members[g.id],
                tuple(played[g.id]),
                stage.rounds,
                g.round,
                g.name,
                g.division,
                g.up,
                g.down,
            )
            for g in groups
        ]

    async def match(self, match_id: int) -> MatchRow:
        match = await matches.get(self.tx, self.event.id, match_id)
        if match is None or match.state == "draft":
            raise Refusal("That match no longer exists. Use /me to see your current one.")
        return match

    async def me(self) -> EntrantRow | None:
        return await entrants.of_user(self.tx, self.event.id, self.actor.user_id or 0)

    async def entrant(self) -> EntrantRow:
        if entrant := await self.me():
            return entrant
        raise Refusal(f"You are not in {self.event.name}. Use /join to enter.")

    # Writing

    def log(self, text: str) -> None:
        self.logged.append(text)

    def stir(self) -> None:
        """Have the scheduler look at the event at once."""
        if self.event.status == "live":
            self.event.wake_at = self.now

    def channel_for(self, group: GroupRow) -> int:
        return dict(self.event.channels).get(group.division, self.event.channel_id)

    def post(
        self,
        kind: PostKind,
        subject: int = 0,
        *,
        part: int = 0,
        text: str = "",
        mentions: Iterable[int] = (),
        channel_id: int | None = None,
    ) -> None:
        """Queue a post. It is committed with the change that causes it. Many mentions take several."""
        everyone = tuple(mentions)
        for start in range(0, len(everyone) or 1, MENTIONS_PER_POST):
            post = PostRow(
                event_id=self.event.id,
                guild_id=self.event.guild_id,
                channel_id=channel_id or self.event.channel_id,
                kind=kind,
                subject=subject,
                part=part,
                text=text,
                mentions=everyone[start : start + MENTIONS_PER_POST],
                key=posts.new_key(),
            )
            self.queued.append(post)

    async def post_about(
        self, match: MatchRow, kind: PostKind, mentions: Iterable[int], text: str = ""
    ) -> None:
        """Post in the match's thread, or else where its group posts."""
        place = match.thread_id or (
            self.event.channels and self.channel_for(await self.group(match.group_id))
        )
        self.post(kind, match.id, part=match.version, text=text, mentions=mentions, channel_id=place or None)

    async def direct_messages(self, texts: dict[int, str]) -> set[int]:
        """Send each entrant their text, if they asked for direct messages. Returns who did."""
        willing = await servers.wanting_dms(self.tx, self.event.guild_id)
        found = await entrants.identities(self.tx, self.event.guild_id, texts) if willing else {}
        reached = {entrant: user_id for entrant, (_, user_id) in found.items() if user_id in willing}
        for entrant, user_id in reached.items():
            self.post("dm", text=texts[entrant], mentions=[entrant], channel_id=user_id)
        return set(reached)

    async def outdate(self, kind: PostKind, subject: int | None = None, part: int | None = None) -> None:
        """Have posts edited, to show what is true now."""
        await posts.outdate(self.tx, self.event.id, kind, subject, part)

    async def outdate_current(self) -> None:
        """The sign-up card and the open rounds: they show the dates and the rules."""
        await self.outdate("card")
        rounds = await matches.rounds_in(self.tx, self.event.id, "open")
        await posts.outdate_rounds(self.tx, self.event.id, [row.id for row in rounds])

    async def outdate_naming(self, entrant_id: int) -> None:
        await posts.outdate_naming(self.tx, self.event.id, entrant_id)

    async def flush(self) -> None:
        await POSTS.add(self.tx, *self.queued)
        self.queued.clear()
        await events.EVENTS.save(self.tx, self.event)
