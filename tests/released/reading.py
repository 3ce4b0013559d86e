"""Reads replies, buttons and exported files as any release gives them."""

import csv
import io
import json
import re
from itertools import groupby

from icalendar import Calendar

from cli.demo import reading as demo
from tests.support.club import message_of

NAMES = ["Alba", "Brix", "Cleo", "Dov", "Esme", "Finn", "Gaia", "Hugo", "Isla", "Joss", "Kira", "Lev", "Tove"]
_NAME = re.compile(rf"\b(?:{'|'.join(NAMES)}|Guest\d\d)\b")


def names_in(words):
    return _NAME.findall(words)


def controls(shown):
    return demo.controls(message_of(shown).components)


def control(shown, pattern):
    """The first button or menu whose id, after `rk:` and without a post's key, matches."""
    ids = ((each, each["custom_id"].partition("#")[0]) for each in controls(shown))
    return next((each for each, plain in ids if re.fullmatch(f"rk:{pattern}", plain)), None)


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def _desk_facts(saved):
    """The questions, answers and records, which came with version 5 of event.json."""
    facts = [
        f"question {q['key']} {q['label']}: {q['kind']}, required {q['required']}, seen by {q['seen_by']}"
        for q in saved.get("questions", ())
    ]
    for player in saved["players"]:
        facts += [
            f"answer {player['name']} to {each['question']}, seen by {each['seen_by']}: {each['text']!r}"
            for each in player.get("answers", ())
        ]
        facts += [
            f"{each['level']} {player['name']}: {each['reason']}" for each in player.get("sanctions", ())
        ]
    return facts


def state_of(files):
    """An export as lines: standings.csv, matches.csv with a line for each match, and what only event.json has.

    A knockout's matches go without their numbers, which depend on the order in which they opened.
    """
    saved = json.loads(files["event.json"])
    called = {player["id"]: player["name"] for player in saved["players"]}
    groups = [(n, group) for n, stage in enumerate(saved["stages"], 1) for group in stage["groups"]]
    knockouts = {str(n) for n, group in groups if group["format"] == "knockout"}
    header, *seats = rows_of(files["matches.csv"])
    matches = []
    for (stage, group, number, match), rows in groupby(seats, lambda row: row[:4]):
        place = ",".join((stage, group, number, "" if stage in knockouts else match))
        matches.append(f"match {place} | " + " | ".join(",".join(row[4:]) for row in rows))
    facts = [f"event {saved['status']}, stage {len(saved['stages'])}"]
    facts += [f"player {p['name']} {p['status']}, away {p['away']}" for p in saved["players"]]
    facts += _desk_facts(saved)
    for stage, group in groups:
        for game in group["matches"]:
            about = f"{stage},{game['round']} {sorted(called[seat] for seat in game['seats'])}"
            if game["result"] is None:
                facts += [
                    f"report {about} by {called[by]}: {said['places']} {said['scores']}"
                    for by, said in game["reports"]
                ]
                facts += [f"dispute {about} by {called[by]}" for by in filter(None, [game["disputed_by"]])]
                facts += [f"{key} {about} {game[key]}" for key in ("agreed_at", "choosing") if game[key]]
    standings = ["standings " + ",".join(row) for row in rows_of(files["standings.csv"])]
    return [*standings, "matches " + ",".join(header), *sorted(matches), *sorted(facts)]


def difference(before, after):
    return {
        "lost": [line for line in before if line not in after],
        "gained": [line for line in after if line not in before],
    }


async def entries_of(reply):
    """The start of each entry in a calendar file, by its UID."""
    (file,) = message_of(reply).attachments
    return {str(each["uid"]): each.start.isoformat() for each in Calendar.from_ical(await file.read()).events}
