"""Asking somebody for their consent, in a post with buttons."""

from engine.errors import Refusal
from engine.messages import who
from engine.text import clean, digest
from league.director.entries import field
from league.outbox.claims import while_same
from league.scope import Scope
from league.views.teams import in_words
from storage import entrants, teams
from storage.entrants import EntrantRow
from storage.teams import INVITATIONS, InvitationRow


def bar_mark(scope: Scope, user_id: int) -> str:
    return digest("barred", scope.event.seed, user_id)


async def invitee(scope: Scope, user_id: int, name: str) -> EntrantRow:
    """Somebody who is new to the event is stored, but is not in it until they accept."""
    if person := await entrants.of_user(scope.tx, scope.event.id, user_id):
        return person
    if not scope.is_staff and await entrants.marked(scope.tx, scope.event.id, bar_mark(scope, user_id)):
        raise Refusal("That member cannot be invited. Ask staff to add them.")
    if listed_as := await field.namesake(scope, clean(name)):
        raise Refusal(
            "{who} is on the list already, without an account. They can use /join to say whether that is them.",
            who=who(listed_as),
        )
    return (await field.add_entrants(scope, (clean(name) or "Player", user_id, None)))[0]


async def send(scope: Scope, row: InvitationRow, to: list[int]) -> None:
    """A team can have as many out as twice its size, so that nobody can notify a whole server."""
    waiting = [each for each in await teams.invitations_of(scope.tx, row.team_id) if not each.accepted]
    if row.kind != "asked" and sum(each.kind != "asked" for each in waiting) >= 2 * scope.team_size:
        raise Refusal(
            "{team} has {n} invitations out, which is the limit. Take one back in /team.",
            team=who(row.team_id),
            n=2 * scope.team_size,
        )
    await INVITATIONS.add(scope.tx, row)
    claim = while_same(INVITATIONS, row, "accepted")
    scope.post("invitation", scope.log(in_words(row)), to, about=(row.id, 0), claim=claim)
