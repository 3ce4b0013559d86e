"""Time zones as people type them."""

import re
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.languages import known as languages
from engine.messages import listed, say, sentences
from engine.text import clean, unaccented

MAX_SUGGESTIONS = 25

_COMMON_ZONES = (
    "UTC Europe/London Europe/Paris Europe/Berlin Europe/Madrid Europe/Warsaw Europe/Helsinki Europe/Moscow "
    "America/New_York America/Chicago America/Denver America/Los_Angeles America/Toronto "
    "America/Mexico_City America/Sao_Paulo America/Argentina/Buenos_Aires Africa/Johannesburg "
    "Asia/Dubai Asia/Kolkata Asia/Manila Asia/Singapore Asia/Shanghai Asia/Tokyo Australia/Sydney "
    "Pacific/Auckland"
)
# These get a hint, never a zone: the database lacks them, or has a fixed offset that is wrong in summer.
_HINTS = {
    "est edt et eastern": ("America/New_York",),
    "cst cdt ct central": ("America/Chicago", "Asia/Shanghai"),
    "mst mdt mt mountain": ("America/Denver", "America/Phoenix"),
    "pst pdt pt pacific": ("America/Los_Angeles",),
    "gmt bst uk": ("Europe/London", "UTC"),
    "cest mez mesz": ("Europe/Paris", "Europe/Berlin"),
    "eest": ("Europe/Helsinki", "Europe/Athens"),
    "ist india": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "aest aedt": ("Australia/Sydney", "Australia/Brisbane"),
    "delhi mumbai bangalore": ("Asia/Kolkata",),
    "beijing china": ("Asia/Shanghai",),
    "brt brasilia rio rio_de_janeiro belo_horizonte porto_alegre curitiba": ("America/Sao_Paulo",),
    "salvador": ("America/Bahia", "America/El_Salvador"),
    "munich munchen cologne koln hamburg frankfurt": ("Europe/Berlin",),
    "barcelona valencia seville sevilla bilbao": ("Europe/Madrid",),
    "lyon marseille toulouse": ("Europe/Paris",),
    "geneva geneve genf bern": ("Europe/Zurich",),
    "jst": ("Asia/Tokyo",),
}


def find_zone(typed: str) -> ZoneInfo:
    """By its IANA name or its city, in any case. Raises `Refusal` with a hint."""
    key = _key(typed)
    if not _hinted(key):
        exact = [name for name, known in _zones().items() if known == key]
        cities = [name for name, known in _zones().items() if known.rpartition("/")[2] == key]
        # Old names of a zone stay in the database beside the current one.
        current = [name for name in cities if name in _current_zones()]
        if len(names := exact or current or cities) == 1 or (names and _alike(names)):
            return ZoneInfo(names[0])
        if not names and key in _translated_cities():
            return ZoneInfo(_translated_cities()[key])
    advice = say("Name a large city near you, such as Paris or New York.")
    if key and (hints := suggest_zones(typed)[:3]):
        advice = say("Did you mean {zones}?", zones=listed(hints, "or"))
    raise Refusal(sentences(say("“{typed}” does not name one time zone.", typed=clean(typed[:40])), advice))


def suggest_zones(typed: str) -> list[str]:
    """Names for an autocomplete, the likeliest first."""
    key, common = _key(typed), _COMMON_ZONES.split()
    if not key:
        return common[:MAX_SUGGESTIONS]
    zones = {name: known for name, known in _zones().items() if not _hinted(known)}
    cities = {name: known.rpartition("/")[2] for name, known in zones.items()}
    found = sorted(
        (name for name, known in zones.items() if key in known),
        key=lambda name: (
            key not in (cities[name], zones[name]),
            name not in common,
            not cities[name].startswith(key),
            name not in _current_zones(),
            name,
        ),
    )
    if not found:
        found = [name for city, name in _translated_cities().items() if city.startswith(key)]
    if not found and not re.search(r"\d", key):
        close = get_close_matches(key.rpartition("/")[2], set(cities.values()), 5, 0.8)
        found = [name for city in close for name in zones if cities[name] == city]
    return list(dict.fromkeys([*_hinted(key), *found]))[:MAX_SUGGESTIONS]


def _key(name: str) -> str:
    letters = re.sub(r"[.']", "", unaccented(clean(name[:100])))
    return re.sub(r" ?/ ?", "/", letters.replace("_", " "))


def _hinted(key: str) -> tuple[str, ...]:
    return next((zones for words, zones in _HINTS.items() if key.replace(" ", "_") in words.split()), ())


def _alike(names: list[str]) -> bool:
    return len({files("tzdata.zoneinfo").joinpath(name).read_bytes() for name in names}) == 1


@cache
def _zones() -> dict[str, str]:
    """Each name with its key. Etc/GMT+2 and its like are left out: their sign is reversed."""
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name: _key(name) for name in names if not re.search(r"GMT[+-]?\d|Factory", name)}


@cache
def _current_zones() -> frozenset[str]:
    lines = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines()
    return frozenset(line.split("\t")[2] for line in lines if not line.startswith("#"))


@cache
def _translated_cities() -> dict[str, str]:
    """Such as Londres, by its key."""
    places = (place for each in languages().values() for place in each.locale.time_zones.items())
    return {_key(about["city"]): name for name, about in places if "city" in about and name in _zones()}
