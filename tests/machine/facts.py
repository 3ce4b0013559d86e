"""The stored facts of one event, read with plain SQL and none of the bot's own code."""

import json
from fractions import Fraction
from functools import lru_cache
from types import SimpleNamespace

_JSON = {
    "seats",
    "result",
    "reports",
    "settings",
    "away",
    "breaks",
    "mentions",
    "qualifiers",
    "here",
    "teams",
    "so_far",
    "line_up",
    "penalties",
}
BRACKETS = ("knockout", "double-elimination")
ELIMINATING = (*BRACKETS, "vtes-final", "pods-cut")
_COLUMNS = {
    "events": "id, name, status, stage, settings, next_at, wake_at, breaks, checking_in, wait, request",
    "entrants": "id, name, status, replaced_by, away, checked_in, rating, division, seed, role, team_id, captain,"
    " position, short",
    "members": "id, entrant_id, user_id",
    "invitations": "id, team_id, person_id, kind, regular_id, stage, round, accepted",
    "stages": "id, number, rounds",
    "groups": "id, stage, format, division, round, phase, wait",
    "placements": "id, group_id, entrant_id, adjustment, penalties, ended_as",
    "rounds": "id, group_id, number, state",
    "matches": "id, group_id, round, number, key, kind, seats, state, result, reports, disputed_by, version, choosing,"
    " deadline, agreed_at, proposed_at, confirm_at, walkover, set_aside, timer_at, conceded,"
    " here, show_up_at, parent_id, board, teams, so_far, line_up, settled_at, by_policy",
}
_parse = lru_cache(maxsize=4096)(json.loads)


@lru_cache(maxsize=4096)
def _row(table, values):
    names = [name.strip() for name in _COLUMNS[table].split(",")]
    return SimpleNamespace(
        **{name: _parse(v) if name in _JSON and v else v for name, v in zip(names, values, strict=True)}
    )


class Facts:
    def __init__(self, connection):
        self.raw = {
            table: connection.execute(f"SELECT {columns} FROM {table} ORDER BY id").fetchall()
            for table, columns in _COLUMNS.items()
        }
        for table, rows in self.raw.items():
            setattr(self, table, {values[0]: _row(table, values) for values in rows})
        (self.event,) = self.events.values()
        self.settings, self.live = self.event.settings, self.event.status == "live"
        self.dated = self.settings["pace"] == "dates"
        self.users = {row.entrant_id: row.user_id for row in self.members.values()}
        self.active = {row.id for row in self.entrants.values() if row.status == "active"}
        self.games = [m for m in self.matches.values() if m.kind == "game" and m.state != "draft"]
        self.open = [match for match in self.games if match.state == "open"]
        self.current = [group for group in self.groups.values() if group.stage == self.event.stage]
        self.round_states = {(row.group_id, row.number): row.state for row in self.rounds.values()}
        self.at_once = (
            any(group.format in ELIMINATING for group in self.current)
            and self.settings["pace"] == "results"
            and not self.settings["drafts"]
        )

    def of_group(self, group):
        own = (m for m in self.matches.values() if m.group_id == group.id and m.state != "draft")
        return sorted(own, key=lambda match: match.round)

    def placed(self, group):
        return [row for row in self.placements.values() if row.group_id == group.id]

    def worth(self, setting):
        return exact(self.settings[setting])

    def holder(self, entrant, group):
        """Who has this entrant's place now."""
        inside = {row.entrant_id for row in self.placed(group)}
        while self.entrants[entrant].replaced_by in inside:
            entrant = self.entrants[entrant].replaced_by
        return entrant

    def essence(self):
        """What an undo has to bring back."""
        event = self.event
        return {
            "event": (event.name, event.status, event.stage, event.settings, event.breaks, event.checking_in),
            "date": self.dated and event.next_at,
            "matches": [
                (
                    m.id,
                    m.seats,
                    m.kind,
                    m.state,
                    m.result,
                    m.reports,
                    m.agreed_at,
                    m.set_aside,
                    m.conceded,
                    self.dated and m.deadline,
                )
                for m in self.matches.values()
            ],
            **{
                table: self.raw[table]
                for table in ("entrants", "members", "stages", "placements", "rounds", "invitations")
            },
        }


def exact(value):
    return Fraction(str(value).replace("½", ".5"))


def was_played(match):
    return bool(match.result) and sum(map(bool, match.result["places"])) > 1


def places(match):
    return dict(zip(match.seats, match.result["places"], strict=True))
