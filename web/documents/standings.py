"""A group's table, its crosstable, and the tables of its boards."""

from collections import defaultdict
from collections.abc import Sequence

from engine.diagrams import Crosstable
from engine.messages import Text, say
from engine.model import Match, Row
from engine.ratings import PROVISIONAL
from league.views.public.outline import PublicGroup
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from league.views.standings import HIDDEN, StandingsView
from web.documents.matches import outcome_of
from web.documents.page import ROWS, Data, Page, part_of, player_of

_MOST_CELLS = 6_000
_MOST_ACROSS = 24
"""Opponents. A wider crosstable is easier to read by rounds."""


def _gone(found: StandingsView) -> dict[int, str]:
    return {e.id: "disqualified" if e.disqualified else "out" for e in found.group.entrants if not e.active}


def rows_of(visit: Visit, found: StandingsView, rows: Sequence[Row]) -> list[Data]:
    gone = _gone(found)
    return [
        {
            "rank": row.rank,
            "player": player_of(visit, row.entrant),
            "values": row.values,
            "record": row.record,
            "form": row.form,
            "zone": row.zone or None,
            "progress": row.progress,
            "provisional": row.unsure,
            "gone": gone.get(row.entrant),
        }
        for row in rows
    ]


def table_of(visit: Visit, found: StandingsView, rows: slice) -> Data:
    columns = found.table.columns
    return {
        "hidden": found.hidden,
        "size": len(found.table.rows),
        "columns": [{"short": each.short, "name": each.heading, "worded": each.worded} for each in columns],
        "rows": rows_of(visit, found, found.table.rows[rows]),
        "marks": _marks(found, found.table.rows[rows]),
    }


def _marks(found: StandingsView, rows: Sequence[Row]) -> list[Text]:
    marks: list[Text] = [HIDDEN] if found.hidden else []
    marks += [found.about_zones] if any(row.zone for row in rows) else []
    marks += [PROVISIONAL] if any(row.unsure for row in rows) else []
    return [*marks, found.onward] if found.onward else marks


async def standings(visit: Visit, group: PublicGroup, page: int) -> Page:
    found, explained = await visit.standings(group), await visit.explained(group)
    part = part_of(len(found.table.rows), page)
    table = table_of(visit, found, part.rows)
    for column, working in zip(
        table["columns"], explained.explanation.workings if explained else (), strict=False
    ):
        column["rule"] = working.rule
    data = {"standings": table, "notes": explained.notes if explained else []}
    return Page("standings", say("Standings"), data, group, part)


async def has_crosstable(visit: Visit, group: PublicGroup) -> bool:
    """Not a bracket or a cut, whose rows say how far each got."""
    found = await visit.standings(group)
    rows, played = found.table.rows, found.event.has_rounds and found.group.matches[1:]
    return bool(played and rows and not rows[0].progress)


def _game(match: Match, seat: int) -> Data:
    others = [n for n in range(len(match.seats)) if n != seat]
    scores = match.result.scores if match.result else ()
    return {
        "round": match.round,
        "kind": match.kind,
        "opponents": [match.seats[n] for n in others],
        "outcome": outcome_of(match.result, seat),
        "place": match.result.places[seat] if match.result else None,
        "scores": [scores[n] for n in (seat, *others)] if scores else [],
        "drawn_games": match.result.drawn if match.result else 0,
    }


async def crosstable(visit: Visit, group: PublicGroup, page: int) -> Page:
    found = await visit.standings(group)
    if not await has_crosstable(visit, group):
        raise NotFound
    every, rounds = found.table.rows, await visit.last_round(group)
    part = part_of(len(every), page, min(ROWS, _MOST_CELLS // max(rounds, 1)))
    shown, games = {row.entrant for row in every[part.rows]}, defaultdict(list)
    lapsed = await visit.lapsed_byes(group)
    for match in (each for each in found.group.matches if each.id not in lapsed):
        for seat, entrant in enumerate(match.seats):
            if entrant in shown:
                games[entrant].append(_game(match, seat))
    all_meet = isinstance(await visit.diagram(group), Crosstable)
    ranks, gone = {row.entrant: row.rank for row in every}, _gone(found)
    for game in (game for own in games.values() for game in own):
        game["opponents"] = [{"id": each, "rank": ranks.get(each)} for each in game["opponents"]]
    data = {
        "by": "opponent" if all_meet and len(every) <= _MOST_ACROSS else "round",
        "rounds": rounds,
        "score_name": group.rules.scoring.form(found.group.matches[0]).label,
        "column": found.table.columns[0].short,
        "rows": [
            {
                "rank": row.rank,
                "player": player_of(visit, row.entrant),
                "gone": gone.get(row.entrant),
                "value": row.values[0],
                "games": games[row.entrant],
            }
            for row in every[part.rows]
        ],
    }
    return Page("crosstable", say("Crosstable"), data, group, part)


async def boards(visit: Visit, group: PublicGroup, page: int) -> Page:
    if not group.rules.boards:
        raise NotFound
    rows = [
        {
            "board": board,
            "rank": row.rank,
            "player": player_of(visit, row.person),
            "team": player_of(visit, row.team),
            "points": row.points,
            "games": row.games,
            "record": row.record,
        }
        for board in range(1, group.rules.boards + 1)
        for row in await visit.board_table(group, board)
    ]
    part = part_of(len(rows), page)
    return Page("boards", say("Boards"), {"rows": rows[part.rows]}, group, part)
