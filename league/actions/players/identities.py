"""One person is one entrant: linking a name to an account, and merging two entries."""

from collections.abc import Iterable
from dataclasses import replace

from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, recast, say, sentences, user, who
from league.actions.base import action, staff_action
from league.actions.players import answers, penalties, signup
from league.actions.teams import placing
from league.director.entries import field
from league.director.matches import match_state
from league.outbox.claims import while_same
from league.outbox.following import lapse
from league.scope import Scope
from league.views import lookup
from storage import entrants, events, matches, posts
from storage.entrants import ACCOUNTS, ENTRANTS, PLACEMENTS, EntrantRow
from storage.match_rows import MATCHES, ROUNDS, MatchRow


async def _unlinked(scope: Scope, entrant_id: int) -> EntrantRow:
    if entrant_id not in await entrants.without_account(scope.tx, scope.event.id):
        raise Refusal("That name has been linked or removed since, so nothing was done.")
    return (await entrants.among(scope.tx, scope.event.id, [entrant_id]))[0]


@action
async def ask_for_link(scope: Scope, entrant_id: int) -> Text:
    """Anybody can take any name, so staff has the last word."""
    if await signup.own_entry(scope):
        raise Refusal(
            "You are in {event} already. If you are in it twice, staff can use /player merge.",
            event=scope.event.name,
        )
    row, member = await _unlinked(scope, entrant_id), scope.user_id or 0
    if not await posts.exists(scope.tx, scope.event.id, "link", row.id, member):
        text = say("{member} says that they are {who} on the list.", member=user(member), who=who(row.id))
        scope.post("link", text, about=(row.id, member), claim=while_same(ENTRANTS, row, "name"))
        scope.log(say("A member asked to be linked to {who}.", who=who(row.id)))
    return say("Staff is asked to confirm that you are {who}. You will be notified.", who=who(row.id))


async def drop_requests(scope: Scope, user_id: int, entrant_id: int = 0) -> None:
    for post in await posts.of_kind(scope.tx, scope.event.id, "link"):
        if post.part == user_id or post.subject == entrant_id:
            journal, scope.tx.journal = scope.tx.journal, None
            await lapse(scope, post)
            scope.tx.journal = journal


async def link(scope: Scope, row: EntrantRow, user_id: int) -> None:
    if other := await entrants.of_user(scope.tx, scope.event.id, user_id):
        raise Refusal(
            "That member is already in {event}, as {who}. If both entries are theirs, use /player merge.",
            event=scope.event.name,
            who=who(other.id),
        )
    await ACCOUNTS.remove(scope.tx, *await entrants.members(scope.tx, row.id))
    await field.link(scope, (row.id, user_id))
    await drop_requests(scope, user_id, row.id)
    scope.log(say("Staff linked {who} to an account.", who=who(row.id)))


@staff_action
async def confirm_link(scope: Scope, entrant_id: int, user_id: int) -> Text:
    row = await _unlinked(scope, entrant_id)
    if not await posts.exists(scope.tx, scope.event.id, "link", row.id, user_id):
        raise Refusal("That request no longer stands. To link them anyway, use /player edit.")
    await link(scope, row, user_id)
    scope.post("notice", say("Staff has confirmed that you are {who}. Use /me.", who=who(row.id)), [row.id])
    return say("{who} plays as {user}.", who=who(row.id), user=user(user_id))


async def _seats(scope: Scope, row: EntrantRow) -> list[MatchRow]:
    groups = await events.groups_of(scope.tx, row.id)
    return [match for group in groups for match in await matches.of_entrant(scope.tx, group.id, row.id)]


@staff_action
async def merge(scope: Scope, typed: str, typed_other: str) -> Text:
    """The first keeps its name. The other gives it its account, its rating and, where they fit, its matches."""
    scope.require_live()
    tx, keep, other = scope.tx, await lookup.player(scope, typed), await lookup.player(scope, typed_other)
    if keep.id == other.id:
        raise Refusal("That is one entry. Choose two.")
    if keep.role:
        return await placing.merge(scope, keep, other)
    everybody = await entrants.of_event(tx, scope.event.id)
    if any({row.id, row.replaced_by} & {keep.id, other.id} for row in everybody if row.replaced_by):
        raise Refusal("One of them has a substitute, or is one. Use /player replace or /player edit instead.")
    if await matches.rounds_in(tx, scope.event.id, "draft"):
        raise Refusal("A draft is waiting. Publish it first, or take it back with /undo.")
    own, theirs = await _seats(scope, keep), await _seats(scope, other)
    if theirs and not own:
        keep, other, own, theirs = other, keep, theirs, own
        keep.name, other.name = other.name, keep.name
    accounts = [*await entrants.members(tx, keep.id), *await entrants.members(tx, other.id)]
    if len(accounts) > 1:
        raise Refusal("Each of them has an account, so they are two people. Use /player drop for one.")
    await ACCOUNTS.remove(tx, *accounts)
    await field.link(scope, *((keep.id, each.user_id) for each in accounts))
    keep.rating, keep.checked_in = keep.rating or other.rating, keep.checked_in or other.checked_in
    keep.away = tuple(dict.fromkeys((*keep.away, *other.away)))
    if "disqualified" in (keep.status, other.status):
        keep.status = "disqualified"
    comes_back = other.status == "active" and keep.status in ("left", "waiting", "dropped", "pending")
    await ENTRANTS.save(tx, keep, other)
    for row in (keep, other):
        await scope.outdate_naming(row.id)
    text = scope.log(say("Staff merged a second entry into {who}.", who=who(keep.id)))
    if not await _absorb(scope, keep, other, own, theirs):
        await field.exit_event(scope, other, "dropped")
        scope.log(
            apart := say(
                "Both have been seated, so {who} is dropped and keeps its results.", who=who(other.id)
            )
        )
        again = say("/round void draws the round again.") if scope.stage.can_be_missed else ""
        text = sentences(text, apart, again, say("/undo takes this back."))
    else:
        text = sentences(*scope.logged)
    if comes_back:
        await field.enter(scope, [keep], past_cap=True)
    await field.fill_places(scope)
    return text


async def _absorb(
    scope: Scope, keep: EntrantRow, other: EntrantRow, own: list[MatchRow], theirs: list[MatchRow]
) -> bool:
    """Move all that is the other's, and remove them.

    Not if one person would sit twice, be in two leagues, or leave a fixed place.
    """
    tx, groups = scope.tx, await events.groups_of(scope.tx, other.id)
    taken = {(match.group_id, match.round) for match in own}
    if any((match.group_id, match.round) in taken for match in theirs):
        return False
    homes = {group.stage: group.id for group in await events.groups_of(tx, keep.id)}
    elsewhere = {group.id for group in groups if homes.get(group.stage, group.id) != group.id}
    if any(match.group_id in elsewhere for match in theirs):
        return False
    if not all(field.has_open_places(scope, group) for group in groups):
        return False
    for group in groups:
        placed, known = [await entrants.placement(tx, group.id, row.id) for row in (other, keep)]
        assert placed is not None
        if known:
            penalties.combine(known, placed)
            await PLACEMENTS.remove(tx, placed)
        elif group.id in elsewhere:
            await PLACEMENTS.remove(tx, placed)
        else:
            placed.entrant_id, known = keep.id, placed
        await PLACEMENTS.save(tx, *filter(None, [known]))
    for match in theirs:
        await _reseat(scope, match, other.id, keep.id)
    for group in groups:
        await _reword_draws(scope, group.id, other.id, keep.id)
    await answers.absorb(scope, keep, other)
    await ENTRANTS.remove(tx, other)
    await scope.outdate("card")
    return True


async def _reseat(scope: Scope, match: MatchRow, old: int, new: int) -> None:
    swap = {old: new}
    match.seats, match.conceded = (
        tuple(swap.get(n, n) for n in ids) for ids in (match.seats, match.conceded)
    )
    match.reports = tuple(replace(each, by=swap.get(each.by, each.by)) for each in match.reports)
    match.disputed_by = match.disputed_by and swap.get(match.disputed_by, match.disputed_by)
    match.proposed_by = match.proposed_by and swap.get(match.proposed_by, match.proposed_by)
    await match_state.save(scope, match)
    MATCHES.watch(scope.tx, match, "result", "reports")
    if match.state == "open":
        text = say(
            "Round {n} is now {players}: staff merged two entries of {who}.",
            n=match.round,
            players=players(match.seats),
            who=who(new),
        )
        await scope.post_about(match, "news", match.seats, text, while_same(MATCHES, match, "seats"))


async def _reword_draws(scope: Scope, group_id: int, old: int, new: int) -> None:
    """What a draw said of its reasons may name anybody in the group."""

    def reworded(texts: Iterable[Text]) -> Iterable[Text]:
        changed = tuple(recast(text, old, new) for text in texts)
        return texts if changed == tuple(texts) else changed

    for row in await matches.rounds_of(scope.tx, group_id):
        row.report = reworded(row.report)
        await ROUNDS.save(scope.tx, row)
        own = await matches.of_round(scope.tx, group_id, row.number)
        for match in own:
            match.reasons = reworded(match.reasons)
        await MATCHES.save(scope.tx, *own)
