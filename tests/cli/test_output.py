import threading

from cli import output


def test_long_work_shows_its_progress_in_a_log_too(monkeypatch):
    seen = threading.Event()
    monkeypatch.setattr(output, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(output.click, "echo", lambda line, err: err and line == "Round 2…" and seen.set())
    with output.working("Round 1") as progress:
        progress("Round 2")
        assert seen.wait(30)
