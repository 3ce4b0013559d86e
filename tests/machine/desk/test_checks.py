"""The checks for a leaked answer know every user's answers, and tell them apart."""

from types import SimpleNamespace

import pytest

from tests.machine.desk import checks


@pytest.mark.parametrize("user_id", [100, 200, 300, 400])
def test_an_answer_in_the_log_is_found_whoever_gave_it(user_id):
    log = [(f"{checks.secret('staff', user_id)} 7",)]
    world = SimpleNamespace(channel={}, connection=SimpleNamespace(execute=lambda _: log))
    now = SimpleNamespace(calls={}, statuses={})
    assert list(checks.posts_follow(now, world)) == ["an answer is in a post or in the log"]


def test_an_answer_is_not_taken_for_that_of_a_user_with_a_shorter_id():
    stored = f"{checks.secret('staff', 1003)} 7"
    assert checks.has_answer_of(1003, stored) and not checks.has_answer_of(100, stored)
