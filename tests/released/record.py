"""Pins the version in pyproject.toml, in a new folder beside this file. Run it once, when that is released:

    pytest -n 0 tests/released/record.py

It runs under pytest for the fixtures' sake, and the suite does not collect it.
"""

import json
import tomllib

from tests.released.calculators import printed
from tests.released.reading import (
    difference,
    entries_of,
)
from tests.released.recording.events import DATED, EVENTS, Recorder, create
from tests.released.server import HERE, Release

UNDONE = {
    "Cup": "a result correction",
    "Praxis": "/player add",
    "Rapid": "/player drop",
    "Courts": "a setting change",
    "Pods": "/round next",
}
CALENDARS = {"Courts": "Alba", "Ladder": "Alba"}
SEEDED = {
    "feeder": ("feeder", 7, {"rounds": 4}, {}),
    "round-robin": (
        "round-robin",
        5,
        {"cut": 2, "score": "Goals"},
        {"sides": "Home, Away", "courts": "A, B"},
    ),
    "round-robin-ring": ("round-robin", 4, {}, {"side_rule": "ring", "legs": "2"}),
    "conference": ("conference", 12, {"league_size": 3}, {"seasons": "2"}),
    "knockout": ("knockout", 11, {}, {"third_place": "yes"}),
    "vtes": ("vtes", 9, {"rounds": 2}, {}),
    "vtes-staggered": ("vtes", 7, {"rounds": 2}, {"order": "variety"}),
    "pods": ("pods", 10, {"rounds": 3}, {}),
    "swiss-cut": ("swiss", 8, {"rounds": 2, "cut": 4}, {"sides": "none"}),
    **{
        f"swiss-{system}": ("swiss", 11, {"rounds": 4}, {"system": system})
        for system in ("uschess", "sliding", "distance", "fide")
    },
}
CALCULATIONS = [
    "fixtures 5",
    "fixtures roster.csv --sides ring --legs 2",
    "fixtures 6 --courts",
    "conference 30 --league-size 4 --newcomers 3",
    "conference roster.csv --league-size 3",
    "seat 9 --rounds 2 --seed 5",
    "seat roster.csv --rounds 2 --order variety --seed 1",
    "seat 9 --rounds 3 --table-size 3 --seed 2",
    "seat 9 --rounds 3 --after seating.json",
    "check-seating seating.json",
    "check-seating seating.json --table-size 5",
    *(f"pair swiss.trf --system {system}" for system in ("uschess", "sliding", "distance", "fide")),
    "pair field.csv",
    "standings swiss.trf",
    "standings swiss.trf --tiebreaks wins,buchholz",
    "roster roster.csv",
]


def laid_out(value, depth, indent=""):
    """JSON that is spread over lines only down to a depth."""
    if not depth or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    keyed, inner = isinstance(value, dict), indent + " "
    items = [(json.dumps(k) + ": ", v) for k, v in value.items()] if keyed else [("", v) for v in value]
    body = ",\n".join(f"{inner}{key}{laid_out(each, depth - 1, inner)}" for key, each in items)
    return f"{'{' if keyed else '['}\n{body}\n{indent}{'}' if keyed else ']'}"


def write(release, name, value, depth):
    (release.folder / f"{name}.json").write_text(laid_out(value, depth) + "\n", encoding="utf-8")


async def record_events(new_server, release):
    async with new_server() as server:
        recorder, events = Recorder(server), {}
        await recorder.play()
        (release.folder / "database.sql").write_text(recorder.dump(), encoding="utf-8")
        write(release, "server", recorder.surroundings(), 2)
        for event in EVENTS:
            saved = (await server.export(event))["event.json"]
            (release.folder / "exports" / f"{event}.json").write_bytes(saved)
            events[event] = {
                "settings": await server.settings(event),
                "state": await server.state(event),
                "log": await server.log(event),
            }
        for event, who in CALENDARS.items():
            events[event]["calendar"] = {"who": who, "entries": await server.calendar(who, event)}
        for event, action in UNDONE.items():
            await server.undo(event)
            after = {"state": await server.state(event), "settings": await server.settings(event)}
            assert after["state"] != events[event]["state"], event
            events[event]["undo"] = {"action": action} | after
    write(release, "events", events, 3)
    return recorder.presses


async def record_sequels(new_server, release, presses):
    """What the release itself does with the files that it wrote."""
    events = release["events"]
    for event, answers in events.items():
        async with new_server() as server:
            await server.upgrade_from(release)
            answers["end"] = await server.play_out(event)
        async with new_server() as server:
            await server.stand_in_for(release)
            await server.bring_in(event, release.export(event))
            answers["imported"] = difference(answers["state"], await server.state(event))
            answers["imported end"] = difference(answers["end"], await server.play_out(event))
    async with new_server() as server:
        await server.upgrade_from(release)
        for recorded in presses.values():
            if recorded["kind"] == "view":
                recorded["shows"] = await server.view(recorded)
        assert await entries_of(await server.press(presses["calendar"]))
        await server.wait(weeks=5)
        for event in ("Cup", "Courts", "Diamond", "Ladder"):
            events[event]["five weeks on"] = difference(events[event]["state"], await server.state(event))
    for name, recorded in presses.items():
        if recorded["kind"] == "effect":
            async with new_server() as server:
                await server.upgrade_from(release)
                recorded["changes"] = await server.effect(recorded)
                assert any(recorded["changes"].values()), name
    write(release, "events", events, 3)
    write(release, "presses", presses, 2)


async def record_interface(new_server, release):
    async with new_server() as server:
        write(release, "commands", commands := server.commands(), 2)
        formats, settings = commands["event create"]["format"]["choices"], {}
        await server.found([*formats, *(f"{each}-dated" for each in formats)])
        for format in formats:
            await create(server, format, format, {}, {})
            await create(server, f"{format}-dated", format, DATED, {})
            dated, settings[format] = await server.settings(f"{format}-dated"), {}
            for name, value in (await server.settings(format)).items():
                choices = await server.suggestions(format, "event settings", "value", setting=name)
                settings[format][name] = {"default": value, "dated": dated[name]}
                if len(choices) > 1 and name != "time_zone":
                    settings[format][name]["choices"] = choices
            await server.simulation.restart()
    write(release, "settings", settings, 2)
    write(release, "calculators", {each: printed(each) for each in CALCULATIONS}, 1)


async def record_draws(new_server, release):
    draws = {}
    for seed, (name, (format, size, options, settings)) in enumerate(SEEDED.items(), 2**61):
        async with new_server() as server:
            await server.found(["Seeded"])
            await create(server, "Seeded", format, options, settings)
            blank = json.loads((await server.export("Seeded"))["event.json"]) | {"seed": str(seed)}
        async with new_server() as server:
            await server.found(["Seeded"])
            end = await server.play_seeded("Seeded", blank, size)
        draws[name] = {"players": size, "event.json": blank, "end": end}
    write(release, "draws", draws, 3)


async def test_record_the_release(new_server):
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    release = Release(project["version"])
    assert not release.folder.exists(), "That version is pinned already, and its files never change."
    (release.folder / "exports").mkdir(parents=True)
    await record_sequels(new_server, release, await record_events(new_server, release))
    await record_interface(new_server, release)
    await record_draws(new_server, release)
