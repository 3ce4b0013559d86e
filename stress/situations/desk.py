"""An event with questions, approval and judges, for the probes. Its private answers are known by their words."""

from dataclasses import replace
from functools import partial

from engine.text import digest
from stress.play import Event
from stress.probes import Situation
from stress.situations.values import PLAYERS, situation
from stress.standin.rest import Answer
from stress.standin.wire import Role, Server, User
from stress.trial import Trial, expect

APPLICANT, JUDGE = 770_101, 770_102
AUDIENCES = ("public", "opponents", "staff")


def secret(audience: str, user_id: int) -> str:
    return f"for-{audience}-of-{user_id}"


def judge_of(event: Event) -> User:
    return replace(event.server.user(JUDGE, channel=event.channel), roles=(event.row["judge_role_id"],))


def _boxes(user_id: int, more: str = "") -> dict[str, str]:
    return {f"text-{key}": secret(each, user_id) + more for key, each in enumerate(AUDIENCES, 1)}


async def _submit(trial: Trial, user: User, custom_id: str, boxes: dict[str, str]) -> Answer:
    return await trial.ask(partial(trial.discord.submit, user, custom_id, boxes))


async def at_the_desk(trial: Trial, server: Server) -> Situation:
    """Round 1 is open, with a bye and a latecomer. One match has called a judge, and it is the other's turn."""
    event = await Event.create(trial, server, (), channel=8, format="swiss", pace="staff", rounds=3)
    await event.order("event staff", judges=Role(server.role))
    await event.order("event settings", setting="round_minutes", value="600")
    question = {"kind": "line", "required": "yes"}
    for each in AUDIENCES:
        boxes = question | {"label": each, "seen_by": each}
        await _submit(trial, event.staff, f"rk:set-question:{event.id}:0", boxes)

    async def join(user_id: int) -> str:
        user = server.user(user_id, channel=event.channel)
        form = (await event.press(user, "join")).body["custom_id"]
        await _submit(trial, user, form, _boxes(user_id))
        return str(form.rpartition(":")[2])

    for user_id in PLAYERS[:5]:
        await join(user_id)
    await event.next_round()
    await join(PLAYERS[5])
    await event.order("event settings", setting="approval", value="yes")
    mark = await join(APPLICANT)
    *_, late, applicant = event.entrants()
    called, match = event.matches()
    await event.press(event.player(called["seats"][0]), "call", 0)
    await event.order("player warn", player=f"#{match['seats'][0]}", reason=secret("judges", 0))
    calls = trial.rows("SELECT id FROM calls WHERE event_id = ?", event.id)
    expect(len(calls) == 1, "No judge was called")
    own = {
        "call": calls[0]["id"],
        "entrant": match["seats"][0],
        "approve entrant": applicant,
        "applicants entrant": applicant,
        "approve-all shown": digest([applicant]),
        "set-answers mark": mark,
        "set-answers form": _boxes(0, "!"),
        "set-question form": question | {"label": "Reworded", "seen_by": "public"},
        "warn form": {"level": "caution", "reason": "Late"},
        "/player seat player": late,
        "unwarn menu": [str(each["id"]) for each in trial.rows("SELECT id FROM sanctions")],
    }
    usual = situation(event, match)
    return replace(usual, values=usual.values | own)
