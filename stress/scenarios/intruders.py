"""Every command and button, tried by people who have no business with it."""

from dataclasses import replace

from stress import probes
from stress.play import Event, add_server
from stress.refusals import check_attempt, fellows, keeps_secrets
from stress.situations.events import every_situation
from stress.standin.wire import User
from stress.trial import Trial

_STRANGERS = range(550_001, 550_005)


async def try_everything(trial: Trial) -> None:
    home, elsewhere = add_server(trial, 9, pictures=True), add_server(trial)
    await trial.start()
    theirs = await Event.create(trial, elsewhere, _STRANGERS, pace="staff")
    await theirs.next_round()
    situations, every = await every_situation(trial, home), await probes.every_probe()
    restore = await trial.save()
    trial.figures["commands and buttons"] = len({probe.name for probe in every})
    before = trial.records()
    for at in situations:
        channel = at.event.channel
        # Their own event's id with our match, player or round: the check of the event alone would pass it.
        mixed = replace(at, values=at.values | {"event": theirs.id})
        intruders = {
            "an outsider": (home.user(660_001, channel=channel), at),
            "a manager of another server": (theirs.staff, at),
            "a direct message": (User(660_002), at),
        }
        intruders |= {who: (user, at) for who, user in fellows(at).items()}
        if at in (*situations[:3], situations[-1]):
            intruders["a manager of another server, through their event"] = (
                replace(theirs.staff, id=11),
                mixed,
            )
            intruders["a player of another server, through their event"] = (
                elsewhere.user(_STRANGERS[0]),
                mixed,
            )
        for who, (user, given) in intruders.items():
            for probe in every:
                answer, after = await probe.send(user, given), trial.records()
                check_attempt(probe, who, user, at, answer, before, after)
                trial.figures["attempts by intruders"] += 1
                # Changes within their own server do not matter to the attempts that follow.
                changed = (
                    before.of_server(home.id) != after.of_server(home.id) or before["facts"] != after["facts"]
                )
                if changed or theirs.row["status"] != "live":
                    await restore()
                for option in (
                    probe.suggests
                    if user.server is not home and at in (situations[0], situations[-1])
                    else ()
                ):
                    suggested = await probe.send(user, given, option)
                    keeps_secrets(f"The suggestions for {option} of {probe.name} to {who}", at, suggested)
                    trial.figures["attempts by intruders"] += 1
            if before.tables != trial.records().tables:
                await restore()
        await restore()
