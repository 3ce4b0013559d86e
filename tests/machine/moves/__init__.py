"""What players, staff and time do to an event. Each move takes the season."""

from tests.machine.moves import host, players, staff
from tests.machine.moves.acting import mishap
from tests.machine.moves.straight import carry_on

__all__ = ["carry_on", "host", "mishap", "players", "staff"]
