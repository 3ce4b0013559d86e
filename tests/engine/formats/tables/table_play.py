"""Plays a table format round by round."""

from dataclasses import replace

from engine.model import DrawRequest, Entrant, Group, Match
from engine.scoring.base import Places, Scores


def scored(rules, match, values, override=False):
    """The result of filling in the match's own form, in seat order."""
    kind = Scores if rules.scoring.form(match).ask == "scores" else Places
    return rules.result(match, kind(dict(zip(match.seats, values, strict=True))), override)


def field(rules, players):
    entrants = tuple(Entrant(number, lot=number * 37 % 101) for number in range(1, players + 1))
    return Group(rules.name, entrants, rounds=rules.rounds_for(players))


def play(rules, group, values=lambda seats: None, **call):
    """Draw the next round, and report each table for which `values` gives any."""
    number = group.round + 1
    draw = rules.draw(group, DrawRequest(number, **{"seed": number, **call}))
    matches = []
    for index, pairing in enumerate(draw.pairings, len(group.matches) + 1):
        match = Match(number, pairing.seats, pairing.kind, None, pairing.key, index, pairing.choosing)
        if match.kind == "game" and values(match.seats):
            match = match._replace(result=scored(rules, match, values(match.seats)))
        matches.append(match)
    return replace(group, round=number, matches=(*group.matches, *matches), memo=draw.memo), draw


def tables(draw):
    return tuple(pairing.seats for pairing in draw.pairings if pairing.kind == "game")


def reported(rules, group, *games):
    """The group with these games, each a dictionary from player to value, in seat order."""
    matches = [Match(1, tuple(game)) for game in games]
    over = (
        m._replace(result=scored(rules, m, list(g.values()))) for m, g in zip(matches, games, strict=True)
    )
    return replace(group, round=1, matches=tuple(over))
