"""The event's next date, as one of the server's scheduled events."""

from datetime import timedelta

from engine.messages import Text, joined, say
from league.rooms.wishes import Wish, new_row
from league.round_names import round_called
from league.scope import Scope
from storage.resources import ResourceRow
from storage.rows import seconds

LENGTH = timedelta(hours=1)
"""Discord wants an end."""
_NOTICE = timedelta(minutes=1)
"""Discord refuses a start that has passed by the time the request arrives."""


def under_way(scope: Scope, rows: list[ResourceRow]) -> list[ResourceRow]:
    """Those that have begun are left to run out: Discord tells whoever is interested at the start."""
    begun = range(seconds(scope.now - LENGTH) + 1, seconds(scope.now) + 1)
    return [row for row in rows if row.kind == "date" and row.subject in begun]


async def wishes(scope: Scope, rows: list[ResourceRow]) -> list[Wish]:
    """A date that moves keeps its scheduled event, and so those who are interested in it."""
    event = scope.event
    if event.next_at is None or event.next_at <= scope.now or event.wait:
        return []
    moment = seconds(event.next_at)
    coming = [row for row in rows if row.kind == "date" and row.subject > seconds(scope.now)]
    row = next((row for row in coming if row.subject == moment), None)
    if row is None and event.next_at < scope.now + _NOTICE:
        return []
    row = row or next((row for row in coming if row.state != "lost"), None) or new_row(event.id, "date")
    return [Wish(row, await _title(scope), moment, channel_id=event.channel_id)]


async def _title(scope: Scope) -> Text:
    name, progress = scope.event.name, await scope.progress()
    if not scope.event.stage:
        return say("{event} starts", event=name)
    if not scope.has_rounds:
        return joined(": ", name, say("{stage} ends", stage=progress.name))
    if any(group.phase == "playing" for group in await scope.groups()) and scope.dated:
        return joined(": ", name, say("{round} ends", round=await round_called(scope, progress.round)))
    return say("{event} goes on", event=name)
