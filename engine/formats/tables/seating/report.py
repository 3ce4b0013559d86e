"""A seating in words: the report for staff, the reason for each seat, and what a round repeats."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, permutations

from engine.formats.tables.seating import criteria
from engine.formats.tables.seating.criteria import MEETINGS, TRANSFERS, VPS, Rules, Tally, transfers
from engine.formats.tables.seating.rotas import Round, games_played
from engine.messages import Text, joined, listed, plural, say, sentences, stock, who

_NAMES = (
    say("Same prey again"),
    say("Together in every round"),
    say("Available VPs, deviation"),
    say("Repeat meetings"),
    say("Seat 5 again"),
    say("Same relative position again"),
    say("Same seat again"),
    say("Starting transfers, deviation"),
    say("Adjacent again, or apart again"),
)


def _times(times: int) -> Text:
    return say("once") if times == 1 else say("twice") if times == 2 else say("{n} times", n=times)


def _some(items: Sequence[Text], total: int, joint: str) -> Text:
    return joined(joint, *items, say("and {n:,} more", n=total - len(items)) if total > len(items) else "")


def _miss(criterion: int, what: tuple[int, ...], repeats: int) -> Text:
    a, b, times = who(what[0]), who(what[1]), _times(repeats)
    if criterion in (criteria.FIFTH_SEAT, criteria.SAME_SEAT):
        return say("{a} has seat {seat} {times}", a=a, seat=what[1] + 1, times=times)
    if criterion in (criteria.ALWAYS_MEET, MEETINGS):
        return say("{a} and {b} meet {times}", a=a, b=b, times=times)
    if criterion == criteria.SAME_KIND and what[2]:
        return say("{a} and {b} sit side by side {times}", a=a, b=b, times=times)
    if criterion == criteria.SAME_KIND:
        return say("{a} and {b} sit apart {times}", a=a, b=b, times=times)
    return (
        say("{a} preys on {b} {times}", a=a, b=b, times=times),
        say("{a} is the prey of {b} {times}", a=a, b=b, times=times),
        say("{a} is grand-predator to {b} {times}", a=a, b=b, times=times),
        say("{a} is grand-prey to {b} {times}", a=a, b=b, times=times),
        say("{a} sits across from {b} {times}", a=a, b=b, times=times),
    )[what[2] if criterion == criteria.SAME_POSITION else 0]


def _totals(tally: Tally, criterion: int, most: int | None) -> Text:
    """Who has which total, the lowest mean first."""
    holders = defaultdict(list)
    for player, total in sorted(tally.totals[criterion].items()):
        holders[total, tally.games[player]].append(who(player))
    keys = sorted(holders, key=lambda key: (key[0] / key[1], key))
    parts = []
    for total, n in keys[:3] + keys[-3:] if most and len(keys) > 6 else keys:
        names = _some(holders[total, n][:most], len(holders[total, n]), ", ")
        parts.append(plural("{sum} in {n} game: {who}", "{sum} in {n} games: {who}", n, sum=total, who=names))
    if len(parts) < len(keys):
        return say("Totals: {totals} (the lowest and highest only)", totals=joined("; ", *parts))
    return say("Totals: {totals}", totals=joined("; ", *parts))


def _criterion_line(tally: Tally, label: int, criterion: int, most: int | None) -> Text:
    name = _NAMES[criterion] if criterion != VPS or tally.rules.preying else say("Table sizes, deviation")
    figure = tally.figure(criterion)
    if criterion in criteria.DEVIATIONS:
        shown: Text = say("{decimal}", decimal=f"{round(figure, 6):g}")
        behind = _totals(tally, criterion, most) if figure else ""
    else:
        misses = tally.misses(criterion)
        worst = sorted(sorted(misses, key=lambda miss: -miss[1])[:most])
        shown, behind = (
            say("{n:,}", n=int(figure)),
            _some([_miss(criterion, *miss) for miss in worst], len(misses), "; "),
        )
    return joined(". ", label, joined(": ", name, shown), behind)


def report(tally: Tally, most: int | None = None) -> list[Text]:
    """A line for each criterion with the players behind it, at most `most` to a list, then the meetings."""
    lines = [_criterion_line(tally, label, each, most) for label, each in enumerate(tally.rules.shown, 1)]
    spread = sorted(Counter(tally.meetings.values()).items())
    counts = (joined(": ", _times(times), say("{n:,}", n=pairs)) for times, pairs in spread)
    lines.append(say("Pairs that meet {counts}", counts=joined(", ", *counts)))
    if tally.rules.preying:
        turned = tally.inversions()
        names = _some([listed(map(who, pair)) for pair in turned[:most]], len(turned), "; ")
        heading = say("Inversions (each preys on the other in turn): {n:,}", n=len(turned))
        lines.append(joined(". ", heading, names))
    return lines


def verdict(tally: Tally, optimal: bool, prey_bound: float, frozen: bool) -> list[Text]:
    """How good the seating is known to be. `prey_bound` is the least that criterion 1 can be."""
    proven = say("This seating is provably optimal.")
    found = say("This is the best seating found; it is not proven optimal.")
    missed = say("Criterion 1 is not met: the search found no seating that meets it.")
    if frozen:
        proven = say("This seating is provably optimal after the rounds already played.")
        found = say(
            "This is the best seating found after the rounds already played; it is not proven optimal."
        )
        missed = say(
            "Criterion 1 is not met: the search found no seating after the rounds already played that meets it."
        )
    if prey_bound:
        x = say("{n} players over {rounds} rounds", n=len(tally.games), rounds=tally.rounds)
        missed = say("Criterion 1 cannot be met: with {x}, some predator must have the same prey again.", x=x)
    unmet = tally.rules.preying and (prey_bound or tally.misses(criteria.SAME_PREY))
    return [proven if optimal else found, *([missed] if unmet else [])]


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


def ring(table: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each predator with their prey."""
    return zip(table, (*table[1:], table[0]), strict=True)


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
    known = [say("{who} ({times})", who=who(other), times=_times(n)) for other, n in met if n]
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
        yield say("You have had this seat {times} before.", times=_times(times))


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
            yield say("{a} and {b} have already shared a table {times}.", a=who(a), b=who(b), times=_times(n))
    for seat, a in chain.from_iterable(map(enumerate, tables)):
        if n := before.same_seat[a]:
            yield say("{a} has already had seat {seat} {times}.", a=who(a), seat=seat + 1, times=_times(n))
