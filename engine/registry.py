"""The plan of every format that an organiser can choose, by the name that events store."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine import summaries
from engine.formats.base import AnyFormat
from engine.formats.conference.divisions import ConferenceSettings, Divisions
from engine.formats.elimination.double import DoubleElimination
from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.plan import with_cut
from engine.formats.elimination.settings import DoubleSettings, KnockoutSettings
from engine.formats.feeder import Feeder, FeederSettings
from engine.formats.ladder import format as ladder
from engine.formats.pods import summary as pod_summary
from engine.formats.pods.plan import pod_plan
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import RoundRobinSettings
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.formats.vtes.final import FINAL, VtesFinal
from engine.formats.vtes.format import Vtes
from engine.messages import Text, say
from engine.plan import Intake, Plan, Seeded, Stage, Top
from engine.scoring.pods import PodSettings
from engine.scoring.vtes import FULL_TABLE, VtesSettings
from engine.settings.base import Settings


class FormatChoice(NamedTuple):
    title: Text
    settings: type[Settings]
    plan: Callable[[Any], Plan]
    summary: Callable[[Any, Plan], list[Text]] = summaries.any_plan
    """How it is played and won, with these settings."""
    pitch: Text = ""
    """Its name and what it is for, in one line of a menu."""


def _alone(rules: AnyFormat, intake: type[Intake] = Intake) -> Plan:
    return Plan((Stage(intake(), rules),))


def _vtes(settings: VtesSettings) -> Plan:
    top = Top(None, say("The top {n} play a final.", n=FULL_TABLE), FINAL)
    return Plan(
        (Stage(Intake(), Vtes(settings)), Stage(top, VtesFinal(settings))), 2 if settings.final else 1
    )


def _conference(settings: ConferenceSettings) -> Plan:
    feeder = Feeder(FeederSettings.model_validate(dict(settings)))
    season = Stage(Divisions(settings), RoundRobin(settings), (feeder,), settings.break_dates)
    return Plan((season,), settings.seasons or None, seasons=True)


FORMATS = {
    "feeder": FormatChoice(
        say("Feeder league"),
        FeederSettings,
        lambda s: _alone(Feeder(s)),
        summaries.feeder,
        say("Feeder league: join at any time"),
    ),
    "round-robin": FormatChoice(
        say("round robin"),
        RoundRobinSettings,
        lambda s: with_cut(RoundRobin(s), s),
        summaries.round_robin,
        say("Round robin: everybody meets"),
    ),
    "conference": FormatChoice(
        say("Conference"),
        ConferenceSettings,
        _conference,
        summaries.conference,
        say("Conference: divisions and seasons"),
    ),
    "vtes": FormatChoice(
        say("VTES tournament"), VtesSettings, _vtes, summaries.vtes, say("VTES: tables of 5, and a final")
    ),
    "pods": FormatChoice(
        say("Pods event"),
        PodSettings,
        pod_plan,
        pod_summary.pods,
        say("Pods: tables for multiplayer games"),
    ),
    "swiss": FormatChoice(
        say("Swiss"),
        SwissSettings,
        lambda s: with_cut(Swiss(s), s),
        summaries.swiss,
        say("Swiss: few rounds, and nobody is out"),
    ),
    "knockout": FormatChoice(
        say("knockout"),
        KnockoutSettings,
        lambda s: _alone(Knockout(s), Seeded),
        summaries.knockout,
        say("Knockout: lose, and you are out"),
    ),
    "double-elimination": FormatChoice(
        say("double elimination"),
        DoubleSettings,
        lambda s: _alone(DoubleElimination(s), Seeded),
        summaries.double_elimination,
        say("Double elimination: out after two losses"),
    ),
    "ladder": FormatChoice(
        say("ladder"),
        ladder.LadderSettings,
        ladder.plan,
        ladder.summary,
        say("Ladder: always open, ranked by rating"),
    ),
}
