"""How the simulated players get their matches on a ladder."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from simcord import MemberActor

from cli.demo.cast import Cast
from storage import challenges, entrants


async def make_matches(cast: Cast, members: Sequence[MemberActor], dice: Random) -> None:
    """They accept whoever challenges them. Then one challenges another, and some more press Find a game."""
    simulation, event = cast.simulation, await cast.event()
    first, second, *rest = dice.sample(members, len(members))
    await first.slash(simulation.channel, "challenge", player=second.name, event=f"#{event.id}")
    async with simulation.service.database.read() as tx:
        asked = {row.to_id: row.id for row in await challenges.still_open(tx, event.id) if row.to_id}
        known = await entrants.identities(tx, event.guild_id, asked)
    for entrant, challenge in asked.items():
        if (actor := cast.members.get(min(known[entrant][1], default=0))) and await _stands(cast, challenge):
            await cast.press(actor, f"rk:answer:{event.id}:{challenge}:1")
    for member in rest[: max(len(rest) * 2 // 3, 2)]:
        await cast.press(member, f"rk:find:{event.id}")


async def _stands(cast: Cast, challenge: int) -> bool:
    event = await cast.event()
    async with cast.simulation.service.database.read() as tx:
        return challenge in [row.id for row in await challenges.still_open(tx, event.id)]


async def next_day(cast: Cast) -> None:
    await cast.simulation.jump_to(cast.simulation.env.now() + timedelta(days=1))
