"""A bracket, a piece at a time."""

from bot.rendering.screen import Button, Screen, action, numbered, turn_to
from bot.screens.pieces import heading, standings_button
from engine.diagrams import DoubleTree, LinkedTie, Side, Tree
from engine.errors import Refusal
from engine.messages import Text, bold, joined, literal, say, who
from engine.text import number
from league.views.paging import MY_PAGE
from league.views.standings import SignedUp, StandingsView, Viewed
from pictures import double_bracket, double_parts, from_views

_SIDE_PAGES: dict[int, Side] = {-2: "winners", -3: "losers", -4: "final"}
_PATH_PAGE = -5
"""Like `MY_PAGE`, these stand in buttons for pages that depend on the reader and on the state of play."""


def bracket(view: Viewed | SignedUp, page: int) -> Screen:
    found, me = (view.standings, view.me) if isinstance(view, Viewed) else (None, None)
    if not found or not isinstance(diagram := found.rules.diagram(found.group), Tree):
        raise Refusal("This stage has no bracket.")
    if isinstance(diagram, DoubleTree):
        return _double(found, diagram, me, page)
    pieces = from_views.brackets(found.event.name, found.title, diagram, me=me)
    target = (found.event.id, found.group_id)
    if page == MY_PAGE:
        own = from_views.own_piece(pieces)
        page = from_views.current_piece(pieces) if own is None else own
    page, buttons = turn_to(page, len(pieces), "bracket", *target)
    piece, lines = pieces[page], list[Text]()
    for name, known in piece.known():
        lines += [bold(name)] if known else []
        for tie in known:
            a, b = (
                bold(literal(each)) if n == tie.winner else literal(each or "–")
                for n, each in enumerate(tie.names)
            )
            lines.append(joined(" ", say("{a} vs {b}", a=a, b=b), joined("–", *tie.scores)))
    title = heading(found.event, found.title, say("Bracket"))
    return Screen(
        lines or [say("Not reached yet.")], title, [*buttons, standings_button(*target)], picture=piece
    )


def _double(found: StandingsView, tree: DoubleTree, me: int | None, asked: int) -> Screen:
    parts, path, target = double_parts.parts(tree), tree.path(me), (found.event.id, found.group_id)
    page = asked if asked >= 0 else double_parts.opening(parts, me, _SIDE_PAGES.get(asked))
    page, buttons = turn_to(page, len(parts), "bracket", *target)
    part, lines = parts[page], list[Text]()
    if path and asked == _PATH_PAGE:
        title, lines = heading(found.event, found.title, say("Your path")), [_line(tree, tie) for tie in path]
        buttons = [Button(say("Bracket"), action("bracket", *target, MY_PAGE))]
    else:
        title = numbered(heading(found.event, found.title, say("Bracket")), page, len(parts))
        for stretch in part.stretches:
            known = [_line(tree, tie) for tie in stretch.ties if tie.seats != (None, None)]
            lines += [bold(double_bracket.SIDES[stretch.side]), *(known or [say("Not reached yet.")])]
        buttons += [
            Button(double_bracket.SIDES[side], action("bracket", *target, code))
            for code, side in _SIDE_PAGES.items()
            if double_parts.opening(parts, me, side) != page
        ]
        buttons += [Button(say("My path"), action("bracket", *target, _PATH_PAGE))] if path else []
    picture = double_bracket.picture(found.event.name, found.title, tree, part, me)
    return Screen(lines, title, [*buttons, standings_button(*target)], picture=picture)


def _line(tree: DoubleTree, tie: LinkedTie) -> Text:
    pair = say("{a} vs {b}", a=_seat(tree, tie, 0), b=_seat(tree, tie, 1))
    forfeited = tie.over and tie.winner is None
    result = say("(both forfeited)") if forfeited else joined("–", *map(number, tie.scores))
    return joined(": ", tie.label, joined(" ", pair, result))


def _seat(tree: DoubleTree, tie: LinkedTie, index: int) -> Text:
    if (player := tie.seats[index]) is not None:
        return bold(who(player)) if player == tie.winner else who(player)
    if (feed := tie.feeds[index]) is None or tie.vacant[index]:
        return say("nobody")
    label = tree.by_key[feed.key].label
    return (
        say("the loser of {match}", match=label) if feed.beaten else say("the winner of {match}", match=label)
    )
