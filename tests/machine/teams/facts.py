"""The facts of an event for teams, seen from its boards and from its team matches."""

from copy import copy
from types import SimpleNamespace

from tests.machine.facts import Facts


class TeamFacts(Facts):
    """Its games are those that people play, and a team's user is its captain's."""

    def __init__(self, connection):
        super().__init__(connection)
        self.size = self.settings.get("boards", 0)
        self.least, self.most = (int(self.settings["team_size"].split("-")[at]) for at in (0, -1))
        self.teams = {row.id: row for row in self.entrants.values() if row.role == "team"}
        self.people = {row.id: row for row in self.entrants.values() if row.role == "member"}
        self.accounts = dict(self.users)
        self.users |= {
            p.team_id: self.users[p.id] for p in self.people.values() if p.captain and p.id in self.users
        }
        self.boards = [match for match in self.matches.values() if match.board]
        self.top = self._without_boards()
        if self.size:
            self.games, self.open = self.boards, [board for board in self.boards if board.state == "open"]
        for board in self.open if self.size else ():
            self.active -= {
                s for s, team in zip(board.seats, board.teams, strict=True) if team not in self.top.active
            }

    def _without_boards(self):
        """As if the teams were players. A match with a board that is reported counts as reported."""
        top = copy(self)
        top.entrants, top.active = self.teams, self.active & self.teams.keys()
        top.matches = {
            key: SimpleNamespace(**vars(match) | {"reports": match.reports or match.so_far})
            for key, match in self.matches.items()
            if not match.board
        }
        top.games = [top.matches[match.id] for match in self.games if not match.board]
        top.open = [match for match in top.games if match.state == "open"]
        return top

    def roster(self, team):
        return sorted(
            (p for p in self.people.values() if p.team_id == team), key=lambda p: (p.position, p.id)
        )

    def boards_of(self, match):
        return sorted(
            (board for board in self.boards if board.parent_id == match.id), key=lambda board: board.board
        )

    def stand_ins(self, team, number):
        when = (team, self.event.stage, number)
        return [e for e in self.invitations.values() if e.accepted and (e.team_id, e.stage, e.round) == when]
