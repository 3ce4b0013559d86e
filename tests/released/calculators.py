"""Runs the command line through the entry point that is declared for it."""

import io
import json
import pkgutil
import tomllib
from contextlib import chdir, redirect_stdout
from pathlib import Path


def printed(command):
    """The JSON of a command, whose files are in `inputs`."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    main = pkgutil.resolve_name(project["project"]["scripts"]["roundkeeper"])
    with chdir(Path(__file__).with_name("inputs")), redirect_stdout(io.StringIO()) as output:
        assert not main([*command.split(), "--json"])
    return json.loads(output.getvalue())
