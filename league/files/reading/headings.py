"""Which columns of a heading hold a player's name, rating and Discord id."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import listed, say, sentences
from league.files.reading.rows import Row, at_rows, excerpt

_NAME = "name|naam|nom|nombre|nome|имя|名前"
_PLAYER = "player|participant|entrant|competitor|spieler|speler|joueur|jugador|jogador|giocatore|игрок"
_RATING = "rating|elo|rtg|mmr|dwz|wertung|рейтинг"
_HANDLE = "user ?name|nick ?name|name|handle|(gamer ?)?tag|ign"
_NOT_A_PERSON = "team|club|deck|event|league|school|parent|file|city|first|last|opponent|character|army"

# For each role, patterns over a heading's lower-case words, the surest first.
_HEADINGS = {
    "first": ("(player )?(first|given|fore) ?names?|first|vorname|prenom",),
    "last": ("(player )?(last|family|sur) ?names?|last|nachname|apellidos?|cognome",),
    "id": (
        r"discord ?(user ?)?id",
        r".*\bdiscord (user )?id\b.*",
        "discord|mention|(user|member) ?id|snowflake",
        "id",
    ),
    "rating": (
        f"({_RATING})s?|(elo|player) ?rating",
        rf".*\b({_RATING})\b(?! (date|change|type|id)).*|irtg|nrtg",
    ),
    "name": (
        f"(({_PLAYER})( s)? ?|full ?|your )?({_NAME})s?",
        f"({_PLAYER})s?",
        "(display|nick|screen|in game) ?name|ign|handle|alias|gamer ?tag",
        rf"(?!.*\b({_NOT_A_PERSON}|discord|user)\b).*\bname\b.*|.*\bfirst and last name\b.*",
        "(discord )?(user ?name|name|tag|handle|nick|user)|member",
        "team( ?name)?",
        # A form's heading is its question.
        rf".*\bdiscord ({_HANDLE})\b.*|.*\b({_HANDLE}) (on|in) discord\b.*",
        rf".*\byour (\w+ )?({_HANDLE})\b(?<!team name)(?<!deck name)(?<!club name).*",
    ),
}
TEAM = (
    r"(your )?(team|squad|mannschaft|equipe|equipo)( s)?( ?name)?"
    r"|.*\b(your team( s)? name|name of your team)|(which|what) team\b.*"
)
CAPTAIN = r"(is )?(team )?captain"
EXPORTED = ("name", "rating", "discord_id", "status", "team", "captain")
ANSWER = "answer:"
"""Goes before a question in an export's heading, so that one called "Name" is not taken for the name."""
MOST_COLUMNS = 200
_SURE_NAMES = 2
_DATA = re.compile(r"[\d.,]{3,}|<@!?\d+>")
_ANSWER = re.compile(r"\d+[-./]\d+[-./]\d+[ T]\d+:\d\d.*|[^@ ]+@[^@ ]+\.\w+")


@dataclass(frozen=True)
class Header:
    row: Row
    found: dict[str, list[tuple[int, int]]]
    """By role: how unsure each candidate is, and its column."""

    def name_columns(self) -> tuple[int, ...]:
        """One column, those of the first and the last name, or none in a list of Discord ids."""
        first, last = self._column("first"), self._column("last")
        sure = "name" in self.found and min(self.found["name"])[0] < _SURE_NAMES
        if first is not None and last is not None and not sure:
            return first, last
        name = self._column("name")
        if name is None:
            return tuple(column for column in (first, last) if column is not None)
        if re.fullmatch(_NAME, words(self.row.cells[name])):
            # Beside "Surname" or "First name", a plain "Name" is the other half.
            if first is None and last is not None:
                return name, last
            if first is not None and last is None:
                return first, name
        return (name,)

    def first_and_last(self) -> tuple[int, ...]:
        """The columns of a name that comes in two, if there are any."""
        if not self.found.keys() & {"first", "last"}:
            return ()
        first, last = self._column("first"), self._column("last")
        if first is not None and last is not None:
            return first, last
        return columns if (columns := self.name_columns())[1:] else ()

    def beside_answers(self, answers: Collection[int]) -> "Header":
        """An answer may be private, so it is the name only for want of another, and else only what it plainly is."""
        if not answers:
            return self
        barred = {*answers, *self.columns_called(TEAM)}
        named = any(at not in barred for _, at in self.found.get("name", ()))

        def stays(role: str, doubt: int, at: int) -> bool:
            if role in ("name", "first", "last"):
                return not named or at not in barred
            return at not in answers or not doubt or role == "id"

        kept = {role: [each for each in found if stays(role, *each)] for role, found in self.found.items()}
        return Header(self.row, {role: found for role, found in kept.items() if found})

    def rating_column(self) -> int | None:
        return self._column("rating")

    def columns_called(self, pattern: str) -> list[int]:
        """For what only an event of teams reads, so that it has no say in which row is the heading."""
        return [at for at, heading in _not_answers(self.row) if re.fullmatch(pattern, heading)]

    def id_column(self, rows: Sequence[Row]) -> int | None:
        """A column called just "ID" counts only if it holds Discord ids."""
        column = self._column("id")
        if column is not None and words(self.row.cells[column]) in ("id", "member id", "user id"):
            long_numbers = (re.search(r"<@|\d{15}|\dE\+?1\d", row.cell(column), re.I) for row in rows)
            return column if any(long_numbers) else None
        return column

    def _column(self, role: str) -> int | None:
        if role not in self.found:
            return None
        surest = min(self.found[role])[0]
        columns = [column for doubt, column in self.found[role] if doubt == surest]
        if len(columns) > 1:
            headings = listed((excerpt(self.row.cells[column]) for column in columns[:4]), "or")
            wanted = {"id": "Discord ID", "rating": "Rating"}.get(role, "Name")
            # Not a message: only this spelling of the heading is understood.
            fault = say("the {name} column could be {headings}.", name=wanted, headings=headings)
            advice = say("Give the heading “{name}” to just one column.", name=wanted)
            raise Refusal(at_rows([self.row.number], sentences(fault, advice)))
        return columns[0]


def weigh(row: Row) -> int:
    return len(header.found) if (header := as_header(row)) else 0


def as_header(row: Row) -> Header | None:
    # An answer to a form may speak of names and ratings too; its time or address gives it away.
    if _ANSWER.fullmatch(row.cell(0)[:100]) or _ANSWER.fullmatch(row.cell(1)[:100]):
        return None
    found: dict[str, list[tuple[int, int]]] = {}
    for column, heading in _not_answers(row):
        if match := _role(heading):
            found.setdefault(match[0], []).append((match[1], column))
    if not found.keys() & {"name", "first", "last"}:
        return Header(row, found) if "id" in found and min(found["id"])[0] == 0 else None
    if len(found) == 1:
        # On its own, a word such as "Nick" or "Last" is more likely a player.
        if "name" not in found or any(_DATA.fullmatch(cell) for cell in row.cells):
            return None
        filled = [cell for cell in row.cells if cell]
        plain = re.fullmatch(r"(display|nick|user|team|discord) ?name", words(filled[0]))
        if len(filled) == 1 and min(found["name"])[0] >= _SURE_NAMES and not plain:
            return None
    return Header(row, found)


def answered_label(cell: str) -> str:
    """The question that an export's heading names, if it names one."""
    return cell[len(ANSWER) :].strip() if cell[: len(ANSWER)].lower() == ANSWER else ""


def _not_answers(row: Row) -> list[tuple[int, str]]:
    cells = enumerate(row.cells[:MOST_COLUMNS])
    return [(at, words(cell[:300])) for at, cell in cells if not answered_label(cell)]


def _role(heading: str) -> tuple[str, int] | None:
    for role, patterns in _HEADINGS.items():
        for doubt, pattern in enumerate(patterns):
            if re.fullmatch(pattern, heading):
                return role, doubt
    return None


def words(heading: str) -> str:
    letters = unicodedata.normalize("NFKC", heading).casefold().replace("é", "e")
    return " ".join(re.findall(r"[^\W_]+", letters))
