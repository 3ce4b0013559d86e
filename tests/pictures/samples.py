"""A picture of every kind, at its fullest, from any names."""

from pictures.from_views import round_bracket
from pictures.specs import (
    Bracket,
    BracketTie,
    Crosstable,
    Diamond,
    RoundTable,
    Standings,
    StandingsRow,
    Tables,
    with_names,
)
from tests.pictures.doubles import double_tree

NAMES = (
    "Ana Núñez",
    "Maximiliana Featherstonehaugh II",
    "Αλέξανδρος Παπαδόπουλος",
    "Екатерина Смирнова",
    "山田 太郎",
    "김민준",
    "محمد عبد الله",
    "דוד בן־גוריון",
    "प्रिया शर्मा",
    "สมชาย ใจดี",
    "W" * 32,
    "😀🔥",
    "𝓩𝓸𝓮 🎲",
    '#read("x") *b* $x$ <a>',
    "გიორგი",
    "龍" * 32,
    "عبد الرحمن بن محمد بن خلدون 1332",
    "Bo",
)


def cycle(names, count, start=0):
    return tuple(names[index % len(names)] for index in range(start, start + count))


def standings(names=NAMES, rows=30, columns=("Pts", "P", "W", "D", "L", "Buchholz", "Sonneborn-Berger")):
    def row(place, name):
        values = (f"{rows - place}½", "12", "7", "2", "3", f"{140 - place}½", "101.25")[: len(columns)]
        zone = "up" if place <= 2 else "down" if place > rows - 2 else ""
        return StandingsRow(str(place), name, values, "WWDLBWL"[place % 3 :][:5], zone, place == 4)

    listed = tuple(row(place, name) for place, name in enumerate(cycle(names, rows), 1))
    return Standings("Winter League", "Standings after round 12", columns, listed)


def crosstable(names=NAMES, rows=24, columns=12, results=("2", "6–0", "½ 1", "", "0", "6–0 2–4")):
    cells = tuple(
        tuple(
            "" if row == column else results[(row + 2 * column + row * column) % len(results)]
            for column in range(columns)
        )
        for row in range(rows)
    )
    return Crosstable(
        "Winter League", "Crosstable", cycle(names, rows), cells, cycle(("12½", "9", "104"), rows)
    )


def diamond(sizes=(1, 2, 3, 4, 2), mine="3B"):
    divisions = tuple(
        tuple(f"{number}{chr(65 + index % 26) * (1 + index // 26)}" for index in range(size))
        for number, size in enumerate(sizes, 1)
    )
    return Diamond("The Conference", "Season 4", divisions, mine)


def tables(names=NAMES, sizes=(3, 4, 5, 6, 7, 8)):
    seated = tuple(RoundTable(f"Table {n}", cycle(names, size, 3 * n - 3)) for n, size in enumerate(sizes, 1))
    return Tables("Friday V:TES", "Round 2", seated, arrows=True)


def bracket(names=NAMES, depth=4):
    field, rounds = cycle(names, 2**depth), []
    while len(field) > 2:
        rounds.append(tuple(BracketTie(field[i : i + 2], ("2", "1"), 0) for i in range(0, len(field), 2)))
        field = field[::2]
    rounds.append((BracketTie((field[0], "")),))
    headings = ("Round of 16", "Quarter-finals", "Semi-finals", "Final")[-depth:]
    return Bracket("Winter Cup", "Knockout", headings, tuple(rounds), BracketTie(cycle(names, 2)))


def double_bracket(names=NAMES):
    whole = round_bracket("Winter Cup", "Top 8", double_tree(8), 1, 1)
    return with_names(whole, dict(enumerate(cycle(names, 8), 1)))


def every_kind(names=NAMES):
    leagues = Diamond("The Conference", "", (names[:1], cycle(names, 3, 1), cycle(names, 9)), names[0])
    return standings(names), crosstable(names), leagues, tables(names), bracket(names), double_bracket(names)
