from itertools import combinations

import pytest

from engine.messages import render, who
from pictures import double_bracket, double_parts, from_views, phone
from pictures.alt_text import alt_text
from pictures.drawing import print_event
from pictures.specs import with_names
from tests.pictures.doubles import RULES, double_tree, played
from tests.pictures.poppler import needs_poppler, pdf_text

SIZES = [*range(2, 35), 47, 64, 100, 1_000]
NAMES = {n: f"P{n}x" for n in range(1, 1_001)}


def pictures(tree, me=None):
    return [double_bracket.picture("Cup", "", tree, part, me) for part in double_parts.parts(tree)]


def cards(*shown):
    return [card for picture in shown for band in picture.bands for card in band.cards]


def names(card):
    return tuple(seat.name for seat in card.seats)


def token(player):
    return render(who(player))


def marked(*shown):
    return [card for card in cards(*shown) if any(seat.marked for seat in card.seats)]


@pytest.mark.parametrize("players", SIZES)
def test_the_parts_hold_every_match_with_its_score_and_no_bye(players):
    group = played(players)
    shown = {card.label: card for card in cards(*pictures(RULES.diagram(group)))}
    assert len(shown) == 2 * players - 1
    assert sorted(
        (names(card), tuple(int(seat.score) for seat in card.seats)) for card in shown.values()
    ) == sorted((tuple(map(token, match.seats)), match.result.scores) for match in group.matches)


@pytest.mark.parametrize("players", SIZES[:-1])
def test_cards_keep_apart_and_each_line_leads_to_the_winners_next_match(players):
    for picture in pictures(double_tree(players)):
        rows = sum(max(card.row for card in band.cards) + 1 for band in picture.bands)
        assert rows <= phone.DOUBLE_ROWS - (len(picture.bands) > 2)
        for band in picture.bands:
            assert len(band.headings) <= phone.BRACKET_ROUNDS
            assert all(
                a.column != b.column or abs(a.row - b.row) >= 1 for a, b in combinations(band.cards, 2)
            )
            at = {(card.column, card.row): card for card in band.cards}
            for card in (card for card in band.cards if card.column + 1 < len(band.headings)):
                (winner,) = (seat.name for seat in card.seats if seat.won)
                assert winner in names(at[card.column + 1, card.onward])


def test_eight_players_have_one_picture_and_a_reset_only_once_it_is_needed():
    (before,), (after,) = (pictures(double_tree(8, rounds)) for rounds in (5, 6))
    assert {band.title: band.headings for band in before.bands} == {
        "Winners' side": ("Quarter-finals", "Semi-finals", "Winners' final"),
        "Losers' side": ("Top 8", "Quarter-finals", "Semi-final"),
        "Finals": ("Losers' final", "Grand final"),
    }
    assert after.bands[-1].headings == ("Losers' final", "Grand final", "Reset")


def test_a_heading_agrees_with_the_names_of_its_matches():
    for band in (band for picture in pictures(double_tree(64, 0)) for band in picture.bands):
        assert all(band.headings[c.column].lower().removesuffix("s") in c.label.lower() for c in band.cards)


@pytest.mark.parametrize("players", [5, 8])
def test_an_empty_seat_names_the_match_whose_loser_comes_to_it(players):
    (before,), (after,) = pictures(double_tree(players, 0)), pictures(double_tree(players))
    final = {card.label.lower().removeprefix("winners' "): card for card in cards(after)}
    drops = [(card, n) for card in cards(before) for n, seat in enumerate(card.seats) if seat.drops]
    assert len(drops) == players - 1
    for card, n in drops:
        named = final[card.seats[n].hint.lower().removeprefix("winners' ")]
        assert [seat.name for seat in named.seats if not seat.won] == [names(final[card.label.lower()])[n]]


@pytest.mark.parametrize("rounds", range(9))
def test_everybody_opens_at_their_latest_match_and_has_their_whole_path_marked(rounds):
    group = played(21, rounds)
    tree = RULES.diagram(group)
    for me in range(1, 22):
        shown, slots = pictures(tree, me), [slot for slot in RULES.bracket(group) if me in slot.seats]
        path = [str(slot.label) for slot in slots if None not in slot.seats]
        assert {card.label for card in marked(*shown)} == set(path)
        assert {seat.name for card in cards(*shown) for seat in card.seats if seat.marked} == {token(me)}
        opened = shown[double_parts.opening(double_parts.parts(tree), me)]
        assert path[-1] in {card.label for card in marked(opened)}


@pytest.mark.parametrize(("players", "without"), [(3, []), (8, []), (11, []), (16, []), (32, [1, 2, 3])])
def test_a_rounds_picture_has_all_its_matches_or_else_the_readers(players, without):
    for number in range(1, played(players).round + 1):
        group = played(players, number - 1)
        tree, games = RULES.diagram(group), [match for match in group.matches if match.round == number]
        public = from_views.round_bracket("Cup", "", tree, number)
        assert (public is None) == (number in without)
        for match in games:
            own = from_views.round_bracket("Cup", "", tree, number, match.seats[0])
            assert tuple(map(token, match.seats)) in map(names, marked(own))
            assert public is None or tuple(map(token, match.seats)) in map(names, cards(public))
        assert all(
            marked(from_views.round_bracket("Cup", "", tree, number, me)) for me in range(1, players + 1)
        )


def test_alt_text_begins_with_the_readers_matches_and_tells_a_double_forfeit():
    (picture,) = pictures(double_tree(4, 0), 3)
    assert alt_text(with_names(picture, NAMES)) == (
        "Double elimination: Cup. Winners' semi-final 2: P2x against P3x. Winners' semi-final 1: P1x against P4x."
    )
    (picture,) = pictures(double_tree(3, no_shows=1))
    assert alt_text(with_names(picture, NAMES)) == (
        "Double elimination: Cup. Grand final: P1x goes through. Winners' final: P1x goes through. "
        "Winners' semi-final 2: P2x and P3x both forfeited."
    )
    assert {seat.hint for card in cards(picture) for seat in card.seats if not seat.name} == {"Nobody"}


def test_paper_has_all_of_sixty_four_and_the_later_rounds_of_more():
    assert (
        len({card.label for card in cards(*from_views.printed_brackets("Cup", "", double_tree(64)))}) == 127
    )
    large = from_views.printed_brackets("Cup", "", double_tree(1_000))
    assert len(large) <= 12
    assert {band.title for picture in large for band in picture.bands} == {
        "Winners' side",
        "Losers' side",
        "Finals",
    }


@needs_poppler
def test_the_pdf_names_both_sides_and_every_player():
    sections = with_names(tuple(from_views.printed_brackets("Cup", "", double_tree(64))), NAMES)
    text = pdf_text(print_event("Cup", sections))
    assert all(words in text for words in ("Winners' side", "Losers' side", "Grand final", "Reset"))
    assert all(text.count(NAMES[player]) >= 2 for player in range(1, 65))
