"""Expected failures. The message is for the user: what happened, and what to do next."""

from engine.messages import Phrase, Text, say


class Refusal(Exception):
    """A request that cannot be met. Nothing was changed. It takes what `say` does, or a finished message."""

    def __init__(self, template: Text, /, **arguments: Text) -> None:
        super().__init__(say(template, **arguments) if isinstance(template, str) else template)

    @property
    def message(self) -> Phrase:
        message: Phrase = self.args[0]
        return message


class Invalid(Refusal, ValueError):
    """Why a value does not work, raised where pydantic checks it."""


class DeadEnd(Refusal):
    """A round would take a rematch or, in VTES, go past everybody's games. Staff must allow it, or finish the stage."""


class TooFew(Refusal):
    """There are too few players for a stage or a round."""

    inactive: tuple[int, ...] = ()
    """Who did not count, and is to be dropped from the event."""
