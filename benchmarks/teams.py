"""How long a round of 500 teams of 8 takes to open: `python -m benchmarks.teams`.

The bot runs as its own process against the stand-in for Discord, beside a player on another server who reports ten
times a second. The time is from staff's word until the bot's answer, when the round and its boards are stored.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.neighbours import FIRST_ACCOUNT, MOST_STALL, Run, beside_a_small_event
from tests.support.database import sql

TEAMS, SIZE, ROUNDS, MOST_SECONDS = 500, 8, 3, 2
CASES = {"swiss on boards": ("swiss", SIZE), "swiss": ("swiss", 0), "knockout on boards": ("knockout", SIZE)}
_PLAY = """
UPDATE matches SET reports = json_array(json_object('by', seats ->> 0, 'result', json_object(
    'places', json(iif(id * 7919 % 101 < 50, '[1, 2]', '[2, 1]')), 'scores', json('[]'))))
WHERE event_id = 2 AND state = 'open' AND id NOT IN (SELECT parent_id FROM matches WHERE parent_id)
"""
"""Every game gets a report, so closing the round has to confirm each and add up each match."""


async def play(run: Run, kind: str, boards: int) -> None:
    discord = run.discord
    await discord.command(
        run.staff, "event create", name="Teams", format=kind, pace="staff", team_size=str(SIZE), boards=boards
    )
    rows = (
        f"Player {n},{1000 + n * 7 % 1500},<@{FIRST_ACCOUNT + n}>,Team {n // SIZE}\n"
        for n in range(TEAMS * SIZE)
    )
    upload = discord.upload(run.staff, "roster.csv", f"name,rating,discord id,team\n{''.join(rows)}".encode())
    await run.confirm("Import the roster", await run.step("Preview the roster", upload, "adds"), "imported")
    await run.step("Open round 1", discord.command(run.staff, "round next"), "opened")
    for command, words in (("me", "Team 0"), ("team", "Team 0"), ("pairings", "Team"), ("standings", "Team")):
        await run.step(f"/{command}", discord.command(run.server.user(FIRST_ACCOUNT), command), words)
    for number in range(2, ROUNDS + 1 if kind == "swiss" else 0):
        await asyncio.to_thread(sql, run.bot.database, _PLAY)
        question = await run.step(
            "/round next asks", discord.command(run.staff, "round next"), "Close it now"
        )
        await run.confirm(f"Close round {number - 1} and open round {number}", question, "opened")


async def measure(kind: str, boards: int, folder: Path) -> Run:
    async with beside_a_small_event(folder) as run:
        await play(run, kind, boards)
    return run


def main() -> int:
    missed = []
    for name, case in CASES.items():
        print(f"{TEAMS} teams of {SIZE}, {name}:", file=sys.stderr)
        with TemporaryDirectory() as folder:
            run = asyncio.run(measure(*case, Path(folder)))
            stall = run.longest_stall
        opening = max(
            step.answered_in for called, step in run.steps.items() if "open round" in called.lower()
        )
        print(
            f"{name}: a round opens in {opening:.2f} s at most. The longest stall is {stall * 1000:.0f} ms."
        )
        if opening >= MOST_SECONDS or stall > MOST_STALL:
            missed.append(name)
    print(
        f"The targets are {MOST_SECONDS} s and {MOST_STALL * 1000:.0f} ms: {'MISSED' if missed else 'met'}."
    )
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
