"""A short, seeded part of `make stress`, and proof that it can fail."""

import sqlite3
import sys
from contextlib import closing

import pytest

if sys.platform != "linux":
    pytest.skip("The harness needs Linux", allow_module_level=True)

from stress import checker
from stress.play import Event, add_server
from stress.process.launcher import Bot
from stress.process.options import require_loopback
from stress.scenarios import brackets, crashes, sabotaged, upgrades
from stress.standin.rest import Discord
from stress.writers import writers_never_killed


@pytest.mark.more
async def test_a_round_survives_kills_in_its_draw_a_report_and_a_send(trial):
    points = [case[0] for case in sabotaged.CASES.values()] + ["results.report: (before|after) COMMIT"]
    await crashes.one_round(trial, "|".join(points))
    assert len(trial.kills) == 5
    assert trial.ledger.reports and trial.ledger.results and trial.ledger.draws


@pytest.mark.more
async def test_a_knockout_opens_each_match_once_under_kills(trial):
    await brackets.match_by_match(trial, 5, r"^results\..*INTO matches|reminder: after POST")
    assert trial.kills["results.set_result: before INSERT INTO matches"]


@pytest.mark.more
async def test_an_upgrade_that_is_killed_leaves_the_old_database_or_the_new(trial):
    await upgrades.from_schema_1(trial, r"^backup|^migration 2: (before \d*0,|.*COMMIT)")
    assert {"backup: after VACUUM INTO", "migration 2: after COMMIT"} < trial.kills.keys()
    assert trial.figures["kills during an upgrade"] >= 8


@pytest.mark.parametrize("sabotage", sabotaged.CASES)
@pytest.mark.more
async def test_a_bot_that_was_broken_on_purpose_is_caught(trial, sabotage):
    await sabotaged.caught(trial, sabotage)
    assert trial.figures["sabotages caught"] == 1


@pytest.mark.more
async def test_the_checker_finds_what_was_tampered_with(trial, tmp_path):
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=2)
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    await event.report(event.matches()[0], 0, [1, 2])
    await event.set_result(event.matches()[1], [1, 2])
    await trial.settle()
    tampering = {
        "UPDATE matches SET reports = '[]'": "report of match 1 by entrant",
        "UPDATE matches SET result = NULL": "result of match 2 is lost",
        "UPDATE members SET user_id = NULL": "entry of user",
        "UPDATE members SET left_at = 1": "entry of user",
        "DELETE FROM matches WHERE id = 1": "leaves out entrants",
        "UPDATE matches SET seats = '[1,2]'": "somebody twice",
        "UPDATE matches SET seats = iif(id = 1, '[4,1]', '[3,2]')": "drawn twice",
        "DELETE FROM posts WHERE kind = 'round'": "no post announces it",
        "UPDATE posts SET removed = 1 WHERE kind = 'report'": "no post says so",
        "UPDATE posts SET removed = 1 WHERE kind = 'card'": "Discord still has it",
        "UPDATE posts SET kind = 'news', subject = 2 WHERE kind = 'card'": "has 1 live posts",
        "UPDATE groups SET round = 2": "is in round 2",
        "UPDATE groups SET phase = 'void'": "is in round 1",
        "DELETE FROM events": "has no parent",
    }
    assert_found(trial, tmp_path, tampering)


@pytest.mark.more
async def test_the_checker_finds_a_bracket_that_was_tampered_with(trial, tmp_path):
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 105), format="knockout", pace="results")
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    await event.set_result(event.matches()[0], [1, 2])
    await trial.settle()
    again = (
        "CREATE TEMP TABLE t AS SELECT * FROM {0} WHERE {1}; UPDATE t SET id = 99, {2};"
        "INSERT INTO {0} SELECT * FROM t"
    )
    tampering = {
        "DELETE FROM matches WHERE key = '2.1'": "and is opened for []",
        "UPDATE matches SET result = NULL WHERE round = 1": "2.1 of group 1 is due to None",
        "UPDATE matches SET result = json_set(result, '$.places', json('[2,1]'))": "2.1 of group 1 is due to",
        "UPDATE matches SET id = 99 WHERE key = '2.1'": "drawn twice",
        again.format("matches", "key = '2.1'", "number = 9"): "2.1 of group 1 is due to",
        "DELETE FROM posts WHERE kind = 'news'": " 0 times",
        again.format("posts", "kind = 'news'", "key = 'other'"): " 2 times",
    }
    assert_found(trial, tmp_path, tampering)


def assert_found(trial, tmp_path, tampering):
    for number, (sql, breach) in enumerate(tampering.items()):
        copy = tmp_path / f"tampered-{number}.db"
        with closing(sqlite3.connect(trial.bot.database)) as live:
            live.execute("VACUUM INTO ?", (str(copy),))
        with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            connection.executescript(sql)
        assert breach in "\n".join(checker.check(copy, trial.discord.history, trial.ledger, settled=True)), (
            sql
        )


def test_a_write_that_no_kill_reached_is_named():
    missed = writers_never_killed(["results.report: before COMMIT", "results.confirm: after GET /users/@me"])
    assert {"results.confirm", "delivery.note_attempt", "managing.check_in"} <= missed
    assert not {"results.report", "base.act"} & missed


@pytest.mark.parametrize(
    "url", ["", "http://localhost:1", "http://stand-in.invalid", "http://127.0.0.1.invalid"]
)
def test_only_a_loopback_address_passes(url):
    """As text alone: nothing is looked up or connected to."""
    require_loopback("http://127.0.0.1:1")
    with pytest.raises(ValueError, match="loopback"):
        require_loopback(url)


async def test_the_launcher_starts_nothing_without_a_loopback_address(tmp_path):
    bot = Bot(Discord(), tmp_path)
    with pytest.raises(ValueError, match="loopback"):
        bot.launch()
    assert not bot.pid
