import json

import pytest

from cli.main import main


@pytest.fixture
def run(capsys):
    """Runs `roundkeeper`. It gives the status, the output (parsed under --json) and standard error."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and status != 2 else out, err

    return run


@pytest.fixture
def output(run):
    """That of a command which has to succeed."""

    def output(*arguments):
        status, out, err = run(*arguments)
        assert status == 0, err
        return out

    return output


@pytest.fixture
def refusal(run):
    """The one line with which a command has to be refused."""

    def refusal(*arguments):
        status, out, err = run(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return refusal
