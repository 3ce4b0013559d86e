"""Letting in those whose sign-up is pending."""

from contextlib import suppress

from engine.errors import Refusal
from engine.messages import say
from league.director.entries import field
from league.scope import Scope
from storage import applicants, entrants
from storage.entrants import ENTRANTS, EntrantRow


async def let_in(scope: Scope, ids: list[int], *, past_cap: bool = False) -> list[EntrantRow]:
    """Raises `Refusal` if the format takes nobody."""
    by_id = {row.id: row for row in await entrants.among(scope.tx, scope.event.id, ids)}
    rows = [by_id[each] for each in ids]
    if scope.settings.teams:
        for row in rows:
            row.status = "active"
        await ENTRANTS.save(scope.tx, *rows)
    else:
        await field.enter(scope, rows, past_cap=past_cap)
    news = {
        "active": say("Your sign-up is approved: see /team.")
        if scope.settings.teams
        else say("Your sign-up is approved: see /me."),
        "waiting": say("Your sign-up is approved. The event is full, so you are on the waiting list."),
    }
    for status, text in news.items():
        if told := [row.id for row in rows if row.status == status]:
            scope.post("notice", text, told)
    return rows


async def follow(scope: Scope) -> None:
    """Nobody waits for an approval that is no longer needed, and whoever has been in needs none again."""
    tx, event = scope.tx, scope.event
    unneeded = tx.touched("events", "settings") and not scope.settings.approval and event.status == "live"
    if unneeded and (waiting := await applicants.pending(tx, event.id)):
        with suppress(Refusal):
            await let_in(scope, waiting)
    if moved := tx.touched("entrants", "status"):
        rows = await applicants.let_in_among(tx, moved)
        for row in rows:
            row.applicant = False
        await ENTRANTS.save(tx, *rows)
