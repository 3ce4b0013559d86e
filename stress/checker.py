"""Holds the database and Discord's channels against the promise. Each function yields the breaches it finds."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from stress.records import Records, Row, query
from stress.standin.wire import Json

History = dict[int, dict[int, Json]]
Places = list[int]

_LIVE = ("report", "proposal", "choice", "news")

_UNRATED = """
SELECT id FROM matches JOIN rated_events USING (event_id) WHERE json_extract(result, '$.places') IN ('[1,2]', '[2,1]')
AND id NOT IN (SELECT match_id FROM rating_steps) AND list_id NOT IN (SELECT list_id FROM rating_backlog)
"""


@dataclass
class Ledger:
    """What users were told."""

    entries: set[tuple[int, int]] = field(default_factory=set)
    """Event and user."""
    reports: dict[tuple[int, int], Places] = field(default_factory=dict)
    """By match and entrant."""
    results: dict[int, list[Places]] = field(default_factory=dict)
    """A match's result, and any correction that was asked for but not answered."""
    untouched: set[int] = field(default_factory=set)
    """Events in which staff never rearranges or voids a round, and nobody is away."""
    draws: dict[tuple[int, int], list[int]] = field(default_factory=dict)
    """Their rounds as last seen, by group and number: the round's id, and then its seats or matches."""
    direct: set[str] = field(default_factory=set)
    """The keys of the direct messages that were seen recorded as sent. Their rows may be pruned."""


def check(path: Path, history: History, ledger: Ledger, *, settled: bool) -> Iterator[str]:
    """With `settled`, the bot has had its time to deliver everything."""
    try:
        yield from _sound(path)
        records = Records(path)
    except sqlite3.DatabaseError as error:
        yield f"The database cannot be read: {error}"
        return
    yield from _acknowledged(records, ledger)
    yield from _whole_rounds(records, ledger)
    for row in query(path, _UNRATED) if records["matches"] else ():
        yield f"Match {row['id']} was played, and is neither rated nor waits for a replay"
    for group in records["groups"]:
        if group["event_id"] in ledger.untouched and _opens_one_by_one(records, group):
            yield from _whole_bracket(records, group)
    yield from _posted_once(records, history, ledger, settled)


def _sound(path: Path) -> Iterator[str]:
    if (verdict := query(path, "PRAGMA integrity_check")[0]["integrity_check"]) != "ok":
        yield f"The database is damaged: {verdict}"
    for row in query(path, "PRAGMA foreign_key_check"):
        yield f"A row of {row['table']} has no parent"


def _acknowledged(records: Records, ledger: Ledger) -> Iterator[str]:
    matches = records.by_id("matches")
    entered = {(row["event_id"], row["user_id"]) for row in records["members"] if row["left_at"] is None}
    for event, user in ledger.entries - entered:
        yield f"The acknowledged entry of user {user} in event {event} is lost"
    for (match, entrant), places in ledger.reports.items():
        kept = matches.get(match, {}).get("reports", ())
        if not any(each["by"] == entrant and each["result"]["places"] == places for each in kept):
            yield f"The acknowledged report of match {match} by entrant {entrant} is lost"
    for match, allowed in ledger.results.items():
        if (matches.get(match, {}).get("result") or {}).get("places") not in allowed:
            yield f"The acknowledged result of match {match} is lost"
    live = Counter(
        post["subject"]
        for post in records["posts"]
        if post["kind"] in _LIVE and not post["removed"] and post["problem"] != "retired"
    )
    for row in (row for row in matches.values() if row["event_id"] in ledger.untouched):
        if row["reports"] and not row["result"] and not live[row["id"]]:
            yield f"Match {row['id']} is reported, and no post says so"
        if live[row["id"]] > (not row["result"]):
            yield f"Match {row['id']} has {live[row['id']]} live posts"


def _whole_rounds(records: Records, ledger: Ledger) -> Iterator[str]:
    drawn: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for match in records["matches"]:
        drawn[match["group_id"], match["round"]].append(match)
    rounds = {(row["group_id"], row["number"]): row for row in records["rounds"]}
    announced = Counter(
        (post["subject"], post["part"]) for post in records["posts"] if post["kind"] == "round"
    )
    for key, own in drawn.items():
        if key not in rounds and any(match["state"] not in ("fixture", "done") for match in own):
            yield f"Round {key} is half drawn: it has matches, and does not exist"
    for key in ledger.draws.keys() - rounds.keys():
        yield f"Round {key} has vanished"
    for key, row in rounds.items():
        seats = [seat for match in drawn[key] for seat in match["seats"]]
        if records.by_id("groups")[key[0]]["format"] == "ladder":
            busy = [seat for match in drawn[key] if match["state"] == "open" for seat in match["seats"]]
            if len(busy) != len(set(busy)):
                yield f"Somebody has two matches on a ladder: {busy}"
            continue
        if not seats or len(seats) != len(set(seats)):
            yield f"Round {key} seats nobody, or somebody twice: {seats}"
        if row["state"] == "draft":
            continue
        states = {match["state"] for match in drawn[key]}
        if states - ({"done"} if row["state"] == "closed" else {"done", "open"}):
            yield f"Round {key} is {row['state']}, with matches that are {sorted(states)}"
        if not announced[row["id"], 0]:
            yield f"Round {key} is {row['state']}, and no post announces it"
        if row["event_id"] in ledger.untouched:
            # Such a round gains matches, and a correction reseats one. `_whole_bracket` checks its seats.
            grows = row["number"] > 1 and _opens_one_by_one(records, records.by_id("groups")[key[0]])
            now = [row["id"], *(sorted(match["id"] for match in drawn[key]) if grows else seats)]
            seen = ledger.draws.get(key, now)
            if seen != (now[: len(seen)] if grows else now):
                yield f"Round {key} was drawn twice"
            else:
                ledger.draws[key] = now
            if missing := _due_to_play(records, row) - set(seats):
                yield f"Round {key} leaves out entrants {sorted(missing)}"
    for group in records["groups"]:
        numbers = sorted(n for (g, n), row in rounds.items() if g == group["id"] and row["state"] != "draft")
        # A group keeps the number of a round that was voided.
        if numbers != list(range(1, group["round"] + (group["phase"] != "void"))):
            yield f"Group {group['id']} is in round {group['round']}, and has rounds {numbers}"


def _due_to_play(records: Records, row: Row) -> set[int]:
    group, entrants = records.by_id("groups")[row["group_id"]], records.by_id("entrants")
    placed = (entrants[p["entrant_id"]] for p in records["placements"] if p["group_id"] == group["id"])
    return {
        each["id"]
        for each in placed
        if each["status"] == "active"
        and (each["joined_stage"], each["joined_round"]) < (group["stage"], row["number"])
        and group["format"] != "double-elimination"
        and (group["format"] != "knockout" or row["number"] == 1)
    }


def _settings(records: Records, group: Row) -> Json:
    settings: Json = json.loads(records.by_id("events").get(group["event_id"], {}).get("settings", "{}"))
    return settings


def _opens_one_by_one(records: Records, group: Row) -> bool:
    settings = _settings(records, group)
    return group["format"] == "knockout" and settings.get("pace") == "results" and not settings.get("drafts")


def _whole_bracket(records: Records, group: Row) -> Iterator[str]:
    """A match exists once, from the very commit that makes its players known, and they are told of it once."""
    own = [match for match in records["matches"] if match["group_id"] == group["id"]]
    ranked = {
        match["key"]: [seat for _, seat in sorted(zip(places, match["seats"], strict=True))]
        for match in own
        if (places := [1] if match["kind"] == "bye" else (match["result"] or {}).get("places"))
    }
    rounds, due = sum(match["round"] == 1 for match in own).bit_length(), {}
    for number in range(2, rounds + 1):
        for position in range(1, 2 ** (rounds - number) + 1):
            first, second = (ranked.get(f"{number - 1}.{2 * position - side}") for side in (1, 0))
            if first and second:
                due[f"{number}.{position}"] = [sorted((first[0], second[0]))]
                if number == rounds and _settings(records, group).get("third_place"):
                    due[f"{number}.2"] = [sorted(first[1:] + second[1:])]
    for key in sorted(due.keys() | {match["key"] for match in own if match["round"] > 1}):
        if (stored := [sorted(match["seats"]) for match in own if match["key"] == key]) != due.get(key):
            yield f"Match {key} of group {group['id']} is due to {due.get(key)}, and is opened for {stored}"
    for match in own:
        calls, changes = announcements(records, match)
        for seat in match["seats"] if match["kind"] == "game" else ():
            times = sum(seat in post["mentions"] for post in calls)
            if times > 1 or not (times or any(seat in post["mentions"] for post in changes)):
                yield f"Match {match['id']} is announced to entrant {seat} {times} times"


def announcements(records: Records, match: Row) -> tuple[list[Row], list[Row]]:
    """The posts that can call players to a match as it opens, and those that tell of a change of its players."""
    place = match["group_id"], match["round"]
    rounds = [row["id"] for row in records["rounds"] if (row["group_id"], row["number"]) == place]
    own = [post for post in records["posts"] if post["subject"] == match["id"]]
    return (
        [post for post in records["posts"] if post["kind"] == "round" and post["subject"] in rounds]
        + [post for post in own if post["kind"] == "news" and "is ready" in post["text"]],
        [post for post in own if post["kind"] == "news" and "has changed" in post["text"]],
    )


def _posted_once(records: Records, history: History, ledger: Ledger, settled: bool) -> Iterator[str]:
    found: dict[str, list[int]] = defaultdict(list)
    for messages in history.values():
        for message_id, message in messages.items():
            found[message.get("nonce") or "the notice of a pin"].append(message_id)
    for post in records["posts"]:
        name, copies = f"The {post['kind']} post {post['id']}", found.pop(post["key"], [])
        if post["kind"] == "dm" and post["message_id"]:
            ledger.direct.add(post["key"])
        if len(copies) > 1:
            yield f"{name} is repeated: Discord has it {len(copies)} times"
        elif post["message_id"] and copies != [post["message_id"]] and (copies or _needed(records, post)):
            yield f"{name} is lost: it is recorded as a message that Discord does not have"
        elif settled and post["removed"] and copies and post["problem"] in ("", "retired"):
            yield f"{name} was removed, and Discord still has it"
        elif (
            settled and not post["problem"] and not post["message_id"] and (copies or _needed(records, post))
        ):
            yield f"{name} is lost: it was never {'recorded' if copies else 'sent'}"
    if settled:
        for stray, copies in found.items():
            if stray not in ledger.direct or len(copies) > 1:
                yield f"Discord has a message ({stray}) of which the database knows nothing"


def _needed(records: Records, post: Row) -> bool:
    """A post may be dropped if its subject was taken back, and threads and direct messages are a courtesy."""
    subjects = {"round": "rounds", "report": "matches", "proposal": "matches", "choice": "matches"}
    if post["undone"] or post["removed"] or post["kind"] in ("thread", "match", "dm", "lapsed"):
        return False
    return post["kind"] not in subjects or post["subject"] in records.by_id(subjects[post["kind"]])
