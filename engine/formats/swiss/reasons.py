"""Why a round came out as it did, in words for each player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from engine.formats.swiss.colours import OTHER, due, third_running
from engine.formats.swiss.dutch import DutchRound, preference
from engine.formats.swiss.pairing import Board, Round
from engine.formats.swiss.policies import Policy, Sliding
from engine.formats.swiss.score_groups import bye_order
from engine.formats.swiss.switches import Conflict, Switch
from engine.formats.swiss.wallchart import Player
from engine.messages import Text, listed, plural, say, sentences, stock, who
from engine.model import Pairing
from engine.points import Points

_Sides = dict[str, str]

_UNFINISHED = say("A game without a result counts as a draw.")
_REMATCH = say("This is a rematch: the round could not be paired without any, and has as few as possible.")
_THIRD = say("It is the same side as in your last two games.")
_WITHIN = say("top half against bottom half")
_ACROSS = say("a player who moves down meets the highest one available")
_NO_LIMIT = {
    "alternate": say("There is no limit to alternate sides."),
    "equalise": say("There is no limit to equalise sides."),
    "three running": say("There is no limit to avoid one side three times running."),
}


def pairings_of(drawn: Round, sides: Sequence[str], preface: Text = "") -> list[Pairing]:
    """The games, then the bye. `preface` opens every reason."""
    names = dict(zip("WB", sides, strict=False))
    groups = Counter(player.score for player in drawn.ranking if player is not drawn.bye)
    pairings = []
    for board in drawn.boards:
        reasons = tuple(
            sentences(
                preface,
                *_score(me, other),
                *_float(me, other, me in drawn.odd, groups),
                *_opponent(board, me, other, names),
                _REMATCH if other.id in me.met else "",
                *(_side(board.ground, me, other, colour, names) if sides else ()),
            )
            for me, other, colour in ((board.white, board.black, "W"), (board.black, board.white, "B"))
        )
        pairings.append(Pairing((board.white.id, board.black.id), reasons=reasons))
    if drawn.bye:
        reason = sentences(preface, *_bye(drawn.bye, drawn.ranking))
        pairings.append(Pairing((drawn.bye.id,), "bye", (reason,)))
    return pairings


def dutch_pairings(drawn: DutchRound, sides: Sequence[str]) -> list[Pairing]:
    names = dict(zip("WB", sides, strict=True))
    pairings = []
    for white, black, rule in drawn.boards:
        reasons = tuple(
            sentences(*_score(me, other), *_dutch(rule, me, other, colour, names))
            for me, other, colour in ((white, black, "W"), (black, white, "B"))
        )
        pairings.append(Pairing((white.id, black.id), reasons=reasons))
    if drawn.bye:
        reason = say(
            "You have the bye, on {points}. The FIDE Dutch system gives it on the "
            "lowest score that lets everyone else be paired, to a player without a bye or a forfeit win.",
            points=_points(drawn.bye.score),
        )
        pairings.append(Pairing((drawn.bye.id,), "bye", (reason,)))
    return pairings


@lru_cache(maxsize=256)
def _points(score: Points) -> Text:
    return say("{part} point", part=score) if 0 < score < 1 else plural("{n} point", "{n} points", score)


def _last(player: Player) -> Text:
    return say("the last seeded") if player.rating is None else say("the lowest rated")


def _score(me: Player, other: Player) -> Iterator[Text]:
    points, n = _points(me.score), other.score
    if me.score == n:
        yield say("You are both on {points}.", points=points)
    elif me.score > n:
        yield say("You are on {points} and were paired down, with a player on {n}.", points=points, n=n)
    else:
        yield say("You are on {points} and were paired up, with a player on {n}.", points=points, n=n)
    yield _UNFINISHED if me.unfinished or other.unfinished else ""


def _float(me: Player, other: Player, odd: bool, groups: Counter[Points]) -> Iterator[Text]:
    if me.score <= other.score:
        yield say("Your opponent had to move down.") if me.score < other.score else ""
    elif not odd and groups[me.score] > 1:
        yield say("Moving you down avoided a rematch, in your score group or below it.")
    else:
        last = say("Your score group had an odd number to pair, and you were {last} in it.", last=_last(me))
        yield last if groups[me.score] > 1 else say("Nobody else on your score was to be paired.")
        if any(other.score < score < me.score for score in groups):
            yield say("Moving you past the next group avoided a rematch.")


def _opponent(board: Board, me: Player, other: Player, names: _Sides) -> Iterator[Text]:
    natural, switch = board.natural, board.switch
    mine = natural.players[natural.opponent[natural.index[me]]]
    rule = _WITHIN if me.score == mine.score else _ACROSS
    if switch is None:
        yield say("{who} is your natural opponent: {rule}.", who=who(other.id), rule=rule)
        return
    yield say("Your natural opponent was {who} ({rule}).", who=who(mine.id), rule=rule)
    yield _cause(_switch(switch, natural.policy), switch.conflict, me, who(other.id), names)
    yield _limit(switch, natural.policy)


def _switch(switch: Switch, policy: Policy) -> Text:
    if switch.unrated:
        return say("An interchange") if switch.interchange else say("A transposition")
    ranks = plural("{n} rank", "{n} ranks", switch.size)
    gap = ranks if policy.in_ranks else plural("{n} rating point", "{n} rating points", switch.size)
    return say("An interchange of {n}", n=gap) if switch.interchange else say("A transposition of {n}", n=gap)


def _cause(move: Text, conflict: Conflict | None, me: Player, other: Text, names: _Sides) -> Text:
    if conflict is None:
        return say("{move} gave you {who}, to make room for a switch on another board.", move=move, who=other)
    first, second = sorted(conflict.players, key=lambda player: player is not me)
    two = listed([say("you") if first is me else who(first.id), who(second.id)])
    if conflict.rematch or conflict.denied is None:
        return say("{move} gave you {who}, because {two} have already met.", move=move, who=other, two=two)
    side = names[conflict.denied.colour]
    return say("{move} gave you {a}, because {b} were both due {side}.", move=move, a=other, b=two, side=side)


def _limit(switch: Switch, policy: Policy) -> Text:
    if switch.unrated:
        return say("A switch with an unrated player is free.")
    if policy.in_ranks:
        return say("There is no limit, but the total shift is kept small.")
    if not switch.allowed:
        return say("No pairing within the limits avoided a rematch, and that comes first.")
    if (conflict := switch.conflict) is None:
        return say("A switch between equal ratings is free.")
    denied = None if conflict.rematch else conflict.denied
    if conflict.limit == inf:
        return _NO_LIMIT[denied.stake] if denied else say("No limit applies to that.")
    n = int(conflict.limit)
    if denied is None:
        return say("That is within the limit of {n}.", n=n)
    if isinstance(policy, Sliding):
        return say("The limit was {n}: what that side was worth to the one who would have lost it.", n=n)
    return {
        "alternate": say("The limit to alternate sides is {n}.", n=n),
        "equalise": say("The limit to equalise sides is {n}.", n=n),
        "three running": say("The limit to avoid one side three times running is {n}.", n=n),
    }[denied.stake]


def _side(ground: str, me: Player, other: Player, colour: str, names: _Sides) -> Iterator[Text]:
    mine, side = due(me.colours), names[colour]
    if ground == "toss":
        yield say(
            "You have {side}: neither of you is due a side, so a toss for board 1 alternates down the boards.",
            side=side,
        )
    elif not mine.colour:
        yield _theirs(other, colour, names)
    elif ground != "due":
        yield from _contested(ground, me, other, mine.colour, colour, names)
    elif mine.stake == "alternate":
        yield say("You have {side}, which you are due, to alternate sides.", side=side)
    elif mine.stake == "equalise":
        yield say("You have {side}, which you are due, to equalise sides.", side=side)
    else:
        yield say("You have {side}, which you are due, to avoid one side three times running.", side=side)
    yield _THIRD if third_running(me.colours, colour) else ""


def _theirs(other: Player, colour: str, names: _Sides) -> Text:
    a, b = stock(names[colour]), stock(names[OTHER[colour]])
    return say("You have {a}: you are due neither side, and {who} is due {b}.", a=a, b=b, who=who(other.id))


def _contested(
    ground: str, me: Player, other: Player, wanted: str, colour: str, names: _Sides
) -> Iterator[Text]:
    """Both were due `wanted`. The ground is a policy's, or the number of a FIDE rule."""
    yield say("You have {side}: you were both due {wanted}.", side=names[colour], wanted=names[wanted])
    winner, loser = (me, other) if wanted == colour else (other, me)
    side, name = names[OTHER[wanted]], who(other.id)
    if ground == "value":
        low, high = sorted(due(player.colours).value for player in (me, other))
        won = say("It is worth more to you ({high} against {low}).", high=high, low=low)
        lost = say("It is worth more to {who} ({high} against {low}).", who=name, high=high, low=low)
    elif ground == "imbalance":
        won = say("You had the greater surplus of {side}.", side=side)
        lost = say("{who} had the greater surplus of {side}.", who=name, side=side)
    elif ground == "history":
        rounds = zip(reversed(winner.colours), reversed(loser.colours), strict=True)
        had = names.get(next((a for a, b in rounds if a != b), "x"), say("no game"))
        won = say("In the latest round in which your sides differed, you had {side}.", side=had)
        lost = say("In the latest round in which your sides differed, {who} had {side}.", who=name, side=had)
    elif ground == "rank":
        won = say("Your claims are equal, so it went to the higher ranked, you.")
        lost = say("Your claims are equal, so it went to the higher ranked, {who}.", who=name)
    elif ground == "E.2":
        won, lost = say("You had the stronger preference."), say("{a} had the stronger preference.", a=name)
    elif ground == "E.3":
        won = say("When your sides last differed, you had {side}.", side=side)
        lost = say("When your sides last differed, {who} had {side}.", who=name, side=side)
    else:
        won = say("The preferences are alike, so it went to the higher ranked, you.")
        lost = say("The preferences are alike, so it went to the higher ranked, {who}.", who=name)
    yield won if winner is me else lost


def _dutch(rule: str, me: Player, other: Player, colour: str, names: _Sides) -> Iterator[Text]:
    yield say(
        "The FIDE Dutch system gave you {who}: it pairs top half against bottom half, "
        "but for what its rules on rematches, sides and floats require, with no rating limit.",
        who=who(other.id),
    )
    if rule in ("E.2", "E.3", "E.4"):
        yield from _contested(rule, me, other, preference(me), colour, names)
        yield _THIRD if third_running(me.colours, colour) else ""
    elif preference(me):
        yield say("You have {side}, which you are due.", side=names[colour])
    elif preference(other):
        yield _theirs(other, colour, names)
    else:
        yield say(
            "You have {side}: neither of you is due a side, so it follows from the toss for round 1 and your seeding.",
            side=names[colour],
        )


def _bye(bye: Player, ranking: Sequence[Player]) -> Iterator[Text]:
    yield say("You have the bye, as the number of players is odd.")
    if (first := bye_order(ranking)[0]) is not bye:
        yield say(
            "It was due to {who}, but you were the first in line whose bye left the others with the fewest rematches.",
            who=who(first.id),
        )
        return
    if bye.byes:
        yield say("Everybody has had one.")
        among = say("those with the fewest who are next in line")
    elif bye.unplayed_points:
        yield say("Everybody has had a bye of some kind or a forfeit win.")
        among = say("those without a full bye")
    else:
        among = say("those who have had no bye of any kind and no forfeit win")
    yield say("Of {all}, you are {last} on the lowest score ({n}).", all=among, last=_last(bye), n=bye.score)
