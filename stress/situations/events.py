"""A server in which each command and button has something to act on."""

from dataclasses import replace

from stress.play import DAY, Event, in_days
from stress.probes import Situation
from stress.situations.desk import at_the_desk
from stress.situations.values import MEMBERS, NEWCOMER, PLAYERS, situation
from stress.standin.rest import SEND, Fault
from stress.standin.wire import Option, Server, User
from stress.trial import Trial, expect


async def _with_teams(trial: Trial, server: Server, *, boards: int) -> Situation:
    """Four teams of three and three people without one, of whom one has asked to join. It is a captain's turn."""
    options: dict[str, Option] = {"format": "swiss", "pace": "staff", "team_size": "2-4", "boards": boards}
    event = await Event.create(trial, server, (), channel=6, **options)
    for place, user in enumerate(MEMBERS):
        where: dict[str, Option] = {"team": f"Squad {place // 3}"} if place < 12 else {}
        await event.order("player add", member=User(user), **where)
    await event.next_round()
    match = next(each for each in event.matches() if each["board"] == bool(boards))
    team = (match["teams"] or match["seats"])[0]
    captain, second, _ = (row["id"] for row in trial.rows("SELECT id FROM entrants WHERE team_id = ?", team))
    await event.press(server.user(MEMBERS[-1], channel=event.channel), "ask", team)
    (asked,) = trial.rows("SELECT id FROM invitations WHERE event_id = ?", event.id)
    preview = await event.press(event.staff, "form-teams", 0)
    own = {
        "team": team,
        "/team team": team,
        "invite": User(NEWCOMER),
        "stand_in": User(NEWCOMER),
        "instead_of": second,
        "invitation": asked["id"],
        "which": asked["id"],
        "found form": {"name": "Another squad"},
        "team-name form": {"name": "Another squad"},
        "line-up form": {"line-up": f"Player {event.player(second).id}"},
        "new-captain menu": [str(second)],
        "remove-them menu": [str(second)],
        "withdraw-team asked": 1,
        "form-them shown": next(each for each in preview.custom_ids if "form-them" in each).split(":")[-1],
    }
    usual = situation(event, match, player=captain)
    return replace(usual, values=usual.values | own)


async def _ladder(trial: Trial, server: Server) -> Situation:
    """One match is over and one is open. It is the turn of a player who is challenged, and is in the queue."""
    event = await Event.create(
        trial, server, PLAYERS[:7], channel=8, format="ladder", pace="results", game="Go"
    )
    *paired, challenger, asked, free = event.entrants()
    for entrant in (*paired, asked):
        await event.press(event.player(entrant), "find")
    await event.set_result(event.matches()[0], [1, 2])
    user = event.player(challenger)
    await trial.ask(lambda: trial.discord.command(user, "challenge", player=f"#{asked}"))
    (challenge,) = trial.rows("SELECT id FROM challenges WHERE to_id = ?", asked)
    own = {
        "challenge": challenge["id"],
        "/challenge player": free,
        "challenge menu": [str(free)],
        "/ratings player": paired[0],
        "rating-of menu": [str(paired[0])],
        "rating-page entrant": paired[0],
        "season-end form": {"end": in_days(trial, 9)},
    }
    usual = situation(event, event.matches()[0], player=asked)
    return replace(usual, values=usual.values | own)


async def _without_a_desk(trial: Trial, server: Server) -> list[Situation]:
    league = await Event.create(trial, server, PLAYERS, rounds=4)
    await league.order("player drop", player=f"#{league.entrants()[-1]}")
    await league.next_round()
    reported, proposed, extended, *_ = league.matches()
    await league.order("round extend", match=f"#{extended['id']}", until=in_days(trial, 12))
    await league.order(
        "round holiday", first_day=in_days(trial, 40, "%Y-%m-%d"), last_day=in_days(trial, 45, "%Y-%m-%d")
    )
    await league.report(reported, 0, [2, 1])
    moment = int(trial.discord.clock.time()) + DAY
    await league.press(league.player(proposed["seats"][0]), "propose", proposed["id"], moment)
    await league.order("player adjust", player=f"#{reported['seats'][0]}", points="1", reason="To be undone")

    drafted = await Event.create(trial, server, PLAYERS[:5], channel=1, pace="staff")
    await drafted.order("round draft")

    stuck = await Event.create(trial, server, PLAYERS[:4], channel=2, pace="staff", format="swiss", rounds=3)
    await stuck.next_round()
    for entrant in stuck.matches()[0]["seats"]:
        await stuck.order("player drop", player=f"#{entrant}")
    await stuck.set_result(stuck.matches()[-1], [1, 2])
    last = stuck.matches("done")[-1]
    await stuck.next_round()

    final = await Event.create(trial, server, PLAYERS[:5], channel=3, pace="staff", format="vtes", rounds=1)
    await final.next_round()
    table = final.matches()[0]
    points = dict(zip(map(str, table["seats"]), "50000", strict=True))
    await trial.ask(
        lambda: trial.discord.submit(final.staff, f"rk:set-scores:{final.id}:{table['id']}", points)
    )
    await final.next_round()
    expect(final.matches() and final.matches()[0]["choosing"], "No seat is being chosen in the VTES final")

    pods = await Event.create(trial, server, PLAYERS[:4], channel=6, pace="staff", format="pods")
    await pods.next_round()
    unbegun = await Event.create(trial, server, PLAYERS[:4], channel=7, format="knockout")

    double = await Event.create(
        trial, server, PLAYERS[:4], channel=7, pace="results", format="double-elimination"
    )
    await double.order("event settings", setting="show_up_minutes", value="1440")
    await double.next_round()
    await double.set_result(double.matches()[0], [1, 2])
    await double.order("event settings", setting="best_of", value="3")

    conference = await Event.create(trial, server, PLAYERS, channel=4, pace="staff", format="conference")

    await conference.order("player add", name="Listed")
    await conference.press(
        server.user(NEWCOMER, channel=conference.channel), "is-me", conference.entrants()[-1]
    )

    with_teams = [await _with_teams(trial, server, boards=boards) for boards in (0, 2)]
    ladder = await _ladder(trial, server)

    await trial.settle()
    trial.discord.faults.append(Fault(SEND, 403, channel=server.channels[5]))
    parked = await Event.create(trial, server, PLAYERS[:4], channel=5, pace="staff", check_in="event")
    await parked.order("round next")
    await trial.settle()
    trial.ledger.entries.clear()
    trial.ledger.reports.clear()
    trial.ledger.results.clear()
    return [
        situation(league, reported),
        situation(league, proposed),
        situation(drafted, drafted.matches("draft")[0]),
        situation(stuck, last),
        situation(final, final.matches()[0]),
        situation(conference),
        situation(parked),
        situation(pods, pods.matches()[0]),
        situation(unbegun),
        situation(double, double.matches()[0]),
        situation(league, reported, seat=0),
        ladder,
        *with_teams,
    ]


async def every_situation(trial: Trial, server: Server) -> list[Situation]:
    """The server needs nine channels."""
    desk = await at_the_desk(trial, server)
    *most, last = await _without_a_desk(trial, server)
    return [*most, desk, last]
