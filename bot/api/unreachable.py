"""Apart from `errors`, so that the command line can catch it without importing discord.py."""


class Unreachable(Exception):
    """Discord did not answer at start, or to a check. A service manager should try again."""

    @classmethod
    def after(cls, error: Exception) -> "Unreachable":
        return cls(f"Cannot reach Discord ({type(error).__name__}). Check the network, and try again.")
