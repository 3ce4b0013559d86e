"""What no page, no JSON, no calendar and no event.html may show."""

import re

import pytest

from tests.support import desk
from tests.support.club import WITH_ROUNDS, text
from tests.support.playing import evening, exported, play, sign_up


async def all_that_is_out(club, site):
    return await site.all_text() + (await exported(club))["event.html"].decode()


def without_times(pages):
    return {path: re.sub(r"DTSTAMP.*|SEQUENCE.*", "", page) for path, page in pages.items()}


@pytest.mark.parametrize("format", WITH_ROUNDS)
async def test_a_draft_of_round_1_shows_no_match_and_no_seed(club, site, format):
    await sign_up(club, format, 8, {"pace": "staff"})
    await site.publish()
    await club.staff("round draft")
    told = text(await club.say("Alba", "pairings", round=1))
    pages = await site.everything()
    shown = [path for path, page in pages.items() if '"seats"' in page or 'class="seats"' in page]
    # Fixtures are no draft where players are shown them too.
    assert not shown or "Alba" in told
    assert not [path for path, page in pages.items() if 'class="tie ' in page]


@pytest.mark.parametrize("format", ["feeder", "swiss", "vtes", "pods"])
async def test_a_first_draft_changes_no_page_and_keeps_nobody_listed(club, site, format):
    await sign_up(club, format, 9, {"pace": "staff"})
    await site.publish()
    before = without_times(await site.everything())
    await club.staff("round draft")
    assert without_times(await site.everything()) == before
    await club.say("Alba", "leave")
    assert "Alba" not in await all_that_is_out(club, site)


@pytest.mark.parametrize("format", ["feeder", "swiss", "vtes", "pods"])
async def test_a_later_draft_changes_no_page(club, site, format):
    await sign_up(club, format, 8, {"pace": "staff"}, rounds=3)
    await site.publish()
    await club.staff("round next")
    await club.cast.play()
    await club.staff("round draft")
    assert (await club.every_match())[-1].state == "draft"
    assert await site.status("round/2") == 404
    assert not re.search(r'"round":2|[Rr]ound 2', await all_that_is_out(club, site))


async def test_the_draft_of_a_cut_has_no_bracket(club, site):
    await sign_up(club, "swiss", 8, {"pace": "results"}, rounds=1, cut=4)
    await site.publish()
    await club.staff("round next")
    await club.set(drafts="yes", review_minutes=0)
    await play(club)
    assert (await club.event()).stage == 2
    assert [await site.status(path) for path in ("stage/2", "stage/2/group/1/bracket", "bracket")] == [
        404
    ] * 3
    assert (await site.data())["event"]["now"] == "The next stage has not begun."


async def test_hidden_standings_are_nowhere_until_the_final(club, site):
    await evening(club, "vtes", 9, {"hide_standings": "yes", "pace": "staff"}, rounds=2)
    await site.publish()
    await club.cast.play()
    await club.staff("round next")
    out = await all_that_is_out(club, site)
    assert "hidden until the final" in out
    assert not re.search(r'"rank"|"values"|class="place"|<table', out)
    assert await site.status("crosstable") == 404
    await club.cast.play()
    await club.staff("round next")
    assert len((await site.data("stage/1/group/1/standings"))["standings"]["rows"]) == 9


async def test_only_answers_for_everybody_and_nothing_that_staff_noted(club, site):
    await club.create("swiss", 0, first_date=None)
    audiences = ("staff", "judges", "opponents", "public")
    for audience in audiences:
        await desk.ask(club, f"Asked of {audience}", seen_by=audience)
    for name in ("Ana", "Bo", "Cy", "Di"):
        await desk.join(
            club, name, {f"Asked of {each}": f"{name} tells {each}" for each in audiences}, rating=1987
        )
    await desk.reword(club, "Asked of staff", seen_by="public")
    await club.set(approval="yes")
    await desk.join(club, "Applicant", {f"Asked of {each}": "Pending" for each in audiences})
    await site.publish()
    await club.staff_sure("round next")
    await club.staff("player warn", player="Ana", reason="Marked cards")
    await club.staff("player adjust", player="Bo", points="-1", reason="Came drunk")
    await club.staff_sure("player disqualify", player="Cy", reason="Cheated twice")
    assert (await club.statuses())["Cy"] == "disqualified"
    out = await all_that_is_out(club, site)
    assert set(re.findall(r"tells (\w+)", out)) == {"public"}
    assert not re.search(r"Applicant|Pending|Marked|drunk|Cheated|\b1987\b", out)


async def test_nobody_is_named_who_waits_or_left_before_the_start(club, site):
    await club.create("swiss", ["Leaver", "Ana", "Bo"], {"cap": 4}, first_date=None)
    await site.publish()
    known = await site.ids()
    await club.say("Leaver", "leave")
    for name in ("Cy", "Di", "Waiter"):
        await club.say(name, "join")
    assert not re.search("Leaver|Waiter", await all_that_is_out(club, site))
    assert (await site.data())["waiting"] == 1
    unlisted = (known["Leaver"], max((await site.ids()).values()) + 1)
    assert {await site.status(f"players/{n}{end}") for n in unlisted for end in ("", "/calendar.ics")} == {
        404
    }


async def test_no_discord_id_even_where_somebody_has_pasted_one(club, site):
    role = club.guild.create_role("Members")
    ana = club.member("Ana").id
    await club.start(players=["Ana", "Bo", f"<@{ana}>", str(ana)])
    await club.set(
        description=f"Ask <@{ana}> in <#{club.channel.id}>",
        rules_link=f"https://discord.com/channels/{club.guild.id}/{club.channel.id}",
    )
    await club.staff("event sign-up", role=role)
    await site.publish()
    out = await all_that_is_out(club, site)
    assert "Ask &lt;@…&gt; in" in out and not re.search(r"[0-9]{17}", out.replace(site.link[-32:], ""))


async def test_deleting_ones_data_takes_the_name_off_every_page(club, site):
    await evening(club, "swiss", 4, game="Chess")
    await site.publish()
    await club.set(public_ratings="yes")
    await club.beat("Alba")
    assert "Alba" in await site.get("ratings") and "Alba" in await site.all_text()
    await club.delete_data("Alba")
    out = await site.all_text()
    assert "Alba" not in out and "Deleted player" in out


async def test_an_id_of_another_event_leads_nowhere(club, site):
    await club.create(players=["Outsider"], name="Other")
    await club.create(players=["Ana"], name="Shown")
    await club.staff("event settings", setting="public", value="yes", event="Shown")
    site.link = text(await club.staff("event link", event="Shown")).splitlines()[-1]
    assert await site.ids() == {"Ana": 2} and await site.status("players/1") == 404
