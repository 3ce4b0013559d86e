"""The stages of a pods event."""

from dataclasses import replace

from engine.formats.pods.cut import PodCut, way_to_the_final
from engine.formats.pods.cut_sheet import fitting_cut, smaller_cut
from engine.formats.pods.format import Pods
from engine.model import Layout
from engine.plan import Intake, Plan, SoFar, Stage, Top
from engine.scoring.pods import PodSettings


class _FittingTop(Top):
    """With too few players left, the next smaller cut is played."""

    def lay_out(self, stage: Stage, so_far: SoFar, seed: int) -> Layout:
        left = len(
            self.qualifiers(so_far.standings, {entrant.id for entrant in so_far.entrants}, self.places)
        )
        layout = Top(fitting_cut(left), self.announcement).lay_out(stage, so_far, seed)
        note = smaller_cut(self.places or 0, left)
        return replace(layout, notes=(note, *layout.notes)) if note else layout


def pod_plan(settings: PodSettings) -> Plan:
    top = _FittingTop(settings.cut, way_to_the_final(settings.cut))
    return Plan((Stage(Intake(), Pods(settings)), Stage(top, PodCut(settings))), 2 if settings.cut else 1)
