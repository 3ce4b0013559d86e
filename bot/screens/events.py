"""An event as a whole: its sign-up card, its calendar, its stages, and how it ended."""

from bot.screen import Button, Menu, Screen, action
from bot.screens import pictures
from bot.screens.standings import ROWS_PER_PAGE, heading, me_button, row_line, standings_button
from engine.errors import Refusal
from engine.text import count, listed, who
from league.actions import signup
from league.director.closing import CHAMPIONS_PER_POST
from league.scope import Scope
from league.views import standings
from league.wording import bold, when
from storage import entrants, events
from storage.posts import PostRow


async def calendar_lines(scope: Scope, most: int, style: str = "f") -> list[str]:
    event, coming = scope.event, await signup.coming_rounds(scope, most + 1)
    lines = [f"Round {each.number}: {when(each.opens_at, style)}" for each in coming[:most] if each.opens_at]
    if not scope.dated:
        pace = "when all results are in" if scope.settings.pace == "results" else "when staff opens it"
        start = [] if lines or event.stage else ["Staff opens round 1."]
        return [*lines, *start, f"Each later round follows {pace}."] if coming else []
    if len(coming) > most or (not event.stage and not scope.format.takes_rounds):
        return [*lines, f"…and so on, {scope.settings.rhythm}."]
    last = coming[-1].opens_at if coming else None
    end = scope.calendar.deadline(last) if last else event.next_at
    ending = "The season ends" if scope.format.has_divisions else "Last deadline"
    return [*lines, *([f"{ending}: {when(end, style)}"] if end else [])]


async def card(scope: Scope) -> Screen:
    event, settings, stage = scope.event, scope.settings, await scope.stage()
    playing, waiting = (
        await entrants.headcount(scope.tx, event.id),
        await entrants.headcount(scope.tx, event.id, "waiting"),
    )
    size = f"{playing} of {settings.cap} players" if settings.cap else count(playing, "player")
    lines = [
        " · ".join(filter(None, (scope.format.title, bold(size), f"{waiting} waiting" if waiting else "")))
    ]
    buttons = [
        me_button(event.id),
        standings_button(event.id),
    ]
    if event.status != "live":
        return Screen([*lines, f"This event is {event.status}."], event.name, buttons[1:])
    if stage:
        progress = f"round {max(event.round, 1)} of {stage.rounds}" * (stage.rounds > 1 or not stage.name)
        now = ", ".join(filter(None, (stage.name, progress)))
        lines.append(f"{stage.name} is over." if stage.finished else f"Now: {now}.")
    lines += ["", *await calendar_lines(scope, 3), ""]
    lines += [scope.policy] if scope.dated else []
    lines += [scope.format.sequel] if scope.format.sequel and event.stage <= 1 else []
    if (settings.check_in == "event" and not stage) or (settings.check_in == "round" and event.stage <= 1):
        lines.append(
            f"There is a check-in before {'the start' if settings.check_in == 'event' else 'each round'}."
        )
    try:
        if stage:
            scope.format.admit(stage.number)
    except Refusal:
        return Screen([*lines, "Sign-up is closed."], event.name, buttons)
    return Screen(lines, event.name, [Button("Join", action("join", event.id), "success"), *buttons])


async def created(scope: Scope) -> Screen:
    settings, lines = (
        scope.settings,
        ["The sign-up card is posted in this channel.", "", *await calendar_lines(scope, 12, "F"), ""],
    )
    if scope.event.first_at:
        lines.append(f"Dates are in the time zone {settings.time_zone}; Discord shows them in yours.")
    if scope.format.takes_rounds and not settings.rounds:
        lines.append(
            "I choose the number of rounds at the start; /event panel shows it for those who are in."
        )
    if not scope.event.next_at:
        lines.append(
            "Use /round next when everybody is in."
            if settings.check_in == "off"
            else "Use /round next to open check-in, and again to draw round 1."
        )
    if scope.format.has_divisions:
        lines.append("The leagues are laid out at the start. See them before that with /event layout.")
    lines.append("/event panel shows what needs you, and /event settings changes the rules.")
    return Screen(lines, f"{scope.event.name} is ready")


async def check_in(scope: Scope, post: PostRow) -> Screen:
    event, title = scope.event, heading(scope, "Check-in")
    if not event.checking_in or (post.subject, post.part) != (max(event.stage, 1), event.round):
        return Screen(["Check-in is closed."], title, [me_button(event.id)])
    here = sum(row.checked_in and row.status == "active" for row in await entrants.marked(scope.tx, event.id))
    until = f"until {when(event.next_at)}" if event.next_at else "until staff opens the round"
    lines = [
        f"Check in for round {post.part + 1}, {until}. Whoever does not is left out.",
        bold(f"{here} of {await entrants.headcount(scope.tx, event.id)} are here."),
    ]
    buttons = [Button("Check in", action("check-in", event.id), "success")]
    return Screen(lines, title, buttons, lead="Time to check in:", mentions=post.mentions)


async def stage_post(scope: Scope, post: PostRow) -> Screen | None:
    event, stage = scope.event, await events.stage(scope.tx, scope.event.id, post.subject)
    if stage is None:
        return None
    groups = await events.groups(scope.tx, event.id, stage.number)
    size = f"{count(len(groups), 'league')}, " if len(groups) > 1 else ""
    length = f": {size}{count(stage.rounds, 'round')}" if stage.rounds > 1 else ""
    lines = [f"{stage.name or event.name} begins{length}.", *post.text.splitlines()]
    picture = pictures.diamond(scope, stage.name, groups) if len(groups) > 1 else None
    return Screen(lines, heading(scope, stage.name), [me_button(event.id)], picture=picture)


async def finish(scope: Scope, post: PostRow) -> Screen | None:
    event, stage = scope.event, await events.stage(scope.tx, scope.event.id, post.subject)
    if stage is None:
        return None
    groups = await events.groups(scope.tx, event.id, stage.number)
    found = await standings.of_groups(
        scope, groups[post.part * CHAMPIONS_PER_POST : (post.part + 1) * CHAMPIONS_PER_POST]
    )
    winners = {each.row.id: [row.entrant for row in each.table.rows if row.rank == 1][:3] for each in found}
    last = event.status != "live" and stage.number == event.stage
    screen = Screen(
        [],
        heading(scope, stage.name if stage.rounds > 1 else "", "Final standings"),
        [standings_button(event.id)],
    )
    if len(groups) > 1:
        screen.title, screen.lead = heading(scope, stage.name, "Champions"), "Congratulations,"
        screen.lines = [
            f"🏆 {bold(each.row.name)}: {who(won[0])}" for each in found if (won := winners[each.row.id])
        ]
        screen.mentions = [won[0] for won in winners.values() if won]
    else:
        table, won = found[0].table, winners[groups[0].id]
        screen.buttons = [standings_button(event.id, groups[0].id)]
        screen.lines = [row_line(table, row) for row in table.rows[:ROWS_PER_PAGE]]
        screen.picture = pictures.standings(scope, found[0], table.rows[:30])
        if won and (last or groups[0].division):
            verb = "wins" if len(won) == 1 else "share"
            screen.lines[:0] = [bold(f"🏆 {listed(map(who, won))} {verb} {event.name}!"), ""]
            screen.lead, screen.mentions = "Congratulations,", won
        else:
            screen.title = heading(scope, stage.name, f"Standings after round {stage.rounds}")
    if stage.number == event.stage and event.status == "live" and scope.format.has_divisions:
        start = when(event.next_at) if event.next_at else "when staff opens it"
        screen.lines += [
            "",
            f"The next season starts {start}. You are in it unless you use /leave before then.",
        ]
    return screen


async def away(scope: Scope) -> Screen:
    me, coming = await scope.entrant(), await signup.coming_rounds(scope)
    if not coming:
        raise Refusal("There is no round left to miss.")
    options = [
        (
            f"Round {each.number}"
            + (f", from {each.opens_at.astimezone(scope.zone):%a %d %b}" if each.opens_at else ""),
            str(each.number),
        )
        for each in coming
    ]
    marked = [str(each.number) for each in coming if (each.stage, each.number) in me.away]
    menu = Menu(action("away", scope.event.id), "Rounds that I will miss", options, marked)
    return Screen(["Which rounds will you miss? Untick one to play it after all."], menu=menu)
