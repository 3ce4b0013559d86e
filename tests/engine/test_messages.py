import json
import pickle
import struct
from datetime import UTC, datetime
from fractions import Fraction
from gettext import GNUTranslations
from io import BytesIO
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal, TooFew
from engine.messages import (
    Value,
    bold,
    channel,
    from_data,
    joined,
    listed,
    ordinal,
    plural,
    render,
    say,
    sentences,
    some,
    spell,
    to_data,
    user,
    when,
    who,
)

IDS = st.integers(0, 2**63)
AMOUNTS = st.integers(-(10**6), 10**6) | st.fractions(-100, 100, max_denominator=12)
TYPED = st.lists(
    st.text(max_size=3)
    | st.sampled_from(["⟦", "⟧", "1", "⟦1⟧", "⟦b⟧", "⟦@1⟧", "{a}", "{b}", "{n:,}", "{}", "\\1"])
).map("".join)
VALUES = st.one_of(
    *(st.builds(kind, IDS) for kind in (who, user, channel, ordinal)),
    st.builds(when, st.datetimes(timezones=st.just(UTC)), st.sampled_from("FfdR")),
    st.builds(Value, st.just("literal"), TYPED),
)
TEXTS = st.recursive(
    TYPED | AMOUNTS | VALUES,
    lambda inner: st.one_of(
        st.builds(lambda a, b: say("{b} and {a}", b=b, a=a), inner, inner),
        st.builds(lambda n, a: plural("{n} {a}", "{n} {a}s", n, a=a), AMOUNTS, inner),
        st.builds(listed, st.lists(inner, max_size=4), st.sampled_from(["and", "or"])),
        st.builds(sentences, inner, inner),
        st.builds(bold, inner),
    ),
    max_leaves=8,
)


def catalogue(entries):
    """As msgfmt compiles it, with the three plural forms of Polish."""
    rule = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
    header = f"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; plural={rule};\n"
    entries = {"": header, **entries}
    strings, n = [each.encode() for each in (*entries, *entries.values())], len(entries)
    offsets = accumulate((len(each) + 1 for each in strings[:-1]), initial=28 + 16 * n)
    index = b"".join(struct.pack("<2I", len(each), at) for each, at in zip(strings, offsets, strict=True))
    head = struct.pack("<7I", 0x950412DE, 0, n, 28, 28 + 8 * n, 0, 0)
    return GNUTranslations(BytesIO(head + index + b"\0".join(strings) + b"\0"))


POLISH = catalogue(
    {
        "Final": "Finał",
        "{who} won {match}.": "{match}: wygrywa {who}.",
        "{n} point\0{n} points": "{n} punkt\0{n} punkty\0{n} punktów",
        "{} and {}": "{} i {}",
    }
)


@settings(deadline=None)
@given(TEXTS)
def test_a_message_survives_storage(text):
    back = from_data(json.loads(json.dumps(to_data(text))))
    assert (back, render(back)) == (text, render(text))


def test_the_stored_shape_is_fixed():
    text = sentences(say("{a}", a=who(3)), plural("{n} bye", "{n} byes", Fraction(1, 2)), "mine", 4)
    assert to_data(text) == {
        "joint": " ",
        "items": [
            ["{a}", {"a": {"entrant": 3}}],
            ["{n} bye", {"n": {"fraction": "1/2"}}, "{n} byes"],
            "mine",
            4,
        ],
    }


@settings(deadline=None)
@given(TYPED.filter(bool))
def test_typed_text_never_becomes_a_token_or_a_placeholder(typed):
    shown = typed.replace("⟦", "[").replace("⟧", "]")
    for text, expected in [
        (typed, shown),
        (say("{a} {b}", a=typed, b="x"), f"{shown} x"),
        (say("{a}{b}", a=say("{b}", b=typed), b=typed), shown * 2),
        (plural("{n} {a}", "{n} {a}s", 2, a=typed), f"2 {shown}s"),
        (listed([typed, typed]), f"{shown} and {shown}"),
        (Refusal("{a}", a=typed).message, shown),
    ]:
        assert render(text) == spell(from_data(to_data(text)), {}) == expected


def test_a_name_is_not_searched_for_tokens():
    assert spell(listed([who(1), who(2)]), {1: "⟦2⟧", 2: "Bo"}) == "⟦2⟧ and Bo"


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (say("{n:,} of {m}", n=10_000, m=10_000), "10,000 of 10000"),
        (plural("{n} point", "{n} points", Fraction(1)), "1 point"),
        (plural("{n} point", "{n} points", Fraction(3, 2)), "1½ points"),
        (listed(map(ordinal, (1, 2, 3, 11, 22, 113)), "or"), "1st, 2nd, 3rd, 11th, 22nd or 113th"),
        (some(["a", "b", "c", "d"], 2), "a, b and 2 more"),
        (joined(", ", "", 0, "", "a"), "0, a"),
        (listed([]), ""),
        (bold(user(1), channel(2)), "⟦b⟧⟦@1⟧⟦#2⟧⟦b⟧"),
        (when(datetime(1970, 1, 2, tzinfo=UTC), "R"), "⟦t:86400:R⟧"),
    ],
)
def test_english(text, english):
    assert render(text) == english


def test_a_catalogue_changes_templates_but_not_typed_text():
    won = say("{who} won {match}.", who=listed([who(1), "Final"]), match=say("Final"))
    assert render(won, POLISH) == "Finał: wygrywa ⟦1⟧ i Final."
    assert str(won) == "⟦1⟧ and Final won Final."
    assert render(say("Table {n}", n=2), POLISH) == "Table 2"


def test_a_catalogue_brings_its_own_plurals():
    amounts = [plural("{n} point", "{n} points", n) for n in (1, 2, 5, 22)]
    assert [render(each, POLISH) for each in amounts] == ["1 punkt", "2 punkty", "5 punktów", "22 punkty"]


def test_a_refusal_comes_back_from_a_worker_as_the_same_message():
    refusal = TooFew("There are {n}.", n=1)
    back = pickle.loads(pickle.dumps(refusal))
    assert (type(back), back.message, str(back)) == (TooFew, refusal.message, "There are 1.")
