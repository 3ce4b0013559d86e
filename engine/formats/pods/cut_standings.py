"""The ranking of a cut of pods: how far each player got, their place in the final, and their seed."""

from collections.abc import Mapping

from engine.formats.pods.cut_sheet import CutSheet
from engine.messages import Text, ordinal, say
from engine.model import Column, Entrant, Group, Row, Standings
from engine.points import Points
from engine.standings.survival import HIGHER_SEED, IN, ROUNDS, Seed, ranked, sort_key, workings
from engine.standings.workings import Explanation, Term

_IN_FINAL = Column(say("Final"), say("finishing points in the final"), say("In the final"), worded=True)
_RULES = {
    ROUNDS: say(
        "One for each round got through. Of those who share first place, the better seed goes through."
    ),
    _IN_FINAL: say("One for playing the final, and one for each finalist who finished behind."),
}
_STILL_IN = say("Still in")
ENDED: dict[Text, Text] = {_STILL_IN: say("Unbeaten")}


def standings(group: Group, sheet: CutSheet) -> Standings:
    places = sheet.final.places
    figures: dict[Column, Mapping[int, Points]] = {
        ROUNDS: {player: sum(table.winner == player for table in sheet) for player in sheet.seed}
    }
    if places is None:
        figures[IN] = {player: int(sheet.is_in(player)) for player in sheet.seed}
    else:
        figures[_IN_FINAL] = {
            p: 1 + sum(other > own for other in places.values()) for p, own in places.items()
        }
    columns, ranking = ranked(group, figures, lambda e: _seed(sheet, e))
    rows = (
        Row(e.id, rank, values, progress=_progress(sheet, e, rank))
        for rank, (e, values) in enumerate(ranking, 1)
    )
    return Standings(columns, tuple(rows), HIGHER_SEED)


def _seed(sheet: CutSheet, entrant: Entrant) -> Seed:
    return entrant.id not in sheet.seed, sheet.seed[sheet.holder[entrant.id]]


def places_left(group: Group, sheet: CutSheet, entrant: int) -> tuple[int, int]:
    """For somebody who is out before the final, if each open table has a winner."""
    keys = {e.id: sort_key(e, (e.adjustment,), _seed(sheet, e)) for e in group.entrants}
    barred = group.disqualified
    behind = {other for other, key in keys.items() if key > keys[entrant]}
    passing = {other for other in behind if (other in barred) == (entrant in barred)}
    sure = len(keys) - len(behind) + len(passing.intersection(sheet.finalists))
    return (
        sure + sum(passing.issuperset(table.players) for table in sheet.open),
        sure + sum(not passing.isdisjoint(table.players) for table in sheet.open),
    )


def _progress(sheet: CutSheet, entrant: Entrant, rank: int) -> Text:
    if entrant.disqualified:
        return say("Disqualified")
    if entrant.id not in sheet.seed:
        return say("Replaced")
    if rank == 1 and sheet.final.winner is not None:
        return say("Winner")
    if sheet.is_in(entrant.id):
        return _STILL_IN if entrant.active else say("Withdrew")
    if entrant.id not in sheet.finalists:
        return say("Out in the semi-finals")
    places = sheet.final.places or {}
    if (place := places.get(entrant.id)) is None:
        return say("Missed the final")
    if place == 1:
        return say("Drew the final, as a lower seed")
    alone = list(places.values()).count(place) == 1
    return say("{place} in the final", place=ordinal(place)) if alone else say("Lost the final")


def explain(sheet: CutSheet, table: Standings, entrant: int) -> Explanation:
    rounds = tuple(Term(1, each.label) for each in sheet if each.winner == entrant)
    return Explanation(workings(table, entrant, _RULES, rounds))
