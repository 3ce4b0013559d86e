"""What players, judges and staff do at the desk."""

from dataclasses import replace

from league.actions import privacy
from league.actions.events import questions
from league.actions.matches import judging, results
from league.actions.players import answers, approvals, managing, signup
from league.actions.players.answers import Typed
from league.views import answers as answer_views
from tests.machine.desk.checks import DeskFacts, has_answer_of, secret
from tests.machine.moves.acting import Moves, any_of, do, press, some_entry, some_name, some_player
from tests.machine.world import STAFF, member
from tests.support.decks import deck

JUDGE_ROLE = 77
JUDGE = replace(member(50), roles=frozenset({JUDGE_ROLE}))
MOVES = Moves()


async def _typed(run, actor):
    """Each answer says whose it is, and whom it was given for."""
    texts = {}
    for question in DeskFacts(run.world).questions:
        word = f"{secret(question['seen_by'], actor.user_id)} {run.dice.randrange(99)}"
        special = {"vekn-id": str(1_000_000 + actor.user_id), "vtes-deck": deck(name=word)}
        texts[question["key"]] = special.get(question["kind"], word)

    async def mark(scope):
        return answer_views.mark_of(scope)

    return Typed(texts, await run.world.request().read(mark))


async def sign_up(run, actor):
    typed, rating = await _typed(run, actor), run.dice.choice([None, 1000 + actor.user_id])
    await run.attempt(actor, signup.join(run.world.request(actor), actor.name, rating, typed=typed))


@MOVES.weight(5)
async def join_with_answers(run):
    await sign_up(
        run,
        some_player(run, out=True) if run.dice.random() < 0.5 else member(run.dice.randrange(110, 120)),
    )


@MOVES.weight(3)
async def change_answers(run):
    actor = some_player(run, out=run.dice.random() < 0.3)
    await do(run, actor, answers.change, 0, await _typed(run, actor))


@MOVES.weight(1)
async def change_readers(run):
    asked = await run.world.request().read(_questions)
    seen_by = run.dice.choice(["public", "opponents", "staff"])
    if (question := any_of(run, asked)) and question.kind != "vekn-id":
        await do(run, STAFF, questions.change, replace(question, seen_by=seen_by))


async def _questions(scope):
    return scope.event.questions


@MOVES.weight(4)
async def answer_a_sign_up(run):
    if row := any_of(run, (row for row in run.facts.entrants.values() if row.status == "pending")):
        await do(run, STAFF, run.dice.choice([approvals.approve] * 3 + [approvals.turn_down]), row.id)


@MOVES.weight(8)
async def call_a_judge(run):
    seated = [run.facts.users[s] for match in run.facts.open for s in match.seats if s in run.facts.users]
    await do(run, member(any_of(run, seated) or 100), judging.call, 0)


@MOVES.weight(3)
async def take_a_call(run):
    if call := any_of(run, DeskFacts(run.world).calls):
        await press(run, JUDGE, f"rk:{run.dice.choice(['more-time', 'call-done'])}:1:{call}")
        await run.attempt(JUDGE, judging.take_call(run.world.request(JUDGE), call, take_over=False))


@MOVES.weight(2)
async def warn(run):
    await do(run, JUDGE, judging.warn, some_name(run), run.dice.choice(["caution", "warning"]), "Slow")


@MOVES.weight(2)
async def judge_settles(run):
    if match := any_of(run, run.facts.open):
        run.ledger.played.add((match.id, frozenset(match.seats)))
        run.ledger.ruled.add(match.id)
        await do(run, JUDGE, results.set_result, match.id, await some_entry(run, match), "Ruled")


@MOVES.weight(0.5)
async def judge_disqualifies(run):
    await do(run, JUDGE, managing.remove, some_name(run), "disqualified", "")


@MOVES.weight(1)
async def delete_answers(run):
    actor = some_player(run, out=run.dice.random() < 0.7)
    await run.attempt(actor, privacy.forget(run.world.service, actor))
    stored = "".join(run.world.connection.iterdump())
    run.expect(not has_answer_of(actor.user_id, stored), f"an answer of {actor.name} is left")
