"""What /me says towards the end of a stage. It is pure, and the same position always gets the same words."""

from collections.abc import Sequence

from engine.formats.feeder import Feeder
from engine.formats.round_robin.format import RoundRobin
from engine.formats.swiss.format import Swiss
from engine.formats.vtes.format import Vtes
from engine.messages import Text
from engine.model import Group
from engine.plan import Plan
from engine.prospects.budget import Budget
from engine.prospects.claims import Prospects
from engine.prospects.duels import duel_race
from engine.prospects.goals import targets
from engine.prospects.league_ties import LeagueTies
from engine.prospects.other_leagues import OtherLeagues
from engine.prospects.proving import Prover
from engine.prospects.race import open_matches
from engine.prospects.search import Search
from engine.prospects.swiss_ties import SwissTies, can_foresee
from engine.prospects.tables import table_race
from engine.prospects.ties import Ties
from engine.prospects.voids import is_voidable, voided
from engine.prospects.wording import word

_STEPS = 40_000
_STEPS_TO_LIST = 800_000
"""For the last four games of a small Swiss. Direct encounter has no bounds, so each outcome may have to be ranked."""
MOST_ROUNDS_TO_COME = 3


def is_near_end(plan: Plan, stage: int, groups: Sequence[Group], entrant: int) -> bool:
    """Whether `tell` may have anything to say. It reads no match."""
    if (group := _group_of(groups, entrant)) is None or not group.round:
        return False
    rules = plan.stage(stage).rules(group.format)
    if not isinstance(rules, RoundRobin | Swiss | Feeder | Vtes):
        return False
    if group.rounds - group.round > min(max(group.rounds // 3, 1), MOST_ROUNDS_TO_COME):
        return False
    return not rules.blank_standings().hidden


def tell(plan: Plan, stage: int, groups: Sequence[Group], entrant: int) -> tuple[Text, ...]:
    """Up to four short sentences. `groups` are those of the running stage, or of the entrant's division in it."""
    if (group := _group_of(groups, entrant)) is None:
        return ()
    rules = plan.stage(stage).rules(group.format)
    undrawn = rules.is_drawn and group.round < group.rounds
    voidable = any(is_voidable(rules, each) for each in groups if each.division == group.division)
    return word(prove(plan, stage, groups, entrant), group, entrant, undrawn, voidable)


def prove(
    plan: Plan, stage: int, groups: Sequence[Group], entrant: int, steps: int | None = None
) -> Prospects:
    """The claims behind `tell`. With fewer steps it proves less, and never anything else."""
    group = _group_of(groups, entrant)
    if group is None or not is_near_end(plan, stage, groups, entrant):
        return Prospects()
    rules = plan.stage(stage).rules(group.format)
    if steps is None:
        few = len(group.entrants) <= 16 and group.round == group.rounds and len(open_matches(group)) <= 4
        steps = _STEPS_TO_LIST if few and isinstance(rules, Swiss) else _STEPS
    budget = Budget(steps)
    table, ties, leagues = rules.standings(group), Ties(), None
    if isinstance(rules, Vtes):
        race = table_race(rules, group, table, entrant)
    else:
        assert isinstance(rules, RoundRobin | Swiss | Feeder)
        if (void := voided(rules, group)) is None:
            return Prospects()
        race = duel_race(rules, group, table, void, entrant)
        if not isinstance(rules, Swiss) and rules.scoring.is_open_ended:
            ties = LeagueTies(rules, race, table, void, entrant, budget)
        elif isinstance(rules, Swiss) and not race.undrawn and can_foresee(rules):
            ties = SwissTies(rules, race, entrant, budget)
    if isinstance(rules, RoundRobin):
        others = [each for each in groups if each is not group and each.division == group.division]
        if others and not rules.scoring.is_open_ended:
            return Prospects()
        leagues = OtherLeagues(rules, group, others, entrant, budget)
    search = Search(race, ties, leagues, entrant, budget)
    prover = Prover(race, search, entrant, budget, at_tables=isinstance(rules, Vtes))
    return prover.prospects(targets(plan, stage, groups, group, entrant))


def _group_of(groups: Sequence[Group], entrant: int) -> Group | None:
    """The one in which they are playing."""
    for group in groups:
        if any(e.id == entrant and e.active and not (e.replaced or e.disqualified) for e in group.entrants):
            return group
    return None
