"""What all moves are made of: choosing somebody, acting, and keeping the ledger."""

from datetime import timedelta

from bot.rendering.screen import Screen
from engine.scoring.base import Games, Places, Scores
from league.actions.matches import results
from league.views import matches
from tests.machine.world import STAFF, member, words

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


class Moves(dict):
    """Moves, each with its share of the picks."""

    def weight(self, share):
        def note(move):
            self[move] = share
            return move

        return note

    def pick(self, dice):
        return dice.choices(list(self), list(self.values()))[0]


MISHAPS = Moves()


def any_of(run, options):
    return run.dice.choice(options) if (options := list(options)) else None


def some_name(run, *, out=False):
    everybody = run.facts.entrants.values()
    return (
        any_of(run, (row for row in everybody if out == (row.status != "active"))) or any_of(run, everybody)
    ).name


def some_player(run, *, out=False):
    facts = run.facts
    fitting = (user for entrant, user in facts.users.items() if out != (entrant in facts.active))
    return member(any_of(run, fitting) or run.dice.randrange(100, 116))


def soon(run, *hours):
    return f"{run.world.now + timedelta(hours=run.dice.choice(hours)):%Y-%m-%d %H:%M}"


async def do(run, actor, case, *arguments):
    run.story.append(f"  {actor.name}: {getattr(case, '__name__', '')} {arguments}")
    return await run.attempt(actor, case(run.world.request(actor), *arguments))


async def as_staff(run, case, *arguments):
    """Now and then it is regretted at once, and the undo has to bring everything back."""
    before = run.world.facts()
    answer = await do(run, STAFF, case, *arguments)
    if not answer:
        run.expect(run.world.facts().raw == before.raw, "a refusal changed something")
    elif run.dice.random() < 0.2 and run.world.facts().essence() != before.essence():
        await _regret(run, before)
    return answer


async def _regret(run, before):
    question = await run.world.look(STAFF, "undo")
    run.expect(isinstance(question, Screen), f"it cannot be undone at once: {words(question)}")
    await press(run, STAFF, question.buttons[0].id)
    was, now = before.essence(), run.world.facts().essence()
    run.require(f"undo left {now[key]} for {was[key]}" for key in was if was[key] != now[key])
    run.counts["undone"] += 1


async def press(run, actor, custom_id):
    run.story.append(f"  {actor.name}: {custom_id}")
    name, ledger, facts = custom_id.split(":")[1], run.ledger, run.facts
    run.by_hand |= name in ("next", "close", "anyway", "publish", "redraw", "dead-end", "undo-it")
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
    return await run.attempt(actor, run.world.press(actor, custom_id))


async def some_entry(run, match):
    view, _ = await run.world.request().read(matches.with_names, match.id)
    order = run.dice.sample(match.seats, len(match.seats))
    if view.form.ask == "games":
        first, second, drawn = run.dice.choice(view.form.picks)
        return Games({match.seats[0]: first, match.seats[1]: second}, drawn)
    if view.form.ask != "scores":
        level = view.form.draws and run.dice.random() < 0.15
        return Places({seat: 1 if level else place for place, seat in enumerate(order, 1)})
    if start := view.form.start:
        swings = [1300 * run.dice.randrange(4) for _ in order]
        return Scores({seat: start + swings[n] - swings[n - 1] for n, seat in enumerate(order)})
    return Scores({seat: len(order) * (seat == order[0]) for seat in order})


async def send_report(run, match, entry=None):
    """Returns the player who is to answer."""
    facts = run.facts
    actors = [member(facts.users[seat]) for seat in match.seats if seat in facts.users]
    run.dice.shuffle(actors)
    if actors and await do(run, actors[0], results.report, match.id, entry or await some_entry(run, match)):
        run.ledger.played.add((match.id, frozenset(match.seats)))
        run.ledger.reported[match.id] = set(match.seats)
        return actors[-1]
    return None


async def rule(run, match, entry, how=do):
    run.ledger.played.add((match.id, frozenset(match.seats)))
    run.ledger.ruled.add(match.id)
    staff = (STAFF,) if how is do else ()
    await how(run, *staff, results.set_result, match.id, entry, "Ruled")
