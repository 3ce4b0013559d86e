"""Simulated teams: their captains found them, and take in who asks."""

from collections.abc import Sequence
from itertools import product

from simcord import MemberActor

from cli.demo.cast import Cast
from storage import teams

_KINDS = ("Owls", "Foxes", "Otters", "Ravens", "Badgers", "Herons", "Lynxes", "Wolves", "Hares", "Storks")
_COLOURS = ("", "Red ", "Blue ", "Grey ", "Green ", "Golden ", "Silver ", "Black ", "White ", "Amber ")


async def sign_up(cast: Cast, people: Sequence[MemberActor], event_id: int, size: int) -> None:
    """Those who are left over sign up alone."""
    channel, names = cast.simulation.channel, (colour + kind for colour, kind in product(_COLOURS, _KINDS))
    for place, member in enumerate(people):
        options: dict[str, object] = {"rating": max(100, 2200 - 13 * place), "event": f"#{event_id}"}
        first = place - place % size
        if first + size > len(people):
            await member.slash(channel, "join", **options)
            continue
        if place == first:
            name = next(names, f"Team {first}")
        await member.slash(channel, "join", team=name, **options)
        if place != first:
            await cast.press(people[first], f"rk:invitation:{event_id}:")


async def bring_in_stand_in(
    cast: Cast, captain: MemberActor, regular: MemberActor, guest: MemberActor
) -> None:
    event = await cast.event()
    await captain.slash(cast.simulation.channel, "team", stand_in=guest, instead_of=f"<@{regular.id}>")
    async with cast.simulation.service.database.read() as tx:
        asked = [each for each in await teams.invitations(tx, event.id) if not each.accepted]
    for each in asked:
        await cast.press(guest, f"rk:invitation:{event.id}:{each.id}:1")
