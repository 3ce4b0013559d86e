"""The whole event, for its export."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import groupby
from typing import Any, TypeVar

from engine.formats.base import AnyFormat
from engine.languages import speaking
from engine.model import Entrant, Group, Result
from engine.questions import SignUpQuestion
from league.files.archive import model
from league.files.archive.model import Archive
from league.files.archive.phrasebook import Phrasebook
from league.scope import Scope
from league.service import Request, bound
from league.views import standings
from league.views.public.visit import Visit
from league.views.standings import StandingsView
from storage import answers, boards, challenges, entrants, events, judging, matches, teams
from storage.answers import AnswerRow
from storage.events import GroupRow
from storage.judging import SanctionRow
from storage.match_rows import MatchRow

T = TypeVar("T")

_MANY = 20_000
"""Matches."""


@dataclass(frozen=True)
class FirstStage:
    """What a tournament report covers. Before the start it is the field as it stands."""

    rules: AnyFormat
    group: Group
    days: tuple[date, ...] = ()
    """When each round began, and then when the stage ended, if it has."""
    grouped: bool = False
    """It has several groups, and a report covers one."""


@dataclass(frozen=True)
class Export:
    archive: Archive
    standings: list[StandingsView]
    first: FirstStage
    complete: bool
    """If not, the event is too large, and the archive has only its players."""

    @property
    def has_teams(self) -> bool:
        return bool(self.archive.settings.get("team_size"))

    @property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.archive.players}

    @property
    def questions(self) -> list[SignUpQuestion]:
        return [SignUpQuestion(**dict(each)) for each in self.archive.questions]

    @property
    def answers(self) -> dict[int, dict[int, str]]:
        """By entrant, and then by the question's key."""
        return {p.id: {each.question: each.text for each in p.answers} for p in self.archive.players}

    @property
    def has_private_answers(self) -> bool:
        public = {each.key for each in self.archive.questions if each.seen_by == "public"}
        given = (each for player in self.archive.players for each in player.answers)
        return any(each.seen_by != "public" or each.question not in public for each in given)


async def exported(request: Request, prepare: Callable[[Export, Visit], Awaitable[T]]) -> T:
    """What `prepare` makes of all of it, and of what is public. That takes long even for a small event."""
    matches, workers = await request.read(size), request.service.workers
    worker = workers.archives if matches > _MANY else workers.reading
    return await request.read_in(worker, bound(_prepared, prepare))


async def _prepared(scope: Scope, prepare: Callable[[Export, Visit], Awaitable[T]]) -> T:
    whole, visit = await of(scope), await Visit.of(scope, {})
    visit.take_over(whole.standings)
    with speaking(scope.language):
        return await prepare(whole, visit)


async def size(scope: Scope) -> int:
    """How many matches it has."""
    scope.require_staff()
    return await matches.count(scope.tx, scope.event.id)


async def of(scope: Scope) -> Export:
    scope.require_staff()
    tx, event, book, stages, tables = scope.tx, scope.event, Phrasebook(), [], []
    everybody = await entrants.of_event(tx, event.id)
    excused = {row.id: row.excused for row in everybody}
    complete = await size(scope) <= model.MAX_MATCHES
    for stage in await events.stages(tx, event.id):
        progress, groups = await scope.progress(stage.number), await scope.groups(stage.number)
        state = {"round": progress.round, "finished": not progress.running}
        if complete:
            name = book.pack(name=stage.name)
            stages.append(
                vars(stage)
                | state
                | name
                | {"groups": [await _group(scope, book, g, excused) for g in groups]}
            )
        for _, division in groupby(groups, lambda group: group.division):
            tables += await standings.of_groups(scope, list(division))
    users = {entrant: user for user, entrant in (await entrants.accounts(tx, event.id)).items()}
    asked = {question.key for question in event.questions}
    given = _by_entrant(row for row in await answers.of_event(tx, event.id) if row.question in asked)
    got = _by_entrant(await judging.sanctions(tx, event.id))
    players = [
        vars(row)
        | {"discord_id": users.get(row.id), "joined": (row.joined_stage, row.joined_round)}
        | {"team": row.team_id, "answers": given[row.id], "sanctions": got[row.id]}
        for row in everybody
    ]
    parts = {
        "version": model.VERSION,
        "had_roles": bool(event.judge_role_id or event.required_role_id),
        "questions": list(map(asdict, event.questions)),
        "challenges": [
            vars(row) | {"by": row.by_id, "to": row.to_id} for row in await challenges.of_event(tx, event.id)
        ],
        "invitations": [
            vars(row) | {"team": row.team_id, "person": row.person_id, "regular": row.regular_id}
            for row in await teams.invitations(tx, event.id)
            if (row.regular_id or row.person_id) in excused
        ],
        "players": players,
        "stages": stages,
        "templates": list(book.templates),
    }
    saved = Archive.model_validate(vars(event) | parts)
    saved = saved.model_copy(update={"version": _version(scope, saved)})
    return Export(saved, tables, await _first_stage(scope, tables if complete else []), complete)


def _by_entrant(rows: Iterable[AnswerRow | SanctionRow]) -> dict[int, list[dict[str, Any]]]:
    found = defaultdict(list)
    for row in rows:
        found[row.entrant_id].append(vars(row))
    return found


def _version(scope: Scope, saved: Archive) -> int:
    groups = [group for stage in saved.stages for group in stage.groups]
    if (
        saved.questions
        or saved.had_roles
        or any(player.applicant or player.status == "pending" or player.sanctions for player in saved.players)
        or any(placed.penalties for group in groups for placed in group.members)
        or any(each.call for group in groups for match in group.matches for each in (match, *match.boards))
    ):
        return model.VERSION
    if not scope.has_rounds:
        return model.LADDER
    return model.WITH_TEAMS if scope.settings.teams else model.PLAIN


async def _first_stage(scope: Scope, tables: list[StandingsView]) -> FirstStage:
    if not tables:
        rules, rows = scope.stage.format, await entrants.of_event(scope.tx, scope.event.id)
        field = tuple(Entrant(row.id, row.rating, row.lot) for row in rows if row.status == "active")
        return FirstStage(rules, Group(rules.name, field, rounds=rules.rounds_for(max(len(field), 2))))
    first, began = tables[0], {}
    if first.one_of_groups:
        return FirstStage(first.rules, first.group, grouped=True)
    closed = {row.number: row.closed_at for row in await matches.rounds_of(scope.tx, first.group_id)}
    played = [row for row in await matches.of_group(scope.tx, first.group_id) if row.state != "draft"]
    for number, rows_of_round in groupby(played, lambda row: row.round):
        # An imported event does not know when its earlier rounds opened.
        known = [moment for row in rows_of_round for moment in (row.opened_at, row.settled_at) if moment]
        began[number] = min(known, default=closed.get(number) or scope.now)
    moments = list(began.values())
    if moments and not (scope.event.status == "live" and (await scope.progress(first.stage)).running):
        moments.append(max(moments + [row.settled_at for row in played if row.settled_at]))
    return FirstStage(
        first.rules, _drawn(first.group), tuple(each.astimezone(scope.zone).date() for each in moments)
    )


def _drawn(group: Group) -> Group:
    """Who went before any draw was never in the tournament."""
    seated = {seat for match in group.matches for seat in match.seats}
    return replace(group, entrants=tuple(e for e in group.entrants if e.active or e.id in seated))


async def _group(scope: Scope, book: Phrasebook, group: GroupRow, excused: dict[int, int]) -> dict[str, Any]:
    placed = [
        {
            "player": row.entrant_id,
            "adjustment": _decimal(Fraction(row.adjustment)),
            "penalties": [(column, _decimal(Fraction(amount))) for column, amount in row.penalties],
            "ended_as": row.ended_as,
            "placeless": row.placeless,
        }
        for row in await entrants.placements(scope.tx, group.id)
    ]
    rounds = [
        vars(r) | book.pack(report=tuple(r.report))
        for r in await matches.rounds_of(scope.tx, group.id)
        if r.state != "draft"
    ]
    rows = [row for row in await matches.of_group(scope.tx, group.id) if row.state != "draft"]
    own = await boards.of_matches(scope.tx, (row.id for row in rows if scope.has_boards(row)))
    calls = {call.match_id: (call.by_id, call.at) for call in await judging.calls(scope.tx, group.event_id)}

    def saved(row: MatchRow) -> dict[str, Any]:
        on_boards = list(map(saved, own.get(row.id, ())))
        return _match(book, row, excused) | {"call": calls.get(row.id), "boards": on_boards}

    games = [model.Match.model_validate(saved(row)) for row in rows]
    return vars(group) | book.pack(name=group.name) | {"members": placed, "rounds": rounds, "matches": games}


def _decimal(value: int | Fraction) -> int | float:
    """Scores and adjustments are typed with at most two decimals, so this loses nothing."""
    return int(value) if value.denominator == 1 else float(value)


def _result(result: Result) -> dict[str, object]:
    return asdict(result) | {"scores": [_decimal(score) for score in result.scores]}


def _match(book: Phrasebook, row: MatchRow, excused: dict[int, int]) -> dict[str, Any]:
    return vars(row) | {
        "result": row.result and _result(row.result),
        "reports": [(report.by, _result(report.result)) for report in row.reports],
        "excused": [seat for seat in row.seats if row.id <= excused[seat]],
        "offers": (row.proposed_by, row.offers) if row.offers and not row.result else None,
        "line_up": [[each for each in side if each in excused] for side in row.line_up or ()],
        "extended_to": row.deadline if row.extended else None,
        **book.pack(label=row.label, reasons=tuple(row.reasons)),
    }
