"""The stages and groups that have been announced."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.formats.base import AnyFormat
from engine.messages import Text
from league.scope import Scope
from league.wording import title_of
from storage import events
from storage.events import GroupRow


@dataclass(frozen=True, eq=False)
class PublicGroup:
    number: int
    """Within its stage, from 1. Unlike its id, that stays when a stage is laid out again."""
    title: Text
    """With its stage's name."""
    row: GroupRow
    rules: AnyFormat


class PublicStage(NamedTuple):
    number: int
    name: Text
    rounds: int
    groups: list[PublicGroup]

    @property
    def finished(self) -> bool:
        return all(group.row.phase == "finished" for group in self.groups)


async def stages(scope: Scope) -> list[PublicStage]:
    found = []
    for stage in await events.stages(scope.tx, scope.event.id):
        groups = [
            PublicGroup(number, title_of(stage.name, row.name), row, scope.rules(row))
            for number, row in enumerate(await scope.groups(stage.number), 1)
        ]
        # A draft of round 1 lays the stage out, and its seeds would give the draft away.
        if any(group.row.opened or not group.rules.is_drawn for group in groups):
            found.append(PublicStage(stage.number, stage.name, stage.rounds, groups))
    return found
