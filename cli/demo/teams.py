"""Simulated teams: their captains found them, and take in who asks."""

from collections.abc import Sequence
from itertools import count

from simcord import MemberActor

from cli.demo.cast import Cast
from engine.messages import joined, say
from storage import teams

_NAMES = (
    *(say("Owls"), say("Foxes"), say("Otters"), say("Ravens"), say("Badgers")),
    *(say("Herons"), say("Lynxes"), say("Wolves"), say("Hares"), say("Storks")),
)


async def sign_up(cast: Cast, people: Sequence[MemberActor], event_id: int, size: int) -> None:
    """Those who are left over sign up alone."""
    channel = cast.simulation.channel
    names = (
        cast.simulation.words(joined(" ", name, n if n > 1 else "")) for n in count(1) for name in _NAMES
    )
    for place, member in enumerate(people):
        options: dict[str, object] = {"rating": max(100, 2200 - 13 * place), "event": f"#{event_id}"}
        first = place - place % size
        if first + size > len(people):
            await member.slash(channel, "join", **options)
            continue
        if place == first:
            name = next(names)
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
