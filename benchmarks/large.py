"""One large event beside a small one, in wall time. `python -m benchmarks.large feeder 1000` runs one case.

The bot runs as its own process against the stand-in for Discord. While each step is taken in the large event,
a player on another server reports ten times a second.
"""

import asyncio
import json
import re
import sys
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import population
from benchmarks.service import sql
from engine.limits import MAX_ENTRANTS, MAX_FIELD, MAX_ROUND_ROBIN, MAX_ROUNDS
from stress.process import stalls
from stress.process.launcher import Bot, until
from stress.standin import wire
from stress.standin.rest import SEND, Answer
from stress.standin.uploads import DiscordWithFiles
from stress.standin.wire import Server, User

MOST_STALL, MOST_MEGABYTES = 0.1, 400
CASES = {
    "conference": ({"league_size": MAX_ROUND_ROBIN}, MAX_ENTRANTS),
    "feeder": ({"rounds": MAX_ROUNDS}, MAX_ENTRANTS),
    "swiss": ({"rounds": 9}, MAX_FIELD),
}
FIRST_USER = 100_000_000_000_000_000


@dataclass
class Step:
    answered_in: float
    stall: float
    others_waited: float


@dataclass
class Run:
    discord: DiscordWithFiles
    bot: Bot
    server: Server
    other: Server
    steps: dict[str, Step] = field(default_factory=dict)
    figures: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    @property
    def staff(self) -> User:
        return self.server.user(10, manager=True)

    async def step(self, name: str, asked: Awaitable[Answer], words: str) -> Answer:
        stalled, waited = len(stalls.noted(self.bot.folder / "stalls")), len(self.waits)
        answer = await asked
        assert re.search(words, answer.text or json.dumps(answer.body)), f"{name}: {answer.text}"
        await asyncio.sleep(0.5)
        stall = max(stalls.noted(self.bot.folder / "stalls")[stalled:], default=0)
        self.steps[name] = step = Step(answer.answered_in or 0, stall, max(self.waits[waited:], default=0))
        shown = f"{step.answered_in:.2f} s; stall {stall * 1000:.0f} ms; others {step.others_waited:.2f} s"
        print(f"  {name}: {shown}", file=sys.stderr)
        return answer

    async def order(self, command: str, words: str, **options: wire.Option) -> Answer:
        return await self.step(f"/{command}", self.discord.command(self.staff, command, **options), words)

    async def confirm(self, name: str, question: Answer, words: str, user: User | None = None) -> Answer:
        return await self.step(name, self.discord.press(user or self.staff, question.custom_ids[0]), words)

    def open_match(self, event: int) -> tuple[int, list[int], User]:
        query = "SELECT id, seats FROM matches WHERE event_id = ? AND state = 'open' LIMIT 1"
        ((match, seats),) = sql(self.bot.database, query, event)
        seats = json.loads(seats)
        ((user,),) = sql(self.bot.database, "SELECT user_id FROM members WHERE entrant_id = ?", seats[0])
        return match, seats, (self.other if event == 1 else self.server).user(user)


async def keep_reporting(run: Run) -> None:
    """Event 1, whose players change their minds for ever. They take turns, to stay under the limit for one user."""
    rows = sql(
        run.bot.database,
        "SELECT matches.id, seats, user_id FROM matches JOIN members ON entrant_id = json_extract(seats, '$[0]')"
        " WHERE matches.event_id = 1",
    )
    while True:
        for places in ((1, 2), (2, 1)):
            for match, seats, user in rows:
                picks = ",".join(f"{s}={p}" for s, p in zip(json.loads(seats), places, strict=True))
                answer = await run.discord.press(run.other.user(user), f"rk:result:1:{match}:{picks}")
                assert "eport" in answer.text, answer.text
                run.waits.append(answer.answered_in or 0)
                await asyncio.sleep(0.1)


async def enrol(run: Run, server: Server, kind: str, players: int, **options: wire.Option) -> Answer:
    """Returns the preview of the roster."""
    staff = server.user(10, manager=True)
    await run.discord.command(staff, "event create", name=kind, format=kind, pace="staff", **options)
    roster = "".join(f"Player {n},{1000 + n * 7 % 1500},<@{FIRST_USER + n}>\n" for n in range(players))
    preview = await run.discord.upload(staff, "roster.csv", f"name,rating,discord id\n{roster}".encode())
    assert preview.custom_ids, preview.text
    return preview


async def begin(run: Run, kind: str, players: int) -> None:
    preview = await run.step(
        "/event import, a roster", enrol(run, run.server, kind, players, **CASES[kind][0]), "adds"
    )
    await run.confirm("Import the roster", preview, "imported")
    await run.order("event layout", "If it began now")
    await run.step("/round next, the start", run.discord.command(run.staff, "round next"), "Round 1 opened")
    ((size,),) = sql(run.bot.database, "SELECT max(length(changes)) FROM audit")
    run.figures["Largest journal"] = f"{size / 2**20:.1f} MB"
    await run.confirm("Undo the start", await run.order("undo", "loses"), "undid")
    await run.discord.command(run.staff, "round next")
    began, first = time.monotonic(), len(run.discord.requests)
    unsent = "SELECT 1 FROM posts WHERE event_id = 2 AND kind = 'round' AND shown = 0 AND NOT undone LIMIT 1"
    await until(lambda: not sql(run.bot.database, unsent), "the round is posted", 900)
    sent = sum(r.route == SEND and r.subject in run.server.channels for r in run.discord.requests[first:])
    run.figures["Posting its round"] = f"{time.monotonic() - began:.0f} s, {sent} posts"


async def look(run: Run) -> None:
    discord, (match, seats, player) = run.discord, run.open_match(2)
    for command, words in (("me", "playing"), ("standings", "you"), ("pairings", "Round"), ("why", "ound")):
        await run.step(f"/{command}", discord.command(player, command), words)
    await run.step(
        "How it is counted", discord.press(player, f"rk:columns:2:{_group(run, match)}:0"), "Pts|oints"
    )
    await run.step("/report", discord.command(player, "report"), "Player")
    report = f"rk:result:2:{match}:{seats[0]}=1,{seats[1]}=2"
    await run.step("I won", discord.press(player, report), "eport")
    for command, option, typed in (("player drop", "player", "7"), ("result set", "match", "play")):
        data = wire.command(command, {option: typed}, option)
        await run.step(f"Suggestions for {option}", discord.interact(run.staff, 4, data), "Player")
    await run.order("event panel", "Unreported")
    await run.order("event log", "opened")


def _group(run: Run, match: int) -> int:
    return sql(run.bot.database, "SELECT group_id FROM matches WHERE id = ?", match)[0][0]


async def go_on(run: Run) -> None:
    discord, (_, _, player) = run.discord, run.open_match(2)
    await run.order("event settings", "is now", setting="no_show_limit", value="0")
    await run.step("/leave", discord.command(player, "leave"), "left|out")
    await run.step("/privacy", discord.press(player, "rk:forget:1"), "are gone")
    question = await run.order("round next", "Close it now")
    await run.confirm("Close the round", question, "opened")
    question = await run.step("/undo, a round", discord.command(run.staff, "undo"), "goes back|loses")
    await run.confirm("Undo the round", question, "undid")


async def export_and_import(run: Run, fresh: Server) -> None:
    answer = await run.order("event export", "import")
    files = answer.body["files"]
    name = "export.zip" if "export.zip" in files else "event.json"
    if "cannot be imported" in answer.text:
        run.figures["Its export"] = "has no event.json"
        return
    staff = fresh.user(10, manager=True)
    preview = await run.step("/event import", run.discord.upload(staff, name, files[name]), "This creates")
    await run.confirm("Import the event", preview, "Imported", staff)
    counts = sql(
        run.bot.database, "SELECT count(*), count(result) FROM matches WHERE event_id > 1 GROUP BY event_id"
    )
    run.figures["Its export"] = f"{len(files[name]) / 2**20:.1f} MB, imports"
    run.faults += ["the import differs"] * (counts[0] != counts[-1] or len(counts) < 2)


async def beside_a_slow_draw(run: Run, fresh: Server) -> None:
    """Both draws are heavy: FIDE's of the large field, and a Swiss of 64."""
    discord, staff = run.discord, fresh.user(10, manager=True, channel=1)
    await discord.command(staff, "event create", name="Small", format="swiss", pace="staff")
    await discord.press(staff, (await discord.upload(staff, "a.txt", _names(64))).custom_ids[0])
    for _ in range(5):
        await asyncio.to_thread(population.settle_all, run.bot.database, 2)
        await discord.command(run.staff, "round next")
    await asyncio.to_thread(population.settle_all, run.bot.database, 2)
    sql(run.bot.database, "UPDATE events SET settings = json_set(settings, '$.system', 'fide') WHERE id = 2")
    slow = asyncio.create_task(run.step("A fide draw", discord.command(run.staff, "round next"), "opened"))
    # By then it has stopped waiting for look-ups, and is drawing.
    await asyncio.sleep(4)
    small = await discord.command(staff, "round next")
    assert "opened" in small.text, small.text
    run.figures["Another server's draw meanwhile"] = f"{small.answered_in:.1f} s"
    run.faults += ["a draw waited for a slow one"] * slow.done()
    await slow


def _names(count: int) -> bytes:
    return "".join(f"Player {n}\n" for n in range(count)).encode()


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def measure(kind: str, players: int, folder: Path) -> Run:
    async with DiscordWithFiles() as discord:
        other, server, fresh = (discord.add_server() for _ in range(3))
        discord.patience, bot = 900, Bot(discord, folder)
        run = Run(discord, bot, server, other)
        try:
            await bot.start(watch_loop=True)
            await discord.press(
                other.user(10, manager=True), (await enrol(run, other, "feeder", 20)).custom_ids[0]
            )
            await discord.command(other.user(10, manager=True), "round next")
            await asyncio.sleep(10)
            async with asyncio.TaskGroup() as tasks:
                neighbours = tasks.create_task(keep_reporting(run))
                await begin(run, kind, players)
                if kind == "feeder":
                    neighbours.cancel()
                    await asyncio.sleep(2)
                    await asyncio.to_thread(population.add_history, bot.database, 2, MAX_ROUNDS - 2)
                    neighbours = tasks.create_task(keep_reporting(run))
                await look(run)
                await go_on(run)
                await export_and_import(run, fresh)
                if (kind, players) == ("swiss", MAX_FIELD):
                    await beside_a_slow_draw(run, fresh)
                neighbours.cancel()
            own, workers = peak_megabytes(bot.pid), max(map(peak_megabytes, bot.workers()))
        finally:
            await bot.kill()
    assert "Traceback" not in bot.log, bot.log
    stall = max(stalls.noted(folder / "stalls"), default=0)
    ((matches,),) = sql(bot.database, "SELECT count(*) FROM matches WHERE event_id = 2")
    run.figures = {
        "Matches": f"{matches:,}",
        "Longest stall of the event loop": f"{stall * 1000:.0f} ms",
        "Peak memory of the bot; of a worker": f"{own:,.0f}; {workers:,.0f} MB",
        **run.figures,
    }
    run.faults += ["a stall"] * (stall > MOST_STALL) + ["the memory"] * (own > MOST_MEGABYTES)
    return run


def main() -> int:
    cases = [(kind, most // part) for kind, (_, most) in CASES.items() for part in (1, 10)]
    runs = {}
    for kind, players in [(sys.argv[1], int(sys.argv[2]))] if sys.argv[1:] else cases:
        print(f"Measuring a {kind} of {players:,}…", file=sys.stderr)
        with TemporaryDirectory() as folder:
            runs[f"{kind} of {players:,}"] = asyncio.run(measure(kind, players, Path(folder)))
    print(f"| Measure | {' | '.join(runs)} |\n{'|---' * (len(runs) + 1)}|")
    for name in dict.fromkeys(name for run in runs.values() for name in run.figures):
        print(f"| {name} | {' | '.join(run.figures.get(name, '') for run in runs.values())} |")
    for name in dict.fromkeys(name for run in runs.values() for name in run.steps):
        steps = (run.steps.get(name) for run in runs.values())
        cells = (f"{each.answered_in:.2f} ({each.others_waited:.2f})" if each else "" for each in steps)
        print(f"| {name}, s (the other server's longest wait) | {' | '.join(cells)} |")
    missed = [f"{name}: {fault}" for name, run in runs.items() for fault in run.faults]
    print(*(f"Missed, in a {each}" for each in missed), sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
