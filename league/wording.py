"""A match or a group in a few words."""

from collections.abc import Sequence
from datetime import datetime

from engine.formats.base import AnyFormat, players
from engine.messages import Text, joined, listed, ordinal, plural, say, when, who
from engine.model import Match, Progress, Result
from storage.match_rows import MatchRow


def outcome(seats: tuple[int, ...], result: Result) -> Text:
    """A result by name, such as "Ana beat Bo 6–0"."""
    order = sorted(range(len(seats)), key=lambda seat: result.places[seat] or len(seats) + 1)
    if not any(result.places):
        return say("{players}: not played", players=players(seats))
    if len(seats) > 2 and not result.scores and sorted(result.places) == [1, *[2] * (len(seats) - 1)]:
        winner, *rest = (who(seats[seat]) for seat in order)
        return say("{a} beat {b}", a=winner, b=listed(rest))
    if len(seats) > 2 and not result.scores and set(result.places) == {1}:
        return say("{who} drew", who=listed(map(who, seats)))
    if len(seats) > 2:
        return joined(", ", *(_at_table(seats[seat], result, seat) for seat in order))
    a, b = (who(seats[seat]) for seat in order)
    if not result.played:
        return say("{a} won by forfeit against {b}", a=a, b=b)
    said = say("{a} drew with {b}", a=a, b=b) if result.places == (1, 1) else say("{a} beat {b}", a=a, b=b)
    return joined(
        " ", said, joined("–", *(result.scores[seat] for seat in order if result.scores), result.drawn or "")
    )


def _at_table(entrant: int, result: Result, seat: int) -> Text:
    if not result.places[seat]:
        return say("{who} did not play", who=who(entrant))
    return joined(" ", who(entrant), result.scores[seat] if result.scores else ordinal(result.places[seat]))


def summary(match: Match) -> Text:
    first = who(match.seats[0])
    if match.kind == "game":
        return outcome(match.seats, match.result) if match.result else players(match.seats)
    return {
        "bye": say("{who} has the bye", who=first),
        "half-bye": say("{who} has a half-point bye", who=first),
        "absent": say("{who} sits out", who=first),
    }[match.kind]


def the_match(seats: tuple[int, ...], *, first: bool = False) -> Text:
    """By its players, where a sentence needs one thing. `first` is for its start."""
    if len(seats) <= 2:
        return players(seats)
    return (
        say("The table of {who}", who=players(seats))
        if first
        else say("the table of {who}", who=players(seats))
    )


def no_longer_playing(gone: Sequence[int]) -> Text:
    names = listed(map(who, gone))
    return plural("{who} is no longer playing.", "{who} are no longer playing.", len(gone), who=names)


def in_round(number: int, what: Text) -> Text:
    return say("Round {n}: {what}", n=number, what=what)


def is_named(rules: AnyFormat) -> bool:
    """Whether its rounds and matches are known by names such as Final, and not by numbers."""
    return rules.round_name(1, 1) != ""


def called(rules: AnyFormat, match: MatchRow, *, first: bool = True) -> Text:
    """What a match goes by, such as Round 2 or Semi-final 1. `first` is for the start of a sentence."""
    if match.label and is_named(rules):
        return match.label
    number = say("Round {n}", n=match.round) if first else say("round {n}", n=match.round)
    return say("{match}, board {n}", match=number, n=match.board) if match.board else number


def title_of(stage: Text, group: Text) -> Text:
    """Such as "Season 2, Division 1"; empty for a plain first stage."""
    return joined(", ", *dict.fromkeys((stage, group)))


def cut_round(rules: AnyFormat, progress: Progress, number: int | None) -> Text:
    """Such as "Top 4, Semi-finals", or "Top 4" alone if the round has only its number."""
    name = rules.round_name(number, progress.rounds) if number else ""
    return title_of(progress.name, "" if name == say("Round {n}", n=number or 0) else name)


def season_end(season: Text, moment: datetime | None) -> Text:
    """Of a ladder. Before its first season, that is when it opens."""
    if not season:
        return say("The ladder opens {when}.", when=when(moment)) if moment else ""
    if moment:
        return say("{stage} ends {when}.", stage=season, when=when(moment))
    return say("{stage} has no end date.", stage=season)
