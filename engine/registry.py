"""Every format, by the name that events store."""

from typing import Any

from engine.formats.base import Format
from engine.formats.conference.divisions import Conference
from engine.formats.elimination.knockout import Knockout
from engine.formats.feeder import Feeder
from engine.formats.round_robin.format import RoundRobin
from engine.formats.swiss.format import Swiss
from engine.formats.tables.pods import Pods
from engine.formats.tables.vtes import Vtes

_ALL: tuple[type[Format[Any]], ...] = (Feeder, RoundRobin, Conference, Vtes, Pods, Swiss, Knockout)

FORMATS = {each.name: each for each in _ALL}
