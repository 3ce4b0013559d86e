"""Seating a latecomer in the round that is open."""

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.messages import Text, joined, say, sentences, when, who
from engine.text import clean
from league.access.judges import require_impartial
from league.actions.base import judge_action
from league.director.align import align
from league.director.rounds import latecomers
from league.director.teams import incomplete
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import latecomers as views
from storage import boards, matches
from storage.match_rows import MATCHES, MatchRow


@judge_action
async def seat(scope: Scope, typed: str, where: str = "") -> Text:
    """Without `where`, in the fairest place."""
    entrant, chosen = await views.playing(scope, typed), bool(clean(where))
    group, row = await latecomers.open_round(scope, entrant)
    late = await latecomers.latecomer(scope, group, row, entrant.id)
    place = await views.place(scope, late, row, where) if chosen else late.fairest()
    await require_impartial(scope, place.seats)
    newcomers = [entrant.id] if place.table else place.seats
    if short := (await incomplete.in_round(scope, row.number)).intersection(newcomers):
        raise Refusal(
            "{team} has too few members for this round. Complete it first, with /team.", team=who(min(short))
        )
    rules, lone = scope.rules(group), await matches.of_round(scope.tx, group.id, row.number)
    lost = [_lost(m) for m in lone if m.kind in ("bye", "half-bye") and m.seats[0] in newcomers]
    outlook = rules.outlook(await scope.load_one(group))
    match = await latecomers.seat(scope, row, late, place, chosen=chosen)
    text = scope.log(sentences(_seated(rules, match, entrant.id), *lost, late.caveats(place)))
    # Boards, and whether anybody has to show up, follow from the match.
    await align(scope)
    match = await scope.match(match.id)
    text = sentences(text, await _clock(scope, match))
    # Not in the match's thread, which the latecomer may not be in yet.
    scope.post(
        "news",
        text,
        (each for each in match.seats if each not in match.gone),
        about=(match.id, match.version),
        to=scope.channel_for(group),
        claim=while_same(MATCHES, match, "seats"),
    )
    now = rules.outlook(await scope.load_one(group))
    return sentences(text, "" if now == outlook else now)


def _seated(rules: AnyFormat, match: MatchRow, entrant: int) -> Text:
    name = rules.place(match.number) or say("Match {n}", n=match.number)
    return sentences(
        say("Staff seated {who} in round {n}.", who=who(entrant), n=match.round),
        joined("", joined(": ", name, rules.line_up(match.match)), "."),
        say("{who} is {side}.", who=who(match.seats[0]), side=rules.sides[0])
        if rules.sides and not rules.boards
        else "",
    )


def _lost(match: MatchRow) -> Text:
    if match.kind == "bye":
        return say("{who} no longer has the bye.", who=who(match.seats[0]))
    return say("{who} no longer has a half-point bye.", who=who(match.seats[0]))


async def _clock(scope: Scope, match: MatchRow) -> Text:
    played = [each for each in await boards.of_match(scope.tx, match.id) or [match] if each.state == "open"]
    timer = next((each.timer_at for each in played if each.timer_at), None)
    show_up = next((each.show_up_at for each in played if each.show_up_at), None)
    return sentences(
        say("Time is called {when}.", when=when(timer, "R")) if timer else "",
        say("Press I'm here {when} at the latest, or you can lose by forfeit.", when=when(show_up, "R"))
        if show_up
        else "",
        say("The table has agreed to play {when}.", when=when(match.agreed_at)) if match.agreed_at else "",
        say("The deadline is that of the round, {when}.", when=when(match.deadline))
        if scope.dated and match.deadline and not match.extended
        else "",
    )
