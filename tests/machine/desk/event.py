"""A random event with the judges' desk. Its kind is a format followed by "desk", or a ready-made event."""

from dataclasses import replace

from engine.questions import SignUpQuestion
from league import ready_made
from league.actions.events import channels_and_roles, creating, questions
from league.actions.players import approvals
from league.views.staff import applicants
from tests.machine.desk import checks, moves
from tests.machine.event import SIZES, RandomEvent
from tests.machine.world import STAFF, member
from tests.support.club import WITH_ROUNDS

KINDS = (
    *(f"{name} desk" for name in WITH_ROUNDS),
    *(name for name, ready in ready_made.catalogue().items() if ready.questions),
)


class DeskEvent(RandomEvent):
    def next_move(self, troubled):
        if not troubled or self.dice.random() < 0.5:
            return super().next_move(troubled)
        return moves.MOVES.pick(self.dice)

    async def _create(self):
        world, dice, format = self.world, self.dice, self.format.removesuffix(" desk")
        new = self._new_event(format)
        own = {"approval": dice.random() < 0.6, "entries_close": dice.choice(["", "", "start", "1"])}
        own |= {"voice_rooms": True, "player_role": True, "champion_role": True, "scheduled_event": True}
        self.story.append(str(new := replace(new, settings=new.settings | own)))
        await creating.create(world.service, STAFF, new)
        await channels_and_roles.set_staff(world.request(), None, None, moves.JUDGE_ROLE)
        for seen_by in (
            ("public", "opponents", "judges", "staff") if format != self.format else ("opponents",)
        ):
            await questions.add(world.request(), SignUpQuestion(0, f"For {seen_by}", "line", True, seen_by))
        self.facts, self.actors = world.facts(), set()
        for user in range(100, 100 + dice.choice(SIZES.get(format.partition("-s")[0], (5, 6, 7, 8, 9)))):
            await moves.sign_up(self, member(user))
        if "pending" in checks.DeskFacts(world).statuses.values():
            await approvals.approve_all(world.request(), (await world.request().read(applicants.of)).mark)
        await world.settle()
        self.facts = world.facts()

    async def step(self, move):
        """Calls and answers are not among the facts whose change sets off the other checks."""
        before = checks.DeskFacts(self.world)
        await super().step(move)
        now = checks.DeskFacts(self.world)
        self.require(checks.nobody_gets_in_unapproved(before, now, by_staff=STAFF.user_id in self.actors))
        self.require(checks.answers_stay_as_they_were(before, now, by_staff=STAFF.user_id in self.actors))
        self.require(checks.posts_follow(now, self.world))
        await self.require_async(checks.answers_keep_to_their_readers(now, self.world, self.dice))
        await self.require_async(checks.rooms_and_roles_fit(now.facts, self.world))
        self.counts["calls"] += len(now.calls.keys() - before.calls.keys())
