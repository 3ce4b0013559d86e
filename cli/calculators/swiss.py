"""The Swiss calculators: `pair` and `standings`."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import click

from cli.output import json_option, print_json, print_table, warn, working
from cli.readers.swiss_csv import read_field
from cli.readers.trf import Report, by_start_number, is_trf, read_trf
from engine.errors import Refusal
from engine.formats.swiss.format import NOT_FIDE, Swiss
from engine.formats.swiss.settings import (
    BY_SCORES,
    SYSTEMS,
    TIEBREAKS,
    USUAL_FLOOR,
    SwissSettings,
    SwissTiebreak,
    System,
    read_tiebreaks,
)
from engine.formats.swiss.wallchart import ReportedSettings
from engine.messages import Text, say, spell
from engine.model import Draw, DrawRequest
from engine.settings.base import read_floor
from engine.text import number
from league.files.reading.decoding import read_file
from league.files.reading.sheets import open_sheets

_IN_A_TRF = [name for name in TIEBREAKS if name not in BY_SCORES]
_file = click.argument("file", type=click.Path(path_type=Path))


def _rules(
    report: Report, system: System, tiebreaks: tuple[SwissTiebreak, ...] = (), floor: Fraction = USUAL_FLOOR
) -> Swiss:
    win, draw, loss = report.scoring
    return Swiss(
        ReportedSettings(
            system=system,
            tiebreaks=tiebreaks,
            percentage_floor=floor,
            win_points=win,
            draw_points=draw,
            loss_points=loss,
            bye_points=report.bye,
            round_robin=report.declared.round_robin,
        )
    )


def _next_round(report: Report, system: System, notes: list[Text]) -> Draw:
    report.declared.check_pairing(system, notes)
    group = by_start_number(report.group) if system == "fide" else report.group
    call = DrawRequest(group.round + 1, seed=0, absent=report.missing)
    # The same file must always give the same round, so there is no toss.
    group = group if group.round or group.memo else replace(group, memo="W")
    draw = _rules(report, system).draw(group, call)
    if 0 < group.rounds <= group.round:
        notes.append(say("The file's {n} rounds are over: this is an extra one.", n=group.rounds))
    return draw


@click.command()
@_file
@click.option(
    "--system", type=click.Choice(SYSTEMS, case_sensitive=False), default="uschess", show_default=True
)
@click.option("--why", is_flag=True, help="Also print each player's reason.")
@json_option
def pair(file: Path, system: System, why: bool, as_json: bool) -> None:
    """Pair the next round of a Swiss.

    FILE is a TRF, or a CSV or xlsx with the columns name, rating, score, colours (such as WBxW) and, if wanted,
    opponents (parted by semicolons) and byes.
    """
    labels: Mapping[int, int | str]
    notes: list[Text] = []
    sheets = open_sheets(read_file(file), notes)
    with working("Pairing"):
        if is_trf(sheets[0].text):
            report = read_trf(sheets[0].text)
            notes += report.notes
            labels = {start: start for start in report.names}
            names = {start: f"{name} ({start})".strip() for start, name in report.names.items()}
            draw = _next_round(report, system, notes)
        else:
            players, named = read_field(sheets, notes)
            labels = names = dict(enumerate(named))
            draw = Swiss(SwissSettings(system=system)).draw_field(players)
    if as_json and draw.report[0] == NOT_FIDE:
        notes.append(NOT_FIDE)
    warn(notes)
    games = [pairing.seats for pairing in draw.pairings if pairing.kind == "game"]
    bye = next((pairing.seats[0] for pairing in draw.pairings if pairing.kind == "bye"), None)
    if as_json:
        pairs = [[labels[white], labels[black]] for white, black in games]
        print_json({"pairs": pairs, "bye": None if bye is None else labels[bye]}, notes)
        return
    print_table(("Board", "White", "Black"), ((n, names[w], names[b]) for n, (w, b) in enumerate(games, 1)))
    if bye is not None:
        click.echo(f"Bye: {names[bye]}")
    click.echo("\n" + "\n".join(map(str, draw.report)))
    if why:
        for pairing in draw.pairings:
            for seat, reason in zip(pairing.seats, pairing.reasons, strict=True):
                if pairing.kind != "absent":
                    click.echo(f"\n{names[seat]}: {spell(reason, names)}")


@click.command()
@_file
@click.option(
    "--tiebreaks",
    help=f"In order, with commas, from: {', '.join(_IN_A_TRF)}. Unless given, the file's own and then FIDE's five.",
)
@click.option(
    "--floor", default="0.33", show_default=True, help="The least that match-win counts, such as 1/3."
)
@json_option
def standings(file: Path, tiebreaks: str | None, floor: str, as_json: bool) -> None:
    """Rank the players of a Swiss. FILE is a TRF."""
    try:
        chosen = read_tiebreaks(tiebreaks or "")
    except Refusal as error:
        raise Refusal("--tiebreaks: {why}", why=error.message) from None
    if unknown := [name for name in chosen if name in BY_SCORES]:
        raise Refusal(
            "--tiebreaks: a TRF does not have the games of a match, which {name} needs.", name=unknown[0]
        )
    notes: list[Text] = []
    report = read_trf(open_sheets(read_file(file), notes)[0].text)
    notes += report.notes
    rules = _rules(report, "fide", chosen or report.declared.tiebreak_order(notes), read_floor(floor))
    table = rules.standings(report.group)
    warn(notes)
    if as_json:
        keys = ("points", *rules.settings.tiebreak_order)
        rows = [{"player": row.entrant, **dict(zip(keys, row.values, strict=True))} for row in table.rows]
        print_json({"rows": rows}, notes)
        return
    ranked = ((r.rank, r.entrant, report.names[r.entrant], *map(number, r.values)) for r in table.rows)
    print_table(("Rank", "No.", "Name", *(column.short for column in table.columns)), ranked)
