"""The `seat` and `check-seating` calculators."""

from collections.abc import Sequence
from pathlib import Path

import click

from cli.calculators.players import read_players
from cli.output import json_option, print_json, print_table, warn, working
from cli.readers.seatings import REPORT_HEADING, Seating, read_seating
from engine.errors import Refusal
from engine.formats.tables.seating.criteria import ORDERS, SAME_PREY, Rules, Tally, pod_rules
from engine.formats.tables.seating.report import report, verdict
from engine.formats.tables.seating.rotas import STAGGERED, Rota, Round, games_played, pod_rota, vtes_rotas
from engine.limits import MAX_FIELD, MAX_ROUNDS
from engine.messages import Text, listed, plural, say, spell, who
from engine.scoring.pods import LARGEST_POD, SMALLEST_POD
from league.files.reading.cells import identity, shortened
from league.files.reading.decoding import read_file

NAMED = 200
"""How many names one list of the report holds."""

_table_size = click.option(
    "--table-size",
    type=click.IntRange(SMALLEST_POD, LARGEST_POD),
    help="Pods of this size for any game, instead of VTES tables.",
)


class _Players:
    """Numbers the players for the engine, in the order in which they are first seen."""

    def __init__(self) -> None:
        self.names: list[int | str] = []
        self._numbers: dict[str, int] = {}

    def number(self, name: int | str) -> int:
        key = identity(str(name))
        # A roster's long name was shortened, and a seating may have it in full.
        if key not in self._numbers and (short := identity(shortened(str(name)))) in self._numbers:
            key = short
        if key not in self._numbers:
            self._numbers[key] = len(self.names)
            self.names.append(name)
        return self._numbers[key]

    def rounds(self, seating: Seating) -> list[Round]:
        return [
            tuple(tuple(self.number(int(p) if seating.numbered else p) for p in table) for table in tables)
            for tables in seating.rounds
        ]

    def spelt(self, lines: Sequence[Text]) -> list[str]:
        names = dict(enumerate(map(str, self.names)))
        return [spell(line, names) for line in lines]

    def echo(self, *lines: Text) -> None:
        click.echo("\n".join(self.spelt(lines)))


def _smallest(rules: Rules) -> int:
    return 4 if rules.preying else SMALLEST_POD


def _read(file: Path, rules: Rules) -> Seating:
    return read_seating(read_file(file), _smallest(rules), rules.size)


def _criteria(tally: Tally) -> list[float]:
    return list(map(tally.figure, tally.rules.shown))


def _sit_outs(rounds: Sequence[Round], field: Sequence[int], start: int = 0) -> list[Text]:
    out = (sorted(set(field).difference(*tables)) for tables in rounds[start:])
    return [
        say("Not seated in round {n}: {who}.", n=number, who=listed(map(who, players)))
        for number, players in enumerate(out, start + 1)
        if players
    ]


def _rotas(field: Sequence[int], played: Sequence[Round], games: int, rules: Rules, seed: int) -> list[Rota]:
    """The ways to fill the rounds that are still to be played; none if all are."""
    had, done = games_played(played), len(played)
    coming = games - done
    if rules.preying and len(field) in STAGGERED:
        if games < 2:
            raise Refusal("{n} players cannot all play just once. Ask for 2 rounds or more.", n=len(field))
        owed = sum(max(games - had[player], 0) for player in field)
        coming = -(-owed // STAGGERED[len(field)][-1])
    if coming < 0:
        raise Refusal("The file already has {n} rounds, and they count in --rounds {x}.", n=done, x=games)
    if (total := done + coming) > MAX_ROUNDS:
        raise Refusal("With sit-outs that takes {n} rounds; the limit is {most}.", n=total, most=MAX_ROUNDS)
    if not coming:
        return []
    if rules.preying:
        return vtes_rotas(field, played, coming, seed)
    byes = {player: done - had[player] if had[player] else 0 for player in field}
    return [pod_rota(field, byes, had, coming, rules.size)]


@click.command()
@click.argument("players")
@click.option(
    "--rounds", "games", type=click.IntRange(1, MAX_ROUNDS), default=3, help="Games for each player."
)
@click.option(
    "--order", type=click.Choice(list(ORDERS)), help="The order of the VTES criteria; vekn if not given."
)
@_table_size
@click.option("--after", type=click.Path(path_type=Path), help="A seating of the rounds already played.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same seating.")
@json_option
def seat(
    players: str,
    games: int,
    order: str | None,
    table_size: int | None,
    after: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    """Seat PLAYERS, a count or a roster file, at VTES tables or in pods."""
    if order and table_size:
        raise Refusal("--order is for VTES tables and --table-size is for pods. Give only one of them.")
    rules = pod_rules(table_size) if table_size else ORDERS[order or "vekn"]
    known = _Players()
    notes: list[Text] = []
    field = list(dict.fromkeys(known.number(name) for name in read_players(players, MAX_FIELD, notes)))
    if len(field) < (least := _smallest(rules)):
        raise Refusal("It takes at least {least} players, and there are {n}.", least=least, n=len(field))
    rounds: list[Round] = []
    if after:
        seating = _read(after, rules)
        notes += seating.notes
        rounds = known.rounds(seating)
        if not games_played(rounds).keys() & set(field):
            file = str(after)
            raise Refusal("None of the players is in {x}. Use the same names or numbers in both.", x=file)
        if gone := range(len(field), len(known.names)):
            notes.append(say("Played earlier and not seated again: {who}.", who=listed(map(who, gone))))
    played = len(rounds)
    found = None
    if rotas := _rotas(field, rounds, games, rules, seed):
        with working("Seating (slower the first time, when the search is compiled)"):
            from engine.formats.tables.seating.search import plan

            found = plan(rounds, rotas, rules, seed)
        rounds += found.rounds
    tally = Tally(rounds, rules)
    named = [[[known.names[player] for player in table] for table in tables] for tables in rounds]
    if as_json:
        warn(warnings := known.spelt(notes))
        print_json({"rounds": named, "criteria": _criteria(tally)}, warnings)
        return
    if found:
        from engine.formats.tables.seating.bounds import plain_bounds

        notes += verdict(tally, found.optimal, plain_bounds(rounds, rules)[SAME_PREY], bool(played))
    _print_rounds(named)
    known.echo("", REPORT_HEADING, *notes, *_sit_outs(rounds, field, played), *report(tally, NAMED))


def _print_rounds(rounds: list[list[list[int | str]]]) -> None:
    seats = max(len(table) for tables in rounds for table in tables)
    rows = (
        [number, index, *table, *[""] * (seats - len(table))]
        for number, tables in enumerate(rounds, 1)
        for index, table in enumerate(tables, 1)
    )
    print_table(["Round", "Table", *(f"Seat {number}" for number in range(1, seats + 1))], rows)


@click.command("check-seating")
@click.argument("file", type=click.Path(path_type=Path))
@_table_size
@json_option
def check_seating(file: Path, table_size: int | None, as_json: bool) -> None:
    """Score the seating in FILE, and name the players behind each miss."""
    rules = pod_rules(table_size) if table_size else ORDERS["vekn"]
    seating = _read(file, rules)
    known = _Players()
    rounds = known.rounds(seating)
    tally = Tally(rounds, rules)
    field = range(len(known.names))
    if as_json:
        warn(seating.notes)
        print_json({"criteria": _criteria(tally)}, seating.notes)
        return
    size = plural("{n} player", "{n} players", len(field)), plural("{n} round", "{n} rounds", len(rounds))
    click.echo(f"{size[0]}, {size[1]}.")
    known.echo(*seating.notes, *_sit_outs(rounds, field), *report(tally, NAMED))
