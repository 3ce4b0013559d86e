"""The screen for each kind of post in the outbox."""

from bot.screen import Button, Screen, action
from bot.screens import events as event_screens
from bot.screens import matches as match_screens
from bot.screens import rounds
from bot.screens.standings import heading, me_button
from engine.text import who
from league.scope import Scope
from league.wording import bold, players, when
from storage import events, matches
from storage.matches import MatchRow
from storage.posts import PostRow


async def screen_for(scope: Scope, post: PostRow) -> Screen | None:
    """None if there is no longer anything to say, and no message to correct."""
    screen = None if post.undone else await _screen(scope, post)
    if screen is None:
        return Screen([f"{scope.event.name}: staff withdrew this post."]) if post.message_id else None
    # Until the message is known to be there, its first button carries the key by which it can be found.
    if not screen.buttons and not post.message_id:
        screen.buttons = [me_button(post.event_id)]
    return screen


async def _screen(scope: Scope, post: PostRow) -> Screen | None:
    event = scope.event
    match post.kind:
        case "card":
            return await event_screens.card(scope)
        case "check-in":
            return await event_screens.check_in(scope, post)
        case "stage":
            return await event_screens.stage_post(scope, post)
        case "finish":
            return await event_screens.finish(scope, post)
        case "round":
            return await rounds.round_post(scope, post)
        case "report" | "proposal" | "choice" | "thread":
            found = await matches.get(scope.tx, event.id, post.subject)
            return await _about_match(scope, post, found) if found else None
        case "notice":
            return _message(heading(scope), post, [])
        case "reminder":
            return _message(heading(scope), post, rounds.player_buttons(event.id)[:2])
        case "dm":
            return Screen(
                [bold(heading(scope)), post.text],
                buttons=[Button("Stop DMs", action("dms", event.guild_id, 0))],
            )
        case "staff" | "preview" | "broken" | "dead-end":
            return _message(heading(scope, "For staff"), post, await _staff_buttons(scope, post), staff=True)


def _message(title: str, post: PostRow, buttons: list[Button], *, staff: bool = False) -> Screen:
    """Plain and not an embed, so that a phone's notification shows the words."""
    return Screen([bold(title), post.text], buttons=buttons, mentions=post.mentions, calls_staff=staff)


async def _staff_buttons(scope: Scope, post: PostRow) -> list[Button]:
    event_id = post.event_id
    if post.kind == "preview":
        return [Button("See the leagues", action("layout", event_id, 0), "primary")]
    if post.kind == "broken":
        return [Button("Repair", action("repair", event_id), "primary")]
    group = await events.group(scope.tx, event_id, post.subject) if post.kind == "dead-end" else None
    if group and group.paused:
        return [
            Button("Allow a rematch", action("dead-end", event_id, group.id, post.part, 1), "primary"),
            Button("Finish here", action("dead-end", event_id, group.id, post.part, 0)),
        ]
    return [Button("Panel", action("panel", event_id))]


async def _about_match(scope: Scope, post: PostRow, match: MatchRow) -> Screen:
    screen = Screen(match_screens.status_lines(match), mentions=post.mentions)
    if post.kind == "choice":
        await _seat_choice(scope, post, match, screen)
    elif match.result:
        screen.mentions = ()
    elif post.kind == "thread":
        screen.lines[:0] = [f"{bold(f'Round {match.round}:')} {rounds.seating(scope, match)}"]
        screen.lines += [f"Deadline: {when(match.deadline)}."] if match.deadline else []
        screen.lines += [f"You play {when(match.agreed_at)}."] if match.agreed_at else []
        screen.buttons = [match_screens.report_button(match), match_screens.time_button(match)]
    elif post.kind == "proposal":
        _proposal(post, match, screen)
    elif match.version != post.part or not match.reports:
        screen.lines, screen.mentions = (
            [f"Round {match.round}, {players(match.seats)}: this report is out of date."],
            (),
        )
    elif match.disputed_by:
        screen.calls_staff = match.thread_id is None
        settle = Button("Settle (staff)", action("settle", match.event_id, match.id))
        screen.buttons = [match_screens.report_button(match), settle]
    else:
        screen.buttons = match_screens.answer_buttons(match)
    return screen


def _proposal(post: PostRow, match: MatchRow, screen: Screen) -> None:
    about = f"Round {match.round}, {players(match.seats)}"
    if match.version == post.part and match.proposed_at and match.proposed_by:
        screen.lines = [
            f"{who(match.proposed_by)} proposes {when(match.proposed_at)} for round {match.round}."
        ]
        screen.buttons = [
            *match_screens.accept_button(match),
            match_screens.time_button(match, "Another time"),
        ]
    else:
        state = f"agreed for {when(match.agreed_at)}" if match.agreed_at else "this proposal is out of date"
        screen.lines, screen.mentions = [f"{about}: {state}."], ()


async def _seat_choice(scope: Scope, post: PostRow, match: MatchRow, screen: Screen) -> None:
    choice = scope.rules(await scope.group(match.group_id)).choice(match.match)
    if choice and match.version == post.part and not match.result:
        screen.lines = [f"{who(choice.entrant)}, choose your seat in the final."]
        target = (match.event_id, match.id, match.version)
        screen.buttons = [
            Button(label, action("seat", *target, n), "primary") for n, label in enumerate(choice.options)
        ]
    elif len(post.mentions) > 1 and not choice:
        screen.lines = [
            f"The final is seated, and {who(match.seats[0])} is drawn to go first.",
            rounds.seating(scope, match),
        ]
        screen.buttons = [] if match.result else [match_screens.report_button(match)]
    else:
        screen.lines, screen.mentions = [f"{who(post.mentions[0])} has had their choice of seat."], ()


async def thread_title(scope: Scope, post: PostRow) -> Screen | None:
    """None if the match no longer needs a thread."""
    match = await matches.get(scope.tx, scope.event.id, post.subject)
    if match is None or match.state != "open" or post.undone:
        return None
    place = f"table {match.number}" if scope.format.at_tables else players(match.seats)
    return Screen([], f"Round {match.round}, {place} · {scope.event.name}")
