import pytest

from engine.errors import Refusal
from engine.messages import render
from engine.registry import FORMATS
from engine.settings.menu import GROUPS, meaning
from league.settings.changing import changed, name_of
from league.settings.describing import described


def shown(format, stored):
    return {setting.name: setting.value for setting in described(format, stored)}


@pytest.mark.parametrize("format", FORMATS)
def test_every_value_can_be_typed_back_as_it_is_shown(format):
    stored = changed(format, {}, {})
    assert changed(format, stored, shown(format, stored)) == stored


@pytest.mark.parametrize("format", FORMATS)
def test_every_setting_is_described_and_bad_values_are_refused_in_a_line(format):
    for setting in described(format, {}):
        assert 0 < len(str(setting.description)) <= 70
        with pytest.raises(Refusal) as refused:
            changed(format, {}, {setting.name: "9" * 5000})
        assert len(str(refused.value)) < 300


@pytest.mark.parametrize(
    ("format", "name", "typed", "value"),
    [
        ("swiss", "sides", "None", "none"),
        ("swiss", "alternate_limit", "none", "none"),
        ("swiss", "three_running_limit", "200", "200"),
        ("swiss", "system", "FIDE", "fide"),
        ("feeder", "draw_points", "0,5", "½"),
        ("feeder", "cap", "none", "0"),
        ("feeder", "threads", "on", "yes"),
        ("feeder", "time_zone", "new york", "America/New_York"),
        ("round-robin", "courts", "North,  South ", "North, South"),
        ("pods", "place_points", "5, 3, 1, 0", "5, 3, 1, 0"),
    ],
)
def test_a_value_is_read_as_people_type_it(format, name, typed, value):
    assert shown(format, changed(format, {}, {name: typed}))[name] == value


def test_every_setting_is_in_just_one_group_and_no_group_has_another():
    known = {"name", *(setting.name for format in FORMATS for setting in described(format, {}))}
    assert sorted(name for group in GROUPS for name in group.labels) == sorted(known)


@pytest.mark.parametrize("name", ["pace", "unreported", "check_in"])
def test_each_choice_of_a_common_setting_is_explained(name):
    (setting,) = [each for each in described("feeder", {}) if each.name == name]
    assert setting.choices and all(meaning(name, choice) for choice in setting.choices)


@pytest.mark.parametrize(("name", "advice"), [("cap", "a whole number"), ("threads", "yes or no")])
def test_a_value_of_the_wrong_kind_is_refused_in_plain_words(name, advice):
    with pytest.raises(Refusal) as refused:
        changed("feeder", {}, {name: "lots"})
    assert str(refused.value) == f"That value for {name} does not work. It must be {advice}."


def test_a_setting_is_found_by_its_name_and_by_its_label_in_the_menus():
    for name, label in (each for group in GROUPS for each in group.labels.items()):
        assert name_of(name) == name_of(render(label)) == name
