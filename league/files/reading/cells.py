"""Names and ratings as people and spreadsheets write them, for every reader."""

import re
import unicodedata

from engine.errors import Refusal
from engine.limits import MAX_NAME, MAX_RATING
from engine.messages import Text, say
from engine.text import clean, folded
from league.files.reading.rows import excerpt

UNRATED = r"unrated|unr\.?|nr|none|null|nan|#?n/?a|tbd|unknown|no rating|[-–—?]+"
FORMULA_STARTS = ("=", "+", "-", "@")
"""A spreadsheet would run text that starts so, unless an apostrophe guards it."""
_GUARD = re.compile(rf"""^'(?=[{re.escape("".join(FORMULA_STARTS))}]|\d+$)|^="(\d+)"$""")


def unguarded(cell: str) -> str:
    """Without the marks that keep a cell as text in a spreadsheet."""
    return clean(_GUARD.sub(r"\1", cell))


def identity(name: str) -> str:
    """What two spellings of one name have in common. It covers all that an event takes for namesakes."""
    return folded(unicodedata.normalize("NFKC", name))


def shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1].rstrip()}…"


def check_name(name: str) -> None:
    if re.fullmatch(r"#(NAME\?|REF!|VALUE!|N/A|ERROR!|DIV/0!)", name):
        raise Refusal("the spreadsheet replaced the name by {x}. Type it again, after an apostrophe.", x=name)


def read_rating(cell: str, remarks: list[Text]) -> int | None:
    if not cell or re.fullmatch(UNRATED, cell, re.I):
        return None
    # Scientific notation, if it keeps every digit.
    if re.fullmatch(r"\d[.,](\d{2,15}E\+?0?2|\d{3,15}E\+?0?3)", cell, re.I):
        cell = f"{float(cell.replace(',', '.')):g}"
    # A question mark or a P marks a provisional rating.
    found = re.fullmatch(r"\+?([1-9][,.' ’]\d{3}|\d{1,6})(?:[.,](\d{1,15}))?(?:[?*]|[Pp]\d*)?", cell)
    if found:
        whole, fraction = int(re.sub(r"\D", "", found[1])), float(f"0.{found[2] or 0}")
        rating = whole + (fraction >= 0.5)
        # Rounding a small scale, such as 3.5 to 4.4, would lose the order.
        if rating <= MAX_RATING and (whole >= 100 or not fraction):
            if fraction:
                remarks.append(say("the rating was rounded."))
            if "." in found[1]:
                remarks.append(say("the full stop in the rating was read as a thousands mark."))
            return rating
    typed, n = excerpt(cell), MAX_RATING
    raise Refusal("the rating {cell} is not a whole number from 0 to {n}. Mend or empty it.", cell=typed, n=n)
