"""How each plan is played and won, in a few plain sentences."""

from engine.formats.base import AnyFormat
from engine.formats.conference.diamond import SMALLEST_FEEDER
from engine.formats.conference.divisions import ConferenceSettings
from engine.formats.elimination.settings import BracketSettings, CutSettings, DoubleSettings, KnockoutSettings
from engine.formats.feeder import FeederSettings
from engine.formats.round_robin.settings import LeagueSettings, RoundRobinSettings
from engine.formats.swiss.settings import SwissSettings
from engine.formats.tables.base import DEFAULT_GAMES
from engine.formats.tables.seating.rotas import STAGGERED
from engine.messages import Text, joined, listed, plural, say, sentences
from engine.plan import Plan
from engine.scoring.best_of import BestOf
from engine.scoring.boards import Boards
from engine.scoring.duel import DuelSettings
from engine.scoring.vtes import FULL_TABLE, VtesSettings
from engine.settings import by_field
from engine.settings.base import Settings

MOST_POINTS = say("Whoever has the most points after the last round wins.")
_SMALL_FIELD = 3
_THIRD_PLACE = say("The beaten semi-finalists play for third place.")


def any_plan(settings: Settings, plan: Plan) -> list[Text]:
    later = plan.stages[1 : plan.length]
    return [*(stage.intake.announcement for stage in later), say("Whoever ranks first at the end wins.")]


def feeder(settings: FeederSettings, plan: Plan) -> list[Text]:
    return [
        sentences(
            fixed_rounds(plan),
            say("Players meet others near them in the standings, and can join at any time."),
        ),
        _points(settings),
        sentences(MOST_POINTS, ties(plan)),
    ]


def round_robin(settings: RoundRobinSettings, plan: Plan) -> list[Text]:
    return [
        _groups(settings),
        sentences(_meetings(settings), say("The number of rounds follows from the number of players.")),
        _points(settings),
        *_finish(settings, plan),
    ]


def swiss(settings: SwissSettings, plan: Plan) -> list[Text]:
    rounds = fixed_rounds(plan)
    if settings.rounds_by_field:
        rounds = rounds_by_field(settings)
    elif settings.grouped and not settings.rounds:
        rounds = say("The number of rounds is chosen at the start, from the size of the groups.")
    elif not settings.rounds:
        rounds = say(
            "The number of rounds is chosen at the start: {few} for 8 players, {many} for 32.",
            few=plan.stages[0].rounds_for(8),
            many=plan.stages[0].rounds_for(32),
        )
    return [
        _groups(settings),
        sentences(say("Players meet others with a similar score."), rounds),
        _points(settings),
        *_finish(settings, plan),
    ]


def knockout(settings: KnockoutSettings, plan: Plan) -> list[Text]:
    return [
        say("The winner of each match goes on, and the best rated players meet last."),
        sentences(say("Whoever wins the final wins."), _THIRD_PLACE if settings.third_place else ""),
    ]


def double_elimination(settings: DoubleSettings, plan: Plan) -> list[Text]:
    return [_second_chance(settings)]


def _second_chance(settings: DoubleSettings) -> Text:
    again = say("If the losers' champion wins that, it is played again.") if settings.final_reset else ""
    return sentences(
        say("Whoever loses goes on among the losers, and is out after a second loss."),
        say("The champions of the two sides play the grand final."),
        again,
    )


def conference(settings: ConferenceSettings, plan: Plan) -> list[Text]:
    leagues = say(
        "Players are in leagues of {n}, above a Feeder league for the rest. The first league takes {least} sign-ups.",
        n=settings.league_size,
        least=settings.league_size + SMALLEST_FEEDER,
    )
    season = say("A season has {n} rounds.", n=plan.stages[0].rounds_for(settings.league_size))
    seasons: Text = say("Seasons follow each other until staff finishes the event.")
    if settings.seasons:
        seasons = plural("There is {n} season.", "There are {n} seasons.", settings.seasons)
    moves = say("Then the best go up a division, and the last go down.") if settings.seasons != 1 else ""
    return [
        leagues,
        sentences(season, seasons),
        _points(settings),
        sentences(say("Whoever has the most points at a season's end wins their league."), moves),
    ]


def vtes(settings: VtesSettings, plan: Plan) -> list[Text]:
    games = plural(
        "There is {n} round, at tables of 4 and 5.",
        "There are {n} rounds, at tables of 4 and 5.",
        settings.rounds or DEFAULT_GAMES,
    )
    turns = say("With {sizes} players it takes more, as some sit out.", sizes=listed(sorted(STAGGERED), "or"))
    columns = plan.stages[0].format.blank_standings().columns
    ranking = say("Players rank by {what}.", what=_in_order([column.name for column in columns]))
    end = say("Whoever ranks first after the last round wins.")
    if settings.final:
        end = say("The top {n} play a final, and the most victory points there win the event.", n=FULL_TABLE)
    return [sentences(games, turns), ranking, end]


def fixed_rounds(plan: Plan) -> Text:
    return plural("There is {n} round.", "There are {n} rounds.", plan.stages[0].rounds_for(plan.fewest))


def _meetings(settings: LeagueSettings) -> Text:
    if isinstance(settings, CutSettings) and settings.grouped:
        return plural(
            "In a group, everybody meets once.", "In a group, everybody meets {n} times.", settings.legs
        )
    if settings.legs == 1:
        return say("Everybody meets everybody once.")
    return say("Everybody meets everybody {n} times.", n=settings.legs)


def _points(settings: DuelSettings) -> Text:
    win, draw, loss = settings.win_points, settings.draw_points, settings.loss_points
    if settings.boards:
        return plural(
            "The team with more game points earns {n} match point and the other {loss}, or each {draw} if level.",
            "The team with more game points earns {n} match points and the other {loss}, or each {draw} if level.",
            win,
            draw=draw,
            loss=loss,
        )
    if settings.draws:
        return plural(
            "A win earns {n} point, a draw {draw} and a loss {loss}.",
            "A win earns {n} points, a draw {draw} and a loss {loss}.",
            win,
            draw=draw,
            loss=loss,
        )
    return plural(
        "A win earns {n} point and a loss {loss}. There are no draws.",
        "A win earns {n} points and a loss {loss}. There are no draws.",
        win,
        loss=loss,
    )


def rounds_by_field(settings: Settings) -> Text:
    fewer = min(by_field.steps_of(dict(settings), "rounds")) > _SMALL_FIELD
    return sentences(
        say(
            "The rounds follow from the field at the start: {steps}.",
            steps=by_field.in_words(dict(settings), "rounds"),
        ),
        say("With fewer, it is chosen to suit them.") if fewer else "",
    )


def cut_by_field(settings: Settings) -> Text:
    return sentences(
        say("In a small field the most points win."),
        say("Otherwise the best go on to a cut: {steps}.", steps=by_field.in_words(dict(settings), "cut")),
    )


def match_lengths(settings: Settings, plan: Plan) -> Text:
    """Nothing if every match is one game."""
    stages = plan.stages if by_field.steps_of(dict(settings), "cut") else plan.stages[: plan.length]
    if not isinstance(settings, DuelSettings):
        return ""
    first, *later = (_games(stage.format) for stage in stages)
    last, said = stages[-1].format, list[Text]()
    if first > 1:
        said.append(say("Matches are best of {n}.", n=first))
    if later and later[0] != first:
        said.append(
            plural("In the bracket they are one game.", "In the bracket they are best of {n}.", later[0])
        )
    if isinstance(last.settings, BracketSettings) and (games := last.settings.final_best_of):
        said.append(plural("The final is one game.", "The final is best of {n}.", games | 1))
    return sentences(*said)


def _games(rules: AnyFormat) -> int:
    scoring = rules.scoring.game if isinstance(rules.scoring, Boards) else rules.scoring
    return scoring.games if isinstance(scoring, BestOf) else 1


def on_boards(plan: Plan) -> Text:
    """Nothing if a match is reported as a whole."""
    if not isinstance(last := plan.stages[: plan.length][-1].format.scoring, Boards):
        return ""
    boards = plural(
        "A match is played on {n} board.",
        "A match is played on {n} boards, in the order of the line-ups.",
        last.settings.boards,
    )
    bracket = say("A match in a bracket needs a winner.") if last.level_rule else ""
    return sentences(
        boards, say("A board won is 1 game point, and a board drawn ½."), bracket, last.level_rule
    )


def _groups(settings: CutSettings) -> Text:
    return (
        say("Players are shared out among {n} groups, by rating.", n=settings.groups)
        if settings.grouped
        else ""
    )


def _finish(settings: CutSettings, plan: Plan) -> list[Text]:
    if by_field.steps_of(dict(settings), "cut"):
        cut = cut_by_field(settings)
    elif settings.grouped:
        cut = plan.stages[1].intake.announcement
    elif settings.cut and settings.cut_format == "knockout":
        cut = say("The top {n} on points go on to a knockout.", n=settings.cut)
    elif settings.cut:
        cut = say("The top {n} on points go on to a double elimination.", n=settings.cut)
    else:
        return [sentences(MOST_POINTS, ties(plan))]
    if settings.cut_format != "knockout":
        return [sentences(cut, ties(plan)), _second_chance(settings)]
    third = _THIRD_PLACE if settings.third_place and not 0 < settings.places <= 3 else ""
    return [
        sentences(cut, ties(plan)),
        sentences(say("Whoever wins the final wins the event."), third),
    ]


def ties(plan: Plan) -> Text:
    table = plan.stages[0].format.blank_standings()
    breaks = [*(column.name for column in table.columns[1:]), table.last_resort]
    return say("Ties go by {what}.", what=_in_order(breaks))


def _in_order(names: list[Text]) -> Text:
    if len(names) == 1:
        return names[0]
    return say("{first}, then {last}", first=joined(", ", *names[:-1]), last=names[-1])
