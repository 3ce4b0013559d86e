"""Simulated players. They read the database to know what is open, and act only through commands and buttons."""

from datetime import timedelta
from itertools import product
from random import Random

from simcord import InteractionResult, MemberActor, ResponseMessage

from cli.demo.reading import controls
from cli.demo.simulation import Simulation
from engine.messages import say
from engine.model import Result
from engine.scoring.base import Form
from league.access.actors import System
from league.service import Request
from storage import entrants, events, matches
from storage.events import EventRow
from storage.match_rows import MatchRow

_GIVEN = (
    "Ana Bo Chidi Dara Emil Farah Goran Hana Iris Jun Kofi Lena Mateo Nia Omar Priya Quinn Rosa Sven Tomoko"
)
_VICTORY_POINTS = {
    3: (("3", "0", "0"), ("0.5",) * 3),
    4: (("4", "0", "0", "0"), ("1", "0", "3", "0"), ("1.5", "0", "0.5", "0.5"), ("0.5",) * 4),
    5: (("5", "0", "0", "0", "0"), ("3", "0", "0", "0", "2"), ("1.5", "0", "1.5", "0", "0.5"), ("0.5",) * 5),
}


_MOST_TRIES = 10

_Open = tuple[MatchRow, Form, list[MemberActor | None], dict[int, str]]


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
                ids = (each["custom_id"] for each in controls(stored.components))
                fitting = (each for each in ids if each.startswith(prefix))
                if not stored.is_ephemeral and (found := next(fitting, None)):
                    return await member.click(ResponseMessage(simulation.env, stored), custom_id=found)
        raise LookupError(f"No post has a button {prefix}")

    async def _open_matches(self) -> list[_Open]:
        event, found = await self.event(), []
        async with Request(self.simulation.service, System(event.guild_id), event.id).reading() as scope:
            for match in scope.played(await matches.in_state(scope.tx, event.id, "open")):
                who = await entrants.identities(scope.tx, event.guild_id, match.seats)
                form = (await scope.rules_of(match)).scoring.form(match.match)
                rows = await entrants.among(scope.tx, event.id, match.seats)
                users = {row.id: min(who[row.id][1], default=0) for row in rows if row.status == "active"}
                actors = [self.members.get(users.get(seat, 0)) for seat in match.seats]
                found.append((match, form, actors, {seat: who[seat][0] for seat in match.seats}))
        return found

    async def play(self, *, dispute: bool = False) -> None:
        """Report and confirm every open match, as far as simulated players can. A proposal is accepted first."""
        channel = self.simulation.channel
        await self._check_in()
        await self._choose_seats()
        await self._show_up()
        for match, form, actors, called in await self._open_matches():
            ours = [(seat, actor) for seat, actor in zip(match.seats, actors, strict=True) if actor]
            reporter = match.reports[0].by if match.reports else None
            if match.disputed_by or match.choosing or not ours:
                continue
            others = [actor for seat, actor in ours if seat != match.proposed_by]
            if match.offers and others and not reporter and match.offers[-1] > self.simulation.env.now():
                await self.press(
                    others[0], f"rk:accept:{match.event_id}:{match.id}:{match.offers[-1].timestamp():.0f}"
                )
                continue
            # Whoever has gone is not played against: the walkover follows by itself.
            if not reporter and len(match.seats) - len(match.gone) < 2:
                continue
            if reporter is None:
                reporter, actor = ours[0]
                shown = await actor.slash(channel, "report", round=match.round, event=f"#{match.event_id}")
                await self._fill_in(actor, shown, form, called)
            if witness := next((actor for seat, actor in ours if seat != reporter), None):
                answer = "dispute" if dispute else "confirm"
                await self.press(witness, f"rk:{answer}:{match.event_id}:{match.id}:")
                if dispute:
                    dispute = False
                    await self._rule(match, form, called)

    async def propose(self) -> None:
        """In one open match, a player offers three times."""
        for match, _, (actor, *_), _ in (await self._open_matches())[:1]:
            if actor and match.deadline:
                shown = await actor.slash(self.simulation.channel, "me", event=f"#{match.event_id}")
                assert shown.response is not None
                form = await actor.click(shown.response, label=self.simulation.words(say("Propose a time")))
                times = (f"{match.deadline - timedelta(hours=n):%Y-%m-%d %H:%M}" for n in (48, 26, 24))
                await actor.submit_modal(
                    form, dict(zip(("when", "when2", "when3"), times, strict=True)) | {"zone": "UTC"}
                )

    async def miss_a_match(self) -> None:
        """In one open match, the last player does not show. The time to show up settles that, or else staff."""
        for match, form, actors, called in (await self._unreported())[-1:]:
            if match.show_up_at and all(actors):
                await self._show_up(but=match.seats[-1])
                await self.simulation.jump_to(match.show_up_at)
            else:
                await self._rule(match, form, called, absent=match.seats[-1])

    async def correct_a_result(self) -> None:
        """Staff settles an open match, and then thinks again."""
        for match, form, _, called in (await self._unreported())[:1]:
            results: set[Result | None] = set()
            for _ in range(_MOST_TRIES):
                if len(results) < 2:
                    await self._rule(match, form, called)
                    async with self.simulation.service.database.read() as tx:
                        results |= {row.result for row in await matches.among(tx, match.event_id, [match.id])}

    async def _unreported(self) -> list[_Open]:
        return [
            each
            for each in await self._open_matches()
            if not (each[0].reports or each[0].gone or each[0].choosing) and all(each[2])
        ]

    async def _rule(self, match: MatchRow, form: Form, called: dict[int, str], absent: int = 0) -> None:
        staff = self.simulation.organiser
        shown = await staff.slash(self.simulation.channel, "result set", match=f"#{match.id}")
        if absent and shown.response and shown.modal is None:
            by_forfeit = say("{who} by forfeit", who=called[match.seats[0]])
            label = say("A tie or a no-show") if match.seats[2:] else by_forfeit
            shown = await staff.click(shown.response, label=self.simulation.words(label))
        if not absent or shown.modal:
            await self._fill_in(staff, shown, form, called, absent)

    async def _show_up(self, but: int = 0) -> None:
        for match, _, actors, _ in await self._open_matches():
            for seat, actor in zip(match.seats, actors, strict=True):
                if actor and match.show_up_at and not match.gone and seat not in (but, *match.here):
                    await self.press(actor, f"rk:here:{match.event_id}")

    async def _check_in(self) -> None:
        event = await self.event()
        async with self.simulation.service.database.read() as tx:
            rows = await entrants.signed_up(tx, event.id) if event.checking_in else []
            who = await entrants.identities(tx, event.guild_id, (row.id for row in rows))
        for row in rows:
            actor = self.members.get(min(who[row.id][1], default=0))
            if actor and row.status == "active" and not row.checked_in:
                await self.press(actor, f"rk:check-in:{event.id}")

    async def _choose_seats(self) -> None:
        while waiting := [(m, actors) for m, _, actors, _ in await self._open_matches() if m.choosing]:
            match, actors = waiting[0]
            if (actor := actors[-match.choosing]) is None:
                return
            seat = self._dice.randrange(2)
            await self.press(actor, f"rk:seat:{match.event_id}:{match.id}:{match.version}:{seat}")

    async def _fill_in(
        self,
        actor: MemberActor,
        shown: InteractionResult,
        form: Form,
        called: dict[int, str],
        absent: int = 0,
    ) -> None:
        """`called` has the name in each seat, in order."""
        if shown.modal is None:
            assert shown.response is not None
            ids = [each["custom_id"] for each in controls(shown.response.components)]
            played = [
                each for each in ids if "=x" not in each and each.split(":")[1] not in ("form", "settle")
            ]
            await actor.click(shown.response, custom_id=self._dice.choice(played))
            return
        playing = [seat for seat in called if seat != absent]
        values = dict.fromkeys(called, "-") | dict(
            zip(playing, self._values(len(playing), form), strict=True)
        )
        if shown.modal["components"][0]["component"]["custom_id"] == "lines":
            lines = "\n".join(f"{called[seat]}: {value}" for seat, value in values.items())
            await actor.submit_modal(shown, {"lines": lines})
        else:
            await actor.submit_modal(shown, {str(seat): value for seat, value in values.items()})

    def _values(self, seats: int, form: Form) -> list[str]:
        if form.ask in ("places", "winner"):
            return [str(place) for place in self._dice.sample(range(1, seats + 1), seats)]
        if form.start:
            swings = [100 * self._dice.randrange(form.start // 200 + 1) for _ in range(seats)]
            return [str(form.start + won - swings[seat - 1]) for seat, won in enumerate(swings)]
        if seats <= 2:
            return [str(score) for score in self._dice.sample(range(7), seats)]
        points, turn = self._dice.choice(_VICTORY_POINTS[seats]), self._dice.randrange(seats)
        return [*points[turn:], *points[:turn]]
