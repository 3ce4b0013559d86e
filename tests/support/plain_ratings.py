"""A fresh replay of every result, with plain SQL, openskill itself and none of the bot's own code."""

import json
from collections import defaultdict
from itertools import chain

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


def figure(mean, deviation):
    return round(1500 + 25 * ((mean - deviation) - (25 - 25 / 3)))


def list_key(format, seed, settings):
    return json.loads(settings).get("game", "").casefold() or (f"⟦{seed}⟧" if format == "ladder" else "")


def people(connection):
    rows = connection.execute(
        "SELECT entrants.id, user_id, same_as, name FROM entrants LEFT JOIN members ON entrant_id = entrants.id"
    )
    return {
        key: user or (("gone", same_as) if same_as else name.lower()) for key, user, same_as, name in rows
    }


def replayed(connection):
    """For each server and game, each person's mean and deviation."""
    who, lists = people(connection), defaultdict(dict)
    with_boards = {row[0] for row in connection.execute("SELECT parent_id FROM matches")}
    for key, seats, result, line_up, by_policy, guild, *event in connection.execute(
        "SELECT matches.id, seats, result, line_up, by_policy, guild_id, format, seed, settings FROM matches"
        " JOIN events ON events.id = event_id WHERE settled_at IS NOT NULL ORDER BY settled_at, matches.id"
    ):
        teams = {side[0]: side[1:] for side in json.loads(line_up or "[]")}
        sides = [
            ([who[each] for each in teams.get(seat, [seat])], place)
            for seat, place in zip(json.loads(seats), json.loads(result)["places"], strict=True)
            if place and teams.get(seat, [seat])
        ]
        everybody = [each for side, _ in sides for each in side]
        counts = (
            len(sides) > 1
            and not by_policy
            and key not in with_boards
            and len({*everybody}) == len(everybody)
        )
        if counts and (game := list_key(*event)):
            own = lists[guild, game]
            before = [[_MODEL.rating(*own.get(each, ())) for each in side] for side, _ in sides]
            after = _MODEL.rate(before, ranks=[place for _, place in sides])
            own |= {each: (r.mu, r.sigma) for each, r in zip(everybody, chain(*after), strict=True)}
    return dict(lists)


def stored(connection):
    """The same, as the bot has it."""
    who, lists, latest = people(connection), defaultdict(dict), {}
    for list_id, person, guild, game, entrant, mean, deviation in connection.execute(
        "SELECT list_id, person, guild_id, game, entrant_id, mean, deviation FROM rating_steps"
        " JOIN rating_lists ON id = list_id ORDER BY at, match_id"
    ):
        lists[guild, game][who.get(entrant)] = mean, deviation
        latest[list_id, person] = figure(mean, deviation)
    listed = {
        (list_id, person): shown for list_id, person, shown in connection.execute("SELECT * FROM ratings")
    }
    assert listed == latest, "the list is not that of the latest steps"
    return dict(lists)


def breaches(connection):
    due, found = replayed(connection), stored(connection)
    return [] if due == found else [f"the ratings are {found}, and a fresh replay gives {due}"]
