"""Runs an event with rated players through its commands, and reads it back from the replies."""

import csv
import io
import re

from tests.support.club import labels, text

NAMES = [
    "Alba",
    "Brix",
    "Cleo",
    "Dov",
    "Esme",
    "Finn",
    "Gaia",
    "Hugo",
    "Isla",
    "Joss",
    "Kira",
    "Lev",
    "Mina",
    "Nils",
    "Orla",
    "Pim",
    "Quade",
    "Rhea",
    "Sami",
    "Tove",
]
"""The alphabet is also the order of rating."""
SYSTEMS = ["uschess", "sliding", "distance", "fide"]


def everyone(tables):
    return [name for table in tables for name in table]


def who_in(words):
    return list(dict.fromkeys(re.findall(rf"\b(?:{'|'.join(NAMES)})\b", words)))


async def sign_up(club, format, size, settings=None, **options):
    await club.create(format, 0, settings, **{"first_date": None} | options)
    for place, name in enumerate(NAMES[:size]):
        await club.say(name, "join", rating=2200 - 40 * place)


async def evening(club, format, size, settings=None, **options):
    await sign_up(club, format, size, settings, **options)
    await club.staff("round next")


async def weekly(club, format, size, settings=None, **options):
    await sign_up(club, format, size, settings, **{"first_date": "2026-01-02 19:00"} | options)
    await club.next_date()


async def sheet(club, **options):
    return text(await club.staff("pairings", **options)).splitlines()[1:]


async def boards(club, **options):
    return [
        found for line in await sheet(club, **options) if len(found := who_in(line)) > 1 and is_game(line)
    ]


def is_game(line):
    return not line.startswith(("Bye", "Half-point", "Not playing"))


async def byes(club, **options):
    return [name for line in await sheet(club, **options) if line.startswith("Bye") for name in who_in(line)]


async def ranking(club, **options):
    return who_in(text(await club.staff("standings", **options)))


async def points(club, **options):
    rows = re.findall(r"^\d+\. (\w+)[^·]*· (\S+) ", text(await club.staff("standings", **options)), re.M)
    return {name: float(figure.replace("½", ".5")) for name, figure in rows}


async def explanation(club, name):
    return text(await club.tap(name, await club.say(name, "standings"), "How it is counted"))


async def rule(club, match, label):
    return await club.tap(club.organiser, await club.staff("result set", match=match), label)


async def open_matches(club):
    rounds = range(1, (await club.event()).round + 1)
    return {" ".join(m.names) for n in rounds for m in await club.games(n) if not m.result}


async def wins(club, *names):
    for name in names:
        await club.beat(name)


async def play(club, better=min):
    """Every open two-player match goes to the better rated."""
    for line in await sheet(club):
        if " vs " in line and len(pair := who_in(line)) == 2 and "✓" not in line:
            await club.beat(better(pair))


async def rounds(club, how_many):
    for _ in range(how_many):
        await play(club)
        await club.next_date()


async def table_result(club, table, scores, match=None):
    lines = "\n".join(f"{name}: {scores.get(name, 0)}" for name in table)
    form = await club.staff("result set", match=match or table[0])
    values = {"lines": lines} if len(table) > 4 else {name: scores.get(name, 0) for name in table}
    reply = text(await club.submit(club.organiser, form, **values))
    assert "Staff set" in reply, reply
    return reply


async def choose_seats(club):
    while asking := club.posts(", choose your seat"):
        (chooser,) = re.findall(r"(\w+), choose your seat", text(asking[0]))
        await club.tap(chooser, asking[0], labels(asking[0])[0])


async def exported(club):
    files = (await club.staff("event export")).response.attachments
    return {each.filename: await each.read() for each in files}


async def reimport(club, edit=bytes):
    """Carry on with a copy of the event, in another channel."""
    data = edit((await exported(club))["event.json"])
    await club.staff_sure("event cancel")
    club.channel = club.guild.create_text_channel("copy")
    await club.import_file("event.json", data)
    assert (await club.event()).channel_id == club.channel.id


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def trf_players(files):
    lines = [line for line in files["event.trf"].decode().splitlines() if line.startswith("001")]
    return {line[14:47].strip(): line for line in lines}


async def propose(club, name, when, zone="UTC"):
    """Without a zone, the form's own is left as it is."""
    form = await club.answer(name, "Propose a time")
    return await club.submit(name, form, when=when, **{"zone": zone} if zone else {})


async def be_away(club, name, *numbers):
    return await club.member(name).select((await club.say(name, "away")).response, [str(n) for n in numbers])


def crowned(club):
    return [line for post in club.posts("🏆") for line in text(post).splitlines() if "🏆" in line]


async def vtes_to_the_toss(club):
    """Two sweeps, and eight players level behind them for three places."""
    await evening(club, "vtes", 10, rounds=1)
    tables = await boards(club)
    for table in tables:
        await table_result(club, table, {table[0]: 5})
    return tables
