"""The FIDE Dutch system (C.04.3, February 2026). gacrux pairs; this hands it the event in its own terms."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from math import lcm
from typing import Any, NamedTuple

from engine.formats.swiss.colours import OTHER, due, third_running
from engine.formats.swiss.wallchart import Player, Wallchart

# For each of our marks: gacrux's result, and whether it counts the round as played.
_RESULTS = {
    "1": ("W", True),
    "=": ("D", True),
    "0": ("L", True),
    "?": ("D", True),
    "+": ("W", False),
    "-": ("Z", False),
    "U": ("P", True),
    "H": ("D", False),
    "Z": ("Z", False),
}


class DutchBoard(NamedTuple):
    white: Player
    black: Player
    colour_rule: str
    """gacrux's name for the rule that gave the colours, from E.1 to E.5."""


class DutchRound(NamedTuple):
    boards: list[DutchBoard]
    bye: Player | None


def preference(player: Player) -> str:
    """FIDE's preference is the due colour, except that two of a colour running outweigh a surplus of one."""
    wish = due(player.colours)
    turned = wish.imbalance == 1 and third_running(player.colours, wish.colour)
    return OTHER[wish.colour] if turned else wish.colour


def pair_event(table: Wallchart, playing: Collection[int], rounds: int, toss: str) -> DutchRound | None:
    """The next round for the entrants who are playing, or None if FIDE's rules allow no pairing."""
    games = []
    for index, line in enumerate(table.lines):
        for at, (mark, seat, other) in enumerate(zip(line.marks, line.seats, line.opponents, strict=True)):
            if seat != "B":
                result, played = _RESULTS[mark]
                white = _seat(index, result)
                black = _seat(other, _RESULTS[table.lines[other].marks[at]][0]) if other >= 0 else None
                games.append({"round": at + 1, "played": played, "white": white, "black": black})
    competitors = [
        _competitor(index, line.entrant.id in playing, table.adjustment(line))
        for index, line in enumerate(table.lines)
    ]
    event = _event(competitors, games, (table.win, table.draw, table.loss), table.rounds, rounds, toss)
    if table.bye != table.win:
        event["scoreSystem"]["game"]["P"] = Decimal(table.bye)
    return _pair(event, table.players())


def pair_summary(players: Sequence[Player], toss: str) -> DutchRound | None:
    """The same from scores, colours and opponents alone, so without regard to earlier floats or a last round.

    Each colour becomes a scoreless game against one absent stand-in, and each score an adjustment.
    """
    unit, stand_in = lcm(*(player.score.denominator for player in players)), len(players)
    number = {player.id: index + 1 for index, player in enumerate(players)}
    games, barred = [], []
    for index, player in enumerate(players):
        for at, colour in enumerate(player.colours, 1):
            if colour != "x":
                ours, theirs = _seat(index, "L"), _seat(stand_in, "L")
                white, black = (ours, theirs) if colour == "W" else (theirs, ours)
                games.append({"round": at, "played": True, "white": white, "black": black})
        barred += [[index + 1, number[other]] for other in player.met if other in number]
        if player.byes:
            barred.append([0, index + 1])
    competitors = [_competitor(index, True, int(p.score * unit)) for index, p in enumerate(players)]
    competitors.append(_competitor(stand_in, False, 0))
    played = len(players[0].colours)
    event = _event(competitors, games, (2, 1, 0), played, played + 2, toss)
    event["prohibited"] = [{"firstRound": 1, "lastRound": played + 1, "competitors": pair} for pair in barred]
    return _pair(event, players)


def _seat(index: int, result: str) -> dict[str, Any]:
    return {"cid": index + 1, "result": result}


def _competitor(index: int, present: bool, adjustment: int) -> dict[str, Any]:
    adjust = [{"round": 0, "pairing": True, "points": Decimal(adjustment)}]
    return {"cid": index + 1, "rank": index + 1, "present": present, "adjust": adjust}


def _event(
    competitors: list[dict[str, Any]],
    games: list[dict[str, Any]],
    points: tuple[int, int, int],
    played: int,
    rounds: int,
    toss: str,
) -> dict[str, Any]:
    # gacrux gives the bye a score of -1, so no player's may be that low.
    lowest = min(c["adjust"][0]["points"] for c in competitors) + min(0, *points) * played
    for competitor in competitors:
        competitor["adjust"][0]["points"] -= min(0, lowest)
    win, draw, loss = map(Decimal, points)
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": max(rounds, played + 1),
        "currentRound": played,
        "topColor": toss,
        "scoreSystem": {"game": {"W": win, "D": draw, "L": loss, "Z": Decimal(0), "P": "W"}},
        "competitors": competitors,
        "gameList": games,
        "matchList": [],
    }


def _pair(event: dict[str, Any], players: Sequence[Player]) -> DutchRound | None:
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    engine = pairing_dutch(event, event["currentRound"] + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda p: p["board"])
    return DutchRound(
        [DutchBoard(players[p["w"] - 1], players[p["b"] - 1], p["colorrule"]) for p in pairs if p["b"]],
        next((players[pair["w"] - 1] for pair in pairs if not pair["b"]), None),
    )
