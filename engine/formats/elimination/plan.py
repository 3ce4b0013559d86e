"""A Swiss or a round robin, as one field or in groups, and the bracket that can follow it."""

from engine.formats.base import AnyFormat
from engine.formats.elimination.double import DoubleCut
from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import CutSettings
from engine.formats.groups.intakes import FromGroups, Grouped
from engine.messages import plural, say
from engine.plan import Intake, Plan, Stage, Top


class _UpTo(Top):
    """A knockout's cut may be set above the field, for everybody to go on."""

    def check_field(self, players: int) -> None:
        pass


def with_cut(first: AnyFormat, settings: CutSettings) -> Plan:
    single, places = settings.cut_format == Knockout.name, settings.places
    second = Knockout(settings) if single else DoubleCut(settings)
    bracket = say("a knockout") if single else say("a double elimination")
    if not settings.grouped:
        top = (_UpTo if single else Top)(
            places, say("The top {n} go on to {bracket}.", n=places, bracket=bracket)
        )
        return Plan((Stage(Intake(), first), Stage(top, second)), 2 if places else 1)
    each = 0 if settings.cut else settings.from_each
    announcement = plural(
        "The winner of each group goes on to {bracket}.",
        "The top {n} of each group go on to {bracket}.",
        each,
        bracket=bracket,
    )
    if settings.cut:
        announcement = say(
            "The best {n} go on to {bracket}: by place in their group, and then by points for each match.",
            n=places,
            bracket=bracket,
        )
    playoffs = Stage(FromGroups(places, announcement, say("Playoffs"), each), second)
    return Plan((Stage(Grouped(settings.groups, first.most), first), playoffs), 2)
