"""Events in which only players act, and whatever /me calls secured has to come true."""

import re

from league.actions.players import signup
from tests.machine import checks, moves
from tests.machine.event import RandomEvent
from tests.machine.moves.acting import any_of, do
from tests.machine.world import member, words

FORMATS = ("feeder", "round-robin", "conference", "swiss", "vtes")


async def come_back(run):
    facts = run.facts
    if user := any_of(run, (u for e, u in facts.users.items() if facts.entrants[e].status == "left")):
        await do(run, member(user), signup.join, member(user).name)


_MOVES = (*[moves.carry_on] * 3, moves.players.leave, come_back, come_back, moves.players.report)


class PlayersOnly(RandomEvent):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.secured = set()

    async def step(self, move):
        if self.facts.event.stage == 1 and move is not moves.carry_on:
            move = self.dice.choice(_MOVES)
        await super().step(move if move in _MOVES else moves.carry_on)
        facts = self.facts
        self.secured = {each for each in self.secured if each[0] in facts.active}
        if (
            facts.live
            and facts.event.stage == 1
            and all(group.phase != "finished" for group in facts.current)
        ):
            await self._listen(facts)
        elif self.secured:
            await self._judge(facts)

    async def _listen(self, facts):
        # A late entry is not among the things that it allows for.
        if any(row.status == "waiting" for row in facts.entrants.values()):
            return
        for entrant in facts.active & facts.users.keys():
            said = words(await self.world.look(member(facts.users[entrant]), "me", 0))
            if "This can change" not in said:
                self.secured |= {(entrant, goal) for goal in re.findall(r"You have secured (.+)\.", said)}

    async def _judge(self, facts):
        views = [view for view in (await checks.tables(self.world.request())).values() if view.stage == 1]
        for entrant, goal in self.secured:
            view = next(each for each in views if each.row_of(entrant))
            row, playing = view.row_of(entrant), {each.id for each in view.group.entrants if each.active}
            ahead = sum(each.rank < row.rank and each.entrant in playing for each in view.table.rows)
            held = {
                "first place": row.rank == 1,
                "a promotion place": row.zone == "up",
                "a place above the relegation zone": row.zone != "down",
                "a seat in the final": ahead < 5,
                f"the top {facts.settings.get('cut')}": ahead < facts.settings.get("cut", 0),
            }
            self.expect(held[goal], f"{entrant} had secured {goal}, and ends as {row}")
            self.counts["secured"] += 1
        self.secured = set()
