"""Taking an event up from its archive, under new ids. A reference to nothing raises `LookupError` or `ValueError`."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from fractions import Fraction

from engine.errors import Refusal
from engine.model import Report
from engine.questions import SignUpQuestion
from engine.teams.line_ups import teams_at
from league.director.align import align
from league.director.entries import field
from league.director.ladder import challenges, rules
from league.director.matches import deadlines, match_state
from league.director.rounds import opening
from league.files.archive import model
from league.files.archive.phrasebook import Reader
from league.outbox.post_sizes import matches_per_post
from league.scope import Scope
from storage import entrants
from storage.answers import ANSWERS, AnswerRow
from storage.challenges import CHALLENGES, ChallengeRow
from storage.entrants import ENTRANTS, PLACEMENTS, EntrantRow, PlacementRow
from storage.events import GROUPS, STAGES, GroupRow, StageRow
from storage.judging import CALLS, SANCTIONS, CallRow, SanctionRow
from storage.match_rows import MATCHES, ROUNDS, MatchRow, RoundRow
from storage.teams import INVITATIONS, InvitationRow

_KEPT_OF_A_PLAYER = {
    "name", "rating", "lot", "status", "queued", "away", "division", "barred", "seed", "listed", "paused",
    "applicant", "role", "captain", "position",
}  # fmt: skip


async def resume(scope: Scope, saved: model.Archive) -> None:
    event = scope.event
    if event.status == "live" and saved.next_at:
        # A date that passed on the way here must not forfeit the open matches.
        overdue = saved.next_at <= scope.now and scope.has_rounds
        event.next_at = scope.calendar.deadline(scope.now) if overdue else saved.next_at
    ids = await _players(scope, sorted(saved.players, key=lambda player: player.id))
    await _answers_and_sanctions(scope, ids, saved)
    words = Reader(saved.templates, ids)
    successors = {player.id: player.replaced_by for player in saved.players}
    for stage in saved.stages:
        event.stage += 1
        (name,), sent_on = words.texts([stage.name], stage.messages), stage.qualifiers
        row = StageRow(event_id=event.id, number=event.stage, name=name, rounds=stage.rounds)
        row.qualifiers = sent_on and tuple(ids[player] for player in sent_on)
        await STAGES.add(scope.tx, row)
        for group in stage.groups:
            stored = await _group(scope, ids, words, stage, group, _placeless(group, successors))
            # Working out the standings shows whether the results fit the format.
            scope.stage.standings(await scope.load([stored]))
    await _invitations(scope, ids, saved.invitations)
    await _challenges(scope, ids, saved.challenges)
    await align(scope)


async def _answers_and_sanctions(scope: Scope, ids: dict[int, int], saved: model.Archive) -> None:
    event_id, players = scope.event.id, saved.players
    scope.event.questions = tuple(SignUpQuestion(**dict(each)) for each in saved.questions)
    await ANSWERS.add(
        scope.tx,
        *(
            AnswerRow(event_id=event_id, entrant_id=ids[p.id], **dict(each))
            for p in players
            for each in p.answers
        ),
    )
    await SANCTIONS.add(
        scope.tx,
        *(
            SanctionRow(event_id=event_id, entrant_id=ids[p.id], **dict(each))
            for p in players
            for each in p.sanctions
        ),
    )


async def _calls(scope: Scope, ids: dict[int, int], games: Iterable[tuple[model.Match, MatchRow]]) -> None:
    """Whoever had claimed one may not be a judge here."""
    rows = (
        CallRow(event_id=row.event_id, match_id=row.id, by_id=ids[game.call[0]], at=game.call[1])
        for game, row in games
        if game.call
    )
    await CALLS.add(scope.tx, *rows)


async def _challenges(scope: Scope, ids: dict[int, int], saved: tuple[model.Challenge, ...]) -> None:
    rows = [
        ChallengeRow(
            event_id=scope.event.id,
            by_id=ids[each.by],
            to_id=None if each.to is None else ids[each.to],
            **each.model_dump(include={"state", "made_at", "ends_at"}),
        )
        for each in saved
    ]
    await CHALLENGES.add(scope.tx, *rows)
    for row in rows:
        if row.to_id and row.state == "open" and row.ends_at > scope.now:
            challenges.announce(scope, row)


async def _invitations(scope: Scope, ids: dict[int, int], saved: tuple[model.Invitation, ...]) -> None:
    """They can be answered in /team."""
    rows = (
        InvitationRow(
            event_id=scope.event.id,
            team_id=ids[each.team],
            person_id=ids[each.person],
            regular_id=None if each.regular is None else ids[each.regular],
            **each.model_dump(include={"kind", "stage", "round", "accepted"}),
        )
        for each in saved
    )
    await INVITATIONS.add(scope.tx, *rows)


async def _players(scope: Scope, players: list[model.Player]) -> dict[int, int]:
    if sum(player.status == "active" and player.role != "member" for player in players) > scope.plan.most:
        raise Refusal("The format takes {n:,} players at most.", n=scope.plan.most)
    rows = [
        EntrantRow(event_id=scope.event.id, checked_in=True, **player.model_dump(include=_KEPT_OF_A_PLAYER))
        for player in players
    ]
    await ENTRANTS.add(scope.tx, *rows)
    ids = {player.id: row.id for player, row in zip(players, rows, strict=True)}
    await field.link(scope, *((ids[player.id], player.discord_id) for player in players))
    successors = {player.id: player.replaced_by for player in players}
    size, members = scope.settings.teams, Counter(player.team for player in players)
    for player, row in zip(players, rows, strict=True):
        row.joined_stage, row.joined_round = player.joined
        row.team_id = None if player.team is None else ids[player.team]
        row.short = max(size.least - members[player.id], 0) if size and player.role == "team" else 0
        row.replaced_by = None if player.replaced_by is None else ids[player.replaced_by]
        seen, step = {player.id}, player.replaced_by
        while step is not None:
            if step in seen:
                raise ValueError("substitutes replace each other")
            seen.add(step)
            step = successors[step]
    await ENTRANTS.save(scope.tx, *rows)
    return ids


def _placeless(saved: model.Group, successors: dict[int, int | None]) -> set[int]:
    """Where the archive does not say, it is read from the status and the present substitute."""
    members = {m.player for m in saved.members}

    def was_replaced(m: model.Placement) -> bool:
        return m.ended_as == "replaced" or (m.ended_as == "disqualified" and successors[m.player] in members)

    return {m.player for m in saved.members if (was_replaced(m) if m.placeless is None else m.placeless)}


async def _group(
    scope: Scope,
    ids: dict[int, int],
    words: Reader,
    stage: model.Stage,
    saved: model.Group,
    placeless: set[int],
) -> GroupRow:
    event = scope.event
    numbers = [each.number for each in saved.rounds]
    (name,) = words.texts([saved.name], saved.messages)
    shape = saved.model_dump(include={"format", "division", "up", "down", "by_layout"})
    group = GroupRow(event_id=event.id, stage=event.stage, name=name, round=max(numbers, default=0), **shape)
    if stage.finished:
        group.phase = "finished"
    elif group.round < stage.round and not group.division:
        group.round, group.phase, group.wait = stage.round, "void", "voided"
    elif not all(each.closed_at for each in saved.rounds):
        group.phase = "playing"
    await GROUPS.add(scope.tx, group)
    placements = (
        PlacementRow(
            group_id=group.id,
            entrant_id=ids[m.player],
            adjustment=str(Fraction(m.adjustment)),
            penalties=tuple((column, str(Fraction(amount))) for column, amount in m.penalties),
            ended_as=m.ended_as,
            placeless=m.player in placeless,
        )
        for m in saved.members
    )
    await PLACEMENTS.add(scope.tx, *placements)
    rounds = []
    for each in saved.rounds:
        rounds.append(
            row := RoundRow(event_id=event.id, group_id=group.id, number=each.number, seed=each.seed)
        )
        row.state, row.closed_at = "closed" if each.closed_at else "open", each.closed_at
        row.per_post, row.listed_days = matches_per_post(scope), each.listed_days
        row.report = words.texts(each.report, each.messages)
    await ROUNDS.add(scope.tx, *rounds)
    rows: list[MatchRow] = []
    for game in (games := sorted(saved.matches, key=lambda game: game.round)):
        number = rows[-1].number + 1 if rows and rows[-1].round == game.round else 1
        rows.append(_match(scope, ids, words, group, game, number))
    if len({match.key for match in rows}) < len(rows):
        raise ValueError("two matches have one key")
    gone, away = await entrants.inactive(scope.tx, event.id), await entrants.absences(scope.tx, event.id)
    for match in rows:
        if match.kind == "game" and not match.result:
            match.away = tuple(seat for seat in match.seats if seat in away[event.stage, match.round] - gone)
        if match.state == "open":
            match_state.note_gone(match, gone)
    await MATCHES.add(scope.tx, *rows)
    await _boards(scope, ids, words, group, list(zip(games, rows, strict=True)))
    await _calls(scope, ids, zip(games, rows, strict=True))
    excused = {ids[seat]: match.id for game, match in zip(games, rows, strict=True) for seat in game.excused}
    for entrant in await entrants.among(scope.tx, event.id, excused):
        entrant.excused = excused[entrant.id]
        await ENTRANTS.save(scope.tx, entrant)
    for row in rounds:
        if row.state == "open" and event.status == "live":
            own = [match for match in rows if match.round == row.number]
            opening.post_round(scope, group, row, own, set(ids.values()))
    return group


async def _boards(
    scope: Scope,
    ids: dict[int, int],
    words: Reader,
    group: GroupRow,
    games: list[tuple[model.Match, MatchRow]],
) -> None:
    rows, size = [], scope.rules(group).boards
    for game, match in games:
        for number, saved in enumerate(game.boards, 1):
            board = _match(scope, ids, words, group, saved, match.number_of_board(number), number)
            board.parent_id = match.id
            board.key = f"{match.key}/{number}"
            board.teams = teams_at(match.seats, number, size)
            rows.append(board)
    await MATCHES.add(scope.tx, *rows)
    gone = await entrants.inactive(scope.tx, group.event_id)
    away = await entrants.absences(scope.tx, group.event_id)
    for board in (board for board in rows if board.state == "open"):
        match_state.note_gone(board, gone)
        board.away = tuple(seat for seat in board.seats if seat in away[group.stage, board.round] - gone)
    await MATCHES.save(scope.tx, *rows)
    await _calls(scope, ids, zip((board for game, _ in games for board in game.boards), rows, strict=True))


def _match(
    scope: Scope,
    ids: dict[int, int],
    words: Reader,
    group: GroupRow,
    game: model.Match,
    number: int,
    board: int = 0,
) -> MatchRow:
    opened = game.round <= group.opened
    label, *reasons = words.texts((game.label, *game.reasons), game.messages)
    row = MatchRow(
        event_id=scope.event.id,
        group_id=group.id,
        number=number,
        board=board,
        line_up=tuple(tuple(ids[each] for each in side) for side in game.line_up) or None,
        key=game.key or f"{game.round}.{number}",
        seats=tuple(ids[seat] for seat in game.seats),
        label=label,
        state="done" if game.result or (opened and game.kind != "game") else "open" if opened else "fixture",
        result=game.result.result if game.result else None,
        settled_at=game.settled_at or scope.now if game.result else None,
        reports=tuple(Report(ids[by], outcome.result) for by, outcome in game.reports),
        disputed_by=None if game.disputed_by is None else ids[game.disputed_by],
        extended=game.extended_to is not None,
        reasons=tuple(reasons),
        conceded=tuple(ids[seat] for seat in game.conceded),
        **game.model_dump(
            include={"round", "kind", "choosing", "agreed_at", "walkover", "set_aside", "by_policy"}
        ),
    )
    if game.offers and game.offers[0] in game.seats:
        row.offer(ids[game.offers[0]], (each for each in game.offers[1] if each > scope.now))
    if row.state == "open":
        row.opened_at = scope.now
        opening.set_timer(scope, row, None)
        row.deadline = game.extended_to or (
            scope.event.next_at if scope.dated else rules.ladder_deadline(scope)
        )
    if row.reports and not row.result and not row.disputed_by:
        row.confirm_at = max(
            deadlines.stands_at(scope, row, row.deadline),
            scope.now + timedelta(minutes=scope.settings.confirm_minutes),
        )
    match_state.set_due(scope, row)
    return row
