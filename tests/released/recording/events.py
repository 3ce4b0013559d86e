"""The events that a recording holds, and the play that brings each to its middle."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from tests.released.reading import NAMES, control, controls, names_in
from tests.released.recording import desk, ladder, last_steps, teams
from tests.released.server import STAFF, filled
from tests.support.club import text

FIRST = datetime(2026, 1, 2, 19, tzinfo=UTC)
DATED = {"first_date": "2026-01-02 19:00"}
EVENTS = {
    "Cup": ("knockout", 7, DATED, {"third_place": "yes"}),
    "Courts": (
        "round-robin",
        6,
        DATED | {"score": "Goals"},
        {"sides": "Home, Away", "courts": "North, South, East", "threads": "yes"},
    ),
    "Diamond": ("conference", 12, DATED | {"league_size": 3}, {"seasons": "2"}),
    "Ladder": ("feeder", 6, DATED | {"rounds": 3}, {}),
    "Crowd": ("swiss", 2, {"rounds": 2}, {}),
    "Blitz": ("knockout", 8, {}, {}),
    "Masters": ("swiss", 7, {"rounds": 2, "cut": 4}, {}),
    "Rapid": ("swiss", 11, {"rounds": 4}, {"round_minutes": "50"}),
    "Elysium": ("vtes", 9, {"rounds": 1}, {}),
    "Praxis": ("vtes", 12, {"rounds": 3}, {}),
    "Pods": ("pods", 9, {"rounds": 3, "table_size": 3}, {}),
    "Melee": ("pods", 9, {"rounds": 2, "table_size": 3}, {"place_points": "3"}),
    "Sketch": ("swiss", 6, {"rounds": 3, "pace": "staff"}, {"system": "fide"}),
    "Doors": ("swiss", 6, {"rounds": 2, "check_in": "event"}, {}),
    "Stuck": ("swiss", 4, {"rounds": 4}, {}),
    "Rainy": ("swiss", 6, DATED | {"rounds": 3}, {}),
    "Arena": ("double-elimination", 4, {}, {"best_of": "3", "show_up_minutes": "600"}),
    **teams.EVENTS,
    **ladder.EVENTS,
    **desk.EVENTS,
    "Voided": ("feeder", 6, {"rounds": 3}, {}),
}
"""Each event's format, how many join it, the options that create it, and its other settings."""
FIRST_IDS = {
    "events": 100,
    "groups": 200,
    "rounds": 300,
    "entrants": 1000,
    "matches": 2000,
    "audit": 5000,
    "calls": 8000,
    "sanctions": 9000,
}
"""So that no two numbers in a button's id are the same, and a handler that confuses them fails."""


async def create(server, event, format, options, settings):
    await server.staff(event, "event create", name=event, format=format, **options)
    for setting, value in settings.items():
        await server.staff(event, "event settings", setting=setting, value=value)
    assert settings.items() <= (await server.settings(event)).items()


class Recorder(teams.TeamRecorder, ladder.LadderRecorder, desk.DeskRecorder, last_steps.LastStepsRecorder):
    """Brings every event to the middle of its play, and keeps the buttons that were shown on the way."""

    def __init__(self, server):
        self.server, self.presses = server, {}

    def keep(self, name, kind, who, event, shown, pattern, **more):
        found = control(shown, pattern)
        assert found, f"{name}: {text(shown)} {controls(shown)}"
        found = {key: value for key, value in found.items() if key not in ("id", "disabled")}
        message = getattr(shown, "response", shown)
        place = {"channel": message.channel_id} | ({"post": message.id} if message is shown else {})
        self.presses[name] = {"kind": kind, "who": who, "event": event, **place, "control": found, **more}

    def posted(self, event, pattern):
        """The latest post with such a button."""
        return [post for post in self.server.posts(event) if control(post, pattern)][-1]

    def keep_posted(self, name, kind, who, event, pattern, **more):
        self.keep(name, kind, who, event, self.posted(event, pattern), pattern, **more)

    def keep_form(self, name, who, event, shown, values, **more):
        place = {"event": event, "channel": self.server.channels[event].id}
        self.presses[name] = {
            "kind": "effect",
            "who": who,
            **place,
            "form": shown.modal,
            "values": values,
        } | more

    async def pairs(self, event, number):
        lines = [line for line in await self.server.state(event) if line.startswith("match ")]
        return [names_in(line) for line in lines if line.split(",")[2] == str(number) and ",open," in line]

    async def rounds(self, event, how_many):
        for _ in range(how_many):
            await self.server.settle_open(event)
            await self.server.next_round(event)

    async def claim(self, who, event):
        form = await self.server.say(who, event, "report")
        await self.server.members[who].click(form.response, custom_id=controls(form)[0]["custom_id"])

    async def answer(self, who, event, pattern):
        return await self.server.click(who, await self.server.say(who, event, "me"), pattern)

    async def propose(self, who, event, when):
        form = await self.answer(who, event, "time:.*")
        return await self.server.members[who].submit_modal(form, {"when": when, "zone": "Paris"})

    async def play(self):
        server = self.server
        await server.found(EVENTS)
        with closing(sqlite3.connect(server.home / "bot.db")) as connection, connection:
            connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", FIRST_IDS.items())
        for event, (format, size, options, settings) in EVENTS.items():
            await create(server, event, format, options, settings)
            for place, name in enumerate(NAMES[:size]):
                await server.say(name, event, "join", rating=2200 - 40 * place)
        await server.simulation.jump_to(FIRST)
        for event in EVENTS:
            await getattr(self, event.lower())(event)
            # A new bot has not counted staff's commands yet.
            await server.simulation.restart()
        await self.menus()
        await self.creation()
        await self.undelivered()
        await self.questions("Ladder")

    async def cup(self, event):
        server = self.server
        await self.rounds(event, 1)
        first, _ = (await self.pairs(event, 2))[0]
        for seat in (0, 1):
            form = await server.staff(event, "result set", match=f"R2 {first}")
            await server.members[STAFF].click(form.response, custom_id=controls(form)[seat]["custom_id"])
        self.keep(
            "bracket", "view", "Alba", event, await server.say("Alba", event, "standings"), "bracket:.*"
        )
        panel = await server.staff(event, "event panel")
        self.keep("undo", "view", STAFF, event, panel, "undo:.*")
        self.keep("panel", "view", STAFF, event, panel, "panel:.*")
        pick = [control(panel, "settle:.*")["options"][0]["value"]]
        self.keep("settle from the panel", "view", STAFF, event, panel, "settle:.*", values=pick)
        question = await server.staff(event, "undo")
        self.keep("undo-it", "effect", STAFF, event, question, "undo-it:.*")
        self.keep("never-mind", "other", STAFF, event, question, "never-mind")

    async def courts(self, event):
        server = self.server
        await server.settle_open(event, 3)
        await server.next_round(event)
        await server.staff(event, "player replace", player="Finn", member=server.members["Tove"])
        (a, b), (c, d), (e, f) = await self.pairs(event, 2)
        await self.propose(a, event, "2026-01-05 20:00")
        await self.answer(b, event, "accept:.*")
        await self.propose(c, event, "2026-01-06 18:30")
        self.keep_posted("accept", "effect", d, event, "accept:.*")
        self.keep_posted("time", "view", d, event, "time:.*")
        self.keep("propose", "effect", e, event, await self.propose(e, event, "tue 8"), "propose:.*")
        self.presses["propose"]["then"] = ["accept", f]
        values = {"when": "2026-01-07 21:15", "zone": "Tokyo"}
        self.keep_form("when", e, event, await self.answer(e, event, "time:.*"), values, then=["accept", f])
        form = await server.say(f, event, "report")
        self.keep_form("scores", f, event, form, filled(form.modal, {e: 1, f: 4}))
        form = await server.staff(event, "result set", match=f"R2 {e}")
        self.keep_form("set-scores", STAFF, event, form, filled(form.modal, {e: 2, f: 5}))
        mine = await server.say("Alba", event, "me")
        pick = [control(mine, "which:.*")["options"][-1]["value"]]
        self.keep("which", "view", "Alba", event, mine, "which:.*", values=pick)
        self.keep("form", "view", "Alba", event, mine, "form:.*")
        self.keep("calendar", "other", "Alba", event, mine, "calendar:.*")
        self.keep("dms on", "other", "Alba", event, mine, "dms:.*")
        await self.answer("Brix", event, "dms:.*")
        self.keep("dms off", "other", "Brix", event, await server.say("Brix", event, "me"), "dms:.*")
        self.keep_posted("report", "view", e, event, r"report:\d+:\d+(:\d+)?")
        self.keep("report, any round", "view", e, event, await server.say(e, "Lobby", "report"), "report:102")
        table = await server.say("Alba", event, "standings")
        self.keep("crosstable", "view", "Alba", event, table, "crosstable:.*")
        await server.staff(event, "event settings", setting="win_points", value="3")

    async def diamond(self, event):
        server = self.server
        await self.rounds(event, 3)
        self.keep("layout", "view", STAFF, event, await server.staff(event, "event panel"), "layout:.*")
        self.keep("leagues", "view", "Lev", event, await server.say("Lev", event, "standings"), "leagues:.*")
        self.keep_posted("standings of my league", "view", "Gaia", event, r"standings:\d+:0:-1")

    async def ladder(self, event):
        server = self.server
        await self.rounds(event, 1)
        (a, _), (c, _), _ = await self.pairs(event, 2)
        self.keep("result", "effect", a, event, await server.say(a, event, "report"), "result:.*=2,.*=1")
        form = await server.staff(event, "result set", match=f"R2 {c}")
        self.keep("set", "effect", STAFF, event, form, "set:.*=x,.*=1")
        self.keep("away", "effect", a, event, await server.say(a, event, "away"), "away:.*", values=["3"])
        self.keep_posted("join", "effect", "Tove", event, "join:.*")
        self.keep_posted("me", "view", a, event, "me:.*")
        self.keep("why", "view", a, event, await server.say(a, event, "me"), "why:.*")
        form = await server.staff(event, "event import")
        self.keep_form("paste", STAFF, event, form, {"list": "Guest77\nGuest78"}, then=["import"])
        privacy = await server.say("Finn", event, "privacy")
        self.keep("forget, to be asked", "view", "Finn", event, privacy, "forget:0")
        self.keep(
            "forget", "other", "Finn", event, await server.click("Finn", privacy, "forget:0"), "forget:1"
        )
        self.keep("help", "view", "Alba", event, await server.say("Alba", "Lobby", "help"), "help:1")

    async def crowd(self, event):
        """Large enough for second pages."""
        server = self.server
        roster = ("guests.txt", "\n".join(f"Guest{n:02}" for n in range(32)).encode())
        preview = await server.staff(event, "event import", file=roster)
        self.keep("import", "other", STAFF, event, preview, "import:.*")
        await server.click(STAFF, preview, "import:.*")
        await server.next_round(event)
        await self.rounds(event, 1)
        self.keep("pairings", "view", STAFF, event, await server.staff(event, "pairings"), "pairings:.*:2:1")
        self.keep("standings", "view", STAFF, event, await server.staff(event, "standings"), "standings:.*:2")
        self.keep("log", "view", STAFF, event, await server.staff(event, "event log"), "log:.*:1")
        # No report and no list of settings here fills a page, so these two ids are written out.
        for name in ("draw-report", "settings"):
            turn = self.presses["log"]["control"]
            turn = turn | {"custom_id": turn["custom_id"].replace("log", name)[:-1] + "0"}
            self.presses[name] = self.presses["log"] | {"control": turn}

    async def blitz(self, event):
        await self.server.next_round(event)
        for pair in (await self.pairs(event, 1))[1:]:
            await self.claim(max(pair), event)
            await self.answer(min(pair), event, "confirm:.*")

    async def masters(self, event):
        await self.rounds(event, 3)
        await self.server.settle_open(event, 1)
        table = await self.server.say("Alba", event, "standings")
        self.keep("standings of an earlier stage", "view", "Alba", event, table, "standings:.*")

    async def rapid(self, event):
        server = self.server
        await self.rounds(event, 2)
        await server.staff(event, "player adjust", player="Gaia", points="-0.5", reason="Late")
        (a, b), (c, d), (e, f), *_ = await self.pairs(event, 2)
        await self.claim(a, event)
        await self.answer(b, event, "dispute:.*")
        self.keep_posted("settle", "view", STAFF, event, "settle:.*")
        await self.claim(d, event)
        self.keep_posted("confirm", "effect", c, event, "confirm:.*")
        self.keep_posted("dispute", "effect", c, event, "dispute:.*")
        await self.claim(e, event)
        await self.answer(f, event, "confirm:.*")
        await server.staff(event, "player drop", player=f, reason="Last train")

    async def elysium(self, event):
        await self.rounds(event, 2)
        await self.server.click(STAFF, self.posted(event, "seat:.*"), "seat:.*:0")
        asking = self.posted(event, "seat:.*")
        await self.server.click(names_in(text(asking))[0], asking, "seat:.*:0")
        asking = self.posted(event, "seat:.*")
        self.keep("seat", "effect", names_in(text(asking))[0], event, asking, "seat:.*:1")

    async def praxis(self, event):
        await self.rounds(event, 2)
        await self.server.settle_open(event, 1)
        table = (await self.pairs(event, 2))[0]
        form = await self.server.say(table[1], event, "report")
        values = filled(form.modal, dict.fromkeys(table, 0) | {table[2]: len(table)})
        self.keep_form("scores at a table", table[1], event, form, values)
        await self.server.staff(event, "player add", member=self.server.members["Tove"])

    async def pods(self, event):
        await self.rounds(event, 2)

    async def melee(self, event):
        """Only the winner scores, so a table is reported with one press."""
        server = self.server
        await self.rounds(event, 2)
        first, second, _ = (await self.pairs(event, 2))[0]
        self.keep("won", "effect", first, event, await server.say(first, event, "report"), "won:.*")
        form = await server.staff(event, "result set", match=f"R2 {second}")
        self.keep("set-won", "effect", STAFF, event, form, "set-won:.*")

    async def sketch(self, event):
        server = self.server
        await self.rounds(event, 1)
        await server.settle_open(event)
        first, _, _, other = names_in(text(await server.staff(event, "round draft")))[:4]
        draft = await server.staff(event, "round swap", player=first, other=other)
        self.keep("publish", "effect", STAFF, event, draft, "publish:.*")
        self.keep("redraw", "effect", STAFF, event, draft, "redraw:.*", then=["next round"])
        self.keep("draft", "view", STAFF, event, await server.staff(event, "event panel"), "draft:.*")

    async def doors(self, event):
        await self.server.next_round(event)
        for name in NAMES[:4]:
            await self.answer(name, event, "check-in:.*")
        self.keep_posted("check-in", "effect", "Finn", event, "check-in:.*", then=["next round"])

    async def stuck(self, event):
        await self.rounds(event, 4)
        self.keep_posted("dead-end, rematch", "effect", STAFF, event, "dead-end:.*:1")
        self.keep_posted("dead-end, finish", "effect", STAFF, event, "dead-end:.*:0")

    async def rainy(self, event):
        server = self.server
        holiday = await server.staff(event, "round holiday", first_day="2026-03-02", last_day="2026-03-08")
        self.keep("holidays", "view", STAFF, event, holiday, "holidays:.*")
        listed = await server.click(STAFF, holiday, "holidays:.*")
        pick = [control(listed, "no-holiday:.*")["options"][0]["value"]]
        self.keep("no-holiday", "view", STAFF, event, listed, "no-holiday:.*", values=pick)
        await server.staff(event, "player add", name="Tove")
        question = await server.say("Tove", event, "join")
        self.keep("is-me", "view", "Tove", event, question, "is-me:.*")
        self.keep("join-too", "effect", "Tove", event, question, "join-too:.*")
        await server.staff(event, "player add", name="Lev")
        await server.click("Lev", await server.say("Lev", event, "join"), "is-me:.*")
        self.keep_posted("link", "view", STAFF, event, "link:.*")
        (a, b), (c, _), _ = await self.pairs(event, 1)
        await self.claim(a, event)
        await self.answer(b, event, "dispute:.*")
        await self.claim(c, event)
        self.keep("withdraw", "effect", c, event, await server.say(c, event, "me"), "withdraw:.*")
        question = await server.click(STAFF, await server.staff(event, "round next"), "anyway:.*")
        self.keep("anyway", "effect", STAFF, event, question, "anyway:.*")

    async def arena(self, event):
        server = self.server
        await server.next_round(event)
        await server.settle_open(event, 1)
        (a, _), *_ = await self.pairs(event, 1)
        self.keep("here", "view", a, event, await server.say(a, event, "me"), "here:.*")
        self.keep("games", "effect", a, event, await server.say(a, event, "report"), "games:.*")
        form = await server.staff(event, "result set", match=f"R1 {a}")
        self.keep("set-games", "effect", STAFF, event, form, "set-games:.*")
        question = await server.staff(event, "result reset", match="beat")
        self.keep("reset", "effect", STAFF, event, question, "reset:.*")

    async def voided(self, event):
        """Last, so that the highest ids that were ever given belong to rows that are gone."""
        server = self.server
        await self.rounds(event, 2)
        form = await server.staff(event, "result set", match="R2 Alba")
        self.keep("set, in the voided round", "other", STAFF, event, form, "set:.*")
        await server.click(STAFF, await server.staff(event, "round void"), "void:.*")
        self.keep("next", "effect", STAFF, event, await server.staff(event, "event panel"), "next:.*")

    def dump(self):
        with closing(sqlite3.connect(self.server.home / "bot.db")) as connection:
            pragmas = [
                f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};"
                for name in ("application_id", "user_version")
            ]
            return "\n".join([*pragmas, *connection.iterdump(), ""])

    def surroundings(self):
        server = self.server
        threads = [each for each in server.backend.channels.values() if each.thread_metadata]
        posts = [post for event in server.channels for post in server.posts(event)]
        return {
            "now": server.env.now().isoformat(),
            "ids": server.ids(),
            "threads": [[each.id, each.parent_id, each.name] for each in threads],
            "posts": [[post.channel_id, post.id, [c["custom_id"] for c in controls(post)]] for post in posts],
        }
