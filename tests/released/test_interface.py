"""A release's commands, settings, JSON and draws may be added to, but nothing in them is removed or changed."""

import pytest

from tests.released.calculators import printed
from tests.released.corrections import corrected_end
from tests.released.server import RELEASES


def each(file):
    return pytest.mark.parametrize(
        ("name", "recorded"),
        [
            pytest.param(name, recorded, id=f"{release.version}-{name}")
            for release in RELEASES
            for name, recorded in release[file].items()
        ],
    )


def without_additions(found, recorded):
    """What was found, less the keys that the recording does not have."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: without_additions(found[key], recorded[key]) for key in recorded if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(without_additions, found, recorded))
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)
async def test_every_command_takes_the_options_that_it_took(release, server):
    commands = server.commands()
    for command, recorded in release["commands"].items():
        options = commands[command]
        for name, option in options.items():
            if name not in recorded:
                assert not option["required"], f"/{command} now needs {name}"
                continue
            # An option may stop being required.
            option["required"] |= recorded[name]["required"]
            if "choices" in option:
                option["choices"] = [c for c in option["choices"] if c in recorded[name].get("choices", ())]
        assert {name: options.get(name) for name in recorded} == recorded, command


@each("settings")
async def test_a_format_keeps_its_settings_with_their_defaults_and_choices(name, recorded, server):
    await server.found(["Evening", "Weekly"])
    await server.staff("Evening", "event create", name="Evening", format=name)
    await server.staff("Weekly", "event create", name="Weekly", format=name, first_date="2026-01-02 19:00")
    evening, weekly, found = await server.settings("Evening"), await server.settings("Weekly"), {}
    for setting, was in recorded.items():
        found[setting] = {"default": evening.get(setting), "dated": weekly.get(setting)}
        if "choices" in was:
            offered = await server.suggestions("Evening", "event settings", "value", setting=setting)
            found[setting]["choices"] = [choice for choice in was["choices"] if choice in offered]
    assert found == recorded


@each("calculators")
@pytest.mark.more
def test_a_calculator_prints_the_same_json(name, recorded):
    assert without_additions(printed(name), recorded) == recorded


@pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(release, name, id=f"{release.version}-{name}")
        for release in RELEASES
        for name in release["draws"]
    ],
)
async def test_a_seed_gives_the_same_draws_to_the_end(release, name, server):
    recorded = release["draws"][name]
    await server.found([name])
    end = await server.play_seeded(name, recorded["event.json"], recorded["players"])
    assert corrected_end(release, name, end) == corrected_end(release, name, recorded["end"])
