"""The judge role, calls for a judge, and cautions and warnings."""

from datetime import timedelta

import pytest

from tests.support.club import labels, text
from tests.support.desk import appoint, send
from tests.support.playing import exported, vtes_to_the_toss


async def under_way(club, format="swiss", players=4, **settings):
    await club.create(format, players, settings, first_date=None)
    role = await appoint(club, "Judy", "Jules")
    await club.staff("round next")
    return role


async def call(club, name="Ana"):
    assert "A judge is called" in text(await club.answer(name, "Call a judge"))
    return club.posts("called a judge")[-1]


async def test_a_judge_settles_extends_and_penalises(club):
    await under_way(club, round_minutes=50)
    assert "now has until" in text(await club.say("Judy", "round extend", match="Ana", minutes=5))
    form = await club.say("Judy", "result set", match="Ana")
    assert "Staff set" in text(await club.tap("Judy", form, "Ana won"))
    await club.say("Judy", "player adjust", player="Ana", points="-0.5", reason="Late")
    assert (await club.points())["Ana"] == 0.5
    await club.say("Judy", "player disqualify", player="Bo")
    assert (await club.statuses())["Bo"] == "disqualified"
    assert await club.member("Judy").autocomplete(club.channel, "result set", "match", "Ana")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("event settings", {"setting": "rounds", "value": "9"}),
        ("event sign-up", {}),
        ("event export", {}),
        ("event cancel", {}),
        ("event log", {}),
        ("event create", {"name": "Mine", "format": "swiss"}),
        ("round next", {}),
        ("round void", {}),
        ("player drop", {"player": "Ana"}),
        ("player add", {"name": "Friend"}),
        ("undo", {}),
    ],
)
async def test_a_judge_configures_nothing(club, command, options):
    await under_way(club)
    before = club.dump()
    assert "staff" in text(await club.say("Judy", command, **options))
    assert club.dump() == before


async def test_a_judge_who_plays_cannot_rule_on_themselves(club):
    await club.create("swiss", 4, {"round_minutes": 50}, first_date=None)
    await appoint(club, "Ana")
    await club.staff("round next")
    post = await call(club, await club.opponent("Ana"))
    for reply in (
        await club.say("Ana", "result set", match="Ana"),
        await club.say("Ana", "round extend", match="Ana", minutes=5),
        await club.say("Ana", "player adjust", player="Ana", points="3", reason="Mine"),
        await club.say("Ana", "player disqualify", player=await club.opponent("Ana")),
        await club.say("Ana", "player warn", player=await club.opponent("Ana"), reason="Winning"),
        await club.tap("Ana", post, "Take the call (judges)"),
    ):
        assert "cannot rule on their own" in text(reply)
    await club.beat(opponent := await club.opponent("Ana"))
    for command in ("player show", "player disqualify"):
        assert "cannot rule on their own" in text(await club.say("Ana", command, player=opponent))


async def test_a_call_notifies_the_judges_once_and_one_of_them_takes_it(club):
    role = await under_way(club, "vtes", 9)
    post = await call(club)
    table = next(match for match in await club.games() if "Ana" in match.names)
    assert club.env.backend.get_message(post.channel_id, post.id).ping_role_ids == [role.id]
    assert f"Table {table.number}" in text(post)
    mate = next(name for name in table.names if name != "Ana")
    assert "A judge has been called." in text(await club.say(mate, "me"))
    assert "The call is open" in text(await club.tap(mate, club.posts("Round 1")[0], "Call a judge"))
    assert "Only staff and judges" in text(await club.tap(mate, post, "Take the call (judges)"))
    assert "Nobody has taken it yet" in text(await club.staff("event panel"))
    await club.simulation.restart()
    first = await club.choose("Judy", await club.say("Judy", "event panel"), "Table")
    assert "You have the call of Ana." in text(first)
    (post,) = club.posts("called a judge")
    taken = f"<@{club.member('Judy').id}> has taken"
    second = await club.tap("Jules", post, "Open it (judges)")
    assert taken in text(post) and taken in text(second)
    await club.tap("Jules", await club.tap("Jules", second, "Take it over"), "Done")
    assert not club.posts("called a judge") and "Calls" not in text(await club.staff("event panel"))
    assert "That call is closed" in text(await club.tap("Judy", first, "Done"))
    await call(club, mate)


async def test_without_a_role_that_can_be_mentioned_a_call_notifies_staff(club):
    await club.start("swiss", first_date=None)
    assert "cannot mention" in text(await club.staff("event staff", judges=club.guild.create_role("Quiet")))
    assert club.pinged(await call(club)) == {club.organiser.name}


async def test_the_next_judge_sees_the_cautions_and_warnings_and_other_players_do_not(club):
    await under_way(club)
    desk = await club.tap("Judy", await call(club), "Take the call (judges)")
    assert "Nobody here has had" in text(desk)
    given = await send(club, "Judy", await club.choose("Judy", desk, "Ana"), {"Reason": "Slow *play*"})
    await club.tap("Judy", await club.tap("Judy", given, "Back to the call"), "Done")
    assert "Slow *play*" in text(await club.say("Jules", "player warn", player="Ana", reason="Again"))
    for shown in (
        await club.tap("Jules", await call(club), "Take the call (judges)"),
        await club.say("Jules", "result set", match="Ana"),
        await club.say("Jules", "player show", player="Ana"),
        await club.say("Ana", "me"),
    ):
        lines = [line for line in text(shown).splitlines() if " · Ana · " in line]
        assert [(line.split()[0], line.rpartition(": ")[2]) for line in lines] == [
            ("Caution", "Slow *play*"),
            ("Warning", "Again"),
        ]
    other = await club.opponent("Ana")
    others_see = [
        *club.posts(),
        await club.say(other, "me"),
        await club.say(other, "player show", player="Ana"),
    ]
    assert not any("Slow" in text(each) for each in others_see)
    assert club.pinged(club.posts("a warning")[0]) == {"Ana"}
    await club.staff_sure("undo")
    assert "Again" not in text(await club.say("Ana", "me"))


async def test_a_judge_can_take_back_only_their_own_last_action(club):
    await under_way(club)
    await club.say("Judy", "player warn", player="Ana", reason="Wrong player")
    assert "only their own" in text(await club.say("Jules", "undo"))
    await club.tap("Judy", await club.say("Judy", "undo"), "Undo it")
    assert "Wrong player" not in text(await club.say("Ana", "me"))
    assert "only their own" in text(await club.say("Judy", "undo"))


async def test_more_time_from_a_call(club):
    await under_way(club, round_minutes=50)
    before = {match.id: match.timer_at for match in await club.games()}
    await club.tap(
        "Judy", await club.tap("Judy", await call(club), "Take the call (judges)"), "5 more minutes"
    )
    for match in await club.games():
        assert match.timer_at - before[match.id] == timedelta(minutes=5 * ("Ana" in match.names))


async def test_a_result_closes_a_call_unless_nobody_has_heard_it(club):
    await under_way(club)
    await call(club)
    await club.beat("Ana")
    assert club.posts("called a judge")
    other = next(match for match in await club.games() if "Ana" not in match.names).names[0]
    await call(club, other)
    await club.tap("Judy", await club.say("Judy", "result set", match=other), f"{other} won")
    assert [text(post).count("Ana called") for post in club.posts("called a judge")] == [1]


@pytest.mark.parametrize("command", ["round void", "event cancel", "undo"])
async def test_a_call_goes_with_its_match(club, command):
    await under_way(club)
    await call(club)
    await club.staff_sure(command)
    assert not club.posts("called a judge") and "Calls" not in text(await club.staff("event panel"))


async def test_calls_and_warnings_survive_an_export(club):
    await under_way(club)
    await club.say("Judy", "player warn", player="Ana", reason="Marked cards")
    await club.tap("Judy", await call(club), "Take the call (judges)")
    saved = (await exported(club))["event.json"]
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    (post,) = club.posts("called a judge")
    assert "Marked cards" in text(await club.tap(club.organiser, post, "Take the call (judges)"))


async def test_a_judge_who_deletes_their_data_leaves_the_call_open(club):
    await under_way(club)
    await club.tap("Judy", await call(club), "Take the call (judges)")
    await club.delete_data("Judy")
    assert str(club.member("Judy").id) not in club.dump()
    assert "Nobody has taken it yet" in text(club.posts("called a judge")[0])


async def test_a_dispute_notifies_the_judges(club):
    role = await under_way(club)
    await club.report("Ana")
    await club.answer(await club.opponent("Ana"), "Dispute")
    (post,) = club.posts("is disputed")
    assert club.env.backend.get_message(post.channel_id, post.id).ping_role_ids == [role.id]
    assert "Ana won" in labels(await club.tap("Judy", post, "Settle (judges)"))


@pytest.mark.parametrize("boards", [0, 2])
async def test_any_member_of_a_team_can_call(club, boards):
    await club.create("swiss", 0, first_date=None, team_size="2", boards=boards)
    for name, team in (("Ana", "Owls"), ("Bo", "Owls"), ("Cy", "Bats"), ("Di", "Bats")):
        await club.staff("player add", member=club.member(name), team=team)
    await appoint(club, "Judy")
    await club.say("Judy", "player warn", player="Owls", reason="Noise")
    await club.staff("round next")
    post = await call(club, "Bo")
    assert ("board 2" in text(post)) == bool(boards)
    assert "Noise" in text(await club.tap("Judy", post, "Take the call (judges)"))
    assert "Noise" in text(await club.say("Ana", "me"))


async def test_the_record_has_penalties_and_any_entry_can_be_taken_back(club):
    await under_way(club)
    await club.say("Judy", "player warn", player="Ana", reason="Meant Bo")
    await club.say("Judy", "player adjust", player="Ana", points="-1", reason="Late")
    await club.say("Judy", "player disqualify", player="Ana")
    record = await club.say("Jules", "player show", player="Ana")
    assert "Disqualified." in text(record) and "-1 points, Late" in text(record)
    assert "Meant Bo" not in text(await club.choose("Jules", record, "Meant Bo"))
    await club.staff_sure("undo")
    assert "Meant Bo" in text(await club.say("Ana", "me"))


async def test_judges_see_who_came_after_the_draw(club):
    await under_way(club, players=5)
    await club.say("Late", "join")
    assert "A judge may still find you a seat" in text(await club.say("Late", "me"))
    assert "Came after the draw: Late." in text(await club.say("Judy", "event panel"))
    await club.say("Judy", "player seat", player="Late")
    assert "Came after" not in text(await club.staff("event panel"))


async def test_a_column_can_still_be_penalised_for_somebody_who_missed_the_final(club):
    tables = await vtes_to_the_toss(club)
    await club.next_date()
    (final,) = await club.games()
    name = next(name for table in tables for name in table if name not in final.names)
    said = text(
        await club.staff("player adjust", player=name, points="-1", column="VP", reason="Found later")
    )
    assert "before the cut" in said and (await club.tables(1))[""][name].values[1] == -1
