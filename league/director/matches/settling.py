"""Letting a report stand, and what no-shows cost."""

from engine.messages import plural, say, sentences, who
from engine.model import Result
from league.director.entries.field import exit_event
from league.director.matches import match_state
from league.outbox.claims import while_same
from league.scope import Scope
from storage import boards, entrants, matches, teams
from storage.entrants import ENTRANTS, EntrantRow
from storage.match_rows import MatchRow


def _missed(row: EntrantRow, own: list[MatchRow]) -> list[int]:
    """Those of these matches, not yet excused, in which they left someone waiting."""
    return [
        match.id
        for match in own
        if match.id > row.excused
        and row.id not in match.conceded
        and match.result
        and any(match.result.places)
        and not match.result.places[match.seats.index(row.id)]
    ]


async def let_stand(scope: Scope, *results: tuple[MatchRow, Result]) -> None:
    """Settle matches, and drop whoever has now left an opponent waiting too often."""
    for match, result in results:
        match_state.settle(scope, match, result)
        await match_state.save(scope, match)
        if not scope.dated or match.set_aside or (await scope.group(match.group_id)).wait:
            scope.stir()
        await _count_no_shows(scope, match, result)


async def _count_no_shows(scope: Scope, match: MatchRow, result: Result) -> None:
    absent = [seat for seat, place in zip(match.seats, result.places, strict=True) if not place]
    limit = scope.settings.no_show_limit if absent and any(result.places) else 0
    if limit:
        for row in await entrants.among(scope.tx, scope.event.id, absent):
            if match.board:
                await _bench(scope, row, limit)
                continue
            own = await matches.of_entrant(scope.tx, match.group_id, row.id) if row.status == "active" else []
            if (missed := len(_missed(row, own))) >= limit:
                await exit_event(scope, row, "left")
                text = plural(
                    "{who} is out after {n} no-show.",
                    "{who} is out after {n} no-shows.",
                    missed,
                    who=who(row.id),
                )
                news = sentences(scope.log(text), say("Use /join to come back."))
                scope.post("notice", news, [row.id], claim=while_same(ENTRANTS, row, "status"))


async def _bench(scope: Scope, person: EntrantRow, limit: int) -> None:
    """To drop a member could leave their whole team incomplete, so they go to the end of its line-up."""
    missed = _missed(person, await boards.of_person(scope.tx, scope.event.id, person.id))
    if person.team_id and len(missed) >= limit:
        last = (await teams.roster(scope.tx, person.team_id))[-1]
        person.position, person.excused = last.position + (last.id != person.id), max(missed)
        await ENTRANTS.save(scope.tx, person)
        text = plural(
            "After {n} no-show, {who} is last in the line-up of {team}.",
            "After {n} no-shows, {who} is last in the line-up of {team}.",
            len(missed),
            who=who(person.id),
            team=who(person.team_id),
        )
        told = (person.id, *await teams.to_tell(scope.tx, person.team_id))
        scope.post(
            "notice", scope.log(text), dict.fromkeys(told), claim=while_same(ENTRANTS, person, "position")
        )
