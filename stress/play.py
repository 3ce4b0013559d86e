"""An event, as its staff and players use it. What the bot acknowledges goes into the ledger."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from stress.checker import Places
from stress.process.options import Kills
from stress.records import Row
from stress.standin import wire
from stress.standin.rest import Answer
from stress.standin.wire import Option, Server, User
from stress.trial import Trial, expect

DAY = 86400
ORGANISER = 10
NOTHING_SAVED = re.compile(r"nothing was saved|not saved", re.IGNORECASE)


def add_server(trial: Trial, channels: int = 2, *, pictures: bool = False, threads: bool = False) -> Server:
    """Without pictures by default: their worker would have to start again after every kill."""
    permissions = (wire.INVITED if pictures else wire.WITHOUT_PICTURES) | wire.THREADS * threads
    return trial.discord.add_server(0, [trial.discord.new_id() for _ in range(channels)], permissions)


def in_days(trial: Trial, days: float, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromtimestamp(trial.discord.clock.time() + days * DAY, UTC).strftime(form)


def picks(match: Row, places: Places) -> str:
    return ",".join(f"{seat}={place}" for seat, place in zip(match["seats"], places, strict=True))


@dataclass
class Event:
    trial: Trial
    server: Server
    channel: int
    """Its index in the server."""
    id: int = 0

    @classmethod
    async def create(
        cls, trial: Trial, server: Server, players: Iterable[int], *, channel: int = 0, **options: Option
    ) -> "Event":
        """A Feeder unless `format` says otherwise. Without `pace`, a weekly one that starts in two days."""
        event, name = cls(trial, server, channel), f"Cup {server.id % 10**6}-{trial.discord.new_id() % 10**8}"
        usual: dict[str, Option] = {"name": name, "format": "feeder"}
        usual |= {} if "pace" in options else {"first_date": in_days(trial, 2), "time_zone": "UTC"}
        answer = await trial.ask(
            lambda: trial.discord.command(event.staff, "event create", **usual | options)
        )
        made = trial.rows("SELECT id FROM events WHERE name = ?", name)
        expect(len(made) == 1, f"/event create made {len(made)} events: {answer.text}")
        event.id = made[0]["id"]
        for user in players:
            await event.join(user)
        return event

    @property
    def row(self) -> Row:
        """With the `round` that its stage has reached."""
        reached = (
            "SELECT ifnull(max(round), 0) FROM groups WHERE event_id = events.id AND stage = events.stage"
        )
        return self.trial.rows(f"SELECT *, ({reached}) AS round FROM events WHERE id = ?", self.id)[0]

    @property
    def staff(self) -> User:
        return self.server.user(ORGANISER, manager=True, channel=self.channel)

    def player(self, entrant: int) -> User:
        (member,) = self.trial.rows("SELECT user_id FROM members WHERE entrant_id = ?", entrant)
        return self.server.user(member["user_id"], channel=self.channel)

    def entrants(self) -> list[int]:
        return [row["id"] for row in self.trial.rows("SELECT id FROM entrants WHERE event_id = ?", self.id)]

    def matches(self, state: str = "open") -> list[Row]:
        sql = "SELECT * FROM matches WHERE event_id = ? AND state = ? AND kind = 'game' ORDER BY id"
        return self.trial.rows(sql, self.id, state)

    async def order(self, command: str, /, **options: Option) -> Answer:
        """Staff's command."""
        discord = self.trial.discord
        return await self.trial.ask(
            lambda: discord.command(self.staff, command, event=f"#{self.id}", **options)
        )

    async def press(self, user: User, action: str, *arguments: object) -> Answer:
        custom_id = ":".join(map(str, ("rk", action, self.id, *arguments)))
        return await self.trial.ask(lambda: self.trial.discord.press(user, custom_id))

    def _acknowledged(self, answer: Answer, words: str) -> bool:
        """A user who is told that nothing was saved has no promise. Any other answer must be the expected one."""
        if NOTHING_SAVED.search(answer.text):
            return False
        expect(re.search(words, answer.text, re.IGNORECASE), f"Expected “{words}”, and got “{answer.text}”")
        return True

    async def join(self, user: int) -> Answer:
        answer = await self.press(self.server.user(user, channel=self.channel), "join")
        if self._acknowledged(answer, r"are (already )?in|waiting list"):
            self.trial.ledger.entries.add((self.id, user))
        return answer

    async def report(self, match: Row, seat: int, places: Places) -> Answer:
        entrant, ledger = match["seats"][seat], self.trial.ledger
        answer = await self.press(self.player(entrant), "result", match["id"], picks(match, places))
        if self._acknowledged(answer, "report|confirmed|settled|closed"):
            self.trial.figures["reports and results acknowledged"] += 1
            ledger.reports[match["id"], entrant] = places
            if re.match("confirmed|.*(is settled|closed)", answer.text, re.IGNORECASE):
                ledger.results[match["id"]] = [places]
        return answer

    async def answer(self, match: Row, how: str) -> None:
        """The second seat's `confirm` or `dispute` of the first seat's report."""
        now = self.trial.row("matches", match["id"])
        answer = await self.press(self.player(match["seats"][1]), how, match["id"], now["version"])
        if self._acknowledged(answer, "confirmed|settled|closed|disputed") and how == "confirm":
            self.trial.figures["reports and results acknowledged"] += 1
            self.trial.ledger.results[match["id"]] = [now["reports"][0]["result"]["places"]]

    async def set_result(self, match: Row, places: Places) -> Answer:
        results = self.trial.ledger.results
        results.get(match["id"], []).append(places)
        answer = await self.press(self.staff, "set", match["id"], picks(match, places))
        if self._acknowledged(answer, r"\bset\b|already"):
            self.trial.figures["reports and results acknowledged"] += 1
            results[match["id"]] = [places]
        return answer

    def reach_next_date(self) -> None:
        clock = self.trial.discord.clock
        clock.skip(self.row["next_at"] - clock.time())

    async def next_round(self) -> None:
        """By the calendar if there is a date, and otherwise by staff's word."""
        before = self.row
        if before["next_at"]:
            self.reach_next_date()
        else:
            await self.press(self.staff, "close", 0, f"{before['stage']}.{before['round']}")
        await self.trial.settle()

    async def play_round(self) -> None:
        """In turn: a confirmed report, a settled dispute, a correction, silence, and no report at all."""
        for match in self.matches():
            places, kind = self.trial.dice.choice(([1, 2], [2, 1])), match["id"] % 5
            if kind == 4 and self.row["next_at"] and self.row["format"] == "feeder":
                continue
            await self.report(match, 0, places)
            if kind < 3:
                await self.answer(match, "dispute" if kind == 1 else "confirm")
            if kind in (1, 2):
                await self.set_result(match, places[::-1])


async def season(event: Event, *, late: int = 0, anew: Kills | None = None) -> None:
    """With `anew`, those kills begin again in each round."""
    trial = event.trial
    trial.ledger.untouched.add(event.id)
    for _ in range(12):
        trial.killing = anew.model_copy() if anew else trial.killing
        await event.next_round()
        if event.row["status"] != "live":
            return
        if late:
            await event.join(late)
        await event.play_round()
        await trial.settle()
        # Time for silence to confirm, and for reminders.
        trial.discord.clock.skip(6.5 * DAY)
        await trial.settle()
    expect(False, f"Event {event.id} never finished")


async def begin_draw(event: Event) -> None:
    """With frozen workers: returns when the old round is closed, and so the next is being drawn."""
    event.reach_next_date()
    still_open = "SELECT 1 FROM rounds WHERE event_id = ? AND state = 'open'"
    await event.trial.until(lambda: not event.trial.rows(still_open, event.id), "the draw has begun")
