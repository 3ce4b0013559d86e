"""Why a player has their seat, and what a round repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, permutations

from engine.formats.tables.seating.criteria import TRANSFERS, VPS, Rules, Tally, ring, transfers
from engine.formats.tables.seating.report import times_in_words
from engine.formats.tables.seating.rotas import Round, games_played
from engine.messages import Text, listed, plural, say, sentences, stock, who


class Past:
    """What the played rounds hold of one round's tables. In a long league, far quicker than a `Tally`."""

    def __init__(self, tables: Round, played: Sequence[Round]) -> None:
        self.games = games_played(played)
        self.met: Counter[tuple[int, int]] = Counter()
        self.preys: Counter[tuple[int, int]] = Counter()
        table_of = {player: number for number, table in enumerate(tables) for player in table}
        seat_of = {player: seat for table in tables for seat, player in enumerate(table)}
        earlier = [table for round_ in played for table in round_]
        self.same_seat = Counter(p for table in earlier for at, p in enumerate(table) if seat_of.get(p) == at)
        for table in earlier:
            if len({table_of.get(player) for player in table}) < len(table):
                self.met.update(permutations(table, 2))
                self.preys.update(ring(table))


def seat_reason(
    table: Sequence[int], seat: int, name: str | int, before: Past, planned: Tally, optimal: bool
) -> Text:
    """Why a player has this seat. `planned` has the played rounds, this one and those ahead."""
    player, size = table[seat], len(table)
    if planned.rules.preying:
        start = plural("{n} transfer", "{n} transfers", transfers(seat))
        place = say(
            "You have seat {n} at a table of {of}, and start with {x}.", n=stock(name), of=size, x=start
        )
    else:
        place = say("You have seat {n} at a table of {size}.", n=stock(name), size=size)
    if not before.games[player]:
        past: list[Text] = [say("It is your first table here, so nothing can repeat.")]
    elif not (past := list(_repeats(table, seat, before, planned.rules))):
        past = [say("You have not met anyone at this table, nor had this seat.")]
    elif optimal:
        past.append(say("No seating is better for the field as a whole."))
    else:
        past.append(say("The search found no seating that is better for the field as a whole."))
    return sentences(place, *past, _outlook(player, before, planned))


def met_before(table: Sequence[int], player: int, before: Past) -> Text:
    """Nothing if they have met nobody at the table."""
    met = ((other, before.met[player, other]) for other in table)
    known = [say("{who} ({times})", who=who(other), times=times_in_words(n)) for other, n in met if n]
    return say("Before this round, you have shared a table with {who}.", who=listed(known)) if known else ""


def _repeats(table: Sequence[int], seat: int, before: Past, rules: Rules) -> Iterator[Text]:
    player, prey, predator = table[seat], table[(seat + 1) % len(table)], table[seat - 1]
    if met := met_before(table, player, before):
        yield met
    if rules.preying and before.preys[player, prey]:
        yield say("{who} has been your prey before.", who=who(prey))
    if rules.preying and before.preys[predator, player]:
        yield say("{who} has been your predator before.", who=who(predator))
    if times := before.same_seat[player]:
        yield say("You have had this seat {times} before.", times=times_in_words(times))


def _outlook(player: int, before: Past, planned: Tally) -> Text:
    n, vps = planned.games[player], planned.totals[VPS][player]
    ahead, size = n > before.games[player] + 1, Fraction(vps, n)
    start = plural("{n} starting transfer", "{n} starting transfers", planned.totals[TRANSFERS][player])
    stake = listed([start, say("{n} VPs to play for", n=vps)])
    if ahead and planned.rules.preying:
        return say("If attendance stays the same, over your first {n} games you have {x}.", n=n, x=stake)
    if ahead:
        return say(
            "If attendance stays the same, over your first {n} games your tables have {size} players on average.",
            n=n,
            size=size,
        )
    games = plural("{n} game", "{n} games", n)
    if planned.rules.preying:
        return say("Over your {games} so far, counting this one, you have {x}.", games=games, x=stake)
    return say(
        "Over your {games} so far, counting this one, your tables have {size} players on average.",
        games=games,
        size=size,
    )


def repeats_in(tables: Round, played: Sequence[Round], rules: Rules) -> Iterator[Text]:
    """What a round repeats from the played ones, the gravest first."""
    before = Past(tables, played)
    for a, b in chain.from_iterable(map(ring, tables)):
        if rules.preying and before.preys[a, b]:
            yield say("{a} has had {b} as prey before, which criterion 1 forbids.", a=who(a), b=who(b))
    for a, b in (pair for table in tables for pair in combinations(table, 2)):
        if n := before.met[a, b]:
            yield say(
                "{a} and {b} have already shared a table {times}.",
                a=who(a),
                b=who(b),
                times=times_in_words(n),
            )
    for seat, a in chain.from_iterable(map(enumerate, tables)):
        if n := before.same_seat[a]:
            yield say(
                "{a} has already had seat {seat} {times}.", a=who(a), seat=seat + 1, times=times_in_words(n)
            )
