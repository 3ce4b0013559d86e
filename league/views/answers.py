"""Answers to the sign-up questions. Whatever shows one to anybody but staff gets it from here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import is_deleted, who
from engine.questions import Audience, SignUpQuestion, narrower
from engine.text import digest, folded
from league.access.judges import is_judge
from league.scope import Scope
from league.views import event
from league.views.event import EventView
from league.views.paging import page_count, within
from storage import answers, entrants, events, matches, teams
from storage.entrants import EntrantRow
from storage.match_rows import MatchRow

PER_PAGE = 8
_NAMED_AT_A_MATCH = 7


class Answer(NamedTuple):
    question: SignUpQuestion
    text: str


@dataclass(frozen=True)
class Form:
    event: EventView
    entrant: int
    """0 for somebody who joins by it."""
    questions: tuple[SignUpQuestion, ...]
    filled: dict[int, str]
    mark: str
    by_staff: bool = False


@dataclass(frozen=True)
class OfPlayer:
    event: EventView
    entrant: int
    own: bool
    answers: list[Answer]
    missing: list[SignUpQuestion]
    changeable: tuple[SignUpQuestion, ...]


@dataclass(frozen=True)
class Everybody:
    event: EventView
    page: int
    pages: int
    people: dict[int, list[Answer]]


def mark_of(scope: Scope) -> str:
    """A form that was made for other questions, or other readers, is not taken."""
    return digest(scope.event.questions)


async def are_fixed(scope: Scope) -> bool:
    """From the first round on. A ladder has none, and between seasons there is a start to come."""
    progress = await scope.progress()
    begun = progress.round > 0 or progress.stage > 1
    return scope.has_rounds and begun and (progress.running or not scope.plan.seasons)


async def stored(scope: Scope, entrant: EntrantRow | None) -> dict[int, str]:
    rows = await answers.of_entrants(scope.tx, [entrant.id]) if entrant and scope.event.questions else []
    return {row.question: row.text for row in rows}


async def open_to(scope: Scope, me: EntrantRow | None) -> tuple[SignUpQuestion, ...]:
    """The questions that the user can answer now. What has no answer can always be given one."""
    if me is None or me.applicant or not await are_fixed(scope):
        return scope.event.questions
    given = await stored(scope, me)
    return tuple(question for question in scope.event.questions if question.key not in given)


async def missing(scope: Scope, entrant: EntrantRow) -> list[SignUpQuestion]:
    given = await stored(scope, entrant)
    return [each for each in scope.event.questions if each.required and each.key not in given]


async def lacking(scope: Scope) -> list[int]:
    """Who is signed up without an answer that is required."""
    required = (each.key for each in scope.event.questions if each.required)
    answered = [await answers.answered_by(scope.tx, scope.event.id, key) for key in required]
    people = await answers.people(scope.tx, scope.event.id) if answered else []
    return [person for person in people if any(person not in each for each in answered)]


async def _earlier(scope: Scope) -> dict[int, str]:
    """What the user last answered to the same questions in this server, unless that was for fewer to see."""
    tx, guild_id = scope.tx, scope.event.guild_id
    own = await entrants.in_server(tx, guild_id, scope.user_id or 0)
    asked: dict[int, dict[int, SignUpQuestion]] = {}
    found: dict[int, str] = {}
    for row in await answers.latest_of(tx, (each.id for each in own if each.event_id != scope.event.id)):
        if row.event_id not in asked:
            other = await events.get(tx, guild_id, row.event_id)
            asked[row.event_id] = {each.key: each for each in other.questions} if other else {}
        then = asked[row.event_id].get(row.question)
        for now in scope.event.questions if then else ():
            same = then and (folded(then.label), then.kind) == (folded(now.label), now.kind)
            if same and narrower(row.seen_by, now.seen_by) == now.seen_by:
                found.setdefault(now.key, row.text)
    return found


async def _to_offer(scope: Scope, me: EntrantRow | None) -> dict[int, str]:
    """Without those whose question has gained readers: saving the form for another's sake would publish them."""
    now = {each.key: each.seen_by for each in scope.event.questions}
    rows = await answers.of_entrants(scope.tx, [me.id] if me else [])
    return {
        row.question: row.text
        for row in rows
        if row.question in now and narrower(row.seen_by, now[row.question]) == now[row.question]
    }


async def to_join(scope: Scope, me: EntrantRow | None) -> Form | None:
    """None if there is nothing to ask. Somebody who comes back after the start is asked only what is required."""
    questions = await open_to(scope, me)
    if not questions or (me and questions != scope.event.questions and not await missing(scope, me)):
        return None
    filled = await _earlier(scope) | await _to_offer(scope, me)
    return Form(event.of(scope), 0, questions, filled, mark_of(scope))


async def person(scope: Scope, entrant_id: int) -> EntrantRow:
    """0 is the user."""
    if not entrant_id:
        return await scope.person() or await scope.entrant()
    for row in await entrants.among(scope.tx, scope.event.id, [entrant_id]):
        return row
    raise Refusal("They are no longer in {event}.", event=scope.event.name)


async def is_own(scope: Scope, entrant_id: int) -> bool:
    me = await scope.person()
    return entrant_id in (0, me and me.id)


async def is_pending(scope: Scope) -> bool:
    me = await scope.person()
    return me is not None and me.status == "pending"


async def changeable(scope: Scope, row: EntrantRow) -> tuple[SignUpQuestion, ...]:
    if row.role == "team" or is_deleted(row.name):
        return ()
    if scope.is_staff:
        return scope.event.questions
    return await open_to(scope, row) if row == await scope.person() and scope.event.status == "live" else ()


async def to_change(scope: Scope, entrant_id: int) -> Form:
    row = await person(scope, entrant_id)
    if not (own := row == await scope.person()):
        scope.require_staff()
    if not scope.event.questions:
        raise Refusal("{event} asks no questions.", event=scope.event.name)
    if not (questions := await changeable(scope, row)):
        if scope.is_staff:
            raise Refusal("{who} is not somebody who can answer.", who=who(row.id))
        scope.require_live()
        raise Refusal("Play has begun, so only staff can change your answers.")
    return Form(
        event.of(scope),
        row.id,
        questions,
        await (_to_offer if own else stored)(scope, row),
        mark_of(scope),
        not own,
    )


async def _people_at(scope: Scope, rows: Iterable[MatchRow]) -> list[int]:
    seats = [seat for match in rows for seat in match.seats]
    if not scope.settings.teams:
        return seats
    fielded = [each for match in rows for side in match.line_up or () for each in side]
    rosters = await teams.rosters(scope.tx, seats)
    return list(dict.fromkeys((*seats, *fielded, *(row.id for each in rosters.values() for row in each))))


async def _opponents(scope: Scope) -> set[int]:
    """All who share with the user a match that is still to be played, their own team too."""
    own = [row.id for row in (await scope.person(), await scope.me()) if row and row.status == "active"]
    rows = await matches.unplayed_of(scope.tx, scope.event.id, own) if scope.event.status == "live" else []
    return set(await _people_at(scope, [m for m in rows if not m.result and m.state != "draft"]))


async def visible(scope: Scope, ids: Collection[int]) -> dict[int, list[Answer]]:
    """Those that the reader may see, in the order of the questions."""
    me, opponents = await scope.person(), await _opponents(scope)
    # A judge who plays, or could come back to, would learn more of the field than the others.
    judging = is_judge(scope) and (me is None or me.status in ("dropped", "disqualified", "replaced"))

    def sees(entrant: int, audience: Audience) -> bool:
        if scope.is_staff or audience == "public" or (me and me.id == entrant):
            return True
        return (judging and audience != "staff") or (audience == "opponents" and entrant in opponents)

    rows = {(row.entrant_id, row.question): row for row in await answers.of_entrants(scope.tx, ids)}
    found: dict[int, list[Answer]] = defaultdict(list)
    for entrant in ids:
        for question in scope.event.questions:
            row = rows.get((entrant, question.key))
            if row and sees(entrant, narrower(row.seen_by, question.seen_by)):
                found[entrant].append(Answer(question, row.text))
    return found


async def of_player(scope: Scope, entrant_id: int) -> OfPlayer:
    row = await person(scope, entrant_id)
    own, questions = row == await scope.person(), await changeable(scope, row)
    listed = own or is_judge(scope) or row.signed_up or await events.groups_of(scope.tx, row.id)
    return OfPlayer(
        event.of(scope),
        row.id,
        own,
        (await visible(scope, [row.id]))[row.id] if listed else [],
        await missing(scope, row) if questions else [],
        questions,
    )


async def at_match(scope: Scope, match: MatchRow) -> dict[int, list[Answer]]:
    """The short answers of the others, for `/me`. Only those for players, even if the reader is staff."""
    if match.result or all(each.is_long or not each.is_shared for each in scope.event.questions):
        return {}
    own = {row.id for row in (await scope.person(), await scope.me()) if row}
    mates = {row.id for each in (await teams.rosters(scope.tx, own)).values() for row in each}
    others = [each for each in await _people_at(scope, [match]) if each not in own | mates]
    shared = {
        entrant: [each for each in given if each.question.is_shared and not each.question.is_long]
        for entrant, given in (await visible(scope, others)).items()
    }
    return dict([each for each in shared.items() if each[1]][:_NAMED_AT_A_MATCH])


async def everybody(scope: Scope, page: int) -> Everybody:
    """The reader's opponents come first."""
    scope.tx.in_bulk()
    opponents = await _opponents(scope)
    ids = sorted(await answers.people(scope.tx, scope.event.id), key=lambda each: each not in opponents)
    pages = page_count(len(ids), PER_PAGE)
    page = within(page, pages)
    found = await visible(scope, shown := ids[page * PER_PAGE :][:PER_PAGE])
    return Everybody(event.of(scope), page, pages, {each: found[each] for each in shown})
