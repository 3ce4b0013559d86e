"""A limit on the work, counted in steps so that a position gets the same answer on any machine."""


class OutOfSteps(Exception):
    pass


class Budget:
    """A step is about the work of looking at one player once."""

    def __init__(self, steps: int) -> None:
        self.left = steps
        self._kept = 0

    def allow(self, share: int) -> None:
        """Let the next question take one part in `share` of what is left, so that it cannot starve the rest."""
        self._kept = self.left - self.left // share

    def spend(self, steps: int) -> None:
        self.left -= steps

    def check(self) -> None:
        """Raises `OutOfSteps` once the present question has had its share."""
        if self.left <= self._kept:
            raise OutOfSteps
