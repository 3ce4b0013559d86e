"""A seating in words: the report for staff, the reason for each seat, and what a round repeats."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from engine.formats.tables.seating.criteria import (
    ALWAYS_MEET,
    DEVIATIONS,
    FIFTH_SEAT,
    MEETINGS,
    SAME_KIND,
    SAME_POSITION,
    SAME_PREY,
    SAME_SEAT,
    TRANSFERS,
    VPS,
    Rules,
    Tally,
    transfers,
)
from engine.formats.tables.seating.rotas import Round, games_played
from engine.text import count, listed, number, who

_NAMES = (
    "Same prey again",
    "Together in every round",
    "Available VPs, deviation",
    "Repeat meetings",
    "Seat 5 again",
    "Same relative position again",
    "Same seat again",
    "Starting transfers, deviation",
    "Adjacent again, or apart again",
)
_POSITIONS = ("preys on", "is the prey of", "is grand-predator to", "is grand-prey to", "sits across from")


def _times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def _some(items: Sequence[str], total: int, separator: str) -> str:
    return separator.join(items) + (
        f"{separator}and {total - len(items):,} more" if total > len(items) else ""
    )


def _miss(criterion: int, what: tuple[int, ...], times: int) -> str:
    player = who(what[0])
    if criterion in (FIFTH_SEAT, SAME_SEAT):
        return f"{player} has seat {what[1] + 1} {_times(times)}"
    other = who(what[1])
    if criterion in (ALWAYS_MEET, MEETINGS):
        return f"{player} and {other} meet {_times(times)}"
    if criterion == SAME_KIND:
        return f"{player} and {other} sit {'side by side' if what[2] else 'apart'} {_times(times)}"
    return f"{player} {_POSITIONS[what[2] if criterion == SAME_POSITION else 0]} {other} {_times(times)}"


def _totals(tally: Tally, criterion: int, most: int | None) -> str:
    """Who has which total, the lowest mean first."""
    holders = defaultdict(list)
    for player, total in sorted(tally.totals[criterion].items()):
        holders[total, tally.games[player]].append(who(player))
    keys = sorted(holders, key=lambda key: (key[0] / key[1], key))
    if most and len(keys) > 6:
        keys = keys[:3] + keys[-3:]
    parts = [
        f"{total} in {count(games, 'game')}: "
        + _some(holders[total, games][:most], len(holders[total, games]), ", ")
        for total, games in keys
    ]
    return "; ".join(parts) + (" (the lowest and highest only)" if len(keys) < len(holders) else "")


def _criterion_line(tally: Tally, label: int, criterion: int, most: int | None) -> str:
    name = "Table sizes, deviation" if criterion == VPS and not tally.rules.has_prey else _NAMES[criterion]
    if criterion in DEVIATIONS:
        figure = tally.figure(criterion)
        totals = f". Totals: {_totals(tally, criterion, most)}" if figure else ""
        return f"{label}. {name}: {round(figure, 6):g}{totals}"
    if not (misses := tally.misses(criterion)):
        return f"{label}. {name}: 0"
    worst = sorted(misses, key=lambda miss: -miss[1])[:most]
    named = [_miss(criterion, *miss) for miss in sorted(worst)]
    return f"{label}. {name}: {tally.figure(criterion):,}. {_some(named, len(misses), '; ')}"


def report(tally: Tally, most: int | None = None) -> list[str]:
    """A line for each criterion with the players behind it, at most `most` to a list, then the meetings."""
    lines = [
        _criterion_line(tally, label, criterion, most) for label, criterion in enumerate(tally.rules.shown, 1)
    ]
    spread = sorted(Counter(tally.meetings.values()).items())
    lines.append("Pairs that meet " + ", ".join(f"{_times(times)}: {pairs:,}" for times, pairs in spread))
    if tally.rules.has_prey:
        turned = tally.inversions()
        named = [f"{who(a)} and {who(b)}" for a, b in turned[:most]]
        names = f". {_some(named, len(turned), '; ')}" if turned else ""
        lines.append(f"Inversions (each preys on the other in turn): {len(turned):,}{names}")
    return lines


def verdict(tally: Tally, optimal: bool, prey_bound: float, frozen: bool) -> list[str]:
    """How good the seating is known to be. `prey_bound` is the least that criterion 1 can be."""
    given = " after the rounds already played" if frozen else ""
    lines = [
        f"This seating is provably optimal{given}."
        if optimal
        else f"This is the best seating found{given}; it is not proven optimal."
    ]
    if tally.rules.has_prey and prey_bound:
        field = f"{len(tally.games)} players over {tally.rounds} rounds"
        lines.append(f"Criterion 1 cannot be met: with {field}, some predator must have the same prey again.")
    elif tally.rules.has_prey and tally.misses(SAME_PREY):
        lines.append(f"Criterion 1 is not met: the search found no seating{given} that meets it.")
    return lines


class Past:
    """What the played rounds hold of one round's tables. In a long league, far quicker than a `Tally`."""

    def __init__(self, tables: Round, played: Sequence[Round]) -> None:
        self.games = games_played(played)
        self.met: Counter[tuple[int, int]] = Counter()
        self.preys: Counter[tuple[int, int]] = Counter()
        self.same_seat: Counter[int] = Counter()
        table_of = {player: number for number, table in enumerate(tables) for player in table}
        seat_of = {player: seat for table in tables for seat, player in enumerate(table)}
        earlier = [table for round_ in played for table in round_]
        self.same_seat.update(
            p for table in earlier for seat, p in enumerate(table) if seat_of.get(p) == seat
        )
        for table in earlier:
            if len({table_of.get(player) for player in table}) < len(table):
                self.met.update(permutations(table, 2))
                self.preys.update(_ring(table))


def _ring(table: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each predator with their prey."""
    return zip(table, (*table[1:], table[0]), strict=True)


def seat_reason(table: Sequence[int], seat: int, before: Past, planned: Tally, optimal: bool) -> str:
    """Why a player has this seat. `planned` has the played rounds, this one and those ahead."""
    player, prey, predator = table[seat], table[(seat + 1) % len(table)], table[seat - 1]
    has_prey = planned.rules.has_prey
    start = f", and start with {count(transfers(seat), 'transfer')}" if has_prey else ""
    sentences = [f"You have seat {seat + 1} at a table of {len(table)}{start}."]
    repeats = []
    if known := [
        f"{who(other)} ({_times(times)})" for other in table if (times := before.met[player, other])
    ]:
        repeats.append(f"you have shared a table with {listed(known)}")
    if has_prey and before.preys[player, prey]:
        repeats.append(f"{who(prey)} has been your prey")
    if has_prey and before.preys[predator, player]:
        repeats.append(f"{who(predator)} has been your predator")
    if times := before.same_seat[player]:
        repeats.append(f"you have had this seat {_times(times)}")

    if not before.games[player]:
        sentences.append("It is your first table here, so nothing can repeat.")
    elif not repeats:
        sentences.append("You have not met anyone at this table, nor had this seat.")
    else:
        sentences.append(f"Before this round, {'; '.join(repeats)}.")
        proof = "No seating is" if optimal else "The search found no seating that is"
        sentences.append(f"{proof} better for the field as a whole.")
    games = planned.games[player]
    span = f"Over your {count(games, 'game')} so far, counting this one,"
    if games > before.games[player] + 1:
        span = f"If attendance stays the same, over your first {games} games"
    if has_prey:
        sentences.append(
            f"{span} you have {count(planned.totals[TRANSFERS][player], 'starting transfer')} "
            f"and {planned.totals[VPS][player]} VPs to play for."
        )
    else:
        sentences.append(
            f"{span} your tables have {number(planned.totals[VPS][player] / games)} players on average."
        )
    return " ".join(sentences)


def repeats_in(tables: Round, played: Sequence[Round], rules: Rules) -> Iterator[str]:
    """What a round repeats from the played ones, the gravest first."""
    before = Past(tables, played)
    for table in tables:
        for predator, prey in _ring(table):
            if rules.has_prey and before.preys[predator, prey]:
                yield f"{who(predator)} has had {who(prey)} as prey before, which criterion 1 forbids."
    for table in tables:
        for player, other in combinations(table, 2):
            if times := before.met[player, other]:
                yield f"{who(player)} and {who(other)} have already shared a table {_times(times)}."
    for table in tables:
        for seat, player in enumerate(table):
            if times := before.same_seat[player]:
                yield f"{who(player)} has already had seat {seat + 1} {_times(times)}."
