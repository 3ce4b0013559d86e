"""Simulated players. They read the database to know what is open, and act only through commands and buttons."""

from itertools import product
from random import Random

from simcord import InteractionResult, MemberActor, ResponseMessage

from cli.demo.simulation import Simulation
from engine.model import Form
from league.scope import Actor
from storage import entrants, events, matches
from storage.events import EventRow
from storage.matches import MatchRow

_GIVEN = (
    "Ana Bo Chidi Dara Emil Farah Goran Hana Iris Jun Kofi Lena Mateo Nia Omar Priya Quinn Rosa Sven Tomoko"
)
_VICTORY_POINTS = {
    4: (("4", "0", "0", "0"), ("1", "0", "3", "0"), ("1.5", "0", "0.5", "0.5"), ("0.5",) * 4),
    5: (("5", "0", "0", "0", "0"), ("3", "0", "0", "0", "2"), ("1.5", "0", "1.5", "0", "0.5"), ("0.5",) * 5),
}


def names(how_many: int) -> list[str]:
    initials = ["", *(f" {a}." for a in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]
    return [given + initial for initial, given in product(initials, _GIVEN.split())][:how_many]


class Cast:
    def __init__(self, simulation: Simulation, seed: int) -> None:
        self.simulation = simulation
        self.members: dict[int, MemberActor] = {}
        self._dice = Random(seed)

    def hire(self, name: str) -> MemberActor:
        member = self.simulation.member(name)
        self.members[member.id] = member
        return member

    async def event(self) -> EventRow:
        """The latest event, preferring one that is live."""
        async with self.simulation.service.database.read() as tx:
            return (await events.of_server(tx, self.simulation.guild.id, 1))[0]

    async def press(self, member: MemberActor, prefix: str) -> InteractionResult:
        """Press the latest public button whose id starts so."""
        simulation = self.simulation
        # The simulation waits for what a command began, but the scheduler may be the one delivering the post.
        await simulation.bot.idle()
        for channel in simulation.guild.channels.values():
            for stored in reversed(simulation.env.backend.messages[channel.id].values()):
                ids = (button["custom_id"] for row in stored.components for button in row["components"])
                if not stored.is_ephemeral and (
                    found := next((i for i in ids if i.startswith(prefix)), None)
                ):
                    return await member.click(ResponseMessage(simulation.env, stored), custom_id=found)
        raise LookupError(f"No post has a button {prefix}")

    async def _open_matches(self) -> list[tuple[MatchRow, Form, list[MemberActor | None], dict[int, str]]]:
        event, found = await self.event(), []
        async with self.simulation.service.read(Actor(event.guild_id), event.id) as scope:
            for match in await matches.in_state(scope.tx, event.id, "open"):
                who = await entrants.identities(scope.tx, event.guild_id, match.seats)
                form = scope.rules(await scope.group(match.group_id)).result_form(match.match)
                actors = [self.members.get(who[seat][1] or 0) for seat in match.seats]
                found.append((match, form, actors, {seat: who[seat][0] for seat in match.seats}))
        return found

    async def play(self, *, dispute: bool = False) -> None:
        """Report and confirm every open match, as far as simulated players can."""
        await self._check_in()
        await self._choose_seats()
        for match, form, actors, called in await self._open_matches():
            ours = [(seat, actor) for seat, actor in zip(match.seats, actors, strict=True) if actor]
            reporter = match.reports[0].by if match.reports else None
            if match.disputed_by or match.choosing or not ours:
                continue
            if reporter is None:
                reporter = ours[0][0]
                await self._fill_in(
                    ours[0][1],
                    await ours[0][1].slash(
                        self.simulation.channel, "report", round=match.round, event=f"#{match.event_id}"
                    ),
                    match,
                    form,
                    called,
                )
            if witness := next((actor for seat, actor in ours if seat != reporter), None):
                await self.press(
                    witness, f"rk:{'dispute' if dispute else 'confirm'}:{match.event_id}:{match.id}:"
                )
                if dispute:
                    staff, dispute = self.simulation.organiser, False
                    await self._fill_in(
                        staff,
                        await staff.slash(self.simulation.channel, "result set", match=f"#{match.id}"),
                        match,
                        form,
                        called,
                    )

    async def _check_in(self) -> None:
        event = await self.event()
        async with self.simulation.service.database.read() as tx:
            rows = await entrants.of_event(tx, event.id) if event.checking_in else []
        for row in rows:
            if (
                row.status == "active"
                and not row.checked_in
                and (actor := self.members.get(row.user_id or 0))
            ):
                await self.press(actor, f"rk:check-in:{event.id}")

    async def _choose_seats(self) -> None:
        while choosers := [
            (m, actors[-m.choosing]) for m, _, actors, _ in await self._open_matches() if m.choosing
        ]:
            match, actor = choosers[0]
            if actor is None:
                return
            await self.press(
                actor, f"rk:seat:{match.event_id}:{match.id}:{match.version}:{self._dice.randrange(2)}"
            )

    async def _fill_in(
        self,
        actor: MemberActor,
        shown: InteractionResult,
        match: MatchRow,
        form: Form,
        called: dict[int, str],
    ) -> None:
        if shown.modal is None:
            assert shown.response is not None
            ids = [button["custom_id"] for row in shown.response.components for button in row["components"]]
            await actor.click(
                shown.response, custom_id=self._dice.choice([each for each in ids if "=x" not in each])
            )
            return
        values = dict(zip(match.seats, self._values(len(match.seats), form), strict=True))
        if shown.modal["components"][0]["component"]["custom_id"] == "lines":
            await actor.submit_modal(
                shown, {"lines": "\n".join(f"{called[seat]}: {v}" for seat, v in values.items())}
            )
        else:
            await actor.submit_modal(shown, {str(seat): value for seat, value in values.items()})

    def _values(self, seats: int, form: Form) -> list[str]:
        if form.ask == "places":
            return [str(place) for place in self._dice.sample(range(1, seats + 1), seats)]
        if seats == 2:
            return [str(score) for score in self._dice.sample(range(7), 2)]
        points, turn = self._dice.choice(_VICTORY_POINTS[seats]), self._dice.randrange(seats)
        return [*points[turn:], *points[:turn]]
