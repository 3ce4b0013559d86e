"""Which ratings seed an event, in words. An event without a game says nothing."""

from engine.messages import Text, say, sentences, who
from league.director.entries import seeding
from league.scope import Scope
from storage import entrants
from storage.entrants import EntrantRow


async def in_words(scope: Scope, stage: int, entrant: EntrantRow | None = None) -> Text:
    """With an entrant, also their own rating. A later stage goes by the one before."""
    tx, event = scope.tx, scope.event
    if not scope.plan.goes_by_rating or stage > 1:
        return ""
    if event.stage and await entrants.listed(tx, event.id, 1):
        text = say("Seeding goes by the server's ratings, as they stood at the start or at a late entry.")
        return sentences(text, _own(entrant, entrant.listed) if entrant else "")
    if not scope.settings.game:
        return ""
    typed = await entrants.any_rating(tx, event.id)
    if not event.stage and seeding.would_use_list(scope, [typed]):
        return say("Seeding goes by this server's ratings, and then by lot.")
    text = say("Seeding goes by typed ratings, and then by lot: not by this server's ratings.")
    return sentences(text, _own(entrant, entrant.rating) if entrant else "")


def _own(entrant: EntrantRow, rating: int | None) -> Text:
    if entrant.seed:
        return say("But staff gave {who} a seed.", who=who(entrant.id))
    if rating:
        return say("For {who} that is {n}.", who=who(entrant.id), n=rating)
    return say("For {who} there is none.", who=who(entrant.id))
