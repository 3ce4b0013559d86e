"""Simulated players answer an event's questions, and a simulated judge takes a call in their room."""

from collections.abc import Sequence

from simcord import InteractionResult, MemberActor

from bot.permissions import WITH_ROOMS
from cli.demo.cast import Cast
from cli.demo.reading import controls
from engine.messages import say
from engine.questions import SignUpQuestion
from storage import entrants, matches

_DECK = """Crypt (12 cards)
4x Anson
4x Gilbert Duane
4x Mariel, Lady Thunder

Library (70 cards)
12x Blood Doll
20x Govern the Unaligned
14x Deflection
12x Conditioning
12x Wake with Evening's Freshness"""


def _answer(question: SignUpQuestion, name: str, number: int) -> str:
    usual = {"vekn-id": str(9_000_000 + number), "real-name": f"{name} Demo", "vtes-deck": _DECK}
    return usual.get(question.kind, f"{name}{number}")


async def answer(cast: Cast, member: MemberActor, shown: InteractionResult) -> None:
    """If joining has opened a form."""
    if shown.modal:
        number, questions = list(cast.members).index(member.id), (await cast.event()).questions
        await member.submit_modal(
            shown, {f"text-{q.key}": _answer(q, member.name, number) for q in questions}
        )


async def appoint_judge(cast: Cast) -> MemberActor:
    simulation = cast.simulation
    role = simulation.guild.create_role(simulation.words(say("Judges")), mentionable=True)
    await simulation.organiser.slash(simulation.channel, "event staff", judges=role)
    return simulation.guild.add_member(
        simulation.env.create_user(simulation.words(say("Judge"))), roles=[role]
    )


async def open_rooms(cast: Cast) -> None:
    simulation = cast.simulation
    await simulation.allow(WITH_ROOMS)
    for setting in ("voice_rooms", "player_role", "champion_role"):
        await simulation.organiser.slash(simulation.channel, "event settings", setting=setting, value="yes")


async def call_judge(cast: Cast, players: Sequence[MemberActor], judge: MemberActor) -> None:
    """The judge takes the call, warns somebody, gives the table more time, and is done."""
    event = await cast.event()
    async with cast.simulation.service.database.read() as tx:
        seated = {seat for match in await matches.in_state(tx, event.id, "open") for seat in match.seats}
        accounts = await entrants.accounts(tx, event.id)
    for caller in [each for each in players if accounts.get(each.id) in seated][:1]:
        await cast.press(caller, f"rk:call:{event.id}:0")
        desk = (await cast.press(judge, f"rk:claim:{event.id}:")).response
        assert desk is not None
        await judge.slash(
            cast.simulation.channel,
            "player warn",
            player=f"<@{caller.id}>",
            reason=cast.simulation.words(say("Slow play")),
        )
        ids = [each["custom_id"] for each in controls(desk.components)]
        for name in ("more-time", "call-done"):
            for custom_id in (each for each in ids if each.startswith(f"rk:{name}:")):
                await judge.click(desk, custom_id=custom_id)
