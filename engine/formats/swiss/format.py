"""The Swiss as a format."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from random import Random

from engine.formats.attendance import left_out, present
from engine.formats.base import Format
from engine.formats.elimination.sheet import depth
from engine.formats.swiss.checking import faults
from engine.formats.swiss.colours import OTHER, due, third_running
from engine.formats.swiss.dutch import DutchRound, pair_event, pair_summary, preference
from engine.formats.swiss.late_sides import dutch_colour, side_reason
from engine.formats.swiss.pairing import Round, pair_round, rank, refuse_dead_end
from engine.formats.swiss.policies import policy_for
from engine.formats.swiss.reasons import dutch_pairings, pairings_of
from engine.formats.swiss.settings import SwissSettings
from engine.formats.swiss.standings import standings
from engine.formats.swiss.tiebreak_workings import explain_standings
from engine.formats.swiss.tiebreaks import COLUMNS
from engine.formats.swiss.trf import write_trf
from engine.formats.swiss.wallchart import Player, Wallchart
from engine.messages import Text, plural, say, sentences, who
from engine.model import Draw, DrawRequest, Group, Pairing, Standings
from engine.points import Points
from engine.scoring.best_of import duel
from engine.scoring.duel import Duel
from engine.scoring.records import records
from engine.standings.penalties import Penalties
from engine.standings.workings import Explanation

NOT_FIDE = say("FIDE's rules allow no pairing of this round, so the distance system paired it.")


class Swiss(Format[SwissSettings, Duel]):
    name = "swiss"
    goes_by_rating = True
    scored_by = staticmethod(duel)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.settings.sides

    @property
    def _dutch(self) -> bool:
        return self.settings.system == "fide" and bool(self.sides)

    def rounds_for(self, players: int) -> int:
        """Enough rounds to leave one player at most with a perfect score."""
        return self.settings.rounds or depth(players)

    def warning(self, players: int) -> Text:
        rounds, seats = self.rounds_for(players), players + players % 2
        # Up to half the field, a pairing always exists.
        if players < self.fewest or rounds <= max(depth(players), seats // 2):
            return ""
        risk = say(
            "{r} rounds are many for {n} players: after round {safe} there may be no pairing without a rematch.",
            r=rounds,
            n=players,
            safe=seats // 2,
        )
        if rounds >= seats:
            risk = say("{n} players cannot play {r} rounds without rematches.", n=players, r=rounds)
        advice = plural(
            "A Swiss of this size needs {n} round; a round robin lets everybody meet.",
            "A Swiss of this size needs {n} rounds; a round robin lets everybody meet.",
            depth(players),
        )
        return sentences(risk, advice)

    def _wallchart(self, group: Group, before: int | None = None) -> Wallchart:
        return Wallchart(group, self.scoring.settings, self.settings.late_entry_byes, before)

    def _wallcharts(self, group: Group) -> tuple[Wallchart, Wallchart]:
        """As it stands, and without a round that is under way."""
        table, under_way = self._wallchart(group), _round_under_way(group)
        return table, self._wallchart(group, under_way) if under_way else table

    def standings(self, group: Group) -> Standings:
        table, settled = self._wallcharts(group)
        return standings(table, self.settings.tiebreak_order, settled, self.scoring.points_column)

    def rates(self, group: Group) -> dict[int, tuple[Points, ...]]:
        tally = records(group, scoring=self.scoring)
        columns = [COLUMNS[name] for name in self.settings.tiebreak_order]
        self.scoring.penalise(tally, Penalties(group.entrants), columns)
        return {
            e.id: tally[e.id].rates(self.scoring.total(tally[e.id]) + e.adjustment) for e in group.entrants
        }

    @property
    def absence(self) -> Text:
        if not (allowed := self.settings.half_point_byes):
            return super().absence
        worth = plural(
            "Your first round away is a half-point bye, which scores as a draw. Any other scores nothing.",
            "Your first {n} rounds away are half-point byes, which score as draws. Any other scores nothing.",
            allowed,
        )
        return sentences(super().absence, worth)

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        names = self.settings.tiebreak_order
        return explain_standings(group, table, entrant, self.scoring, names, self._wallcharts(group))

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        playing = {entrant.id for entrant in present(group, call)}
        table = self._wallchart(group, call.round)
        if call.alongside and len(playing) < self.fewest:
            alone = (
                Pairing((each,), "bye", (say("Nobody else in your group plays this round."),))
                for each in playing
            )
            return Draw((*alone, *self._missing(group, call, table)), memo=group.memo)
        self.need(len(playing))
        toss = _toss(group, table) or "WB"[Random(call.seed).getrandbits(1)]
        draw = self._explained(self._pair(group, table, playing, toss, call.rematches or call.alongside))
        return Draw((*draw.pairings, *self._missing(group, call, table)), draw.report, toss)

    def late_game(self, group: Group, *entrants: int) -> Pairing:
        """Two who are paired after the draw of the latest round. Its reasons speak of the sides alone."""
        if not self.sides:
            return Pairing(entrants)
        whole, policy = self._wallchart(group), policy_for(self.settings)
        higher, lower = rank([p for p in self._wallchart(group, group.round).players() if p.id in entrants])
        toss = _toss(group, whole) or "W"
        if self._dutch:
            # Pairing numbers pass over those who have never been paired.
            paired = (line for line in whole.lines if line.marks.strip("HZ") or line.entrant.id in entrants)
            ahead = [line.entrant.id for line in paired].index(higher.id)
            colour = dutch_colour(higher, lower, OTHER[toss] if ahead % 2 else toss)
        else:
            boards = sum(match.round == group.round and match.kind == "game" for match in group.matches)
            colour, _ = policy.allocate(higher, lower, OTHER[toss] if boards % 2 else toss)
        white, black = (higher, lower) if colour == "W" else (lower, higher)
        names, wish = dict(zip("WB", self.sides, strict=True)), preference if self._dutch else _due_colour
        reasons = side_reason(white, black, "W", names, wish), side_reason(black, white, "B", names, wish)
        return Pairing((white.id, black.id), reasons=reasons)

    def draw_field(self, players: Sequence[Player]) -> Draw:
        """Draw from players in seeding order, without the rounds behind them. Raises as `draw` does."""
        self.need(len(players))
        refuse_dead_end(players)
        drawn = pair_summary(players, "W") if self._dutch else None
        return self._explained(drawn or pair_round(players, policy_for(self.settings), "W"))

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        """It pairs the round to compare, so it is as heavy as `draw`."""
        table = self._wallchart(group)
        lines = {line.entrant.id: line for line in table.lines}
        seated = {seat for pairing in pairings for seat in pairing.seats}
        found = super().check(group, pairings)
        found += [say("{who} is not in this event.", who=who(seat)) for seat in sorted(seated - lines.keys())]
        if found:
            return found
        playing = {seat for p in pairings if p.kind in ("game", "bye") for seat in p.seats}
        halves = {pairing.seats[0] for pairing in pairings if pairing.kind == "half-bye"}
        for entrant in group.entrants:
            if entrant.active and entrant.id not in seated:
                found.append(say("{who} has no seat.", who=who(entrant.id)))
            if not entrant.active and entrant.id in playing:
                found.append(say("{who} has left the event.", who=who(entrant.id)))
            if entrant.id in halves and lines[entrant.id].requested >= self.settings.half_point_byes:
                found.append(say("{who} has no half-point bye left.", who=who(entrant.id)))
        if len(playing) < self.fewest:
            return found
        # Before round 1 there may be no toss yet: then board 1 shows it.
        order = {entrant: index for index, entrant in enumerate(lines)}
        first = min((p.seats for p in pairings), key=lambda s: (len(s) < 2, min(map(order.__getitem__, s))))
        toss = _toss(group, table) or "WB"[order[first[0]] > order[first[-1]]]
        ruled = self._pair(group, table, playing, toss, rematches=True)
        paired = {p.id: p for board in ruled.boards for p in (board.white, board.black)}
        paired |= {ruled.bye.id: ruled.bye} if ruled.bye else {}
        ranking = rank([paired[entrant] for entrant in lines if entrant in paired])
        return found + list(faults(pairings, ranking, ruled, self.sides))

    def trf(self, group: Group, names: Mapping[int, str], title: str, days: Sequence[date] = ()) -> str:
        """The rounds that have opened, as a Tournament Report File. There is none for teams on boards."""
        if self.boards:
            return ""
        table = self._wallchart(group)
        ranks = {row.entrant: row.rank for row in self.standings(group).rows}
        rounds = max(group.rounds - table.skipped, table.rounds)
        return write_trf(table, ranks, names, title, rounds, _toss(group, table) or "W", self.settings, days)

    def _pair(
        self, group: Group, table: Wallchart, playing: Collection[int], toss: str, rematches: bool
    ) -> Round | DutchRound:
        players = [player for player in table.players() if player.id in playing]
        if self._dutch:
            if not rematches:
                refuse_dead_end(players)
            # Without a number of rounds, this one is not known to be the last.
            rounds = group.rounds - table.skipped if group.rounds else table.rounds + 2
            if drawn := pair_event(table, playing, rounds, toss):
                return drawn
        return pair_round(players, policy_for(self.settings), toss, rematches)

    def _explained(self, drawn: Round | DutchRound) -> Draw:
        if isinstance(drawn, DutchRound):
            return Draw(tuple(dutch_pairings(drawn, self.sides)), tuple(self._report(drawn)))
        pairings = pairings_of(drawn, self.sides, preface=NOT_FIDE if self._dutch else "")
        report = tuple(self._report(drawn))
        return Draw(tuple(pairings), (NOT_FIDE, *report) if self._dutch else report)

    def _missing(self, group: Group, call: DrawRequest, table: Wallchart) -> Iterator[Pairing]:
        allowed = self.settings.half_point_byes
        taken = {line.entrant.id: line.requested for line in table.lines}
        for seat in left_out(group, call):
            (entrant,), (reason,) = seat.seats, seat.reasons
            if entrant not in call.away or not allowed:
                yield seat
            elif taken[entrant] < allowed:
                note = say(
                    "It scores as a draw: half-point bye {n} of the {most} allowed.",
                    n=taken[entrant] + 1,
                    most=allowed,
                )
                yield Pairing(seat.seats, "half-bye", (sentences(reason, note),))
            else:
                yield seat._replace(reasons=(sentences(reason, say("You have no half-point bye left.")),))

    def _report(self, drawn: Round | DutchRound) -> Iterator[Text]:
        boards = [(board.white, board.black) for board in drawn.boards]
        across = sum(white.score != black.score for white, black in boards)
        yield plural(
            "{n} match, {across} of them between different scores.",
            "{n} matches, {across} of them between different scores.",
            len(boards),
            across=across,
        )
        if isinstance(drawn, Round) and (switched := sum(bool(board.switch) for board in drawn.boards)):
            yield say("Switched from the natural pairing: {n}.", n=switched)
        if again := sum(black.id in white.met for white, black in boards):
            yield say("Rematches: {n}, the fewest possible.", n=again)
        if self.sides:
            wrong = third = 0
            for board in boards:
                for player, colour in zip(board, "WB", strict=True):
                    wish = _due_colour(player) if isinstance(drawn, Round) else preference(player)
                    wrong += wish not in ("", colour)
                    third += third_running(player.colours, colour)
            yield say(
                "Not on their due side: {wrong}. Same side three times running: {third}.",
                wrong=wrong,
                third=third,
            )


def _due_colour(player: Player) -> str:
    return due(player.colours).colour


def _round_under_way(group: Group) -> int | None:
    """The latest round, unless all its games have a result."""
    latest = max((match.round for match in group.matches), default=0)
    waiting = (m for m in reversed(group.matches) if m.round == latest and m.kind == "game" and not m.result)
    return latest if any(waiting) else None


def _toss(group: Group, table: Wallchart) -> str:
    """The colour of the top seed in round 1, if it is known."""
    return group.memo if group.memo in ("W", "B") else table.first_colour()
