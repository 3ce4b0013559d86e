"""Every format and command in a made-up language. The `club` checks Discord's limits as it goes."""

import json
import re
from string import ascii_uppercase
from typing import get_args

import aiohttp
import pytest

from cli.demo.cast import names
from cli.demo.script import EVENTS, READY_MADE, Script
from engine.formats.swiss.settings import SwissTiebreak
from engine.languages import known
from engine.registry import FORMATS
from engine.settings import menu
from league import ready_made
from league.settings import changing, describing
from league.time.zones import suggest_zones
from pictures import drawing, printing
from pictures.cache import PictureCache
from tests.languages import pseudo
from tests.languages.tour import Tour, latin_words, sent
from tests.web.site import Site, words

KINDS = {name: min(size, 9) for name, (size, _) in EVENTS.items()}
KINDS |= {name: size for name, (size, _) in READY_MADE.items()} | {"esports": 20, "team-chess": 16}
_ON_A_PICTURE = {"kind", "fonts", "zone", "form", "language"}
"""Keys whose values a template looks up, and never shows."""
_FILES, _MARKS = r"[\w-]+\.(json|txt|csv|pdf|png|html|trf|zip)", r"\b[0-9a-f]{8}\b"
_RHYTHMS = r"^(daily|every \d (days|weeks)|mon, thu)$"


def names_of_things(club):
    """People, games, places, and the few settings that the demo changes."""
    typed = [*names(40), *ascii_uppercase, "Roundkeeper JSON Demo Europe Paris"]
    typed += [each.name for each in map(club.env.backend.get_user, club.env.backend.users)]
    typed += [each.settings.get("game", "") for each in ready_made.catalogue().values()]
    typed += ["public public_ratings seasons voice_rooms player_role champion_role yes"]
    return set(latin_words(" ".join(typed)))


def what_is_typed():
    """Every setting, and its values."""
    typed = [
        *FORMATS,
        *ready_made.catalogue(),
        *suggest_zones(""),
        *known(),
        "English",
        *get_args(SwissTiebreak),
    ]
    typed += [name for group in menu.GROUPS for name in group.labels]
    for format, stored in (
        *((name, {}) for name in FORMATS),
        *((each.format, each.settings) for each in ready_made.catalogue().values()),
    ):
        for setting in describing.described(format, changing.changed(format, {}, stored)):
            typed += [setting.value, *setting.choices]
    return set(latin_words(" ".join(typed)))


def stored_translations(club):
    """The made-up words in the database, but for those that the demo's members typed."""
    typed = " ".join(
        pseudo.translated(each.id)
        for each in pseudo.english()
        if any(file.startswith("cli/demo") for file, _ in each.locations) and not each.pluralizable
    )
    return set(re.findall(r"\w*яя\w*", club.dump().lower())) - set(re.findall(r"\w+", typed.lower()))


def on_pictures(value, key=""):
    if isinstance(value, dict):
        return [text for name, each in value.items() for text in on_pictures(each, name)]
    if isinstance(value, list):
        return [text for each in value for text in on_pictures(each, key)]
    return [value] if isinstance(value, str) and key not in _ON_A_PICTURE else []


@pytest.fixture
def drawn(monkeypatch):
    """The words of each picture and PDF."""
    found = []

    def note(title, sections):
        found.extend(on_pictures(list(map(json.loads, drawing._inputs(title, sections).values()))))
        return b"Drawn"

    async def png(_, picture):
        return note("", (picture,))

    monkeypatch.setattr(PictureCache, "png", png)
    monkeypatch.setattr(printing, "draw", lambda picture: note("", (picture,)))
    monkeypatch.setattr(printing, "print_event", note)
    return found


def untranslated(club, texts, also=()):
    """Each Latin word, with a text that has it."""
    allowed = names_of_things(club).union(also)
    commands = sorted(
        (each.qualified_name for each in club.simulation.bot.tree.walk_commands()), reverse=True
    )
    typed = re.compile("|".join((*(f"/{name}" for name in commands), _FILES, _MARKS, _RHYTHMS, r"\w+…")))
    texts = [typed.sub("", text) for text in texts]
    found = {word: text for text in texts for word in latin_words(text) if word not in allowed}
    return "\n".join(
        f"{word}: {text[max(0, text.find(word) - 40) :][:120]!r}" for word, text in found.items()
    )


@pytest.mark.parametrize("kind", KINDS)
async def test_an_event_is_played_through_with_no_untranslated_text(in_pseudo, drawn, kind):
    club = in_pseudo
    script = Script(club.simulation, kind, KINDS[kind], seed=3)
    tour, play, turns = (
        Tour(club, *list(script.cast.members.values())[:2]),
        script.cast.play,
        iter(range(999)),
    )

    async def look_and_play(**how):
        if next(turns) in (0, 3):
            await tour.look()
        await play(**how)

    script.cast.play = look_and_play
    await script.play_through(lambda _: None)
    await tour.look()
    await club.staff("event export")
    async with club.simulation.with_pages() as url, aiohttp.ClientSession() as session:
        site = Site(club, url, session)
        site.link = await script.publish()
        pages = await site.everything()
    shown = [words(page) for page in pages.values() if "<html" in page]
    shown += re.findall(r'(?:aria-label|title|data-lost|data-gone)="([^"]*)"', "".join(pages.values()))
    shown += re.findall(r"SUMMARY:(.*)", "".join(pages.values()))
    assert drawn and len(shown) > 20
    assert not (left := untranslated(club, [*sent(club.env.backend.http_requests), *drawn, *shown])), left
    assert not stored_translations(club)


@pytest.mark.parametrize("kind", [*EVENTS, "vtes-sanctioned", "esports"])
@pytest.mark.more
async def test_no_command_answers_with_untranslated_text(in_pseudo, drawn, kind):
    club = in_pseudo
    script = Script(club.simulation, kind, KINDS[kind], seed=3)
    tour = Tour(club, *list(script.cast.members.values())[:2])
    await script.set_up()
    for _ in range(2):
        await script.next_date() or await script.begin()
    await tour.meddle()
    assert tour.used == tour.commands.keys()
    assert not (
        left := untranslated(club, [*sent(club.env.backend.http_requests), *drawn], what_is_typed())
    ), left
    assert not stored_translations(club)


@pytest.mark.parametrize("kind", ["feeder", "conference", "vtes", "double-elimination", "esports"])
@pytest.mark.more
async def test_a_crowd_with_the_longest_names_loses_no_line(in_pseudo, monkeypatch, kind):
    club = in_pseudo
    monkeypatch.setattr("cli.demo.script.names", lambda n: [f"{k}_".ljust(32, "_") for k in range(n)])
    script = Script(club.simulation, kind, 64, seed=3)
    await script.set_up()
    await script.next_date() or await script.begin()
    await script.cast.play(dispute=True)
    await script.next_date()
    await Tour(club, *list(script.cast.members.values())[:2]).look()
    texts = list(sent(club.env.backend.http_requests))
    assert max(map(len, texts)) > 1500
    # A name that was shortened to make room ends in an underscore or a digit.
    assert not [text for text in texts if len(text) > 1024 and re.search(r"[^_\d]…$", text)]


def test_the_pseudo_language_is_two_fifths_longer_and_keeps_its_placeholders():
    said = pseudo.translated(english := "Round {n} opens {when}.")
    assert len(said) >= 1.4 * len(english) and latin_words(said) == ["n", "when"]
