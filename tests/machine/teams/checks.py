"""What has to hold for rosters and boards after every step. Each check yields what is wrong."""

import json
from collections import Counter, defaultdict
from fractions import Fraction

from tests.machine.facts import BRACKETS, exact
from tests.machine.world import member, words


def rosters_are_whole(facts):
    placed = {row.entrant_id for row in facts.placements.values()}
    for person in facts.people.values():
        if (
            (person.team_id and person.status != "active")
            or (person.captain and not person.team_id)
            or person.id in placed
        ):
            yield f"{person} does not fit"
    for team in facts.teams.values():
        roster = facts.roster(team.id)
        if sum(person.captain for person in roster) != bool(roster) or len(roster) > facts.most:
            yield f"{team} has {roster}"
        if team.short != max(facts.least - len(roster), 0):
            yield f"{team} has {len(roster)} members"
        if (
            facts.live
            and team.status in ("active", "waiting")
            and team.short
            and not (roster and team.id in placed)
        ):
            yield f"{team} is in, and incomplete"
        if facts.live and team.status == "forming" and not team.short and not facts.event.stage:
            yield f"{team} is complete, and not in"
    for each in facts.invitations.values():
        if facts.people[each.person_id].team_id not in (None, each.team_id):
            yield f"{each} is for somebody of another team"


def nobody_is_placed_unasked(before, facts, actors, *, by_staff):
    for person in facts.people.values() if not by_staff else ():
        was = before.people.get(person.id)
        asked = any(e.kind == "asked" and e.person_id == person.id for e in before.invitations.values())
        if (
            person.team_id
            and not (was and was.team_id == person.team_id)
            and not asked
            and facts.accounts.get(person.id) not in actors
        ):
            yield f"{person} never agreed to that"


def only_complete_teams_are_drawn(before, facts):
    for match in facts.top.games:
        drawn = facts.groups[match.group_id].format in ("swiss", "feeder", "pods", "vtes")
        for team in match.seats if drawn and match.id not in before.matches else ():
            if len(facts.roster(team)) + len(facts.stand_ins(team, match.round)) < facts.least:
                yield f"{match} was drawn for {facts.teams[team]}"


def _plainly(facts, match, rows):
    """The places and the scores that its boards give, or None."""
    games, play_off = rows[: facts.size], rows[facts.size :]
    if not all(board.result for board in games):
        return None
    got = [dict(zip(board.teams, board.result["places"], strict=True)) for board in games]
    made = {
        t: [Fraction(1, 2) if set(g.values()) == {1} else int(g[t] == 1) for g in got] for t in match.seats
    }
    scores, came = (
        [sum(made[team]) for team in match.seats],
        [any(g[team] for g in got) for team in match.seats],
    )
    if facts.groups[match.group_id].format in BRACKETS:
        came = [
            there and team not in json.loads(match.conceded)
            for there, team in zip(came, match.seats, strict=True)
        ]
    if not all(came):
        return list(map(int, came)), scores
    merit = {team: [sum(own)] for team, own in made.items()}
    if decisive := facts.groups[match.group_id].format in BRACKETS:
        for team, own in made.items() if facts.settings["level_match"] == "board count" else ():
            merit[team] += [-sum(n * points for n, points in enumerate(own, 1)), *own]
    a, b = (merit[team] for team in match.seats)
    if a != b or not decisive:
        return [1 + (a < b), 1 + (b < a)], scores
    if not play_off or not play_off[0].result:
        return None
    won = dict(zip(play_off[0].teams, play_off[0].result["places"], strict=True))
    return [0 if 1 not in won.values() else 1 if won[team] == 1 else 2 for team in match.seats], scores


def results_follow_the_boards(facts):
    for board in facts.boards:
        match, state = (
            facts.matches.get(board.parent_id),
            facts.round_states.get((board.group_id, board.round)),
        )
        odd = board.board % 2 and board.board <= facts.size
        if not match or board.teams != match.seats[:: 1 if odd else -1]:
            yield f"{board} does not belong to {match}"
        if (board.state == "done") != bool(board.result) or (
            board.state == "open" and state != "open" and facts.live
        ):
            yield f"{board} does not fit its round"
    for match in facts.top.games if facts.size else ():
        rows = facts.boards_of(match)
        if (rows or (match.state == "open" and facts.live)) and len(rows) - facts.size not in (0, 1):
            yield f"{match} has the boards {rows}"
        stored = match.result and (match.result["places"], [exact(each) for each in match.result["scores"]])
        if rows and stored != _plainly(facts, match, rows):
            yield f"{match} should have {_plainly(facts, match, rows)}, by {rows}"
        if rows and facts.live and not match.result and all(board.result for board in rows):
            yield f"{match} waits for nothing"


def nobody_plays_twice(facts):
    teams, seats = defaultdict(set), Counter()
    for match in facts.matches.values():
        when = facts.groups[match.group_id].stage, match.round
        for person, team in zip(match.seats, match.teams, strict=False):
            teams[when, person].add(team)
            seats[when, person] += match.board <= facts.size and person != team
        for team, *people in match.line_up or () if match.reports or match.result else ():
            for person in people:
                teams[when, person].add(team)
    yield from (f"{key} plays for {own}" for key, own in teams.items() if len(own) > 1)
    yield from (f"{key} has {n} boards" for key, n in seats.items() if n > 1)


def history_stays(before, facts):
    for match in facts.matches.values():
        old = before.matches.get(match.id)
        if (
            old
            and old.reports
            and match.reports
            and (old.line_up, set(old.seats)) != (match.line_up, set(match.seats))
        ):
            yield f"{old} was played, and is now {match}"
        over = not facts.size and (match.reports or (match.result and not match.walkover))
        if over and {side[0] for side in match.line_up or ()} != set(match.seats):
            yield f"nobody knows who played {match}"


def stand_ins_get_their_board(facts):
    for board in facts.open if facts.live and facts.size else ():
        for person, team in zip(board.seats, board.teams, strict=True):
            seated = {
                s
                for b in facts.boards
                if b.round == board.round and b.group_id in {g.id for g in facts.current}
                for s in b.seats
            }
            for each in facts.stand_ins(team, board.round):
                regular = facts.people.get(person)
                if (
                    each.regular_id == person
                    and regular.team_id == team
                    and not board.reports
                    and each.person_id not in seated
                ):
                    yield f"{each} is not on {board}"


def boards_are_announced(before, facts, told):
    for board in facts.open if facts.live and before.live and facts.size else ():
        old, match = before.matches.get(board.id), facts.matches[board.parent_id]
        for person, team in zip(board.seats, board.teams, strict=True):
            away = [facts.event.stage, board.round] in facts.teams[team].away
            new = (not old or person not in old.seats) and person in facts.active and not away
            if new and person in facts.accounts and not {person, team} & told:
                yield f"{person} did not hear of {board} in {match}"


async def me_shows_the_match(facts, world, person):
    """Returns the screen too."""
    screen = await world.look(member(facts.accounts[person]), "me", 0)
    own = [m for m in facts.top.open if facts.people[person].team_id in m.seats]
    own += [board for board in facts.boards if person in board.seats and board.state == "open"]
    shown = all(f"⟦{seat}⟧" in words(screen) for match in own for seat in match.seats)
    paged = any(button.id.startswith("rk:me:") for button in getattr(screen, "buttons", ()))
    if facts.live and not shown and not paged:
        return screen, [f"/me does not show {own}: {words(screen)}"]
    return screen, []
