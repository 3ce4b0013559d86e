"""How the calculators print."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click
from rich.cells import cell_len
from rich.console import Console

from engine.messages import Text

QUIET_SECONDS = 10.0

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


def print_json(document: Mapping[str, object], warnings: Sequence[Text] = ()) -> None:
    """Fractions come out as decimal numbers. The key `warnings` is there only if there are any."""
    carried = {"warnings": list(map(str, warnings))} if warnings else {}
    click.echo(json.dumps({**document, **carried}, default=float))


def warn(notes: Iterable[Text]) -> None:
    for note in notes:
        click.echo(str(note), err=True)


def print_table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns that are never wrapped or cut, so that they can be piped."""
    lines = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(cell_len(line[column]) for line in lines) for column in range(len(headings))]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


@contextmanager
def working(message: str) -> Iterator[Callable[[str], None]]:
    """Show long work on standard error: a spinner, or in a log a line every few seconds. Yields its update."""
    console, done, latest = Console(stderr=True), threading.Event(), [message]

    def log() -> None:
        while not done.wait(QUIET_SECONDS):
            click.echo(f"{latest[-1]}…", err=True)

    if console.is_terminal:
        with console.status(message) as status:
            yield status.update
        return
    threading.Thread(target=log, daemon=True).start()
    try:
        yield latest.append
    finally:
        done.set()
