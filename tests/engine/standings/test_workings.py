"""Whatever is shown as a player's sum comes to the figure in the standings."""

from fractions import Fraction
from random import Random

import pytest

from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.messages import say, who
from engine.model import Group, Match
from engine.standings.workings import Term
from tests.engine.formats import duel_play
from tests.engine.formats.duel_play import WIN, with_entrant
from tests.engine.standings.random_groups import feeder, knockout, pods, round_robin, swiss, vtes, vtes_final

HALF = Fraction(1, 2)


@pytest.mark.parametrize("event", [swiss, feeder, round_robin, knockout, pods, vtes, vtes_final])
def test_the_terms_come_to_the_figure(event):
    for seed in range(120):
        random = Random(seed)
        rules, group = event(random)
        for change in ({"adjustment": -HALF}, {"disqualified": True, "active": False}, {"active": False}):
            if random.random() < 0.4:
                group = with_entrant(group, random.choice(group.entrants).id, **change)
        table = rules.standings(group)
        for row in table.rows:
            workings = rules.explain(group, table, row.entrant).workings
            for column, value, working in zip(table.columns, row.values, workings, strict=True):
                assert str(working.rule).endswith(".")
                for shown in (working, short := working.abridged(3)):
                    total = Fraction(sum(term.value for term in shown.terms), shown.divisor)
                    assert total == value, (seed, row.entrant, str(column.name))
                assert len(short.terms) <= 3


def test_a_swiss_names_each_opponent_and_what_is_dropped():
    """Player 1 beats 2, has the bye, and loses to 3. So do the others have a bye each, which counts as a draw."""
    games = [((1, 2), 3), ((2, 3), 1), ((3, 1), 2)]
    matches = tuple(
        match
        for number, (pair, bye) in enumerate(games, 1)
        for match in (Match(number, pair, result=WIN), Match(number, (bye,), "bye"))
    )
    rules, group = Swiss(SwissSettings()), Group("swiss", tuple(duel_play.field(3)), matches, 3, 3)
    _, median, solkoff, cumulative, _ = rules.explain(group, rules.standings(group), 1).workings
    two, bye, three = Term(3 * HALF, who(2)), Term(0, say("bye")), Term(3 * HALF, who(3))
    assert solkoff.terms == (two, bye, three)
    assert (median.terms, median.left_out) == ((two, three), (bye,))
    assert [term.value for term in cumulative.terms] == [1, 2, 2, -1]
