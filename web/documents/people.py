"""Players and teams: the lists, one's results, and the game's ratings."""

from collections import defaultdict
from collections.abc import Iterable

from engine.messages import Text, joined, say, shown_name, stock
from engine.standings.sums import left_out, sum_in_words
from league.views.answers import Answer
from league.views.matches import MatchView
from league.views.public.outline import PublicGroup
from league.views.public.people import Person
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from web.documents.bracket import has_bracket
from web.documents.matches import match_of
from web.documents.page import ROWS, Data, Page, gone_of, group_of, name_of_stage, part_of, player_of
from web.documents.standings import rows_of

_TEAMS, _STAGES, _MATCHES, _TERMS = 64, 5, 200, 24


def _person(visit: Visit, person: Person, answers: Iterable[Answer] = ()) -> Data:
    return {
        "id": person.id,
        "name": shown_name(person.name),
        "gone": gone_of(visit, person.id),
        "team": player_of(visit, person.team),
        "captain": person.captain,
        "answers": [{"question": stock(each.question.label), "text": each.text} for each in answers],
    }


def _rosters(visit: Visit) -> dict[int | None, list[Data]]:
    rosters = defaultdict(list)
    for person in sorted(visit.people.values(), key=lambda each: each.position):
        rosters[person.team].append(_person(visit, person))
    return rosters


def name_of_people(visit: Visit) -> Text:
    return say("Members") if visit.event.teams else say("Players")


async def players(visit: Visit, page: int) -> Page:
    """Long answers are on each one's own page."""
    people = [each for each in visit.people.values() if not each.is_team]
    part = part_of(len(people), page)
    given = await visit.answers([each.id for each in people[part.rows]])
    rows = [
        _person(visit, each, (a for a in given.get(each.id, ()) if not a.question.is_long))
        for each in people[part.rows]
    ]
    return Page("players", name_of_people(visit), {"players": rows}, part=part)


async def teams(visit: Visit, page: int) -> Page:
    if not visit.event.teams:
        raise NotFound
    found, rosters = [each for each in visit.people.values() if each.is_team], _rosters(visit)
    part = part_of(len(found), page, _TEAMS)
    rows = [_person(visit, team) | {"members": rosters[team.id]} for team in found[part.rows]]
    return Page("teams", say("Teams"), {"teams": rows}, part=part)


def _called(visit: Visit, match: MatchView) -> Text:
    """Outside its round."""
    if not visit.event.has_rounds:
        return match.label or match.name
    is_game = match.kind == "game" and not match.board
    where = (match.label or match.place or say("Match {n}", n=match.number)) if is_game else ""
    return joined(" · ", *dict.fromkeys((match.name, where)))


async def _results(visit: Visit, person: Person, group: PublicGroup) -> Data:
    played = await visit.matches_of(group, person, _MATCHES)
    data: Data = {
        "group": group_of(group),
        "name": group.title or name_of_stage(visit, visit.stage_of(group)),
        "in_bracket": await has_bracket(visit, group) and not person.is_member,
        "row": None,
        "size": None,
        "columns": [],
        "notes": [],
        "matches": [match_of(visit, group, each) | {"name": _called(visit, each)} for each in played],
    }
    if not (explained := await visit.explained(group, person.id)):
        return data
    found, row = explained.standings, explained.row
    workings = (each.abridged(_TERMS) for each in explained.explanation.workings)
    columns = [
        {
            "name": column.heading,
            "value": value,
            "sum": sum_in_words(working, value),
            "left_out": left_out(working),
        }
        for column, value, working in zip(found.table.columns, row.values, workings, strict=True)
        if not column.worded
    ]
    place = {"row": rows_of(visit, found, [row])[0], "size": len(found.table.rows)}
    return data | place | {"columns": columns, "notes": explained.explanation.notes}


def person_at(visit: Visit, number: int, *, is_team: bool) -> Person:
    """Whom a path means. Raises `NotFound`."""
    person = visit.people.get(number)
    if person is None or person.is_team != is_team:
        raise NotFound
    return person


async def one(visit: Visit, page: int, number: int, *, is_team: bool) -> Page:
    person = person_at(visit, number, is_team=is_team)
    groups = await visit.groups_of(person)
    part = part_of(len(groups), page, _STAGES)
    own = _person(visit, person, (await visit.answers([number])).get(number, ()))
    data = {
        "player": own | {"members": _rosters(visit)[number] if is_team else []},
        "results": [await _results(visit, person, group) for group in groups[part.rows]],
    }
    return Page("player", shown_name(person.name), data, part=part)


async def ratings(visit: Visit, page: int) -> Page:
    if not visit.has_ratings:
        raise NotFound
    found = await visit.ratings((page - 1) * ROWS, ROWS)
    rows = [
        {
            "rank": line.rank,
            "name": line.name,
            "rating": line.skill.figure,
            "provisional": line.skill.provisional,
            "games": line.games,
        }
        for line in found.lines
    ]
    data = {"game": found.game, "behind": found.behind, "rows": rows}
    return Page("ratings", say("Ratings"), data, part=part_of(found.size, page))
