"""Which event, player, league or match a user means. Nobody has to type an id.

After a change of channel or an edit, Discord submits a suggestion's label and not its value, so both are read.
"""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count, islice

from engine.errors import Refusal
from engine.languages import ENGLISH, Language, language, spoken
from engine.messages import (
    Text,
    as_typed,
    english,
    joined,
    listed,
    literal,
    render,
    say,
    sentences,
    shown_name,
    some,
    spell,
    who,
)
from engine.text import clean, folded
from league import ready_made
from league.access.actors import Member
from league.access.judges import require_judge
from league.access.visibility import is_in_sight
from league.scope import Scope
from league.service import Request, Service
from league.settings import loading
from league.wording import in_round, summary, title_of
from storage import entrants, events, ladder_matches, matches, teams
from storage.entrants import EntrantRow
from storage.events import EventRow, GroupRow
from storage.match_rows import MatchRow

SUGGESTIONS = 25
MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")
_RECENT_EVENTS = 200
_DISPUTED = say("(disputed)")

_ROUND, _MATCH = say("Round {n}", n=""), say("Match {n}", n="")
PLACES = say("Table {n}", n=""), _MATCH

Suggestion = tuple[str, str]
"""What an autocomplete shows, and the value that it stands for."""


class WhichEvent(Refusal):
    def __init__(self, candidates: list[EventRow]) -> None:
        names = some([each.name for each in candidates])
        super().__init__(say("Which event? Use the event option to choose from {names}.", names=names))
        self.candidates = {each.id: each.name for each in candidates}


def words_before(scope: Scope, *numbered: Text) -> str:
    """A pattern for what somebody types before such a number, in their language, the event's or English."""
    return "|".join(
        re.escape(f"{folded(each)} ") for text in numbered for each in as_typed(text, scope.language)
    )


def _picked(typed: str) -> int | None:
    """The id in a value that came from an autocomplete."""
    return int(typed[1:]) if re.fullmatch(r"#0*[0-9]{1,18}", typed) else None


def _pick(key: int, names: Collection[str]) -> str:
    """An autocomplete's value. It is padded with zeros for as long as somebody has it as their name."""
    return next(value for zeros in count() if (value := f"#{'0' * zeros}{key}") not in names)


def _named(typed: str, names: dict[int, str]) -> list[int]:
    """Exact names, or else the pick, or else names that hold the text."""
    text, picked = folded(clean(typed)), _picked(typed)
    exact = [key for key, name in names.items() if folded(name) == text]
    return exact or ([picked] if picked and picked in names else _holding(text, names))


def _as_shown(names: dict[int, str]) -> dict[int, str]:
    return {key: shown_name(name) for key, name in names.items()}


def _holding(text: str, names: dict[int, str]) -> list[int]:
    return [key for key, name in names.items() if text and text in folded(name)]


def _suggest(typed: str, labels: dict[int, str], names: Iterable[str] = ()) -> list[Suggestion]:
    text, taken = folded(clean(typed)), {*labels.values(), *names}
    fitting = ((key, label) for key, label in labels.items() if text in folded(label))
    return [(label, _pick(key, taken)) for key, label in islice(fitting, SUGGESTIONS)]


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


async def identities(service: Service, guild_id: int, ids: Iterable[int]) -> dict[int, tuple[str, list[int]]]:
    async with service.database.read() as tx:
        return await entrants.identities(tx, guild_id, ids)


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
    elif not (
        known := await _server_events(
            service, actor, lambda names, labels: _named(typed, names) or _named(typed, labels)
        )
    ):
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
        return _holding(text, labels) if text else labels

    rows = await _server_events(service, actor, fitting)
    return _suggest(typed, {row.id: _label(row.name, row.status) for row in rows}, taken)


async def model(service: Service, actor: Member, typed: str) -> int | str:
    """For a new event: the id of one of the server's, or the name of a ready-made one. Its own comes first."""
    if ready := ready_made.named(typed):
        return next((each.id for each in await _called(service, actor, typed)), ready)
    if not await _server_events(
        service, actor, lambda names, labels: _named(typed, names) or _named(typed, labels)
    ):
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


async def player(scope: Scope, typed: str) -> EntrantRow:
    if mention := MENTION.fullmatch(typed.strip()):
        if found := await entrants.of_user(scope.tx, scope.event.id, int(mention[1])):
            return found
        raise Refusal("That member is not in {event}.", event=scope.event.name)
    names = await entrants.directory(scope.tx, scope.event.id)
    shown = _as_shown(names)
    named = _named(typed, shown) or _named(typed, names)
    if not named and scope.settings.teams:
        raise Refusal(
            "No team or member here is called “{name}”. Choose one from the list.", name=clean(typed)[:40]
        )
    if not named:
        raise Refusal("No player here is called “{name}”. Choose one from the list.", name=clean(typed)[:40])
    if len(named) > 1:
        raise Refusal(
            "That could be {who}. Choose one from the list.", who=some([shown[n] for n in named], 5)
        )
    return (await entrants.among(scope.tx, scope.event.id, named))[0]


async def drawn(scope: Scope, typed: str) -> EntrantRow:
    """A player or a team: somebody who is paired and ranked."""
    row = await player(scope, typed)
    if row.role == "member":
        hint = say("Theirs is {team}.", team=who(row.team_id)) if row.team_id else ""
        raise Refusal(sentences(say("That takes a team, and {who} is a person.", who=who(row.id)), hint))
    return row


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


async def suggest_teams(scope: Scope, typed: str) -> list[Suggestion]:
    """What is typed comes first, since a new name founds a team, and Enter takes the first."""
    text, rows = folded(clean(typed)), await teams.with_role(scope.tx, scope.event.id, "team")
    known = sorted(
        (row.name for row in rows if text in folded(row.name)), key=lambda name: folded(name) != text
    )
    new = [clean(typed)[:100]] if text and scope.settings.teams and text not in map(folded, known) else []
    return [(name, name) for name in (*new, *known)]


async def suggest_players(scope: Scope, typed: str) -> list[Suggestion]:
    return _suggest(typed, _as_shown(await entrants.directory(scope.tx, scope.event.id)))


async def _group_names(scope: Scope, language: Language | None = None) -> dict[int, str]:
    names = {}
    for stage in reversed(await events.stages(scope.tx, scope.event.id)):
        for row in await events.groups(scope.tx, scope.event.id, stage.number):
            names[row.id] = render(title_of(stage.name, row.name) or say("Main stage"), language)
    return names


async def group(scope: Scope, typed: str | int | None = None) -> GroupRow | None:
    """The named league or stage, or else the user's own, or the top one. None before the first stage."""
    if typed and isinstance(typed, int):
        return await scope.group(typed)
    if typed:
        if named := _named(typed, await _group_names(scope)) or _named(
            typed, await _group_names(scope, ENGLISH)
        ):
            return await scope.group(named[0])
        raise Refusal(
            "{event} has no such league or stage. Choose one from the list.", event=scope.event.name
        )
    me = await scope.me()
    return (me and await scope.group_of(me.id)) or next(iter(await scope.groups()), None)


async def suggest_groups(scope: Scope, typed: str) -> list[Suggestion]:
    return _suggest(typed, await _group_names(scope))


async def match(scope: Scope, typed: str, *, rather_open: bool = False) -> int:
    require_judge(scope)
    if (picked := _picked(typed)) and typed not in (
        await entrants.directory(scope.tx, scope.event.id)
    ).values():
        return (await scope.match(picked)).id
    found = await suggest_matches(scope, typed)
    if not found and typed.strip().isdecimal():
        found = await suggest_matches(scope, f"table {typed.strip()}")
    found = [each for each in found if folded(each[0]) == folded(clean(typed))] or found
    if rather_open and found[1:]:
        still_open = {row.id for row in await matches.in_state(scope.tx, scope.event.id, "open")}
        found = [each for each in found if int(each[1][1:]) in still_open] or found
    if len(found) != 1:
        options = (
            say("That could be {names}.", names=listed([name for name, _ in found[:3]], "or"))
            if found
            else ""
        )
        raise Refusal(
            sentences(say("Choose the match from the list: type a player's name to narrow it."), options)
        )
    return int(found[0][1][1:])


def _match_line(scope: Scope, row: MatchRow, named: set[int]) -> Text:
    if not scope.has_rounds:
        return joined(
            ": ",
            joined(" ", row.label, _DISPUTED if row.disputed_by and not row.result else ""),
            summary(row.match),
        )
    board = say("board {n}", n=row.board) if row.board else ""
    what = joined(" · ", summary(row.match), row.label if row.group_id in named else board)
    if row.disputed_by and not row.result:
        return say("Round {n} (disputed): {what}", n=row.round, what=what)
    return in_round(row.round, what)


async def suggest_matches(scope: Scope, typed: str) -> list[Suggestion]:
    """Reads an open match's number, as table 3; or a round, as R3, and words from players' or matches' names."""
    require_judge(scope)
    names, named = await entrants.directory(scope.tx, scope.event.id), await scope.named_groups()
    text = clean(typed).casefold()
    for mark in as_typed(_DISPUTED):
        text = text.replace(f" {mark.casefold()}", "")
    number = re.search(rf"\b(?:r|{words_before(scope, _ROUND)})([0-9]{{1,3}})\b(?: ?:)?", text)
    if not scope.has_rounds and (
        called := re.match(rf"(?:{words_before(scope, _MATCH)})?([0-9]{{1,7}})\b", text)
    ):
        rows = await ladder_matches.numbered(scope.tx, scope.event.id, int(called[1]))
        lines = [
            (spell(_match_line(scope, row, named), names), _pick(row.id, names.values())) for row in rows
        ]
        if lines:
            return lines
    elif table := re.fullmatch(rf"(?:{words_before(scope, *PLACES)})([0-9]{{1,3}})", text):
        rows = await matches.in_state(scope.tx, scope.event.id, "open")
        if own := [row for row in rows if row.number == int(table[1])]:
            return [
                (spell(_match_line(scope, row, named), names), _pick(row.id, names.values())) for row in own
            ]
    against = {folded(each) for each in as_typed(say("{a} vs {b}", a="", b=""))}
    words = [
        word for word in (text.replace(number[0], " ") if number else text).split() if word not in against
    ]
    ids = None
    if words:
        first = words[0].rstrip(",")
        ids = _named(" ".join(words), names) or _holding(first, names) or _holding(first, _as_shown(names))
    if named and not ids and not text.isdecimal():
        # The words may be the name of a match.
        ids = None
    found, taken = [], set(names.values())
    for row in await matches.search(scope.tx, scope.event.id, ids, int(number[1]) if number else None):
        label = spell(line := _match_line(scope, row, named), names)
        labels = label if spoken() == ENGLISH else f"{label} {spell(literal(english(line)), names)}"
        if all(word in labels.casefold() for word in words):
            found.append((label, _pick(row.id, taken)))
    return found[:SUGGESTIONS]
