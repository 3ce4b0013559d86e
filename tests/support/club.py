"""Drives a simulated server as its members would, and reads what they would see."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import discord
from simcord import ResponseMessage

from cli.demo.cast import Cast, names
from cli.demo.reading import controls, texts
from engine.registry import FORMATS
from league.access.actors import System
from league.service import Request
from league.settings import loading
from league.views import standings
from storage import entrants, events, matches
from tests.support.database import sql

WITH_ROUNDS = [name for name in FORMATS if loading.has_rounds(name)]
FIRST = datetime(2026, 1, 2, 19, tzinfo=UTC)
"""The simulation starts on the Thursday before."""
WEEK = timedelta(days=7)
SIMCORD_WANTS = discord.Permissions(manage_messages=True, manage_channels=True)
"""To pin, and to archive or reopen a thread. Discord takes Pin Messages for the one, and nothing for the other."""


def message_of(shown):
    return (getattr(shown, "followups", None) and shown.followups[-1]) or getattr(shown, "response", shown)


def raw(shown):
    """The markup of a reply or a message."""
    message = message_of(shown)
    parts = [
        message.content,
        *(part for embed in message.embeds for part in (embed.title, embed.description)),
        *texts(message.components),
    ]
    return "\n".join(filter(None, parts))


def text(shown):
    """What a reader sees of it."""
    return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", raw(shown)).replace("\u00a0", " ")


def labels(shown):
    message = getattr(shown, "response", shown)
    return [each.get("label") for each in controls(message.components)]


def boxes(form):
    return {box["label"]: box["component"] for box in form.modal["components"]}


def filled(form):
    return {label: box.get("value") for label, box in boxes(form).items() if box.get("value")}


def stamp(moment, style="F"):
    return f"<t:{int(moment.timestamp())}:{style}>"


class Club:
    def __init__(self, simulation):
        self.simulation = simulation
        self.env, self.guild, self.channel = simulation.env, simulation.guild, simulation.channel
        self.organiser = simulation.organiser
        self.cast = Cast(simulation, seed=1)
        self.players = {}

    def member(self, name):
        """Somebody who is given in place of a name is returned as they are."""
        if not isinstance(name, str):
            return name
        if name not in self.players:
            self.players[name] = self.cast.hire(name)
        return self.players[name]

    async def say(self, name, command, /, **options):
        reply = await self.member(name).slash(self.channel, command, **options)
        assert reply.modal or reply.response.ephemeral
        return reply

    async def staff(self, command, /, **options):
        return await self.organiser.slash(self.channel, command, **options)

    async def staff_sure(self, command, /, **options):
        """A staff command, with its question answered yes."""
        reply = await self.staff(command, **options)
        return (
            await self.tap(self.organiser, reply, labels(reply)[0])
            if "Never mind" in labels(reply)
            else reply
        )

    async def tap(self, who, shown, label):
        message = getattr(shown, "response", shown)
        first = next((each for each in controls(message.components) if each.get("label") == label), None)
        assert first, f"No button {label} among {labels(message)} on: {text(shown)}"
        return await self.member(who).click(message, custom_id=first["custom_id"])

    async def choose(self, who, shown, words):
        """The one option of a reply's menu that has these words."""
        menu = next(each for each in controls(shown.response.components) if "options" in each)
        (value,) = (each["value"] for each in menu["options"] if words in each["label"])
        return await self.member(who).select(shown.response, [value], custom_id=menu["custom_id"])

    async def set(self, **settings):
        for name, value in settings.items():
            assert "is now" in text(await self.staff("event settings", setting=name, value=str(value)))

    async def create(self, format="feeder", players=4, settings=None, **options):
        """An event with sign-ups. It is weekly from `FIRST`, unless `first_date` is None."""
        options = {"name": "League", "first_date": "2026-01-02 19:00"} | options
        reply = await self.staff(
            "event create", format=format, **{k: v for k, v in options.items() if v is not None}
        )
        assert "is ready" in text(reply), text(reply)
        await self.set(**settings or {})
        for name in names(players) if isinstance(players, int) else players:
            await self.say(name, "join", event=options["name"])
        return reply

    async def start(self, *arguments, **options):
        await self.create(*arguments, **options)
        if not await self.next_date():
            await self.staff("round next")

    async def set_locale(self, locale):
        """The server's."""
        self.env.backend.edit_guild(self.guild.id, {"preferred_locale": locale})
        await self.env.settle()

    def reads(self, who, locale):
        """Sets the language of somebody's Discord."""
        self.simulation.locales[self.member(who).id] = locale

    async def next_date(self):
        moment = (await self.event()).next_at
        if moment:
            await self.simulation.jump_to(moment)
        return moment

    async def wait(self, **span):
        await self.simulation.jump_to(self.env.now() + timedelta(**span))

    def posts(self, containing="", channel=None):
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        public = (ResponseMessage(self.env, each) for each in stored if not each.is_ephemeral)
        return [each for each in public if containing in text(each)]

    def pins(self, channel=None):
        return [each.id for each in (channel or self.channel).pinned_messages()]

    def pinged(self, post):
        ids = self.env.backend.get_message(post.channel_id, post.id).ping_user_ids
        return {self.env.backend.get_user(each).name for each in ids}

    async def report(self, name, label="I won", **options):
        return await self.tap(name, await self.say(name, "report", **options), label)

    async def answer(self, name, label="Confirm"):
        return await self.tap(name, await self.say(name, "me"), label)

    async def claim_no_show(self, absent):
        name = await self.opponent(absent)
        return await self.tap(name, await self.report(name, f"{absent} did not show"), "Yes, report it")

    async def beat(self, winner):
        loser = await self.opponent(winner)
        await self.report(winner)
        assert "Confirmed" in text(await self.answer(loser))
        return loser

    async def submit(self, who, form, **values):
        """Fill a form's boxes by their labels."""
        ids = {label: box["custom_id"] for label, box in boxes(form).items()}
        return await self.member(who).submit_modal(
            form, {ids.get(label, label): str(value) for label, value in values.items()}
        )

    async def undo(self):
        assert "Staff undid" in text(await self.tap(self.organiser, await self.staff("undo"), "Undo it"))

    async def import_file(self, name, data):
        return await self.tap(self.organiser, await self.staff("event import", file=(name, data)), "Import")

    async def delete_data(self, name):
        question = await self.tap(name, await self.say(name, "privacy"), "Delete my data")
        return await self.tap(name, question, "Delete it")

    # What is stored

    async def event(self):
        """The latest event's row, with the `round` that its stage has reached."""
        event = await self.cast.event()
        async with self.simulation.service.database.read() as tx:
            event.round = (await events.progress(tx, event.id, event.stage)).round
        return event

    async def _read(self, query):
        event = await self.event()
        async with Request(self.simulation.service, System(event.guild_id), event.id).reading() as scope:
            return await query(scope, await entrants.directory(scope.tx, event.id))

    async def matches(self, number=None):
        """The current round's published matches, each with its players' `names`."""

        async def query(scope, called):
            ids = [group.id for group in await scope.groups()]
            rows = [
                m
                for m in await matches.of_rounds(scope.tx, ids, number or (await scope.progress()).round)
                if m.state != "draft"
            ]
            for row in rows:
                row.names = [called[seat] for seat in row.seats]
            return rows

        return await self._read(query)

    async def every_match(self, stage=1):
        async def query(scope, called):
            rows = [
                m for group in await scope.groups(stage) for m in await matches.of_group(scope.tx, group.id)
            ]
            for row in rows:
                row.names = [called[seat] for seat in row.seats]
            return rows

        return await self._read(query)

    async def games(self, number=None):
        return [match for match in await self.matches(number) if match.kind == "game"]

    async def seated(self, number=None):
        return {
            name for match in await self.matches(number) if match.kind != "absent" for name in match.names
        }

    async def opponent(self, name):
        """In their open match, or else their latest."""
        own = [
            m
            for m in await self.every_match(0)
            if name in m.names and m.state in ("open", "done") and m.names[1:]
        ]
        match = max(own, key=lambda m: (m.state == "open", m.round))
        return next(other for other in match.names if other != name)

    async def tables(self, stage=None):
        """For each group by name: its rows, as the player's name and the row."""

        async def query(scope, called):
            groups = await events.groups(scope.tx, scope.event.id, stage or scope.event.stage)
            found = await standings.of_groups(scope, groups) if groups else []
            return {
                str(each.name): {called[row.entrant]: row._replace(entrant=0) for row in each.table.rows}
                for each in found
            }

        return await self._read(query)

    async def points(self):
        return {
            name: row.values[0] for table in (await self.tables()).values() for name, row in table.items()
        }

    async def statuses(self):
        async def query(scope, _):
            return {row.name: row.status for row in await entrants.of_event(scope.tx, scope.event.id)}

        return await self._read(query)

    async def snapshot(self):
        """The standings and every fixture, for comparing before and after."""
        event = await self.event()
        rounds = [
            [(m.names, m.kind, m.result) for m in await self.matches(n)] for n in range(1, event.round + 3)
        ]
        return event.status, event.stage, event.round, await self.tables(), rounds, await self.statuses()

    def sql(self, statement, *parameters):
        return sql(self.simulation.service.database.path, statement, *parameters)

    def dump(self):
        with closing(sqlite3.connect(self.simulation.service.database.path)) as connection:
            return "\n".join(connection.iterdump())
