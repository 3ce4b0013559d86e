"""How a pods event is played and won, and which of its settings have no effect."""

from collections.abc import Mapping
from typing import Any

from engine import summaries
from engine.messages import Text, joined, plural, say, sentences
from engine.plan import Plan
from engine.scoring.pods import PodSettings
from engine.scoring.table_scores import TableScores


def pods(settings: PodSettings, plan: Plan) -> list[Text]:
    return [_tables(settings, plan), _points(settings), *_finish(settings, plan)]


def _tables(settings: PodSettings, plan: Plan) -> Text:
    rounds = summaries.rounds_by_field(settings) if settings.rounds_by_field else summaries.fixed_rounds(plan)
    size = say("A full table has {n} players.", n=settings.table_size)
    if settings.exact_tables:
        size = say("Every table has {n} players, and the rest sit out in turn.", n=settings.table_size)
    by_points = say("Players sit with others on similar points, and meet again as seldom as can be.")
    return sentences(rounds, size, by_points if settings.pair_by == "points" else "")


def _points(settings: PodSettings) -> Text:
    if settings.start_score:
        start = say("Everybody starts a game on {n:,}.", n=settings.start_score)
        return sentences(start, TableScores(settings).formula)
    points = say("A player earns a point for each opponent who finishes behind them.")
    if len(settings.place_points) == 1:
        points = plural("A win earns {n} point.", "A win earns {n} points.", settings.place_points[0])
    elif settings.place_points:
        points = say("Points by place, from first: {points}.", points=joined(", ", *settings.place_points))
    if settings.draw_points is None:
        return points
    return sentences(points, say("Those who share first place get {n} each.", n=settings.draw_points))


def _finish(settings: PodSettings, plan: Plan) -> list[Text]:
    ties = summaries.ties(plan)
    if not (settings.cut or settings.cut_by_field):
        return [sentences(summaries.MOST_POINTS, ties)]
    cut = summaries.cut_by_field(settings) if settings.cut_by_field else plan.stages[1].intake.announcement
    final = say(
        "Whoever wins the final wins the event. In the cut, the better seed wins a tie for first place."
    )
    return [sentences(cut, ties), final]


def why_idle(name: str, values: Mapping[str, Any]) -> Text:
    """Why a setting of pods has no effect, whatever its value. Nothing if it has one, or in another format."""
    if "pair_by" not in values:
        return ""
    match name:
        case "target_score" | "uma" if not values["start_score"]:
            return say("Tables report places, so {name} has no effect until you set start_score.", name=name)
        case "place_points" | "draw_points" if values["start_score"]:
            return say("Points follow from the table scores, so {name} has no effect.", name=name)
        case "percentage_floor" if not values["win_rate_breaks_ties"]:
            return say("The opponents' win rate breaks no ties, so percentage_floor has no effect.")
    return ""
