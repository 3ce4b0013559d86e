"""The mishaps that staff must be able to mend, in every format to which they apply."""

import csv
import io

import pytest

from tests.support.club import WEEK, WITH_ROUNDS, labels, text
from tests.support.playing import exported

BRACKETS = ("knockout", "double-elimination")
every_format = pytest.mark.parametrize("format", WITH_ROUNDS)
drawn_formats = pytest.mark.parametrize("format", [name for name in WITH_ROUNDS if name != "round-robin"])


@pytest.fixture
async def event(club, format):
    """Eight players in round 1. In a Conference, the last match is the Feeder's."""
    await club.start(format, 8, **{"league_size": 4} if format == "conference" else {})
    return club


async def correct(club, match):
    """Staff makes the loser, or the second seat, the winner. Returns their name."""
    seat = match.result.places.index(max(match.result.places)) if match.result else 1
    form = await club.staff("result set", match=f"#{match.id}")
    if not form.modal:
        await club.tap(club.organiser, form, f"{match.names[seat]} won")
    else:
        first, rest = (4, 0) if (await club.event()).format == "vtes" else (1, 2)
        await club.submit(
            club.organiser,
            form,
            **{name: first if name == match.names[seat] else rest for name in match.names},
        )
    return match.names[seat]


async def undone(club, before):
    assert await club.snapshot() != before
    assert "Staff undid" in text(await club.staff_sure("undo"))
    assert await club.snapshot() == before


@every_format
async def test_an_old_result_is_corrected_and_the_correction_undone(event, format):
    await event.cast.play()
    await event.next_date()
    before, match = await event.snapshot(), (await event.games(1))[-1]
    pairings, points = [each.names for each in await event.games()], await event.points()
    winner = await correct(event, match)
    assert (await event.games(1))[-1].result.places[match.names.index(winner)] == 1
    assert await event.points() != points
    assert ([each.names for each in await event.games()] == pairings) == (format not in BRACKETS)
    assert "goes back to" in text(await event.staff("undo"))
    await undone(event, before)
    assert not event.posts("\nStaff set round 1")
    assert event.posts("Staff undid this: Staff set")


@drawn_formats
async def test_a_voided_round_waits_for_staff_and_is_drawn_again(event):
    await event.cast.play()
    before = await event.snapshot()
    await event.staff_sure("round void")
    await undone(event, before)
    games = len(await event.games())
    await event.staff_sure("round void")
    await event.wait(days=2)
    assert len(await event.games()) < games
    assert event.posts("staff withdrew this post")
    await event.staff("round next")
    assert (len(await event.games()), (await event.event()).round) == (games, 1)
    assert (await event.games())[-1].result is None


@every_format
async def test_an_early_round_is_undone(event):
    await event.cast.play()
    before = await event.snapshot()
    await event.staff("round next")
    await undone(event, before)
    assert not event.posts("· Round 2 of")
    await event.next_date()
    assert (await event.event()).round == 2


@every_format
@pytest.mark.parametrize("command", ["drop", "disqualify"])
async def test_a_dropped_player_blocks_nothing_and_is_restored(event, command):
    before, name = await event.snapshot(), (await event.games())[-1].names[0]
    await event.staff(f"player {command}", player=name)
    await undone(event, before)
    await event.cast.play()
    await event.staff(f"player {command}", player=name)
    assert "Ask staff" in text(await event.say(name, "join"))
    await event.next_date()
    assert (await event.event()).round == 2
    assert all(match.result for match in await event.games() if name in match.names)
    if command == "disqualify":
        assert name in [list(table)[-1] for table in (await event.tables()).values()]
    await event.staff("player restore", player=name)
    assert (await event.statuses())[name] == "active"


@every_format
async def test_a_substitute_inherits_open_matches_and_not_played_ones(event):
    await event.cast.play()
    await event.next_date()
    before, name = await event.snapshot(), (await event.games())[0].names[0]
    await event.staff("player replace", player=name, member=event.member("Sub"))
    await undone(event, before)
    await event.staff("player replace", player=name, member=event.member("Sub"))
    assert (await event.games())[0].names[0] == "Sub"
    assert name in await event.seated(1)
    await event.cast.play()
    await event.next_date()
    assert (await event.event()).round == 3
    assert name not in await event.seated()


@every_format
async def test_points_are_adjusted_with_a_reason(event):
    before = await event.snapshot()
    await event.staff("player adjust", player="Ana", points="-1.5", reason="Late")
    (row,) = [table["Ana"] for table in (await event.tables()).values() if "Ana" in table]
    assert -1.5 in row.values
    assert event.pinged(event.posts("Reason: Late")[0]) == {"Ana"}
    await undone(event, before)


@every_format
async def test_someone_who_left_the_server_keeps_their_results_and_is_not_paired(event, format):
    await event.cast.play()
    points = await event.points()
    name = max(points, key=points.get)
    event.guild.remove_member(event.players[name])
    await event.next_date()
    assert (await event.statuses())[name] == "left"
    # In a double elimination the figure is lives, and the forfeit costs one.
    assert (await event.points())[name] == points[name] - (format == "double-elimination")
    assert all(match.result for match in await event.games() if name in match.names)


@pytest.mark.parametrize("format", ["feeder", "conference", "vtes", "pods", "swiss"])
async def test_a_draft_is_changed_by_hand_before_it_is_published(club, format):
    await club.create(format, 16, {"drafts": "yes"}, **{"league_size": 4} if format == "conference" else {})
    await club.next_date()
    assert not club.posts("· Round 1 of")
    assert "No round has opened" in text(await club.say("Ana", "pairings"))
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    await club.cast.play()
    await club.next_date()
    draft = text(await club.staff("round draft"))
    seated = sorted((name for name in club.players if name in draft), key=draft.rindex)
    swapped = await club.staff("round swap", player=seated[0], other=seated[-1])
    assert "Rules that this draw breaks" in text(swapped)
    await club.tap(club.organiser, swapped, "Publish")
    assert "by hand" in text(await club.say(seated[0], "why"))


@every_format
async def test_a_postponed_round_moves_the_later_dates(event):
    planned = (await event.event()).next_at
    await event.cast.play()
    await event.staff("round postpone")
    assert len(event.pinged(event.posts("The date has moved")[0])) == 8
    await event.simulation.jump_to(planned)
    assert (await event.event()).round == 1
    await event.next_date()
    assert (await event.event()).next_at == planned + 2 * WEEK


@every_format
async def test_an_exported_event_imports_elsewhere_to_the_same_standings(event):
    await event.cast.play()
    await event.next_date()
    await event.staff("player adjust", player="Bo", points="0.25", reason="Fair play")
    await event.staff("player replace", player=(await event.games())[0].names[0], name="=Sub")
    files = await exported(event)
    assert files["standings.png"].startswith(b"\x89PNG")
    assert files["event.pdf"].startswith(b"%PDF")
    seats = list(csv.DictReader(io.StringIO(files["matches.csv"].decode("utf-8-sig"))))
    assert {row["kind"] for row in seats if row["round"] == "1"} == {"played"}
    assert "'=Sub" in {row["entrant"] for row in seats if row["kind"] == "open"}
    before, why = await event.snapshot(), text(await event.staff("why", player="Ana"))

    event.simulation.guild, channel, boss = await event.simulation.add_server("Elsewhere")
    await event.tap(
        boss, await boss.slash(channel, "event import", file=("event.json", files["event.json"])), "Import"
    )
    assert await event.snapshot() == before
    assert text(await boss.slash(channel, "why", player="Ana")) == why
    again = {
        each.filename: await each.read()
        for each in (await boss.slash(channel, "event export")).response.attachments
    }
    assert [again[name] for name in ("standings.csv", "matches.csv")] == [
        files["standings.csv"],
        files["matches.csv"],
    ]


@every_format
async def test_a_deleted_identity_leaves_the_opponents_results_right(event):
    await event.cast.play()
    await event.next_date()
    points, user_id = await event.points(), event.players["Farah"].id
    await event.delete_data("Farah")
    points["Deleted player"] = points.pop("Farah")
    assert await event.points() == points
    assert not event.posts("Farah")
    assert not event.posts(str(user_id))
    stored = event.dump()
    assert "Farah" not in stored
    assert str(user_id) not in stored


@every_format
@pytest.mark.parametrize(("command", "status"), [("finish", "finished"), ("cancel", "cancelled")])
async def test_an_event_is_ended_early_and_brought_back(event, command, status):
    before = await event.snapshot()
    await event.staff_sure(f"event {command}")
    assert (await event.event()).status == status
    assert "Join" not in labels(event.posts()[0])
    await undone(event, before)


@every_format
async def test_why_gives_the_reason_that_the_draw_stored(event):
    await event.cast.play()
    await event.next_date()
    match = (await event.games())[-1]
    called = dict(zip(match.seats, match.names, strict=True))
    for name, reason in zip(match.names, match.reasons, strict=True):
        told = text(await event.say(name, "why"))
        assert len(str(reason)) > 20
        assert all(piece.split("⟧")[-1] in told for piece in str(reason).split("⟦"))
        assert all(other in told for other in called.values())
