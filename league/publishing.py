"""An event's pages on the web: whether it has any, their link, and when they have to be made again."""

import secrets

from engine.errors import Refusal
from engine.messages import Text, listed, say, sentences, stock
from league.access.actors import Member
from league.scope import Scope
from storage import posts, public, servers
from storage.database import Database
from storage.ratings import rating_lists

PRIVATE = {"public": False, "public_ratings": False}
"""What a copy or an import of an event begins with, whatever the original had."""
NO_SITE = say(
    "Whoever hosts me has set no address for web pages, so there is no link yet. "
    "Staff can share the event.html of /event export instead."
)

_SITE = "address of the pages"
_SHOWN = ("events", "stages", "groups", "rounds", "matches", "entrants", "placements", "answers")


async def set_site(database: Database, url: str) -> None:
    """At each start. It is stored so that workers know it too, and so that cards follow a change."""
    async with database.read() as tx:
        if (await servers.fact(tx, _SITE) or "") == url:
            return
    async with database.write() as tx:
        await servers.set_fact(tx, _SITE, url)
        for event_id in await public.event_ids(tx):
            await posts.outdate(tx, event_id, "card", None, None)


async def link(scope: Scope) -> str:
    """Empty if the event is private, or the host serves no pages."""
    site = await servers.fact(scope.tx, _SITE) if scope.event.address else ""
    return f"{site}/e/{scope.event.address}" if site else ""


async def follow_setting(scope: Scope, name: str, earlier: dict[str, object]) -> Text:
    """Returns what staff should know of it. The address is journalled with the setting, so an undo restores both."""
    event, settings = scope.event, scope.settings
    if name == "public" and settings.public:
        event.address = event.address or secrets.token_hex(16)
        shown: Text = say("Anybody with the link sees its players and results, also outside this server.")
        if asked := [stock(each.label) for each in event.questions if each.seen_by == "public"]:
            shown = sentences(
                shown, say("They also see the answers to: {questions}.", questions=listed(asked))
            )
        if settings.public_ratings and not earlier["public"] and not _manages_server(scope):
            shown = sentences(
                shown, _hide_ratings(scope, say("With that, public_ratings is no: it takes Manage Server."))
            )
        return sentences(
            shown, say("It is on the card, and in /event link.") if await link(scope) else NO_SITE
        )
    if name == "public" and event.address:
        event.address = None
        return say("Its link no longer works. Making it public again gives it a new one.")
    if name == "public_ratings" and settings.public_ratings:
        require_right_to_ratings(scope)
        return say("That names everybody who has a rating in the game, also from events that are private.")
    if name == "game" and settings.public_ratings and settings.game != earlier["game"]:
        return _hide_ratings(
            scope, say("With that, public_ratings is no: it was meant for the game as it was.")
        )
    return ""


def ratings_shown(scope: Scope) -> str:
    """The game whose list is on the web, if one is."""
    settings = scope.settings
    return settings.game if settings.public and settings.public_ratings else ""


def _manages_server(scope: Scope) -> bool:
    return isinstance(scope.actor, Member) and scope.actor.manages_server


def require_right_to_ratings(scope: Scope) -> None:
    if not _manages_server(scope):
        raise Refusal(
            "The ratings name the players of other events too, so showing them takes Manage Server."
        )


def _hide_ratings(scope: Scope, said: Text) -> Text:
    scope.event.settings = scope.event.settings | {"public_ratings": False}
    scope.reload_settings()
    return scope.log(said)


async def follow(scope: Scope) -> None:
    """Before each commit."""
    tx, event = scope.tx, scope.event
    if event.address and tx.version(*_SHOWN):
        await public.outdate(tx, event.id)
    if tx.touched("entrants", "name") and (list_id := await rating_lists.fed_by(tx, event.id)):
        await public.outdate_rated(tx, list_id)
