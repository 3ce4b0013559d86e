"""What the database lets go of."""

from pathlib import Path

from league import housekeeping
from league.actions import privacy
from storage import audit
from tests.support.club import text
from tests.support.playing import evening, play, rule, sign_up, weekly


def on_disk(club):
    path = club.simulation.service.database.path
    return path.read_bytes() + Path(f"{path}-wal").read_bytes()


async def test_only_the_latest_actions_can_be_undone(club, monkeypatch):
    monkeypatch.setattr(audit, "JOURNALS", 2)
    await sign_up(club, "swiss", 0)
    for cap in (10, 11, 12):
        await club.set(cap=cap)
    for _ in range(2):
        assert "Staff undid" in text(await club.staff_sure("undo"))
    assert "none that is recent enough" in text(await club.staff("undo"))
    assert (await club.event()).settings["cap"] == 10
    assert "is now 10" in text(await club.staff("event log"))


async def test_the_latest_journal_is_kept_whatever_its_size(club, monkeypatch):
    monkeypatch.setattr(audit, "JOURNAL_BYTES", 1)
    await evening(club, "swiss", 4, {"cap": 10})
    assert club.sql("SELECT count(changes) FROM audit") == [(1,)]
    assert "Staff undid" in text(await club.staff_sure("undo"))


async def test_an_event_can_be_reopened_for_30_days_after_its_end(club):
    await evening(club, "swiss", 4)
    await club.staff_sure("event cancel")
    for days, words in ((29, "The last staff action"), (2, "no staff action to undo")):
        await club.wait(days=days)
        await housekeeping.prune(club.simulation.service)
        assert words in text(await club.staff("undo"))


async def test_posts_that_are_gone_are_forgotten_and_the_others_still_follow_a_correction(club):
    await weekly(club, "swiss", 4, rounds=1)
    await play(club)
    await club.next_date()
    gone = "SELECT count(*) FROM posts WHERE problem = 'retired'"
    await housekeeping.prune(club.simulation.service)
    assert club.sql(gone) == [(2,)]
    before = [text(post) for post in club.posts()]
    await club.wait(days=31)
    await housekeeping.prune(club.simulation.service)
    await club.simulation.pulse()
    assert club.sql(gone) == [(0,)] and [text(post) for post in club.posts()] == before
    await rule(club, "Alba", "Draw")
    assert [text(post) for post in club.posts()] != before


async def test_a_deleted_name_is_in_neither_the_database_nor_its_log(club):
    await club.start("swiss", ["Zebulon", "Ann", "Bob", "Cy"], first_date=None)
    await club.staff("player edit", player="Zebulon", rating=1500)
    assert b"Zebulon" in on_disk(club)
    assert "are gone" in text(await club.delete_data("Zebulon"))
    assert b"Zebulon" not in on_disk(club)


async def test_a_log_that_a_reader_held_is_emptied_later(club, monkeypatch):
    monkeypatch.setattr(privacy, "_TRIES", 1)
    await club.create("swiss", ["Zebulon"], first_date=None)
    async with club.simulation.service.database.read() as tx:
        await tx.run("SELECT * FROM entrants")
        assert "are gone" in text(await club.delete_data("Zebulon"))
    assert b"Zebulon" in on_disk(club)
    await privacy.clear_traces(club.simulation.service)
    assert b"Zebulon" not in on_disk(club)


async def test_an_account_that_staff_has_replaced_is_deleted_from_what_can_be_undone(club):
    await club.create("swiss", 0, first_date=None)
    await club.staff("player add", member=club.member("Zebulon"))
    await club.staff("player edit", player="Zebulon", member=club.member("Ann"), name="Ann")
    assert "is gone" in text(await club.delete_data("Zebulon"))
    assert b"Zebulon" not in on_disk(club)
    await club.staff_sure("undo")
    assert "You are not in" in text(await club.say("Zebulon", "me"))


async def test_an_entry_that_staff_has_undone_leaves_the_log_too(club):
    await club.create("swiss", 0, first_date=None)
    await club.staff("player add", member=club.member("Zebulon"))
    await club.staff_sure("undo")
    assert "Nothing about you" in text(await club.delete_data("Zebulon"))
    assert b"Zebulon" not in on_disk(club)


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.start()
    club.env.backend.remove_guild(club.guild.id)
    await club.simulation.pulse()
    for days, kept in ((29, True), (1, False)):
        await club.wait(days=days)
        await housekeeping.erase_departed(club.simulation.service)
        assert ("Chidi" in club.dump()) == kept
