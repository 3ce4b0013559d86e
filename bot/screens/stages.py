"""The beginning and the end of a stage."""

from collections.abc import Sequence

from bot.rendering.screen import Screen
from bot.screens.pieces import heading, me_button, standings_button
from bot.screens.standings import MARKS, ROWS_PER_PAGE, row_line
from engine.formats.ladder.format import HOW_IT_IS_WON
from engine.messages import (
    Text,
    bold,
    joined,
    listed,
    plural,
    say,
    some,
    when,
    who,
    with_colon,
)
from engine.model import Zone
from league.views.posts import PostView, StageEnd, StageStart
from league.views.standings import StandingsView
from pictures import from_views

_MOST_MENTIONED = 80
_NAMED_IN_A_GROUP = 4


def stage_start(post: PostView, view: StageStart) -> Screen:
    event, name, leagues = post.event, view.leagues.season, sum(map(len, view.leagues.divisions))
    parts = say("{n} groups", n=leagues) if view.leagues.groups else say("{n} leagues", n=leagues)
    size = joined(", ", parts if leagues > 1 else "", say("{n} rounds", n=view.rounds))
    begins = say("Start of {stage}: {size}.", stage=name or event.name, size=size)
    lines = [
        begins if view.rounds > 1 else say("Start of {stage}.", stage=name or event.name),
        *filter(None, [post.text]),
    ]
    return Screen(
        lines,
        heading(event, name),
        [me_button(event.id)],
        picture=from_views.diamond(view.leagues) if leagues > 1 and not view.leagues.groups else None,
    )


def _moves(found: StandingsView) -> dict[Zone, list[int]]:
    zones: tuple[Zone, ...] = ("up", "down")
    moved = {zone: [row.entrant for row in found.table.rows if row.zone == zone] for zone in zones}
    return {zone: each for zone, each in moved.items() if each}


def _groups_end(post: PostView, view: StageEnd) -> Screen:
    lines = [
        joined(
            " ",
            bold(with_colon(each.name)),
            some([who(row.entrant) for row in each.table.rows], _NAMED_IN_A_GROUP),
        )
        for each in view.standings
    ]
    title = heading(post.event, say("How the groups ended"))
    return Screen(
        [say("From first place down:"), *lines],
        title,
        [standings_button(post.event.id, view.standings[0].group_id)],
    )


def _season_won(found: StandingsView) -> list[Text]:
    if not found.winners:
        return [bold(say("Nobody won: nobody was on the list."))]
    (winner,) = found.winners
    passed_over = [HOW_IT_IS_WON] if winner != found.table.rows[0].entrant else []
    return [bold(_trophy([winner], found.title)), *passed_over, ""]


def stage_end(post: PostView, view: StageEnd) -> Screen:
    if view.standings[0].one_of_groups:
        return _groups_end(post, view)
    event, stage = post.event, view.progress
    winners = [each.winners[:3] for each in view.standings]
    screen = Screen(
        [],
        heading(event, stage.name, say("Champions")),
        [standings_button(event.id)],
        lead=say("Congratulations,"),
    )
    if not view.alone:
        nobody = say("no champion")
        screen.lines = [
            joined(": ", joined(" ", "🏆" if won else "", bold(each.name)), who(won[0]) if won else nobody)
            for each, won in zip(view.standings, winners, strict=True)
        ]
        moves = [_moves(each) if view.goes_on else {} for each in view.standings]
        screen.lines = [
            joined(
                "\n",
                line,
                *(joined(" ", MARKS[zone], some(list(map(who, each)), 4)) for zone, each in moved.items()),
            )
            for line, moved in zip(screen.lines, moves, strict=True)
        ]
        movers = [entrant for moved in moves for each in moved.values() for entrant in each[:4]]
        screen.mentions = list(dict.fromkeys((*(won[0] for won in winners if won), *movers)))[
            :_MOST_MENTIONED
        ]
        if movers:
            screen.lines += ["", say("▲ ended in a promotion place, and ▼ in a relegation place.")]
            screen.lead = say("{stage} is over:", stage=stage.name)
    else:
        found, won = view.standings[0], winners[0]
        screen.title = heading(event, stage.name, say("Standings after round {n}", n=stage.rounds))
        screen.buttons = [standings_button(event.id, found.group_id)]
        screen.lines = [row_line(found.table, row) for row in found.table.rows[:ROWS_PER_PAGE]]
        screen.picture = from_views.final_standings(found)
        final = found.group.division or (view.latest and event.status == "finished")
        if not event.has_rounds:
            screen.title = heading(event, stage.name, say("Final standings"))
            screen.lines[:0], screen.mentions = _season_won(found), won
        elif final and not won:
            screen.title = heading(event, stage.name if stage.rounds > 1 else "", say("Final standings"))
            screen.lines[:0] = [bold(say("Nobody won: what would have decided it has no result.")), ""]
        elif final:
            screen.title = heading(event, stage.name if stage.rounds > 1 else "", say("Final standings"))
            screen.lines[:0], screen.mentions = [bold(_trophy(won, event.name)), ""], won
    if view.latest and event.live and event.seasons:
        start = when(event.next_at) if event.next_at else say("when staff opens it")
        screen.lines += [
            "",
            say("The next season starts {when}. You are in it unless you use /leave before then.", when=start)
            if not event.teams
            else say(
                "The next season starts {when}. Every team is in it, unless its captain withdraws it.",
                when=start,
            ),
        ]
    return screen


def _trophy(won: Sequence[int], event: Text) -> Text:
    names = listed(map(who, won))
    return plural("🏆 {who} wins {event}!", "🏆 {who} share {event}!", len(won), who=names, event=event)
