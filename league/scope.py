"""One event within one transaction: what every use case loads, checks and writes through."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.languages import Language, language
from engine.messages import Text
from engine.model import Entrant, Group, Match, Progress
from engine.plan import Plan, Stage
from engine.settings import by_field
from league.access.actors import Actor, Member
from league.outbox.claims import TIMELESS, Claim, while_same
from league.outbox.mentions import within_limit
from league.settings import loading
from league.settings.common import EventSettings
from league.time.calendar import Calendar
from league.time.rhythm import Rhythm
from storage import entrants, events, matches, posts, resources, servers, teams
from storage.entrants import EntrantRow
from storage.events import EventRow, GroupRow
from storage.match_rows import MatchRow
from storage.posts import FOR_STAFF, PASSING, POSTS, PostKind, PostRow
from storage.transaction import Tx

About = tuple[int, int]
"""A post's subject and part."""
_deadline = lru_cache(maxsize=16)(Calendar.deadline)


def rules_for(rules: AnyFormat, match: MatchRow, rounds: int) -> AnyFormat:
    """In a stage of so many rounds. A board's key is that of its match, a slash and its number."""
    if not match.board:
        return rules.for_match(match.match, rounds)
    whole = rules.for_match(match.match._replace(key=match.key.partition("/")[0]), rounds)
    return whole.for_board(play_off=match.board > rules.boards)


class Scope:
    def __init__(self, tx: Tx, event: EventRow, actor: Actor, now: datetime) -> None:
        self.tx = tx
        self.event = event
        self.actor = actor
        self.user_id = actor.user_id if isinstance(actor, Member) else None
        self.now = now
        self._placed: tuple[object, dict[int, tuple[Entrant, ...]]] = None, {}
        self._played: tuple[object, dict[int, list[Match]]] = None, {}
        """The latest that `load` read. One result in a bracket asks for it several times."""
        self.logged: list[Text] = []
        self.queued: list[PostRow] = []
        self.posted: list[PostRow] = []
        """Those that have been stored."""
        self.left_to_replay = False
        """A change to the ratings waits for a worker."""
        self.audit_id: int | None = None
        """The audit row that holds this action's changes, once it is written."""
        self.reload_settings()

    def reload_settings(self) -> None:
        self._settings, self.plan = loading.load(self.event.format, self.event.settings)

    @property
    def settings(self) -> EventSettings:
        """As they are in the present stage."""
        return self._settings[min(max(self.event.stage, 1), len(self._settings)) - 1]

    async def as_fitted(self) -> tuple[dict[str, Any], Plan]:
        """The stored settings and the plan, with what the present field would choose at the start."""
        if self.event.stage:
            return self.event.settings, self.plan
        stored = by_field.fitted(self.event.settings, await entrants.headcount(self.tx, self.event.id))
        return stored, loading.load(self.event.format, stored)[1]

    @property
    def stage(self) -> Stage:
        """The latest that has begun, or else the first."""
        return self.plan.stage(self.event.stage)

    @property
    def fixed_rounds(self) -> int | None:
        """Before the start: the number of rounds, unless that turns on how many play."""
        return None if by_field.steps_of(self.event.settings, "rounds") else self.stage.fixed_rounds

    @property
    def language(self) -> Language:
        return language(self.settings.language)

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
    def has_rounds(self) -> bool:
        return self.stage.format.has_rounds

    @property
    def has_deadlines(self) -> bool:
        """Every match has one from the start: its round's end, or a ladder's hours."""
        return self.dated or not self.has_rounds

    def require_rounds(self) -> None:
        if not self.has_rounds:
            raise Refusal("{event} is a ladder: it has no rounds and no draw.", event=self.event.name)

    @property
    def team_size(self) -> int:
        """The most people that one entrant stands for."""
        return self.settings.teams.most if self.settings.teams else 1

    @property
    def line_up_size(self) -> int:
        """How many people play for one entrant in a match."""
        return self.stage.format.boards or (self.settings.teams.least if self.settings.teams else 1)

    def seats_teams(self, match: MatchRow) -> bool:
        return bool(self.settings.teams) and not match.board

    def has_boards(self, match: MatchRow) -> bool:
        """Whether it is played on boards, so that nobody reports or arranges the match itself."""
        return match.kind == "game" and not match.board and bool(self.stage.format.boards)

    def played(self, rows: Iterable[MatchRow]) -> list[MatchRow]:
        """Those that people sit down to: a team match is there by its boards."""
        return [match for match in rows if not self.has_boards(match)]

    @property
    def fair_deadline(self) -> datetime:
        """For a match that opens now."""
        return _deadline(self.calendar, self.now)

    @property
    def date_claim(self) -> Claim:
        """For a notice that names the next date."""
        return while_same(events.EVENTS, self.event, "next_at", "status", until=self.event.next_at)

    def seed(self, *purpose: object) -> int:
        """The same for the same purpose, so that drawing again gives nobody a second throw."""
        return int.from_bytes(hashlib.sha256(repr((self.event.seed, *purpose)).encode()).digest()[:4])

    def require_live(self) -> None:
        if self.event.status == "finished":
            raise Refusal("{event} is finished. You can still see /standings.", event=self.event.name)
        if self.event.status == "cancelled":
            raise Refusal("{event} is cancelled. You can still see /standings.", event=self.event.name)

    @property
    def takes_entries(self) -> bool:
        return self.event.status == "live" and (not self.event.stage or self.stage.takes_late_entries)

    async def entries_closed(self) -> bool:
        """By the setting, which binds all but staff. A Conference takes entries again between its seasons."""
        if (last := self.settings.last_entry_round) is None or not self.has_rounds:
            return False
        progress = await self.progress()
        return progress.round > last and (progress.running or not self.plan.seasons)

    async def sign_up_is_open(self) -> bool:
        return self.takes_entries and not await self.entries_closed()

    @property
    def is_staff(self) -> bool:
        return isinstance(self.actor, Member) and self.actor.is_staff(self.event.staff_role_id)

    def require_staff(self) -> None:
        if not self.is_staff:
            raise Refusal("Only staff can do that: it takes Manage Server, or the event's staff role.")

    # Loading

    async def progress(self, stage: int = 0) -> Progress:
        return await events.progress(self.tx, self.event.id, stage or self.event.stage)

    async def groups(self, stage: int = 0) -> list[GroupRow]:
        return await events.groups(self.tx, self.event.id, stage or self.event.stage)

    async def group(self, group_id: int) -> GroupRow:
        if group := await events.group(self.tx, self.event.id, group_id):
            return group
        raise Refusal("That round no longer exists. Use /pairings for the current one.")

    async def group_of(self, entrant_id: int) -> GroupRow | None:
        """The entrant's group in the current stage."""
        groups = await events.groups_of(self.tx, entrant_id)
        return groups[-1] if groups and groups[-1].stage == self.event.stage else None

    def rules(self, group: GroupRow) -> AnyFormat:
        return self.plan.stage(group.stage).rules(group.format)

    async def rules_of(self, match: MatchRow) -> AnyFormat:
        group = await self.group(match.group_id)
        stage = await events.stage(self.tx, group.event_id, group.stage)
        return rules_for(self.rules(group), match, stage.rounds)

    async def is_one_of_groups(self, group: GroupRow) -> bool:
        """Whether it is one of several that lead to playoffs. Those go through their rounds together."""
        return not group.division and bool(group.name) and len(await self.groups(group.stage)) > 1

    async def load(self, groups: Sequence[GroupRow], *, as_of_now: bool = False) -> list[Group]:
        """Groups of one stage, for the engine. Who leaves after a stage has ended was still active in it."""
        rounds = (await events.stage(self.tx, self.event.id, groups[0].stage)).rounds
        ids, at_end = [group.id for group in groups], groups[0].phase == "finished" and not as_of_now
        tx = self.tx
        if (key := (tx, tx.version("entrants", "placements"), at_end, ids)) != self._placed[0]:
            self._placed = key, await entrants.in_groups(tx, ids, at_end=at_end)
        if (seen := (tx, tx.version("matches"), ids)) != self._played[0]:
            self._played = seen, await matches.in_groups(tx, ids)
        placed, played = self._placed[1], self._played[1]
        return [
            Group(
                g.format,
                placed[g.id],
                tuple(played[g.id]),
                rounds,
                g.opened,
                g.division,
                g.up,
                g.down,
                by_layout=g.by_layout,
                finished=g.phase == "finished",
            )
            for g in groups
        ]

    async def load_one(self, group: GroupRow) -> Group:
        return (await self.load([group]))[0]

    async def thread_of(self, match: MatchRow) -> int | None:
        thread = await resources.thread_of(self.tx, self.event.id, match.parent_id or match.id)
        return thread.discord_id if thread else None

    async def match(self, match_id: int) -> MatchRow:
        match = await matches.get(self.tx, self.event.id, match_id)
        if match is None or match.state == "draft":
            raise Refusal("That match no longer exists. Use /me to see your current one.")
        return match

    async def person(self) -> EntrantRow | None:
        return await entrants.of_user(self.tx, self.event.id, self.user_id or 0)

    async def me(self) -> EntrantRow | None:
        """Whom the user plays as: their team, if they have one."""
        person = await self.person()
        return (person and person.role and await teams.played_for_by(self.tx, person)) or person

    async def entrant(self) -> EntrantRow:
        if entrant := await self.me():
            return entrant
        if await self.sign_up_is_open():
            raise Refusal("You are not in {event}. Use /join to enter.", event=self.event.name)
        raise Refusal(
            "You are not in {event}, and sign-up is closed. You can see /standings.", event=self.event.name
        )

    # Writing

    def log(self, text: Text) -> Text:
        self.logged.append(text)
        return text

    def stir(self) -> None:
        """Have the scheduler look at the event at once."""
        if self.event.status == "live":
            self.event.wake_at = self.now

    def channel_for(self, group: GroupRow) -> int:
        return dict(self.event.channels).get(group.division, self.event.channel_id)

    def post(
        self,
        kind: PostKind,
        text: Text = "",
        mentions: Iterable[int] = (),
        *,
        about: About = (0, 0),
        to: int = 0,
        claim: Claim = TIMELESS,
        covers: Iterable[int] = (),
        lasting: bool = False,
    ) -> None:
        """Queue a post. It is committed with the change that causes it. Many mentions take several.

        A text that tells of the present or the future needs a `claim`, so that it is removed when that fails.
        A notice goes when the next round opens, unless it is `lasting`.
        """
        if kind in FOR_STAFF and not to and self.event.staff_channel_id:
            to, lasting = self.event.staff_channel_id, True
        post = PostRow(
            event_id=self.event.id,
            guild_id=self.event.guild_id,
            channel_id=to or self.event.channel_id,
            kind=kind,
            subject=about[0],
            part=about[1],
            text=text,
            mentions=tuple(mentions),
            key=posts.new_key(),
            covers=tuple(covers),
            passing=kind in PASSING and not lasting,
            **claim._asdict(),
        )
        self.queued.append(post)

    async def post_once(
        self, kind: PostKind, text: Text, part: int | None = None, claim: Claim = TIMELESS
    ) -> None:
        """Once in this stage for each `part`, or without one, once since the last round was posted."""
        await self.flush()
        part = await posts.latest_round(self.tx, self.event.id) if part is None else part
        if not await posts.exists(self.tx, self.event.id, kind, self.event.stage, part):
            self.post(kind, text, about=(self.event.stage, part), claim=claim)

    async def post_about(
        self,
        match: MatchRow,
        kind: PostKind,
        mentions: Iterable[int],
        text: Text = "",
        claim: Claim = TIMELESS,
    ) -> None:
        """It takes the place of the match's live post. News of a match that is over is a ruling."""
        thread = await self.thread_of(match)
        place = thread or await self.channel_of(match)
        if kind == "news" and match.state == "done":
            self.post("ruling", text, mentions, to=place, covers=[match.id], lasting=bool(thread))
        else:
            self.post(kind, text, mentions, about=(match.id, match.version), to=place, claim=claim)

    async def channel_of(self, match: MatchRow) -> int:
        event = self.event
        return self.channel_for(await self.group(match.group_id)) if event.channels else event.channel_id

    async def direct_messages(self, texts: dict[int, Text]) -> set[int]:
        """Send each entrant's members their text, if they asked for that. Returns the entrants who all did."""
        willing = await servers.wanting_dms(self.tx, self.event.guild_id)
        found = await entrants.identities(self.tx, self.event.guild_id, texts) if willing else {}
        for entrant, (_, users) in found.items():
            for user_id in willing.intersection(users):
                self.post("dm", texts[entrant], [entrant], to=user_id)
        return {entrant for entrant, (_, users) in found.items() if users and willing.issuperset(users)}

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
        rows = [each for post in self.queued for each in await within_limit(self.tx, post, self.team_size)]
        await POSTS.add(self.tx, *rows)
        self.posted += rows
        self.queued.clear()
        await events.EVENTS.save(self.tx, self.event)
