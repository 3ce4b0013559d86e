"""The cut of a pods event: semi-finals if it takes any, and one final table."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.errors import Refusal
from engine.formats.base import players
from engine.formats.from_seeds import (
    anybody_came,
    first_unless_barred,
    in_play,
    misdrawn,
    was_played,
    with_seeds_swapped,
)
from engine.formats.pods import cut_standings
from engine.formats.pods.cut_sheet import FINAL, SEMI_FINALS, CutSheet, Table, first_round, fitting_cut
from engine.formats.pods.table import PodTable
from engine.messages import Text, joined, listed, plural, say, sentences, who
from engine.model import (
    Draw,
    DrawRequest,
    Entrant,
    Group,
    Layout,
    Match,
    Pairing,
    Reseating,
    Result,
    Standings,
)
from engine.points import Points
from engine.scoring.base import Unreported
from engine.scoring.pods import CUT_TABLE, SMALLEST_POD
from engine.standings.workings import Explanation

_BY_SEED = say("The better seed sits first, and wins a tie for first place.")


def way_to_the_final(cut: int) -> Text:
    tables = sum(len(seeds) > 1 for seeds in first_round(cut))
    if not tables:
        return say("The top {n} play a final.", n=cut)
    if tables == CUT_TABLE:
        return say("The top {cut} play at {n} tables, whose winners play the final.", cut=cut, n=tables)
    return plural(
        "The top {cut} go on: the first waits in the final for the winners of {tables} tables.",
        "The top {cut} go on: the first {n} wait in the final for the winners of {tables} tables.",
        CUT_TABLE - tables,
        cut=cut,
        tables=tables,
    )


class PodCut(PodTable):
    name = "pods-cut"
    pacing = "when ready"
    fewest = SMALLEST_POD
    ended = cut_standings.ENDED

    @property
    def seats(self) -> int:
        return CUT_TABLE

    def is_heavy(self, group: Group) -> bool:
        return False

    def rounds_for(self, players: int) -> int:
        return 2 if first_round(fitting_cut(players)) else 1

    def round_name(self, number: int, rounds: int) -> Text:
        return FINAL if number >= rounds else SEMI_FINALS

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        layout = super().lay_out(entrants, seed)
        sheet = CutSheet(Group(self.name, tuple(map(Entrant, entrants))))
        return replace(
            layout,
            groups=(replace(layout.groups[0], seeded=True),),
            notes=(way_to_the_final(len(entrants)), _BY_SEED),
            first_matches=tuple(joined(": ", t.label, players(t.players)) for t in sheet if t.players[1:]),
        )

    def admit(self) -> None:
        raise Refusal("The cut has been made, so nobody can join. Staff can bring in a substitute.")

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        sheet = CutSheet(group)
        if call.round > sheet.final.round:
            raise Refusal("The final has been drawn, and there is no round after it.")
        if call.round == sheet.final.round and sheet.open:
            raise Refusal(
                "{match} has no result. Set it, then draw the next round.", match=sheet.open[0].label
            )
        pairings = [pairing for t in sheet if t.round == call.round and (pairing := _pairing(sheet, t))]
        return Draw(
            tuple(sorted(pairings, key=lambda pairing: pairing.kind != "game")),
            (say("The seeds and the results decide the tables of the cut."),),
        )

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        due = ((t.label, t.players) for t in CutSheet(group) if t.round == group.round + 1 and t.players[1:])
        return [*super().check(group, pairings), *misdrawn(due, pairings)]

    def swap_seeds(self, group: Group, one: int, other: int) -> list[int]:
        if group.round:
            raise Refusal(
                "The semi-finals decide who plays the final. Use /result set or /player replace instead."
            )
        return with_seeds_swapped(group, one, other)

    def reseat(self, group: Group, *, anew: bool = False) -> list[Reseating]:
        sheet, changes = CutSheet(group), []
        if (
            len(group.matches) != sum(bool(table.match) for table in sheet)
            or group.rounds > sheet.final.round
        ):
            raise ValueError("the matches or the rounds do not fit the cut")
        for table in sheet:
            if _is_as_due(sheet, table):
                continue
            if table.match and was_played(table.match, in_play(group)):
                raise Refusal(
                    "{match} depends on this and has been played, so this cannot change. "
                    "To take back what was played since, use /result reset.",
                    match=table.label,
                )
            changes.append(Reseating(table.round, table.match, _pairing(sheet, table)))
        return changes

    def dependants(self, group: Group, match: Match) -> list[Match]:
        final = CutSheet(group).final
        return [final.match] if final.match and match.key != final.key else []

    def way_on(self, group: Group, entrant: int) -> Text:
        if entrant in CutSheet(group).finalists:
            return say("You are through to the final.")
        return say("You are through to the semi-finals.")

    def is_over_for(self, group: Group, entrant: int) -> bool:
        return not CutSheet(group).is_in(entrant)

    def places_left(self, group: Group, entrant: int) -> tuple[int, int] | None:
        sheet = CutSheet(group)
        if entrant not in sheet.holder:
            return None
        if entrant not in sheet.finalists:
            return cut_standings.places_left(group, sheet, entrant)
        row = self.standings(group).row_of(entrant)
        return (row.rank, row.rank) if row else None

    def standings(self, group: Group) -> Standings:
        return cut_standings.standings(group, CutSheet(group))

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        return cut_standings.explain(CutSheet(group), table, entrant)

    def winners(self, group: Group, table: Standings) -> list[int]:
        won = anybody_came(group) and CutSheet(group).final.winner is not None
        return first_unless_barred(group, table) if won else []

    def check_report(self, match: Match, result: Result, gone: Collection[int]) -> None:
        """A tie goes to the better seed, so a slip could send on somebody who never came."""
        for player, place in zip(match.seats, result.places, strict=True):
            if place == 1 and player in gone:
                raise Refusal(
                    "{who} is no longer playing, so nothing was saved. Write - for a player who did not play. "
                    "If they did come first, ask staff to set the result.",
                    who=who(player),
                )

    def points(self, match: Match) -> tuple[Points, ...]:
        return super().points(match) if match.result else (0,) * len(match.seats)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None


def _is_as_due(sheet: CutSheet, table: Table) -> bool:
    match = table.match
    if match is None:
        return not table.players
    if match.kind == "game" and not (match.result or match.reported):
        return match.seats == table.players
    # What is over keeps its seat order, and may still name somebody who has been replaced.
    return {sheet.holder.get(seat, seat) for seat in match.seats} == set(table.players)


def _pairing(sheet: CutSheet, table: Table) -> Pairing | None:
    if not table.players:
        return None
    reasons = tuple(_reason(sheet, table, player) for player in table.players)
    return Pairing(table.players, "game" if table.players[1:] else "bye", reasons, table.label, key=table.key)


def _reason(sheet: CutSheet, table: Table, player: int) -> Text:
    seed = say("You are seed {n} of {all}.", n=sheet.seed[player], all=len(sheet.seed))
    if len(table.players) == 1 and table is sheet.final:
        return say("Nobody else has reached the final.")
    if len(table.players) == 1:
        return sentences(seed, say("That takes you straight to the final."))
    if table is not sheet.final:
        snake = say(
            "The seeds snake through the tables, and yours has {seeds}. Its winner plays the final.",
            seeds=listed(sheet.seed[each] for each in table.players),
        )
        return sentences(seed, snake, _BY_SEED)
    won = (each for each in sheet.semi_finals if each.winner == player and each.players[1:])
    how = next((say("You came through {match}.", match=each.label) for each in won), "")
    return sentences(seed, how or say("That takes you straight to the final."), _BY_SEED)
