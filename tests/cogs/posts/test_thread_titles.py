"""After /privacy, the threads of a player's matches no longer name them."""

import pytest

from bot.permissions import FOR_THREADS, INVITED
from tests.support.club import SIMCORD_WANTS, text


def threads(club):
    return [club.env.backend.get_channel(each.id) for each in club.channel.threads]


@pytest.mark.parametrize("fate", ["open", "played", "finished", "replaced", "voided", "renamed"])
async def test_the_name_goes_from_the_title_and_the_posts(club, fate):
    await club.simulation.allow(INVITED | FOR_THREADS | SIMCORD_WANTS)
    await club.start(settings={"threads": "yes", "results_feed": "yes"})
    own, other = sorted(threads(club), key=lambda each: "Ana" not in each.name)
    untouched = other.name
    assert "Ana" in own.name
    if fate in ("played", "finished"):
        await club.beat("Ana")
    if fate == "finished":
        await club.staff_sure("event finish")
    elif fate == "replaced":
        await club.staff_sure("player replace", player="Ana", name="Eve")
    elif fate == "voided":
        await club.staff_sure("round void")
    elif fate == "renamed":
        await club.staff("player edit", player="Ana", name="Anastasia")
    await club.delete_data("Ana")
    await club.simulation.pulse()
    titles = {each.id: each.name for each in threads(club)}
    assert "League" in titles[own.id] and titles[other.id] == untouched
    said = [text(post) for thread in club.channel.threads for post in club.posts(channel=thread)]
    assert said and not any("Ana" in each for each in (*titles.values(), *said))
    assert club.env.backend.get_channel(own.id).thread_metadata.archived or fate in ("open", "renamed")
