"""What keeps challenges from pestering, and two friends from farming points. Each rule gives the time to wait for."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Literal

State = Literal["open", "accepted", "declined", "lapsed", "withdrawn", "overtaken"]
"""A challenge is overtaken if either has got another match or been dropped, or the one who was asked has left."""

DAY, WEEK = timedelta(days=1), timedelta(days=7)
REMEMBERED = timedelta(days=30)
MOST_UNANSWERED = 3
"""Open challenges to one player."""
MOST_IN_VAIN = 10
"""Challenges by one player in a day that do not become a match."""


def _when_fewer(moments: Sequence[datetime], most: int, span: timedelta) -> list[datetime]:
    return [moment + span for moment in sorted(moments, reverse=True)[most - 1 : most]]


def may_play_again(played: Sequence[datetime], daily_limit: int) -> datetime | None:
    """For two who have finished games at these times."""
    return max(
        (*_when_fewer(played, daily_limit, DAY), *_when_fewer(played, 2 * daily_limit, WEEK)), default=None
    )


def may_ask_again(earlier: Sequence[tuple[State, datetime]]) -> datetime | None:
    """For how and when one player's challenges to another ended, the latest first."""
    since_last_match = takewhile(lambda each: each[0] != "accepted", earlier)
    unwanted = [ended for state, ended in since_last_match if state != "overtaken"]
    return unwanted[0] + (WEEK if unwanted[1:] else DAY) if unwanted else None


def may_ask_anybody(in_vain: Sequence[datetime]) -> datetime | None:
    """For when one player made the challenges that did not become a match."""
    return max(_when_fewer(in_vain, MOST_IN_VAIN, DAY), default=None)
