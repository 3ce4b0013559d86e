"""A bracket, with the matches to come."""

from engine.diagrams import LinkedTie, Tree
from engine.messages import say
from league.views.public.outline import PublicGroup
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from web.documents.page import Data, Page, player_of


def _is_bye(tie: LinkedTie) -> bool:
    return any(tie.vacant) and not any(tie.feeds)


async def has_bracket(visit: Visit, group: PublicGroup) -> bool:
    return isinstance(await visit.diagram(group), Tree)


async def bracket_of(visit: Visit, group: PublicGroup) -> list[Data] | None:
    """Its rounds. Whoever has a bye first appears in the match that they play."""
    if not isinstance(tree := await visit.diagram(group), Tree):
        return None
    found = await visit.standings(group)
    seeds = {player: n for n, player in enumerate(dict.fromkeys(found.group.holders.values()), 1)}
    drawn = {match.key: match for match in found.group.matches}
    byes = {tie.key for tie in tree.rounds[0] if _is_bye(tie)}

    def seat_of(tie: LinkedTie, seat: int) -> Data:
        player, feed = tie.seats[seat], tie.feeds[seat]
        known = feed and feed.key not in byes
        return {
            "player": player_of(visit, player),
            "seed": seeds.get(player or 0),
            "score": tie.scores[seat] if tie.scores else None,
            "won": player is not None and player == tie.winner,
            "vacant": tie.vacant[seat],
            "from": {"key": feed.key, "as": "loser" if feed.beaten else "winner"} if feed and known else None,
        }

    def tie_of(tie: LinkedTie) -> Data:
        match = drawn.get(tie.key)
        is_open = match is not None and visit.event.live
        return {
            "key": tie.key,
            "label": tie.short,
            "state": "done" if tie.over else "open" if is_open else "waiting",
            "forfeit": bool(match and match.result and not match.result.played),
            "seats": [seat_of(tie, 0), seat_of(tie, 1)],
        }

    rounds = [
        {"name": heading, "side": ties[0].side, "ties": [tie_of(tie) for tie in ties if tie.key not in byes]}
        for heading, ties in zip(tree.headings, tree.rounds, strict=True)
    ]
    if third := tree.third_place:
        rounds.append({"name": third.label, "side": "third", "ties": [tie_of(third)]})
    return rounds


async def bracket(visit: Visit, group: PublicGroup, page: int) -> Page:
    if (rounds := await bracket_of(visit, group)) is None:
        raise NotFound
    return Page("bracket", say("Bracket"), {"bracket": rounds}, group)
