"""The host's machine misbehaves: its disk, the workers, and its clock."""

import asyncio
import os
import signal
from pathlib import Path

from stress.play import DAY, NOTHING_SAVED, Event, add_server, begin_draw
from stress.process.options import Kills
from stress.standin.rest import EDIT, Fault
from stress.trial import Trial, expect

_YEAR = 365 * DAY
_NO_ROOM = 40_000
"""Far short of the end of the write-ahead log, and enough for its index and the bot's own log."""


async def full_disk(trial: Trial) -> None:
    server, bot = add_server(trial), trial.bot
    await trial.start()
    event = await Event.create(trial, server, range(100, 124), rounds=3)
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    wal, matches = Path(f"{bot.database}-wal"), event.matches()

    # More room each time, so that the disk fills in a report, before its post, and after its post.
    for number, match in enumerate(matches):
        await _empty_log(trial)
        bot.limit_files(wal.stat().st_size + number * 6000)
        answer = await event.report(match, 0, [1, 2])
        refused = bool(NOTHING_SAVED.search(answer.text))
        expect(refused or number, f"With a full disk, a report was answered “{answer.text}”")
        expect(refused != bool(trial.row("matches", match["id"])["reports"]), f"“{answer.text}” was untrue")
        trial.figures["writes refused on a full disk"] += refused
        await asyncio.sleep(0.2)
        bot.limit_files(None)
        trial.discord.clock.skip(120)
        await event.report(match, 0, [1, 2])
        await trial.settle()

    await _empty_log(trial)
    await _no_storm_of_edits(event)

    bot.limit_files(_NO_ROOM)
    event.reach_next_date()
    standings = await event.order("standings")
    expect("Player" in standings.text, f"With a full disk, /standings said “{standings.text}”")
    await asyncio.sleep(1)
    expect(event.row["round"] == 1, "A round opened on a full disk")
    trial.options["file_size_limit"] = _NO_ROOM
    await trial.restart()
    expect(
        NOTHING_SAVED.search((await event.join(200)).text), "Started on a full disk, the bot took an entry"
    )
    bot.limit_files(None)
    trial.discord.clock.skip(120)
    await trial.settle()
    expect(event.row["round"] == 2, "The round did not open when the disk had room again")


async def _empty_log(trial: Trial) -> None:
    """A limit on size stops only a log that grows, so it must not be long enough for SQLite to start it over."""
    if Path(f"{trial.bot.database}-wal").stat().st_size > 3 * 2**20:
        await trial.stop_and_start()
        await trial.settle()


async def _no_storm_of_edits(event: Event) -> None:
    """An edit needs no write before it, so only the bot's restraint keeps it from repeating at every pulse."""
    trial, discord = event.trial, event.trial.discord
    discord.faults.append(Fault(EDIT, 429, retry_after=0.5))
    await event.join(199)
    trial.bot.limit_files(_NO_ROOM)
    discord.requests.clear()
    await asyncio.sleep(3)
    edits = sum(request.route == EDIT for request in discord.requests)
    expect(edits <= 3, f"With a full disk, one post was edited {edits} times in three seconds")
    trial.bot.limit_files(None)
    discord.clock.skip(120)
    await trial.settle()


async def failing_worker(trial: Trial) -> None:
    server, discord = add_server(trial), trial.discord
    trial.tolerated, trial.options["worker_patience"] = "WorkerFailed", 8
    await trial.start()
    event = await Event.create(trial, server, range(100, 106), rounds=6)
    await event.order("event settings", setting="no_show_limit", value="0")
    trial.ledger.untouched.add(event.id)
    await event.next_round()

    async def opened(number: int, after: str) -> None:
        discord.clock.skip(120)
        await trial.settle()
        expect(event.row["round"] == number, f"After {after}, it is round {event.row['round']}, not {number}")
        trial.figures["workers killed or hung"] += 1

    for pid in trial.bot.workers():
        os.kill(pid, signal.SIGKILL)
    event.reach_next_date()
    await opened(2, "an idle worker was killed")

    async with trial.frozen_workers() as workers:
        await begin_draw(event)
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
    await opened(3, "a worker was killed in a draw")

    async with trial.frozen_workers():
        asked = asyncio.create_task(event.press(event.staff, "close", 0, "1.3"))
        expect("Player" in (await event.order("standings")).text, "A hung worker held up /standings")
        expect(NOTHING_SAVED.search((await asked).text), f"A hung worker was answered “{(await asked).text}”")
    await opened(4, "a worker hung in staff's draw")

    trial.killing = Kills(only="_tell_staff: after COMMIT")
    await trial.restart()
    await event.next_round()
    async with trial.frozen_workers():
        await begin_draw(event)
        await trial.until(lambda: trial.rows("SELECT 1 FROM posts WHERE kind = 'failure'"), "staff is told")
    await opened(6, "a worker hung in the scheduler's draw")

    workers = trial.bot.workers()
    await trial.restart()
    await trial.until(lambda: not any(map(_runs, workers)), "the workers have ended with the bot", 10)


async def hung_pictures(trial: Trial) -> None:
    server = add_server(trial, pictures=True)
    trial.tolerated, trial.options["worker_patience"] = "WorkerFailed", 15
    await trial.start()
    event = await Event.create(trial, server, range(100, 108), format="knockout")
    for _ in range(2):
        await event.next_round()
        for match in event.matches():
            await event.set_result(match, [1, 2])
    await trial.settle()
    posted = trial.discord.history[server.channels[0]].values()
    expect(any("attachment://" in str(each) for each in posted), "No post has a picture")
    async with trial.frozen_workers() as workers:
        for pid in workers:
            if "typst" not in Path(f"/proc/{pid}/maps").read_text():
                os.kill(pid, signal.SIGCONT)
        await event.next_round()
    expect("WorkerFailed" in trial.bot.log, "The picture never hung")
    expect(event.row["round"] == 3, "A hung picture held up the round")
    trial.figures["workers killed or hung"] += 1


async def stop_under_load(trial: Trial) -> None:
    """SIGTERM during a draw that hangs, and among reports."""
    server = add_server(trial)
    await trial.start()
    busy = await Event.create(trial, server, range(100, 130), rounds=3)
    stuck = await Event.create(trial, server, range(100, 104), channel=1, pace="staff", rounds=3)
    trial.ledger.untouched |= {busy.id, stuck.id}
    for event in (busy, stuck):
        await event.next_round()
    async with trial.frozen_workers():
        users = [asyncio.create_task(stuck.press(stuck.staff, "close", 0, "1.1"))]
        await trial.until(lambda: stuck.row["request"], "the draw has begun")
        users += [asyncio.create_task(busy.report(match, 0, [1, 2])) for match in busy.matches()]
        await asyncio.wait(users, return_when=asyncio.FIRST_COMPLETED)
        expect(await trial.stop_and_start() == 0, "SIGTERM did not give status 0")
    await asyncio.gather(*users)
    await trial.settle()
    expect(stuck.row["round"] == 2, "The draw that the stop cut short was not taken up again")


def _runs(pid: int) -> bool:
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    except OSError:
        return False


async def wrong_clock(trial: Trial) -> None:
    """Discord knows the time. A machine that does not must neither close a round early nor stall one."""
    server, clock = add_server(trial), trial.discord.clock
    await trial.start()
    event = await Event.create(trial, server, range(100, 106), rounds=12)
    await event.order("event settings", setting="no_show_limit", value="0")
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    trial.discord.patience = 10
    for number, error in enumerate((-3600, -_YEAR, 0, 3600, 21 * DAY, 0, 50 * _YEAR, 0), 1):
        clock.set_error(error)
        if number == 5:
            await trial.restart()
        await asyncio.sleep(0.5)
        about = f"With the clock out by {error / DAY:.2f} days"
        expect(event.row["round"] == number and event.matches(), f"{about}, a round was closed early")
        await event.play_round()
        await event.next_round()
        expect(event.row["round"] == number + 1, f"{about}, the round did not open")
        expect(0 < event.row["next_at"] - clock.time() <= 7 * DAY, f"{about}, the next date is wrong")
        trial.figures["jumps of the clock"] += 1

    before = event.row["round"]
    clock.skip(22 * DAY)
    await trial.settle()
    expect(event.row["round"] == before + 1, "Three weeks asleep did not open exactly one round")
    trial.figures["jumps of the clock"] += 1


async def new_address(trial: Trial) -> None:
    """The host moves the web pages, and the bot is killed while it takes note."""
    server, trial.killing = add_server(trial), Kills(only="set_site")
    trial.options |= {"pages": "https://old.example.org", "listen": "off"}
    await trial.start()
    event = await Event.create(trial, server, range(100, 104))
    await event.press(event.staff, "publish-page")
    await trial.settle()
    trial.options["pages"], trial.killing = "https://new.example.org", Kills(only="set_site")
    await trial.restart()
    await trial.settle()
    posts, link = str(trial.discord.history), f"{trial.options['pages']}/e/{event.row['address']}"
    expect(link in posts and "old.example" not in posts, "The card did not follow the pages' new address")
