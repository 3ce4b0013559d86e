"""What is missing or broken in a catalogue is said in English, and no post is lost."""

import pytest

from engine import catalogues, languages
from engine.messages import ordinal, plural, render
from tests.support.club import FIRST, text

HEADER = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural={};\\n"\n\n'
)
ROUND = "Round {n} of {all}"
BYE = 'msgid "Bye"\nmsgstr "Exempt"\n\n'


def po(*entries, rule="(n > 1)"):
    return (HEADER.format(rule) + "".join(entries)).encode()


async def round_post(club, speak):
    await speak("fr")
    await club.staff("event create", format="feeder", name="Ligue", rounds=3)
    for name in ("Ana", "Ben", "Cy"):
        await club.say(name, "join")
    await club.staff("round next")
    return text(club.posts()[-1])


async def test_a_sound_one_is_used(club, install, speak):
    install("fr", po(BYE, f'msgid "{ROUND}"\nmsgstr "Ronde {{n}} sur {{all}}"\n'), "po")
    assert "Ronde 1 sur 3" in await round_post(club, speak)


@pytest.mark.parametrize(
    "broken",
    [
        "",
        " ",
        "Ronde {n}",
        "Ronde {numero} sur {all}",
        "Ronde {n} sur {all} {plus}",
        "Ronde {n sur {all}",
        "Ronde {n.real} sur {all}",
        "Ronde {n} sur {all} ⟦@1⟧",
        pytest.param("Ronde {n} sur {all}" + " et encore" * 500, id="endless"),
    ],
)
async def test_a_missing_or_broken_sentence_is_in_english_among_the_others(club, install, speak, broken):
    install("fr", po(BYE, f'msgid "{ROUND}"\nmsgstr "{broken}"\n'), "po")
    post = await round_post(club, speak)
    assert "Round 1 of 3" in post and "Exempt" in post


@pytest.mark.parametrize(
    ("data", "suffix"),
    [(po(BYE, "nonsense\n"), "po"), (po(BYE) + b"\xff", "po"), (po(BYE, rule="n >"), "po"), (b"junk", "mo")],
    ids=["syntax", "encoding", "plural rule", "compiled"],
)
async def test_a_file_that_cannot_be_read_is_named_in_the_log(club, install, speak, caplog, data, suffix):
    install("fr", data, suffix)
    assert "Round 1 of 3" in await round_post(club, speak)
    assert "The translations for fr cannot be read" in caplog.text


@pytest.mark.parametrize(
    ("rule", "many"), [("1 / (n - 2)", "{n} parties"), ("n", "{n} parties"), ("n > 1", "{x}")]
)
def test_a_plural_that_cannot_be_made_is_in_english(install, rule, many):
    entry = f'msgid "{{n}} game"\nmsgid_plural "{{n}} games"\nmsgstr[0] "{{n}} partie"\nmsgstr[1] "{many}"\n'
    install("fr", po(entry, rule=rule), "po")
    assert render(plural("{n} game", "{n} games", 2), languages.language("fr")) == "2 games"


def test_an_ordinal_without_a_translation_is_the_english_one(install):
    install("fr", po(BYE), "po")
    assert [render(ordinal(n), languages.language("fr")) for n in (1, 2, 3, 4)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
    ]


@pytest.mark.parametrize(
    ("forms", "said"), [(("{n} point", "{n} points"), "0 point"), (("", ""), "0 points")]
)
def test_a_plural_that_is_spelt_as_the_english_is_not_taken_for_a_missing_one(install, forms, said):
    entry = 'msgid "{{n}} point"\nmsgid_plural "{{n}} points"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\n'.format(
        *forms
    )
    install("fr", po(entry), "po")
    assert render(plural("{n} point", "{n} points", 0), languages.language("fr")) == said


def test_a_file_that_was_saved_on_windows_reads_the_same(install):
    install("fr", b"\xef\xbb\xbf" + po(BYE).replace(b"\n", b"\r\n"), "po")
    assert languages.language("fr").words.said("Bye") == "Exempt"


async def test_a_folder_that_is_no_locale_is_left_out_and_named_in_the_log(club, install, caplog):
    install("italiano", po(BYE), "po")
    assert "Cannot read" in text(
        await club.staff("event create", format="feeder", name="A", first_date="firday")
    )
    assert "italiano is left out" in caplog.text


@pytest.mark.parametrize(("code", "words"), [("it", 'tomorrow = ["domani"'), ("nl", 'tomorrow = "domani"')])
async def test_broken_words_for_times_leave_the_days_and_months(club, install, caplog, code, words):
    install(code, po(BYE), "po")
    (catalogues.folder_of(code) / "times.toml").write_text(words)
    await club.create(first_date={"it": "venerdì 19:00", "nl": "vrijdag 19:00"}[code])
    assert (await club.event()).next_at == FIRST and "times.toml cannot be read" in caplog.text
