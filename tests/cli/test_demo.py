import csv
import re

import pytest

from bot.scheduler import Scheduler
from cli.demo.script import EVENTS, Script
from cli.demo.transcript import transcript
from cli.main import main
from engine.registry import FORMATS


def test_the_command_plays_a_season_with_a_late_entry_and_a_bye_and_exports_it(tmp_path, capsys):
    assert main(["demo", "--headless", "--players", "4", "--export", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("Round 4 of 4", "Bye: ", "wins Friday Feeder!"))
    with (tmp_path / "matches.csv").open(encoding="utf-8-sig") as file:
        rounds = {int(row["round"]) for row in csv.DictReader(file) if row["entrant"] == "Emil"}
    assert rounds == {2, 3, 4}
    assert {file.suffix for file in tmp_path.iterdir()} == {".csv", ".json", ".html", ".png", ".pdf"}


@pytest.mark.parametrize("format", FORMATS)
async def test_every_format_is_played_to_its_end(club, format):
    await Script(club.simulation, format, min(EVENTS[format][0], 11), seed=2).play_through(lambda _: None)
    assert "🏆" in list(transcript(club.simulation))[-1]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--players", "1"],
        ["--players", "99999"],
        ["--format", "chess"],
        ["--format", "vtes", "--players", "3"],
    ],
)
def test_bad_options_get_one_line(arguments, capsys):
    assert main(["demo", "--headless", *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


async def test_the_players_move_to_the_visitors_own_event_and_time_passes_for_an_unanswered_report(club):
    script = Script(club.simulation, "feeder", 3, seed=2)
    await script.set_up()
    await club.create("swiss", ["Visitor"], first_date=None)
    await script.sign_up()
    await club.staff("round next")
    await script.cast.play()
    assert any(match.confirm_at for match in await club.games())
    assert await script.next_date()
    assert ((await club.event()).format, (await club.event()).round) == ("swiss", 2)


async def test_beside_the_scheduler_a_jump_of_the_clock_is_no_outage(club):
    script, scheduler = (
        Script(club.simulation, "fighting", None, 1),
        Scheduler(club.simulation.bot, 3600, simulated=True),
    )
    await script.set_up()
    assert await script.begin() and not await script.begin()
    scheduler.start()
    try:
        await script.cast.miss_a_match()
    finally:
        scheduler.stop()
    assert club.posts("did not press I'm here in time") and not club.posts("could not be reached")


@pytest.mark.parametrize("format", ["feeder", "double-elimination"])
@pytest.mark.more
def test_in_french_the_channel_has_no_english(capsys, logged_errors, format):
    assert main(["demo", "--headless", "--players", "5", "--language", "fr", "--format", format]) == 0
    printed = capsys.readouterr().out
    assert "Classement final" in printed and "(image)" in printed
    assert not re.findall(r"\b(?:the|of|is|to|and|you|round|wins|weekly|friday|january)\b", printed.lower())
