"""`/me` and `/why`."""

from bot.screen import Button, Screen, action, paged
from bot.screens import matches
from bot.screens.pieces import check_in_button, heading, standings_button
from bot.screens.standings import figure
from engine.messages import Text, bold, joined, listed, ordinal, plural, say, sentences, when, who
from engine.model import Standings
from league.views.player import Rank, Status, Why
from league.views.standings import HIDDEN
from league.wording import in_round, summary

_OUT = {
    "waiting": say("You are on the waiting list."),
    "left": say("You have left. Use /join to come back."),
    "dropped": say("You were dropped."),
    "disqualified": say("You were disqualified."),
    "replaced": say("You were replaced."),
}
_ZONES = {"up": say("a promotion place"), "down": say("a relegation place")}


def _rank(rank: Rank) -> Text:
    text: Text = HIDDEN if rank.hidden else say("You are not in it.")
    if rank.row and not rank.begun:
        text = say("No results yet.")
    elif row := rank.row:
        place = joined(
            ", ", say("{rank} of {n}", rank=ordinal(row.rank), n=rank.size), _ZONES.get(row.zone, "")
        )
        text = joined(" · ", place, figure(row.values[0], rank.column), row.record)
    return joined(": ", rank.title, text)


def status(view: Status, page: int = 0) -> Screen:
    event = view.event
    current = matches.own(view.current) if view.current else Screen([])
    lines: list[Text] = [_OUT[view.status], *current.lines] if view.status in _OUT else current.lines
    if not lines and event.live:
        ahead = say("The next round opens {when}.", when=when(event.next_at)) if event.next_at else ""
        lines.append(sentences(say("You have no match at the moment."), ahead))
    if away := view.away:
        lines.append(
            plural(
                "You are away for {n} round: {which}.",
                "You are away for {n} rounds: {which}.",
                len(away),
                which=listed(away),
            )
        )
    lines += ["", *map(_rank, view.ranks)] if view.ranks else []
    lines += ["", bold(say("Your other rounds"))] if view.others else []
    for match in view.others:
        opens = view.opens_at.get(match.round)
        to_come = (match.label, when(opens, "d") if opens else "") if match.state == "fixture" else ()
        lines.append(joined(" · ", joined(". ", match.round, summary(match.match)), *to_come))
    screen = paged(heading(event, view.name), lines, page, "me", event.id, most=30)
    screen.buttons[:0] = [*([check_in_button(event.id)] if view.must_check_in else []), *current.buttons]
    screen.buttons += [
        *([Button(say("Why?"), action("why", event.id))] if view.ranks else []),
        standings_button(event.id),
    ]
    own = [*([view.current.match] if view.current else []), *view.others]
    waiting = [match for match in own if match.kind == "game" and not match.result and event.live]
    if rest := [match for match in waiting if not (view.current and match is view.current.match)]:
        screen.menu = matches.menu_of("which", rest, say("Report or arrange another match"))
    if waiting and (event.dated or any(match.agreed_at for match in waiting)):
        screen.buttons.append(Button(say("Calendar file"), action("calendar", event.id)))
    label = say("Stop DMs") if view.dms else say("Remind me by DM")
    screen.buttons.append(Button(label, action("dms", event.guild_id, int(not view.dms))))
    return screen


def why(view: Why) -> Screen:
    lines: list[Text] = [] if view.own else [say("As told to {who}:", who=who(view.entrant))]
    if match := view.match:
        lines += [bold(in_round(match.round, summary(match))), view.reason or say("No reason was stored.")]
    else:
        lines.append(say("You have not been in a draw yet."))
    rank = why_ranked(view.standings, view.entrant) if view.standings else ""
    return Screen([*lines, "", rank] if rank else lines, heading(view.event, say("Why")))


def why_ranked(table: Standings, entrant_id: int) -> Text:
    index = next((i for i, row in enumerate(table.rows) if row.entrant == entrant_id), None)
    if index is None:
        return ""
    mine, above = table.rows[index], table.rows[index - 1]
    place = plural(
        "You are {rank} of {n} player.",
        "You are {rank} of {n} players.",
        len(table.rows),
        rank=ordinal(mine.rank),
    )
    if not index:
        return place
    other = who(above.entrant)
    if above.rank == mine.rank:
        return sentences(place, say("You share that place with {who}.", who=other))
    for position, (column, a, b) in enumerate(zip(table.columns, above.values, mine.values, strict=True)):
        if a < b:
            return sentences(place, say("The disqualified come last."))
        if a > b:
            lead, first = say("{column}: {a} to {b}", column=column.name, a=a, b=b), table.columns[0].name
            level = say(
                "{who} is level on {first} but is ahead on {lead}.", who=other, first=first, lead=lead
            )
            return sentences(
                place, level if position else say("{who} is ahead on {lead}.", who=other, lead=lead)
            )
    return sentences(
        place,
        say(
            "{who} is level with you on everything, and is ahead by {what}.",
            who=other,
            what=table.last_resort,
        ),
    )
