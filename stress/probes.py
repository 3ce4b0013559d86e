"""Every command and button of the real bot, and a server in which each of them has something to act on."""

import inspect
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, Interaction, app_commands

from bot.client import Roundkeeper
from bot.screens.staff import HOLIDAY_KEY
from engine.text import digest
from league.service import Service
from league.workers.pool import Workers
from storage.database import Database
from stress.play import DAY, Event, in_days, picks
from stress.records import Row
from stress.standin import wire
from stress.standin.rest import SEND, Answer, Fault
from stress.standin.wire import Channel, Option, Role, Server, User
from stress.trial import Trial, expect

PLAYERS = range(770_001, 770_010)
MEMBERS = range(770_001, 770_016)
NEWCOMER = 880_001
_OPTIONAL = (
    "event",
    "setting",
    "value",
    "like",
    "player",
    "league",
    "rating",
    "member",
    "role",
    "format",
    "until",
    "team",
    "invite",
)
"""The optional options that are worth giving. One whose value is None is left out."""
_OTHER_JOBS = {"approve": {"yes": 0}, "set-question": {"key": 0}}
"""To turn down, and to add a question."""


@dataclass
class Situation:
    event: Event
    match: Row
    player: User
    """Whose turn it is in the match."""
    values: dict[str, Any] = field(default_factory=dict)
    """By the name of an option or of a handler's argument."""


@dataclass(frozen=True)
class Probe:
    name: str
    """A command's begins with a slash."""
    arguments: dict[str, object]
    """Their types, by name."""
    suggests: tuple[str, ...] = ()
    fixed: dict[str, int] = field(default_factory=dict)
    """Values with which it does another job than with the situation's."""

    def _value(self, name: str, at: Situation) -> Any:
        kind = self.arguments[name]
        usual = at.values.get(name, 1 if kind in (int, AppCommandOptionType.integer) else "1")
        value = self.fixed.get(name, at.values.get(f"{self.name} {name}", usual))
        return f"#{value}" if kind is AppCommandOptionType.string and isinstance(value, int) else value

    async def send(self, user: User, at: Situation, focused: str = "") -> Answer:
        trial, values = at.event.trial, {name: self._value(name, at) for name in self.arguments}
        values, discord = {name: value for name, value in values.items() if value is not None}, trial.discord
        if self.name.startswith("/"):
            data = wire.command(self.name[1:], values | ({focused: ""} if focused else {}), focused)
            return await trial.ask(lambda: discord.interact(user, 4 if focused else 2, data))

        async def act() -> Answer:
            custom_id = ":".join(map(str, ("rk", self.name, *values.values())))
            if self.name == "import":
                # Its id is a secret of the process, so staff has to make a preview first.
                preview = await discord.submit(
                    at.event.staff, f"rk:paste:{at.event.id}", {"list": "Ann\nBob"}
                )
                custom_id = next(iter(preview.custom_ids), custom_id)
            if (boxes := at.values.get(f"{self.name} form")) is not None:
                return await discord.submit(user, custom_id, boxes)
            return await discord.press(user, custom_id, at.values.get(f"{self.name} menu"))

        return await trial.ask(act)


async def every_probe() -> list[Probe]:
    """From the real command tree and `bot.actions`. This bot never logs in, or opens its database."""
    async with Roundkeeper(Service(Database(Path("unused")), Workers(), lambda: datetime.now(UTC))) as bot:
        await bot.load_extension("cogs")
        probes = []
        for command in bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                given = [each for each in command.parameters if each.required or each.name in _OPTIONAL]
                suggests = tuple(each.name for each in command.parameters if each.autocomplete)
                probes.append(Probe(f"/{command.qualified_name}", {p.name: p.type for p in given}, suggests))
        stand_in = {"stand_in": AppCommandOptionType.user} | dict.fromkeys(
            ("team", "instead_of", "event"), AppCommandOptionType.string
        )
        probes.append(Probe("/team", dict(stand_in)))
        for name, action in bot.actions.items():
            handler = next(each for each in getattr(action, "args", ()) if inspect.ismethod(each))
            wanted = inspect.signature(handler).parameters.values()
            probes.append(
                Probe(name, {p.name: p.annotation for p in wanted if p.annotation is not Interaction})
            )
    return probes + [
        replace(each, fixed=_OTHER_JOBS[each.name]) for each in probes if each.name in _OTHER_JOBS
    ]


def situation(event: Event, match: Row | None = None, seat: int = 1, player: int = 0) -> Situation:
    trial, row, entrants = event.trial, event.row, event.entrants()
    match = trial.row("matches", match["id"]) if match else {"id": 0, "seats": entrants[:2], "version": 0}
    places = [int(index > 0) + 1 for index in range(len(match["seats"]))]
    scores = {str(entrant): str(place) for entrant, place in zip(match["seats"], places, strict=True)}
    progress, moment = f"{row['stage']}.{row['round']}", int(trial.discord.clock.time()) + 2 * DAY

    holidays = [[date.fromisoformat(each).toordinal() for each in days] for days in row["breaks"]]

    def latest(table: str, condition: str = "1") -> Any:
        sql = f"SELECT ifnull(max(id), 0) AS id FROM {table} WHERE event_id = ? AND {condition}"
        return trial.rows(sql, event.id)[0]["id"]

    options: dict[str, Option] = {
        "name": "Another name",
        "format": "feeder",
        "setting": "no_show_limit",
        "value": "5",
        "role": Role(event.server.role),
        "channel": Channel(event.server.channels[-1]),
        "member": User(NEWCOMER),
        "rating": 1500,
        "first_day": in_days(trial, 20, "%Y-%m-%d"),
        "last_day": in_days(trial, 25, "%Y-%m-%d"),
        "until": in_days(trial, 9),
    }
    values = {
        **options,
        "event": event.id,
        "like": event.id,
        "guild": event.server.id,
        "match": match["id"],
        "version": match["version"],
        "values": picks(match, places),
        "player": match["seats"][0],
        "other": entrants[-1],
        "/player restore player": entrants[-1],
        "group": latest("groups"),
        "league": latest("groups"),
        "round_id": latest("rounds"),
        "posted": latest("rounds"),
        "entry": latest("audit", "changes IS NOT NULL"),
        "dead-end number": row["round"] + 1,
        "seen": progress,
        "sure": progress,
        "forget sure": 1,
        "page": 0,
        "draft": 0,
        "option": 0,
        "seconds": moment,
        "accept seconds": match.get("proposed_at") or moment,
        "asked": "places",
        "result asked": 1,
        "mark": "",
        "shown": "",
        "stage": 0,
        "entrant": entrants[-1],
        "user": NEWCOMER,
        "no-holiday menu": [str(first * HOLIDAY_KEY + last) for first, last in holidays],
        "scores form": scores,
        "set-scores form": scores,
        "when form": {"when": in_days(trial, 3), "zone": "UTC"},
        "paste form": {"list": "Ann\nBob"},
        "which menu": [str(match["id"])],
        "away menu": [str(row["round"] + 1)],
        "leave asked": 1,
        "winner": match["seats"][0],
        "won mark": digest(sorted(match["seats"])),
        "set-won mark": digest(sorted(match["seats"])),
        "why-of entrant": match["seats"][0],
        "why-of menu": [str(match["id"])],
        "create role": 0,
        "create-form role": 0,
        "with_options": 0,
        "create form": {"name": "By form", "kind": "feeder", "timing": "staff"},
        "setting name": "no_show_limit",
        "set-setting name": "no_show_limit",
        "choice": "5",
        "a": match["seats"][0],
        "for_a": 2,
        "b": match["seats"][1],
        "drawn": 0,
        "reset match": (settled := latest("matches", "result IS NOT NULL")),
        "/result reset match": settled,
        **dict.fromkeys(("/team team", "/join team", "/player add team", "invite", "stand_in", "instead_of")),
        "team": 0,
        "file_for": 0,
    }
    return Situation(event, match, event.player(player or match["seats"][seat]), values)


async def _with_teams(trial: Trial, server: Server, *, boards: int) -> Situation:
    """Four teams of three and three people without one, of whom one has asked to join. It is a captain's turn."""
    options: dict[str, Option] = {"format": "swiss", "pace": "staff", "team_size": "2-4", "boards": boards}
    event = await Event.create(trial, server, (), channel=6, **options)
    for place, user in enumerate(MEMBERS):
        where: dict[str, Option] = {"team": f"Squad {place // 3}"} if place < 12 else {}
        await event.order("player add", member=User(user), **where)
    await event.next_round()
    match = next(each for each in event.matches() if each["board"] == bool(boards))
    team = (match["teams"] or match["seats"])[0]
    captain, second, _ = (row["id"] for row in trial.rows("SELECT id FROM entrants WHERE team_id = ?", team))
    await event.press(server.user(MEMBERS[-1], channel=event.channel), "ask", team)
    (asked,) = trial.rows("SELECT id FROM invitations WHERE event_id = ?", event.id)
    preview = await event.press(event.staff, "form-teams", 0)
    own = {
        "team": team,
        "/team team": team,
        "invite": User(NEWCOMER),
        "stand_in": User(NEWCOMER),
        "instead_of": second,
        "invitation": asked["id"],
        "which": asked["id"],
        "found form": {"name": "Another squad"},
        "team-name form": {"name": "Another squad"},
        "line-up form": {"line-up": f"Player {event.player(second).id}"},
        "new-captain menu": [str(second)],
        "remove-them menu": [str(second)],
        "withdraw-team asked": 1,
        "form-them shown": next(each for each in preview.custom_ids if "form-them" in each).split(":")[-1],
    }
    usual = situation(event, match, player=captain)
    return replace(usual, values=usual.values | own)


async def _ladder(trial: Trial, server: Server) -> Situation:
    """One match is over and one is open. It is the turn of a player who is challenged, and is in the queue."""
    event = await Event.create(
        trial, server, PLAYERS[:7], channel=8, format="ladder", pace="results", game="Go"
    )
    *paired, challenger, asked, free = event.entrants()
    for entrant in (*paired, asked):
        await event.press(event.player(entrant), "find")
    await event.set_result(event.matches()[0], [1, 2])
    user = event.player(challenger)
    await trial.ask(lambda: trial.discord.command(user, "challenge", player=f"#{asked}"))
    (challenge,) = trial.rows("SELECT id FROM challenges WHERE to_id = ?", asked)
    own = {
        "challenge": challenge["id"],
        "/challenge player": free,
        "challenge menu": [str(free)],
        "/ratings player": paired[0],
        "rating-of menu": [str(paired[0])],
        "rating-page entrant": paired[0],
        "season-end form": {"end": in_days(trial, 9)},
    }
    usual = situation(event, event.matches()[0], player=asked)
    return replace(usual, values=usual.values | own)


async def prepare(trial: Trial, server: Server) -> list[Situation]:
    """The server needs nine channels."""
    league = await Event.create(trial, server, PLAYERS, rounds=4)
    await league.order("player drop", player=f"#{league.entrants()[-1]}")
    await league.next_round()
    reported, proposed, extended, *_ = league.matches()
    await league.order("round extend", match=f"#{extended['id']}", until=in_days(trial, 12))
    await league.order(
        "round holiday", first_day=in_days(trial, 40, "%Y-%m-%d"), last_day=in_days(trial, 45, "%Y-%m-%d")
    )
    await league.report(reported, 0, [2, 1])
    moment = int(trial.discord.clock.time()) + DAY
    await league.press(league.player(proposed["seats"][0]), "propose", proposed["id"], moment)
    await league.order("player adjust", player=f"#{reported['seats'][0]}", points="1", reason="To be undone")

    drafted = await Event.create(trial, server, PLAYERS[:5], channel=1, pace="staff")
    await drafted.order("round draft")

    stuck = await Event.create(trial, server, PLAYERS[:4], channel=2, pace="staff", format="swiss", rounds=3)
    await stuck.next_round()
    for entrant in stuck.matches()[0]["seats"]:
        await stuck.order("player drop", player=f"#{entrant}")
    await stuck.set_result(stuck.matches()[-1], [1, 2])
    last = stuck.matches("done")[-1]
    await stuck.next_round()

    final = await Event.create(trial, server, PLAYERS[:5], channel=3, pace="staff", format="vtes", rounds=1)
    await final.next_round()
    table = final.matches()[0]
    points = dict(zip(map(str, table["seats"]), "50000", strict=True))
    await trial.ask(
        lambda: trial.discord.submit(final.staff, f"rk:set-scores:{final.id}:{table['id']}", points)
    )
    await final.next_round()
    expect(final.matches() and final.matches()[0]["choosing"], "No seat is being chosen in the VTES final")

    pods = await Event.create(trial, server, PLAYERS[:4], channel=6, pace="staff", format="pods")
    await pods.next_round()
    unbegun = await Event.create(trial, server, PLAYERS[:4], channel=7, format="knockout")

    double = await Event.create(
        trial, server, PLAYERS[:4], channel=7, pace="results", format="double-elimination"
    )
    await double.order("event settings", setting="show_up_minutes", value="1440")
    await double.next_round()
    await double.set_result(double.matches()[0], [1, 2])
    await double.order("event settings", setting="best_of", value="3")

    conference = await Event.create(trial, server, PLAYERS, channel=4, pace="staff", format="conference")

    await conference.order("player add", name="Listed")
    await conference.press(
        server.user(NEWCOMER, channel=conference.channel), "is-me", conference.entrants()[-1]
    )

    with_teams = [await _with_teams(trial, server, boards=boards) for boards in (0, 2)]
    ladder = await _ladder(trial, server)

    await trial.settle()
    trial.discord.faults.append(Fault(SEND, 403, channel=server.channels[5]))
    parked = await Event.create(trial, server, PLAYERS[:4], channel=5, pace="staff", check_in="event")
    await parked.order("round next")
    await trial.settle()
    trial.ledger.entries.clear()
    trial.ledger.reports.clear()
    trial.ledger.results.clear()
    return [
        situation(league, reported),
        situation(league, proposed),
        situation(drafted, drafted.matches("draft")[0]),
        situation(stuck, last),
        situation(final, final.matches()[0]),
        situation(conference),
        situation(parked),
        situation(pods, pods.matches()[0]),
        situation(unbegun),
        situation(double, double.matches()[0]),
        situation(league, reported, seat=0),
        ladder,
        *with_teams,
    ]
