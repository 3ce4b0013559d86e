"""Plays duels as the rest of the program would, without storage."""

from dataclasses import replace
from itertools import count

from engine.model import DrawRequest, Entrant, Group, Match, Result
from engine.plan import SoFar
from engine.registry import FORMATS

WIN, LOSS, DRAW = Result((1, 2)), Result((2, 1)), Result((1, 1))
WALKOVER, FORFEIT, NO_SHOW = Result((1, 0)), Result((0, 1)), Result((0, 0))


def field(size):
    """Players 1 to `size`, rated in that order."""
    return [Entrant(number, rating=9_000 - number) for number in range(1, size + 1)]


def group_of(layout, rounds, entrants):
    by_id, ids = {entrant.id: entrant for entrant in entrants}, count(1)
    matches = tuple(
        Match(number, pairing.seats, pairing.kind, None, pairing.key, next(ids))
        for number, pairings in enumerate(layout.fixtures, 1)
        for pairing in pairings
    )
    members = tuple(by_id[entrant] for entrant in layout.entrants)
    return Group(layout.format, members, matches, rounds, 0, layout.division, layout.up, layout.down)


def plan_of(name, **settings):
    return FORMATS[name].plan(FORMATS[name].settings(**settings))


def start(plan, entrants, seed=0):
    return plan.lay_out(SoFar(tuple(entrants)), seed)


def started(rules, entrants, seed=0):
    layout = rules.lay_out([entrant.id for entrant in entrants], seed)
    return group_of(layout.groups[0], layout.rounds, entrants)


def next_id(group):
    return max((match.id for match in group.matches), default=0) + 1


def drawn(rules, group, **call):
    number = group.round + 1
    pairings = rules.draw(group, DrawRequest(number, 0, **call)).pairings
    new = (
        Match(number, pairing.seats, pairing.kind, None, pairing.key, index)
        for index, pairing in enumerate(pairings, next_id(group))
    )
    return replace(group, matches=(*group.matches, *new), round=number)


def decided(group, decide):
    """Give every open game the result `decide(match)`."""
    matches = (
        m._replace(result=decide(m)) if m.kind == "game" and not m.result else m for m in group.matches
    )
    return replace(group, matches=tuple(matches))


def reseated(group, changes):
    """The group once these changes from `reseat` are stored."""
    ids = count(next_id(group))
    matches = [match for match in group.matches if all(match != change.stored for change in changes)]
    for number, stored, due in changes:
        if due:
            own = stored.id if stored else next(ids)
            matches.append(Match(number, due.seats, due.kind, None, due.key, own, due.choosing))
    return replace(group, matches=tuple(sorted(matches, key=lambda match: (match.round, match.id))))


def with_matches(group, *changed):
    by_id = {match.id: match for match in changed}
    return replace(group, matches=tuple(by_id.get(match.id, match) for match in group.matches))


def with_entrant(group, entrant, **changes):
    return replace(
        group, entrants=tuple(replace(e, **changes) if e.id == entrant else e for e in group.entrants)
    )


def substituted(group, old, new):
    group = with_entrant(group, old, active=False, replaced_by=new)
    handed_over = (
        match._replace(seats=tuple(new if seat == old else seat for seat in match.seats))
        for match in group.matches
        if not match.result and (match.kind == "game" or match.round > group.round)
    )
    return with_matches(replace(group, entrants=(*group.entrants, Entrant(new))), *handed_over)


def favourite(match):
    return WIN if match.seats[0] < match.seats[1] else LOSS


def any_result(random, forfeits=0.1):
    if random.random() < forfeits:
        return random.choice([WALKOVER, FORFEIT, NO_SHOW])
    a, b = random.randrange(4), random.randrange(4)
    return Result((1 + (a < b), 1 + (b < a)), (a, b))


def order(table):
    return [row.entrant for row in table.rows]
