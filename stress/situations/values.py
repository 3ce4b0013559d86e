"""The usual value of each option and argument, for a match of an event."""

from datetime import date
from typing import Any

from bot.screens.staff import HOLIDAY_KEY
from engine.text import digest
from stress.play import DAY, Event, in_days, picks
from stress.probes import Situation
from stress.records import Row
from stress.standin.wire import Channel, Option, Role, User

PLAYERS = range(770_001, 770_010)
MEMBERS = range(770_001, 770_016)
NEWCOMER = 880_001


def situation(event: Event, match: Row | None = None, seat: int = 1, player: int = 0) -> Situation:
    trial, row, entrants = event.trial, event.row, event.entrants()
    match = trial.row("matches", match["id"]) if match else {"id": 0, "seats": entrants[:2], "version": 0}
    places = [int(index > 0) + 1 for index in range(len(match["seats"]))]
    scores = {str(entrant): str(place) for entrant, place in zip(match["seats"], places, strict=True)}
    progress, moment = f"{row['stage']}.{row['round']}", int(trial.discord.clock.time()) + 2 * DAY

    holidays = [[date.fromisoformat(each).toordinal() for each in days] for days in row["breaks"]]

    def latest(table: str, condition: str = "1") -> Any:
        sql = f"SELECT ifnull(max(id), 0) AS id FROM {table} WHERE event_id = ? AND {condition}"
        return trial.rows(sql, event.id)[0]["id"]

    options: dict[str, Option] = {
        "name": "Another name",
        "format": "feeder",
        "setting": "no_show_limit",
        "value": "5",
        "role": Role(event.server.role),
        "channel": Channel(event.server.channels[-1]),
        "member": User(NEWCOMER),
        "rating": 1500,
        "first_day": in_days(trial, 20, "%Y-%m-%d"),
        "last_day": in_days(trial, 25, "%Y-%m-%d"),
        "until": in_days(trial, 9),
    }
    values = {
        **options,
        "event": event.id,
        "like": event.id,
        "guild": event.server.id,
        "match": match["id"],
        "version": match["version"],
        "values": picks(match, places),
        "player": match["seats"][0],
        "other": entrants[-1],
        "/player restore player": entrants[-1],
        "group": latest("groups"),
        "league": latest("groups"),
        "round_id": latest("rounds"),
        "posted": latest("rounds"),
        "entry": latest("audit", "changes IS NOT NULL"),
        "dead-end number": row["round"] + 1,
        "seen": progress,
        "sure": progress,
        "forget sure": 1,
        "page": 0,
        "draft": 0,
        "option": 0,
        "seconds": moment,
        "accept seconds": match.get("proposed_at") or moment,
        "asked": "places",
        "result asked": 1,
        "mark": "",
        "shown": "",
        "stage": 0,
        "entrant": entrants[-1],
        "user": NEWCOMER,
        "no-holiday menu": [str(first * HOLIDAY_KEY + last) for first, last in holidays],
        "scores form": scores,
        "set-scores form": scores,
        "when form": {"when": in_days(trial, 3), "zone": "UTC"},
        "paste form": {"list": "Ann\nBob"},
        "which menu": [str(match["id"])],
        "away menu": [str(row["round"] + 1)],
        "leave asked": 1,
        "winner": match["seats"][0],
        "won mark": digest(sorted(match["seats"])),
        "set-won mark": digest(sorted(match["seats"])),
        "why-of entrant": match["seats"][0],
        "why-of menu": [str(match["id"])],
        "create role": 0,
        "create-form role": 0,
        "with_options": 0,
        "create form": {"name": "By form", "kind": "feeder", "timing": "staff"},
        "setting name": "no_show_limit",
        "set-setting name": "no_show_limit",
        "choice": "5",
        "a": match["seats"][0],
        "for_a": 2,
        "b": match["seats"][1],
        "drawn": 0,
        "reset match": (settled := latest("matches", "result IS NOT NULL")),
        "/result reset match": settled,
        **dict.fromkeys(("/team team", "/join team", "/player add team", "invite", "stand_in", "instead_of")),
        "team": 0,
        "file_for": 0,
    }
    return Situation(event, match, event.player(player or match["seats"][seat]), values)
