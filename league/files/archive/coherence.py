"""Whether the parts of an event.json fit together, so that a broken one is refused before it is previewed."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.messages import Text, say, sentences
from engine.model import Match as EngineMatch
from engine.plan import Plan
from engine.questions import SignUpQuestion
from engine.registry import FORMATS
from engine.teams.line_ups import teams_at
from engine.teams.size import TeamSize
from engine.text import folded
from league.files.archive.model import Archive, Group, Match, Outcome, Stage
from league.settings import changing, loading


def check_archive(saved: Archive) -> None:
    """Raises `Refusal`, naming the first fault and its place. An unknown format is for the import to refuse."""
    if saved.format not in FORMATS:
        return
    settings, plan = loading.load(saved.format, changing.changed(saved.format, saved.settings, {}))
    for fault in chain(
        _faults(saved, plan),
        _answer_faults(saved),
        _call_faults(saved),
        _team_faults(saved, settings[0].teams, plan),
    ):
        cause = say("This event.json does not hang together: {fault}.", fault=fault)
        raise Refusal(sentences(cause, say("Was it edited? Export it again.")))


def _twice(values: Iterable[Hashable]) -> list[str]:
    return [str(value) for value, times in Counter(values).items() if times > 1]


def _faults(saved: Archive, plan: Plan) -> Iterator[Text]:
    known = {player.id for player in saved.players}
    yield from (say("player {x} is listed twice", x=x) for x in _twice(p.id for p in saved.players))
    accounts = _twice(player.discord_id for player in saved.players if player.discord_id)
    yield from (say("two players have the Discord id {x}", x=x) for x in accounts)
    if any(not known.issuperset((each.by, each.to or each.by)) for each in saved.challenges):
        yield say("a challenge names somebody who is not among the players")
    for player in saved.players:
        if not player.name:
            yield say("player {x} has no name", x=player.id)
        if player.replaced_by is not None and player.replaced_by not in known:
            yield say("the substitute of player {x} is not among the players", x=player.id)
    if len(saved.stages) > len(plan.stages) and plan.length is not None and not plan.seasons:
        yield say("it has {n} stages, more than its format", n=len(saved.stages))
    for number, stage in enumerate(saved.stages, 1):
        faults = _stage_faults(stage, plan, number, known, last=number == len(saved.stages))
        yield from (say("in stage {n}, {fault}", n=number, fault=fault) for fault in faults)


def _answer_faults(saved: Archive) -> Iterator[Text]:
    yield from (say("two questions have the key {x}", x=x) for x in _twice(q.key for q in saved.questions))
    labels = _twice(folded(each.label) for each in saved.questions)
    yield from (say("two questions have the label “{x}”", x=x) for x in labels)
    limits = {each.key: SignUpQuestion(**dict(each)).limit for each in saved.questions}
    for player in saved.players:
        for twice in _twice(each.question for each in player.answers):
            yield say("player {x} answers question {key} twice", x=player.id, key=twice)
        for each in player.answers:
            if (most := limits.get(key := each.question)) is None:
                yield say("player {x} answers question {key}, which is not asked", x=player.id, key=key)
            elif len(each.text) > most:
                yield say(
                    "player {x} answers question {key} in more than {n:,} characters",
                    x=player.id,
                    key=key,
                    n=most,
                )


def _call_faults(saved: Archive) -> Iterator[Text]:
    known = {player.id for player in saved.players}
    for match in (match for stage in saved.stages for group in stage.groups for match in group.matches):
        for by, _ in filter(None, (each.call for each in (match, *match.boards))):
            if by not in known:
                yield say("a judge is called by player {x}, who is not among the players", x=by)


def _stage_faults(stage: Stage, plan: Plan, number: int, known: set[int], *, last: bool) -> Iterator[Text]:
    if not (stage.finished or last):
        yield say("play is not over, though the next stage has begun")
    if not stage.rounds or (stage.finished and stage.round and not any(g.rounds for g in stage.groups)):
        yield say("there are no rounds")
    placed = [member.player for group in stage.groups for member in group.members]
    yield from (say("player {x} is placed twice", x=x) for x in _twice(placed))
    strangers = {*placed, *(stage.qualifiers or ())} - known
    yield from (say("player {x} is not among the players", x=x) for x in sorted(strangers))
    for group in stage.groups:
        try:
            rules = plan.stage(number).rules(group.format)
        except KeyError:
            yield say("“{x}” is not the format of this stage", x=group.format)
            return
        if not group.division and not (group.members and (group.name or len(stage.groups) == 1)):
            yield say("a group is empty, or is listed twice")
        yield from _group_faults(stage, group, rules)


def _group_faults(stage: Stage, group: Group, rules: AnyFormat) -> Iterator[Text]:
    closed = {each.number: each.closed_at is not None for each in group.rounds}
    if [each.number for each in group.rounds] != sorted(closed):
        yield say("the rounds are out of order, or one is listed twice")
    keys = _twice(match.key for match in group.matches if match.key)
    yield from (say("two matches have the key “{x}”", x=key) for key in keys)
    members, latest = {member.player for member in group.members}, max(closed, default=0)
    if closed and rules.has_rounds and not group.matches and not group.division and len(stage.groups) == 1:
        yield say("round {n} has no matches", n=min(closed))
    if not rules.has_rounds:
        numbered = all(re.fullmatch(r"1\.[0-9]{1,7}", match.key) for match in group.matches)
        if list(closed) != [1] or not numbered or any(len(set(match.seats)) != 2 for match in group.matches):
            yield say("the matches are not those of a ladder")
    seated: set[tuple[int, int]] = set()
    for match in group.matches:
        n = match.round
        # Only fixtures can be known before their round opens. Leagues of one season open theirs apart.
        if n not in closed and (rules.is_drawn or n < (latest if group.division else stage.round)):
            yield say("round {n} has matches, but is not among the rounds", n=n)
        over = stage.finished or (rules.has_rounds and closed.get(n))
        if match.kind == "game" and not match.result and n in closed and over:
            yield say("round {n} is over, but one of its matches has no result", n=n)
        if match.kind == "game" and rules.has_rounds:
            for seat in match.seats:
                if (n, seat) in seated:
                    yield say("player {x} is seated twice in round {n}", x=seat, n=n)
                seated.add((n, seat))
        faults = _match_faults(match, members, rules.seats)
        yield from (say("a match of round {n} {fault}", n=n, fault=fault) for fault in faults)


def _match_faults(match: Match, members: set[int], most: int) -> Iterator[Text]:
    size = len(match.seats)
    yield from (
        say("seats player {x}, who is not in its group", x=x) for x in match.seats if x not in members
    )
    if (match.kind == "game") != (size > 1) or size > most or match.choosing > size:
        yield say("has the wrong number of seats")
    outcomes = (match.result, *(outcome for _, outcome in match.reports))
    if not all(_fits(outcome, size) for outcome in outcomes if outcome):
        yield say("has a result that does not fit its seats")


def _fits(outcome: Outcome, seats: int) -> bool:
    played = [place for place in outcome.places if place]
    sized = len(outcome.places) == seats and len(outcome.scores) in (0, seats)
    return sized and max(played, default=0) <= len(played)


def _team_faults(saved: Archive, size: TeamSize | None, plan: Plan) -> Iterator[Text]:
    roles = {player.id: player.role for player in saved.players}
    teams = {key for key, role in roles.items() if role == "team"}
    people = {key for key, role in roles.items() if role == "member"}
    for player in saved.players:
        fits = player.team in teams and player.id in people if player.team is not None else not player.captain
        misplaced = (player.status == "forming" and player.id not in teams) or (
            player.id in teams and player.discord_id
        )
        if (
            bool(player.role) != bool(size)
            or not fits
            or misplaced
            or (player.id in people and player.status == "waiting")
        ):
            yield say("player {x} does not fit the teams", x=player.id)
    for team, n in Counter(player.team for player in saved.players if player.team is not None).items():
        if size and n > size.most:
            yield say("team {x} has too many members", x=team)
    for each in saved.invitations:
        if each.team not in teams or not {each.person, each.regular or each.person} <= people:
            yield say("an invitation names somebody who is not among the players")
    for number, stage in enumerate(saved.stages, 1):
        for group in stage.groups:
            yield from (
                say("player {x} is placed, but is no team", x=m.player)
                for m in group.members
                if m.player in people
            )
            for match in group.matches:
                if not _has_its_people(match, people, plan.stage(number).rules(group.format)):
                    yield say(
                        "the boards or the line-ups of a match of round {n} do not fit it", n=match.round
                    )


def _has_its_people(match: Match, people: set[int], rules: AnyFormat) -> bool:
    if not all(team in match.seats and people.issuperset(own) for team, *own in match.line_up):
        return False
    if not match.boards:
        return True
    most = rules.boards + (rules.unreported(EngineMatch(1, match.seats), "forfeit") is None)
    if not rules.boards or match.kind != "game" or not rules.boards <= len(match.boards) <= most:
        return False
    for number, board in enumerate(match.boards, 1):
        teams = teams_at(match.seats, number, rules.boards)
        sides = zip(board.seats, teams, strict=False)
        if (
            board.boards
            or board.kind != "game"
            or board.round != match.round
            or (match.result and not board.result)
        ):
            return False
        if any(seat != team and seat not in people for seat, team in sides) or any(
            _match_faults(board, set(board.seats), 2)
        ):
            return False
    return True
