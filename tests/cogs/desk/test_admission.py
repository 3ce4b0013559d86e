"""Rating limits, a required role, approval, and the close of entries."""

import pytest

from tests.support.club import labels, text
from tests.support.desk import ask, change, give_role, join, send
from tests.support.ladder import open_ladder, play
from tests.support.playing import exported


@pytest.mark.parametrize(
    ("limits", "rating", "said"),
    [
        ({"min_rating": 1500}, 1500, "You are in"),
        ({"min_rating": 1500}, 1499, "1500 and above. Yours is 1499."),
        ({"min_rating": 1500}, None, "Give yours with /join rating."),
        ({"max_rating": 1500}, 1500, "You are in"),
        ({"max_rating": 1500}, 1501, "up to 1500. Yours is 1501."),
        ({"max_rating": 1500}, None, "You are in"),
    ],
)
async def test_rating_limits(club, limits, rating, said):
    await club.create("swiss", 0, limits)
    assert said in text(await club.say("Ana", "join", **{"rating": rating} if rating else {}))
    assert bool(await club.statuses()) == (said == "You are in")


async def test_a_rating_cannot_be_moved_past_a_limit_afterwards_but_staff_can_add_anybody(club):
    await club.create("swiss", 1, {"max_rating": 1500})
    assert "rating limit" in text(await club.say("Ana", "join", rating=2000))
    assert "Staff added" in text(await club.staff("player add", name="Master", rating=2400))
    assert "nobody could join" in text(await club.staff("event settings", setting="min_rating", value="1600"))


async def test_without_a_typed_rating_the_servers_counts(club):
    await open_ladder(club, ("Ana", "Bo"), game="Go")
    await play(club, "Ana", "Bo")
    await club.create("swiss", 0, game="Go")
    await club.staff("event settings", setting="max_rating", value="1550", event="League")
    assert "Yours on this server is 1573." in text(await club.say("Ana", "join", event="League"))
    assert "You are in" in text(await club.say("Bo", "join", event="League"))
    await club.staff("event settings", setting="seed_by", value="server", event="League")
    assert "Yours on this server" in text(await club.say("Ana", "join", rating=1000, event="League"))


async def test_a_required_role_is_asked_for_before_any_form(club):
    await club.create("swiss", 0)
    await ask(club, "Tag")
    role = club.guild.create_role("Members")
    await club.staff("event sign-up", role=role)
    assert f"for members with the role <@&{role.id}>" in text(club.posts("Swiss")[0])
    assert "Ask staff how to get it" in text(await club.say("Ana", "join"))
    await give_role(club, "Ana", role)
    assert "You are in" in text(await join(club, "Ana", {"Tag": "a"}))
    await club.staff("event sign-up", role=club.guild.default_role)
    assert "You are in" in text(await join(club, "Bo", {"Tag": "b"}))


async def test_a_ladder_holds_to_its_role_whichever_button_is_pressed(club):
    await open_ladder(club, ("Ana",))
    await club.staff("event sign-up", role=club.guild.create_role("Members"))
    assert "Ask staff how to get it" in text(await club.say("Bo", "challenge", player="Ana"))
    assert list(await club.statuses()) == ["Ana"]


async def test_staff_is_told_once_and_approves_or_turns_down_each(club):
    await club.create("swiss", 0, {"approval": "yes"})
    await ask(club, "Tag")
    for name in ("Ana", "Bo", "Cy"):
        assert "You have asked to join" in text(await join(club, name, {"Tag": f"tag-of-{name}"}))
    (post,) = club.posts("for approval")
    assert "3 sign-ups wait for approval: Ana, Bo and Cy." in text(post) and "tag-of" not in text(post)
    assert club.pinged(post) == {club.organiser.name} and club.posts("0 players")
    assert "waits for staff's approval" in text(await club.say("Ana", "me"))
    assert "signed up already" in text(await club.say("Ana", "join"))
    assert "Only staff" in text(await club.tap("Ana", post, "Review sign-ups"))
    review = await club.tap(club.organiser, post, "Review sign-ups")
    assert "Tag: tag-of-Ana" in text(review)
    review = await club.tap(club.organiser, review, "Approve Ana")
    assert club.pinged(club.posts("is approved")[0]) == {"Ana"}
    await club.tap(club.organiser, await club.choose(club.organiser, review, "Cy"), "Turn down")
    assert await club.statuses() == {"Ana": "active", "Bo": "pending", "Cy": "dropped"}
    for command in ("join", "me"):
        assert "has not approved your sign-up" in text(await club.say("Cy", command))
    assert "taken your sign-up" in text(await club.say("Bo", "leave"))
    assert not club.posts("for approval")
    await club.staff_sure("undo")
    assert "1 sign-up waits for approval: Cy." in text(club.posts("for approval")[0])


async def test_whoever_has_been_approved_comes_back_without_asking_and_nobody_else(club):
    await club.create("swiss", ("Ana", "Bo"), {"approval": "yes"})
    await club.staff("player restore", player="Ana")
    for name in ("Ana", "Bo"):
        await club.say(name, "leave")
        await club.say(name, "join")
    assert await club.statuses() == {"Ana": "active", "Bo": "pending"}


async def test_approving_all_keeps_to_the_cap_and_to_those_who_were_shown(club):
    await club.create("swiss", ("Ana", "Bo"), {"approval": "yes"}, cap=2)
    review = await club.tap(club.organiser, await club.staff("event panel"), "Review sign-ups")
    await club.say("Cy", "join")
    review = await club.tap(club.organiser, review, "Approve all 2")
    assert "nothing was done" in text(review)
    assert "1 of them goes to the waiting list" in text(
        await club.tap(club.organiser, review, "Approve all 3")
    )
    assert await club.statuses() == {"Ana": "active", "Bo": "active", "Cy": "waiting"}


async def test_switching_approval_off_lets_in_those_who_wait(club):
    await club.create("swiss", ("Ana",), {"approval": "yes"})
    await club.set(approval="no")
    assert await club.statuses() == {"Ana": "active"} and not club.posts("for approval")
    await club.staff_sure("undo")
    assert await club.statuses() == {"Ana": "pending"} and club.posts("for approval")


async def test_a_pending_sign_up_is_not_drawn_and_survives_an_export(club):
    await club.create("swiss", 4)
    await club.set(approval="yes")
    await club.say("Late", "join")
    await club.next_date()
    assert "Late" not in await club.seated()
    saved = (await exported(club))["event.json"]
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    (post,) = club.posts("for approval")
    await club.tap(club.organiser, await club.tap(club.organiser, post, "Review sign-ups"), "Approve Late")
    assert (await club.statuses())["Late"] == "active"


async def test_an_invitation_is_no_way_round_approval(club):
    await club.create("swiss", 0, {"approval": "yes"}, team_size="2")
    await club.staff("player add", member=club.member("Ana"), team="Owls")
    await club.say("Ana", "team", invite=club.member("Bo"))
    (invitation,) = club.posts("invites")
    await club.tap("Bo", await club.tap("Bo", invitation, "Accept"), "Join")
    assert "waits for staff's approval" in text(await club.tap("Bo", invitation, "Accept"))
    await club.tap(
        club.organiser,
        await club.tap(club.organiser, club.posts("for approval")[0], "Review sign-ups"),
        "Approve Bo",
    )
    assert "Bo has joined Owls" in text(await club.tap("Bo", invitation, "Accept"))


@pytest.mark.parametrize(("value", "last"), [("start", 0), ("after round 2", 2)])
async def test_entries_close_when_the_round_after_opens(club, value, last):
    await club.create("feeder", 4, {"entries_close": value}, rounds=5)
    assert f"Sign-up closes when round {last + 1} opens." in text(club.posts("Feeder")[0])
    for _ in range(last):
        await club.next_date()
    assert "You are in" in text(await club.say("Early", "join"))
    await club.next_date()
    assert "has closed" in text(await club.say("Late", "join"))
    assert "sign-up is closed" in text(await club.say("Late", "me"))
    assert "Join" not in labels(club.posts("Sign-up is closed.")[0])
    await club.say("Ana", "leave")
    assert "You are in" in text(await club.say("Ana", "join"))
    assert "Staff added" in text(await club.staff("player add", member=club.member("Late")))


async def test_the_waiting_list_stops_when_entries_close(club):
    await club.start("feeder", 5, {"entries_close": "start"}, cap=4)
    await club.say("Ana", "leave")
    assert "no place came free in time" in text(await club.say("Emil", "me"))
    assert (await club.statuses())["Emil"] == "waiting" and not club.posts("1 waiting")
    assert [club.pinged(post) for post in club.posts("no longer moves up")] == [{"Emil"}]


async def test_the_start_asks_about_those_who_wait_and_their_approval_stands_once_they_are_drawn(club):
    await club.create("swiss", 4)
    await club.set(approval="yes")
    await club.say("Late", "join")
    assert "Still waiting for approval: Late. Start without them?" in text(await club.staff("round next"))
    await club.staff("player restore", player="Late")
    await club.next_date()
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_a_merge_keeps_the_answers_and_warnings_of_both_entries(club):
    await club.create("swiss", 0)
    await ask(club, "Tag")
    await club.staff("player add", name="Annie")
    await join(club, "Ana", {"Tag": "hers"})
    await club.staff("player warn", player="Ana", reason="Twice on the list")
    form = await club.tap(club.organiser, await club.staff("player show", player="Annie"), "Answer")
    await send(club, club.organiser, form, {"Tag": "older"})
    await change(club, "Ana", {"Tag": "hers, later"})
    assert "differed in: Tag" in text(await club.staff("player merge", player="Annie", other="Ana"))
    shown = text(await club.staff("player show", player="Annie"))
    assert "Tag: hers" in shown and "Twice on the list" in shown
    await club.staff_sure("undo")
    assert "Tag: older" in text(await club.staff("player show", player="Annie"))
    assert "Tag: hers" in text(await club.staff("player show", player="Ana"))


async def test_whoever_is_left_waiting_is_told(club):
    await club.create("knockout", 4)
    await club.set(approval="yes")
    await club.say("Late", "join")
    await club.next_date()
    (post,) = club.posts("without your sign-up being approved")
    assert club.pinged(post) == {"Late"} and not club.posts("for approval")


async def test_adding_somebody_who_waits_approves_them(club):
    await club.create("swiss", ("Ana",), {"approval": "yes"})
    assert "approved" in text(await club.staff("player add", member=club.member("Ana")))
    assert club.pinged(club.posts("is approved")[0]) == {"Ana"}


async def test_a_team_that_is_named_before_approval_is_said_not_to_be_kept(club):
    await club.create("swiss", 0, {"approval": "yes"}, team_size="2")
    reply = await club.say("Ana", "join", team="Owls")
    assert "“Owls” is not kept" in text(reply) and not labels(reply)


async def test_roles_that_a_copy_or_an_import_cannot_have_are_not_lost_in_silence(club):
    await club.create("swiss", 0, first_date=None)
    role = club.guild.create_role("Members")
    await club.staff("event sign-up", role=role)
    saved = (await exported(club))["event.json"]
    assert b'"version":5' in saved
    assert "Its roles are not in the file" in text(
        await club.staff("event import", file=("event.json", saved))
    )
    assert "for members with the role" in text(await club.staff("event create", name="Two", like="League"))
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.env.settle()
    assert club.posts("so nobody can")
    assert "for members" not in text(await club.staff("event create", name="Three", like="League"))
