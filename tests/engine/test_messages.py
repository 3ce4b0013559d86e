import json
import pickle
from datetime import UTC, datetime
from fractions import Fraction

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


def test_a_refusal_comes_back_from_a_worker_as_the_same_message():
    refusal = TooFew("There are {n}.", n=1)
    back = pickle.loads(pickle.dumps(refusal))
    assert (type(back), back.message, str(back)) == (TooFew, refusal.message, "There are 1.")
