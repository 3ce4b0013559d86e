"""A knockout whose matches open one by one. The checker holds its bracket against the results."""

from itertools import count

from stress import checker
from stress.play import DAY, Event, add_server
from stress.process.options import Kills
from stress.records import Row
from stress.trial import Trial, expect

_OPENING = (
    r"^(results\.(confirm|set_result)|advance\.\w+): .*(INTO (matches|rounds|posts)|UPDATE rounds|COMMIT)$"
    r"| (news|round): (before|after) POST"
)


def _notified(event: Event, match: Row) -> None:
    calls, changes = checker.announcements(event.trial.records(), match)
    for seat in match["seats"]:
        words, user = event.trial.discord.sent, event.player(seat).id
        sent = [words.get(post["key"], "") for post in calls + changes if seat in post["mentions"]]
        expect(
            any(f"<@{user}>" in each for each in sent),
            f"No message calls user {user} to match {match['key']}",
        )


async def _decide(event: Event, match: Row, turn: int) -> None:
    """In turn: a confirmed report, staff's word, silence, and a confirmed report that staff then overturns."""
    places, way = event.trial.dice.choice(([1, 2], [2, 1])), turn % 4
    if way == 1:
        await event.set_result(match, places)
        return
    await event.report(match, 0, places)
    if way == 2:
        event.trial.discord.clock.skip(2 * DAY)
        await event.trial.until(lambda: event.trial.row("matches", match["id"])["result"], "silence confirms")
        event.trial.ledger.results[match["id"]] = [places]
        return
    await event.answer(match, "confirm")
    if way == 3:
        await event.set_result(match, places[::-1])


async def match_by_match(trial: Trial, players: int = 11, only: str = _OPENING) -> None:
    """With byes and a match for third place. Every result dies anew at each point of opening what follows."""
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 100 + players), format="knockout", pace="results")
    await event.order("event settings", setting="third_place", value="yes")
    trial.ledger.untouched.add(event.id)
    trial.killing = Kills(only=only)
    await trial.restart()
    await event.next_round()
    most = 0
    for turn in count():
        if not (waiting := event.matches()):
            break
        most = max(most, len({match["round"] for match in waiting}))
        for match in waiting:
            _notified(event, match)
        trial.killing = Kills(only=only)
        await trial.restart()
        # The latest round first, so that one side of the bracket runs ahead of the other.
        await _decide(event, max(waiting, key=lambda match: match["round"]), turn)
        await trial.settle()
        trial.figures["knockout matches opened one by one"] += 1
    expect(most > 1, "No two rounds were ever open at once")
    played = len(event.matches("done"))
    expect(played == players, f"{players} players had {played} matches, with the one for third place")
    trial.discord.clock.skip(DAY)
    await trial.settle()
    expect(event.row["status"] == "finished", "The knockout never finished")
