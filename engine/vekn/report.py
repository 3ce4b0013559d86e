"""What the organiser of a sanctioned event hands in: the report, and the winner's deck."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from engine.formats.base import AnyFormat
from engine.formats.vtes.format import Vtes
from engine.messages import Text, listed, ordinal, plural, say, some, who
from engine.model import Group
from engine.points import Points
from engine.questions import Kind, SignUpQuestion, is_city
from engine.scoring.vtes import VtesSettings
from engine.text import clean
from engine.vekn.decks import read_deck, size
from engine.vekn.names import first_and_last
from engine.vekn.results import Placing, Results, results

REPORT, DECK = "vekn-report.txt", "winners-deck.txt"

_FEWEST_ROUNDS = 2
_NEEDS_A_FINAL = 8
"""Players."""
_RULED = ("tiebreaks", "game_win_vp", "table_points", "withdrawals")
"""The settings whose defaults are VEKN's rules."""
_NAMED = 8


@dataclass(frozen=True)
class Tournament:
    title: str
    status: str
    rules: AnyFormat
    """Of its first stage."""
    groups: Sequence[Group]
    """One for each stage that has begun."""
    day: date | None
    of_teams: bool
    questions: Sequence[SignUpQuestion]
    answers: Mapping[int, Mapping[int, str]]
    """By entrant, and then by the question's key."""
    names: Mapping[int, str]

    def answer(self, entrant: int, kind: Kind) -> str:
        given = (self.answers[entrant].get(each.key) for each in self.questions if each.kind == kind)
        return next(filter(None, given), "")

    def city(self, entrant: int) -> str:
        return next((self.answers[entrant].get(each.key, "") for each in self.questions if is_city(each)), "")

    def name(self, entrant: int) -> tuple[str, str]:
        return first_and_last(_field(self.answer(entrant, "real-name") or self.names[entrant]))


class Submission(NamedTuple):
    files: dict[str, str]
    notes: list[Text]
    """What is missing, and what departs from VEKN's rules."""


def for_vekn(event: Tournament) -> Submission:
    """Nothing, unless it is VTES and asks for a VEKN id."""
    rules = event.rules
    if not isinstance(rules, Vtes) or all(each.kind != "vekn-id" for each in event.questions):
        return Submission({}, [])
    if event.of_teams:
        return Submission({}, [say("There is no VEKN report, since it has no place for teams.")])
    if event.status == "live":
        waiting = say("The VEKN report and the winner's deck come once the event is finished.")
        return Submission({}, [waiting, *_ruled_otherwise(rules.settings)])
    if event.status == "cancelled":
        return Submission({}, [say("There is no VEKN report, since the event was cancelled.")])
    found = results(rules, event.groups[0], next(iter(event.groups[1:]), None)) if event.groups else None
    if not found or not found.placings:
        return Submission({}, [say("There is no VEKN report, since no game was played.")])
    deck, about_deck = _winners_deck(event, found)
    notes = [
        say("{file} is the report for VEKN.", file=REPORT),
        *_missing(event, found),
        *_departures(event, rules, found),
        about_deck,
    ]
    return Submission({REPORT: _report(event, found)} | ({DECK: deck} if deck else {}), notes)


def _field(text: str) -> str:
    """The report has no way to quote its separators."""
    return clean(re.sub("[§¤]", " ", text))


def _figure(value: Points) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def _report(event: Tournament, found: Results) -> str:
    fields = (
        field
        for each in found.placings
        for field in (
            each.rank,
            *event.name(each.entrant),
            _field(event.city(each.entrant)),
            _field(event.answer(each.entrant, "vekn-id")),
            _figure(each.gw),
            float(each.vp),
            float(each.final_vp),
            _figure(each.tp),
            each.toss,
            each.rating_points,
        )
    )
    return f"{found.rounds + found.has_final}¤" + "".join(f"{field}§" for field in fields)


def _some(entrants: Sequence[int]) -> Text:
    return some(list(map(who, entrants)), _NAMED)


def _missing(event: Tournament, found: Results) -> Iterator[Text]:
    ids = {each.entrant: event.answer(each.entrant, "vekn-id") for each in found.placings}
    holders = Counter(ids.values())
    if lacking := [entrant for entrant, number in ids.items() if not number]:
        yield say(
            "It has no VEKN id for {who}. Add it with /player show, and export again.", who=_some(lacking)
        )
    if sharing := [entrant for entrant, number in ids.items() if number and holders[number] > 1]:
        yield say("The same VEKN id is given more than once: see {who}.", who=_some(sharing))
    if nameless := [entrant for entrant in ids if not event.answer(entrant, "real-name")]:
        yield say("It has no real name for {who}, and gives the name shown here.", who=_some(nameless))


def _ruled_otherwise(settings: VtesSettings) -> Iterator[Text]:
    usual = VtesSettings.model_validate({})
    if changed := [name for name in _RULED if getattr(settings, name) != getattr(usual, name)]:
        yield plural(
            "The setting {names} departs from VEKN's rules.",
            "The settings {names} depart from VEKN's rules.",
            len(changed),
            names=listed(changed),
        )


def _departures(event: Tournament, rules: Vtes, found: Results) -> Iterator[Text]:
    yield from _ruled_otherwise(rules.settings)
    games = [match for group in event.groups for match in group.matches if match.kind == "game"]
    if unsettled := sum(not match.result for match in games):
        yield plural(
            "{n} table has no result, and is left out.",
            "{n} tables have no result, and are left out.",
            unsettled,
        )
    if found.rounds < _FEWEST_ROUNDS:
        yield say("VEKN asks for at least {n} rounds before the final.", n=_FEWEST_ROUNDS)
    if found.rounds > (counted := rules.games(event.groups[0])):
        yield say(
            "Players took turns to sit out: it counts all {rounds} rounds, and up to {games} games for each.",
            rounds=found.rounds,
            games=counted,
        )
    if not found.has_final:
        yield say("No final was played, so nobody has a finalist's rating points.")
        if len(found.placings) >= _NEEDS_A_FINAL:
            yield say("VEKN allows that only with fewer than {n} players.", n=_NEEDS_A_FINAL)
    if found.only_in_final:
        yield say(
            "{who} played in the final as a substitute, without qualifying. VEKN's rules do not provide for that.",
            who=_some(found.only_in_final),
        )
    if found.disqualified:
        yield say("Disqualified, and so last and without points: {who}.", who=_some(found.disqualified))


def _winners_deck(event: Tournament, found: Results) -> tuple[str, Text]:
    if event.groups[1:] and not found.has_final:
        return "", say("There is no winner's deck, since the final has no result.")
    if (winner := found.winner) is None:
        return "", say("There is no winner's deck, since nobody won alone.")
    if not (typed := event.answer(winner.entrant, "vtes-deck")):
        return "", say("There is no winner's deck, since {who} has no decklist.", who=who(winner.entrant))
    lines = [*_heading(event, found, winner), "", *_cards(typed), ""]
    return "\n".join(lines), say(
        "{file} is for the archive of winning decks. Fill in the place and the event's link.", file=DECK
    )


def _heading(event: Tournament, found: Results, winner: Placing) -> list[str]:
    """The archive wants these lines, in this order."""
    day, score = event.day, f"-- {_figure(winner.gw)}GW{_figure(winner.vp)}"
    return [
        event.title,
        "[City, Country]",
        f"{day:%B} {ordinal(day.day)} {day.year}" if day else "[Date]",
        f"{found.rounds}R+F" if found.has_final else f"{found.rounds}R",
        f"{len(found.placings)} players",
        " ".join(event.name(winner.entrant)).strip(),
        "[Link to the event on vekn.net]",
        "",
        f"{score} + {_figure(winner.final_vp)}vp in final" if found.has_final else score,
    ]


def _cards(typed: str) -> list[str]:
    deck, lines = read_deck(typed), typed.split("\n")
    named = next((at for at, line in enumerate(lines) if re.match("deck ?name ?:", line, re.I)), None)
    if deck.as_archived or not (deck.crypt and deck.library):
        # A deck that was copied from the archive has another event above its name.
        return lines[named:]
    crypt = f"Crypt ({size(deck.crypt)} cards)"
    return [
        *(() if named is None else (lines[named], "")),
        crypt,
        "-" * len(crypt),
        *(f"{card.copies}x {card.name}" for card in deck.crypt),
        "",
        f"Library ({size(deck.library)} cards)",
        *(f"{card.copies}x {card.name}" for card in deck.library),
    ]
