"""Asking for a result, and reading the answer."""

import re
from collections.abc import Mapping, Sequence

from bot.rendering.screen import MOST_BOXES, Button, Field, Menu, Modal, Reply, Screen, action
from bot.screens.pieces import here_button
from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, joined, listed, say, sentences, when, who
from engine.points import Points, read_points
from engine.scoring.base import Entry, Form, Games, Places, Scores, Winner
from engine.text import clean, digest, folded
from league.views.matches import MatchView, OwnMatch

_PLACES = say("1 is first. In a draw, all who drew have 1.")
_GONE = say("No longer playing: write - unless they played.")
_ABSENT = ("-", "–", "—", "x")


def _pick(name: str, match: MatchView, places: Sequence[int | None]) -> str:
    """A button's id for a result. It names the entrants, so a stale one cannot be misread."""
    seats = (f"{seat}={place or 'x'}" for seat, place in zip(match.seats, places, strict=True))
    return action(name, match.event_id, match.id, ",".join(seats))


def _pick_games(name: str, match: MatchView, first: int, second: int, drawn: int) -> str:
    return action(name, match.event_id, match.id, match.seats[0], first, match.seats[1], second, drawn)


def _games(mine: int, theirs: int, drawn: int) -> Text:
    return joined("–", mine, theirs, drawn or "")


def _is_for_team(own: OwnMatch) -> bool:
    return own.event.teams and not own.match.board


def _games_for_player(own: OwnMatch) -> list[Button]:
    match, buttons, team = own.match, [], _is_for_team(own)
    for mine, theirs, drawn in match.form.picks:
        score = _games(mine, theirs, drawn)
        won = (mine, theirs) if own.me == match.seats[0] else (theirs, mine)
        target = _pick_games("games", match, *won, drawn)
        if mine == theirs:
            buttons.append(Button(say("We drew {score}", score=score), target, "primary"))
        elif mine > theirs:
            label = say("We won {score}", score=score) if team else say("I won {score}", score=score)
            buttons.append(Button(label, target, "success"))
        else:
            label = say("We lost {score}", score=score) if team else say("I lost {score}", score=score)
            buttons.append(Button(label, target, "danger"))
    other = Button(say("Another score"), action("form", match.event_id, match.id, 1))
    return [*buttons, other] if match.form.draws else buttons


def _games_for_staff(match: MatchView) -> list[Button]:
    buttons = []
    for first, second, drawn in match.form.picks:
        score = _games(max(first, second), min(first, second), drawn)
        label = say("{who} won {score}", who=who(match.seats[0 if first > second else 1]), score=score)
        label = say("Draw {score}", score=score) if first == second else label
        buttons.append(Button(label, _pick_games("set-games", match, first, second, drawn), "primary"))
    return [*buttons, Button(say("Another score"), action("settle", match.event_id, match.id, 1))]


def _is_typed(match: MatchView, *, in_full: bool) -> bool:
    """Whether it takes a form, and not one tap."""
    if match.form.ask == "games":
        return in_full or not match.form.picks
    return match.form.ask != "winner" or (in_full and bool(match.seats[2:]))


def picked(text: str) -> Places:
    found = re.findall(r"([0-9]{1,18})=([12x])(?:,|$)", text)
    return Places({int(seat): None if place == "x" else int(place) for seat, place in found})


def _for_me(own: OwnMatch, mine: int | None, theirs: int | None) -> str:
    return _pick("result", own.match, [mine if seat == own.me else theirs for seat in own.match.seats])


def no_show_button(own: OwnMatch) -> list[Button]:
    other, *more = (who(seat) for seat in own.match.seats if seat != own.me)
    return (
        []
        if more or own.me in own.match.gone or own.match.awaited
        else [Button(say("{who} did not show", who=other), _for_me(own, 1, None))]
    )


def call_off_button(own: OwnMatch) -> list[Button]:
    """It reports that the match was not played, so the other player can dispute it like any report."""
    open_to_them = not (own.match.reports or own.match.form.boards or own.left_to_others)
    return [Button(say("Call it off"), _for_me(own, None, None))] if open_to_them and own.event.live else []


def _table(match: MatchView, name: str, form: str, me: int | None = None, mine: Text = "") -> list[Button]:
    """One tap for the winner. The id has a mark of the seats, which would not all fit in it."""
    target = match.event_id, match.id
    return [
        *(
            Button(
                mine if seat == me else say("{who} won", who=who(seat)),
                action(name, *target, seat, digest(sorted(match.seats))),
                "success" if seat == me else "primary",
            )
            for seat in sorted(match.seats, key=lambda seat: seat != me)
        ),
        Button(say("A tie or a no-show"), action(form, *target, 1)),
    ]


def winner_of(match: MatchView, winner: int, mark: str) -> Winner:
    if mark != digest(sorted(match.seats)) or winner not in match.seats:
        raise Refusal("The players of this match have changed. Open the form again.")
    return Winner({seat: 1 + (seat != winner) for seat in match.seats})


def for_player(own: OwnMatch, *, in_full: bool = False) -> Reply:
    match = own.match
    won, lost = (say("We won"), say("We lost")) if _is_for_team(own) else (say("I won"), say("I lost"))
    if _is_typed(match, in_full=in_full):
        return _question("scores", match, [])
    if match.seats[2:]:
        return Screen(
            [say("{match}: who won?", match=match.name)], buttons=_table(match, "won", "form", own.me, won)
        )
    other = who(next(seat for seat in match.seats if seat != own.me))
    buttons = [
        Button(won, _for_me(own, 1, 2), "success"),
        *([Button(say("We drew"), _for_me(own, 1, 1), "primary")] if match.form.draws else []),
        Button(lost, _for_me(own, 2, 1), "danger"),
    ]
    ask = say(
        "{match}, against {who}: how did it go?", match=joined(", ", match.name, match.form.length), who=other
    )
    screen = Screen([ask], buttons=_games_for_player(own) if match.form.picks else buttons)
    screen.buttons += no_show_button(own)
    if match.show_up_at and own.me in match.awaited:
        screen.lines.append(
            say(
                "Press I'm here {when} at the latest, or you can lose by forfeit.",
                when=when(match.show_up_at, "R"),
            )
        )
        screen.buttons.append(here_button(match.event_id))
    return screen


def for_staff(match: MatchView, state: list[Text], boards: list[Text], *, in_full: bool = False) -> Reply:
    if _is_typed(match, in_full=in_full):
        hint = say("With a reason, a result that cannot happen is accepted")
        return _question(
            "set-scores", match, [Field("reason", say("Reason (optional)"), hint, required=False)]
        )
    lines = state or [say("{match}, {who}, has no result.", match=match.name, who=players(match.seats))]
    if match.seats[2:]:
        return Screen([*lines, say("Who won?")], buttons=_table(match, "set-won", "settle"))
    first, second = map(who, match.seats)
    choices = {
        (1, 2): say("{who} won", who=first),
        (2, 1): say("{who} won", who=second),
        **({(1, 1): say("Draw")} if match.form.draws else {}),
        (1, 0): say("{who} by forfeit", who=first),
        (0, 1): say("{who} by forfeit", who=second),
        (0, 0): say("Double forfeit"),
    }
    buttons = [
        Button(text, _pick("set", match, p), "primary" if all(p) else "secondary")
        for p, text in choices.items()
        if not ((match.form.picks or match.form.boards) and all(p))
    ]
    if match.form.boards:
        options = [(line, str(board.id)) for line, board in zip(boards, match.boards, strict=True)]
        menu = Menu(action("settle", match.event_id), say("Set the result of a board"), options)
        advice = say(
            "The result follows from the boards. A team's forfeit takes the place of all their results."
        )
        return Screen([*lines, *boards, advice], buttons=buttons, menu=menu if options else None)
    buttons[:0] = _games_for_staff(match) if match.form.picks else []
    return Screen([*lines, say("What is the result?")], buttons=buttons)


def _question(name: str, match: MatchView, extra: list[Field]) -> Modal:
    form = match.form
    asked = "places" if form.ask == "winner" else form.ask
    if asked == "games" and form.draws:
        extra = [Field("drawn", say("Drawn games"), say("Leave it empty for none."), required=False), *extra]
    hint = sentences(
        _PLACES if asked == "places" else "",
        say("Leave it empty for 0.") if form.blank_is_zero else "",
        _in_full(form),
        say("Write - for a no-show."),
    )
    template = joined("\n", *(joined("", who(seat), ": ") for seat in match.seats))
    fields = [Field("lines", say("{what} after each name", what=form.label), hint, template, long=True)]
    if len(match.seats) + len(extra) <= MOST_BOXES:
        notes: dict[int, Text] = dict.fromkeys(match.gone if match.seats[2:] else (), _GONE)
        notes[next((seat for seat in match.seats if seat not in notes), match.seats[0])] = hint
        fields = [
            Field(
                str(seat),
                who(seat),
                joined(". ", form.label, notes.get(seat, "")),
                required=not form.blank_is_zero,
            )
            for seat in match.seats
        ]
    return Modal(
        action(name, match.event_id, match.id, asked), joined(": ", match.name, form.label), [*fields, *extra]
    )


def _value(text: str, form: Form, asked: str) -> Points | None:
    if text.strip().lower() in _ABSENT:
        return None
    if asked == "places":
        return read_points(text, _PLACES)
    return read_points(text, _in_full(form))


def _in_full(form: Form) -> Text:
    return say("Write it in full, such as {n}.", n=form.start) if form.start else ""


def typed_entry(match: MatchView, names: Mapping[int, str], boxes: dict[str, str], asked: str) -> Entry:
    """A submitted form. `asked` is what it asked for; an older form does not say, and is typed for scores or places."""
    answers = {int(key): text for key, text in boxes.items() if key.isdecimal()}
    if "lines" in boxes:
        by_name = {folded(name): seat for seat, name in names.items()}
        for line in filter(None, map(clean, boxes["lines"].splitlines())):
            name, _, text = line.rpartition(":")
            if (seat := by_name.pop(folded(name), None)) is None:
                raise Refusal(
                    "I cannot place the line “{line}”. Keep one line for each name, with its colon.",
                    line=line[:60],
                )
            answers[seat] = text
        answers |= dict.fromkeys(by_name.values(), "")
    if match.form.blank_is_zero:
        answers = {seat: text.strip() or "0" for seat, text in answers.items()}
    if empty := [who(seat) for seat, text in answers.items() if not text.strip()]:
        raise Refusal("There is no number for {who}.", who=listed(empty))
    values = {seat: _value(text, match.form, asked) for seat, text in answers.items()}
    if asked == "games":
        return Games(values, read_points(boxes.get("drawn", "").strip() or "0"))
    return Places(values) if (asked or match.form.ask) == "places" else Scores(values)
