"""Tokens for what only Discord can show. Like an entrant's, they become markup after the text is escaped."""

from datetime import datetime

from engine.errors import Refusal
from engine.model import Match, Result
from engine.text import clean, listed, number, ordinal, who


def when(moment: datetime, style: str = "F") -> str:
    """A time that each reader sees in their own zone. F is in full, f is shorter, R is relative."""
    return f"⟦t:{int(moment.timestamp())}:{style}⟧"


def bold(text: str) -> str:
    return f"⟦b⟧{text}⟦b⟧"


def channel(channel_id: int) -> str:
    return f"⟦#{channel_id}⟧"


def user(user_id: int) -> str:
    return f"⟦@{user_id}⟧"


def role(role_id: int) -> str:
    return f"⟦@&{role_id}⟧"


def typed_name(typed: str, most: int) -> str:
    name = clean(typed)
    if not 1 <= len(name) <= most:
        raise Refusal(f"A name must have 1 to {most} characters.")
    return name


def some(items: list[str], most: int = 10) -> str:
    """A, B and 12 more."""
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most} more"])


def shorten(text: str, most: int) -> str:
    """Cut between words, so that no token is cut in two."""
    return text if len(text) <= most else text[:most].rpartition(" ")[0] + "…"


def players(seats: tuple[int, ...]) -> str:
    return " vs ".join(map(who, seats)) if len(seats) == 2 else ", ".join(map(who, seats))


def outcome(seats: tuple[int, ...], result: Result) -> str:
    """A result by name, such as "Ana beat Bo 6–0"."""
    order = sorted(range(len(seats)), key=lambda seat: result.places[seat] or len(seats) + 1)
    if not any(result.places):
        return f"{players(seats)}: not played"
    if len(seats) > 2:
        return ", ".join(_at_table(seats[seat], result, seat) for seat in order)
    first, second = (who(seats[seat]) for seat in order)
    score = f" {'–'.join(number(result.scores[seat]) for seat in order)}" if result.scores else ""
    if not result.played:
        return f"{first} won by forfeit against {second}"
    return (
        f"{first} drew with {second}{score}" if result.places == (1, 1) else f"{first} beat {second}{score}"
    )


def _at_table(entrant: int, result: Result, seat: int) -> str:
    if not result.places[seat]:
        return f"{who(entrant)} did not play"
    return f"{who(entrant)} {number(result.scores[seat]) if result.scores else ordinal(result.places[seat])}"


def summary(match: Match) -> str:
    """Any match in a few words."""
    if match.kind != "game":
        what = {"bye": "has the bye", "half-bye": "has a half-point bye", "absent": "sits out"}[match.kind]
        return f"{who(match.seats[0])} {what}"
    return outcome(match.seats, match.result) if match.result else players(match.seats)
