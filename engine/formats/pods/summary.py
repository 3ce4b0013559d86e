"""How a pods event is played and won."""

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
