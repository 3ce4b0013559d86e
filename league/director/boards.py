"""The boards of a match between teams: who sits at each, and the result that they add up to."""

from engine.formats.base import players
from engine.messages import Text, listed, say, sentences, who
from engine.model import Result
from engine.scoring.boards import Boards, total, turned
from engine.teams.line_ups import Squad, teams_at
from league.director import field, line_ups, opening, reopening, rosters
from league.director import matches as match_rows
from league.scope import Scope, while_same
from league.wording import called, is_named, outcome
from storage import boards, entrants
from storage.match_rows import MATCHES, MatchRow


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
    for match in under_way if anew else ():
        if match.id in own:
            await _reseat(scope, match, own[match.id], squads[match.id])
    for match in new:
        own[match.id] = _laid_out(scope, match, squads[match.id])
    await _open(scope, [(match, board) for match in new for board in own[match.id]])
    changed = [await _add_up(scope, parents[key], each) for key, each in own.items()]
    return bool(new) or any(changed)


async def remove(scope: Scope, rows: list[MatchRow]) -> None:
    for board in rows:
        await match_rows.outdate_posts(scope, board)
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
        match_rows.settle(scope, board, _as_if_empty(board))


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
            board.deadline, board.extended = match.deadline if scope.dated else None, match.extended
        board.away = tuple(
            seat for seat in board.seats if seat in away[event.stage, match.round] - set(match.seats)
        )
        opening.start_timer(scope, board)
        sides = zip(board.seats, board.teams, strict=True)
        match_rows.note_gone(board, {seat for seat, team in sides if seat in gone or team in gone})
        _forfeit_if_empty(scope, board)
        match_rows.set_due(scope, board)
    await MATCHES.add(tx, *(board for _, board in new))
    for match in {match.id: match for match, _ in new}.values():
        await match_rows.outdate_posts(scope, match)
    for _, board in new:
        if board.away and not board.result:
            await opening.announce_away(scope, board)


async def _reseat(scope: Scope, match: MatchRow, rows: list[MatchRow], squads: list[Squad]) -> None:
    """A board that has been reported keeps its players."""
    size, seats = scope.stage.format.boards, [list(board.seats) for board in rows]
    fixed = {
        at
        for at, board in enumerate(rows)
        if board.reports or (board.result and not (board.is_empty and board.result == _as_if_empty(board)))
    }
    for team, squad in zip(match.seats, squads, strict=True):
        # Whoever has played a board can take the play-off too.
        for part in (range(size), range(size, len(rows))):
            before = [rows[at].seats[rows[at].teams.index(team)] for at in part]
            after = squad.reseat(before, {at - part.start for at in fixed})
            for at, person in zip(part, after, strict=True):
                seats[at][rows[at].teams.index(team)] = person
    for board, due in zip(rows, map(tuple, seats), strict=True):
        if due == board.seats:
            continue
        former = [seat for seat in board.seats if seat not in (*due, *board.teams)]
        match_rows.unsettle(board)
        opening.start_timer(scope, board)
        await match_rows.reseat(scope, board, due)
        _forfeit_if_empty(scope, board)
        await match_rows.save(scope, board)
        text = say("{match} is now {players}.", match=called(scope.stage.format, board), players=players(due))
        told = [seat for seat in (*due, *former) if seat not in board.teams]
        await scope.post_about(board, "news", told, scope.log(text), while_same(MATCHES, board, "seats"))


def _as_in_match(match: MatchRow, board: MatchRow) -> Result | None:
    return board.result if not board.result or board.teams == match.seats else turned(board.result)


async def _add_up(scope: Scope, match: MatchRow, rows: list[MatchRow]) -> bool:
    """Returns whether its result has changed, or it has got a play-off."""
    rules = await scope.rules_of(match)
    scoring, size = rules.scoring, rules.boards
    assert isinstance(scoring, Boards)
    games = [game for board in rows[:size] if (game := _as_in_match(match, board))]
    level = len(games) == size and scoring.from_games(games) is None
    if rows[size:] and not level:
        scope.log(say("{match} is no longer needed.", match=rows[size].label))
        await remove(scope, [rows.pop()])
    play_off = _as_in_match(match, rows[size]) if rows[size:] else None
    result, before = scoring.from_games(games, play_off) if len(games) == size else None, match.result
    begun = any(board.reports or (board.result and not (board.is_empty or board.walkover)) for board in rows)
    match.so_far = total(games) if begun else ()
    await _share_time(scope, match, [board for board in rows if board.state == "open"])
    if result and result != before:
        text = scope.log(
            say("{match}: {said}.", match=called(rules, match), said=outcome(match.seats, result))
        )
        await field.let_stand(scope, (match, result))
        if before:
            await scope.post_about(match, "news", match.seats, sentences(say("A board was corrected."), text))
    elif before and not result:
        match_rows.unsettle(match)
        if scope.event.status == "finished" and level:
            await reopening.reopen(scope)
    if MATCHES.is_changed(match):
        await match_rows.save(scope, match)
    if added := level and not rows[size:] and scope.event.status == "live":
        await _add_play_off(scope, match)
    return added or result != before


async def _share_time(scope: Scope, match: MatchRow, still_open: list[MatchRow]) -> None:
    """More time for the match is more for its boards, and a draw that goes on without them does so without it."""
    match.set_aside = all(board.set_aside for board in still_open) if still_open else match.set_aside
    for board in still_open if match.extended and match.deadline else ():
        if board.deadline and match.deadline and board.deadline < match.deadline:
            board.deadline, board.extended = match.deadline, True
            match_rows.remind_again(board, "unreported")
            await match_rows.save(scope, board)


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
