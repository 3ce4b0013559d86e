"""Which ratings seed an event, in words. An event without a game says nothing."""

from engine.messages import Text, say, sentences, who
from league.director import seeding
from league.scope import Scope
from storage import entrants
from storage.entrants import EntrantRow


async def in_words(scope: Scope, entrant: EntrantRow | None = None) -> Text:
    """With an entrant, also the rating that they were seeded by."""
    tx, event, game = scope.tx, scope.event, scope.settings.game
    if not scope.plan.goes_by_rating:
        return ""
    if event.stage and await entrants.listed(tx, event.id, 1):
        text = say("Seeded by this server's ratings, as they stood at the start.")
        return sentences(text, _own(entrant.id, entrant.listed) if entrant else "")
    if not game:
        return ""
    typed = await entrants.any_rating(tx, event.id)
    if event.stage and not typed:
        return say("Seeded by lot, since nobody had a rating.")
    if event.stage:
        text = say("Seeded by typed ratings, and not by this server's.")
        return sentences(text, _own(entrant.id, entrant.rating) if entrant else "")
    if seeding.would_use_list(scope, [typed]):
        return say("Seeding goes by this server's ratings, and then by lot.")
    return say("Seeding goes by typed ratings, and not by this server's.")


def _own(entrant: int, rating: int | None) -> Text:
    if rating:
        return say("That of {who} was {n}.", who=who(entrant), n=rating)
    return say("{who} had none, and so came after those who had.", who=who(entrant))
