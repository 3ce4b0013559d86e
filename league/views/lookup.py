"""Which event, player, league or match a user means. Nobody has to type an id.

After a change of channel or an edit, Discord submits a suggestion's label and not its value, so both are read.
"""

import re
from collections.abc import Iterable

from engine.errors import Refusal
from engine.text import clean, listed, spell
from league.scope import Actor, Scope
from league.service import Service
from league.views.standings import title_of
from league.wording import some, summary
from storage import entrants, events, matches
from storage.entrants import EntrantRow
from storage.events import EventRow, GroupRow

SUGGESTIONS = 25
_RECENT_EVENTS = 200
_DISPUTED = " (disputed)"

Suggestion = tuple[str, str]
"""What an autocomplete shows, and the value that it stands for."""


class WhichEvent(Refusal):
    def __init__(self, candidates: list[EventRow]) -> None:
        names = some([each.name for each in candidates])
        super().__init__(f"Which event? Use the event option to choose from {names}.")
        self.candidates = candidates


def _picked(typed: str) -> int | None:
    """The id in a value that came from an autocomplete."""
    return int(typed[1:]) if re.fullmatch(r"#[0-9]{1,18}", typed) else None


def _named(typed: str, names: dict[int, str]) -> list[int]:
    """The pick, or else exact names, or else names that hold the text."""
    if (picked := _picked(typed)) in names:
        return [picked] if picked else []
    text = clean(typed).casefold()
    exact = [key for key, name in names.items() if name.casefold() == text]
    return exact or _holding(text, names)


def _holding(text: str, names: dict[int, str]) -> list[int]:
    return [key for key, name in names.items() if text and text in name.casefold()]


def _suggest(typed: str, names: Iterable[tuple[int, str]]) -> list[Suggestion]:
    text = clean(typed).casefold()
    return [(name, f"#{key}") for key, name in names if text in name.casefold()][:SUGGESTIONS]


async def server_events(service: Service, actor: Actor) -> list[EventRow]:
    async with service.database.read() as tx:
        return await events.of_server(tx, actor.guild_id, _RECENT_EVENTS)


async def event(service: Service, actor: Actor, typed: str | None = None, *, own: bool = False) -> int:
    """The named event, or else the one of this channel, or the server's only one. With `own`, the user's."""
    known = await server_events(service, actor)
    if typed:
        labels = {each.id: _label(each) for each in known}
        named = _named(typed, {each.id: each.name for each in known}) or _named(typed, labels)
        if not named:
            raise Refusal("This server has no such event. Choose one from the list.")
        known = [each for each in known if each.id in named]
    if not known:
        raise Refusal("There is no event here yet. Staff can start one with /event create.")
    here = [each for each in known if actor.channel_id in (each.channel_id, *dict(each.channels).values())]
    # A channel whose event has just ended still means that event, and not one that is live elsewhere.
    pool = [each for each in here or known if each.status == "live"] or (here or known)[:1]
    if len(pool) > 1:
        async with service.database.read() as tx:
            entries = await entrants.in_server(tx, actor.guild_id, actor.user_id or 0)
        playing = {entry.event_id for entry in entries if entry.signed_up}
        mine = [each for each in pool if each.id in playing]
        if own and len(mine) == 1:
            return mine[0].id
        raise WhichEvent(pool)
    return pool[0].id


def _label(row: EventRow) -> str:
    return row.name if row.status == "live" else f"{row.name} ({row.status})"


async def suggest_events(service: Service, actor: Actor, typed: str) -> list[Suggestion]:
    return _suggest(typed, ((each.id, _label(each)) for each in await server_events(service, actor)))


async def player(scope: Scope, typed: str) -> EntrantRow:
    if mention := re.fullmatch(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>", typed.strip()):
        if found := await entrants.of_user(scope.tx, scope.event.id, int(mention[1])):
            return found
        raise Refusal(f"That member is not in {scope.event.name}.")
    names = await entrants.directory(scope.tx, scope.event.id)
    named = _named(typed, names)
    if not named:
        raise Refusal(
            f"No player of {scope.event.name} is called “{clean(typed)[:40]}”. Choose one from the list."
        )
    if len(named) > 1:
        raise Refusal(f"That could be {some([names[each] for each in named], 5)}. Choose one from the list.")
    return (await entrants.among(scope.tx, scope.event.id, named))[0]


async def suggest_players(scope: Scope, typed: str) -> list[Suggestion]:
    return _suggest(typed, (await entrants.directory(scope.tx, scope.event.id)).items())


async def _group_names(scope: Scope) -> dict[int, str]:
    names = {}
    for stage in reversed(await events.stages(scope.tx, scope.event.id)):
        for row in await events.groups(scope.tx, scope.event.id, stage.number):
            names[row.id] = title_of(stage, row) or "Main stage"
    return names


async def group(scope: Scope, typed: str | None = None) -> GroupRow | None:
    """The named league or stage, or else the user's own, or the top one. None before the first stage."""
    if typed:
        if named := _named(typed, await _group_names(scope)):
            return await scope.group(named[0])
        raise Refusal(f"{scope.event.name} has no such league or stage. Choose one from the list.")
    me = await scope.me()
    return (me and await scope.group_of(me.id)) or next(iter(await scope.groups()), None)


async def suggest_groups(scope: Scope, typed: str) -> list[Suggestion]:
    return _suggest(typed, (await _group_names(scope)).items())


async def match(scope: Scope, typed: str) -> int:
    if picked := _picked(typed):
        return (await scope.match(picked)).id
    found = await suggest_matches(scope, typed)
    found = [each for each in found if each[0] == clean(typed)] or found
    if len(found) != 1:
        options = f" That could be {listed([name for name, _ in found[:3]], 'or')}." if found else ""
        raise Refusal(f"Choose the match from the list: type a player's name to narrow it.{options}")
    return int(found[0][1][1:])


async def suggest_matches(scope: Scope, typed: str) -> list[Suggestion]:
    """Reads a round, as R3 or round 3, and words from the players' names."""
    names = await entrants.directory(scope.tx, scope.event.id)
    text = clean(typed).casefold().replace(_DISPUTED, "")
    number = re.search(r"\b(?:r|round )([0-9]{1,3})\b:?", text)
    words = [word for word in (text.replace(number[0], " ") if number else text).split() if word != "vs"]
    ids = (_named(" ".join(words), names) or _holding(words[0], names)) if words else None
    found = []
    for row in await matches.search(scope.tx, scope.event.id, ids, int(number[1]) if number else None):
        mark = _DISPUTED if row.disputed_by and not row.result else ""
        label = f"Round {row.round}{mark}: {spell(summary(row.match), names.__getitem__)}"
        if all(word in label.casefold() for word in words):
            found.append((label, f"#{row.id}"))
    return found[:SUGGESTIONS]
