"""The ranking of a cut of pods: how far each player got, their place in the final, and their seed."""

from collections.abc import Mapping

from engine.formats.elimination.knockout_standings import FROM_STAFF, STAFF_RULE
from engine.formats.pods.cut_sheet import CutSheet
from engine.messages import Text, ordinal, say
from engine.model import Column, Entrant, Group, Row, Standings
from engine.points import Points
from engine.standings.workings import Explanation, Term, Working, counted

_ROUNDS = Column(say("Rds"), say("rounds survived"), say("Rounds survived"))
_IN = Column(say("In"), say("being still in"), say("Still in"), worded=True)
_IN_FINAL = Column(say("Final"), say("finishing points in the final"), say("In the final"), worded=True)
_RULES = {
    _ROUNDS: say(
        "One for each round got through. Of those who share first place, the better seed goes through."
    ),
    _IN: say("One for a player who has not been knocked out."),
    _IN_FINAL: say("One for playing the final, and one for each finalist who finished behind."),
    FROM_STAFF: STAFF_RULE,
}
_STILL_IN = say("Still in")
ENDED: dict[Text, Text] = {_STILL_IN: say("Unbeaten")}


def standings(group: Group, sheet: CutSheet) -> Standings:
    places = sheet.final.places
    figures: dict[Column, Mapping[int, Points]] = {
        _ROUNDS: {player: sum(table.winner == player for table in sheet) for player in sheet.seed}
    }
    if places is None:
        figures[_IN] = {player: int(sheet.is_in(player)) for player in sheet.seed}
    else:
        figures[_IN_FINAL] = {
            p: 1 + sum(other > own for other in places.values()) for p, own in places.items()
        }
    if any(e.adjustment for e in group.entrants):
        figures[FROM_STAFF] = {e.id: e.adjustment for e in group.entrants}
    values = {e.id: tuple(column.get(e.id, 0) for column in figures.values()) for e in group.entrants}
    ranking = sorted(group.entrants, key=lambda e: _key(sheet, e, values[e.id]))
    rows = (
        Row(e.id, rank, values[e.id], progress=_progress(sheet, e, rank)) for rank, e in enumerate(ranking, 1)
    )
    return Standings(tuple(figures), tuple(rows), say("the higher seed"))


def _key(sheet: CutSheet, entrant: Entrant, values: tuple[Points, ...]) -> tuple[Points, ...]:
    replaced, seed = entrant.id not in sheet.seed, sheet.seed[sheet.holder[entrant.id]]
    return (entrant.disqualified, *(-value for value in values), replaced, seed)


def places_left(group: Group, sheet: CutSheet, entrant: int) -> tuple[int, int]:
    """For somebody who is out before the final, if each open table has a winner."""
    keys = {e.id: _key(sheet, e, (e.adjustment,)) for e in group.entrants}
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
    row = next(row for row in table.rows if row.entrant == entrant)
    rounds = tuple(Term(1, each.label) for each in sheet if each.winner == entrant)
    return Explanation(
        tuple(
            Working(_RULES[column], rounds if column == _ROUNDS else counted([Term(value, column.name)]))
            for column, value in zip(table.columns, row.values, strict=True)
        )
    )
