"""What an undo changes, in words."""

from collections import Counter

from engine.messages import Text, plural, say, some, who
from league.wording import summary
from storage.entrants import EntrantRow
from storage.match_rows import MatchRow

_SHOWN = 8
_STATUSES = {
    "active": say("playing"),
    "waiting": say("waiting"),
    "left": say("out"),
    "dropped": say("dropped"),
    "disqualified": say("disqualified"),
    "replaced": say("replaced"),
    "forming": say("incomplete"),
    "pending": say("waiting for approval"),
}


def match_lines(
    before: dict[int, MatchRow], after: dict[int, MatchRow], fixtures: Counter[int], named: set[int]
) -> list[Text]:
    def by_name(row: MatchRow) -> bool:
        return row.group_id in named and bool(row.label)

    lost = [row for row in before.values() if row.id not in after and not row.board]
    back = [row for row in after.values() if row.id not in before and not row.board]
    # A seat that was added took the place of these.
    played = {row.round for row in back if row.kind == "game"}
    lone = [row for row in back if row.round not in played and not by_name(row)]
    back = [row for row in back if row.round in played or by_name(row)]
    lost_from = Counter(row.round for row in lost if row.kind != "absent" and not by_name(row)) + fixtures
    back_in = Counter(row.round for row in back if row.kind != "absent" and not by_name(row))
    lines: list[Text] = [
        *(
            plural("Round {r} loses {n} match.", "Round {r} loses {n} matches.", n, r=r)
            for r, n in sorted(lost_from.items())
        ),
        *(
            plural("Round {r} gets back {n} match.", "Round {r} gets back {n} matches.", n, r=r)
            for r, n in back_in.items()
        ),
    ]
    lines += [say("Round {n} goes back to: {what}.", n=row.round, what=summary(row.match)) for row in lone]
    if labels := [row.label for row in lost if by_name(row) and row.kind == "game"]:
        lines.append(say("This takes back: {matches}.", matches=some(labels, _SHOWN)))
    if labels := [row.label for row in back if by_name(row) and row.kind == "game"]:
        lines.append(say("This brings back: {matches}.", matches=some(labels, _SHOWN)))
    for row in after.values():
        if row.id in before and (what := summary(row.match)) != summary(before[row.id].match):
            lines.append(_as_before(row, what, by_name(row)))
    return lines if len(lines) <= _SHOWN else [*lines[:_SHOWN], say("…and {n} more.", n=len(lines) - _SHOWN)]


def _as_before(row: MatchRow, what: Text, named: bool) -> Text:
    if named and row.result:
        return say("{match} goes back to: {what}.", match=row.label, what=what)
    if named:
        return say("{match} goes back to: {what}, without a result.", match=row.label, what=what)
    if row.result:
        return say("Round {n} goes back to: {what}.", n=row.round, what=what)
    return say("Round {n} goes back to: {what}, without a result.", n=row.round, what=what)


def player_lines(before: dict[int, EntrantRow], after: dict[int, EntrantRow]) -> list[Text]:
    removed = [row.name for row in before.values() if row.id not in after]
    changed = [row for row in after.values() if row.status != before[row.id].status][:_SHOWN]
    lines = [
        say("{who} is {status} again.", who=who(row.id), status=_STATUSES[row.status]) for row in changed
    ]
    return [*([say("This removes {who}.", who=some(removed))] if removed else []), *lines]
