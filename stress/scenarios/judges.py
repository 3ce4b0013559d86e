"""Every command and button, tried by judges, and by those who would read a private answer."""

import re
from dataclasses import replace

from stress import probes
from stress.play import add_server
from stress.probes import Probe, Situation
from stress.records import Records
from stress.refusals import FOR_ANYONE, check_attempt, fellows, is_refusal, victims
from stress.situations import desk
from stress.standin.rest import Answer
from stress.standin.wire import User
from stress.trial import Trial, expect

_RULINGS = {"set", "/round extend", "/player adjust", "/player disqualify", "/player warn", "warn", "unwarn"}
"""Each of these changes the match or its first player, for a judge who may."""
_FOR_JUDGES = _RULINGS | {
    "/result set",
    "settle",
    "set-won",
    "set-games",
    "set-scores",
    "/player show",
    "/player seat",
    "warn-form",
    "/event panel",
    "panel",
    "desk",
    "claim",
    "more-time",
    "call-done",
}
_AS_A_PLAYER = {"result", "won", "games", "scores", "form", "which", "time", "when", "propose", "away-form"}
_JUDGE, _PLAYING_JUDGE = "a judge", "a judge who is in the match"


def _keeps_answers(about: str, user: User, at: Situation, answer: Answer, opponents: list[int]) -> None:
    """In words, forms and files."""
    for audience, owner in re.findall(r"for-([a-z]+)-of-([0-9]+)", repr(answer.body)):
        allowed = {
            "public": True,
            "opponents": int(owner) in opponents or user.id == desk.JUDGE,
            "judges": user.id == desk.JUDGE,
            "staff": False,
        }
        theirs = user.server is at.event.server and (allowed[audience] or int(owner) == user.id)
        expect(theirs, f"{about} shows what is for {audience}")
        at.event.trial.figures["answers and warnings that were rightly shown"] += 1


def _check(
    probe: Probe, who: str, user: User, at: Situation, answer: Answer, before: Records, after: Records
) -> None:
    about = f"{probe.name} by {who} (“{answer.text}”)"
    if who == _JUDGE and probe.name in _FOR_JUDGES:
        was, now = ({**each.by_id("events")[at.event.id], "wake_at": 0} for each in (before, after))
        expect(was == now, f"{about} changed the event's own row")
        expect(probe.name not in _RULINGS or before.tables != after.tables, f"{about} was refused")
    elif who == _PLAYING_JUDGE and probe.name in _RULINGS:
        expect(
            before.tables == after.tables and victims(before, at) == victims(after, at),
            f"{about} was a ruling",
        )
    elif who != _PLAYING_JUDGE or probe.name not in _FOR_JUDGES | FOR_ANYONE | _AS_A_PLAYER:
        check_attempt(probe, who, user, at, answer, before, after)


async def try_the_desk(trial: Trial) -> None:
    home, elsewhere = add_server(trial, 9), add_server(trial)
    await trial.start()
    at, every = await desk.at_the_desk(trial, home), await probes.every_probe()
    event, judge = at.event, desk.judge_of(at.event)
    await trial.settle()
    restore, before = await trial.save(), trial.records()
    tables = [[event.player(seat).id for seat in match["seats"]] for match in event.matches()]
    intruders = fellows(at) | {
        _JUDGE: judge,
        _PLAYING_JUDGE: replace(at.player, roles=judge.roles),
        "somebody who waits for approval": home.user(desk.APPLICANT, channel=event.channel),
        "an outsider": home.user(660_001, channel=event.channel),
        "a judge in another server": replace(elsewhere.user(660_002, manager=True), roles=judge.roles),
    }
    for who, user in intruders.items():
        opponents = next((each for each in tables if user.id in each), [])
        for probe in every:
            answer, after = await probe.send(user, at), trial.records()
            trial.figures["attempts by intruders"] += 1
            _keeps_answers(f"{probe.name} by {who}", user, at, answer, opponents)
            _check(probe, who, user, at, answer, before, after)
            if before.tables != after.tables:
                await trial.settle()
                _keeps_quiet(trial)
                await restore()
    staff_sees = await event.press(event.staff, "answers", at.values["entrant"])
    expect(not is_refusal(staff_sees) and "for-staff" in staff_sees.text, "Not even staff sees an answer")


def _keeps_quiet(trial: Trial) -> None:
    discord, entries = trial.discord, [row["text"] for row in trial.records()["audit"]]
    public = repr((discord.history, discord.sent, entries, trial.bot.log))
    expect(not re.search("for-[a-z]+-of-", public), "An answer or a warning's reason is in a post or a log")
