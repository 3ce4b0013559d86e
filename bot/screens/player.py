"""`/me` and `/why`."""

from collections.abc import Sequence

from bot.rendering.screen import Button, Menu, Screen, action, paged
from bot.screens import judging, matches
from bot.screens.pieces import check_in_button, dms_button, heading, ratings_button, standings_button
from bot.screens.standings import figure
from engine.messages import Text, bold, joined, listed, ordinal, plural, say, sentences, some, when, who
from engine.model import Standings
from league.views.matches import MatchView
from league.views.paging import MY_PAGE
from league.views.player import Rank, Status, Why
from league.views.standings import HIDDEN
from league.wording import summary

_ZONES = {"up": say("a promotion place"), "down": say("a relegation place")}


def _rank(rank: Rank, *, teams: bool) -> Text:
    text: Text = HIDDEN
    if rank.row and not rank.begun:
        text = say("No match is over yet.") if teams else say("No results yet.")
    elif row := rank.row:
        place = joined(
            ", ", say("{rank} of {n}", rank=ordinal(row.rank), n=rank.size), _ZONES.get(row.zone, "")
        )
        # At tables there is no record, and the second column tells as much as the first.
        figures = map(
            figure,
            row.values[: 2 if not row.record or any(c.always for c in rank.columns[1:2]) else 1],
            rank.columns,
        )
        text = joined(" · ", place, *figures, row.record)
    return joined(": ", rank.title, text)


def _other(view: Status, match: MatchView) -> Text:
    opens = view.opens_at.get(match.round) if match.state == "fixture" else None
    name = joined(". ", match.round, summary(match.match))
    if match.name == match.label:
        return joined(": ", match.name, summary(match.match))
    state = say("disputed") if match.disputed_by else say("reported") if match.reports else ""
    to_come = (match.label, when(opens, "d") if opens else "") if match.state == "fixture" else ()
    points = say("your points: {n}", n=view.earned[match.id]) if match.id in view.earned else ""
    return joined(" · ", name, *to_come, points if match.result else state)


def status(view: Status, prospects: Sequence[Text], page: int) -> Screen:
    event, blocks = view.event, [matches.own(each) for each in view.current]
    lines: list[Text] = [bold(view.situation.text)]
    lines += [say("Check in now, or you are left out.")] if view.must_check_in else []
    if view.asking:
        lines.append(
            say(
                "Asking to join, and waiting for your answer in /team: {who}.",
                who=some(list(map(who, view.asking)), 5),
            )
        )
    lines += [line for block in blocks for line in ("", *block.lines)]
    lines += judging.own_lines(view.desk)
    if away := view.away:
        which = plural(
            "You are away for round {which}.",
            "You are away for rounds {which}.",
            len(away),
            which=listed(away),
        )
        lines += ["", sentences(which, view.when_away)]
    lines += ["", *(_rank(each, teams=bool(event.teams)) for each in view.ranks)] if view.ranks else []
    lines += [*[""] * (not view.ranks), view.rating] if view.rating else []
    if prospects or (view.needs_asking and view.position):
        lines += ["", bold(say("What you need")), *(prospects or [say("I can prove nothing yet.")])]
    if view.others:
        lines += ["", bold(say("Your other rounds") if blocks else say("Your rounds"))]
        lines += [_other(view, match) for match in view.others]
    screen = paged(heading(event, view.name), lines, page, "me", event.id, most=40)
    first = blocks[0] if blocks else Screen([])
    screen.beside = {line: button for line, button in first.beside.items() if line in screen.lines}
    screen.buttons = [*_first_buttons(view), *first.buttons, *screen.buttons, *_at_hand(view)]
    own = [*(each.match for each in view.current), *view.others]
    unplayed = (match for match in own if match.kind == "game" and not match.result and event.live)
    waiting = [match for match in unplayed if not match.form.boards]
    if rest := [match for match in waiting if not (view.current and match is view.current[0].match)]:
        screen.menu = matches.menu_of("which", rest, say("Report or arrange another match"))
    if waiting and (event.dated or any(match.agreed_at for match in waiting)):
        screen.buttons.append(Button(say("Calendar file"), action("calendar", event.id)))
    screen.buttons += [dms_button(event, view.dms)] if view.dms or view.situation.goes_on else []
    screen.buttons += [Button(say("Leave"), action("leave", event.id))] if view.situation.goes_on else []
    return screen


def _first_buttons(view: Status) -> list[Button]:
    if view.situation.can_return:
        return [Button(say("Join again"), action("join", view.event.id), "success")]
    return [check_in_button(view.event.id)] if view.must_check_in else []


def _at_hand(view: Status) -> list[Button]:
    event = view.event
    drawn = [Button(say("Pairings"), action("pairings", event.id, 0, 0, MY_PAGE))] if view.started else []
    drawn += [Button(say("Why?"), action("why", event.id))] if view.current or view.others else []
    away = [Button(say("Away"), action("away-form", event.id))] if view.can_be_away else []
    need = [Button(say("What do I need?"), action("need", event.id))] if view.needs_asking else []
    team = [Button(say("My team"), action("team", event.id, 0))] if event.teams else []
    rated = [ratings_button(event.id)] if view.rating else []
    return [
        *need,
        *team,
        standings_button(event.id),
        *drawn,
        *rated,
        *judging.own_buttons(event, view.desk),
        *away,
    ]


def why(view: Why) -> Screen:
    lines: list[Text] = [] if view.own else [say("As told to {who}:", who=who(view.entrant))]
    if match := view.match:
        lines += [
            bold(joined(": ", match.name, summary(match.match))),
            view.reason or say("No reason was stored."),
        ]
    else:
        lines.append(
            say("You have not been in a draw yet.")
            if view.event.has_rounds
            else say("You have had no match yet.")
        )
    lines += ["", view.seeding] if view.seeding else []
    rank = why_ranked(view.standings, view.entrant) if view.standings else ""
    options = [
        (joined(": ", joined(", ", *dict.fromkeys((stage, each.name))), summary(each.match)), str(each.id))
        for stage, each in view.others
    ]
    menu = (
        Menu(
            action("why-of", view.event.id, view.entrant),
            say("Another round") if view.event.has_rounds else say("Another match"),
            options,
        )
        if options
        else None
    )
    return Screen([*lines, "", rank] if rank else lines, heading(view.event, say("Why")), menu=menu)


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
