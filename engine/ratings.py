"""How strong somebody is, by openskill's Plackett-Luce model, and the figure that is shown for it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from openskill.models import PlackettLuce

from engine.limits import MAX_RATING
from engine.messages import Text, joined, say

P = TypeVar("P", bound=Hashable)

FIRST_FIGURE = 1500
PROVISIONAL = say("A ? marks a rating that is still uncertain.")
_MODEL = PlackettLuce()
_POINTS = 25
"""For each unit of the model's scale. A gap then means about what it does in Elo's."""
_CAUTION = 1
"""Deviations that are taken off the mean. Three would reward playing a lot, and pick fewer winners than Elo."""
_UNCERTAIN = 6.5
"""A deviation. It takes about ten duels to get below it."""


class Skill(NamedTuple):
    mean: float = _MODEL.mu
    deviation: float = _MODEL.sigma

    @property
    def figure(self) -> int:
        lead = self.mean - _MODEL.mu - _CAUTION * (self.deviation - _MODEL.sigma)
        return min(max(round(FIRST_FIGURE + _POINTS * lead), 1), MAX_RATING)

    @property
    def provisional(self) -> bool:
        return self.deviation > _UNCERTAIN

    @property
    def shown(self) -> Text:
        """In a list, which then explains its mark."""
        return joined("", self.figure, "?" * self.provisional)


NEWCOMER = Skill()


def in_words(figure: int, provisional: bool) -> Text:
    return say("{n} (provisional)", n=figure) if provisional else figure


def rate(skills: Mapping[P, Skill], sides: Sequence[Sequence[P]], places: Sequence[int]) -> dict[P, Skill]:
    """Everybody's skill after one match. A side is a player alone, or a team. Equal places tie."""
    before = [[_MODEL.rating(*skills.get(each, NEWCOMER)) for each in side] for side in sides]
    after = _MODEL.rate(before, ranks=list(places))
    return {
        each: Skill(rating.mu, rating.sigma)
        for side, ratings in zip(sides, after, strict=True)
        for each, rating in zip(side, ratings, strict=True)
    }


def of_team(skills: Sequence[Skill]) -> Skill:
    """The mean of those who play for it."""
    return Skill(*(sum(each) / len(skills) for each in zip(*skills, strict=True))) if skills else NEWCOMER
