"""A release's database and exports, with every format in the middle of its play, carry on as they would have."""

import re

import pytest

from tests.released.corrections import corrected, corrected_change, corrected_end
from tests.released.reading import control, difference
from tests.released.server import RELEASES, STAFF, Release
from tests.support.club import text

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)


def each_event(having="state"):
    return pytest.mark.parametrize(
        ("release", "event"),
        [
            pytest.param(release, event, id=f"{release.version}-{event}")
            for release in RELEASES
            for event, answers in release["events"].items()
            if having in answers
        ],
    )


def changed(state, changes):
    return sorted([line for line in state if line not in changes["lost"]] + changes["gained"])


def so_far(release, event, state):
    """Blitz is a knockout at pace results in round 1, so a semi-final whose players are known may be open."""
    ahead = [line for line in state if event == "Blitz" and line.startswith("match 1,") and ",open," in line]
    return corrected(
        release, event, [line for line in state if line not in ahead or line.split(",")[2] == "1"]
    )


@each_release
async def test_every_event_opens_as_it_was_left(release, upgraded):
    for event, answers in release["events"].items():
        assert so_far(release, event, await upgraded.state(event)) == so_far(
            release, event, answers["state"]
        ), event
        assert answers["settings"].items() <= (await upgraded.settings(event)).items(), event


@each_release
async def test_every_log_is_whole(release, upgraded):
    for event, answers in release["events"].items():
        log, size = await upgraded.log(event), len(answers["log"])
        assert log[:size] == answers["log"], event
        assert not set(log[size:]) & set(answers["log"]), event


@each_event("calendar")
async def test_calendar_entries_keep_their_uids_and_times(release, event, upgraded):
    recorded = release["events"][event]["calendar"]
    assert await upgraded.calendar(recorded["who"], event) == recorded["entries"]


@each_release
async def test_the_pending_post_is_sent_once_and_no_other_again(release, upgraded):
    old = {message for _, message, _ in release["server"]["posts"]}
    await upgraded.wait(minutes=1)
    await upgraded.simulation.restart()
    await upgraded.wait(minutes=1)
    new = [
        (event, "Pending post" in text(post))
        for event in upgraded.channels
        for post in upgraded.posts(event)
        if post.id not in old and event != "Blitz"
    ]
    assert new == [("Ladder", True)]


@each_release
async def test_silence_confirms_the_report_and_the_round_timer_runs_out(release, upgraded):
    await upgraded.wait(minutes=9)
    before = await upgraded.state("Rapid")
    assert corrected(release, "Rapid", before) == corrected(
        release, "Rapid", release["events"]["Rapid"]["state"]
    )
    await upgraded.wait(minutes=2)
    found, recorded = (
        difference(before, await upgraded.state("Rapid")),
        release["presses"]["confirm"]["changes"],
    )
    assert corrected_change(release, "Rapid", found) == corrected_change(release, "Rapid", recorded)
    await upgraded.wait(minutes=38)
    posts = len(upgraded.posts("Rapid"))
    await upgraded.wait(minutes=2)
    (called,) = upgraded.posts("Rapid")[posts:]
    assert "<@" in text(called)


@each_release
async def test_the_dates_still_open_rounds_and_seasons(release, upgraded):
    await upgraded.wait(weeks=5)
    for event, answers in release["events"].items():
        if "five weeks on" in answers:
            expected = corrected_end(release, event, changed(answers["state"], answers["five weeks on"]))
            assert corrected_end(release, event, sorted(await upgraded.state(event))) == expected, event
    for event in ("Sketch", "Voided", "Stuck", "Doors"):
        assert await upgraded.state(event) == release["events"][event]["state"], f"{event} waits for staff"


@each_release
async def test_a_report_goes_to_the_thread_that_the_match_had(release, upgraded):
    threads = {each[0] for each in release["server"]["threads"]}
    old = {post.id for post in upgraded.posts("Courts")}
    await upgraded.press(release["presses"]["scores"])
    (report,) = [post for post in upgraded.posts("Courts") if post.id not in old]
    assert control(report, "confirm:.*") and report.channel_id in threads


@each_event()
async def test_an_event_plays_on_to_the_same_end(release, event, upgraded):
    end = corrected_end(release, event, release["events"][event]["end"])
    assert corrected_end(release, event, await upgraded.play_out(event)) == end


@each_event()
async def test_an_export_imports_and_plays_on_to_the_same_end(release, event, server):
    answers = release["events"][event]
    await server.stand_in_for(release)
    await server.bring_in(event, release.export(event))
    start, end = (
        changed(answers["state"], answers["imported"]),
        changed(answers["end"], answers["imported end"]),
    )
    assert sorted(so_far(release, event, await server.state(event))) == sorted(so_far(release, event, start))
    assert corrected_end(release, event, sorted(await server.play_out(event))) == corrected_end(
        release, event, end
    )


@each_event("undo")
async def test_the_last_staff_action_can_still_be_undone(release, event, upgraded):
    answers = release["events"][event]
    undone, reply = answers["undo"], await upgraded.staff(event, "undo")
    if control(reply, "undo-it:.*"):
        reply = await upgraded.click(STAFF, reply, "undo-it:.*")
    refused = undone["action"] == "/round next" and "upgrade" in text(reply).lower()
    expected = answers if refused else undone
    state = corrected(release, event, await upgraded.state(event))
    assert state == corrected(release, event, expected["state"]), text(reply)
    assert expected["settings"].items() <= (await upgraded.settings(event)).items()


@each_release
async def test_events_from_before_the_quiet_channel_keep_a_line_for_each_result(release, upgraded):
    for event, answers in release["events"].items():
        kept = answers["settings"].get("results_feed", "yes")
        assert (await upgraded.settings(event))["results_feed"] == kept, event


@pytest.mark.parametrize("release", [RELEASES[0], Release("0.10.0")], ids=lambda release: release.version)
async def test_an_event_stays_in_english_in_a_server_that_has_another_language(release, upgraded):
    """These are the first and the last release whose events have no language."""
    upgraded.backend.edit_guild(upgraded.guild.id, {"preferred_locale": "fr"})
    event = next(iter(release["events"]))
    assert (await upgraded.settings(event))["language"] == "en"
    await upgraded.play_out(event)
    assert any(re.search(r"\bwins?\b", text(post)) for post in upgraded.posts(event))


def test_the_releases_are_in_the_order_of_their_numbers():
    assert [release.version for release in RELEASES[8:11]] == ["0.9.0", "0.10.0", "0.11.0"]
