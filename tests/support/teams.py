"""Makes teams through the commands, and plays their matches. Members are called Rook1, Rook2 and so on."""

from storage import boards, entrants
from tests.support.club import labels, text

TEAMS = ["Rook", "Pawn", "King", "Wolf", "Bear", "Hawk", "Lynx", "Orca"]
"""In the order of rating. A team is called this with an s."""


async def team_event(club, format, size, teams=0, settings=None, members=None, **options):
    """Each team has `members`, or else as many as it takes."""
    await club.create(format, 0, settings, team_size=str(size), **options)
    for place, stem in enumerate(TEAMS[:teams]):
        await found(club, stem, members or int(str(size).partition("-")[0]), 2200 - 100 * place)


async def found(club, stem, members, rating=1500):
    await club.say(f"{stem}1", "join", team=f"{stem}s", rating=rating)
    for n in range(2, members + 1):
        await recruit(club, stem, f"{stem}{n}", rating - n)


async def recruit(club, stem, name, rating=None):
    await club.say(name, "join", team=f"{stem}s", **({"rating": rating} if rating else {}))
    return await club.tap(f"{stem}1", club.posts(f"{name} asks to join")[-1], "Accept")


async def stand_in(club, stem, name, instead_of=None, **options):
    options |= {"instead_of": instead_of} if instead_of else {}
    reply = await club.say(f"{stem}1", "team", stand_in=club.member(name), **options)
    asking = club.posts(f"asks {name} to stand in")
    return await club.tap(name, asking[-1], "Accept") if asking else reply


async def press(club, name, label, **options):
    """A button of /team."""
    return await club.tap(name, await club.say(name, "team", **options), label)


async def roster(club, team):
    lines = text(await club.staff("team", team=team)).partition("Who played")[0].splitlines()
    return [line.split()[1] for line in lines if line[:1].isdigit()]


async def boards_of(club, team, number=None):
    """Those of a team's match in a round, or in the latest, each with its players' `names`."""
    own = [m for m in await club.every_match(0) if team in m.names and m.state != "fixture" and m.names[1:]]
    match = next(m for m in reversed(own) if number in (None, m.round))
    async with club.simulation.service.database.read() as tx:
        rows, called = await boards.of_match(tx, match.id), await entrants.directory(tx, match.event_id)
    for row in rows:
        row.names = [called[seat] for seat in row.seats]
        row.own = row.names[[called[each] for each in row.teams].index(team)]
        row.other = row.names[row.names[0] == row.own]
    return rows


async def line_up(club, team, number=None):
    return [board.own for board in await boards_of(club, team, number)]


async def play_board(club, board, label):
    await club.report(board.own, label)
    reply = text(await club.answer(board.other))
    assert "Confirmed" in reply, reply
    return reply


async def play_boards(club, team, outcomes):
    """With W, D or L for each of its boards, and a dot for one that is left."""
    for board, outcome in zip(await boards_of(club, team), outcomes, strict=False):
        if outcome != ".":
            await play_board(club, board, {"W": "I won", "D": "We drew", "L": "I lost"}[outcome])


async def set_board(club, board, label):
    form = await club.staff("result set", match=f"#{board.id}")
    assert label in labels(form), labels(form)
    return await club.tap(club.organiser, form, label)


async def result_of(club, team, number=None):
    """The places and the scores of its match, its own first."""
    own = [m for m in await club.every_match(0) if team in m.names and m.state != "fixture" and m.names[1:]]
    match = next(m for m in reversed(own) if number in (None, m.round))
    step = 1 if match.names[0] == team else -1
    return match.result and (match.result.places[::step], match.result.scores[::step])
