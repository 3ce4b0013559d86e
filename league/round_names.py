"""What the current stage's rounds are called."""

from engine.messages import Text, say
from league.scope import Scope
from league.wording import cut_round, is_named


async def named_groups(scope: Scope) -> set[int]:
    """Those whose matches go by names. A cut counts its rounds from 1 again, so a number alone would mislead."""
    return {group.id for group in await scope.groups()} if is_named(scope.stage.format) else set()


async def round_called(scope: Scope, number: int) -> Text:
    """A round of the current stage, at the start of a sentence."""
    return await in_cut(scope, say("Round {n}", n=number), number)


async def in_cut(scope: Scope, rounds: Text, number: int | None) -> Text:
    """Those words, with what a cut calls that round: "Round 1 (Top 4, Semi-finals)". None is for several."""
    if scope.event.stage <= 1 or not is_named(scope.stage.format):
        return rounds
    name = cut_round(scope.stage.format, await scope.progress(), number)
    return say("{what} ({name})", what=rounds, name=name)
