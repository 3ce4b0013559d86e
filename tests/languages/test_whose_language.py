"""Posts are in the event's language, and private replies in the reader's."""

import json

import aiohttp
import pytest

from cli.demo.reading import controls
from engine import catalogues
from engine.languages import language
from engine.messages import render, say
from tests.languages import pseudo
from tests.languages.tour import latin_words
from tests.support.club import FIRST, labels, stamp, text
from tests.support.playing import exported
from tests.support.rooms import EVERYTHING, Server
from tests.web.site import Site


def said(code, template, **arguments):
    """As `text` gives it."""
    words = render(say(template, **arguments), language(code))
    assert code == "en" or words != render(say(template, **arguments))
    return words.replace("\u00a0", " ")


def round_title(code, n=1):
    return said(code, "Round {n} of {all}", n=n, all=3)


async def begin(club, format="swiss", **options):
    club.reads(club.organiser, "en-GB")
    await club.start(format, 4, rounds=3, **options)


@pytest.mark.parametrize(
    ("locale", "code"),
    [("fr", "fr"), ("es-ES", "es"), ("es-419", "es"), ("de", "de"), ("pt-BR", "pt-BR"), ("ja", "en")],
)
async def test_a_new_event_takes_the_servers_language_and_keeps_it(club, locale, code):
    await club.set_locale(locale)
    await begin(club)
    assert (await club.event()).settings["language"] == code and club.posts(round_title(code))
    await club.set_locale("en-US")
    await club.next_date()
    assert club.posts(round_title(code, 2))


@pytest.mark.parametrize("typed", ["fr", "FR", "français", "Francais", "French", "fr-CA"])
async def test_it_can_be_named_as_people_would(club, typed):
    await begin(club, language=typed)
    assert club.posts(round_title("fr"))


async def test_a_language_that_there_is_not_is_refused_with_those_that_there_are(club):
    reply = text(await club.staff("event create", format="swiss", name="Cup", language="Klingon"))
    assert all(code in reply for code in catalogues.codes()) and not club.posts()


async def test_an_organiser_who_reads_another_language_is_offered_it_and_one_who_reads_english_is_not(club):
    assert "language" not in text(await club.staff("event create", format="swiss", name="Cup"))
    club.reads(club.organiser, "de")
    summary = await club.staff("event create", format="swiss", name="Pokal")
    await club.tap(club.organiser, summary, said("de", "Post in {language}", language="Deutsch"))
    assert said("de", "Join") in labels(club.posts("Pokal")[-1])


@pytest.mark.parametrize(("locale", "code"), [("de", "de"), ("es-419", "es"), ("en-US", "en"), ("ja", "fr")])
async def test_a_reply_is_in_the_readers_language_or_else_in_the_events(club, locale, code):
    await begin(club, language="fr")
    club.reads("Ana", locale)
    assert said(code, "I won") in labels(await club.say("Ana", "report"))
    pressed = await club.tap("Ana", club.posts(round_title("fr"))[-1], said("fr", "Report"))
    await club.tap("Ana", pressed, said(code, "I won"))
    await club.answer(await club.opponent("Ana"))
    assert said("fr", "Report") in labels(club.posts(round_title("fr"))[-1])


async def test_the_reasons_and_the_log_of_an_earlier_draw_follow_the_reader(club, install):
    await begin(club)
    await club.beat("Ana")
    await club.next_date()
    install(pseudo.CODE, pseudo.compiled())
    await club.simulation.restart()
    for member in ("Ana", club.organiser):
        club.reads(member, pseudo.CODE)
    for reply in (await club.say("Ana", "why"), await club.staff("event log")):
        assert len(text(reply)) > 100
        assert set(latin_words(text(reply))) <= {*club.players, "League", "swiss"}


async def test_a_change_of_language_rewrites_the_open_posts_and_can_be_undone(club):
    await begin(club)
    old = club.posts(round_title("en"))[-1]
    button = next(each["custom_id"] for each in controls(old.components) if each["label"] == "Report")
    await club.set(language="es")
    await club.simulation.restart()
    assert [each.id for each in club.posts(round_title("es"))] == [old.id]
    assert "I won" in labels(await club.member("Ana").click(old, custom_id=button))
    await club.undo()
    assert [each.id for each in club.posts(round_title("en"))] == [old.id]


async def bring_in(club, saved):
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    await club.next_date()


@pytest.mark.more
async def test_an_event_comes_back_from_its_export_in_its_language(club):
    await begin(club, language="pt-BR")
    await bring_in(club, (await exported(club))["event.json"])
    assert club.posts(round_title("pt-BR", 2))


async def test_one_from_a_host_with_more_languages_plays_on_in_english(club):
    await begin(club, language="fr")
    saved = json.loads((await exported(club))["event.json"])
    saved["settings"]["language"] = "fi"
    await bring_in(club, json.dumps(saved).encode())
    assert club.posts(round_title("en", 2))


async def test_files_for_programs_are_the_same_in_every_language(club):
    await begin(club)
    await club.tap("Ana", await club.say("Ana", "report"), "We drew")
    await club.answer(await club.opponent("Ana"))
    before = await exported(club)
    await club.set(language="de")
    club.reads(club.organiser, "fr")
    after = await exported(club)
    for_programs = [name for name in before if name.endswith((".csv", ".trf"))]
    assert len(for_programs) > 2 and all(before[name] == after[name] for name in for_programs)
    assert '<html lang="de"' in after["event.html"].decode()


async def test_pages_are_in_the_events_language_and_their_data_is_not(club):
    await begin(club)
    async with club.simulation.with_pages() as url, aiohttp.ClientSession() as session:
        await (site := Site(club, url, session)).publish()
        before = await site.data("standings")
        await club.set(language="es")
        assert said("es", "Standings") in await site.words("standings")
        assert await site.data("standings") == before


async def test_roles_are_renamed_and_no_room_or_role_is_made_again(club):
    await (server := Server(club)).allow()
    await begin(club, settings=EVERYTHING)
    await server.settle()
    ids = [each.id for each in server.channels()], set(server.guild.roles)
    await club.set(language="fr")
    await server.settle()
    assert said("fr", "{event} player", event="League") in server.roles()
    assert ids[0] and ids == ([each.id for each in server.channels()], set(server.guild.roles))


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("es-ES", "viernes 19:00"),
        ("fr", "demain 19h"),
        ("de", "Fr 19 Uhr"),
        ("pt-BR", "amanhã às 19h"),
        ("de", "fri 7pm"),
    ],
)
async def test_a_first_date_is_typed_in_the_organisers_language(club, locale, typed):
    club.reads(club.organiser, locale)
    assert stamp(FIRST) in text(
        await club.staff("event create", format="feeder", name="Liga", first_date=typed)
    )


@pytest.mark.translated_commands
async def test_descriptions_of_commands_are_translated_and_their_names_are_not(club):
    def nodes(node):
        return [node, *(each for option in node.get("options", ()) for each in nodes(option))]

    def longest(node, key):
        return max(map(len, [str(node.get(key, "")), *(node.get(f"{key}_localizations") or {}).values()]))

    tree = club.simulation.bot.tree
    for command in tree.get_commands():
        parts = nodes(await command.get_translated_payload(tree, tree.translator))
        for each in parts:
            assert not each.get("name_localizations")
            assert each["description_localizations"].keys() >= {"de", "es-ES", "es-419", "fr", "pt-BR"}
            assert longest(each, "description") <= 100
        parts += [choice for each in parts for choice in each.get("choices", ())]
        assert sum(longest(each, key) for each in parts for key in ("name", "description", "value")) <= 8000
