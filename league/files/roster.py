"""A list of players from pasted text, CSV, TSV or xlsx. The content tells which."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.errors import Refusal
from engine.limits import MAX_ENTRANTS, MAX_NAME, MAX_RATING
from engine.messages import Text, joined, listed, say, sentences, some
from engine.text import clean
from league.files.decoding import check_size, decode
from league.files.roster_columns import HEADER_WITHIN, Header, find_header, weight
from league.files.roster_lines import MENTION, SKIPPED_TITLE, UNRATED, Entry, read_lines
from league.files.sheets import MAX_ROWS, Row, at_rows, excerpt, is_workbook, read_workbook, split_lines

_LONGEST_LINE = 20_000
_PROBLEMS_SHOWN = 5
_SPREADSHEET_DIGITS = 15
_TOTALS = re.compile(r"((grand )?totals?|average):?( +[\d.,E+]+)+", re.I)


@dataclass(frozen=True)
class Listed:
    name: str
    """A mention with no name beside it is called "User" and its id."""
    rating: int | None
    discord_id: int | None


@dataclass(frozen=True)
class Roster:
    players: tuple[Listed, ...]
    notes: tuple[Text, ...]
    """Harmless remarks for the preview."""


def read_roster(data: bytes) -> Roster:
    """Raises `Refusal`, naming the rows, if anything is wrong or ambiguous."""
    check_size(len(data))
    notes: list[Text] = []
    entries = _from_workbook(data, notes) if is_workbook(data) else _from_text(decode(data, notes), notes)
    if not entries:
        raise Refusal("There are no players in this list. Write one name on each line.")
    if len(entries) > MAX_ENTRANTS:
        raise Refusal("The list has {n:,} players; the limit is {most:,}.", n=len(entries), most=MAX_ENTRANTS)
    return Roster(_checked(entries, notes), tuple(notes))


def _from_workbook(data: bytes, notes: list[Text]) -> list[Entry]:
    sheets = read_workbook(data)
    titles = [title for title, rows in sheets.items() if find_header(rows)] or list(sheets)
    if not titles:
        return []
    if len(titles) > 1:
        doubt = say("The players could be on sheet {titles}.", titles=listed(map(excerpt, titles[:4]), "or"))
        raise Refusal(sentences(doubt, say("Hide the other sheets, or save the right one as CSV.")))
    if len(sheets) > 1:
        notes.append(say("Read the sheet {title}.", title=excerpt(titles[0])))
    rows = sheets[titles[0]]
    header = find_header(rows)
    if header is None:
        return read_lines(rows, notes, headed=False)
    _skip_title([row for row in rows if row.number < header.row.number], header, notes)
    return _from_table(header, [row for row in rows if row.number > header.row.number], notes)


def _from_text(text: str, notes: list[Text]) -> list[Entry]:
    if re.match(r'\s*(\{\s*"|\[\s*[{"]|<(!doctype|\?xml|html|table))', text, re.I):
        raise Refusal("This is JSON, HTML or XML, not a roster. Use a list of names, CSV or xlsx.")
    # Text copied from a chat may come in a code fence.
    lines = re.sub(r"(?m)^```\w* *$", "", text).rstrip().split("\n")
    if len(lines) > MAX_ROWS:
        raise Refusal("The file has more than the limit of {most:,} rows.", most=MAX_ROWS)
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            fault = say("Row {row} is longer than {most:,} characters.", row=number, most=_LONGEST_LINE)
            raise Refusal(sentences(fault, say("Write one player on each line.")))
    delimiters = "\t;,|"
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\t ]*', lines[0], re.I):
        delimiters, lines[0] = declared[1].replace('"', ","), ""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip(" \t;,")]
    found = [(header, each) for each in delimiters if (header := _text_header(filled, lines, each))]
    if not found:
        return read_lines(_whole_lines(filled), notes, headed=False)
    header, delimiter = max(found, key=lambda pair: (*weight(pair[0]), len(pair[0].row.cells)))
    start = header.row.number
    _skip_title(_whole_lines([pair for pair in filled if pair[0] < start]), header, notes)
    if len(header.row.cells) == 1 and delimiter not in lines[start - 1]:
        headed = not re.search(r"s\W*$|:$", header.row.cells[0], re.I)
        return read_lines(_whole_lines([pair for pair in filled if pair[0] > start]), notes, headed=headed)
    rows = list(split_lines(lines, delimiter, start - 1))[1:]
    width = max(len(header.row.cells), lines[start - 1].count(delimiter) + 1)
    if wide := [row.number for row in rows if len(row.cells) > width]:
        fault, mark = say("there are more cells than the header has columns."), repr(delimiter)
        advice = say("Put quotation marks round a cell that holds {x}, or add the missing heading.", x=mark)
        raise Refusal(at_rows(wide, sentences(fault, advice)))
    return _from_table(header, rows, notes)


def _text_header(filled: list[tuple[int, str]], lines: list[str], delimiter: str) -> Header | None:
    rows = []
    for number, _ in filled[:HEADER_WITHIN]:
        # Each line gets a fresh start, so that a stray quotation mark in a title hides nothing.
        with suppress(Refusal):
            row = next(split_lines(lines[number - 1 : number + 9], delimiter), None)
            if row and row.number == 1:
                rows.append(Row(number, row.cells))
    return find_header(rows)


def _whole_lines(filled: list[tuple[int, str]]) -> list[Row]:
    return [Row(number, tuple(map(clean, line.strip().split("\t")))) for number, line in filled]


def _skip_title(above: Sequence[Row], header: Header, notes: list[Text]) -> None:
    if not above:
        return
    if len(header.row.cells) == 1 and len(above) > 1 and above[-1].number == header.row.number - 1:
        fault = say("{name} could be a heading or a player.", name=excerpt(header.row.cells[0]))
        advice = say("Remove the title above it, or start the list with the heading “Name”.")
        raise Refusal(at_rows([header.row.number], sentences(fault, advice)))
    notes.append(at_rows((row.number for row in above), SKIPPED_TITLE))


def _from_table(header: Header, rows: Sequence[Row], notes: list[Text]) -> list[Entry]:
    names, rating, discord_id = header.name_columns(), header.rating_column(), header.id_column(rows)
    headings = header.row.cells
    used = [say("names from {column}", column=listed(excerpt(headings[at]) for at in names))] if names else []
    if rating is not None:
        used.append(say("ratings from {column}", column=excerpt(headings[rating])))
    if discord_id is not None:
        used.append(say("Discord ids from {column}", column=excerpt(headings[discord_id])))
    notes.append(say("Read {columns}.", columns=listed(used)))
    if others := [h for column, h in enumerate(headings) if h and column not in (*names, rating, discord_id)]:
        notes.append(say("Ignored {columns}.", columns=some(list(map(excerpt, others)), 5)))
    if len(rows) > 1 and _TOTALS.fullmatch(" ".join(rows[-1].cells).strip()):
        notes.append(say("Row {row}: skipped as a row of totals.", row=rows[-1].number))
        rows = rows[:-1]
    entries = []
    for row in rows:
        # A header comes again where two lists were joined, and a Markdown table has a rule under it.
        if row.cells == headings or all(re.fullmatch(r":?-{3,}:?|", cell) for cell in row.cells):
            continue
        name = " ".join(row.cell(column) for column in names).strip()
        entry = Entry(row.number, name, row.cell(rating), row.cell(discord_id))
        if not entry.discord_id and (mention := MENTION.search(name)):
            entry = Entry(row.number, MENTION.sub("", name), entry.rating, mention[0])
        entries.append(entry)
    return entries


def _checked(entries: Sequence[Entry], notes: list[Text]) -> tuple[Listed, ...]:
    problems: list[Text] = []
    remarks: dict[Text, list[int]] = defaultdict(list)
    players: list[tuple[int, Listed]] = []
    for entry in entries:
        said: list[Text] = []
        try:
            discord_id = _discord_id(_as_typed(entry.discord_id), said)
            name = _name(_as_typed(entry.name), discord_id, said)
            players.append((entry.row, Listed(name, _rating(_as_typed(entry.rating), said), discord_id)))
        except Refusal as problem:
            problems.append(at_rows([entry.row], problem.message))
        for remark in said:
            remarks[remark].append(entry.row)
    for rows, same in _sharing(players, lambda player: player.discord_id):
        fault = say("the Discord id {id} is listed more than once. Keep one.", id=str(same[0].discord_id))
        problems.append(at_rows(rows, fault))
    for rows, same in _sharing(players, lambda player: unicodedata.normalize("NFKC", player.name).casefold()):
        name = excerpt(same[0].name)
        if any(player.discord_id is None for player in same):
            problems.append(at_rows(rows, say("{name} is a duplicate. Remove or rename one.", name=name)))
        elif len(notes) < 10:
            notes.append(at_rows(rows, say("different Discord users share the name {name}.", name=name)))
    if problems:
        hidden = len(problems) - _PROBLEMS_SHOWN
        more = say("And {n:,} more to mend.", n=hidden) if hidden > 0 else ""
        raise Refusal(joined("\n", *problems[:_PROBLEMS_SHOWN], more))
    notes += [at_rows(rows, remark) for remark, rows in remarks.items()]
    return tuple(player for _, player in players)


def _sharing(
    players: Sequence[tuple[int, Listed]], key: Callable[[Listed], Hashable]
) -> list[tuple[list[int], list[Listed]]]:
    groups: dict[Hashable, tuple[list[int], list[Listed]]] = defaultdict(lambda: ([], []))
    for row, player in players:
        rows, same = groups[key(player)]
        rows.append(row)
        same.append(player)
    return [(rows, same) for value, (rows, same) in groups.items() if value is not None and len(same) > 1]


def _as_typed(cell: str) -> str:
    """Without the marks that keep a cell as text in a spreadsheet."""
    return clean(re.sub(r"""^'(?=[=+\-@]|\d+$)|^="(\d+)"$""", r"\1", cell))


def placeholder(discord_id: int) -> str:
    """The name of someone who was listed by their id alone."""
    return f"User {discord_id}"


def _name(name: str, discord_id: int | None, remarks: list[Text]) -> str:
    if not name.strip("\u200c\u200d "):
        if discord_id is None:
            raise Refusal("there is no name. Add one, or remove the row.")
        remarks.append(say("only a Discord id was given, so it stands in for the name."))
        return placeholder(discord_id)
    if re.fullmatch(r"#(NAME\?|REF!|VALUE!|N/A|ERROR!)", name):
        raise Refusal("the spreadsheet replaced the name by {x}. Type it again, after an apostrophe.", x=name)
    if len(name) > MAX_NAME:
        raise Refusal("{name} is longer than {n} characters. Shorten it.", name=excerpt(name), n=MAX_NAME)
    return name


def _rating(cell: str, remarks: list[Text]) -> int | None:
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


def _discord_id(cell: str, remarks: list[Text]) -> int | None:
    if not cell or re.fullmatch(UNRATED, cell, re.I):
        return None
    mention = MENTION.fullmatch(cell)
    bare = re.fullmatch(r"[0-9]{17,20}", cell)
    padded = bare and not int(cell[_SPREADSHEET_DIGITS:])
    if padded or re.fullmatch(r"\d[.,]?\d*E\+?\d+|\d{16,}[.,]0+", cell, re.I):
        fault = say("a spreadsheet seems to have rounded the Discord id to {id}.", id=cell[:24])
        advice = say("Enter it again in the form <@id>, or in a column formatted as text.")
        raise Refusal(sentences(fault, advice))
    if (mention or bare) and 0 < (number := int(mention[1] if mention else cell)) < 2**63:
        return number
    if re.search(r"\d{12}|<@", cell) or not re.search(r"[^\W\d]", cell):
        typed = excerpt(cell)
        raise Refusal("{cell} is not a Discord id, which has 17 to 19 digits. Mend or empty it.", cell=typed)
    remarks.append(say("a Discord username is not an id, so link the account later."))
    return None
