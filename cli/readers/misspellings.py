"""Names in a seating that are probably one player, typed in two ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.limits import MAX_NAME
from engine.messages import Text, say
from league.files.reading.cells import identity
from league.files.reading.rows import excerpt

_MOST = 20
_SHORTEST = 3
"""One letter is half of a shorter name."""


def misspellings(rounds: Sequence[Sequence[str]]) -> list[Text]:
    """Two names are suspect if they are one slip apart, and never play in the same round."""
    played: dict[str, set[int]] = defaultdict(set)
    spelt: dict[str, str] = {}
    for number, players in enumerate(rounds):
        for player in players:
            played[spelt.setdefault(identity(player), player)].add(number)
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name in (name for name, numbers in played.items() if len(numbers) < len(rounds)):
        for key in dict.fromkeys(_keys(name)):
            alike[key].append(name)
    pairs = (pair for names in alike.values() for pair in combinations(names[:10], 2))
    suspects = dict.fromkeys((a, b) for a, b in pairs if played[a].isdisjoint(played[b]))
    return [
        say(
            "{a} and {b} count as two players. If they are one, spell them alike.", a=excerpt(a), b=excerpt(b)
        )
        for a, b in list(suspects)[:_MOST]
    ]


def _keys(name: str) -> Iterator[tuple[str, str]]:
    """Its digits, with its letters in full and less each one. Names that are one slip apart share a key."""
    plain = unicodedata.normalize("NFKD", identity(name[: 2 * MAX_NAME]))
    digits, words = re.sub(r"\D", "", plain), re.findall(r"[^\W\d_]+", re.sub("[\u0300-\u036f]", "", plain))
    if letters := "".join(words):
        yield digits, letters
        yield digits, "".join(sorted(words))
    if len(letters) > _SHORTEST:
        yield from ((digits, letters[:at] + letters[at + 1 :]) for at in range(len(letters)))
