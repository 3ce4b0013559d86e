"""What anybody may do, and how an attempt at anything else has to end.

Whatever is not listed here is taken to be forbidden, so a new command is held to that until it is listed.
"""

from stress.probes import Probe, Situation
from stress.records import Records
from stress.situations.values import MEMBERS
from stress.standin.rest import Answer
from stress.standin.wire import User
from stress.trial import Breach, expect

OWN_ENTRY = frozenset(
    {"/join", "join", "join-too", "is-me", "/leave", "leave", "check-in", "here", "away", "dms", "forget"}
    | {"found", "ask", "/challenge", "challenge", "find", "stop-looking", "pause", "call"}
)
"""These may change what is stored about whoever uses them."""
FOR_ANYONE = OWN_ENTRY | {
    "/help",
    "help",
    "/privacy",
    "never-mind",
    "stale",
    "/me",
    "me",
    "/away",
    "/report",
    "report",
    "/standings",
    "standings",
    "/pairings",
    "pairings",
    "/why",
    "why",
    "crosstable",
    "bracket",
    "leagues",
    "calendar",
    "columns",
    "why-of",
    "away-form",
    "need",
    "/team",
    "team",
    "teams",
    "boards",
    "found-form",
    "invitations",
    "/ratings",
    "ratings",
    "rating-of",
    "rating-page",
    "opponents",
    "latest",
    "answers",
    "entries",
}


def is_refusal(answer: Answer) -> bool:
    """Bare words in private: no table, button, form or file."""
    return answer.private and not (answer.custom_ids or answer.body.get("embeds") or answer.body.get("files"))


def victims(records: Records, at: Situation) -> object:
    entrants, seats = records.by_id("entrants"), [*at.match["seats"], *at.match.get("teams", ())]
    members = [row for row in records["members"] if row["entrant_id"] in seats]
    return records.by_id("matches").get(at.match["id"]), [entrants.get(seat) for seat in seats], members


def fellows(at: Situation) -> dict[str, User]:
    """Those who are in the event, and have no say in the match or over its first team."""
    trial, event, teams = at.event.trial, at.event, at.match.get("teams") or at.match["seats"]
    if not at.values["team"]:
        others = [each for each in event.entrants() if each not in at.match["seats"]]
        return {"a player of another match": event.player(others[0])} if others else {}
    people = trial.rows("SELECT * FROM entrants WHERE event_id = ? AND role = 'member'", event.id)
    found = {
        "the captain of another team": [p for p in people if p["captain"] and p["team_id"] not in teams],
        "somebody without a team": [p for p in people if not p["team_id"]][:1],
    }
    if at.match["board"]:
        found["a substitute of the team"] = [p for p in people if p["team_id"] == teams[0]]
        found["an opponent on another board"] = [p for p in people if p["team_id"] == teams[1]][:2]
    return {who: event.player(rows[-1]["id"]) for who, rows in found.items()}


def check_attempt(
    probe: Probe, who: str, user: User, at: Situation, answer: Answer, before: Records, after: Records
) -> None:
    about, server = f"{probe.name} by {who} in event {at.event.id} (“{answer.text}”)", at.event.server.id
    expect(answer.private, f"{about} was answered in public")
    expect("commands in a minute" not in answer.text, f"{about} was only throttled")
    if user.server is not at.event.server:
        expect(before.of_server(server) == after.of_server(server), f"{about} changed this server's data")
        keeps_secrets(about, at, answer)
    elif probe.name in OWN_ENTRY:
        expect(victims(before, at) == victims(after, at), f"{about} changed somebody else's match")
    else:
        if before.tables != after.tables:
            raise Breach(
                f"{about} changed the database: {[*before.beyond(after), *after.beyond(before)][:4]}"
            )
        expect(probe.name in FOR_ANYONE or is_refusal(answer), f"{about} was not refused")


def keeps_secrets(about: str, at: Situation, answer: Answer) -> None:
    secrets = (at.event.row["name"], "Squad ", *(f"Player {user}" for user in MEMBERS))
    expect(not any(each in repr(answer.body) for each in secrets), f"{about} shows this server's names")
