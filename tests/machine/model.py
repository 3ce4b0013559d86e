"""What the rules make of the facts, worked out slowly and plainly."""

from collections import Counter
from fractions import Fraction

from engine.formats.elimination.losers_routes import masks
from tests.machine.facts import BRACKETS, exact, places, was_played


def _duel(facts, group):
    win, draw, loss = map(facts.worth, ("win_points", "draw_points", "loss_points"))
    own, points = facts.of_group(group), Counter()
    if not facts.live and group.format != "round-robin":
        idle = {m.round for m in own if m.kind == "game"} - {m.round for m in own if m.result}
        own = [match for match in own if match.round not in idle]
    for match in own:
        if match.result:
            for seat, place in places(match).items():
                level = match.result["places"] == [1, 1]
                points[seat] += draw if level else {0: min(0, loss), 1: win, 2: loss}[place]
        elif group.format != "round-robin":
            points[match.seats[0]] += {
                "bye": draw if facts.settings.get("boards") else win,
                "half-bye": draw,
            }.get(match.kind, 0)
    for row in (
        facts.placed(group) if facts.settings.get("late_entry_byes") and group.format == "swiss" else ()
    ):
        seated = [match.round for match in own if row.entrant_id in match.seats]
        still_in = row.ended_as == "active" if group.phase == "finished" else row.entrant_id in facts.active
        missed = {match.round for match in own if all(match.round < number for number in seated)}
        points[row.entrant_id] += (
            draw * min(len(missed), facts.settings["late_entry_byes"]) * bool(seated or still_in)
        )
    return points


def _table_scores(facts, group):
    start, points = facts.settings["start_score"], Counter()
    target, uma = facts.settings["target_score"], [exact(each) for each in facts.settings["uma"]]
    no_show = Fraction(-target, 1000) + uma[-1]
    for match in (match for match in facts.of_group(group) if match.result):
        got = places(match)
        scores = dict(zip(got, map(exact, match.result.get("scores") or [start] * len(got)), strict=True))
        present = sorted(filter(None, got.values()))
        bonus = {4: uma, 3: [uma[0], (uma[1] + uma[2]) / 2, uma[3]], 2: uma[::3]}.get(len(present))
        won = dict.fromkeys((seat for seat in got if got[seat]), 0)
        for seat in won if bonus else ():
            awards = [bonus[0] + Fraction(len(present) * (target - start), 1000), *bonus[1:]]
            shared = [award for award, place in zip(awards, present, strict=True) if place == got[seat]]
            won[seat] = (scores[seat] - target) / 1000 + sum(shared) / len(shared)
        for seat in got:
            points[seat] += won.get(seat, min([no_show, *won.values()]))
    return points


def _pods(facts, group):
    if facts.settings["start_score"]:
        return _table_scores(facts, group)
    own, points = facts.of_group(group), Counter()
    idle = {m.round for m in own if m.kind == "game"} - {m.round for m in own if m.result}
    for match in own:
        if not match.result and (match.kind != "bye" or (not facts.live and match.round in idle)):
            continue
        got = places(match) if match.result else {match.seats[0]: 1}
        present = sorted(filter(None, got.values()))
        size = facts.settings["table_size"] if len(present) == 1 else len(present)
        awards = [exact(each) for each in facts.settings["place_points"]] or list(range(size))[::-1]
        for seat, place in got.items():
            shared = [
                award for award, other in zip([*awards, *[0] * 8], present, strict=False) if other == place
            ]
            if place == 1 and len(shared) > 1 and facts.settings["draw_points"] is not None:
                shared = [facts.worth("draw_points")]
            points[seat] += Fraction(sum(shared), len(shared)) if place else min([0, *awards])
    return points


def announced_games(facts, group):
    rounds = next(stage.rounds for stage in facts.stages.values() if stage.number == group.stage)
    return min(facts.settings["rounds"] or 3, rounds)


def _vtes(facts, group):
    """Game wins, in each player's first games."""
    wins, games = Counter(), Counter()
    for match in facts.of_group(group):
        games.update(match.seats if match.kind == "game" else ())
        scores = [exact(each) for each in match.result["scores"]] if match.result else []
        for seat, score in zip(match.seats, scores, strict=False):
            best = score >= 2 and score == max(scores) and scores.count(score) == 1
            wins[seat] += best and games[seat] <= announced_games(facts, group)
    return wins


_POINTS = {"feeder": _duel, "swiss": _duel, "round-robin": _duel, "pods": _pods, "vtes": _vtes}


def first_column(facts, group):
    """Each player's figure, or None for a format that is ranked in another way."""
    if group.format not in _POINTS:
        return None
    points = _POINTS[group.format](facts, group)
    for row in facts.placed(group):
        points[row.entrant_id] += sum(Fraction(amount) for key, amount in row.penalties if key == "gw")
    return {row.entrant_id: points[row.entrant_id] + Fraction(row.adjustment) for row in facts.placed(group)}


def penalty_faults(before, after, entrant, column, amount):
    """Between the standings before one and after it."""
    was, now = (
        {
            (row.entrant, c.name): v
            for row in table.rows
            for c, v in zip(table.columns, row.values, strict=True)
        }
        for table in (before, after)
    )
    for (player, name), value in was.items():
        due = value + amount * ((player, name) == (entrant, column.name))
        # A bracket drops its column for staff's points once nobody has any.
        if now.get((player, name), 0) != due and str(name) not in ("direct encounter", "head-to-head points"):
            yield f"{player} has {now.get((player, name))} in {name}, and should have {due}"


def unseated(facts):
    """Who is playing, and has neither a game nor a bye in their group's latest round."""
    return [
        row.entrant_id
        for group in facts.current
        for row in facts.placed(group)
        if row.entrant_id in facts.active
        and not any(
            m.round == group.round and m.kind in ("game", "bye") and row.entrant_id in m.seats
            for m in facts.of_group(group)
        )
    ]


def seating_faults(before, after, entrant):
    """A latecomer has one game more, and nothing else has changed but the byes and absences of its players."""
    was, now = ({m.id: m for m in facts.matches.values() if not m.board} for facts in (before, after))
    changed = [match for match in now.values() if match.kind == "game" and match != was.get(match.id)]
    if len(changed) != 1 or entrant not in changed[0].seats or entrant not in unseated(before):
        yield f"seating {entrant} changed {changed}"
        return
    (game,) = changed
    group, old = after.groups[game.group_id], was.get(game.id)
    most = {"vtes": 5, "pods": after.settings.get("table_size"), "swiss": 2, "feeder": 2}.get(group.format, 0)
    if len(game.seats) > most or game.round != group.round:
        yield f"{game} is no place for a latecomer"
    if old and (old.result or old.reports or [seat for seat in game.seats if seat != entrant] != old.seats):
        yield f"{old} became {game}"
    lone = [m for m in was.values() if m.kind != "game" and (m.group_id, m.round) == (group.id, game.round)]
    if was.keys() - now.keys() != {match.id for match in lone if match.seats[0] in game.seats}:
        yield f"seating {entrant} removed {was.keys() - now.keys()}"
    games = sorted(
        m.number for m in now.values() if (m.group_id, m.round, m.kind) == (group.id, game.round, "game")
    )
    if games != list(range(1, len(games) + 1)):
        yield f"the games are numbered {games}"


def _first_round(facts, group):
    lines = list(dict.fromkeys(facts.holder(row.entrant_id, group) for row in facts.placed(group)))
    seeds = [0]
    while len(seeds) < max(len(lines), 2):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [set(lines[seed : seed + 1]) for seed in seeds]


def _double(facts, group):
    """A seat is a set of one player or none; None while it is unknown; or BYE if the sheet leaves it empty."""
    stored, due, taken, bye = {match.key: match for match in facts.of_group(group)}, {}, Counter(), "BYE"

    def meet(number, a, b):
        taken[number] += 1
        match = stored.get(key := f"{number}.{taken[number]}")
        if bye in (a, b):
            return b if a == bye else a, bye
        if a is None or b is None:
            return None, set() if set() in (a, b) else None
        due[key] = a | b
        if len(a | b) < 2:
            return a | b, set()
        got = places(match) if match and match.result else None
        if not got:
            return None, None
        won = {facts.holder(seat, group) for seat in got if got[seat] == 1}
        return won, (a | b) - won if won else set()

    def play(number, pairs):
        return zip(*[meet(number, *pair) for pair in pairs], strict=True)

    line, beaten = [each or bye for each in _first_round(facts, group)], []
    while len(line) > 1:
        line, lost = play(len(beaten) + 1, zip(line[::2], line[1::2], strict=True))
        beaten.append(lost)
    first, *later = (
        [lost[i ^ mask] for i in range(len(lost))]
        for lost, mask in zip(beaten, masks(len(beaten)), strict=True)
    )
    low, number = first, 1
    for dropped in later:
        low, _ = play(number + 1, zip(low[::2], low[1::2], strict=True))
        low, _ = play(number := number + 2, zip(dropped, low, strict=True))
    won, lost = meet(number + 1, line[0], low[0])
    again = stored.get(f"{number + 2}.1")
    wanted = (again and (again.result or again.reports)) or (
        facts.settings["final_reset"] and group.phase != "finished"
    )
    if lost and lost == line[0] and wanted:
        won, _ = meet(number + 2, lost, won)
    return due, won or set()


def bracket(facts, group):
    """For each match whose players are known, who they are; and who has won the final, if anybody has."""
    if group.format != "knockout":
        return _double(facts, group)
    stored, due = {match.key: match for match in facts.of_group(group)}, {}
    sheet, number = _first_round(facts, group), 0
    while len(sheet) > 1:
        number, pairs, sheet = number + 1, zip(sheet[::2], sheet[1::2], strict=True), []
        for slot, (a, b) in enumerate(pairs, 1):
            match = stored.get(key := f"{number}.{slot}")
            if a is None or b is None:
                sheet.append(None)
                continue
            due[key] = a | b
            if len(a | b) < 2:
                sheet.append(a | b)
            elif match and match.result:
                sheet.append(
                    {facts.holder(seat, group) for seat, place in places(match).items() if place == 1}
                )
            else:
                sheet.append(None)
    return due, sheet[0] or set()


def qualifiers(facts, group, rankings):
    """Who holds the places of a cut, who has to, and who may. `rankings` are those of the stage before."""
    earlier = [each for each in facts.groups.values() if each.stage == group.stage - 1]
    placed = [row.entrant_id for row in facts.placed(group)]
    heads = {}
    for entrant in placed:
        heads.setdefault(facts.holder(entrant, group), entrant)
    lasted = {row.entrant_id for each in earlier for row in facts.placed(each) if row.ended_as == "active"}
    able = ((lasted & facts.active) - set(placed)) | set(heads.values())
    merit = {}
    for each, ranking in zip(earlier, rankings, strict=True):
        points = first_column(facts, each) or Counter()
        for place, entrant in enumerate(entrant for entrant in ranking if entrant in able):
            counted = ("game",) if each.format == "round-robin" else ("game", "bye", "half-bye")
            played = sum(entrant in m.seats and m.kind in counted for m in facts.of_group(each))
            merit[entrant] = -place, Fraction(points[entrant], played or 1)
    last = sorted(merit.values(), reverse=True)[: len(heads)][-1]
    return set(heads.values()), {e for e in merit if merit[e] > last}, {e for e in merit if merit[e] >= last}


def _may_win_pods(facts, group, clean):
    """The best seed of those who came first in the final."""
    seeds = [facts.holder(row.entrant_id, group) for row in facts.placed(group)]
    for final in (match for match in facts.of_group(group) if match.key == "F"):
        got = places(final) if final.result else dict.fromkeys(final.seats, final.kind == "bye")
        if first := [facts.holder(seat, group) for seat in got if got[seat] == 1]:
            best = min(first, key=seeds.index)
            return {best} if best in clean else clean
    return set()


def may_win(facts, group):
    """Those to whom a trophy could rightly go."""
    own = facts.of_group(group)
    over = [match for match in own if match.result and any(match.result["places"])]
    clean = {
        row.entrant_id
        for row in facts.placed(group)
        if facts.entrants[row.entrant_id].status != "disqualified"
    }
    if group.format in BRACKETS:
        won = bracket(facts, group)[1]
        return (won if won <= clean else clean) if over else set()
    came = {seat for match in over for seat, place in places(match).items() if place}
    if group.format == "pods-cut":
        return _may_win_pods(facts, group, clean) if over else set()
    if group.format == "vtes-final":
        return came & clean
    points = first_column(facts, group) or dict.fromkeys(clean, 0)
    best = max((points[each] for each in clean), default=0)
    return {each for each in clean if points[each] == best} & came


def must_crown(facts, group):
    """Whether the winner is beyond doubt: no dispute is left, and whoever could be first has played."""
    own, worthy = facts.of_group(group), may_win(facts, group)
    points = first_column(facts, group) or {}
    level = {each for each in points if worthy and points[each] >= points[min(worthy)]}
    return bool(worthy) and level <= worthy and not any(match.reports and not match.result for match in own)


class Ledger:
    """What people did and were promised, kept apart from the database."""

    def __init__(self):
        self.played = set()
        """Each match's id with players who really played it."""
        self.reported = {}
        self.ruled = set()
        self.promised = {}
        self.gave_up = set()

    def breaches(self, facts):
        for match in facts.games:
            played = (match.id, frozenset(match.seats)) in self.played
            drawn_by_policy = match.result and set(match.result["places"]) <= {0, 1}
            if was_played(match) and not played and not drawn_by_policy:
                yield f"{match} is credited to somebody who did not play it"
            if self.reported.get(match.id) == set(match.seats) and not (match.reports or match.result):
                yield f"the report of {match} is lost"
            yield from self._promise(facts, match)

    def _promise(self, facts, match):
        seats, stayed = self.promised.get(match.id, (None, None))
        here = [seat for seat in match.seats if seat in facts.active]
        if seats != match.seats or match.reports or match.id in self.ruled or stayed not in here:
            self.promised.pop(match.id, None)
        elif match.result and places(match) != {seat: int(seat == stayed) for seat in seats}:
            yield f"{stayed} was promised {match}"
        if (match.state == "open" or match.walkover) and facts.live:
            self.gave_up.update((match.id, seat) for seat in match.seats if seat not in here)
            # Between two who have both been away, nothing is promised.
            if (
                not (match.reports or match.result)
                and len(match.seats) == 2 == len(here) + 1
                and (match.id, *here) not in self.gave_up
            ):
                self.promised[match.id] = (match.seats, here[0])
