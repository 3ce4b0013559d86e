"""When a setting has no effect, or less of one than its value suggests."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.formats.base import AnyFormat
from engine.formats.elimination.double import DoubleElimination
from engine.formats.elimination.format import Elimination
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import BY_GAMES
from engine.limits import MAX_FIELD
from engine.messages import Text, plural, say
from engine.model import Match
from engine.plan import Plan, Top
from engine.settings import by_field

_SEMI_FINALISTS = 4
_LONG_FOR_A_SITTING = 24 * 60


@dataclass(frozen=True)
class Setup:
    values: Mapping[str, Any]
    """Every setting of the event, as it is stored."""
    plan: Plan
    stage: int = 0
    """The latest that has begun."""
    timed_start: bool = False
    """Round 1 has a time at which it opens."""

    @property
    def dated(self) -> bool:
        return bool(self.values["pace"] == "dates")

    @property
    def formats(self) -> list[AnyFormat]:
        """Those that are being played, or will be."""
        current = self.plan.stage(self.stage)
        stages = (current, *self.plan.stages[max(self.stage, 1) : self.plan.length])
        return [each for stage in stages for each in (stage.format, *stage.other_formats)]

    @property
    def always_holds(self) -> bool:
        return all(f.unreported(Match(1, tuple(range(f.seats))), "forfeit") is None for f in self.formats)

    @property
    def in_bracket(self) -> int:
        """The most that a bracket can come to have."""
        last = self.plan.stages[-1]
        if self.stage > 1 or not isinstance(intake := last.intake, Top):
            return MAX_FIELD if isinstance(last.format, Elimination) else 0
        return max([intake.places or 0, *by_field.steps_of(self.values, "cut").values()])

    @property
    def keeps_score(self) -> bool:
        games = [*self.everywhere("best_of"), self.values.get("final_best_of", 0)]
        return any(self.everywhere("score")) or max(games) > 1

    def everywhere(self, name: str) -> list[Any]:
        """A setting's value in each stage."""
        own = self.values.get("stages", {})
        return [own.get(str(n), {}).get(name, self.values[name]) for n in range(1, len(self.plan.stages) + 1)]

    def is_off(self, name: str) -> bool:
        """Whether the format has this setting, and it is no, none or 0."""
        return name in self.values and not self.values[name]


def why_idle(name: str, event: Setup) -> Text:
    """Why the setting has no effect, whatever its value. Nothing if it has one."""
    causes = (
        _idle_on_ladder,
        _idle_in_seeding,
        _idle_in_teams,
        _idle_in_time,
        _idle_in_results,
        _idle_in_draws,
        _idle_in_shape,
        _idle_on_the_web,
    )
    return next(filter(None, (cause(name, event) for cause in causes)), idle_in_pods(name, event.values))


def _idle_on_ladder(name: str, event: Setup) -> Text:
    if event.plan.stages[0].format.has_rounds:
        return ""
    match name:
        case (
            "pace"
            | "rhythm"
            | "review_minutes"
            | "check_in"
            | "check_in_minutes"
            | "drafts"
            | "stand_ins"
            | "entries_close"
        ):
            return say("A ladder has no rounds, so {name} has no effect.", name=name)
        case "round_minutes" | "show_up_minutes":
            return say("On a ladder players choose their own time, so {name} has no effect.", name=name)
        case "win_points" | "draw_points" | "loss_points" | "prospects" | "seed_by":
            return say("A ladder ranks by rating, so {name} has no effect.", name=name)
    return ""


def _idle_in_seeding(name: str, event: Setup) -> Text:
    match name:
        case "seed_by" if not event.plan.goes_by_rating:
            return say("No draw of this format goes by rating, so seed_by has no effect.")
        case "seed_by" if not event.values["game"]:
            return say("There is no game, so seed_by has no effect until you name one.")
        case "seed_by" if event.stage:
            return say("The field was seeded at the start, so seed_by has no effect now.")
    return ""


def _idle_in_teams(name: str, event: Setup) -> Text:
    boards = event.values.get("boards")
    match name:
        case "boards" | "level_match" | "captain_reports" | "lock_rosters" | "stand_ins" if not event.values[
            "team_size"
        ]:
            return say("There are no teams, so {name} has no effect until you set team_size.", name=name)
        case "level_match" if not (boards and event.in_bracket):
            return say("Only boards in a bracket need a tie-break, so level_match has no effect.")
        case "captain_reports" if boards:
            return say("Each board is reported by the two who play it, so captain_reports has no effect.")
        case "forfeit_score" if boards:
            return say("A board that is forfeited is one game point, so forfeit_score has no effect.")
    return ""


def _idle_in_time(name: str, event: Setup) -> Text:
    values, has_dates = event.values, event.dated or event.timed_start
    match name:
        case "rhythm" if not event.dated:
            return say("Rounds do not open on fixed dates, so rhythm has no effect until pace is dates.")
        case "time_zone" if not has_dates and event.plan.stages[0].format.has_rounds:
            return say("The event has no dates, so time_zone has no effect until you give it one.")
        case "review_minutes" if values["pace"] != "results":
            return say("The pace is not results, so review_minutes has no effect.")
        case "check_in_minutes" if values["check_in"] == "off":
            return say("Check-in is off, so check_in_minutes has no effect.")
        case "check_in_minutes" if not has_dates and (values["check_in"], values["pace"]) != (
            "round",
            "results",
        ):
            return say("Check-in stays open until you use /round next, so check_in_minutes has no effect.")
        case "show_up_minutes" if event.dated:
            return say("Players arrange their own times between the dates, so show_up_minutes has no effect.")
        case "show_up_minutes" if all(each.seats > 2 for each in event.formats):
            return say("A table plays on without an absentee, so show_up_minutes has no effect.")
        case "break_dates" | "recent_rounds" | "inactive_after" if event.plan.length == 1:
            return say("There is only one season, so {name} has no effect.", name=name)
    return ""


def _idle_in_results(name: str, event: Setup) -> Text:
    values, knockout = event.values, isinstance(event.plan.stages[0].format, Elimination)
    half_byes = values.get("half_point_byes") or values.get("late_entry_byes")
    match name:
        case "unreported" if event.always_holds:
            return say("In a bracket or a final a match waits for its result, so unreported has no effect.")
        case "win_points" | "draw_points" | "loss_points" if knockout:
            return say("A bracket has no points, so {name} has no effect.", name=name)
        case "draws" if knockout and not values["boards"]:
            return say("A match in a bracket needs a winner, so draws has no effect.")
        case "no_show_limit" if knockout:
            return say("A no-show loses a match in a bracket, so no_show_limit is not needed.")
        case "draw_points" if event.is_off("draws") and not (half_byes or values.get("boards")):
            return say("Matches cannot be drawn, so draw_points has no effect.")
        case "max_score" if all(games > 1 for games in event.everywhere("best_of")):
            return say("The score of a best-of is its games, so max_score has no effect.")
        case "max_score" if not any(event.everywhere("score")):
            return say("No score is kept, so max_score has no effect. Name one with the setting score.")
        case "forfeit_score" if not event.keeps_score:
            return say("No score is kept, so forfeit_score has no effect. Set score or best_of.")
        case "percentage_floor" if not _ranks_by_percentage(event.plan.stages[0].format):
            return say("No tie-break is a win percentage, so percentage_floor has no effect.")
        case "game_win_vp" if "gw" not in values.get("tiebreaks", ["gw"]):
            return say("Without gw in tiebreaks, game_win_vp has no effect on the ranking.")
        case "table_points" if "tp" not in values.get("tiebreaks", ["tp"]):
            return say("Without tp in tiebreaks, table_points has no effect on the ranking.")
    return ""


def _idle_in_draws(name: str, event: Setup) -> Text:
    values, limit = event.values, name in ("alternate_limit", "equalise_limit", "three_running_limit")
    if event.is_off("sides") and name == "side_rule":
        return say("The sides have no names, so side_rule only changes the order of the fixtures.")
    if event.is_off("sides") and (limit or name == "system"):
        return say("The sides have no names, so {name} has no effect.", name=name)
    if limit and values.get("system") != "uschess":
        return say("The pairing system is not uschess, so {name} has no effect.", name=name)
    if name == "drafts" and not any(each.is_drawn for each in event.formats):
        return say("All fixtures are made at the start, so drafts has no effect.")
    return ""


def _idle_in_shape(name: str, event: Setup) -> Text:
    double = isinstance(event.plan.stages[-1].format, DoubleElimination)
    match name:
        case "third_place" if double:
            return say("In a double elimination the losers' final decides it, so third_place has no effect.")
        case "third_place" if event.in_bracket < _SEMI_FINALISTS:
            return say("Without a cut of at least {n} players, third_place has no effect.", n=_SEMI_FINALISTS)
        case "cut_format" | "final_best_of" | "final_reset" if not event.in_bracket:
            return say("There is no cut, so {name} has no effect until you set cut or groups.", name=name)
        case "final_reset" if not double:
            return say("The bracket is a knockout, so final_reset has no effect.")
        case "division_roles" if not (event.plan.seasons and event.formats[0].has_rounds):
            return say("Only a Conference has divisions, so division_roles has no effect.")
        case "advance" if event.values["groups"] < 2:
            return say("There are no groups, so advance has no effect. For one field, set cut.")
        case "rounds_by_field" | "cut_by_field" if event.stage:
            return say("The field has chosen at the start, so {name} has no effect now.", name=name)
        case "rounds_by_field" | "cut_by_field" if event.is_off(name):
            return say("Without steps, {name} has no effect.", name=name)
    return ""


def _idle_on_the_web(name: str, event: Setup) -> Text:
    match name:
        case "public_ratings" if not event.values["game"]:
            return say("There is no game, so public_ratings has no effect.")
        case "public_ratings" if not event.values["public"]:
            return say("The event is private, so public_ratings has no effect until public is yes.")
    return ""


def _ranks_by_percentage(rules: AnyFormat) -> bool:
    return not isinstance(rules, Swiss) or not set(BY_GAMES).isdisjoint(rules.settings.tiebreak_order)


def caveats(event: Setup) -> dict[str, Text]:
    """By setting: where its present value will not do what one would expect."""
    values, found = event.values, dict[str, Text]()
    if values["unreported"] == "draw" and event.is_off("draws") and not event.always_holds:
        found["unreported"] = say("Matches cannot be drawn, so an unreported match waits for staff.")
    if values["check_in"] == "event" and event.stage:
        found["check_in"] = say("The event has begun, so there is no check-in before it.")
    for name in ("best_of", "final_best_of"):
        if name in values and (games := _even_in_bracket(name, event)):
            found[name] = say(
                "Where a match needs a winner, a best of {n} is played as a best of {more}.",
                n=games,
                more=games + 1,
            )
    if (
        "score" in values
        and not (event.keeps_score or values["boards"])
        and {"score made", "score difference"} & set(values.get("tiebreaks", ()))
    ):
        found["tiebreaks"] = say("No score is kept, so the tie-breaks by score are skipped.")
    named = " ".join(values.get("tiebreaks", ())).replace("-", " ")
    if not values.get("boards") and ("game points" in named or "team sonneborn" in named):
        found["tiebreaks"] = say("There are no boards, so the tie-breaks of teams are skipped.")
    if 0 < values["cap"] <= values.get("cut", 0):
        found["cut"] = say("The cap is no higher than the cut, so everybody goes on.")
    if (
        values["pace"] == "results"
        and event.formats[0].has_rounds
        and values["confirm_minutes"] >= _LONG_FOR_A_SITTING
    ):
        found["pace"] = plural(
            "A report that nobody confirms holds up the next round for {n} hour. Lower confirm_minutes to wait less.",
            "A report that nobody confirms holds up the next round for {n} hours. Lower confirm_minutes to wait less.",
            values["confirm_minutes"] // 60,
        )
    return found


def _even_in_bracket(name: str, event: Setup) -> int:
    games: int = event.everywhere(name)[-1]
    decisive = (event.in_bracket and not event.values["boards"]) or event.is_off("draws")
    return games if games % 2 == 0 and decisive else 0


def remark(name: str, event: Setup) -> Text:
    """What to tell somebody who has just chosen this setting."""
    return why_idle(name, event) or caveats(event).get(name, "")


def idle_in_pods(name: str, values: Mapping[str, Any]) -> Text:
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
