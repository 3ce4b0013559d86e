import json
from pathlib import Path

import pytest

from engine.errors import Refusal
from league.files.archive.coherence import check_archive
from league.files.archive.model import read_archive

RELEASED = Path(__file__).parents[2] / "released"
EXPORTS = sorted(RELEASED.glob("*/exports/*.json"))


def check(document):
    check_archive(read_archive(json.dumps(document).encode()))


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: f"{file.parts[-3]}-{file.stem}")
def test_a_released_export_passes_until_it_loses_the_result_of_a_closed_round(file):
    check(document := json.loads(file.read_bytes()))
    for group in (group for stage in document["stages"] for group in stage["groups"]):
        closed = {each["number"] for each in group["rounds"] if each["closed_at"]}
        for match in [m for m in group["matches"] if m["round"] in closed and m["kind"] == "game"][:1]:
            kept, match["result"] = match["result"], None
            with pytest.raises(
                Refusal, match=f"round {match['round']} is over, but one of its matches has no"
            ):
                check(document)
            match["result"] = kept


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("event", lambda e: {"settings": e["settings"] | {"win_points": "many"}}, "win_points"),
        ("event", lambda e: {"players": e["players"] * 2}, "is listed twice"),
        ("event", lambda e: {"players": e["players"][1:]}, "is not among the players"),
        ("event", lambda e: {"stages": e["stages"] * 2}, "4 stages, more than its format"),
        ("player", lambda p: {"name": " "}, "has no name"),
        ("player", lambda p: {"replaced_by": 9999}, "the substitute of player"),
        ("stage", lambda s: {"rounds": 0}, "in stage 1, there are no rounds"),
        ("stage", lambda s: {"finished": False}, "the next stage has begun"),
        ("stage", lambda s: {"qualifiers": [9999]}, "player 9999 is not among"),
        ("group", lambda g: {"rounds": []}, "in stage 1, there are no rounds"),
        ("group", lambda g: {"rounds": g["rounds"][1:]}, "round 1 has matches, but is not among the rounds"),
        ("group", lambda g: {"rounds": g["rounds"][::-1]}, "out of order"),
        ("group", lambda g: {"matches": []}, "round 1 has no matches"),
        ("group", lambda g: {"format": "pods"}, "“pods” is not the format"),
        ("group", lambda g: {"members": g["members"] * 2}, "placed twice"),
        ("group", lambda g: {"matches": [*g["matches"], g["matches"][0] | {"key": "x"}]}, "seated twice"),
        ("match", lambda m: {"seats": [m["seats"][0], 9999]}, "seats player 9999"),
        ("match", lambda m: {"kind": "bye"}, "wrong number of seats"),
        ("match", lambda m: {"result": {"places": [0, 2], "scores": []}}, "does not fit its seats"),
        ("match", lambda m: {"result": {"places": [1], "scores": []}}, "does not fit its seats"),
    ],
)
def test_an_edit_that_breaks_the_event_is_refused_with_its_cause(part, change, cause):
    event = json.loads((RELEASED / "0.2.0" / "exports" / "Masters.json").read_bytes())
    group = event["stages"][0]["groups"][0]
    parts = {"event": event, "player": event["players"][0], "stage": event["stages"][0], "group": group}
    edited = (parts | {"match": group["matches"][0]})[part]
    edited |= change(edited)
    with pytest.raises(Refusal, match=cause):
        check(event)


CITY = {"key": 1, "label": "City", "kind": "line", "required": False, "seen_by": "staff"}
LYON = {"question": 1, "seen_by": "staff", "text": "x" * 100}


@pytest.mark.parametrize(
    ("questions", "answers", "caller", "cause"),
    [
        ([CITY, CITY | {"label": "Club"}], [], None, "two questions have the key 1"),
        ([CITY, CITY | {"key": 2, "label": "CITY"}], [], None, "two questions have the label “city”"),
        ([CITY], [LYON | {"question": 2}], None, "answers question 2, which is not asked"),
        ([CITY], [LYON, LYON], None, "answers question 1 twice"),
        ([CITY], [LYON | {"text": "x" * 101}], None, "question 1 in more than 100 characters"),
        ([CITY], [LYON], 9999, "a judge is called by player 9999"),
    ],
)
def test_questions_answers_and_calls_must_fit(questions, answers, caller, cause):
    event = json.loads((RELEASED / "0.2.0" / "exports" / "Masters.json").read_bytes())
    event |= {"version": 5, "questions": questions}
    event["players"][0]["answers"] = answers
    event["stages"][0]["groups"][0]["matches"][0]["call"] = caller and [caller, "2026-01-02T19:00:00Z"]
    with pytest.raises(Refusal, match=cause):
        check(event)
