"""`/ratings`: what counts, and who may see it."""

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend import serializers
from simcord.enums import ChannelType

from league.ratings import replay
from tests.support.club import labels, text
from tests.support.ladder import board, listed, open_ladder, play
from tests.support.playing import rule, table_result


async def cup(club, name, winner, loser, **options):
    """A knockout of two, played to its end."""
    await club.create("knockout", [winner, loser], name=name, first_date=None, **options)
    await club.staff("round next", event=name)
    await club.report(winner, event=name)
    said = text(await club.tap(loser, await club.say(loser, "me", event=name), "Confirm"))
    await club.staff("round next", event=name)
    return said


async def ratings(club, name="Ana", **options):
    return text(await club.say(name, "ratings", **options))


async def test_without_a_game_nobody_hears_of_ratings_until_a_past_event_is_given_one(club):
    assert "ating" not in await cup(club, "Cup", "Ana", "Bo") + text(await club.say("Ana", "me"))
    assert not club.posts("ating") and "no ratings here yet" in await ratings(club)
    await club.set(game="Chess")
    assert "1. Ana (you) · 1573? · 1 game" in await ratings(club)
    await club.staff_sure("undo")
    assert "no ratings here yet" in await ratings(club)


async def test_events_of_one_game_feed_one_list_however_it_is_spelt(club):
    assert "Bo 1441 (−59)" in await cup(club, "First", "Ana", "Bo", game="Chess")
    await cup(club, "Second", "Ana", "Cy", game=" chess")
    await cup(club, "Third", "Bo", "Ana", game="Go")
    assert "Ana (you) · 1635? · 2 games" in await ratings(club, game="CHESS")
    assert labels(which := await club.say("Ana", "ratings")) == ["Go", "chess"]
    assert listed(await club.tap("Ana", which, "Go")) == ["Bo", "Ana"]
    assert "Cy (you)" in await ratings(club, "Cy")
    assert "It has Go and chess" in await ratings(club, game="Shogi")


async def test_a_table_is_rated_by_its_places_and_follows_a_correction_and_its_undo(club):
    table = ["Ana", "Bo", "Cy", "Dee", "Eli"]
    await club.start("vtes", table, first_date=None, game="VTES")
    assert "Ratings: " in await table_result(club, table, {"Cy": 3, "Eli": 2})
    assert listed(before := await club.staff("ratings"))[:2] == ["Cy", "Eli"]
    assert "1 game: 0 won, 0 drawn, 1 lost" in await ratings(club, player="Eli")
    await table_result(club, table, {"Bo": 4, "Cy": 1})
    assert listed(await club.staff("ratings"))[:2] == ["Bo", "Cy"]
    await club.staff_sure("undo")
    assert text(await club.staff("ratings")) == text(before)


async def test_forfeits_byes_and_the_policys_draws_do_not_count_and_a_voided_round_goes(club):
    await club.start("feeder", 7, {"unreported": "draw"}, game="Chess")
    played, forfeited, _ = await club.games()
    await club.beat(played.names[0])
    await rule(club, f"#{forfeited.id}", f"{forfeited.names[0]} by forfeit")
    await club.next_date()
    assert listed(await club.staff("ratings")) == played.names
    before = text(await club.staff("ratings"))
    await club.beat((await club.games())[-1].names[0])
    after = text(await club.staff("ratings"))
    await club.staff_sure("round void")
    assert text(await club.staff("ratings")) == before != after
    await club.staff_sure("undo")
    assert text(await club.staff("ratings")) == after


@pytest.mark.pictures
async def test_a_page_has_the_picture_the_record_the_titles_the_events_and_our_head_to_head(club):
    await cup(club, "Spring", "Ana", "Bo", game="Chess")
    await club.wait(days=2)
    for name, *pair in (("Summer", "Ana", "Bo"), ("Autumn", "Bo", "Ana"), ("Winter", "Cy", "Ana")):
        await cup(club, name, *pair, game="Chess")
    page = await club.choose("Bo", await club.say("Bo", "ratings"), "Ana")
    for part in (
        "4 games: 2 won, 0 drawn, 2 lost",
        "won 1, drawn 0 and lost 2",
        "🏆 “Summer” and “Spring”",
        "Winter · ",
    ):
        assert part in text(page)
    assert "From 1573 to" in page.response.attachments[0].description
    assert text(page) == await ratings(club, "Bo", player=f"<@{club.member('Ana').id}>")
    assert "no rating in Chess" in await ratings(club, player="Zed")


async def test_the_list_opens_at_my_place(club):
    await club.start("feeder", 20, game="Chess")
    losers = [await club.beat(match.names[0]) for match in await club.games()]
    last = listed(await club.tap(club.organiser, await club.staff("ratings"), "Next"))[-1]
    assert last in losers and f"11. {last} (you)" in (shown := await ratings(club, last)) and "(2/2)" in shown


async def test_an_event_in_a_private_channel_shows_only_to_those_who_can_see_it(club):
    await cup(club, "Open", "Ana", "Bo", game="Chess")
    public, hide = club.channel, {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel(
        "secret",
        overwrites=hide
        | {
            each: discord.PermissionOverwrite(view_channel=True)
            for each in (
                club.member("Ana"),
                club.member("Spy"),
                *(r for r in club.guild.roles.values() if r.name == "Roundkeeper"),
                club.organiser,
            )
        },
    )
    await cup(club, "Hidden", "Ana", "Spy", game="Chess")
    await cup(club, "Covert", "Ana", "Spy", game="Secret game")
    club.channel = public
    assert "Hidden" in await ratings(club, player="Ana", game="Chess")
    page, shown = await ratings(club, "Bo", player="Ana"), await club.say("Bo", "ratings")
    assert "Hidden" not in page and "1 game: 1 won" in page and "1st of 2" in page
    assert listed(shown) == ["Ana", "Bo"] and "2 games" not in text(shown)
    assert "no rating" in await ratings(club, "Bo", player="Spy")
    assert "Secret" not in await ratings(club, "Bo", game="Secret")
    for option in ("game", "player"):
        offered = await club.member("Bo").autocomplete(public, "ratings", option, "")
        assert {each["name"] for each in offered} <= {"Chess", "Ana", "Bo"}


async def test_an_event_in_a_private_thread_stays_hidden_once_that_is_archived(club):
    await cup(club, "Open", "Ana", "Bo", game="Chess")
    public, backend = club.channel, club.env.backend
    thread = backend.create_thread(public.id, "hush", club.organiser.id, type=ChannelType.PRIVATE_THREAD)
    for user in (club.member("Ana").id, club.member("Spy").id, backend.bot_user.id):
        backend.add_thread_member(thread.id, user)
    await club.env.settle()
    club.channel = ChannelHandle(club.env, club.guild, thread)
    await cup(club, "Hidden", "Ana", "Spy", game="Chess")
    club.channel, thread.thread_metadata.archived = public, True
    backend.emit("THREAD_UPDATE", dict(serializers.thread_payload(backend, thread)))
    await club.env.settle()
    assert "Hidden" not in await ratings(club, "Bo", player="Ana") and "Spy" not in await ratings(club, "Bo")
    assert "no such event" in text(await club.say("Bo", "standings", event="Hidden"))


async def test_the_player_says_which_game_is_meant(club):
    await cup(club, "One", "Ana", "Bo", game="Chess")
    await cup(club, "Two", "Cy", "Bo", game="Go")
    assert "Go · Cy" in await ratings(club, player="Cy")
    assert "Go · Bo" in text(await club.tap("Zed", await club.say("Zed", "ratings", player="Bo"), "Go"))
    offered = await club.member("Zed").autocomplete(club.channel, "ratings", "player", "bo")
    for submitted in offered[0].values():
        assert "Go · Bo" in await ratings(club, "Zed", player=submitted)


async def test_ratings_never_cross_servers(club):
    await cup(club, "Cup", "Ana", "Bo", game="Chess")
    club.guild, club.channel, club.organiser = await club.simulation.add_server("Elsewhere")
    club.players = {name: club.guild.add_member(each.user) for name, each in club.players.items()}
    assert "Ana 1573 (+73)" in await cup(club, "Cup", "Ana", "Bo", game="Chess")


@pytest.mark.parametrize("few_games", [200, 1])
async def test_privacy_takes_one_off_the_list_and_leaves_the_other_figures(club, few_games, monkeypatch):
    monkeypatch.setattr(replay, "FEW_GAMES", few_games)
    for name, *pair in (("One", "Bo", "Ana"), ("Two", "Bo", "Cy"), ("Three", "Dee", "Bo")):
        await cup(club, name, *pair, game="Chess")
        await club.wait(hours=1)

    async def figures():
        return [
            line.partition(". ")[2]
            for line in text(await club.staff("ratings")).splitlines()
            if "game" in line
        ]

    before = await figures()
    await club.delete_data("Bo")
    assert await figures() == [line for line in before if not line.startswith("Bo")] != before
    assert str(club.member("Bo").id) not in club.dump()
    assert "Bo 1573 (+73)" in await cup(club, "Four", "Bo", "Eli", game="Chess")


async def test_a_name_without_an_account_is_one_person_until_it_is_linked(club):
    for name in ("One", "Two"):
        await club.create("knockout", ["Ana"], name=name, first_date=None, game="Chess")
        await club.staff("player add", name="Guest")
        await club.staff("round next")
        await rule(club, "Ana", "Ana won")
        await club.staff("round next")
    assert "Guest · 1396? · 2 games" in await ratings(club)
    await club.staff("player edit", player="Guest", member=club.member("Bo"), name="Bo", event="Two")
    assert sorted(listed(await club.say("Ana", "ratings"))) == ["Ana", "Bo", "Guest"]


async def test_an_import_beside_its_original_counts_no_game_twice(club):
    await open_ladder(club, ["Ana", "Bo"], game="Chess")
    await play(club, "Ana", "Bo")
    before, reply = await ratings(club), await club.staff("event export")
    data = await next(each for each in reply.response.attachments if each.filename == "event.json").read()
    await club.import_file("event.json", data)
    assert await ratings(club) == before
    await club.tap(
        club.organiser, await club.staff("result set", match="Match 1", event="Ladder (2)"), "Bo won"
    )
    assert await ratings(club) == before
    await club.staff_sure("event cancel", event="Ladder")
    assert listed(await club.say("Ana", "ratings")) == ["Bo", "Ana"]


async def test_a_board_follows_the_other_events_of_its_game_and_a_long_replay(club, monkeypatch):
    await open_ladder(club, ["Ana", "Bo"], game="Chess")
    await play(club, "Ana", "Bo")
    for name in ("One", "Two"):
        await club.wait(hours=1)
        await cup(club, name, "Bo", "Ana", game="Chess")
    assert listed(board(club)) == ["Bo", "Ana"]
    before = text(board(club))
    monkeypatch.setattr(replay, "FEW_GAMES", 1)
    assert "worked out again" in text(await rule(club, "Match 1", "Bo won"))
    assert text(board(club)) != before and "worked out" not in text(board(club)) + await ratings(club)


async def test_a_player_who_wants_direct_messages_gets_their_change_there(club):
    await open_ladder(club, ["Ana", "Bo"])
    await club.answer("Ana", "Remind me by DM")
    await play(club, "Ana", "Bo")
    assert not club.posts("1573 (+73)")
    await rule(club, "Match 1", "Bo won")
    sent = [each.content for messages in club.env.backend.messages.values() for each in messages.values()]
    assert all(any(f"Your rating: {n}" in each for each in sent) for n in (1573, 1441))
