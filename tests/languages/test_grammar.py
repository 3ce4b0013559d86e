"""Plurals, lists, ordinals, numbers and dates, in our languages and in one that somebody adds."""

from datetime import date
from fractions import Fraction

import pytest

from engine.languages import language
from engine.messages import day, joined, listed, ordinal, plural, render, say, who, with_colon

POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Final"
msgstr "Finał"

msgid "{who} won {match}."
msgstr "{match}: wygrywa {who}."

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "{n} punkt"
msgstr[1] "{n} punkty"
msgstr[2] "{n} punktów"
"""


def points(n):
    return plural("{n} point", "{n} points", n)


@pytest.fixture
def polish(install):
    install("pl", POLISH.encode(), "po")
    return language("pl")


def test_a_catalogue_changes_templates_but_not_typed_text(polish):
    won = say("{who} won {match}.", who=listed([who(1), "Final"]), match=say("Final"))
    assert render(won, polish) == "Finał: wygrywa ⟦1⟧ i Final."
    assert str(won) == "⟦1⟧ and Final won Final."
    assert render(say("Table {n}", n=2), polish) == "Table 2"


def test_a_catalogue_brings_its_own_plurals(polish):
    assert [render(points(n), polish) for n in (1, 2, 5, 22)] == [
        "1 punkt",
        "2 punkty",
        "5 punktów",
        "22 punkty",
    ]


@pytest.mark.parametrize(
    ("code", "text", "said"),
    [
        ("fr", joined(", ", *map(points, (0, Fraction(3, 2), 2))), "0 point, 1½ point, 2 points"),
        ("es", joined(", ", *map(points, (0, 1, Fraction(3, 2)))), "0 puntos, 1 punto, 1½ puntos"),
        ("fr", listed(map(ordinal, (1, 2, 21)), "or"), "1er, 2e ou 21e"),
        ("de", listed(map(ordinal, (1, 2, 21))), "1., 2. und 21."),
        ("de", joined(" ", Fraction(519, 10), say("{n:,}", n=12_000)), "51,9 12.000"),
        ("pt-BR", day(date(2027, 1, 8)), "8 de janeiro de 2027"),
        ("fr", joined(" ", with_colon("A"), joined(": ", "B", "C")), "A\u00a0: B\u00a0: C"),
    ],
)
def test_each_language_has_its_own_forms(code, text, said):
    assert render(text, language(code)) == said
