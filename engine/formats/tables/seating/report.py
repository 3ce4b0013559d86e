"""A seating in words, as the report for staff."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.formats.tables.seating import criteria
from engine.formats.tables.seating.criteria import MEETINGS, VPS, Tally
from engine.messages import Text, joined, listed, plural, say, who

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


def times_in_words(times: int) -> Text:
    return say("once") if times == 1 else say("twice") if times == 2 else say("{n} times", n=times)


def _some(items: Sequence[Text], total: int, joint: str) -> Text:
    return joined(joint, *items, say("and {n:,} more", n=total - len(items)) if total > len(items) else "")


def _miss(criterion: int, what: tuple[int, ...], repeats: int) -> Text:
    a, b, times = who(what[0]), who(what[1]), times_in_words(repeats)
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


def _totals(tally: Tally, criterion: int, most: int) -> Text:
    """Who has which total, the lowest mean first."""
    holders = defaultdict(list)
    for player, total in sorted(tally.totals[criterion].items()):
        holders[total, tally.games[player]].append(who(player))
    keys = sorted(holders, key=lambda key: (key[0] / key[1], key))
    parts = []
    for total, n in keys[:3] + keys[-3:] if len(keys) > 6 else keys:
        names = _some(holders[total, n][:most], len(holders[total, n]), ", ")
        parts.append(plural("{sum} in {n} game: {who}", "{sum} in {n} games: {who}", n, sum=total, who=names))
    if len(parts) < len(keys):
        return say("Totals: {totals} (the lowest and highest only)", totals=joined("; ", *parts))
    return say("Totals: {totals}", totals=joined("; ", *parts))


def _criterion_line(tally: Tally, label: int, criterion: int, most: int) -> Text:
    name = _NAMES[criterion] if criterion != VPS or tally.rules.preying else say("Table sizes, deviation")
    figure = tally.figure(criterion)
    if criterion in criteria.DEVIATIONS:
        shown: Text = say("{decimal}", decimal=f"{round(figure, 6):g}")
        behind = _totals(tally, criterion, most) if figure else ""
    else:
        misses = tally.misses(criterion)
        worst = sorted(sorted(misses, key=lambda miss: -miss[1])[:most])
        shown = say("{n:,}", n=int(figure))
        behind = _some([_miss(criterion, *miss) for miss in worst], len(misses), "; ")
    return joined(". ", label, joined(": ", name, shown), behind)


def report(tally: Tally, most: int) -> list[Text]:
    """A line for each criterion with the players behind it, at most `most` to a list, then the meetings."""
    lines = [_criterion_line(tally, label, each, most) for label, each in enumerate(tally.rules.shown, 1)]
    spread = sorted(Counter(tally.meetings.values()).items())
    counts = (joined(": ", times_in_words(times), say("{n:,}", n=pairs)) for times, pairs in spread)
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
