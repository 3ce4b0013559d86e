"""Nobody types an id, or guesses a word: suggestions and buttons lead to the right thing."""

from tests.support.club import labels, text


async def two_events(club):
    await club.create(name="Spring", players=["Ana", "Bo"])
    await club.create(name="Summer", players=["Ana", "Chidi"])


async def suggested(club, command, option, typed="", **filled):
    return await club.organiser.autocomplete(club.channel, command, option, typed, **filled)


async def test_a_player_chooses_between_events_with_a_button(club):
    await two_events(club)
    question = await club.say("Dara", "join")
    assert sorted(labels(question)) == ["Spring", "Summer"]
    assert "You are in Spring" in text(await club.tap("Dara", question, "Spring"))
    assert "Summer · Ana" in text(await club.tap("Ana", await club.say("Ana", "me"), "Summer"))
    await club.next_date()
    for command, answer in (("report", "against Chidi"), ("standings", "2. Chidi"), ("why", "Ana vs Chidi")):
        assert answer in text(await club.tap("Ana", await club.say("Ana", command), "Summer"))
    for command, answer in (("event panel", "Summer · Panel"), ("undo", "no staff action")):
        assert answer in text(await club.tap(club.organiser, await club.staff(command), "Summer"))


async def test_no_button_is_offered_that_would_lose_an_option(club):
    await two_events(club)
    question = await club.say("Dara", "join", rating=1500)
    assert "Use the event option" in text(question)
    assert not labels(question)


async def test_a_suggestion_says_which_event_it_belongs_to(club):
    await two_events(club)
    offered = {each["name"]: each["value"] for each in await suggested(club, "player drop", "player", "an")}
    assert set(offered) == {"Spring · Ana", "Summer · Ana"}
    assert "dropped Ana" in text(await club.staff("player drop", player=offered["Spring · Ana"]))
    assert "You were dropped" in text(await club.say("Ana", "me", event="Spring"))
    assert (await club.statuses())["Ana"] == "active"
    setting = (await suggested(club, "event settings", "setting", "cap"))[0]
    assert setting["name"].startswith("Summer · cap")
    await club.staff("event settings", setting=setting["value"], value="9")
    assert (await club.event()).settings["cap"] == 9


async def test_what_was_typed_is_suggested_first(club):
    await club.start(players=["Emil A.", "Hana", "Bo", "Hana A."])
    for typed in ("off", "ev", "ROUND"):
        first = (await suggested(club, "event settings", "value", typed, setting="check_in"))[0]
        assert first["value"].startswith(typed.lower())
    assert [each["name"] for each in await suggested(club, "result set", "match", "Hana A")] == [
        "Round 1: Bo vs Hana A."
    ]


async def test_a_suggestions_label_works_as_well_as_its_value(club):
    await club.start(players=["Ana", "Bo", "Ana A.", "Bo A."])
    await club.report("Ana")
    await club.answer("Bo", "Dispute")
    label = (await suggested(club, "result set", "match"))[0]["name"]
    assert "Ana vs Bo, is disputed" in text(await club.staff("result set", match=label))
    label = (await suggested(club, "event settings", "setting", "threads"))[0]["name"]
    assert "threads is now yes" in text(await club.staff("event settings", setting=label, value="yes"))
    await club.staff_sure("event cancel")
    (offered,) = await suggested(club, "standings", "event")
    assert offered["name"] == "League (cancelled)"
    assert "1. Ana" in text(await club.staff("standings", event=offered["name"]))
