"""A decklist as people paste it, counted without a list of the cards that exist."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences

FEWEST_IN_CRYPT = 12
FEWEST_IN_LIBRARY, MOST_IN_LIBRARY = 60, 90

_LONGEST_LINE = 200
_LONGEST_NAME = 50
_TYPE = (
    r"(?:master|trifle|(?:political )?action(?: modifier)?|modifier|political|all(?:y|ie)|equipment|retainer"
    r"|reaction|combat|event|power|conviction|combo)s?"
)
_TYPES = rf"{_TYPE}(?: ?[/&,] ?{_TYPE})*(?: cards)?"
_PART = re.compile(r"(crypt|vampires|library|sideboard|maybeboard)(?: cards)?\W*(?:x?\d.*)?", re.I)
_SUBHEADING = re.compile(rf"{_TYPES}\W*(?:x?\d.*)?|\d+ ?x? {_TYPES}\W*", re.I)
_MARKUP = re.compile(r"\[/?(?:[biu]|size|url|color|quote|code)\b[^\]]*\]|^[-=#*_>~`• ]+|\*\*|`", re.I)
_COMMENT = re.compile(r" (?:--|//|#).*")
_COUNT_FIRST = re.compile(r"(?:(\d{1,3}) ?(?:[×*] ?|x |(?<=\d)x)|[x×] ?(\d{1,3}) )(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?) (?:\(?[x×*] ?(\d{1,3})\)?|\(?(\d{1,3})[x×]\)?|\((\d{1,2})\))", re.I)
# The card 419 Operation has more digits than a count, and .44 Magnum is often typed without its stop.
_BARE_COUNT = re.compile(r"(?!44 magnum$)(\d{1,2})[,;:|]? ?(?<=\D)(?![-–] ?\d)(.+)", re.I)
_ABOUT_THE_DECK = re.compile(
    r"(?:deck(?: ?name)?|name|author|created by|description|comments?|notes?|total(?: cards)?) ?:|https?://",
    re.I,
)
_NO_CARD = re.compile(
    r"of (?!noble)|(?:cards?|vampires|players|rounds|vps?|gws?|copies)\b|(?:total)?[\W\d]*$", re.I
)
_SMALL_WORD = re.compile(r"[a-z]{1,4}|under|through|against|among|between|beyond|dell[ao]|antitribu|unnamed")
_LINK = re.compile(r"<?(?:https?://|www\.|[\w.-]+\.[a-z]{2,}/)\S+", re.I)
_MARK = say("Put a line “Crypt” above the crypt, and a line “Library” above the library.")
_NUMBER = say("Write each card on a line of its own, with its number, as in “4x Deflection”.")

Part = Literal["", "crypt", "library", "spare"]
_PARTS: dict[str, Part] = {"crypt": "crypt", "vampires": "crypt", "library": "library"}


class Card(NamedTuple):
    copies: int
    name: str
    """With whatever follows it on its line."""
    written: Literal["4x", "4", "(4)", "alone"]


class Deck(NamedTuple):
    crypt: list[Card]
    library: list[Card]
    marked: bool
    """Headings tell the two apart, and not just a blank line."""
    as_archived: bool = False
    """Each has its heading, and the crypt is first."""


@dataclass
class _Block:
    """The lines between two headings or blank lines."""

    part: Part
    headed: bool = False
    cards: list[Card] = field(default_factory=list)


def size(cards: list[Card]) -> int:
    return sum(card.copies for card in cards)


def is_link(text: str) -> bool:
    return _LINK.fullmatch(text) is not None


def check_deck(text: str, question: str) -> None:
    """Raises `Refusal`, which quotes none of it."""
    deck = read_deck(text)
    crypt, library = size(deck.crypt), size(deck.library)
    if crypt + library < FEWEST_IN_CRYPT and any(map(is_link, text.split())):
        raise Refusal(
            "“{question}” takes the list itself, since I cannot open a link. Export the deck as text, and give that.",
            question=question,
        )
    if not crypt + library:
        raise Refusal(sentences(say("I find no cards in “{question}”.", question=question), _NUMBER))
    if not (deck.marked or (crypt and library)):
        fault = say("I cannot tell the crypt from the library in “{question}”.", question=question)
        raise Refusal(sentences(fault, _MARK, _NUMBER))
    if faults := _size_faults(crypt, library):
        advice = _NUMBER if deck.marked and crypt and library else _MARK
        opening = say("“{question}” is not a legal deck as I read it.", question=question)
        raise Refusal(sentences(opening, *faults, say("If I have miscounted: {advice}", advice=advice)))


def _size_faults(crypt: int, library: int) -> list[Text]:
    faults: list[Text] = []
    if crypt < FEWEST_IN_CRYPT:
        faults.append(
            plural(
                "The crypt has {n} card, and needs {least} or more.",
                "The crypt has {n} cards, and needs {least} or more.",
                crypt,
                least=FEWEST_IN_CRYPT,
            )
        )
    if not FEWEST_IN_LIBRARY <= library <= MOST_IN_LIBRARY:
        faults.append(
            plural(
                "The library has {n} card, and needs {least} to {most}.",
                "The library has {n} cards, and needs {least} to {most}.",
                library,
                least=FEWEST_IN_LIBRARY,
                most=MOST_IN_LIBRARY,
            )
        )
    return faults


def read_deck(text: str) -> Deck:
    """Its white space has been collapsed."""
    blocks = _without_prose(_blocks(text))
    loose, crypt, library = (
        [block.cards for block in blocks if block.part == part] for part in ("", "crypt", "library")
    )
    if crypt and library:
        return Deck(_all(crypt), _all(library), True, blocks[-1].part != "crypt")
    if library:
        return Deck(_all(loose), _all(library), True)
    # Lackey has the library first, under no heading.
    if crypt and (not crypt[1:] or size(_all(loose)) > size(_all(crypt))):
        return Deck(_all(crypt), _all(loose), True)
    # JOL has the crypt first, and then a blank line.
    first, *others = crypt or loose or [[]]
    if not crypt and len(others) == 1 and size(first) >= FEWEST_IN_LIBRARY > size(others[0]):
        return Deck(others[0], first, False)
    return Deck(first, _all(others), False)


def _all(blocks: list[list[Card]]) -> list[Card]:
    return [card for block in blocks for card in block]


def _blocks(text: str) -> list[_Block]:
    blocks = [_Block("")]
    for typed in text.split("\n"):
        line, part = _MARKUP.sub("", typed[:_LONGEST_LINE]).strip(' ",;'), blocks[-1].part
        if not typed.strip(",;"):
            blocks.append(_Block(part, blocks[-1].headed and not blocks[-1].cards))
        elif heading := _PART.fullmatch(line):
            blocks.append(_Block(_PARTS.get(heading[1].lower(), "spare"), True))
        elif _SUBHEADING.fullmatch(line):
            blocks.append(_Block("spare" if part == "spare" else "library", True))
        elif not typed.startswith(("--", "//", "#")) and (card := _card(_COMMENT.sub("", line))):
            blocks[-1].cards.append(card)
    return blocks


def _card(line: str) -> Card | None:
    if _ABOUT_THE_DECK.match(line):
        return None
    if found := _COUNT_FIRST.fullmatch(line):
        return Card(int(found[1] or found[2]), found[3], "4x")
    counted = _BARE_COUNT.fullmatch(line)
    # In "2 Zebulon (5)" the last number is a capacity.
    if (found := _COUNT_LAST.fullmatch(line)) and not (counted and found[4]):
        return Card(int(found[2] or found[3] or found[4]), found[1], "(4)" if found[4] else "4x")
    if counted:
        return None if _NO_CARD.match(counted[2]) else Card(int(counted[1]), counted[2], "4")
    return Card(1, line, "alone") if _is_title(line) else None


def _is_title(line: str) -> bool:
    """Whether it is written as the name of a card is, and not as a sentence."""
    words = re.findall(r"(?<![^ ])[^\W\d_]+", line)
    small = [word for word in words if word.islower()]
    return (
        len(line) <= _LONGEST_NAME
        and not line.endswith((":", "?"))
        and not line[:1].islower()
        and any(map(str.isupper, line))
        and len(small) <= 3
        and all(map(_SMALL_WORD.fullmatch, small))
    )


def _without_prose(blocks: list[_Block]) -> list[_Block]:
    """How most of the list is written tells a card from a remark that happens to look like one."""
    cards = [card for block in blocks for card in block.cards]
    styles = Counter(card.written for card in cards if card.written != "alone")
    usual = max(styles, key=styles.__getitem__, default="4x")
    ones_numbered = any(card.copies == 1 and card.written != "alone" for card in cards)

    def counts(card: Card, block: _Block) -> bool:
        if card.written == "alone":
            return not ones_numbered and (block.headed or len(block.cards) > 2)
        return card.written in ("4x", usual) or (card.written == "4" and _is_title(card.name))

    kept = (_Block(each.part, each.headed, [c for c in each.cards if counts(c, each)]) for each in blocks)
    return [block for block in kept if block.cards and block.part != "spare"]
