"""A simulated server that can own a recording's ids, driven only by commands, buttons, files and posts.

Nothing here may know how the bot is built, or lean on more of its wording than it must.
"""

import hashlib
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import discord
from simcord import ResponseMessage
from simcord.enums import ChannelType

from bot.permissions import INVITED
from tests.released.reading import NAMES, control, controls, difference, entries_of, names_in, state_of
from tests.support.club import message_of, text

HERE = Path(__file__).parent
STAFF = "Steward"
JUDGE = "Tove"
_FOUNDED = datetime(2026, 1, 1, 12, tzinfo=UTC)
_EPHEMERAL = 64
_THREADS = discord.Permissions(create_private_threads=True, send_messages_in_threads=True)


class Release:
    """The files that were recorded from one version."""

    def __init__(self, version):
        self.version, self.folder = version, HERE / version
        self.number = tuple(map(int, version.split(".")))

    def __getitem__(self, name):
        return _read(self.folder / f"{name}.json")

    def export(self, event):
        return (self.folder / "exports" / f"{event}.json").read_bytes()


@cache
def _read(path):
    return json.loads(path.read_text(encoding="utf-8"))


RELEASES = sorted((Release(each.name) for each in HERE.glob("[0-9]*.*")), key=lambda release: release.number)


def _luck(*words):
    return int.from_bytes(hashlib.sha256(repr(words).encode()).digest()[:4])


class Server:
    """Each event has the channel of its own name. The database is in a folder behind the symbolic link `home`."""

    def __init__(self, simulation, home):
        self.simulation, self.env, self.home = simulation, simulation.env, home
        self.backend = self.env.backend

    async def found(self, channels):
        """Ids follow from the clock, so the same server made at the same moment has the same ones."""
        await self.simulation.jump_to(_FOUNDED)
        self.guild = self.env.create_guild("Old Club")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.members = {
            name: self.guild.add_member(self.env.create_user(name), roles=[admins] * (name == STAFF))
            for name in (STAFF, *NAMES)
        }
        self.channels = {name: self.guild.create_text_channel(name.lower()) for name in ("Lobby", *channels)}
        # Last, so that the ids above are those of the releases that had no judges.
        self.judges = self.guild.create_role("Judges", mentionable=True)
        self.backend.add_member_role(self.guild.id, self.members[JUDGE].id, self.judges.id)
        await self.simulation.allow(INVITED | _THREADS, self.guild)

    def ids(self):
        return {"guild": self.guild.id} | {k: v.id for k, v in (self.members | self.channels).items()}

    async def stand_in_for(self, release):
        """Become the recorded server at the recorded moment, without its data."""
        recorded = release["server"]
        await self.found(release["events"])
        assert self.ids() == recorded["ids"], "simcord now hands out other ids"
        await self.simulation.jump_to(datetime.fromisoformat(recorded["now"]))

    async def upgrade_from(self, release):
        """Start the bot on the release's database, in the server as the release left it."""
        await self.stand_in_for(release)
        recorded, bot = release["server"], self.backend.bot_user.id
        for thread, parent, name in recorded["threads"]:
            self.backend.create_thread(
                parent, name, bot, type=ChannelType.PRIVATE_THREAD, message_id=thread, broadcast=False
            )
            self.backend.channels[thread].thread_members |= {
                member.id: self.backend.now_iso() for member in self.members.values()
            }
        for channel, message, buttons in recorded["posts"]:
            shown = [{"type": 2, "style": 2, "label": "Old", "custom_id": each} for each in buttons]
            self._put(channel, shown, message)
        # The clock stands where the recording's did, so the same ids would be given out again.
        newest = max(message for _, message, _ in recorded["posts"])
        while self.backend.snowflake() < newest:
            pass
        await self.restart_on((release.folder / "database.sql").read_text(encoding="utf-8"))

    async def restart_on(self, script):
        (folder := self.home.with_name("upgraded")).mkdir()
        with closing(sqlite3.connect(folder / "bot.db")) as connection:
            connection.executescript(script)
        self.home.unlink()
        self.home.symlink_to(folder)
        await self.simulation.restart()
        await self.simulation.pulse()

    def _put(self, channel, shown, message_id=None, **fields):
        rows = [{"type": 1, "components": shown[n : n + 5]} for n in range(0, len(shown), 5)]
        stored = self.backend.prepare_message(
            channel, self.backend.bot_user.id, "An old message", components=rows, **fields
        )
        stored.id = message_id or stored.id
        return ResponseMessage(self.env, self.backend.commit_message(stored, broadcast=False))

    # Acting

    async def say(self, who, event, command, /, **options):
        return await self.members[who].slash(self.channels[event], command, **options)

    async def staff(self, event, command, /, **options):
        return await self.say(STAFF, event, command, **options)

    async def suggestions(self, event, command, option, typed="", **filled):
        offers = await self.members[STAFF].autocomplete(
            self.channels[event], command, option, typed, **filled
        )
        return [offer["value"] for offer in offers]

    async def click(self, who, shown, pattern):
        button = control(shown, pattern)
        assert button, f"No button {pattern} on: {text(shown)}"
        return await self.members[who].click(message_of(shown), custom_id=button["custom_id"])

    async def wait(self, **span):
        await self.simulation.jump_to(self.env.now() + timedelta(**span))

    async def next_round(self, event):
        reply = await self.staff(event, "round next")
        return await self.click(STAFF, reply, "close:.*") if control(reply, "close:.*") else reply

    async def undo(self, event):
        reply = await self.staff(event, "undo")
        return await self.click(STAFF, reply, "undo-it:.*") if control(reply, "undo-it:.*") else reply

    async def bring_in(self, event, data):
        await self.click(
            STAFF, await self.staff(event, "event import", file=("event.json", data)), "import:.*"
        )

    async def press(self, recorded):
        """Use a recorded button, menu or form, as the member who was shown it."""
        member, channel = self.members[recorded["who"]], recorded["channel"]
        if form := recorded.get("form"):
            shown = await member.slash(self.channels[recorded["event"]], "privacy")
            shown._interaction.modal = form
            return await member.submit_modal(shown, recorded["values"])
        shown = recorded["control"]
        if "post" in recorded:
            message = ResponseMessage(self.env, self.backend.get_message(channel, recorded["post"]))
        else:
            owner = {"id": str(self.backend.snowflake()), "type": 2, "user": self._user(member)}
            message = self._put(channel, [shown], flags=_EPHEMERAL, interaction_metadata=owner)
        if "options" in shown:
            return await member.select(message, recorded["values"], custom_id=shown["custom_id"])
        return await member.click(message, custom_id=shown["custom_id"])

    @staticmethod
    def _user(member):
        return {"id": str(member.id), "username": member.name, "discriminator": "0", "avatar": None}

    # Looking

    def posts(self, event):
        """The public messages of an event's channel and of its threads, the oldest first."""
        own = self.channels[event].id
        places = [each.id for each in self.backend.channels.values() if own in (each.id, each.parent_id)]
        stored = (each for place in places for each in self.backend.messages[place].values())
        public = sorted((each for each in stored if not each.is_ephemeral), key=lambda each: each.id)
        return [ResponseMessage(self.env, each) for each in public]

    async def export(self, event):
        reply = await self.staff(event, "event export")
        assert reply.response.attachments, text(reply)
        return {each.filename: await each.read() for each in reply.response.attachments}

    async def state(self, event):
        return state_of(await self.export(event))

    async def pages(self, event, command, action):
        shown = await self.staff(event, command)
        found = [text(shown)]
        while control(shown, turn := rf"{action}:\d+:{len(found)}"):
            shown = await self.click(STAFF, shown, turn)
            found.append(text(shown))
        return found

    async def log(self, event):
        """Each entry as its time, its author if that is shown, and its text, the oldest first."""
        entry = r"^<t:(\d+):\w> ?(<@\d+>)?\n(.*)"
        pages = await self.pages(event, "event log", "log")
        return [" ".join(each) for page in pages for each in re.findall(entry, page, re.M)][::-1]

    async def settings(self, event):
        shown, pages = await self.staff(event, "event settings"), []
        while control(shown, turn := rf"settings:\d+:{len(pages)}"):
            shown = await self.click(STAFF, shown, turn)
            pages.append(text(shown))
        return dict(re.findall(r"^([a-z_]+): (.*)$", "\n".join(pages), re.M))

    async def calendar(self, who, event):
        return await entries_of(await self.click(who, await self.say(who, event, "me"), "calendar:.*"))

    def commands(self):
        """Each command's options as Discord was told them, without their descriptions."""

        def walk(node, path):
            options = node.get("options", [])
            if branches := [each for each in options if each["type"] in (1, 2)]:
                for each in branches:
                    yield from walk(each, f"{path} {each['name']}")
            else:
                yield path, {each["name"]: _option(each) for each in options}

        tops = self.backend.commands[None].values()
        return dict(sorted(found for top in tops for found in walk(top, top["name"])))

    async def effect(self, recorded):
        """What a press changes in its event's export, after the step that brings the change to light."""
        event = recorded["event"]
        before, reply = await self.state(event), await self.press(recorded)
        match recorded.get("then"):
            case ["next round"]:
                await self.next_round(event)
            case ["accept", who]:
                await self.click(who, await self.say(who, event, "me"), "accept:.*")
            case ["import"]:
                await self.click(STAFF, reply, "import:.*")
        return difference(before, await self.state(event))

    async def view(self, recorded):
        """What tells one screen from another, whatever its wording: its event, page and players, or its form."""
        reply = await self.press(recorded)
        if reply.modal:
            return {"form of": re.findall(r":(\d+)", reply.modal["custom_id"])[:2]}
        # That part of /me names rivals, and came with release 0.4.
        words = re.sub(r"What you need\n(.+\n?)*", "", text(reply))
        title, players = words.partition("\n")[0], sorted(set(names_in(words)))
        offers = {each["custom_id"].split(":")[1] for each in controls(reply)} if not players else ()
        return {
            "events": sorted(name for name in self.channels if re.search(rf"\b{name}\b", title)),
            "page": int(page[1]) if (page := re.search(r"\((\d+)/\d+\)", title)) else 1,
            "players": players,
            "offers": sorted(offers),
        }

    # Playing by a rule that knows only the players' names and the round

    async def settle(self, event, saved, number, players):
        """Staff enters the rule's result."""
        order = sorted(players, key=lambda name: _luck(number, name))
        offers = await self.suggestions(event, "result set", "match", f"R{number} {players[0]}")
        # Each stage has a round of this number, and the latest stage's match is the newest.
        form = await self.staff(event, "result set", match=max(offers, key=lambda pick: int(pick[1:])))
        level = _luck(number, *order) % 5 == 0
        if not form.modal:
            by_label = {each["label"]: each["custom_id"] for each in controls(form)}
            won = next(pick for label, pick in by_label.items() if order[0] in label)
            drawn = level and next(
                (pick for label, pick in by_label.items() if "draw" in label.lower()), None
            )
            await self.members[STAFF].click(form.response, custom_id=drawn or won)
            return
        if saved["format"] == "pods":
            values = {name: place for place, name in enumerate(order, 1)}
        elif saved["format"] == "vtes":
            values = dict.fromkeys(order, 0) | {order[0]: len(order)}
        else:
            values = {order[0]: 3 + _luck(number, order[0]) % 3, order[1]: _luck(number, order[1]) % 3}
        await self.members[STAFF].submit_modal(form, filled(form.modal, values))

    async def settle_open(self, event, most=None, saved=None):
        """Settle the matches that have no result, fixtures included, and say how many there were."""
        saved = saved or json.loads((await self.export(event))["event.json"])
        called = {player["id"]: player["name"] for player in saved["players"]}
        games = [
            game for stage in saved["stages"][-1:] for each in stage["groups"] for game in each["matches"]
        ]
        waiting = [game for game in games if game["kind"] == "game" and not game["result"]]
        for game in sorted(waiting, key=lambda game: game["round"])[:most]:
            for _ in range(game["choosing"]):
                if asking := [post for post in self.posts(event) if control(post, "seat:.*")]:
                    await self.click(STAFF, asking[-1], "seat:.*:0")
            await self.settle(event, saved, game["round"], [called[seat] for seat in game["seats"]])
        return len(waiting)

    async def play_out(self, event):
        """Play to the end, and return the state there."""
        for _ in range(40):
            files = await self.export(event)
            saved = json.loads(files["event.json"])
            if saved["status"] != "live":
                return state_of(files)
            if await self.settle_open(event, saved=saved):
                continue
            if saved["format"] == "ladder":
                await self.click(STAFF, await self.staff(event, "event finish"), "end:.*")
                continue
            if doors := [post for post in self.posts(event) if control(post, "check-in:.*")]:
                for name in NAMES[:5]:
                    await self.click(name, doors[-1], "check-in:.*")
            if stuck := [post for post in self.posts(event) if control(post, "dead-end:.*")]:
                await self.click(STAFF, stuck[-1], "dead-end:.*:1")
            else:
                await self.next_round(event)
        raise AssertionError(f"{event} does not end: {text(await self.staff(event, 'event panel'))}")

    async def play_seeded(self, event, blank, size):
        """A whole event from an event.json that has a seed and settings, and nobody in it yet."""
        await self.bring_in(event, json.dumps(blank).encode())
        for place, name in enumerate(NAMES[:size]):
            await self.say(name, event, "join", **{"rating": 2100 - 35 * place} if place < size - 3 else {})
        return await self.play_out(event)


def _option(option):
    kept = {
        key: option[key] for key in ("min_value", "max_value", "min_length", "max_length") if key in option
    }
    if choices := option.get("choices"):
        kept["choices"] = [each["value"] for each in choices]
    return {"type": option["type"], "required": option.get("required", False)} | kept


def filled(form, values):
    """A result form's boxes, from a number for each name."""
    boxes = {box["label"]: box["component"]["custom_id"] for box in form["components"]}
    if "lines" in boxes.values():
        return {"lines": "\n".join(f"{name}: {value}" for name, value in values.items())}
    return {boxes[name]: str(value) for name, value in values.items()}
