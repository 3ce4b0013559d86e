"""One large event beside a small one, in wall time. `python -m benchmarks.large feeder 1000` runs one case.

The bot runs as its own process against the stand-in for Discord. While each step is taken in the large event,
a player on another server reports ten times a second.
"""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import population
from benchmarks.measuring import heading, megabytes, row
from benchmarks.neighbours import MOST_STALL, Run, beside_a_small_event, enrol
from engine.limits import MAX_ENTRANTS, MAX_FIELD, MAX_ROUND_ROBIN, MAX_ROUNDS
from stress.process.launcher import until
from stress.standin import wire
from stress.standin.rest import SEND
from tests.support.database import sql

MOST_MEGABYTES = 400
CASES = {
    "conference": ({"league_size": MAX_ROUND_ROBIN}, MAX_ENTRANTS),
    "feeder": ({"rounds": MAX_ROUNDS}, MAX_ENTRANTS),
    "swiss": ({"rounds": 9}, MAX_FIELD),
}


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


async def export_and_import(run: Run) -> None:
    answer = await run.order("event export", "import")
    files = answer.body["files"]
    name = "export.zip" if "export.zip" in files else "event.json"
    if "cannot be imported" in answer.text:
        run.figures["Its export"] = "has no event.json"
        return
    staff = run.fresh.user(10, manager=True)
    preview = await run.step("/event import", run.discord.upload(staff, name, files[name]), "This creates")
    await run.confirm("Import the event", preview, "Imported", staff)
    counts = sql(
        run.bot.database, "SELECT count(*), count(result) FROM matches WHERE event_id > 1 GROUP BY event_id"
    )
    run.figures["Its export"] = f"{len(files[name]) / 2**20:.1f} MB, imports"
    if counts[0] != counts[-1] or len(counts) < 2:
        run.faults.append("the import differs")


async def beside_a_slow_draw(run: Run) -> None:
    """Both draws are heavy: FIDE's of the large field, and a Swiss of 64."""
    discord, staff = run.discord, run.fresh.user(10, manager=True, channel=1)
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
    if slow.done():
        run.faults.append("a draw waited for a slow one")
    await slow


def _names(count: int) -> bytes:
    return "".join(f"Player {n}\n" for n in range(count)).encode()


async def measure(kind: str, players: int, folder: Path) -> Run:
    async with beside_a_small_event(folder) as run:
        bot = run.bot
        await begin(run, kind, players)
        if kind == "feeder":
            async with run.pause:
                await asyncio.sleep(2)
                await asyncio.to_thread(population.add_history, bot.database, 2, MAX_ROUNDS - 2)
        await look(run)
        await go_on(run)
        await export_and_import(run)
        if (kind, players) == ("swiss", MAX_FIELD):
            await beside_a_slow_draw(run)
        own, workers = megabytes(bot.pid, "VmHWM"), max(megabytes(pid, "VmHWM") for pid in bot.workers())
    stall = run.longest_stall
    ((matches,),) = sql(bot.database, "SELECT count(*) FROM matches WHERE event_id = 2")
    run.figures = {
        "Matches": f"{matches:,}",
        "Longest stall of the event loop": f"{stall * 1000:.0f} ms",
        "Peak memory of the bot; of a worker": f"{own:,.0f}; {workers:,.0f} MB",
        **run.figures,
    }
    if stall > MOST_STALL:
        run.faults.append("a stall")
    if own > MOST_MEGABYTES:
        run.faults.append("the memory")
    return run


def main() -> int:
    cases = [(kind, most // part) for kind, (_, most) in CASES.items() for part in (1, 10)]
    runs = {}
    for kind, players in [(sys.argv[1], int(sys.argv[2]))] if sys.argv[1:] else cases:
        print(f"Measuring a {kind} of {players:,}…", file=sys.stderr)
        with TemporaryDirectory() as folder:
            runs[f"{kind} of {players:,}"] = asyncio.run(measure(kind, players, Path(folder)))
    heading("Measure", *runs)
    for name in dict.fromkeys(name for run in runs.values() for name in run.figures):
        row(name, *(run.figures.get(name, "") for run in runs.values()))
    for name in dict.fromkeys(name for run in runs.values() for name in run.steps):
        steps = (run.steps.get(name) for run in runs.values())
        cells = (f"{each.answered_in:.2f} ({each.others_waited:.2f})" if each else "" for each in steps)
        row(f"{name}, s (the other server's longest wait)", *cells)
    missed = [f"{name}: {fault}" for name, run in runs.items() for fault in run.faults]
    print(*(f"Missed, in a {each}" for each in missed), sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
