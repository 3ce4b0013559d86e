import pytest

from engine.errors import Refusal
from engine.questions import SignUpQuestion, read_answer
from engine.vekn.decks import read_deck, size
from engine.vekn.names import as_one, first_and_last
from tests.support.decks import ARCHIVED, CRYPT, FORMS, MASTERS, OTHERS, lines, marked

DECK, NAME = SignUpQuestion(1, "Decklist", "vtes-deck"), SignUpQuestion(2, "Real name", "real-name")


@pytest.mark.parametrize("form", FORMS)
def test_a_deck_is_counted_alike_in_every_form(form):
    deck = read_deck(read_answer(DECK, FORMS[form].replace("\n", "\r\n")))
    assert (size(deck.crypt), size(deck.library)) == (12, 60)


def test_a_library_may_have_ninety_cards_and_a_crypt_any_number_more():
    assert read_answer(DECK, marked(crypt=[(40, "Anson")], library=[(90, "Deflection")]))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (ARCHIVED.replace("4x Anson", "3x Anson"), "The crypt has 11 cards, and needs 12 or more"),
        (ARCHIVED.replace("40x Govern", "39x Govern"), "The library has 59 cards, and needs 60 to 90"),
        (ARCHIVED.replace("40x Govern", "71x Govern"), "The library has 91 cards"),
        (f"{marked()}\n\n{marked()}", "The library has 120 cards"),
        ("Crypt (12 cards)\nLibrary (90 cards)", "no cards"),
        (f"Master\n{lines(MASTERS)}\n\n{lines(OTHERS)}", "The crypt has 0 cards.*a line “Crypt”"),
        (lines([*CRYPT, *MASTERS, *OTHERS]), "cannot tell the crypt from the library.*a line “Crypt”"),
        (f"{lines(CRYPT[:1])}\n\n{lines([*CRYPT[1:], *OTHERS])}", "crypt has 4 cards.*a line “Crypt”"),
        ("https://decks.example/Anson", "cannot open a link"),
        ("My Anson deck:\ndecks.example/12", "cannot open a link"),
    ],
)
def test_a_refusal_says_what_to_mend_and_quotes_nothing(typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_answer(DECK, typed)
    assert not any(name in str(refused.value) for _, name in (*CRYPT, *MASTERS, *OTHERS))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("Ana  van der Berg", ("Ana", "van der Berg")),
        ("García López, José Luis", ("José Luis", "García López")),
        ("John Smith, Jr.", ("John", "Smith, Jr.")),
        ("Sukarno", ("Sukarno", "")),
        ("山田", ("山田", "")),
    ],
)
def test_a_real_name_gives_a_first_and_a_last_name(typed, parts):
    assert first_and_last(read_answer(NAME, typed)) == parts


@pytest.mark.parametrize(
    "parts", [("Mary Ann", "Lee"), ("Bo", "de Wit"), ("Al", "Roe, Jr."), ("Al", "Roe, MD")]
)
def test_two_cells_stay_apart(parts):
    assert first_and_last(as_one(*parts)) == parts


def test_an_id_is_no_real_name():
    with pytest.raises(Refusal, match="takes a name in letters"):
        read_answer(NAME, "1000001")
