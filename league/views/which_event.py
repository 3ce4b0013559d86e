"""Which of a server's events a user means."""

from collections.abc import Callable, Iterable
from itertools import islice

from engine.errors import Refusal
from engine.languages import Language, language
from engine.messages import (
    listed,
    render,
    say,
    some,
)
from engine.text import clean, folded
from league import ready_made
from league.access.actors import Member
from league.access.visibility import is_in_sight
from league.service import Request, Service
from league.settings import loading
from league.views.picks import (
    Suggestion,
    keys_holding,
    keys_named,
    suggestions,
)
from storage import entrants, events
from storage.events import EventRow

_RECENT_EVENTS = 200


class WhichEvent(Refusal):
    def __init__(self, candidates: list[EventRow]) -> None:
        names = some([each.name for each in candidates])
        super().__init__(say("Which event? Use the event option to choose from {names}.", names=names))
        self.candidates = {each.id: each.name for each in candidates}


async def _server_events(
    service: Service,
    actor: Member,
    choose: Callable[[dict[int, str], dict[int, str]], Iterable[int]] | None = None,
) -> list[EventRow]:
    """The latest that the member may see. `choose` takes them from the names and labels of all there have been."""
    async with service.database.read() as tx:
        if choose is None:
            rows = await events.of_server(tx, actor.guild_id, _RECENT_EVENTS)
        else:
            known = await events.directory(tx, actor.guild_id)
            ids = choose({key: name for key, name, _ in known}, {key: _label(*rest) for key, *rest in known})
            found = [await events.get(tx, actor.guild_id, key) for key in islice(ids, _RECENT_EVENTS)]
            rows = [row for row in found if row]
        return [row for row in rows if await is_in_sight(tx, row, actor)]


async def _meant_by(service: Service, actor: Member, typed: str) -> list[EventRow]:
    return await _server_events(
        service, actor, lambda names, labels: keys_named(typed, names) or keys_named(typed, labels)
    )


async def live_events(service: Service, actor: Member) -> list[tuple[int, str, int]]:
    """The id, the name and the channel of each."""
    return [
        (each.id, each.name, each.channel_id)
        for each in await _server_events(service, actor)
        if each.status == "live"
    ]


async def event(
    service: Service, actor: Member, typed: str | None = None, *, own: bool = False, ladder: bool = False
) -> int:
    """The named event, or else the one of this channel, or the server's only one. With `own`, the user's.

    With `ladder`, other events come into it only if none is running.
    """
    if not typed:
        known = await _server_events(service, actor)
        known = [each for each in known if ladder and _is_open_ladder(each)] or known
    elif not (known := await _meant_by(service, actor, typed)):
        raise Refusal("This server has no such event. Choose one from the list.")
    if not known:
        raise Refusal("There is no event here yet. Staff can start one with /event create.")
    here = _posting_in(known, actor.channel_id) or _posting_in(known, actor.parent_id)
    # A channel whose event has just ended still means that event, and not one that is live elsewhere.
    pool = [each for each in here or known if each.status == "live"] or (here or known)[:1]
    if len(pool) > 1:
        async with service.database.read() as tx:
            own_entrants = await entrants.in_server(tx, actor.guild_id, actor.user_id)
        playing = {each.event_id for each in own_entrants if each.signed_up}
        mine = [each for each in pool if each.id in playing]
        if own and len(mine) == 1:
            return mine[0].id
        raise WhichEvent(pool)
    return pool[0].id


def _is_open_ladder(row: EventRow) -> bool:
    return row.status == "live" and not loading.has_rounds(row.format)


def _posting_in(known: list[EventRow], place: int | None) -> list[EventRow]:
    return [
        each
        for each in known
        if place and place in (each.channel_id, each.staff_channel_id, *dict(each.channels).values())
    ]


def _label(name: str, status: str) -> str:
    ended = {
        "finished": say("{event} (finished)", event=name),
        "cancelled": say("{event} (cancelled)", event=name),
    }
    return render(ended.get(status, name))


async def suggest_events(service: Service, actor: Member, typed: str) -> list[Suggestion]:
    text, taken = folded(clean(typed)), set[str]()

    def fitting(names: dict[int, str], labels: dict[int, str]) -> Iterable[int]:
        taken.update(names.values())
        return keys_holding(text, labels) if text else labels

    rows = await _server_events(service, actor, fitting)
    return suggestions(typed, {row.id: _label(row.name, row.status) for row in rows}, taken)


async def model(service: Service, actor: Member, typed: str) -> int | str:
    """For a new event: the id of one of the server's, or the name of a ready-made one. Its own comes first."""
    if ready := ready_made.named(typed):
        return next((each.id for each in await _called(service, actor, typed)), ready)
    if not await _meant_by(service, actor, typed):
        raise Refusal(
            "This server has no such event. Choose one of its own from the list, or {names}.",
            names=listed(ready_made.catalogue(), "or"),
        )
    return await event(service, actor, typed)


async def _called(service: Service, actor: Member, name: str) -> list[EventRow]:
    text = folded(clean(name))
    return await _server_events(
        service, actor, lambda names, _: (k for k in names if folded(names[k]) == text)
    )


async def suggest_models(service: Service, actor: Member, typed: str) -> list[Suggestion]:
    """The ready-made ones come first, unless what is typed is the name of one of the server's."""
    text, own = folded(clean(typed)), await suggest_events(service, actor, typed)
    ready = [
        (label, label if await _called(service, actor, name) else name)
        for name in ready_made.catalogue()
        if text in folded(label := render(ready_made.label(name)))
    ]
    return [*own, *ready] if text and await _called(service, actor, typed) else [*ready, *own]


async def is_ladder(request: Request) -> bool:
    async with request.reading() as scope:
        return not scope.has_rounds


async def language_of(service: Service, guild_id: int, event_id: int) -> Language | None:
    async with service.database.read() as tx:
        row = await events.get(tx, guild_id, event_id)
    return language(row.settings.get("language", "en")) if row else None


async def has_teams(service: Service, guild_id: int, event_id: int) -> bool:
    async with service.database.read() as tx:
        row = await events.get(tx, guild_id, event_id)
    return bool(row and row.settings.get("team_size"))
