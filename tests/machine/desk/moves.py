"""What players, judges and staff do at the desk."""

from dataclasses import replace

from league.actions import privacy
from league.actions.events import questions
from league.actions.matches import judging, results
from league.actions.players import answers, approvals, managing, signup
from league.actions.players.answers import Typed
from league.views import answers as answer_views
from tests.machine.desk.checks import DeskFacts, secret
from tests.machine.moves.acting import any_of, do, press, some_entry, some_name, some_player
from tests.machine.world import STAFF, member
from tests.support.desk import deck

JUDGE_ROLE = 77
JUDGE = replace(member(50), roles=frozenset({JUDGE_ROLE}))
WEIGHTS = {}


def weight(share):
    def note(move):
        WEIGHTS[move] = share
        return move

    return note


async def _typed(season, actor):
    """Each answer says whose it is, and whom it was given for."""
    texts = {}
    for question in DeskFacts(season.world).questions:
        word = f"{secret(question['seen_by'], actor.user_id)} {season.dice.randrange(99)}"
        special = {"vekn-id": str(1_000_000 + actor.user_id), "vtes-deck": deck(name=word)}
        texts[question["key"]] = special.get(question["kind"], word)

    async def mark(scope):
        return answer_views.mark_of(scope)

    return Typed(texts, await season.world.request().read(mark))


async def sign_up(season, actor):
    typed, rating = await _typed(season, actor), season.dice.choice([None, 1000 + actor.user_id])
    await season.attempt(actor, signup.join(season.world.request(actor), actor.name, rating, typed=typed))


@weight(5)
async def join_with_answers(season):
    await sign_up(
        season,
        some_player(season, out=True)
        if season.dice.random() < 0.5
        else member(season.dice.randrange(110, 120)),
    )


@weight(3)
async def change_answers(season):
    actor = some_player(season, out=season.dice.random() < 0.3)
    await do(season, actor, answers.change, 0, await _typed(season, actor))


@weight(1)
async def change_readers(season):
    asked = await season.world.request().read(_questions)
    seen_by = season.dice.choice(["public", "opponents", "staff"])
    if (question := any_of(season, asked)) and question.kind != "vekn-id":
        await do(season, STAFF, questions.change, replace(question, seen_by=seen_by))


async def _questions(scope):
    return scope.event.questions


@weight(4)
async def answer_a_sign_up(season):
    if row := any_of(season, (row for row in season.facts.entrants.values() if row.status == "pending")):
        await do(season, STAFF, season.dice.choice([approvals.approve] * 3 + [approvals.turn_down]), row.id)


@weight(8)
async def call_a_judge(season):
    seated = [
        season.facts.users[s] for match in season.facts.open for s in match.seats if s in season.facts.users
    ]
    await do(season, member(any_of(season, seated) or 100), judging.call, 0)


@weight(3)
async def take_a_call(season):
    if call := any_of(season, DeskFacts(season.world).calls):
        await press(season, JUDGE, f"rk:{season.dice.choice(['more-time', 'call-done'])}:1:{call}")
        await season.attempt(JUDGE, judging.take_call(season.world.request(JUDGE), call, take_over=False))


@weight(2)
async def warn(season):
    await do(
        season, JUDGE, judging.warn, some_name(season), season.dice.choice(["caution", "warning"]), "Slow"
    )


@weight(2)
async def judge_settles(season):
    if match := any_of(season, season.facts.open):
        season.ledger.played.add((match.id, frozenset(match.seats)))
        season.ledger.ruled.add(match.id)
        await do(season, JUDGE, results.set_result, match.id, await some_entry(season, match), "Ruled")


@weight(0.5)
async def judge_disqualifies(season):
    await do(season, JUDGE, managing.remove, some_name(season), "disqualified", "")


@weight(1)
async def delete_answers(season):
    actor = some_player(season, out=season.dice.random() < 0.7)
    await season.attempt(actor, privacy.forget(season.world.service, actor))
    stored = "".join(season.world.connection.iterdump())
    season.require([f"an answer of {actor.name} is left"] * (f"-of-{actor.user_id}" in stored))
