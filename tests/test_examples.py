"""The manual's examples, typed as they stand."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from cli.demo.cast import names
from cli.main import main, roundkeeper
from tests.support import ladder
from tests.support.club import labels, text
from tests.support.playing import evening, exported, weekly
from tests.support.teams import team_event

ROOT = Path(__file__).parent.parent
MANUAL = "\n".join(
    page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
)
TYPED = sorted({*re.findall(r"(?:`|^)(/[a-z -]+? [a-z_]+: ?[^`\s][^`\n]*)", MANUAL, re.MULTILINE)})
CREATING = [each for each in TYPED if each.startswith("/event create")]
SESSIONS = re.findall(r"```console\n\$ roundkeeper (.*?)\n(.*?)```", MANUAL, re.DOTALL)
COMMAND_LINES = sorted({*re.findall(r"(?:`|^|^\$ )roundkeeper ([a-z-]+[^`\n]*)", MANUAL, re.MULTILINE)})


def as_sent(club, example):
    """The command and its options, as Discord sends what was typed."""
    command, *parts = re.split(r" ([a-z_]+): ?", example[1:])
    node = club.simulation.bot.tree
    for word in command.split():
        node = node.get_command(word)
    options = {}
    for name, typed in zip(parts[::2], parts[1::2], strict=True):
        parameter = node.get_parameter(name)
        choices = {
            shown.lower(): each.value for each in parameter.choices for shown in (each.name, each.value)
        }
        if choices:
            options[name] = choices[typed.lower()]
        elif typed.startswith("@"):
            options[name] = club.member(typed[1:])
        else:
            options[name] = {"integer": int, "number": float}.get(parameter.type.name, str)(typed)
    return command, options


async def type_as(club, who, example):
    command, options = as_sent(club, example)
    return await (club.member(who) if who else club.organiser).slash(club.channel, command, **options)


@pytest.mark.parametrize("example", CREATING)
async def test_one_command_creates_an_event_that_plays(club, example):
    _, options = as_sent(club, example)
    if f"/event create name: {options.get('like')} " in MANUAL:
        await type_as(club, None, next(each for each in CREATING if f"name: {options['like']} like" in each))
        await club.staff_sure("event cancel")
    reply = await type_as(club, None, example)
    if options.keys() == {"name"}:
        answers = {
            "name": options["name"],
            "kind": ["feeder"],
            "timing": ["weekly"],
            "first_date": "fri 19:00",
        }
        reply = await club.organiser.submit_modal(reply, answers)
    assert "is ready" in text(reply) and "Please note" not in text(reply)
    size = int(options.get("team_size", "0").partition("-")[0])
    if "Its board is posted" in text(reply):
        for name in ("Ana", "Bo"):
            await club.tap(name, ladder.board(club), "Find a game")
    else:
        for n, name in enumerate(names(8 * (size or 1))):
            await club.staff("player add", name=name, **{"team": f"Team {n // size}"} if size else {})
        for _ in range(2):
            if not await club.every_match(0):
                await club.staff_sure("round next")
    assert any(match.state == "open" for match in await club.every_match(0))


async def _with_a_cut(club):
    await club.create("swiss", 0, cut=4)


async def _at_tables(club):
    await club.start("vtes", ["Ana", "Bo", "Cy", "Di"], first_date=None)


async def _with_a_latecomer(club):
    await evening(club, "vtes", 8)
    await club.say("Ana", "join")


async def _in_a_round_robin(club):
    await weekly(club, "round-robin", 6)


async def _with_a_timer(club):
    await evening(club, "pods", 12, {"round_minutes": 50})


async def _in_a_team(club):
    await team_event(club, "swiss", 2, 2)
    await club.staff("player edit", player="Rook2", name="Ana")


OTHERS = {
    "/event settings": (_with_a_cut, None, "best_of is now 5"),
    "/player adjust": (_at_tables, None, "Slow play"),
    "/player seat": (_with_a_latecomer, None, "Staff seated Ana"),
    "/report round:": (_in_a_round_robin, "Alba", "Round 5, against"),
    "/round extend": (_with_a_timer, None, "now has until"),
    "/team stand_in:": (_in_a_team, "Rook1", "Kim"),
}
"""By an example's first two words: where it is typed, by whom if not staff, and what the answer says."""


@pytest.mark.parametrize("example", [each for each in TYPED if each not in CREATING])
async def test_any_other_command_does_what_it_is_shown_for(club, example):
    prepare, who, answer = OTHERS[" ".join(example.split()[:2])]
    await prepare(club)
    assert answer in text(await type_as(club, who, example))


async def test_a_feeder_takes_one_command_and_one_tap_for_each_player(club):
    (example,) = (each for each in CREATING if "Friday League" in each)
    assert "Join" not in labels(await type_as(club, None, example))
    for name in names(4):
        assert "You are in" in text(await club.tap(name, club.posts()[0], "Join"))
    await club.next_date()
    assert len(await club.games(1)) == 2


@pytest.mark.parametrize(("line", "printed"), [each for each in SESSIONS if "..." not in each[1]])
def test_a_calculator_prints_what_is_shown(line, printed, capsys):
    assert main(shlex.split(line)) == 0
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_line_has_only_options_that_exist(line):
    command = roundkeeper.get_command(None, line.split()[0])
    assert set(re.findall(r"--[a-z-]+", line)) <= {name for each in command.params for name in each.opts}


def block(beginning):
    (found,) = re.findall(rf"```\w*\n({re.escape(beginning)}.*?)```", MANUAL, re.DOTALL)
    return found


@pytest.fixture
async def files(club, tmp_path, monkeypatch):
    """The working folder has those that the examples name or show."""
    monkeypatch.chdir(tmp_path)
    Path("players.csv").write_text(block("1. Ana Núñez"), encoding="utf-8")
    Path("swiss.csv").write_text(block("name,rating,score"), encoding="utf-8")
    Path("round-1.txt").write_text(block("R1: 1 2 3"), encoding="utf-8")
    Path("still-here.csv").write_text("\n".join("12345678"), encoding="utf-8")
    await evening(club, "swiss", 2)
    await club.beat("Alba")
    Path("spring").mkdir()
    Path("spring/matches.csv").write_bytes((await exported(club))["matches.csv"])
    shutil.copytree("spring", "summer")


def test_the_calculators_run_on_the_files_that_are_shown(files, capsys):
    whole = [each for each in COMMAND_LINES if re.match(r"(seat|bracket|ratings) [^A-Z]+$", each)]
    assert len(whole) >= 4
    for line in (*whole, "roster players.csv", "pair swiss.csv", "check-seating round-1.txt"):
        assert main(line.split()) == 0, f"{line}: {capsys.readouterr().err}"
