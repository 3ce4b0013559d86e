"""A roster without a header: one player a line, as people paste it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.messages import Text, say, sentences
from engine.questions import SignUpQuestion
from league.files.reading.cells import UNRATED
from league.files.reading.rows import Row, at_rows, excerpt
from league.files.reading.tables import is_remark, skipped_title

MENTION = re.compile(r"<@!?([0-9]{1,20})>")

_LONGEST = 400
_MARKER = re.compile(
    r"#?\d{1,5}(?:[.):]+ | [-–] |[.)](?=[^\d\s]))|#\d{1,5} |[-*+–—>] (?:\[[ xX]?\] )?|[•·◦▪●‣] ?"
)
_ID = re.compile(r"'?\d{15,}|\d[.,]?\d*E\+?\d\d", re.I)
_NUMBER = rf"-?\d[\d.,]*\??|{UNRATED}"
_MARKED_RATING = re.compile(
    rf"(.+?) ?(?:[(\[](?:(?:elo|rating):? )?({_NUMBER})[)\]]|(?:[,;|]|: | [-–—=] ) ?({_NUMBER}))", re.I
)
_BARE_RATING = re.compile(r"(.+) ([1-9]\d{2,3})")
_QUOTED = re.compile(r'["“]((?:[^"“”]|"")*)["”]')
_SEPARATORS = " ,;|"


@dataclass(frozen=True)
class Entry:
    """What a row says of a player, not yet checked."""

    row: int
    name: str
    rating: str = ""
    discord_id: str = ""
    marked: bool = False
    """It had a number or a bullet."""
    quoted: bool = False
    team: str = ""
    captain: bool = False
    answers: tuple[tuple[SignUpQuestion, str], ...] = ()

    @property
    def bare(self) -> bool:
        """Nothing shows that it is a player and not a remark."""
        return not (self.marked or self.rating or self.discord_id or self.quoted)


def read_lines(rows: Sequence[Row], notes: list[Text], *, headed: bool) -> list[Entry]:
    """If `headed`, a heading above said that these are names: none is a title, or ends in a bare rating."""
    for row in rows:
        if sum(map(len, row.cells)) > _LONGEST and len(rows) > 1:
            raise Refusal("Row {n} is too long to be a player. Write one player on each line.", n=row.number)
    if len(rows) == 1 and not headed:
        rows = _spread(rows[0], notes)
    entries = [entry for row in rows for entry in _entries(row)]
    if headed:
        return entries
    entries = _with_bare_ratings(_without_title(entries, notes), notes)
    if long := [entry for entry in entries if entry.bare and len(entry.name) > MAX_NAME]:
        fault = say("{x} is longer than {n} characters.", x=excerpt(long[0].name), n=MAX_NAME)
        advice = say("If it is a player, start the list with the heading “Name”; if not, remove it.")
        raise Refusal(at_rows((entry.row for entry in long), sentences(fault, advice)))
    return entries


def _spread(row: Row, notes: list[Text]) -> list[Row]:
    """Everyone on one line, as in a slash command's option."""
    line = ";".join(row.cells)
    if re.fullmatch(r"(?:@[^@,;]+ )+@[^@,;]+", line):
        line = line[1:].replace(" @", ";")
    parts: list[str] = []
    for part in line.split(";" if ";" in line else ","):
        if len(part := part.strip()) > _LONGEST and MENTION.sub("", part).strip():
            raise Refusal("Row {n} is too long to be a player. Write one player on each line.", n=row.number)
        if parts and len(parts[-1]) < _LONGEST and (re.fullmatch(_NUMBER, part) or _ID.fullmatch(part)):
            parts[-1] += f", {part}"
        elif part:
            parts.append(part)
    if len(parts) < 2 or line.startswith('"') or (len(parts) == 2 and MENTION.fullmatch(parts[1])):
        return [row]
    notes.append(say("Row {row} was read as a list of {n} players.", row=row.number, n=len(parts)))
    return [Row(row.number, (part,)) for part in parts]


def _entries(row: Row) -> list[Entry]:
    cells = [cell for cell in row.cells if cell]
    marked = len(cells) > 1 and bool(re.fullmatch(r"#?\d{1,5}[.)]?|[-•*]", cells[0]))
    line = "|".join(cells[marked:])
    if len(cells) == 1 and (marker := _MARKER.match(line) or re.match(r"\d{1,5}[,;|] ?(?=\D)", line)):
        line, marked = line[marker.end() :], True
    if not line.strip(_SEPARATORS + "-=_*`~") or re.fullmatch(r"\d+\.", line):
        return []
    ids = [found[0] for found in MENTION.finditer(line)]
    if ids:
        line = " ".join(MENTION.sub("", line).replace("()", "").split()).strip(_SEPARATORS + "-–:")
        if not line.strip(_SEPARATORS):
            return [Entry(row.number, "", "", mention, marked) for mention in ids]
        if alone := re.fullmatch(r"[(\[]?(\d{1,5})[)\]]?", line):
            return [Entry(row.number, "", alone[1], mention, marked) for mention in ids]
    elif found := re.search(rf'(?:^|[ ,;|])"?({_ID.pattern})"?(?=$|[ ,;|])', line, re.I):
        ids, line = [found[1]], line[: found.start()] + line[found.end() :]
    if len(ids) > 1:
        raise Refusal("Row {row} mentions several people. Write one player on each line.", row=row.number)
    name, rating = re.sub(r'([,;])"(\d*)"', r"\1\2", line).strip(_SEPARATORS), ""
    if found := _MARKED_RATING.fullmatch(name):
        name, rating = found[1].strip(_SEPARATORS), found[2] or found[3]
    if quoted := _QUOTED.fullmatch(name):
        name = quoted[1].replace('""', '"')
    elif (len(cells) > 1 and "|" in name) or re.search(r';|,.*,|,\S|, \d|",|\S@\S+\.\w', name):
        fault = say("cannot tell which part of {line} is the name.", line=excerpt(", ".join(cells)))
        advice = say("Add a header row such as “name,rating”, or put the name in quotation marks.")
        raise Refusal(at_rows([row.number], sentences(fault, advice)))
    return [Entry(row.number, name, rating, ids[0] if ids else "", marked, bool(quoted))]


def _is_title(line: str) -> bool:
    return bool(re.match(r"#+ |\*\*.*\*\*$|.*:$", line)) or is_remark(line)


def _without_title(entries: list[Entry], notes: list[Text]) -> list[Entry]:
    lead = next((index for index, entry in enumerate(entries) if not entry.bare), len(entries))
    rest = entries[lead:]
    if not (len(rest) > max(lead, 1) and all(entry.marked for entry in rest)):
        titles = [i for i, e in enumerate(entries[:lead][:3]) if _is_title(e.name)]
        lead = titles[-1] + 1 if titles else 0
    if lead:
        notes.append(skipped_title([Row(entry.row, (entry.name,)) for entry in entries[:lead]]))
        return entries[lead:]
    gaps = [index for index in range(1, len(entries)) if entries[index].row > entries[index - 1].row + 1]
    apart = gaps in ([1], [2]) and len(entries) > 2 * gaps[0] + 1
    if apart and all(" " in e.name and e.bare for e in entries[: gaps[0]]):
        name = excerpt(entries[0].name)
        fault = say("{x} could be a title or a player. Remove the title, or the blank line below it.", x=name)
        raise Refusal(at_rows([entries[0].row], fault))
    return entries


def _with_bare_ratings(entries: list[Entry], notes: list[Text]) -> list[Entry]:
    """In "Ana 1500" the number is a rating if most lines have one; in "Player 101" it tells names apart."""
    split = {
        index: replace(entry, name=found[1], rating=found[2])
        for index, entry in enumerate(entries)
        if not (entry.rating or entry.quoted) and (found := _BARE_RATING.fullmatch(entry.name))
    }
    if not split or len({entry.name for entry in split.values()}) == 1 < len(split):
        return entries
    if 2 * len(split) < len(entries):
        name, rating = split[min(split)].name, split[min(split)].rating
        fault = say("{rating} could be a rating or part of the name.", rating=rating)
        advice = say("Write {name} ({rating}), or put the name in quotation marks.", name=name, rating=rating)
        raise Refusal(at_rows((entry.row for entry in split.values()), sentences(fault, advice)))
    notes.append(say("The number after each name was read as a rating."))
    return [split.get(index, entry) for index, entry in enumerate(entries)]
