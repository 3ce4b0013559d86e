"""Asking for a result, and reading the answer."""

import re
from collections.abc import Mapping, Sequence

from bot.screen import Button, Field, Question, Reply, Screen, action
from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, joined, listed, say, sentences, who
from engine.points import read_points
from engine.scoring.base import Entry, Places, Scores, Winner
from engine.text import clean, digest, folded
from league.views.matches import MatchView, OwnMatch

_BOXES = 5
_ABSENT = ("-", "–", "—", "x")


def _pick(name: str, match: MatchView, places: Sequence[int | None]) -> str:
    """A button's id for a result. It names the entrants, so a stale one cannot be misread."""
    seats = (f"{seat}={place or 'x'}" for seat, place in zip(match.seats, places, strict=True))
    return action(name, match.event_id, match.id, ",".join(seats))


def picked(text: str) -> Places:
    found = re.findall(r"([0-9]{1,18})=([12x])(?:,|$)", text)
    return Places({int(seat): None if place == "x" else int(place) for seat, place in found})


def _for_me(own: OwnMatch, mine: int | None, theirs: int | None) -> str:
    return _pick("result", own.match, [mine if seat == own.me else theirs for seat in own.match.seats])


def no_show_button(own: OwnMatch) -> list[Button]:
    other, *more = (who(seat) for seat in own.match.seats if seat != own.me)
    return (
        []
        if more or own.me in own.match.gone
        else [Button(say("{who} did not show", who=other), _for_me(own, 1, None))]
    )


def _table(match: MatchView, name: str, form: str, me: int | None = None) -> list[Button]:
    """One tap for the winner. The id has a mark of the seats, which would not all fit in it."""
    target = match.event_id, match.id
    return [
        *(
            Button(
                say("I won") if seat == me else say("{who} won", who=who(seat)),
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
    if match.form.ask != "winner" or (in_full and match.seats[2:]):
        return _question("scores", match, [])
    if match.seats[2:]:
        return Screen(
            [say("{match}: who won?", match=match.name)], buttons=_table(match, "won", "form", own.me)
        )
    other = who(next(seat for seat in match.seats if seat != own.me))
    buttons = [
        Button(say("I won"), _for_me(own, 1, 2), "success"),
        *([Button(say("We drew"), _for_me(own, 1, 1), "primary")] if match.form.draws else []),
        Button(say("I lost"), _for_me(own, 2, 1), "danger"),
        *no_show_button(own),
    ]
    return Screen(
        [say("{match}, against {who}: how did it go?", match=match.name, who=other)], buttons=buttons
    )


def for_staff(match: MatchView, state: list[Text], *, in_full: bool = False) -> Reply:
    if match.form.ask != "winner" or (in_full and match.seats[2:]):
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
    ]
    return Screen([*lines, say("What is the result?")], buttons=buttons)


def _question(name: str, match: MatchView, extra: list[Field]) -> Question:
    form = match.form
    asked = "scores" if form.ask == "scores" else "places"
    hint = sentences(
        say("1 is first, and ties share a place.") if asked == "places" else "",
        say("Leave it empty for 0.") if form.blank_is_zero else "",
        say("Write - for a no-show."),
    )
    template = joined("\n", *(joined("", who(seat), ": ") for seat in match.seats))
    fields = [Field("lines", say("{what} after each name", what=form.label), hint, template, long=True)]
    if len(match.seats) + len(extra) <= _BOXES:
        fields = [
            Field(
                str(seat),
                who(seat),
                joined(". ", form.label, "" if n else hint),
                required=not form.blank_is_zero,
            )
            for n, seat in enumerate(match.seats)
        ]
    return Question(
        action(name, match.event_id, match.id, asked), joined(": ", match.name, form.label), [*fields, *extra]
    )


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
    kind = Places if (asked or match.form.ask) == "places" else Scores
    return kind(
        {
            seat: None if text.strip().lower() in _ABSENT else read_points(text)
            for seat, text in answers.items()
        }
    )
