"""What has to hold on a ladder after any step, from the stored facts alone."""

import re
from collections import Counter

from tests.support import plain_ratings

HOUR, DAY = 3600, 86400


def rows(world, sql, *parameters):
    return world.connection.execute(sql, parameters).fetchall()


def _matches(facts):
    return [match for match in facts.matches.values() if not match.board]


def _played(facts):
    return [m for m in _matches(facts) if m.result and all(m.result["places"]) and not m.by_policy]


def one_match_each(world, facts):
    matches = _matches(facts)
    busy = Counter(seat for match in matches if match.state == "open" for seat in match.seats)
    yield from (f"{seat} has {n} open matches" for seat, n in busy.items() if n > 1)
    if len({match.key for match in matches}) < len(matches):
        yield "two matches have one key"
    asked = rows(world, "SELECT by_id, to_id, ends_at FROM challenges WHERE state = 'open'")
    for *parties, ends_at in asked:
        able = all(
            each not in busy and facts.entrants[each].status == "active" for each in filter(None, parties)
        )
        if not (able and facts.live and ends_at > world.now.timestamp()):
            yield f"the challenge {parties} cannot be played"
    twice = Counter((by, bool(to)) for by, to, _ in asked)
    yield from (f"{by} is waiting twice" for (by, _), n in twice.items() if n > 1)


def nobody_is_pestered(world, earlier):
    """`earlier` holds every challenge that has been seen, by its id."""
    for key, by, to, state, made_at, ends_at in rows(
        world, "SELECT id, by_id, to_id, state, made_at, ends_at FROM challenges WHERE to_id ORDER BY id"
    ):
        last = next((each for each in reversed(earlier.values()) if each[:2] == (by, to)), None)
        if (
            key not in earlier
            and last
            and last[2] in ("declined", "lapsed", "withdrawn")
            and made_at < last[3] + DAY
        ):
            yield f"{by} asked {to} again within a day"
        earlier[key] = by, to, state, ends_at


def nobody_farms(world, before, facts):
    now, most = world.now.timestamp(), facts.settings["daily_limit"]
    for match in facts.matches.values():
        if match.id not in before.matches and not match.board:
            played = [each.settled_at for each in _played(facts) if set(each.seats) == set(match.seats)]
            if (
                sum(at > now - DAY for at in played) >= most
                or sum(at > now - 7 * DAY for at in played) >= 2 * most
            ):
                yield f"{match.seats} play once too often"


def nothing_waits_for_ever(world, facts):
    now = world.now.timestamp()
    for key, deadline, confirm_at, disputed, reports in rows(
        world,
        "SELECT id, deadline, confirm_at, disputed_by, reports != '[]' FROM matches WHERE state = 'open'"
        " AND id NOT IN (SELECT parent_id FROM matches WHERE parent_id)",
    ):
        held = facts.settings["unreported"] == "hold" or disputed
        if facts.live and not held and not (confirm_at if reports else deadline) > now:
            yield f"match {key} is overdue"


def board_is_true(world, facts, shown):
    """For players alone: whoever has played lately in this season, by the figure of a fresh replay."""
    if not facts.live or not facts.event.stage or facts.settings["team_size"]:
        return
    since, season = world.now.timestamp() - facts.settings["inactive_days"] * DAY, max(facts.groups)
    lately = {
        seat for m in _played(facts) if m.settled_at > since and m.group_id == season for seat in m.seats
    }
    skills = plain_ratings.replayed(world.connection)
    who, own = plain_ratings.people(world.connection), next(iter(skills.values()), {})
    due = {
        each: plain_ratings.figure(*own[who[each]])
        for each in lately
        if facts.entrants[each].status == "active"
    }
    found = {int(each): int(n) for each, n in re.findall(r"^\d+\. ⟦(\d+)⟧ · ⟦b⟧(\d+)", shown, re.M)}
    if found != due or list(found.values()) != sorted(due.values(), reverse=True):
        yield f"the board has {found} for {due}"


def channel_is_quiet(world, facts):
    now = world.now.timestamp()
    for each in world.channel.values():
        post = each.post
        passing = post.kind in ("notice", "rated", "ruling") and post.passing
        if passing and facts.live and facts.event.stage and post.tried_at.timestamp() < now - HOUR:
            yield f"“{each.text}” is still up"
        if re.search(r"\b[Rr]ounds? \d", each.text):
            yield f"“{each.text}” speaks of a round"
    posted = {each.post.subject for each in world.channel.values() if each.post.kind == "challenge"}
    due = {key for (key,) in rows(world, "SELECT id FROM challenges WHERE state = 'open' AND to_id")}
    if posted != due:
        yield f"the challenges {due} have the posts {posted}"
