"""The buttons, menus and forms that a release showed still do what they did."""

import pytest

from tests.released.corrections import corrected, corrected_change
from tests.released.reading import control, entries_of, names_in
from tests.released.server import HERE, RELEASES
from tests.support.club import text

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)


def test_every_released_action_has_a_recorded_id():
    presses = [each for release in RELEASES for each in release["presses"].values()]
    pressed = {
        (each.get("form") or each["control"])["custom_id"].partition("#")[0].split(":")[1] for each in presses
    }
    assert {line.split(":")[1] for line in (HERE / "actions.txt").read_text().split()} <= pressed


@pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(release, name, id=f"{release.version}-{name}")
        for release in RELEASES
        for name, recorded in release["presses"].items()
        if recorded["kind"] == "effect"
    ],
)
async def test_a_press_makes_the_same_change(release, name, upgraded):
    recorded = release["presses"][name]
    event, found = recorded["event"], await upgraded.effect(recorded)
    assert corrected_change(release, event, found) == corrected_change(release, event, recorded["changes"])


@each_release
async def test_a_press_opens_the_same_screen(release, upgraded):
    views = {name: each for name, each in release["presses"].items() if each["kind"] == "view"}
    found = {name: await upgraded.view(each) for name, each in views.items()}
    for name, shown in found.items():
        if "offers" in shown:
            shown["offers"] = [
                each for each in shown["offers"] if each in views[name]["shows"].get("offers", ())
            ]
    assert found == {name: each["shows"] for name, each in views.items()}


@each_release
async def test_an_old_post_is_edited_in_place_or_without_a_feed_deleted(release, upgraded):
    recorded = release["presses"]["confirm"]
    await upgraded.press(recorded)
    kept = [each for each in upgraded.posts("Rapid") if each.id == recorded["post"]]
    assert len(kept) == (release["events"]["Rapid"]["settings"].get("results_feed", "yes") == "yes")
    assert all(recorded["who"] in names_in(text(post)) and not control(post, "confirm:.*") for post in kept)


@each_release
async def test_calendar_gives_the_same_entries(release, upgraded):
    reply = await upgraded.press(release["presses"]["calendar"])
    assert await entries_of(reply) == release["events"]["Courts"]["calendar"]["entries"]


@each_release
async def test_direct_messages_are_switched_on_and_off(release, upgraded):
    for name, offered in (("dms on", (1, 0)), ("dms off", (0, 1))):
        recorded = release["presses"][name]
        assert control(await upgraded.say(recorded["who"], "Courts", "me"), f"dms:.*:{offered[0]}")
        await upgraded.press(recorded)
        assert control(await upgraded.say(recorded["who"], "Courts", "me"), f"dms:.*:{offered[1]}")


@each_release
async def test_repair_sends_the_parked_post(release, upgraded):
    def sent():
        return sum("Parked post" in text(post) for post in upgraded.posts("Masters"))

    assert sent() == 0 and control(await upgraded.staff("Masters", "event panel"), "repair:.*")
    await upgraded.press(release["presses"]["repair"])
    await upgraded.wait(minutes=1)
    assert sent() == 1


@each_release
async def test_forget_takes_the_name_out_of_the_exports_and_the_logs(release, upgraded):
    recorded = release["presses"]["forget"]
    await upgraded.press(recorded)
    for event in ("Ladder", "Rapid"):
        names = names_in("\n".join(await upgraded.state(event) + await upgraded.log(event)))
        assert recorded["who"] not in names and "Alba" in names


@each_release
async def test_never_mind_and_an_expired_import_change_nothing(release, upgraded):
    for name in ("never-mind", "import"):
        recorded = release["presses"][name]
        assert text(await upgraded.press(recorded)) != "An old message"
        event = recorded["event"]
        state = corrected(release, event, await upgraded.state(event))
        assert state == corrected(release, event, release["events"][event]["state"])


@each_release
async def test_a_button_of_a_voided_round_never_reaches_the_round_that_replaces_it(release, upgraded):
    await upgraded.next_round("Voided")
    assert await upgraded.effect(release["presses"]["set, in the voided round"]) == {"lost": [], "gained": []}


@pytest.mark.parametrize(
    "release", [each for each in RELEASES if "call" in each["presses"]], ids=lambda release: release.version
)
async def test_a_call_for_a_judge_is_made_and_an_old_one_is_closed(release, upgraded):
    """No export holds the calls, so their posts tell."""

    def calls():
        return {post.id for post in upgraded.posts("Bench") if control(post, "claim:.*")}

    old = calls()
    await upgraded.press(release["presses"]["call"])
    (new,) = calls() - old
    await upgraded.press(release["presses"]["call-done"])
    assert len(old) == 2 and calls() == {release["presses"]["claim"]["post"], new}


@pytest.mark.parametrize(
    "release",
    [each for each in RELEASES if "publish-page" in each["presses"]],
    ids=lambda release: release.version,
)
async def test_an_event_is_made_public(release, upgraded):
    assert (await upgraded.settings("Rainy"))["public"] == "no"
    await upgraded.press(release["presses"]["publish-page"])
    assert (await upgraded.settings("Rainy"))["public"] == "yes"
