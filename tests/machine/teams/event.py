"""A random event for teams. Its kind is a format followed by "teams" or "boards", or a ready-made event."""

from dataclasses import replace

from engine.registry import FORMATS
from league import ready_made
from league.actions.events import creating
from league.actions.players import managing
from tests.machine import checks
from tests.machine.event import RandomEvent
from tests.machine.teams import checks as team_checks
from tests.machine.teams import moves
from tests.machine.teams.facts import TeamFacts
from tests.machine.world import STAFF, member
from tests.support.club import WITH_ROUNDS

KINDS = (
    *(f"{name} teams" for name in WITH_ROUNDS),
    *(
        f"{name} boards"
        for name, kind in FORMATS.items()
        if "boards" in kind.settings.model_fields and name in WITH_ROUNDS
    ),
    *(name for name, ready in ready_made.catalogue().items() if "team_size" in ready.settings),
)
_TEAMS = {"round-robin": (4, 5), "vtes": (8, 9), "conference": (7, 8), "esports": (6, 7)}


class TeamEvent(RandomEvent):
    def next_move(self, troubled):
        if not troubled:
            return moves.carry_on
        if self.dice.random() < 0.55:
            return super().next_move(troubled)
        return moves.MOVES.pick(self.dice)

    async def _create(self):
        world, dice, (format, _, how) = self.world, self.dice, self.format.partition(" ")
        size = {"team_size": dice.choice(["2", "2-3", "2-4"]), "lock_rosters": dice.random() < 0.2}
        if how == "boards" or format == "team-chess":
            size["boards"] = dice.choice([2, 2, int(size["team_size"][-1])])
        new = self._new_event(format)
        settings = {name: value for name, value in new.settings.items() if format != "esports"}
        self.story.append(str(new := replace(new, settings=settings | size)))
        await creating.create(world.service, STAFF, new)
        users = iter(range(100, 200))
        for number in range(dice.choice(_TEAMS.get(format, (4, 5, 6)))):
            for user in [next(users) for _ in range(dice.randint(2, int(size["team_size"][-1])))]:
                rating = dice.choice([None, 1000 + user])
                await managing.add(world.request(), member(user).name, user, rating, f"Team {number}")
        world.read_facts = TeamFacts
        await world.settle()
        self.facts = world.facts()

    async def _check(self, before, latest, facts, *, online):
        world, now, top = self.world, int(self.world.now.timestamp()), facts.top
        self.require(checks.rounds_are_whole(top))
        self.require(self.ledger.breaches(facts))
        self.require(checks.walkovers_follow(top, now))
        self.require(checks.groups_keep_in_step(top))
        self.require(team_checks.rosters_are_whole(facts))
        self.require(team_checks.results_follow_the_boards(facts))
        self.require(team_checks.nobody_plays_twice(facts))
        self.require(team_checks.history_stays(before, facts))
        self.require(team_checks.stand_ins_get_their_board(facts))
        self.require(
            team_checks.nobody_is_placed_unasked(
                before, facts, self.actors, by_staff=STAFF.user_id in self.actors
            )
        )
        views = await checks.tables(world.request())
        self.require(checks.standings_follow(top, views))
        self.require(checks.qualifiers_follow(top, views, world))
        if not self.by_hand:
            self.require(checks.holidays_are_kept(latest, facts, now))
            self.require(team_checks.only_complete_teams_are_drawn(before, facts))
        if not online:
            return
        acting = {entrant for entrant, user in facts.users.items() if user in self.actors}
        self.require(team_checks.boards_are_announced(before, facts, world.pinged | acting))
        self.require(checks.notices_are_true(facts, world, now))
        self.require(checks.channel_is_quiet(facts, world, now))
        self.require(checks.trophies_are_earned(top, world))
        await self.require_async(checks.event_moves(facts, world, now))
        await self.require_async(checks.posts_are_current(world, 3, self.dice))
        if facts.accounts:
            person = self.dice.choice(list(facts.accounts))
            screen, wrong = await team_checks.me_shows_the_match(facts, world, person)
            self.remember(screen, member(facts.accounts[person]))
            self.require(wrong)
