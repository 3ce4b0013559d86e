"""What staff does to a bracket: seed it, and have a match of it played again."""

from engine.errors import Refusal
from engine.messages import Text, joined, plural, say, sentences, some, who
from engine.plan import in_seed_order
from league.actions.base import at_stake, confirm, staff_action
from league.director.align import align
from league.director.rounds import voiding
from league.director.rounds.reopening import reopen
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import lookup
from league.views.matches import settable
from league.wording import called, summary, the_match
from storage import entrants, matches
from storage.entrants import ENTRANTS
from storage.match_rows import MATCHES, MatchRow

_LISTED = 10


@staff_action
async def seed(scope: Scope, typed: str, wanted: int) -> Text:
    """Those from that seed on move down one. 0 leaves it to their rating again."""
    scope.require_live()
    scope.require_rounds()
    if not scope.plan.stages[0].intake.takes_seeds and not scope.event.stage:
        raise Refusal(
            "Only a bracket or groups take seeds from staff. Here, change a rating with /player edit."
        )
    if scope.event.stage:
        raise Refusal(
            "The event has begun, so its seeds are set. Before a bracket's first round is played, "
            "use /round void, /round draft and /round swap."
        )
    row, field = await lookup.drawn(scope, typed), await entrants.field(scope.tx, scope.event.id)
    if row.status != "active":
        raise Refusal("{who} is not playing, so has no seed.", who=who(row.id))
    if wanted > len(field):
        raise Refusal("There are {n} players, so the lowest seed is {n}.", n=len(field))
    if (row.seed or 0) == wanted:
        raise Refusal("That leaves {who} where they are.", who=who(row.id))
    order = [each for each in in_seed_order(field) if each != row.id]
    order.insert(wanted - 1, row.id)
    others = await entrants.among(
        scope.tx, scope.event.id, (e.id for e in field if e.seed and e.id != row.id)
    )
    if wanted:
        for other in others:
            other.seed = order.index(other.id) + 1
    row.seed = wanted or None
    await ENTRANTS.save(scope.tx, row, *others)
    if not wanted:
        return scope.log(say("{who} is seeded by rating again.", who=who(row.id)))
    return scope.log(say("Staff made {who} seed {n}.", who=who(row.id), n=wanted))


@staff_action
async def reset(scope: Scope, match_id: int, sure: str | None = None) -> Text:
    """Take back a result, and every match that follows from it."""
    match = await settable(scope, match_id)
    if match.board:
        raise Refusal("A board is not reset alone. Correct it with /result set, or reset its teams' match.")
    row = await scope.group(match.group_id)
    rules, group = scope.rules(row), await scope.load_one(row)
    later = await matches.among(
        scope.tx, match.event_id, [m.id for m in rules.dependants(group, match.match)]
    )
    if not (over := scope.event.status == "finished"):
        scope.require_live()
    name = called(rules, match)
    if not match.result:
        raise Refusal("{match} has no result, so there is nothing to reset.", match=name)
    question = sentences(
        say(
            "Reset {match}? It is played again, and this result goes: {said}.",
            match=name,
            said=summary(match.match),
        ),
        say("That opens {event} again.", event=scope.event.name) if over else "",
        say("So do the results of its boards.") if scope.has_boards(match) else "",
        _removed(later),
    )
    await confirm(scope, sure, question, *at_stake([match, *later]))
    if over:
        await reopen(scope)
    await voiding.reset_branch(scope, match, later)
    text = scope.log(
        say("Staff reset {match}: {who} is to be played again.", match=name, who=the_match(match.seats))
    )
    await scope.post_about(match, "news", match.seats, text, while_same(MATCHES, match, "seats"))
    if later:
        gone = plural(
            "{which} is taken back, because {match} is played again.",
            "{which} are taken back, because {match} is played again.",
            len(later),
            which=some([each.label for each in later], _LISTED),
            match=name,
        )
        told = dict.fromkeys(seat for each in later for seat in each.seats if seat not in match.seats)
        scope.post("notice", scope.log(gone), told, to=scope.channel_for(row))
    await align(scope)
    return sentences(*scope.logged, say("/undo brings it all back."))


def _removed(later: list[MatchRow]) -> Text:
    if not later:
        return say("No later match depends on it yet.")
    lines = [
        joined(
            " ",
            joined(": ", each.label, summary(each.match)),
            say("(reported)") if each.begun and not each.result else "",
        )
        for each in later[:_LISTED]
    ]
    rest = say("…and {n} more.", n=len(later) - _LISTED) if later[_LISTED:] else ""
    head = plural("It removes {n} later match:", "It removes {n} later matches:", len(later))
    return joined("\n", head, *lines, rest)
