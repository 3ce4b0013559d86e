"""A draft, and what has changed since it was drawn."""

from dataclasses import dataclass

from engine.messages import Text, say
from engine.registry import FORMATS
from engine.settings.base import Settings
from engine.text import digest
from league.director.pacing import eliminates
from league.director.rounds import drawing
from league.scope import Scope
from league.wording import no_longer_playing
from storage import entrants, matches
from storage.events import EventRow
from storage.match_rows import RoundRow


@dataclass(frozen=True)
class Changes:
    wrongs: list[Text]
    """Staff has to see these before the draft is published."""
    gone: list[Text]
    """As if they had gone a moment after."""
    mark: str
    """What its Publish button carries."""


@dataclass(frozen=True, repr=False)
class _AsStored:
    """Settings, without those that the event does not store. So a release that adds one leaves each mark as it is."""

    settings: Settings
    event: EventRow

    def __repr__(self) -> str:
        unstored = FORMATS[self.event.format].settings.model_fields.keys() - self.event.settings.keys()
        values = (f"{name}={value!r}" for name, value in self.settings if name not in unstored)
        return f"{type(self.settings).__name__}({', '.join(values)})"


async def since(scope: Scope, rows: list[RoundRow]) -> Changes:
    """For the drafts of every group."""
    found = [await _since(scope, row) for row in rows]
    wrongs = list(dict.fromkeys(wrong for each in found for wrong in each.wrongs))
    mark = digest(*(each.mark for each in found)) if found[1:] else found[0].mark
    return Changes(wrongs, [gone for each in found for gone in each.gone], mark)


async def _since(scope: Scope, row: RoundRow) -> Changes:
    stored = await scope.group(row.group_id)
    ((_, group, call),) = (await drawing.draw_job(scope, [stored], row.number)).drawn
    pairings = [match.pairing for match in await matches.of_round(scope.tx, row.group_id, row.number)]
    rules = scope.rules(stored)
    wrongs = rules.overtaken(group, call, pairings)
    if row.basis not in ("", basis := drawing.basis_of(group)):
        wrongs.insert(0, say("A result or a score has changed since this was drawn."))
    out = {seat for pairing in pairings for seat in pairing.seats} & await entrants.inactive(
        scope.tx, row.event_id
    )
    gone: list[Text] = [no_longer_playing([each]) for each in sorted(out)]
    # The list of rules that it breaks is slow to make, so the mark covers what that list goes by.
    judged_by = (
        basis,
        _AsStored(rules.settings, scope.event),
        [(e.id, e.rating) for e in group.entrants if e.active],
    )
    return Changes(wrongs, gone, digest([pairing.seats for pairing in pairings], wrongs, gone, judged_by))


async def follow(scope: Scope) -> None:
    """Where the results decide who meets, a draft that they have overtaken is drawn again."""
    if not eliminates(scope):
        return
    for row in await matches.rounds_in(scope.tx, scope.event.id, "draft"):
        group = await scope.load_one(await scope.group(row.group_id))
        if row.basis not in ("", drawing.basis_of(group)):
            await drawing.draft_again(scope)
