"""The beginning and the end of a stage."""

from collections.abc import Sequence
from itertools import pairwise

from bot.rendering.screen import Screen
from bot.screens.pieces import heading, me_button, standings_button
from bot.screens.standings import MARKS, ROWS_PER_PAGE, exits, row_line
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


def _leagues_end(post: PostView, view: StageEnd) -> Screen:
    lines, champions, movers = list[Text](), list[int](), list[int]()
    for league in view.standings:
        won, moves = league.winners[:1], _moves(league) if view.goes_on else {}
        name = joined(" ", "🏆" if won else "", bold(league.name))
        moved = (
            joined(" ", MARKS[zone], some(list(map(who, each)), _NAMED_IN_A_GROUP))
            for zone, each in moves.items()
        )
        lines.append(joined("\n", joined(": ", name, who(won[0]) if won else say("no champion")), *moved))
        gone = exits(league, ())
        champions += [entrant for entrant in won if entrant not in gone]
        movers += [
            entrant for each in moves.values() for entrant in each[:_NAMED_IN_A_GROUP] if entrant not in gone
        ]
    title = heading(post.event, view.progress.name, say("Champions"))
    screen = Screen(lines, title, [standings_button(post.event.id)], lead=say("Congratulations,"))
    screen.mentions = list(dict.fromkeys((*champions, *movers)))[:_MOST_MENTIONED]
    if view.goes_on and any(map(_moves, view.standings)):
        screen.lines += ["", say("▲ ended in a promotion place, and ▼ in a relegation place.")]
        screen.lead = say("{stage} is over:", stage=view.progress.name)
    return screen


def _ranking(found: StandingsView) -> list[Text]:
    rows, table = found.table.rows[:ROWS_PER_PAGE], found.table
    notes = exits(found, rows)
    lines = [row_line(table, row, note=notes.get(row.entrant, "")) for row in rows]
    in_it = [row for row in rows if not (row.progress or row.entrant in notes)]
    if found.event.has_rounds and any(a.values == b.values and a.rank < b.rank for a, b in pairwise(in_it)):
        lines += ["", say("Those who are level are parted by {what}.", what=table.last_resort)]
    return lines


def _table_end(post: PostView, view: StageEnd) -> Screen:
    event, stage, found = post.event, view.progress, view.standings[0]
    won = found.winners[:3]
    title = heading(event, stage.name, say("Standings after round {n}", n=stage.rounds))
    verdict: list[Text] = []
    if not event.has_rounds:
        title, verdict = heading(event, stage.name, say("Final standings")), _season_won(found)
    elif found.group.division or (view.latest and event.status == "finished"):
        title = heading(event, stage.name if stage.rounds > 1 else "", say("Final standings"))
        nobody = say("Nobody won: what would have decided it has no result.")
        verdict = [bold(_trophy(won, event.name) if won else nobody), ""]
    return Screen(
        [*verdict, *_ranking(found)],
        title,
        [standings_button(event.id, found.group_id)],
        picture=from_views.final_standings(found),
        lead=say("Congratulations,"),
        mentions=won if verdict else [],
    )


def stage_end(post: PostView, view: StageEnd) -> Screen:
    if view.standings[0].one_of_groups:
        return _groups_end(post, view)
    event, screen = post.event, _table_end(post, view) if view.alone else _leagues_end(post, view)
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
