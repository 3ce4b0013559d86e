"""Which latecomer and which place a judge means, and the places to choose from."""

import re

from engine.errors import Refusal
from engine.formats.base import players
from engine.formats.latecomers import Latecomer, Place, require_draws
from engine.messages import Text, joined, say, sentences, spell, who
from engine.text import clean, folded
from league.access.judges import require_judge
from league.director.rounds import latecomers
from league.scope import Scope
from league.views import lookup, picks
from storage import entrants, matches
from storage.entrants import EntrantRow
from storage.match_rows import RoundRow

_NOTE = " · "
"""Parts a name from what a suggestion says of it. Discord may submit the whole label."""
_BRING_BACK = say("Staff can bring them in with /player restore, and then they can be seated.")
_NOT_IN = {
    "left": say("They can use /join, or staff /player restore, and then they can be seated."),
    "forming": say("The team can be seated once it is complete."),
    "pending": say("They can be seated once staff has approved their sign-up."),
}


async def playing(scope: Scope, typed: str) -> EntrantRow:
    scope.require_live()
    # Where the stage has one format, that says more than anything about the player.
    if not scope.stage.other_formats and (scope.event.stage or not scope.has_rounds):
        require_draws(scope.stage.format)
    try:
        await lookup.player(scope, typed)
    except Refusal as unknown:
        advice = say("Whoever is not in the event yet needs /join, or staff's /player add, first.")
        raise Refusal(sentences(unknown.message, advice if scope.takes_entries else "")) from None
    row = await lookup.drawn(scope, typed)
    if row.status != "active":
        raise Refusal(
            sentences(say("{who} is not playing.", who=who(row.id)), _NOT_IN.get(row.status, _BRING_BACK))
        )
    return row


async def place(scope: Scope, late: Latecomer, row: RoundRow, typed: str) -> Place:
    """Reads a match's number, as table 3, or the name of somebody who is there."""
    text, names = clean(typed), await entrants.directory(scope.tx, scope.event.id)
    is_name = folded(text) in map(folded, names.values())
    pattern = rf"(?:{lookup.words_before(scope, *lookup.PLACES)})?([0-9]{{1,4}})(?: ?:.*)?"
    if not is_name and (numbered := re.fullmatch(pattern, folded(text))):
        found = await matches.of_round(scope.tx, row.group_id, row.number, number := int(numbered[1]), 1)
        if not found or found[0].number != number or found[0].kind != "game":
            raise Refusal("Round {r} has no match {n}. Choose one from the list.", r=row.number, n=number)
        return late.at(found[0].match)
    return late.beside((await lookup.drawn(scope, text if is_name else text.rsplit(_NOTE, 1)[0])).id)


async def suggest(scope: Scope, player: str, typed: str) -> list[picks.Suggestion]:
    """The fairest first."""
    require_judge(scope)
    entrant = await playing(scope, player)
    group, row = await latecomers.open_round(scope, entrant)
    late = await latecomers.latecomer(scope, group, row, entrant.id)
    numbers = {match.id: match.number for match in await matches.of_round(scope.tx, group.id, row.number)}
    found: list[tuple[Text, Text]] = []
    for each in late.places():
        others = [seat for seat in each.seats if seat != entrant.id]
        if each.table:
            table = say("Table {n}: {players}", n=numbers[each.table.id], players=players(others))
            found.append((table, f"table {numbers[each.table.id]}:"))
        else:
            found.append((joined(_NOTE, who(others[0]), say("has the bye")), who(others[0])))
    found += [(joined(_NOTE, who(each), say("has no match")), who(each)) for each in late.others()]
    names = await entrants.directory(scope.tx, scope.event.id)
    spelt = ((spell(label, names), spell(value, names)) for label, value in found)
    return [(label, value) for label, value in spelt if folded(clean(typed)) in folded(label)]
