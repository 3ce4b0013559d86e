"""Why a round came out as it did, in words for each player."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from engine.formats.swiss.colours import OTHER, due, third_running
from engine.formats.swiss.crosstable import Player
from engine.formats.swiss.dutch import DutchRound, preference
from engine.formats.swiss.pairing import Board, Round
from engine.formats.swiss.policies import Sliding
from engine.formats.swiss.score_groups import bye_order
from engine.formats.swiss.switches import Conflict, Switch
from engine.model import Pairing
from engine.points import Points
from engine.text import count, number, who

_AIMS = {
    "alternate": "to alternate sides",
    "equalise": "to equalise sides",
    "three running": "to avoid one side three times running",
}
_DUTCH_GROUNDS = {
    "E.2": "{winner} had the stronger preference",
    "E.3": "when your sides last differed, {winner} had {other}",
    "E.4": "the preferences are alike, so it went to the higher ranked, {winner}",
}


def explain(drawn: Round, sides: Sequence[str], preface: str = "") -> list[Pairing]:
    """The games, then the bye. `preface` opens every reason."""
    names = dict(zip("WB", sides, strict=False))
    groups = Counter(player.score for player in drawn.ranking if player is not drawn.bye)
    pairings = []
    for board in drawn.boards:
        reasons = tuple(
            _join(
                preface,
                _score(me, other) + _float(me, other, me in drawn.odd, groups),
                _opponent(board, me, other, names),
                _rematch(me, other),
                _side(board, me, other, colour, names) if sides else "",
            )
            for me, other, colour in ((board.white, board.black, "W"), (board.black, board.white, "B"))
        )
        pairings.append(Pairing((board.white.id, board.black.id), reasons=reasons))
    if drawn.bye:
        pairings.append(Pairing((drawn.bye.id,), "bye", (_join(preface, _bye(drawn.bye, drawn.ranking)),)))
    return pairings


def explain_dutch(drawn: DutchRound, sides: Sequence[str]) -> list[Pairing]:
    names = dict(zip("WB", sides, strict=True))
    pairings = []
    for white, black, rule in drawn.boards:
        reasons = tuple(
            _join(
                _score(me, other) + ".",
                f"The FIDE Dutch system gave you {who(other.id)}: it pairs top half against bottom half, "
                "but for what its rules on rematches, sides and floats require, with no rating limit.",
                _dutch_side(me, other, colour, rule, names),
            )
            for me, other, colour in ((white, black, "W"), (black, white, "B"))
        )
        pairings.append(Pairing((white.id, black.id), reasons=reasons))
    if drawn.bye:
        reason = (
            f"You have the bye, on {_points(drawn.bye)}. The FIDE Dutch system gives it on the "
            "lowest score that lets everyone else be paired, to a player without a bye or a forfeit win."
        )
        pairings.append(Pairing((drawn.bye.id,), "bye", (reason,)))
    return pairings


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _points(player: Player) -> str:
    return count(player.score, "point", "point" if 0 < player.score < 1 else "points")


def _score(me: Player, other: Player) -> str:
    mine = _points(me)
    if me.score == other.score:
        text = f"You are both on {mine}"
    else:
        way = "down" if me.score > other.score else "up"
        text = f"You are on {mine} and were paired {way}, with a player on {number(other.score)}"
    return text + (" (a game without a result counts as a draw)" if me.unfinished or other.unfinished else "")


def _float(me: Player, other: Player, odd: bool, groups: Counter[Points]) -> str:
    if me.score == other.score:
        return "."
    if me.score < other.score:
        return ", who had to move down."
    if not odd and groups[me.score] > 1:
        return ": moving you down avoided a rematch, in your score group or below it."
    last = "the last seeded" if me.rating is None else "the lowest rated"
    cause = f"your score group had an odd number to pair, and you were {last} in it"
    passed = any(other.score < score < me.score for score in groups)
    further = " Moving you past the next group avoided a rematch." if passed else ""
    return f": {cause if groups[me.score] > 1 else 'nobody else on your score was to be paired'}.{further}"


def _opponent(board: Board, me: Player, other: Player, names: dict[str, str]) -> str:
    natural = board.natural
    mine = natural.players[natural.opponent[natural.index[me]]]
    if me.score == mine.score:
        rule = "top half against bottom half"
    else:
        rule = "a player who moves down meets the highest one available"
    if board.switch is None:
        return f"{who(other.id)} is your natural opponent: {rule}."
    return (
        f"Your natural opponent was {who(mine.id)} ({rule}). {_switch(board, board.switch, me, other, names)}"
    )


def _switch(board: Board, switch: Switch, me: Player, other: Player, names: dict[str, str]) -> str:
    policy, conflict = board.natural.policy, switch.conflict
    kind = "An interchange" if switch.interchange else "A transposition"
    size = (
        "" if switch.unrated else f" of {count(switch.size, 'rank' if policy.in_ranks else 'rating point')}"
    )
    made = f"{kind}{size} gave you {who(other.id)}"
    if conflict is None:
        cause = "to make room for a switch on another board"
    elif conflict.rematch or conflict.denied is None:
        cause = f"because {_both(conflict, me)} have already met"
    else:
        cause = f"because {_both(conflict, me)} were both due {names[conflict.denied.colour]}"
    if switch.unrated:
        limit = "A switch with an unrated player is free."
    elif policy.in_ranks:
        limit = "There is no limit, but the total shift is kept small."
    elif not switch.allowed:
        limit = "No pairing within the limits avoided a rematch, and that comes first."
    elif conflict is None:
        limit = "A switch between equal ratings is free."
    elif conflict.limit == inf and (conflict.rematch or conflict.denied is None):
        limit = "No limit applies to that."
    elif conflict.rematch or conflict.denied is None:
        limit = f"That is within the limit of {conflict.limit}."
    elif isinstance(policy, Sliding):
        limit = f"The limit was {conflict.limit}: what that side was worth to the one who would have lost it."
    elif conflict.limit == inf:
        limit = f"There is no limit {_AIMS[conflict.denied.stake]}."
    else:
        limit = f"The limit {_AIMS[conflict.denied.stake]} is {conflict.limit}."
    return f"{made}, {cause}. {limit}"


def _both(conflict: Conflict, me: Player) -> str:
    first, second = sorted(conflict.players, key=lambda player: player is not me)
    return f"{'you' if first is me else who(first.id)} and {who(second.id)}"


def _rematch(me: Player, other: Player) -> str:
    if other.id not in me.met:
        return ""
    return "This is a rematch: the round could not be paired without any, and has as few as possible."


def _side(board: Board, me: Player, other: Player, colour: str, names: dict[str, str]) -> str:
    mine, theirs = due(me.colours), due(other.colours)
    have = f"You have {names[colour]}"
    if board.ground == "toss":
        return f"{have}: neither of you is due a side, so a toss for board 1 alternates down the boards."
    if board.ground == "due":
        if not mine.colour:
            return f"{have}: you are due neither side, and {who(other.id)} is due {names[OTHER[colour]]}."
        return f"{have}, which you are due, {_AIMS[mine.stake]}.{_third(me, colour)}"
    winner = "you" if mine.colour == colour else who(other.id)
    wanted, unwanted = names[mine.colour], names[OTHER[mine.colour]]
    high, low = max(mine.value, theirs.value), min(mine.value, theirs.value)
    ground = {
        "value": f"it is worth more to {winner} ({high} against {low})",
        "imbalance": f"{winner} had the greater surplus of {unwanted}",
        "history": f"in the latest round in which your sides differed, {winner} had "
        + _last_difference(*((me, other) if mine.colour == colour else (other, me)), names),
        "rank": f"your claims are equal, so it went to the higher ranked, {winner}",
    }[board.ground]
    return f"{have}: you were both due {wanted}, and {ground}.{_third(me, colour)}"


def _last_difference(winner: Player, loser: Player, names: dict[str, str]) -> str:
    rounds = zip(reversed(winner.colours), reversed(loser.colours), strict=True)
    return names.get(next((mine for mine, theirs in rounds if mine != theirs), "x"), "no game")


def _third(me: Player, colour: str) -> str:
    return " It is the same side as in your last two games." if third_running(me.colours, colour) else ""


def _dutch_side(me: Player, other: Player, colour: str, rule: str, names: dict[str, str]) -> str:
    have, mine = f"You have {names[colour]}", preference(me)
    if rule in _DUTCH_GROUNDS:
        winner = "you" if mine == colour else who(other.id)
        ground = _DUTCH_GROUNDS[rule].format(winner=winner, other=names[OTHER[mine]])
        return f"{have}: you were both due {names[mine]}, and {ground}.{_third(me, colour)}"
    if mine:
        return f"{have}, which you are due."
    if preference(other):
        return f"{have}: you are due neither side, and {who(other.id)} is due {names[OTHER[colour]]}."
    return f"{have}: neither of you is due a side, so it follows from the toss for round 1 and your seeding."


def _bye(bye: Player, ranking: Sequence[Player]) -> str:
    order = bye_order(ranking)
    opening = "You have the bye, as the number of players is odd."
    if order[0] is not bye:
        return (
            f"{opening} It was due to {who(order[0].id)}, but you were the first in line whose bye "
            "left the others with the fewest rematches."
        )
    if bye.byes:
        among = "Everybody has had one, and of those with the fewest who are next in line,"
    elif bye.unplayed_points:
        among = "Everybody has had a bye of some kind or a forfeit win. Of those without a full bye,"
    else:
        among = "Of those who have had no bye of any kind and no forfeit win,"
    last = "the last seeded" if bye.rating is None else "the lowest rated"
    return f"{opening} {among} you are {last} on the lowest score ({number(bye.score)})."
