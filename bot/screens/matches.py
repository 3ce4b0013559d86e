"""One match: its state in words, the forms for its result, and `/me`."""

import re
from datetime import datetime

from bot.screen import Button, Field, Menu, Question, Reply, Screen, action, paged
from bot.screens.rounds import seating
from bot.screens.standings import HIDDEN, figure, heading, standings_button
from engine.errors import Refusal
from engine.model import Form
from engine.points import Points, read_points
from engine.text import clean, count, listed, ordinal, who
from league.actions import match_times as arranging
from league.actions import signup
from league.actions.results import Values
from league.scope import Scope
from league.views import standings
from league.views.standings import StandingsView
from league.wording import bold, channel, outcome, players, summary, when
from storage import entrants, events, matches, servers
from storage.entrants import EntrantRow
from storage.events import GroupRow
from storage.matches import MatchRow

_BOXES = 5
_ABSENT = ("-", "–", "—", "x")


def status_lines(match: MatchRow) -> list[str]:
    """Where a match's result stands."""
    if match.result:
        return [f"Round {match.round}: {outcome(match.seats, match.result)} ✓"]
    if match.disputed_by:
        lines = [f"Round {match.round}, {players(match.seats)}, is {bold('disputed')}."]
        lines += [
            f"{who(each.by)} reports: {outcome(match.seats, each.result)}." for each in match.reports[:4]
        ]
        return [*lines, "Staff will settle it with /result set, unless you report the same."]
    if match.reports and match.confirm_at:
        said = outcome(match.seats, match.reports[0].result)
        return [
            f"{who(match.reports[0].by)} reports round {match.round}: {bold(said)}.",
            f"Unless it is disputed, it stands {when(match.confirm_at)}.",
        ]
    return []


def answer_buttons(match: MatchRow) -> list[Button]:
    target = (match.event_id, match.id, match.version)
    return [
        Button("Confirm", action("confirm", *target), "success"),
        Button("Dispute", action("dispute", *target), "danger"),
    ]


def report_button(match: MatchRow, label: str = "Report") -> Button:
    return Button(label, action("form", match.event_id, match.id), "primary")


def time_button(match: MatchRow, label: str = "Propose a time") -> Button:
    return Button(label, action("time", match.event_id, match.id))


def accept_button(match: MatchRow) -> list[Button]:
    if match.proposed_at is None:
        return []
    return [
        Button(
            "Accept",
            action("accept", match.event_id, match.id, int(match.proposed_at.timestamp())),
            "success",
        )
    ]


def _pick(name: str, match: MatchRow, values: Values) -> str:
    """A button's id for a result. It names the entrants, so a stale one cannot be misread."""
    seats = (
        f"{seat}={'x' if value is None else value}" for seat, value in zip(match.seats, values, strict=True)
    )
    return action(name, match.event_id, match.id, ",".join(seats))


def picked_values(text: str) -> dict[int, Points | None]:
    found = re.findall(r"([0-9]{1,18})=([12x])(?:,|$)", text)
    return {int(seat): None if value == "x" else int(value) for seat, value in found}


def _for_me(match: MatchRow, me: int, mine: int | None, theirs: int | None) -> str:
    return _pick("result", match, [mine if seat == me else theirs for seat in match.seats])


def no_show_button(match: MatchRow, me: int) -> list[Button]:
    others = [seat for seat in match.seats if seat != me]
    return [Button(f"{who(others[0])} did not show", _for_me(match, me, 1, None))] if len(others) == 1 else []


async def _form_of(scope: Scope, match: MatchRow) -> Form:
    return scope.rules(await scope.group(match.group_id)).result_form(match.match)


async def result_form(scope: Scope, match: MatchRow, me: int) -> Reply:
    form = await _form_of(scope, match)
    if form.ask != "winner":
        return _question("scores", match, form, [])
    other = next(seat for seat in match.seats if seat != me)
    buttons = [
        Button("I won", _for_me(match, me, 1, 2), "success"),
        *([Button("We drew", _for_me(match, me, 1, 1), "primary")] if form.draws else []),
        Button("I lost", _for_me(match, me, 2, 1), "danger"),
        *no_show_button(match, me),
    ]
    return Screen([f"Round {match.round}, against {who(other)}: how did it go?"], buttons=buttons)


async def staff_form(scope: Scope, match: MatchRow) -> Reply:
    form = await _form_of(scope, match)
    if match.kind != "game":
        raise Refusal("A bye has no result to set. Use /player adjust to change someone's points.")
    lines = status_lines(match) or [f"Round {match.round}, {players(match.seats)}, has no result."]
    if form.ask != "winner":
        reason = Field(
            "reason",
            "Reason (optional)",
            "With a reason, a result that cannot happen is accepted",
            required=False,
        )
        return _question("set-scores", match, form, [reason])
    first, second = map(who, match.seats)
    choices: list[tuple[str, Values]] = [(f"{first} won", (1, 2)), (f"{second} won", (2, 1))]
    choices += [("Draw", (1, 1))] if form.draws else []
    choices += [
        (f"{first} by forfeit", (1, None)),
        (f"{second} by forfeit", (None, 1)),
        ("Double forfeit", (None, None)),
    ]
    buttons = [
        Button(label, _pick("set", match, values), "secondary" if None in values else "primary")
        for label, values in choices
    ]
    return Screen(
        [*lines[: -1 if match.disputed_by and not match.result else None], "What is the result?"],
        buttons=buttons,
    )


def _question(name: str, match: MatchRow, form: Form, extra: list[Field]) -> Question:
    what = form.label if form.ask == "scores" else "Place"
    hint = "1 is first, and ties share a place. " if form.ask == "places" else ""
    hint += ("Leave it empty for 0. " if form.blank_is_zero else "") + "Write - for a no-show."
    if len(match.seats) + len(extra) <= _BOXES:
        fields = [
            Field(str(seat), who(seat), f"{what}. {hint}" if not i else what, required=not form.blank_is_zero)
            for i, seat in enumerate(match.seats)
        ]
    else:
        template = "\n".join(f"{who(seat)}: " for seat in match.seats)
        fields = [Field("lines", f"{what} after each name", hint, template, long=True)]
    return Question(action(name, match.event_id, match.id), f"Round {match.round}: {what}", [*fields, *extra])


async def typed_values(scope: Scope, match_id: int, boxes: dict[str, str]) -> dict[int, Points | None]:
    """A submitted form's numbers, by entrant."""
    match = await scope.match(match_id)
    answers = {int(key): text for key, text in boxes.items() if key.isdecimal()}
    if "lines" in boxes:
        by_name = {
            row.name.casefold(): row.id for row in await entrants.among(scope.tx, scope.event.id, match.seats)
        }
        for line in filter(None, map(clean, boxes["lines"].splitlines())):
            name, _, text = line.rpartition(":")
            seat = by_name.pop(name.strip().casefold(), None)
            if seat is None:
                raise Refusal(
                    f"I cannot place the line “{line[:60]}”. Keep one line for each name, with its colon."
                )
            answers[seat] = text
        answers |= dict.fromkeys(by_name.values(), "")
    if (await _form_of(scope, match)).blank_is_zero:
        answers = {seat: text.strip() or "0" for seat, text in answers.items()}
    if empty := [who(seat) for seat, text in answers.items() if not text.strip()]:
        raise Refusal(f"There is no number for {listed(empty)}. Please report again.")
    return {
        seat: None if text.strip().lower() in _ABSENT else read_points(text) for seat, text in answers.items()
    }


def which_match(scope: Scope, waiting: list[MatchRow], placeholder: str) -> Menu:
    options = [(f"Round {match.round}: {players(match.seats)}", str(match.id)) for match in waiting[:25]]
    return Menu(action("which", scope.event.id), placeholder, options)


async def _current(scope: Scope, group: GroupRow, match: MatchRow, me: int) -> tuple[list[str], list[Button]]:
    if match.kind != "game" or match.result:
        return [bold(f"Round {match.round}: ") + summary(match.match)], []
    place = match.label or (f"table {match.number}" if scope.format.at_tables else "")
    lines = [bold(f"Round {match.round}{', ' + place if place else ''}:") + f" {seating(scope, match)}"]
    seat = match.seats.index(me)
    if sides := scope.rules(group).sides:
        lines.append(f"You are {sides[seat]}.")
    if scope.format.has_prey and not match.choosing:
        predator, prey = match.seats[seat - 1], match.seats[(seat + 1) % len(match.seats)]
        lines.append(f"Your predator is {who(predator)}, and your prey {who(prey)}.")
    lines += [f"Your thread: {channel(match.thread_id)}"] if match.thread_id else []
    if deadline := await arranging.deadline_of(scope, match):
        lines.append(f"Deadline: {when(deadline)}, {when(deadline, 'R')}.")
    if scope.event.status != "live":
        return lines, []
    if match.reports:
        mine = match.disputed_by or match.reports[0].by == me
        return [*lines, *status_lines(match)], [
            report_button(match, "Report again")
        ] if mine else answer_buttons(match)
    lines += [f"You play {when(match.agreed_at)}."] if match.agreed_at else []
    buttons = [report_button(match)]
    if match.proposed_at and match.proposed_by:
        lines.append(f"{who(match.proposed_by)} proposes {when(match.proposed_at)}.")
        buttons += accept_button(match) if match.proposed_by != me else []
    return lines, [*buttons, time_button(match), *no_show_button(match, me)]


def _record(found: StandingsView, me: int) -> str:
    row, place = found.of(me), f"{found.title}: " if found.title else ""
    if row is None:
        return f"{place}you are not in it."
    if found.hidden:
        return f"{place}the standings are hidden until the final." if place else HIDDEN
    if not any(match.result for match in found.group.matches):
        return f"{place}no results yet." if place else "No results yet."
    zone = {"up": ", a promotion place", "down": ", a relegation place", "": ""}[row.zone]
    total = figure(row.values[0], found.table.columns[0])
    return " · ".join(
        filter(None, (f"{place}{ordinal(row.rank)} of {len(found.table.rows)}{zone}", total, row.record))
    )


def _standing(scope: Scope, me: EntrantRow, playing_now: bool) -> list[str]:
    event = scope.event
    if me.status == "waiting":
        return ["You are on the waiting list."]
    if me.status != "active":
        return ["You have left. Use /join to come back." if me.status == "left" else f"You were {me.status}."]
    if playing_now or event.status != "live":
        return []
    return [
        "You have no match at the moment."
        + (f" The next round opens {when(event.next_at)}." if event.next_at else "")
    ]


def _season_line(match: MatchRow, opens_at: datetime | None) -> str:
    ahead = (match.label, when(opens_at, "d") if opens_at else "") if match.state == "fixture" else ()
    return " · ".join(filter(None, (f"{match.round}. {summary(match.match)}", *ahead)))


async def mine(scope: Scope, page: int = 0) -> Screen:
    tx, event, me = scope.tx, scope.event, await scope.entrant()
    path = await events.groups_of(tx, me.id)
    places = [await standings.of_group(scope, group) for group in reversed(path[-10:])]
    ids = [match.id for found in places[:1] for match in found.group.matches if me.id in match.seats]
    own = sorted(await matches.among(tx, event.id, ids), key=lambda match: match.round)
    now = [m for m in own if path[-1].stage == event.stage and (m.state == "open" or m.round == event.round)]
    lines = _standing(scope, me, bool(now))
    buttons: list[Button] = []
    for match in now[-1:]:
        text, buttons = await _current(scope, path[-1], match, me.id)
        lines += text
    if event.checking_in and not me.checked_in and me.signed_up:
        buttons.insert(0, Button("Check in", action("check-in", event.id), "success"))
    if away := [str(number) for stage, number in me.away if (stage, number) > (event.stage, event.round)]:
        lines.append(f"You are away for {count(len(away), 'round')}: {listed(away)}.")
    lines += ["", *(_record(found, me.id) for found in places)] if path else []
    if others := [match for match in own if match not in now[-1:]]:
        opens = {each.number: each.opens_at for each in await signup.coming_rounds(scope, len(own))}
        lines += [
            "",
            bold("Your other rounds"),
            *(_season_line(match, opens.get(match.round)) for match in others),
        ]
    screen = paged(heading(scope, me.name), lines, page, "me", event.id, most=30)
    waiting = [match for match in own if match.kind == "game" and not match.result and event.status == "live"]
    if rest := [match for match in waiting if match not in now[-1:]]:
        screen.menu = which_match(scope, rest, "Report or arrange another match")
    dms = (await servers.preference(tx, event.guild_id, me.user_id or 0)).dms
    screen.buttons = [
        *buttons,
        *screen.buttons,
        *([Button("Why?", action("why", event.id))] if path else []),
        standings_button(event.id),
        *(
            [Button("Calendar file", action("calendar", event.id))]
            if waiting and (scope.dated or any(m.agreed_at for m in waiting))
            else []
        ),
        Button("Stop DMs" if dms else "Remind me by DM", action("dms", event.guild_id, int(not dms))),
    ]
    return screen


async def one_match(scope: Scope, match: MatchRow, me: int) -> Screen:
    lines, buttons = await _current(scope, await scope.group(match.group_id), match, me)
    return Screen(lines, heading(scope), buttons)
