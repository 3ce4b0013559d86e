"""What players, staff and time do to an event. Each move takes the `RandomEvent` that is being played, as `run`."""

from tests.machine.moves import host, players, staff
from tests.machine.moves.acting import MISHAPS
from tests.machine.moves.straight import carry_on

__all__ = ["MISHAPS", "carry_on", "host", "players", "staff"]
