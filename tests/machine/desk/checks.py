"""What holds at the desk, read with plain SQL."""

import json
import re
from collections import Counter

from bot.screens import answers as screens
from league.rooms import blueprint
from league.views import answers
from tests.machine.world import member, words


def secret(audience, user_id):
    return f"for-{audience}-of-{user_id}"


def has_answer_of(user_id, text):
    return bool(re.search(rf"-of-{user_id}(?![0-9])", text))


class DeskFacts:
    def __init__(self, world):
        read, self.facts = world.connection.execute, world.facts()
        self.questions = json.loads(read("SELECT questions FROM events").fetchone()[0])
        self.calls = dict(read("SELECT id, match_id FROM calls"))
        self.answers = {
            (who, key): text for who, key, text in read("SELECT entrant_id, question, text FROM answers")
        }
        self.begun = any(row.state != "draft" for row in self.facts.rounds.values())
        self.statuses = {row.id: row.status for row in self.facts.entrants.values()}
        self.seated = {seat for match in self.facts.matches.values() for seat in match.seats}


def nobody_gets_in_unapproved(before, now, *, by_staff):
    for entrant, status in now.statuses.items():
        unasked = before.statuses.get(entrant, "pending") == "pending" and status in ("active", "waiting")
        if unasked and now.facts.settings["approval"] and not by_staff:
            yield f"{entrant} is in without approval"
        if status == "pending" and entrant in now.seated:
            yield f"{entrant} is seated, and waits for approval"


def answers_stay_as_they_were(before, now, *, by_staff):
    """For whoever has been seated, while a stage is played."""
    playing = before.begun and any(group.phase != "finished" for group in before.facts.current)
    for (entrant, key), text in before.answers.items() if playing and not by_staff else ():
        if (
            entrant in before.seated
            and entrant in now.facts.users
            and now.answers.get((entrant, key)) != text
        ):
            yield f"{entrant} changed an answer after the start"


def posts_follow(now, world):
    shown = Counter((each.post.kind, each.post.subject) for each in world.channel.values())
    posted = {subject: n for (kind, subject), n in shown.items() if kind == "call"}
    if posted != dict.fromkeys(now.calls, 1):
        yield f"the calls {now.calls} have the posts {posted}"
    if now.calls and not now.facts.live:
        yield "a call outlives the event"
    pending = "pending" in now.statuses.values() and now.facts.live
    if shown["applicants", 0] > pending or (
        pending and not now.facts.event.stage and not shown["applicants", 0]
    ):
        yield f"{shown['applicants', 0]} posts tell of sign-ups, and pending is {pending}"
    log = [text for (text,) in world.connection.execute("SELECT text FROM audit")]
    if any(
        re.search(r"for-[a-z]+-of-[0-9]", text)
        for text in (*log, *(each.text for each in world.channel.values()))
    ):
        yield "an answer is in a post or in the log"


async def answers_keep_to_their_readers(now, world, dice):
    facts = now.facts
    if not facts.users:
        return
    entrant = dice.choice(list(facts.users))
    reader = member(facts.users[entrant])
    met = {facts.users.get(s) for m in facts.games if entrant in m.seats and not m.result for s in m.seats}
    shown = [words(await world.look(reader, "me", 0))]
    for other in dice.sample(list(facts.entrants), 3):
        screen = screens.of_player(await world.request(reader).read(answers.of_player, other))
        shown += [words(screen), repr(screen.files)]
    for audience, owner in re.findall(r"for-([a-z]+)-of-([0-9]+)", " ".join(shown)):
        if not (
            audience == "public"
            or int(owner) == reader.user_id
            or (audience == "opponents" and int(owner) in met)
        ):
            yield f"{reader.name} sees an answer of {owner} that is for {audience}"


async def rooms_and_roles_fit(facts, world):
    """What the reconciler would be asked to make."""
    wishes = (await world.request().read(blueprint.of)).wishes
    playing = {
        entrant: user for entrant, user in facts.users.items() if entrant in facts.active and facts.live
    }
    tables = {m.id: {playing[seat] for seat in m.seats if seat in playing} for m in facts.open}
    rooms = [each for each in wishes if each.row.kind == "room"]
    if {each.subject: set(each.users) for each in rooms} != {
        key: users for key, users in tables.items() if users
    }:
        yield f"the rooms {rooms} are not those of {tables}"
    if len({each.row.key for each in rooms}) < len(rooms):
        yield f"two matches share a room: {rooms}"
    holders = {each.row.kind: set(each.give) for each in wishes}
    if holders.get("players", set()) != set(playing.values()):
        yield f"the role goes to {holders.get('players')}, and {playing} play"
    if holders.get("champion") and facts.event.status != "finished" and "seasons" not in facts.settings:
        yield "there is a champion before the end"
