"""Work for the worker process. A job holds all its inputs, so two equal jobs have the same outcome."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import Refusal
from engine.formats.base import LIGHT_FIELD
from engine.messages import pack
from engine.model import Draw, DrawRequest, Group, Layout
from engine.plan import Plan, SoFar, Stage


@dataclass(frozen=True)
class LayoutJob:
    plan: Plan = field(compare=False)
    settings: dict[str, Any]
    """Those that the plan was made from."""
    so_far: SoFar
    seed: int

    @property
    def heavy(self) -> bool:
        return len(self.so_far.entrants) > 25 * LIGHT_FIELD

    def stands_for(self, now: object) -> bool:
        """Whoever has joined meanwhile does not spoil it, if the stage takes late entries."""
        if now == self or not isinstance(now, LayoutJob):
            return now == self
        try:
            self.plan.stage(self.so_far.stages + 1).admit()
        except Refusal:
            return False
        known = {entrant.id for entrant in self.so_far.entrants}
        earlier = tuple(entrant for entrant in now.so_far.entrants if entrant.id in known)
        return replace(now, so_far=replace(now.so_far, entrants=earlier)) == self

    def run(self) -> Layout | Refusal:
        try:
            return self.plan.lay_out(self.so_far, self.seed)
        except Refusal as refusal:
            return refusal


@dataclass(frozen=True)
class DrawJob:
    stage: Stage = field(compare=False)
    settings: dict[str, Any]
    round: int
    drawn: tuple[tuple[int, Group, DrawRequest], ...]
    """The id of each group to draw, with what the engine needs."""
    fixed: tuple[int, ...]
    """Groups that have their fixtures, and only need opening."""

    @property
    def heavy(self) -> bool:
        return any(self.stage.rules(group.format).is_heavy(group) for _, group, _ in self.drawn)

    def stands_for(self, now: object) -> bool:
        """The field is fixed when a draw begins: whoever has joined or come back since waits for the next."""
        if not isinstance(now, DrawJob) or len(now.drawn) != len(self.drawn):
            return False
        drawn = []
        for (_, then, asked), (group_id, group, call) in zip(self.drawn, now.drawn, strict=True):
            known = {entrant.id: entrant for entrant in then.entrants}
            field = tuple(e if known[e.id].active else known[e.id] for e in group.entrants if e.id in known)
            playing = {entrant.id for entrant in field if entrant.active}
            same = (call.absent & playing, call.away & playing) == (
                asked.absent & playing,
                asked.away & playing,
            )
            call = replace(call, absent=asked.absent, away=asked.away) if same else call
            drawn.append((group_id, replace(group, entrants=field), call))
        return replace(now, drawn=tuple(drawn)) == self

    def run(self) -> list[Draw | Refusal]:
        draws: list[Draw | Refusal] = []
        for _, group, call in self.drawn:
            try:
                draws.append(_packed(self.stage.rules(group.format).draw(group, call)))
            except Refusal as refusal:
                draws.append(refusal)
        return draws


def _packed(draw: Draw) -> Draw:
    """With its reasons as they will be stored, which spares the bot's own process that work."""
    packed: list[Any] = [pack(pairing.reasons) for pairing in draw.pairings]
    return replace(
        draw, pairings=tuple(p._replace(reasons=r) for p, r in zip(draw.pairings, packed, strict=True))
    )
