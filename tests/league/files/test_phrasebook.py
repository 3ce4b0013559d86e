import json
from fractions import Fraction

import pytest

from engine.messages import Value, listed, literal, ordinal, plural, render, say, sentences, who
from league.files.archive.phrasebook import Phrasebook, Reader


def reason(entrant):
    points = plural("{n} point", "{n} points", Fraction(3, 2))
    return sentences(say("{who} is {rank}.", who=listed([who(entrant), "Bo"]), rank=ordinal(2)), points)


def test_a_message_comes_back_as_data_with_the_new_ids():
    book = Phrasebook()
    saved = json.loads(json.dumps(book.pack(label="Court 1", reasons=(reason(4), literal("⟦4⟧ won.")))))
    assert saved["reasons"] == ["⟦4⟧ and Bo is 2nd. 1½ points", "⟦4⟧ won."]
    read = Reader(list(book.templates), {4: 9}).texts([saved["label"], *saved["reasons"]], saved["messages"])
    assert read == ("Court 1", reason(9), literal("⟦9⟧ won."))


def test_english_that_was_edited_counts():
    book = Phrasebook()
    saved = book.pack(name=say("Season {n}", n=2))
    assert Reader(list(book.templates), {}).texts(["Spring"], saved["messages"]) == ("Spring",)


def test_no_file_makes_a_mention():
    (text,) = Reader(["⟦@&1⟧ {a}"], {}).texts(["⟦@&1⟧ ⟦@2⟧"], [[0, {"a": "⟦@2⟧"}]])
    assert render(text) == "[@&1] [@2]"
    book = Phrasebook()
    saved = book.pack(name=say("{role}", role=Value("role", 1)))
    with pytest.raises(ValueError, match="no known kind"):
        Reader(list(book.templates), {}).texts([saved["name"]], saved["messages"])


def test_templates_that_multiply_are_not_rendered():
    data = "x"
    for _ in range(30):
        data = [0, {"a": data}]
    assert Reader(["{a}" * 100], {}).texts(["Short"], [data]) == ("Short",)
