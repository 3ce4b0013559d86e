"""A ladder's board, its `/me`, and its lists."""

from bot.rendering.screen import Button, Field, Menu, Modal, Screen, action, paged
from bot.screens import judging, matches, reporting
from bot.screens.pieces import dms_button, heading, me_button, ratings_button, standings_button
from engine.formats.base import players
from engine.messages import Text, bold, joined, ordinal, plural, say, sentences, when, who
from engine.model import Row
from engine.ratings import PROVISIONAL, in_words
from league.ratings.telling import signed
from league.views.event import EventView
from league.views.ladder import LadderCard, Latest, Mine, Opponents
from league.views.matches import MatchView
from league.wording import season_end, summary


def _play_buttons(event_id: int) -> list[Button]:
    return [
        Button(say("Find a game"), action("find", event_id), "success"),
        Button(say("Challenge"), action("opponents", event_id), "primary"),
    ]


def answer_buttons(event_id: int, challenge_id: int) -> list[Button]:
    return [
        Button(say("Accept"), action("answer", event_id, challenge_id, 1), "success"),
        Button(say("Decline"), action("answer", event_id, challenge_id, 0)),
    ]


def season_buttons(event_id: int) -> list[Button]:
    return [Button(say("Set the season's end"), action("season-form", event_id))]


def _board_line(row: Row) -> Text:
    return joined(
        " · ",
        joined(" ", f"{row.rank}.", who(row.entrant)),
        bold(row.values[0], "?" * row.unsure),
        row.record,
    )


def card(view: LadderCard) -> Screen:
    event, rows = view.event, view.top
    lines = [
        joined(" · ", say("Ladder"), view.season, bold(plural("{n} player", "{n} players", view.playing))),
        "",
    ]
    lines += map(_board_line, rows)
    lines += [say("…and {n:,} more.", n=view.listed - len(rows))] if view.listed > len(rows) else []
    lines += [PROVISIONAL] if any(row.unsure for row in rows) else []
    buttons = [me_button(event.id), standings_button(event.id)]
    buttons += [Button(say("Teams"), action("teams", event.id, 0))] if event.teams else []
    if not event.live:
        ended = (
            say("This event is finished.") if event.status == "finished" else say("This event is cancelled.")
        )
        return Screen([*lines, *[""] * bool(rows), ended], event.name, buttons[1:])
    join = Button(say("Join"), action("join", event.id))
    if not view.season:
        opens = season_end("", event.next_at)
        return Screen(
            [*lines, *filter(None, (opens, *view.rules, view.introduction.terms))],
            event.name,
            [join, *buttons],
        )
    lines += [] if rows else [say("Nobody is on the list. One game puts you on it.")]
    looking = plural("{n} player is looking for a game.", "{n} players are looking for a game.", view.looking)
    ends = season_end(view.season, event.next_at) if event.next_at else ""
    rest = list(
        filter(None, (bold(looking) if view.looking else "", ends, *view.rules, view.introduction.terms))
    )
    return Screen([*lines, *[""] * bool(rest), *rest], event.name, [*_play_buttons(event.id), join, *buttons])


def _waiting(view: Mine) -> tuple[list[Text], dict[Text, Button], list[Button]]:
    """The lines of their challenges, the button beside each, and those below."""
    lines: list[Text] = []
    beside, buttons, event_id = dict[Text, Button](), list[Button](), view.event.id
    for row in view.challenges:
        until = when(row.ends_at, "R")
        if row.to_id == view.me:
            lines.append(say("{who} challenges you. It lapses {when}.", who=who(row.by_id), when=until))
            accept, decline = answer_buttons(event_id, row.id)
            if sum(each.to_id == view.me for each in view.challenges) == 1:
                buttons[:0] = [accept, decline]
            else:
                beside[lines[-1]] = accept
                buttons.append(Button(say("Decline {who}", who=who(row.by_id)), decline.id))
        elif row.to_id:
            lines.append(say("You have challenged {who}. It lapses {when}.", who=who(row.to_id), when=until))
            buttons.append(Button(say("Take it back"), action("answer", event_id, row.id, 0)))
        else:
            lines.append(say("I stop looking for a game {when}.", when=until))
            buttons.append(Button(say("Stop looking"), action("stop-looking", event_id)))
    return lines, beside, buttons


def _place(view: Mine) -> Text:
    if row := view.row:
        place = say("{rank} of {n}", rank=ordinal(row.rank), n=view.listed)
        return joined(" · ", place, say("Rating {n}", n=in_words(int(row.values[0]), row.unsure)), row.record)
    return sentences(say("One game puts you on the list."), view.listing) if view.active else ""


def _result_line(match: MatchView, change: int | None = None) -> Text:
    return joined(
        " ", joined(": ", match.name, summary(match.match)), "" if change is None else f"({signed(change)})"
    )


def mine(view: Mine) -> Screen:
    event, blocks = view.event, [matches.own(each) for each in view.current]
    asked, beside, buttons = _waiting(view)
    lines = [bold(view.situation.text), *asked, *(line for block in blocks for line in ("", *block.lines))]
    lines += judging.own_lines(view.desk)
    rating = view.rating if event.teams or not view.row else ""
    lines += ["", *place] if (place := list(filter(None, (_place(view), rating)))) else []
    if view.latest:
        lines += ["", bold(say("Your latest matches"))]
        lines += [_result_line(match, view.changes.get(match.id)) for match in view.latest]
    if blocks and not view.barred:
        beside = dict(blocks[0].beside)
        buttons = [*blocks[0].buttons, *reporting.call_off_button(view.current[0])]
    elif view.free:
        looking = any(not row.to_id for row in view.challenges)
        buttons += _play_buttons(event.id)[looking:]
    if view.situation.can_return:
        buttons.insert(0, Button(say("Join again"), action("join", event.id), "success"))
    buttons += [Button(say("My team"), action("team", event.id, 0))] if event.teams else []
    buttons += [standings_button(event.id), *([ratings_button(event.id)] if view.rating else [])]
    buttons += judging.own_buttons(event, view.desk)
    if view.active:
        label = say("Take challenges") if view.paused else say("No challenges")
        buttons.append(Button(label, action("pause", event.id, int(not view.paused))))
    buttons += [dms_button(event, view.dms)] if view.dms or view.situation.goes_on else []
    buttons += [Button(say("Leave"), action("leave", event.id))] if view.situation.goes_on else []
    return Screen(lines, heading(event, view.name), buttons, beside=beside)


def opponents(view: Opponents) -> Screen:
    options = [(joined(" · ", who(entrant), skill.shown), str(entrant)) for entrant, skill in view.nearest]
    ask = say("Whom do you challenge? These are free, and nearest to your rating. /challenge takes any name.")
    return Screen([ask], menu=Menu(action("challenge", view.event.id), say("Choose an opponent"), options))


def latest(view: Latest, page: int = 0) -> Screen:
    lines = [
        joined(" ", joined(": ", each.name, players(each.seats)), matches.state_of(each))
        for each in view.open
    ]
    lines += [joined(" ", _result_line(each), "✓") for each in view.settled]
    title = heading(view.event, say("Latest matches"))
    return paged(title, lines or [say("Nobody has played yet.")], page, "latest", view.event.id)


def season_form(event: EventView) -> Modal:
    hint = say("Such as 31 mar 20:00. Leave it empty for no end.")
    box = Field("end", say("When does this season end?"), hint, required=False)
    return Modal(action("season-end", event.id), event.name, [box])
