"""The one entry point. Bad input gets one line on standard error, and exit status 2."""

import importlib
import io
import sys

import click

from bot.api.unreachable import Unreachable
from engine.errors import Refusal

_MODULES = {
    "run": "hosting",
    "web": "hosting",
    "demo": "demo.command",
    "fixtures": "calculators.leagues",
    "conference": "calculators.leagues",
    "bracket": "calculators.brackets",
    "seat": "calculators.seating",
    "check-seating": "calculators.seating",
    "pair": "calculators.swiss",
    "standings": "calculators.swiss",
    "roster": "calculators.roster",
    "ratings": "calculators.ratings",
    "backup": "hosting",
    "restore": "hosting",
    "split": "hosting",
    "doctor": "doctor",
}


class _Commands(click.Group):
    """Imports only the command that is run: the worker process imports this module too."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="roundkeeper")
@click.pass_context
def roundkeeper(context: click.Context) -> None:
    """Run leagues and tournaments in Discord, or work out a draw here."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: list[str] | None = None) -> int:
    # A console that cannot show a name should not stop the output.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = roundkeeper.main(arguments, "roundkeeper", standalone_mode=False)
    except (Refusal, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"roundkeeper: {' '.join(message.split())}", err=True)
        return 2
    except Unreachable as error:
        click.echo(f"roundkeeper: {error}", err=True)
        return 1
    except click.Abort:
        return 130
    return status if isinstance(status, int) else 0
