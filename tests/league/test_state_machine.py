"""Any sequence of actions keeps the invariants. It runs on the use cases and a real SQLite file."""

import asyncio
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from engine.errors import Refusal
from engine.registry import FORMATS
from engine.scoring.base import Places, Scores
from league.actions import dates, events, players, results, rounds, signup, undo
from league.actors import Member
from league.director.tick import tick
from league.files.coherence import check_archive
from league.scope import Scope
from league.service import Request, Service
from league.views import standings, whole
from storage import events as stored_events
from storage import matches
from storage.database import Database

STAFF = Member(1, 1, "Staff", 10, manages_server=True)
PICK = st.integers(0, 10**6)
OPTIONS = [
    ("unreported", "draw"),
    ("unreported", "hold"),
    ("pace", "results"),
    ("drafts", True),
    ("check_in", "event"),
    ("cap", 9),
]
# The state of a match, and of its round.
LAWFUL = {("draft", "draft"), ("fixture", "to come"), ("open", "open")} | {
    ("done", each) for each in ("to come", "open", "closed")
}
EXTRAS = {
    "conference": {"league_size": 3},
    "swiss": {"cut": 4, "rounds": 3},
    "vtes": {"rounds": 2},
    "pods": {"rounds": 3},
}
AN_EVENING = {"pace": "results", "drafts": False, "review_minutes": 0}
"""Quick enough to reach a cut, whose matches open one by one."""


def player(number):
    return Member(1, 100 + number, f"Player {number:02}", 10)


class Season(RuleBasedStateMachine):
    format = fixed = workers = loop = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path, self.now = Path(self.folder.name) / "test.db", datetime(2026, 1, 1, tzinfo=UTC)
        self.run, self.acknowledged = self.loop.run_until_complete, {}
        self.open()

    def open(self):
        self.service = Service(Database(self.path), self.workers, lambda: self.now, Random(1))
        self.run(self.service.database.open())

    def teardown(self):
        self.run(self.service.database.close())
        self.folder.cleanup()

    def request(self, actor):
        return Request(self.service, actor, self.event)

    def attempt(self, case, actor, *arguments, **options):
        """Whether it was done. A refusal must have changed nothing."""
        before = self.dump()
        try:
            self.run(case(self.request(actor), *arguments, **options))
        except Refusal:
            assert self.dump() == before
            return False
        return True

    def dump(self):
        return [
            self.sql(f"SELECT * FROM {table}")
            for table in (
                "events",
                "entrants",
                "members",
                "placements",
                "stages",
                "groups",
                "rounds",
                "matches",
                "posts",
                "audit",
            )
        ]

    def sql(self, query):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()

    async def _view(self):
        async with self.request(STAFF).reading() as scope:
            tables, rows = [], []
            for stage in await stored_events.stages(scope.tx, self.event):
                groups = await stored_events.groups(scope.tx, self.event, stage.number)
                tables += [each.table for each in await standings.of_groups(scope, groups)]
                rows += [match for group in groups for match in await matches.of_group(scope.tx, group.id)]
            return tables, rows

    def state(self):
        tables, rows = self.run(self._view())
        return tables, [(m.round, m.seats, m.kind, m.result, m.state) for m in rows]

    def some_match(self, pick, wanted):
        rows = [m for m in self.run(self._view())[1] if m.kind == "game" and m.state != "draft" and wanted(m)]
        return rows[pick % len(rows)] if rows else None

    def values(self, match, pick):
        first, rest = (len(match.seats), 0) if self.format == "vtes" else (1, 2)
        kind = Scores if self.format == "vtes" else Places
        return kind(
            {seat: first if n == pick % len(match.seats) else rest for n, seat in enumerate(match.seats)}
        )

    def actor_for(self, entrant):
        ((user_id,),) = self.sql(f"SELECT max(user_id) FROM members WHERE entrant_id = {entrant}")
        return player((user_id or 0) - 100)

    @initialize(size=st.sampled_from([8, 9, 12, 13]), options=st.sets(st.sampled_from(OPTIONS), max_size=3))
    def create(self, size, options):
        chosen = dict(sorted(options, key=str)) | EXTRAS.get(self.format, {}) | self.fixed
        if chosen.get("check_in") and "rounds" in FORMATS[self.format].settings.model_fields:
            chosen["check_in"] = "round"
        self.event = self.run(
            events.create(
                self.service, STAFF, events.NewEvent("Season", self.format, "2026-01-02 19:00", chosen)
            )
        )
        for number in range(size):
            self.join(number)
        self.time_passes(48)
        self.check_in(0)
        self.time_passes(1)
        if chosen.get("drafts"):
            self.attempt(rounds.next_round, STAFF)
        for _ in range(chosen.get("rounds", 0) if self.fixed else 0):
            self.check_in(0)
            self.time_passes(1)
            self.staff_settles_everything(size)

    @rule(number=st.integers(0, 15))
    def join(self, number):
        self.attempt(signup.join, player(number), player(number).name)

    @rule(number=st.integers(0, 15))
    def leave(self, number):
        self.attempt(signup.leave, player(number))

    @rule(absentee=st.integers(0, 15))
    def check_in(self, absentee):
        for number in (
            set(range(16)) - {absentee} if self.sql("SELECT 1 FROM events WHERE checking_in") else ()
        ):
            with suppress(Refusal):
                self.run(signup.check_in(self.request(player(number))))

    @rule(pick=PICK, outcome=PICK, answer=st.sampled_from([None, results.confirm, results.dispute]))
    def report(self, pick, outcome, answer):
        match = self.some_match(pick, lambda m: not m.result)
        if match and self.attempt(
            results.report, self.actor_for(match.seats[0]), match.id, self.values(match, outcome)
        ):
            self.acknowledged[match.id] = match.seats
            if answer:
                self.attempt(answer, self.actor_for(match.seats[1]), match.id, match.version + 1)

    @rule(outcome=PICK)
    def staff_settles_everything(self, outcome):
        for match in self.run(self._view())[1]:
            if match.state == "open":
                self.attempt(
                    results.set_result, STAFF, match.id, self.values(match, outcome + match.id), "Settled"
                )
        if self.fixed:
            self.run(tick(self.service))

    @rule(
        what=st.sampled_from(
            ["drop", "disqualify", "restore", "replace", "adjust", "correct", "void", "next", "postpone"]
        ),
        pick=PICK,
        regret=st.booleans(),
    )
    def staff_acts(self, what, pick, regret):
        before, name = self.state(), f"Player {pick % 13:02}"
        progress = self.run(self.request(STAFF).read(Scope.progress)).mark
        match = self.some_match(pick, lambda m: True)
        done = {
            "drop": lambda: self.attempt(players.remove, STAFF, name, "dropped", ""),
            "disqualify": lambda: self.attempt(players.remove, STAFF, name, "disqualified", ""),
            "restore": lambda: self.attempt(players.restore, STAFF, name),
            "replace": lambda: self.attempt(players.replace, STAFF, name, f"Sub {pick}", None),
            "adjust": lambda: self.attempt(players.adjust, STAFF, name, "1.5", "Why not"),
            "correct": lambda: (
                match and self.attempt(results.set_result, STAFF, match.id, self.values(match, pick // 7))
            ),
            "void": lambda: self.attempt(rounds.void, STAFF, progress),
            "next": lambda: self.attempt(rounds.next_round, STAFF, sure=True),
            "postpone": lambda: self.attempt(dates.postpone, STAFF, None),
        }[what]()
        if done and regret:
            preview = self.run(undo.preview(self.request(STAFF)))
            assert self.attempt(undo.undo, STAFF, preview.audit_id)
            assert self.state() == before

    @rule()
    def undo_later(self):
        with suppress(Refusal):
            self.attempt(undo.undo, STAFF, self.run(undo.preview(self.request(STAFF))).audit_id)

    @rule(hours=st.sampled_from([1, 24, 168, 168, 600]))
    def time_passes(self, hours):
        self.now += timedelta(hours=hours)
        self.run(tick(self.service))
        settled = self.dump()
        self.run(tick(self.service))
        assert self.dump() == settled
        assert not self.service.failed

    @rule()
    def restart(self):
        self.run(self.service.database.close())
        self.open()

    @invariant()
    def rounds_are_whole(self):
        rows = self.run(self._view())[1]
        seats = Counter((m.group_id, m.round, seat) for m in rows for seat in m.seats if m.kind != "absent")
        assert all(times == 1 for times in seats.values())
        states = {
            (group, number): state
            for group, number, state in self.sql("SELECT group_id, number, state FROM rounds")
        }
        members = set(self.sql("SELECT group_id, entrant_id FROM placements"))
        for match in rows:
            assert all((match.group_id, seat) in members for seat in match.seats)
            of_round = states.get((match.group_id, match.round), "to come")
            assert (match.state, of_round) in LAWFUL
            assert match.state != "open" or (match.kind == "game" and not match.result)
            assert match.state != "done" or match.kind != "game" or match.result

    @invariant()
    def each_group_is_in_the_phase_that_its_rounds_show(self):
        rounds = self.sql("SELECT group_id, number, state FROM rounds")
        for group, number, phase, wait in self.sql("SELECT id, round, phase, wait FROM groups"):
            own = {n: state for each, n, state in rounds if each == group}
            published = [n for n, state in own.items() if state != "draft"]
            if phase == "void":
                assert max(published, default=0) < number
            else:
                assert max(published, default=0) == number
                assert (phase == "playing") == ("open" in own.values())
            assert (wait == "draft") == ("draft" in own.values())
        keys = self.sql("SELECT group_id, key FROM matches")
        assert len(set(keys)) == len(keys)

    @invariant()
    def a_bracket_seats_the_winners(self):
        """And where matches open at once, no two winners are left waiting for each other."""
        at_once = self.sql(
            "SELECT 1 FROM events WHERE status = 'live' AND wait = '' AND json_extract(settings, '$.pace') = 'results'"
            " AND NOT json_extract(settings, '$.drafts')"
        )
        successor = dict(self.sql("SELECT id, replaced_by FROM entrants WHERE replaced_by"))

        def holder(entrant):
            return holder(successor[entrant]) if entrant in successor else entrant

        brackets = "SELECT groups.id, phase, rounds FROM groups JOIN stages ON number = stage WHERE format = 'knockout'"
        for group, phase, last in self.sql(brackets):
            own = {m.key: m for m in self.run(self._view())[1] if m.group_id == group and m.state != "draft"}
            winners = {
                key: {
                    holder(seat) for n, seat in enumerate(m.seats) if not m.result or m.result.places[n] == 1
                }
                for key, m in own.items()
                if m.state == "done"
            }
            for number in range(2, last + 1):
                for slot in range(1, 2 ** (last - number) + 1):
                    feeding = [winners.get(f"{number - 1}.{2 * slot - side}") for side in (0, 1)]
                    match = own.get(f"{number}.{slot}")
                    if None not in feeding and any(feeding) and (match or (at_once and phase != "void")):
                        assert match and set(map(holder, match.seats)) == set.union(*feeding)

    @invariant()
    def its_export_would_be_taken_back(self):
        check_archive(self.run(self.request(STAFF).read(whole.of)).archive)

    @invariant()
    def no_report_is_lost(self):
        for match in self.run(self._view())[1]:
            if self.acknowledged.get(match.id) == match.seats:
                assert match.reports
            else:
                self.acknowledged.pop(match.id, None)


@pytest.mark.parametrize(
    ("format", "fixed"),
    [*((name, {}) for name in FORMATS), *((name, AN_EVENING) for name in ("knockout", "swiss", "vtes"))],
    ids=lambda value: value if isinstance(value, str) else "evening" if value else "any",
)
def test_any_season_keeps_the_invariants(format, fixed, workers, logged_errors, request):
    with closing(asyncio.new_event_loop()) as loop:
        machine = type(
            "Machine", (Season,), {"format": format, "fixed": fixed, "workers": workers, "loop": loop}
        )
        examples = request.config.getoption("--seasons")
        run_state_machine_as_test(
            machine,
            settings=settings(
                max_examples=examples,
                stateful_step_count=30,
                deadline=None,
                derandomize=True,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
