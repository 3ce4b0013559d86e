"""`roundkeeper doctor --live`, through the launcher and against the stand-in."""

import json
import signal
import sys

import pytest

if sys.platform != "linux":
    pytest.skip("The launcher needs Linux", allow_module_level=True)

from aiohttp import web

from stress.process.launcher import Bot, until
from stress.standin import wire
from stress.standin.rest import EDIT, HISTORY, LOST, SEND, TOKEN, Discord, Fault

PIN, THREAD = "PUT /channels/*/messages/pins/*", "POST /channels/*/threads"
SYNC, DELETE = "PUT /applications/*/commands", "DELETE /channels/*/messages/*"
STEPS = ["Log in", "Portal", "Commands", "Channel", "Post", "Edit", "Attach", "History", "Pin", "Thread"]
INSTALL = {"scopes": ["bot", "applications.commands"], "permissions": str(wire.INVITED)}


def answer(data, status=200):
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def refusal(status, code):
    return answer({"message": "Refused", "code": code}, status)


class Portal(Discord):
    """The stand-in, with the application's settings and with channels that can be looked up."""

    def __init__(self):
        super().__init__()
        self.application = {"bot_public": False, "integration_types_config": {"0": {}}}
        self.account, self.channel, self.refused = {}, {}, {}
        self.hidden, self.files = set(), []
        self.lacks = {"Manage Threads"}

    async def _rest(self, route, ids, body, request):
        server = next((each for each in self.servers.values() if ids and ids[0] in each.channels), None)
        if refused := self.refused.get("upload" if "files" in body else route):
            return refusal(*refused)
        match route:
            case "GET /users/@me":
                return answer(wire.account(wire.BOT_ID) | self.account)
            case "GET /*/applications/@me":
                return answer(wire.application() | self.application)
            case "GET /guilds/*":
                return (
                    answer(wire.guild(self.servers[ids[0]]))
                    if ids[0] in self.servers
                    else refusal(404, 10004)
                )
            case "GET /channels/*" if ids[0] in self.hidden:
                return refusal(403, 50001)
            case "GET /channels/*" if server:
                return answer(wire.channel(ids[0]) | {"guild_id": str(server.id)} | self.channel)
            case "GET /channels/*/messages" if "Read Message History" in self.lacks:
                return answer([])
            case "DELETE /channels/*" if "Manage Threads" in self.lacks:
                return refusal(403, 50013)
            case "DELETE /channels/*":
                return answer(next(iter(self.servers.values())).threads.pop())
            case "POST /channels/*/messages":
                self.files += body.get("files", {}).values()
                body |= {"embeds": []} if "Embed Links" in self.lacks else {}
        return await super()._rest(route, ids, body, request)


@pytest.fixture
async def discord():
    async with Portal() as discord:
        yield discord


@pytest.fixture
def server(discord):
    return discord.add_server(permissions=wire.WITHOUT_PICTURES)


class Doctor:
    def __init__(self, discord, server, folder):
        self.discord, self.server, self.bot = discord, server, Bot(discord, folder, quick=True)

    def begin(self, channel=None, **changes):
        self.bot.launch(arguments=("doctor", "--live", str(channel or self.server.channels[0])), **changes)

    async def __call__(self, channel=None, **changes):
        self.begin(channel, **changes)
        status = await self.bot.ended(60)
        assert not any(word in self.bot.log for word in (TOKEN, "Traceback", "Unclosed")), self.bot.log
        return status

    def named(self, verdict):
        lines = [line.removeprefix(f"{verdict}  ") for line in self.lines if line.startswith(f"{verdict}  ")]
        return [
            line.partition(":")[0] for line in lines if not line.startswith("The ") and " MB " not in line
        ]

    @property
    def lines(self):
        return self.bot.log.splitlines()

    @property
    def left(self):
        return [message for messages in self.discord.history.values() for message in messages.values()]


@pytest.fixture
async def doctor(discord, server, tmp_path):
    yield (doctor := Doctor(discord, server, tmp_path))
    await doctor.bot.kill()


@pytest.mark.parametrize(
    "form", ["{channel}", "<#{channel}>", "https://discord.com/channels/{server}/{channel}"]
)
async def test_every_step_is_tried_and_nothing_is_left(discord, server, doctor, form):
    assert await doctor(form.format(server=server.id, channel=server.channels[0])) == 0
    assert doctor.named("ok") == [*STEPS, "Clean up"] and not doctor.named("note")
    assert {SYNC, SEND, EDIT, HISTORY, PIN, THREAD} <= {request.route for request in discord.requests}
    assert {"event", "join"} <= {command["name"] for command in discord.commands}
    assert [file[:4] for file in discord.files] == [b"\x89PNG"]
    assert not doctor.left and [thread["thread_metadata"]["archived"] for thread in server.threads] == [True]
    assert not list(doctor.bot.folder.glob("roundkeeper.db*"))


async def test_the_thread_is_deleted_where_that_is_allowed(discord, server, doctor):
    discord.lacks.clear()
    assert await doctor() == 0
    assert not server.threads and "deleted all" in doctor.bot.log


async def test_in_a_thread_no_other_is_opened(discord, server, doctor):
    server.threads.append(wire.thread(place := discord.new_id(), server, server.channels[0], "League"))
    assert await doctor(place) == 0
    assert doctor.named("note") == ["Thread"] and not doctor.left
    assert [thread["thread_metadata"]["archived"] for thread in server.threads] == [False]


async def test_a_running_bot_keeps_its_posts_its_session_and_its_commands(discord, server, doctor, tmp_path):
    async with Bot(discord, tmp_path, quick=True) as bot:
        await discord.command(server.user(10, manager=True), "event create", name="Cup", format="feeder")
        await until(lambda: [each.get("pinned") for each in doctor.left] == [True], "the card is pinned")
        card, commands = doctor.left[0]["id"], discord.commands
        assert await doctor() == 0
        assert [each["id"] for each in doctor.left] == [card]
        assert discord.gateway.logins == 1 and discord.commands == commands
        assert "are in" in (await discord.command(server.user(100), "join")).text
        assert "Traceback" not in bot.log


@pytest.mark.parametrize(
    ("route", "refused", "name", "verdict", "remedy"),
    [
        (SYNC, (400, 30034), "Commands", "FAIL", "tomorrow"),
        (SEND, (403, 50013), "Post", "FAIL", "Send Messages"),
        (EDIT, (404, 10008), "Edit", "FAIL", "another bot"),
        ("upload", (403, 50013), "Attach", "FAIL", "Attach Files"),
        ("upload", (403, 400001), "Attach", "note", "limited uploads"),
        (PIN, (403, 50013), "Pin", "note", "optional. Allow the bot Pin Messages"),
        (PIN, (400, 30003), "Pin", "note", "Unpin"),
        (THREAD, (403, 50013), "Thread", "note", "optional. Allow the bot Create Private Threads"),
        (THREAD, (400, 160006), "Thread", "note", "too many open threads"),
    ],
)
async def test_a_refused_step_gets_its_remedy(discord, doctor, route, refused, name, verdict, remedy):
    discord.refused[route] = refused
    assert await doctor() == (2 if verdict == "FAIL" else 0)
    assert doctor.named(verdict) == [name] and remedy in doctor.bot.log and not doctor.left
    assert name == "Post" or doctor.named("ok") == [each for each in (*STEPS, "Clean up") if each != name]


@pytest.mark.parametrize(
    ("permission", "name"), [("Embed Links", "Post"), ("Read Message History", "History")]
)
async def test_a_permission_whose_lack_discord_does_not_report_is_named(discord, doctor, permission, name):
    discord.lacks.add(permission)
    assert await doctor() == 2
    assert doctor.named("FAIL") == [name] and permission in doctor.bot.log and not doctor.left


async def test_a_post_whose_answer_was_lost_is_cleaned_up(discord, doctor):
    discord.faults.append(Fault(SEND, LOST, accepted=True))
    assert await doctor() == 1
    assert "Cannot reach Discord" in doctor.lines[-1] and discord.sent and not doctor.left


async def test_an_outage_halfway_is_cleaned_up_after(discord, doctor):
    discord.faults.append(Fault(PIN, 503, accepted=True))
    assert await doctor() == 1
    assert "Discord is failing" in doctor.lines[-1] and not doctor.left


async def test_ctrl_c_cleans_up_too(discord, doctor):
    discord.faults.append(Fault(EDIT, 429, retry_after=20))
    doctor.begin()
    await until(lambda: any(request.route == EDIT for request in discord.requests), "the edit waits")
    assert await doctor.bot.stop(signal.SIGINT) == 130
    assert discord.sent and not doctor.left and "Traceback" not in doctor.bot.log


async def test_what_cannot_be_deleted_is_linked(discord, server, doctor):
    discord.faults.append(Fault(DELETE, 503))
    assert await doctor() == 2
    (kept,) = doctor.left
    assert doctor.named("FAIL") == ["Clean up"] and f"{server.channels[0]}/{kept['id']}" in doctor.bot.log


def installed(**changes):
    return {"integration_types_config": {"0": {"oauth2_install_params": INSTALL | changes}}}


@pytest.mark.parametrize(
    ("settings", "verdict", "words"),
    [
        ({"bot_require_code_grant": True}, "FAIL", "Requires OAuth2 Code Grant is on"),
        ({"interactions_endpoint_url": "https://example.invalid/"}, "FAIL", "Interactions Endpoint URL"),
        ({"integration_types_config": {"1": {}}}, "FAIL", "Guild Install is off"),
        ({"integration_types_config": {"0": {}, "1": {}}}, "note", "User Install is on"),
        (installed(scopes=["applications.commands"]), "note", "lack the scope bot"),
        (installed(permissions=str(wire.WITHOUT_PICTURES)), "note", "lack Attach Files"),
        (installed(), "ok", "the settings are right"),
        ({"bot_public": True}, "note", "Public Bot is on"),
        ({"flags": 1 << 15 | 1 << 18}, "note", "off: Server Members, Message Content."),
        ({"approximate_guild_count": 80}, "note", "about 80 servers, and an unverified bot stops at 100"),
    ],
)
async def test_a_portal_setting_is_named(discord, doctor, settings, verdict, words):
    discord.application |= settings
    assert await doctor() == (2 if verdict == "FAIL" else 0)
    (line,) = [line for line in doctor.lines if words in line]
    assert line.startswith(f"{verdict}  Portal: ")


async def test_a_verified_bot_is_not_warned_of_100_servers(discord, doctor):
    discord.application["approximate_guild_count"], discord.account["public_flags"] = 400, 1 << 16
    assert await doctor() == 0 and not doctor.named("note")


@pytest.mark.parametrize(
    "typed", ["#general", "12", "https://discord.com/channels/@me/123456789012345678", TOKEN]
)
async def test_what_is_no_channel_is_refused_before_any_request(discord, doctor, typed):
    assert await doctor(typed) == 2
    assert len(doctor.lines) == 1 and "Copy Link" in doctor.bot.log and not discord.requests


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("{server}", "none with that id"),
        ("{hidden}", "or if it is not in that server yet"),
        ("https://discord.com/channels/{server}/{hidden}", "is in the server, and cannot see it"),
        ("https://discord.com/channels/123456789012345678/{hidden}", "is not in that server"),
        ("{category}", "Name a text channel"),
    ],
)
async def test_a_channel_that_cannot_be_used_is_explained(discord, server, doctor, typed, words):
    category, hidden = server.channels
    discord.hidden, discord.channel = {hidden}, {"type": 4}
    assert await doctor(typed.format(server=server.id, hidden=hidden, category=category)) == 2
    assert doctor.named("FAIL") == ["Channel"] and words in doctor.bot.log and not discord.sent


async def test_a_rejected_token_is_not_printed(discord, doctor):
    assert await doctor(token="MTIzNDU2.not-the.right-one") == 2
    assert "rejected DISCORD_TOKEN" in doctor.lines[-1] and "right-one" not in doctor.bot.log
    assert len(discord.requests) == 1


async def test_no_network_is_no_fault_of_the_settings(discord, doctor):
    discord.faults.append(Fault(".*", LOST, times=99))
    assert await doctor() == 1
    assert "Check the network" in doctor.lines[-1]


async def test_without_live_discord_is_not_called(discord, doctor):
    doctor.bot.launch(arguments=("doctor",))
    assert await doctor.bot.ended() == 0
    assert len(doctor.lines) == 3 and not discord.requests
