"""When a setting has no effect, or less of one than its value suggests."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.formats.base import AnyFormat
from engine.formats.elimination.knockout import Knockout
from engine.messages import Text, plural, say
from engine.model import Match
from engine.plan import Plan

_SEMI_FINALISTS = 4
_LONG_FOR_A_SITTING = 24 * 60


@dataclass(frozen=True)
class Situation:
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

    def is_off(self, name: str) -> bool:
        """Whether the format has this setting, and it is no, none or 0."""
        return name in self.values and not self.values[name]


def why_idle(name: str, event: Situation) -> Text:
    """Why the setting has no effect, whatever its value. Nothing if it has one."""
    return _idle_in_time(name, event) or _idle_in_results(name, event) or _idle_in_draws(name, event)


def _idle_in_time(name: str, event: Situation) -> Text:
    values, has_dates = event.values, event.dated or event.timed_start
    match name:
        case "rhythm" if not event.dated:
            return say("Rounds do not open on fixed dates, so rhythm has no effect until pace is dates.")
        case "time_zone" if not has_dates:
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
        case "break_dates" | "recent_rounds" | "inactive_after" if event.plan.length == 1:
            return say("There is only one season, so {name} has no effect.", name=name)
    return ""


def _idle_in_results(name: str, event: Situation) -> Text:
    values, knockout = event.values, isinstance(event.plan.stages[0].format, Knockout)
    half_byes = values.get("half_point_byes") or values.get("late_entry_byes")
    match name:
        case "unreported" if event.always_holds:
            return say("In a knockout or a final a match waits for its result, so unreported has no effect.")
        case "win_points" | "draw_points" | "loss_points" if knockout:
            return say("A knockout has no points, so {name} has no effect.", name=name)
        case "draws" if knockout:
            return say("A knockout match needs a winner, so draws has no effect.")
        case "no_show_limit" if knockout:
            return say("One no-show loses a knockout match, so no_show_limit is not needed.")
        case "draw_points" if event.is_off("draws") and not half_byes:
            return say("Matches cannot be drawn, so draw_points has no effect.")
        case "max_score" if event.is_off("score"):
            return say("No score is kept, so max_score has no effect. Name one with the setting score.")
        case "game_win_vp" if "gw" not in values.get("tiebreaks", ["gw"]):
            return say("Without gw in tiebreaks, game_win_vp has no effect on the ranking.")
        case "table_points" if "tp" not in values.get("tiebreaks", ["tp"]):
            return say("Without tp in tiebreaks, table_points has no effect on the ranking.")
    return ""


def _idle_in_draws(name: str, event: Situation) -> Text:
    values, limit = event.values, name in ("alternate_limit", "equalise_limit", "three_running_limit")
    if event.is_off("sides") and name == "side_rule":
        return say("The sides have no names, so side_rule only changes the order of the fixtures.")
    if event.is_off("sides") and (limit or name == "system"):
        return say("The sides have no names, so {name} has no effect.", name=name)
    if limit and values.get("system") != "uschess":
        return say("The pairing system is not uschess, so {name} has no effect.", name=name)
    if name == "third_place" and event.stage < 2 and values.get("cut", _SEMI_FINALISTS) < _SEMI_FINALISTS:
        return say("Without a cut of at least {n} players, third_place has no effect.", n=_SEMI_FINALISTS)
    if name == "drafts" and not any(each.is_drawn for each in event.formats):
        return say("All fixtures are made at the start, so drafts has no effect.")
    return ""


def caveats(event: Situation) -> dict[str, Text]:
    """By setting: where its present value will not do what one would expect."""
    values, found = event.values, dict[str, Text]()
    if values["unreported"] == "draw" and event.is_off("draws") and not event.always_holds:
        found["unreported"] = say("Matches cannot be drawn, so an unreported match waits for staff.")
    if values["check_in"] == "event" and event.stage:
        found["check_in"] = say("The event has begun, so there is no check-in before it.")
    if event.is_off("score") and {"score made", "score difference"} & set(values.get("tiebreaks", ())):
        found["tiebreaks"] = say("No score is kept, so the tie-breaks by score are skipped.")
    if 0 < values["cap"] <= values.get("cut", 0):
        found["cut"] = say("The cap is no higher than the cut, so everybody goes on to the knockout.")
    if values["pace"] == "results" and values["confirm_minutes"] >= _LONG_FOR_A_SITTING:
        found["pace"] = plural(
            "A report that nobody confirms holds up the next round for {n} hour. Lower confirm_minutes to wait less.",
            "A report that nobody confirms holds up the next round for {n} hours. Lower confirm_minutes to wait less.",
            values["confirm_minutes"] // 60,
        )
    return found


def remark(name: str, event: Situation) -> Text:
    """What to tell somebody who has just chosen this setting."""
    return why_idle(name, event) or caveats(event).get(name, "")
