"""The event that the demo sets up for each format, and how it is played through."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from simcord import InteractionResult, MemberActor, ResponseMessage

from cli.demo import desk, ladder, teams
from cli.demo.cast import Cast, names
from cli.demo.reading import controls
from cli.demo.simulation import Simulation
from engine.errors import Refusal
from engine.messages import Phrase, Text, say
from engine.teams.size import TeamSize
from league import publishing
from league.access.actors import Member, System
from league.service import Request
from league.settings import loading
from league.views import export
from pictures import printing
from storage import events, matches
from web.single_file import export_with_page

_WEEKLY = {"first_date": "fri 19:00", "time_zone": "Europe/Paris"}
EVENTS: dict[str, tuple[int, dict[str, Any]]] = {
    "feeder": (8, {"name": say("Friday Feeder"), "rounds": 4, "score": say("KOs"), **_WEEKLY}),
    "round-robin": (7, {"name": say("Club Championship"), "score": say("Goals"), **_WEEKLY}),
    "conference": (20, {"name": say("The Conference"), "league_size": 4, **_WEEKLY}),
    "vtes": (13, {"name": say("Praxis Seizure")}),
    "pods": (12, {"name": say("Commander Night"), "rounds": 3}),
    "swiss": (12, {"name": say("Blitz Evening"), "cut": 4}),
    "knockout": (11, {"name": say("The Cup")}),
    "double-elimination": (11, {"name": say("Second Chance Cup")}),
    "ladder": (10, {"name": say("The Ladder"), "game": say("Chess")}),
}
"""For each format: the usual number of players, and the options of `/event create`."""
READY_MADE: dict[str, tuple[int, dict[str, Any]]] = {
    "magic": (10, {"name": say("Friday Night Magic")}),
    "commander": (16, {"name": say("Commander Cup")}),
    "fighting": (11, {"name": say("Weekly Fight Night"), "game": say("Fighting")}),
    "riichi": (10, {"name": say("Riichi Evening")}),
    "chess-league": (10, {"name": say("Chess League"), "game": say("Chess"), **_WEEKLY}),
    "vtes-sanctioned": (13, {"name": say("Praxis Seizure: Online")}),
    "esports": (30, {"name": say("Winter Split")}),
    "team-chess": (24, {"name": say("Team League"), "game": say("Chess"), **_WEEKLY}),
}
_LADDER_DAYS = 6
_RATED = ("swiss",)
_SHORTENED = {"conference": {"seasons": "2"}}
"""Settings that let an event be played through."""


class Script:
    def __init__(self, simulation: Simulation, kind: str, players: int | None, seed: int) -> None:
        """`kind` names a format or a ready-made event."""
        self.simulation = simulation
        self.kind = kind
        usual, options = (EVENTS | READY_MADE)[kind]
        self._options = {k: simulation.words(v) if isinstance(v, Phrase) else v for k, v in options.items()}
        self.cast, self._dice = Cast(simulation, seed), Random(seed)
        *self._regulars, self._latecomer = (self.cast.hire(name) for name in names((players or usual) + 1))

    async def _staff(self, command: str, **options: Any) -> InteractionResult:
        return await self.simulation.organiser.slash(self.simulation.channel, command, **options)

    async def set_up(self) -> None:
        await self.simulation.jump_to(datetime.now(UTC).replace(minute=0, second=0, microsecond=0))
        await self._staff(
            "event create", **{"like" if self.kind in READY_MADE else "format": self.kind}, **self._options
        )
        if (await self.cast.event()).settings["judge_calls"]:
            await desk.open_rooms(self.cast)
        await self.sign_up()

    async def publish(self) -> str:
        """Make the event public. Returns its link, if pages are being served."""
        event = await self.cast.event()
        await self._staff("event settings", setting="public", value="yes")
        if event.settings["game"]:
            await self._staff("event settings", setting="public_ratings", value="yes")
        return await Request(self.simulation.service, System(event.guild_id), event.id).read(publishing.link)

    async def sign_up(self) -> None:
        """Every regular joins the latest event. Events that never began make way, so that commands mean this one."""
        async with self.simulation.service.database.read() as tx:
            event, *earlier = await events.of_server(tx, self.simulation.guild.id)
        for unused in (each for each in earlier if each.status == "live" and not each.stage):
            await self._end(unused.id, "cancel")
        if size := TeamSize.read(event.settings.get("team_size", "")):
            await teams.sign_up(self.cast, self._regulars, event.id, size.least)
            return
        for place, member in enumerate(self._regulars):
            if event.format in _RATED:
                rating = max(100, 2200 - 37 * place)
                shown = await member.slash(
                    self.simulation.channel, "join", rating=rating, event=f"#{event.id}"
                )
            else:
                shown = await self.cast.press(member, f"rk:join:{event.id}")
            await desk.answer(self.cast, member, shown)

    async def others_play(self, *, dispute: bool = False) -> None:
        if not loading.has_rounds((await self.cast.event()).format):
            await ladder.make_matches(self.cast, self._regulars, self._dice)
        await self.cast.play(dispute=dispute)

    async def next_date(self) -> bool:
        """Jump to the next league date. Without one, first wait until silence has settled what it can."""
        event = await self.cast.event()
        if event.stage and not loading.has_rounds(event.format):
            await ladder.next_day(self.cast)
            return True
        async with self.simulation.service.database.read() as tx:
            ends = (m.confirm_at or m.deadline for m in await matches.in_state(tx, event.id, "open"))
        silent = list(filter(None, ends))
        if waited := event.next_at is None and bool(silent):
            await self.simulation.jump_to(max(silent))
            event = await self.cast.event()
        if event.next_at is None or event.next_at <= self.simulation.env.now():
            return waited
        await self.simulation.jump_to(event.next_at)
        return True

    async def begin(self) -> bool:
        """Open round 1 as staff would. Returns whether that began the event."""
        if (await self.cast.event()).stage:
            return False
        asked = await self._staff("round next")
        await self._agree(self.simulation.organiser, asked.response, say("Go on"))
        return bool((await self.cast.event()).stage)

    async def mishaps(self) -> None:
        """A no-show, a correction, and somebody who leaves for good."""
        await self.cast.miss_a_match()
        await self.cast.correct_a_result()
        leaver = self._regulars[len(self._regulars) // 2]
        reply = (await leaver.slash(self.simulation.channel, "leave")).response
        # Leaving a locked roster is asked about.
        await self._agree(leaver, reply, say("Yes, leave"))

    async def _agree(self, member: MemberActor, reply: ResponseMessage | None, yes: Text) -> None:
        """If the reply is that question."""
        label = self.simulation.words(yes)
        if reply and any(each.get("label") == label for each in controls(reply.components)):
            await member.click(reply, label=label)

    async def play_through(self, progress: Callable[[str], None]) -> None:
        """With a late entry where the format takes one, somebody who leaves and is back, a proposal, a dispute.

        A ready-made event also has the `mishaps`, one for teams a stand-in, and one with judges a call.
        """
        await self.set_up()
        for setting, value in _SHORTENED.get(self.kind, {}).items():
            await self._staff("event settings", setting=setting, value=value)
        if not loading.has_rounds((await self.cast.event()).format):
            await self._play_ladder(progress)
        reached, first, troubled = None, True, self.kind in READY_MADE
        while (event := await self.cast.event()).status == "live":
            async with self.simulation.service.database.read() as tx:
                stage = await events.progress(tx, event.id, event.stage)
                playing = [match.id for match in await matches.in_state(tx, event.id, "open")]
            before, reached = reached, (stage, event.next_at, playing)
            if before == reached or event.wait:
                raise Refusal(
                    "This event cannot be played through with so few players. Try more with --players."
                )
            if event.stage:
                progress(f"Playing {stage.name or event.name}, round {stage.round} of {stage.rounds}")
            has_teams = bool(event.settings["team_size"])
            if first and event.stage and has_teams:
                await teams.bring_in_stand_in(
                    self.cast, self._regulars[0], self._regulars[1], self._latecomer
                )
            if first and event.stage and not has_teams:
                for command in ("leave", "join"):
                    await self._regulars[-1].slash(self.simulation.channel, command)
            if first and event.stage and event.settings["judge_calls"]:
                await desk.call_judge(self.cast, self._regulars, await desk.appoint_judge(self.cast))
            if troubled and event.stage and not first:
                troubled = False
                await self.mishaps()
            if first and event.stage and event.next_at:
                await self.cast.propose()
                await self.cast.play(dispute=True)
            await self.cast.play(dispute=first)
            if first and event.stage:
                first = False
                late = await self._latecomer.slash(self.simulation.channel, "join")
                await desk.answer(self.cast, self._latecomer, late)
            if not await self.next_date() and not await self.begin():
                await self._staff("round next")

    async def _play_ladder(self, progress: Callable[[str], None]) -> None:
        for day in range(1, _LADDER_DAYS + 1):
            progress(f"Playing day {day} of {_LADDER_DAYS}")
            await self.others_play(dispute=day == 1)
            if day == _LADDER_DAYS - 1:
                await self.cast.correct_a_result()
            await self.next_date()
        await self._end((await self.cast.event()).id, "finish")

    async def _end(self, event_id: int, how: str) -> None:
        question = await self._staff(f"event {how}", event=f"#{event_id}")
        assert question.response is not None
        await self.simulation.organiser.click(
            question.response, label=self.simulation.words(say("Yes, end it"))
        )

    async def export(self, folder: Path) -> None:
        event, service = await self.cast.event(), self.simulation.service
        staff = Member(event.guild_id, self.simulation.organiser.id, manages_server=True)
        prepared = await export.exported(
            Request(service, staff, event.id), partial(export_with_page, for_upload=False)
        )
        files = await printing.with_pictures(prepared, service.workers)
        try:
            for name, data in files.items():
                (folder / name).write_bytes(data)
        except OSError as error:
            why = str(error.strerror)
            raise Refusal("Cannot write to {folder}: {why}.", folder=str(folder), why=why) from None
