"""A table of a pods event, in the rounds and in the cut: its scoring, and the names of its seats."""

from engine.formats.tables.base import AtTables
from engine.messages import Text, joined, say, sentences, who
from engine.model import Match
from engine.scoring.base import Unreported
from engine.scoring.places import ByPlace
from engine.scoring.pods import PodScoring, PodSettings
from engine.scoring.table_scores import TableScores


def pod_scoring(settings: PodSettings) -> PodScoring:
    return TableScores(settings) if settings.start_score else ByPlace(settings)


class PodTable(AtTables[PodSettings, PodScoring]):
    scored_by = staticmethod(pod_scoring)

    def _seat_names(self, match: Match) -> tuple[str, ...]:
        names = self.settings.seat_names
        return names if match.kind == "game" and len(match.seats) <= len(names) else ()

    def seat_name(self, seat: int, size: int) -> str | int:
        names = self.settings.seat_names
        return names[seat] if size <= len(names) else super().seat_name(seat, size)

    def line_up(self, match: Match) -> Text:
        if not (names := self._seat_names(match)):
            return super().line_up(match)
        named = zip(names, match.seats, strict=False)
        return joined(", ", *(say("{who} ({seat})", who=who(player), seat=name) for name, player in named))

    def policy(self, policy: Unreported) -> Text:
        if policy == "forfeit" and isinstance(self.scoring, TableScores) and self.pacing == "lock-step":
            return sentences(super().policy(policy), say("That is {n} points each.", n=self.scoring.no_show))
        return super().policy(policy)

    def role(self, match: Match, seat: int) -> Text:
        names = self._seat_names(match)
        return say("Your seat is {seat}.", seat=names[seat]) if names else ""
