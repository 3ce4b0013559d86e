"""Which player, league or match of an event a user means. Nobody has to type an id."""

import re
from collections.abc import Iterable

from engine.errors import Refusal
from engine.languages import ENGLISH, Language, spoken
from engine.limits import MOST_OPTIONS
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
from league.access.judges import require_judge
from league.round_names import named_groups
from league.scope import Scope
from league.service import Service
from league.views.picks import (
    Suggestion,
    keys_holding,
    keys_named,
    new_or_known,
    pick_value,
    picked_id,
    suggestions,
)
from league.wording import in_round, summary, title_of
from storage import entrants, events, ladder_matches, matches, teams
from storage.entrants import EntrantRow
from storage.events import GroupRow
from storage.match_rows import MatchRow

MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")
_DISPUTED = say("(disputed)")

_ROUND, _MATCH = say("Round {n}", n=""), say("Match {n}", n="")
PLACES = say("Table {n}", n=""), _MATCH


def words_before(scope: Scope, *numbered: Text) -> str:
    """A pattern for what somebody types before such a number, in their language, the event's or English."""
    return "|".join(
        re.escape(f"{folded(each)} ") for text in numbered for each in as_typed(text, scope.language)
    )


def _as_shown(names: dict[int, str]) -> dict[int, str]:
    return {key: shown_name(name) for key, name in names.items()}


async def identities(service: Service, guild_id: int, ids: Iterable[int]) -> dict[int, tuple[str, list[int]]]:
    async with service.database.read() as tx:
        return await entrants.identities(tx, guild_id, ids)


async def player(scope: Scope, typed: str) -> EntrantRow:
    if mention := MENTION.fullmatch(typed.strip()):
        if found := await entrants.of_user(scope.tx, scope.event.id, int(mention[1])):
            return found
        raise Refusal("That member is not in {event}.", event=scope.event.name)
    names = await entrants.directory(scope.tx, scope.event.id)
    shown = _as_shown(names)
    named = keys_named(typed, shown) or keys_named(typed, names)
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


async def suggest_teams(scope: Scope, typed: str) -> list[Suggestion]:
    """A new name founds a team."""
    names = [row.name for row in await teams.with_role(scope.tx, scope.event.id, "team")]
    return [(name, name) for name in new_or_known(typed, names)] if scope.settings.teams else []


async def suggest_players(scope: Scope, typed: str) -> list[Suggestion]:
    return suggestions(typed, _as_shown(await entrants.directory(scope.tx, scope.event.id)))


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
        if named := keys_named(typed, await _group_names(scope)) or keys_named(
            typed, await _group_names(scope, ENGLISH)
        ):
            return await scope.group(named[0])
        raise Refusal(
            "{event} has no such league or stage. Choose one from the list.", event=scope.event.name
        )
    me = await scope.me()
    return (me and await scope.group_of(me.id)) or next(iter(await scope.groups()), None)


async def suggest_groups(scope: Scope, typed: str) -> list[Suggestion]:
    return suggestions(typed, await _group_names(scope))


async def match(scope: Scope, typed: str, *, rather_open: bool = False) -> int:
    require_judge(scope)
    if (picked := picked_id(typed)) and typed not in (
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
    names, named = await entrants.directory(scope.tx, scope.event.id), await named_groups(scope)
    text = clean(typed).casefold()
    for mark in as_typed(_DISPUTED):
        text = text.replace(f" {mark.casefold()}", "")
    number = re.search(rf"\b(?:r|{words_before(scope, _ROUND)})([0-9]{{1,3}})\b(?: ?:)?", text)
    if not scope.has_rounds and (
        called := re.match(rf"(?:{words_before(scope, _MATCH)})?([0-9]{{1,7}})\b", text)
    ):
        rows = await ladder_matches.numbered(scope.tx, scope.event.id, int(called[1]))
        lines = [
            (spell(_match_line(scope, row, named), names), pick_value(row.id, names.values())) for row in rows
        ]
        if lines:
            return lines
    elif table := re.fullmatch(rf"(?:{words_before(scope, *PLACES)})([0-9]{{1,3}})", text):
        rows = await matches.in_state(scope.tx, scope.event.id, "open")
        if own := [row for row in rows if row.number == int(table[1])]:
            return [
                (spell(_match_line(scope, row, named), names), pick_value(row.id, names.values()))
                for row in own
            ]
    against = {folded(each) for each in as_typed(say("{a} vs {b}", a="", b=""))}
    words = [
        word for word in (text.replace(number[0], " ") if number else text).split() if word not in against
    ]
    ids = None
    if words:
        first = words[0].rstrip(",")
        ids = (
            keys_named(" ".join(words), names)
            or keys_holding(first, names)
            or keys_holding(first, _as_shown(names))
        )
    if named and not ids and not text.isdecimal():
        # The words may be the name of a match.
        ids = None
    found, taken = [], set(names.values())
    for row in await matches.search(scope.tx, scope.event.id, ids, int(number[1]) if number else None):
        label = spell(line := _match_line(scope, row, named), names)
        labels = label if spoken() == ENGLISH else f"{label} {spell(literal(english(line)), names)}"
        if all(word in labels.casefold() for word in words):
            found.append((label, pick_value(row.id, taken)))
    return found[:MOST_OPTIONS]
