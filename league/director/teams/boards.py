"""The boards of a match between teams: who sits at each, and the result that they add up to."""

from engine.formats.base import AnyFormat, players
from engine.messages import Text, listed, say, sentences, who
from engine.model import Result
from engine.scoring.boards import Boards, total, turned
from engine.teams.line_ups import Squad, teams_at
from league.director import pacing
from league.director.matches import deadlines, match_state, settling
from league.director.rounds import opening, reopening
from league.director.teams import line_ups, rosters
from league.outbox.claims import while_same
from league.scope import Scope
from league.wording import called, is_named, outcome
from storage import boards, entrants
from storage.match_rows import MATCHES, MatchRow

_RESULTS_LOGGED = 3


async def follow(scope: Scope) -> bool:
    """Returns whether a board was added, or a match's result changed."""
    tx, event = scope.tx, scope.event
    if not scope.settings.teams or not event.stage:
        return False
    ids, anew = tx.touched("matches"), event.status == "live" and rosters.have_changed(scope)
    rows = await boards.parents(
        tx, event.id, ids.union(await boards.open_team_matches(tx, event.id) if anew else ())
    )
    if not scope.stage.format.boards:
        await line_ups.follow(scope, rows)
        return False
    parents = {match.id: match for match in rows if match.kind == "game" and match.state in ("open", "done")}
    own = await boards.of_matches(tx, ids.union(parents))
    for key in [
        key for key in own if key not in parents or set(own[key][0].teams) != set(parents[key].seats)
    ]:
        await remove(scope, own.pop(key))
    under_way = [match for match in parents.values() if match.state == "open" and event.status == "live"]
    new = [match for match in under_way if match.id not in own]
    squads = await line_ups.squads(scope, under_way if anew else new)
    out = await entrants.inactive(tx, event.id) if anew else set()
    if anew:
        for match in under_way:
            if match.id in own:
                await _reseat(scope, match, own[match.id], squads[match.id], out)
    for match in new:
        own[match.id] = _laid_out(scope, match, squads[match.id])
    await _open(scope, [(match, board) for match in new for board in own[match.id]])
    results: list[Text] = []
    changed = [await _add_up(scope, parents[key], each, results) for key, each in own.items()]
    many = say("The boards of {n} matches were added up.", n=len(results))
    for text in [many] if len(results) > _RESULTS_LOGGED else results:
        scope.log(text)
    return bool(new) or any(changed)


async def remove(scope: Scope, rows: list[MatchRow]) -> None:
    for board in rows:
        await match_state.outdate_posts(scope, board)
    await MATCHES.remove(scope.tx, *rows)


def _board(scope: Scope, match: MatchRow, number: int, people: list[int]) -> MatchRow:
    """`people` are in the order of the match. The number after the last board's is the play-off."""
    name, size = say("{match}, board {n}", match=match.label, n=number), scope.stage.format.boards
    if number > size:
        name = say("{match}, play-off", match=match.label)
    return MatchRow(
        event_id=match.event_id,
        group_id=match.group_id,
        round=match.round,
        number=match.number_of_board(number),
        kind="game",
        seats=teams_at(people, number, size),
        key=f"{match.key}/{number}",
        label=name if is_named(scope.stage.format) else "",
        state="open",
        parent_id=match.id,
        board=number,
        teams=teams_at(match.seats, number, size),
    )


def _laid_out(scope: Scope, match: MatchRow, squads: list[Squad]) -> list[MatchRow]:
    size = scope.stage.format.boards
    sides = [[*squad.line_up(size), *[team] * size] for team, squad in zip(match.seats, squads, strict=True)]
    return [_board(scope, match, at + 1, [side[at] for side in sides]) for at in range(size)]


def _forfeit_if_empty(scope: Scope, board: MatchRow) -> None:
    if board.is_empty:
        match_state.settle(scope, board, _as_if_empty(board))


def _as_if_empty(board: MatchRow) -> Result:
    return Result(tuple(int(seat not in board.teams) for seat in board.seats))


async def _open(scope: Scope, new: list[tuple[MatchRow, MatchRow]]) -> None:
    """Each board comes with its match."""
    if not new:
        return
    tx, event = scope.tx, scope.event
    gone, away = await entrants.inactive(tx, event.id), await entrants.absences(tx, event.id)
    for match, board in new:
        board.opened_at, board.set_aside = scope.now, match.set_aside
        if not board.deadline:
            board.deadline, board.extended = match.deadline if scope.has_deadlines else None, match.extended
        board.away = tuple(
            seat for seat in board.seats if seat in away[event.stage, match.round] - set(match.seats)
        )
        opening.start_timer(scope, board)
        sides = zip(board.seats, board.teams, strict=True)
        match_state.note_gone(board, {seat for seat, team in sides if seat in gone or team in gone})
        _forfeit_if_empty(scope, board)
        match_state.set_due(scope, board)
    await MATCHES.add(tx, *(board for _, board in new))
    for match in {match.id: match for match, _ in new}.values():
        await match_state.outdate_posts(scope, match)
    for _, board in new:
        if board.away and not board.result:
            await opening.announce_away(scope, board)


def is_free_for(board: MatchRow, team: int) -> bool:
    """Whether it can still seat somebody else. That ends a claim against it, if no time was agreed."""
    if board.result:
        return board.is_empty and board.result == _as_if_empty(board)
    own = board.seats[board.teams.index(team)]
    return deadlines.can_arrange(board) and all(report.by != own for report in board.reports)


async def _reseat(
    scope: Scope, match: MatchRow, rows: list[MatchRow], squads: list[Squad], out: set[int]
) -> None:
    """Who is `out` of the event keeps a board that nobody takes. Who is only out of the team leaves it empty."""
    size, seats = scope.stage.format.boards, [list(board.seats) for board in rows]
    for team, squad in zip(match.seats, squads, strict=True):
        fixed = {at for at, board in enumerate(rows) if not is_free_for(board, team)}
        # Whoever has played a board can take the play-off too.
        for part in (range(size), range(size, len(rows))):
            before = [rows[at].seats[rows[at].teams.index(team)] for at in part]
            after = squad.reseat(before, {at - part.start for at in fixed})
            for at, person in zip(part, after, strict=True):
                elsewhere = at not in fixed and person not in squad.in_order and person not in out
                seats[at][rows[at].teams.index(team)] = team if elsewhere else person
    for board, due in zip(rows, map(tuple, seats), strict=True):
        if due == board.seats:
            continue
        former = [seat for seat in board.seats if seat not in (*due, *board.teams)]
        lapsed = say("What was agreed or claimed before is off.") if board.agreed_at or board.reports else ""
        match_state.unsettle(board)
        opening.start_timer(scope, board)
        await match_state.reseat(scope, board, due)
        _forfeit_if_empty(scope, board)
        await match_state.save(scope, board)
        name, empty = called(scope.stage.format, board), [who(seat) for seat in due if seat in board.teams]
        text: Text = say("{match} is now {players}.", match=name, players=players(due))
        if empty:
            text = say(
                "{match} is forfeited, since {team} has nobody for it.", match=name, team=listed(empty)
            )
        told = [seat for seat in (*due, *former) if seat not in board.teams]
        text = sentences(scope.log(text), lapsed)
        await scope.post_about(board, "news", told, text, while_same(MATCHES, board, "seats"))


def _as_in_match(seats: tuple[int, ...], board: MatchRow) -> Result | None:
    return board.result if not board.result or board.teams == seats else turned(board.result)


def parted_by(rules: AnyFormat, seats: tuple[int, ...], result: Result | None, rows: list[MatchRow]) -> Text:
    """Why one team has won a match that is level, unless by its play-off."""
    if not (result and result.played and isinstance(rules.scoring, Boards)):
        return ""
    games = [game for board in rows[: rules.boards] if (game := _as_in_match(seats, board))]
    return rules.scoring.parted_by(games, who(seats[result.places.index(1)]))


async def dead(scope: Scope, rows: list[MatchRow]) -> set[int]:
    """Those of these boards that cannot change who wins a match in a bracket."""
    found: set[int] = set()
    if pacing.eliminates(scope) and scope.stage.format.boards:
        for own in (await boards.of_matches(scope.tx, {row.parent_id or 0 for row in rows})).values():
            games = [game for board in own if (game := _as_in_match(own[0].teams, board))]
            made, to_play = total(games), len(own) - len(games)
            found |= {board.id for board in own if max(made) > min(made) + to_play}
    return found


async def _add_up(scope: Scope, match: MatchRow, rows: list[MatchRow], results: list[Text]) -> bool:
    """Returns whether its result has changed, which it then adds to `results`, or it has got a play-off."""
    rules = await scope.rules_of(match)
    scoring, size = rules.scoring, rules.boards
    assert isinstance(scoring, Boards)
    games = [game for board in rows[:size] if (game := _as_in_match(match.seats, board))]
    out = [seat in match.conceded for seat in match.seats]
    level = len(games) == size and scoring.from_games(games, out=out) is None
    # One that has been played is kept, in case the correction is corrected.
    if rows[size:] and not level and not ((last := rows[size].result) and last.played):
        scope.log(say("{match} is no longer needed.", match=rows[size].label))
        await remove(scope, [rows.pop()])
    play_off = _as_in_match(match.seats, rows[size]) if rows[size:] else None
    result, before = scoring.from_games(games, play_off, out) if len(games) == size else None, match.result
    begun = any(board.reports or (board.result and not (board.is_empty or board.walkover)) for board in rows)
    match.so_far = total(games) if begun else ()
    await _share_time(scope, match, [board for board in rows if board.state == "open"])
    if result and result != before:
        said = say("{match}: {said}.", match=called(rules, match), said=outcome(match.seats, result))
        results.append(text := sentences(said, parted_by(rules, match.seats, result, rows)))
        await settling.let_stand(scope, (match, result))
        if before:
            await scope.post_about(match, "news", match.seats, sentences(say("A board was corrected."), text))
    elif before and not result:
        match_state.unsettle(match)
        if scope.event.status == "finished" and level:
            await reopening.reopen(scope)
    if MATCHES.is_changed(match):
        await match_state.save(scope, match)
    if added := level and not rows[size:] and scope.event.status == "live":
        await _add_play_off(scope, match)
    return added or result != before


async def _share_time(scope: Scope, match: MatchRow, still_open: list[MatchRow]) -> None:
    """More time for the match is more for its boards, and a draw that goes on without them does so without it."""
    match.set_aside = all(board.set_aside for board in still_open) if still_open else match.set_aside
    if match.extended and match.deadline:
        for board in still_open:
            if board.deadline and board.deadline < match.deadline:
                board.deadline, board.extended = match.deadline, True
                match_state.remind_again(board, "unreported")
                await match_state.save(scope, board)


async def _add_play_off(scope: Scope, match: MatchRow) -> None:
    squads = (await line_ups.squads(scope, [match]))[match.id]
    people = [next(iter(squad.line_up(1)), team) for team, squad in zip(match.seats, squads, strict=True)]
    board = _board(scope, match, scope.stage.format.boards + 1, people)
    if scope.dated and (not match.deadline or match.deadline < scope.fair_deadline):
        board.deadline, board.extended = scope.fair_deadline, True
    await _open(scope, [(match, board)])
    text: Text = sentences(
        say(
            "{teams} are level at {n} each.",
            teams=listed(map(who, match.seats)),
            n=next(iter(match.so_far), 0),
        ),
        say("{match} is {players}, and needs a winner.", match=board.label, players=players(board.seats)),
    )
    await scope.post_about(board, "news", match.seats, scope.log(text), while_same(MATCHES, board, "seats"))
