"""Staff ends a ladder's season: now, or on a date."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, who
from league.actions.base import check_unmoved, confirm, staff_action
from league.actions.events.dates import typed_time
from league.director import dates
from league.director.ladder import rules, seasons
from league.scope import Scope
from league.views import standings
from league.wording import season_end
from storage import matches

_CARRIED = say("Matches without a result count for the next season.")


@staff_action
async def end_now(scope: Scope, sure: str | None = None) -> Text:
    """Before the ladder has opened, this opens it."""
    rules.of(scope)
    await check_unmoved(scope, sure)
    if scope.event.stage:
        (group,), name = await scope.groups(), (await scope.progress()).name
        won = (await standings.of_group(scope, group)).winners
        carried = await matches.any_open(scope.tx, scope.event.id)
        question = sentences(
            say("End {stage} now, and begin the next?", stage=name),
            say("{who} wins it.", who=who(won[0]))
            if won
            else say("Nobody wins it, since nobody is on the list."),
            say("Ratings carry on."),
        )
        await confirm(scope, sure, sentences(question, _CARRIED if carried else ""))
    await seasons.begin_next(scope)
    scope.stir()
    return sentences(*scope.logged)


@staff_action
async def end_on(scope: Scope, typed: str | None) -> Text:
    """Before the ladder has opened, this is when it opens. "none" leaves the season without an end."""
    rules.of(scope)
    scope.require_live()
    if typed is None:
        raise Refusal("Say when the season ends, with the option to: such as 31 mar 20:00, or none.")
    moment = None if typed.strip().lower() in ("", "none") else typed_time(scope, typed)
    await dates.set_date(scope, moment, resume=True)
    return scope.log(
        season_end((await scope.progress()).name, moment if scope.event.stage else moment or scope.now)
    )
