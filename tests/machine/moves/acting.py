"""What all moves are made of: choosing somebody, acting, and keeping the ledger."""

from datetime import timedelta

from bot.rendering.screen import Screen
from engine.scoring.base import Games, Places, Scores
from league.actions.matches import results
from league.views import matches
from tests.machine.world import STAFF, member, words

_WEIGHTS = {}
QUESTIONS = {
    "close": ("next",),
    "anyway": ("anyway",),
    "void": ("void",),
    "end": ("end",),
    "undo-it": ("undo",),
    "publish": ("draft", 0),
    "reset": ("reset",),
}
"""For each kind of yes, the button that asks its question anew."""


def weight(share):
    def note(move):
        _WEIGHTS[move] = share
        return move

    return note


def mishap(dice):
    return dice.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0]


def any_of(season, options):
    return season.dice.choice(options) if (options := list(options)) else None


def some_name(season, *, out=False):
    everybody = season.facts.entrants.values()
    return (
        any_of(season, (row for row in everybody if out == (row.status != "active")))
        or any_of(season, everybody)
    ).name


def some_player(season, *, out=False):
    facts = season.facts
    fitting = (user for entrant, user in facts.users.items() if out != (entrant in facts.active))
    return member(any_of(season, fitting) or season.dice.randrange(100, 116))


def soon(season, *hours):
    return f"{season.world.now + timedelta(hours=season.dice.choice(hours)):%Y-%m-%d %H:%M}"


async def do(season, actor, case, *arguments):
    season.story.append(f"  {actor.name}: {getattr(case, '__name__', '')} {arguments}")
    return await season.attempt(actor, case(season.world.request(actor), *arguments))


async def as_staff(season, case, *arguments):
    """Now and then it is regretted at once, and the undo has to bring everything back."""
    before = season.world.facts()
    answer = await do(season, STAFF, case, *arguments)
    if not answer:
        season.require(["a refusal changed something"] * (season.world.facts().raw != before.raw))
    elif season.dice.random() < 0.2 and season.world.facts().essence() != before.essence():
        await _regret(season, before)
    return answer


async def _regret(season, before):
    question = await season.world.look(STAFF, "undo")
    season.require([f"it cannot be undone at once: {words(question)}"] * (not isinstance(question, Screen)))
    await press(season, STAFF, question.buttons[0].id)
    was, now = before.essence(), season.world.facts().essence()
    season.require(f"undo left {now[key]} for {was[key]}" for key in was if was[key] != now[key])
    season.counts["undone"] += 1


async def press(season, actor, custom_id):
    season.story.append(f"  {actor.name}: {custom_id}")
    name, ledger, facts = custom_id.split(":")[1], season.ledger, season.facts
    season.by_hand |= name in ("next", "close", "anyway", "publish", "redraw", "dead-end", "undo-it")
    if name in ("undo-it", "void", "reset"):
        ledger.reported.clear()
        ledger.promised.clear()
    if name in ("withdraw", "accept", "propose"):
        ledger.reported.pop(int(custom_id.split(":")[3]), None)
    rules = name in ("set", "set-won", "set-games") and actor == STAFF
    if (rules or name in ("result", "confirm", "won", "games")) and (
        match := facts.matches.get(int(custom_id.split(":")[3]))
    ):
        ledger.played.add((match.id, frozenset(match.seats)))
        if rules:
            ledger.ruled.update([match.id, *(each.id for each in facts.games if each.parent_id == match.id)])
    return await season.attempt(actor, season.world.press(actor, custom_id))


async def some_entry(season, match):
    view, _ = await season.world.request().read(matches.with_names, match.id)
    order = season.dice.sample(match.seats, len(match.seats))
    if view.form.ask == "games":
        first, second, drawn = season.dice.choice(view.form.picks)
        return Games({match.seats[0]: first, match.seats[1]: second}, drawn)
    if view.form.ask != "scores":
        level = view.form.draws and season.dice.random() < 0.15
        return Places({seat: 1 if level else place for place, seat in enumerate(order, 1)})
    if start := view.form.start:
        swings = [1300 * season.dice.randrange(4) for _ in order]
        return Scores({seat: start + swings[n] - swings[n - 1] for n, seat in enumerate(order)})
    return Scores({seat: len(order) * (seat == order[0]) for seat in order})


async def send_report(season, match, entry=None):
    """Returns the player who is to answer."""
    facts = season.facts
    actors = [member(facts.users[seat]) for seat in match.seats if seat in facts.users]
    season.dice.shuffle(actors)
    if actors and await do(
        season, actors[0], results.report, match.id, entry or await some_entry(season, match)
    ):
        season.ledger.played.add((match.id, frozenset(match.seats)))
        season.ledger.reported[match.id] = set(match.seats)
        return actors[-1]
    return None


async def rule(season, match, entry, how=do):
    season.ledger.played.add((match.id, frozenset(match.seats)))
    season.ledger.ruled.add(match.id)
    staff = (STAFF,) if how is do else ()
    await how(season, *staff, results.set_result, match.id, entry, "Ruled")
