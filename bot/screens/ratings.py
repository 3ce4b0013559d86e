"""`/ratings`."""

from bot.rendering.screen import MOST_BUTTONS, Button, Menu, Screen, action, numbered, paged, turn_to
from engine.messages import Text, bold, joined, ordinal, plural, quoted, say, some, when, who
from engine.ratings import PROVISIONAL, in_words
from engine.text import isolated
from league.ratings.telling import BEHIND
from league.views.paging import MY_PAGE, page_count
from league.views.ratings.lists import VisibleList, WhichGame
from league.views.ratings.pages import PER_PAGE, Line, PlayerPage, RatingList
from pictures import rating_chart

_TITLES_NAMED = 8


def _opening(game: VisibleList) -> str:
    if game.entrant:
        return action("rating-page", game.event_id, game.entrant, 0)
    return action("ratings", game.event_id, MY_PAGE)


def which_game(unclear: WhichGame) -> Screen:
    buttons = [Button(game.title, _opening(game)) for game in unclear.games]
    return (
        Screen([unclear.message]) if buttons[MOST_BUTTONS:] else Screen([say("Which game?")], buttons=buttons)
    )


def _games(n: int) -> Text:
    return plural("{n} game", "{n} games", n)


def _line(line: Line) -> Text:
    name = joined(" ", f"{line.rank}.", who(line.entrant), say("(you)") if line.own else "")
    return joined(" · ", name, bold(line.skill.shown), _games(line.games))


def listed(view: RatingList) -> Screen:
    event_id, pages = view.game.event_id, page_count(view.size, PER_PAGE)
    lines = list(map(_line, view.lines)) or ([] if view.behind else [say("No game has been played yet.")])
    lines += ["", PROVISIONAL] if any(line.skill.provisional for line in view.lines) else []
    lines += ["", BEHIND] if view.behind else []
    _, buttons = turn_to(view.page, pages, "ratings", event_id)
    buttons += (
        [Button(say("My page"), action("rating-page", event_id, 0, 0), "primary")] if view.has_reader else []
    )
    options = [(joined(" ", f"{line.rank}.", who(line.entrant)), str(line.entrant)) for line in view.lines]
    menu = Menu(action("rating-of", event_id), say("See a player's page"), options) if options else None
    title = joined(" · ", isolated(view.game.title), say("Ratings"))
    return Screen(lines, numbered(title, view.page, pages), buttons, menu)


def _record(wins: int, draws: int, losses: int) -> Text:
    return f"{wins}–{draws}–{losses}"


def _against(view: PlayerPage) -> Text:
    if not view.head_to_head:
        return ""
    if not any(view.head_to_head):
        return say("You have not played {who}.", who=who(view.line.entrant))
    won, drawn, lost = view.head_to_head
    return say(
        "Against {who}, you have won {won}, drawn {drawn} and lost {lost}.",
        who=who(view.line.entrant),
        won=won,
        drawn=drawn,
        lost=lost,
    )


def player(view: PlayerPage, page: int = 0) -> Screen:
    line, event_id = view.line, view.game.event_id
    won, drawn, lost = (sum(each) for each in zip(*(event.record for event in view.events), strict=True))
    place = say("{rank} of {n}", rank=ordinal(line.rank), n=view.size)
    head = [
        joined(" · ", bold(say("Rating {n}", n=in_words(line.skill.figure, line.skill.provisional))), place),
        say(
            "{games}: {won} won, {drawn} drawn, {lost} lost.",
            games=_games(line.games),
            won=won,
            drawn=drawn,
            lost=lost,
        ),
        _against(view),
        joined(" ", "🏆", some(list(map(quoted, view.titles)), _TITLES_NAMED)) if view.titles else "",
        BEHIND if view.behind else "",
    ]
    events = [
        joined(
            " · ",
            isolated(each.name),
            say("running") if each.live else when(each.last_at, "d"),
            _record(*each.record),
        )
        for each in view.events
    ]
    title = joined(" · ", isolated(view.game.title), who(line.entrant))
    screen = paged(title, events, page, "rating-page", event_id, line.entrant, most=8)
    screen.lines[:0] = [*filter(None, head), "", bold(say("Events"))]
    # On every page, since its absence would tell that there are none.
    screen.lines += ["", say("Only events that you can see are counted here. The rating takes in all.")]
    screen.buttons.append(Button(say("All ratings"), action("ratings", event_id, MY_PAGE)))
    screen.picture = rating_chart.of(view)
    return screen
