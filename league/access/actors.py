"""Who is asking. Each can reach the events of one server."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Member:
    """A person in a server, and the channel that they are in."""

    guild_id: int
    user_id: int
    name: str = ""
    channel_id: int = 0
    manages_server: bool = False
    roles: frozenset[int] = frozenset()
    sees: Callable[[int], bool] = field(default=lambda channel: True, compare=False)
    parent_id: int | None = None
    """The channel or forum above, if they are in a thread."""
    in_private_thread: bool = False

    def is_staff(self, staff_role_id: int | None) -> bool:
        return self.manages_server or staff_role_id in self.roles

    def __getstate__(self) -> dict[str, object]:
        """A worker knows no channels, so what they may see is settled before it is asked."""
        return vars(self) | {"sees": frozenset[int]().__contains__}


@dataclass(frozen=True)
class System:
    """The bot by itself. It is not staff, and what it does cannot be undone."""

    guild_id: int


@dataclass(frozen=True)
class Public:
    """Whoever reads a post. It changes nothing, and sees nothing that is hidden."""

    guild_id: int


Actor = Member | System | Public
