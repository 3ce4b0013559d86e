"""What only staff sees: the panel, the settings, the log, and previews of what is about to change."""

from collections import Counter

from bot.markup import isolated
from bot.screen import Button, Menu, Screen, action, paged, turn_to
from bot.screens.events import calendar_lines
from bot.screens.standings import heading
from engine.text import ENTRANT, count
from league import settings
from league.actions.rounds import NeedsConfirmation, progress
from league.files.archive import Archive
from league.files.importing import Sorted
from league.files.roster import Roster
from league.scope import Scope
from league.wording import bold, channel, players, shorten, some, user, when
from storage import audit, entrants, matches, posts
from storage.audit import AuditRow

_LOG_PAGE = 10
_LISTED = 6

KEEP = Button("Never mind", action("never-mind"))


def sure(question: NeedsConfirmation, label: str, *target: object) -> Screen:
    name, *arguments = target
    buttons = [Button(label, action(str(name), *arguments, question.sure), "danger"), KEEP]
    return Screen([str(question)], buttons=buttons)


async def _advice(scope: Scope) -> list[str]:
    """Before the start: how many rounds suit the field."""
    playing, asked = await entrants.headcount(scope.tx, scope.event.id), scope.settings.rounds or None
    if scope.event.stage or playing < scope.format.fewest:
        return []
    rounds = count(scope.format.rounds_for(playing, asked), "round")
    advice = (
        f"With {count(playing, 'player')} it will have {rounds}." if not scope.format.has_divisions else ""
    )
    return list(filter(None, (advice, scope.format.warning(playing, asked))))


async def panel(scope: Scope, *, role_missing: bool = False, channels_missing: bool = False) -> Screen:
    tx, event = scope.tx, scope.event
    still_open, stuck = await matches.in_state(tx, event.id, "open"), await posts.undelivered(tx, event.id)
    disputed = await matches.disputed(tx, event.id)
    unreported = [match for match in still_open if not match.reports]
    drafts = await matches.rounds_in(tx, event.id, "draft")
    lines = await _advice(scope)
    for title, rows in (("Disputed", disputed), ("Unreported", unreported)):
        if rows:
            names = [f"table {m.number}" if scope.format.at_tables else players(m.seats) for m in rows]
            lines.append(f"{bold(f'{title} ({len(rows)}):')} {some(names, _LISTED)}")
    if unconfirmed := sum(bool(match.confirm_at) for match in still_open):
        lines.append(f"{bold('Unconfirmed:')} {count(unconfirmed, 'report')}, which silence will confirm")
    causes = Counter(
        (post.channel_id, post.problem or "Discord is not answering, and I keep trying") for post in stuck
    )
    for (place, problem), size in causes.most_common(_LISTED):
        lines.append(f"{bold('Undelivered:')} {count(size, 'post')} for {channel(place)}: {problem}")
    lines += ["The staff role was deleted."] * role_missing + [
        "I cannot use one of its channels."
    ] * channels_missing
    lines += [f"The draft of round {row.number} waits for you." for row in drafts]
    if event.status == "live" and (event.paused or any(group.paused for group in await scope.groups())):
        lines.append("Nothing is drawn until you press Next round.")
    lines = lines or ["Nothing needs your attention."]
    buttons = [Button("Undo", action("undo", event.id)), Button("Log", action("log", event.id, 0))]
    if event.status == "live":
        lines += [
            "",
            *([f"Round {event.round} is the current one."] if event.round else []),
            *await calendar_lines(scope, 3),
        ]
        step = Button("Next round", action("next", event.id, progress(scope)), "primary")
        buttons.insert(
            0, Button("See the draft", action("draft", event.id, 0), "primary") if drafts else step
        )
    if event.status == "live" and scope.format.has_divisions:
        buttons.append(Button("Next layout", action("layout", event.id, 0)))
    if stuck or role_missing or channels_missing:
        buttons.insert(0, Button("Repair", action("repair", event.id), "danger"))
    options = [
        (f"Round {match.round}: {players(match.seats)}", str(match.id))
        for match in [*disputed, *unreported][:25]
    ]
    menu = Menu(action("settle", event.id), "Set a result", options) if options else None
    return Screen(
        lines, heading(scope, "Panel"), [*buttons, Button("Refresh", action("panel", event.id))], menu
    )


def all_settings(scope: Scope, page: int = 0) -> Screen:
    described = settings.described(scope.event.format, scope.event.settings)
    lines = ["Change one with /event settings, and its options setting and value.", ""]
    lines += [f"{bold(f'{each.name}: {each.value[:200]}')}\n{each.description}" for each in described]
    return paged(heading(scope, "Settings"), lines, page, "settings", scope.event.id, most=40)


def _author(entry: AuditRow) -> str:
    """What a player did begins with their name."""
    return user(entry.user_id) if entry.user_id and not ENTRANT.match(entry.text) else ""


async def log(scope: Scope, page: int = 0) -> Screen:
    total = -(-await audit.length(scope.tx, scope.event.id) // _LOG_PAGE) or 1
    page, buttons = turn_to(page, total, "log", scope.event.id)
    lines = [
        f"{when(entry.at, 'f')} {_author(entry)}\n{shorten(entry.text, 300)}"
        for entry in await audit.latest(scope.tx, scope.event.id, page * _LOG_PAGE, _LOG_PAGE)
    ]
    return Screen(lines, heading(scope, f"Log ({page + 1}/{total})"), buttons)


def _confirm_import(lines: list[str], title: str, upload: int) -> Screen:
    return Screen(lines, title, [Button("Import", action("import", upload), "success"), KEEP])


def roster_preview(scope: Scope, roster: Roster, found: Sorted, upload: int) -> Screen:
    lines = [
        f"This adds {count(len(found.new), 'player')}. Nothing has changed yet.",
        *(note[:300] for note in roster.notes[:4]),
        "",
    ]
    for player in found.new[:15]:
        account = user(player.discord_id) if player.discord_id else "no account"
        lines.append(" · ".join(filter(None, (isolated(player.name), str(player.rating or ""), account))))
    lines += [f"…and {len(found.new) - 15} more."] if len(found.new) > 15 else []
    if found.known:
        lines += [
            "",
            f"Already in, and left as they are: {some([player.name for player in found.known], 5)}.",
        ]
    return _confirm_import(lines, heading(scope, "Import"), upload)


def archive_preview(saved: Archive, upload: int) -> Screen:
    results = sum(
        bool(game.result) for stage in saved.stages for group in stage.groups for game in group.matches
    )
    size = f"{count(len(saved.players), 'player')} and {count(results, 'result')}"
    lines = [
        f"This creates {saved.name} in this channel: a {saved.status} event with {size}. Nothing has changed yet."
    ]
    return _confirm_import(lines, "Import", upload)
