"""event.json: a whole event, in a form that does not depend on the database."""

from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
)
from pydantic_core import from_json

from engine import questions
from engine.errors import Invalid, Refusal
from engine.formats.ladder.limits import State
from engine.limits import (
    MAX_LABEL,
    MAX_LONG_ANSWER,
    MAX_NAME,
    MAX_QUESTIONS,
    MAX_RATING,
    MAX_REASON,
    MAX_ROUNDS,
    MOST_OFFERS,
)
from engine.model import Kind, Result, Status
from engine.points import read_points
from engine.text import clean, clean_lines
from league.files.reading.decoding import decode

VERSION = 5
LADDER, WITH_TEAMS, PLAIN = 4, 3, 2
"""An event is written in the lowest version that holds it, which more releases can read."""
MAX_ARCHIVE = 25 * 2**20
"""Of an upload. Zipped, it can hold more."""
MAX_MATCHES = 400_000
"""In an export. More would neither fit an upload nor a small server's memory."""


def _read_number(value: object) -> Any:
    try:
        return read_points(str(value))
    except Refusal as refusal:
        raise Invalid(refusal.message) from None


def _near(moment: Any) -> Any:
    if not 2000 <= moment.year <= 2200:
        raise Invalid("The year must be from 2000 to 2200.")
    return moment


Number = Annotated[
    Any, PlainValidator(_read_number), PlainSerializer(lambda n: n if isinstance(n, int) else float(n))
]
Count = Annotated[int, Field(ge=0, lt=2**63)]
Small = Annotated[int, Field(ge=0, le=100_000)]
RoundNumber = Annotated[int, Field(ge=0, le=10 * MAX_ROUNDS)]
Short = Annotated[str, Field(max_length=60), AfterValidator(clean)]
Sentence = Annotated[str, Field(max_length=3000)]
Moment = Annotated[AwareDatetime, AfterValidator(_near)]
Day = Annotated[date, AfterValidator(_near)]


_IF_SET = Field(exclude_if=lambda value: not value)


class Question(BaseModel):
    key: Small
    label: Annotated[str, AfterValidator(clean), Field(min_length=1, max_length=MAX_LABEL)]
    kind: questions.Kind
    required: bool
    seen_by: questions.Audience


class Answer(BaseModel):
    question: Small
    seen_by: questions.Audience
    text: Annotated[str, Field(max_length=MAX_LONG_ANSWER), AfterValidator(clean_lines)]


class Sanction(BaseModel):
    level: Literal["caution", "warning", "penalty"]
    reason: Annotated[str, Field(max_length=MAX_REASON), AfterValidator(clean)]
    at: Moment


class Player(BaseModel):
    id: Count
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(clean)]
    discord_id: Annotated[Count, PlainSerializer(str)] | None
    """As text, since many JSON readers round numbers this long."""
    rating: Annotated[int, Field(ge=0, le=MAX_RATING)] | None
    lot: Count
    status: Status
    joined: tuple[Small, RoundNumber]
    queued: Count
    away: tuple[tuple[Small, RoundNumber], ...]
    division: Small | None
    replaced_by: Count | None
    barred: Short = ""
    seed: Annotated[Small | None, Field(exclude_if=lambda seed: seed is None)] = None
    role: Annotated[Literal["", "team", "member"], _IF_SET] = ""
    team: Annotated[Count | None, Field(exclude_if=lambda team: team is None)] = None
    captain: Annotated[bool, _IF_SET] = False
    position: Annotated[Small, _IF_SET] = 0
    listed: Annotated[
        Annotated[int, Field(ge=0, le=MAX_RATING)] | None, Field(exclude_if=lambda n: n is None)
    ] = None
    """The server's rating by which they were seeded, or 0 if they had none."""
    paused: Annotated[bool, _IF_SET] = False
    applicant: Annotated[bool, _IF_SET] = False
    answers: Annotated[tuple[Answer, ...], _IF_SET] = ()
    sanctions: Annotated[tuple[Sanction, ...], _IF_SET] = ()


class Invitation(BaseModel):
    team: Count
    person: Count
    kind: Literal["asked", "invited", "stand-in"]
    regular: Count | None
    stage: Small
    round: RoundNumber
    accepted: bool


class Challenge(BaseModel):
    by: Count
    to: Count | None
    """None for a place in the queue."""
    state: State
    made_at: Moment
    ends_at: Moment


class Outcome(BaseModel):
    places: tuple[Annotated[int, Field(ge=0, le=8)], ...]
    scores: tuple[Number, ...]
    drawn: Annotated[Small, Field(exclude_if=lambda games: not games)] = 0

    @property
    def result(self) -> Result:
        return Result(self.places, self.scores, self.drawn)


class Worded(BaseModel):
    messages: tuple[Any, ...] = ()
    """Its names and sentences as data, in order."""


class Match(Worded):
    round: RoundNumber
    kind: Kind
    seats: Annotated[tuple[Count, ...], Field(min_length=1, max_length=8)]
    label: Short
    choosing: Small
    result: Outcome | None
    reports: tuple[tuple[Count, Outcome], ...]
    disputed_by: Count | None
    agreed_at: Moment | None
    extended_to: Moment | None
    reasons: tuple[Sentence, ...]
    key: Short = ""
    settled_at: Moment | None = None
    conceded: tuple[Count, ...] = ()
    excused: tuple[Count, ...] = ()
    walkover: bool = False
    set_aside: bool = False
    by_policy: Annotated[bool, _IF_SET] = False
    offers: (
        tuple[Count, Annotated[tuple[Moment, ...], Field(min_length=1, max_length=MOST_OFFERS)]] | None
    ) = None
    """Who has proposed which times."""
    boards: Annotated[tuple["Match", ...], _IF_SET] = ()
    """In order. Its first team has the first seat on the odd ones, and the second in a play-off, which comes last."""
    line_up: Annotated[tuple[Annotated[tuple[Count, ...], Field(min_length=1)], ...], _IF_SET] = ()
    """Without boards: each team, followed by those who played for it."""
    call: Annotated[tuple[Count, Moment] | None, _IF_SET] = None
    """Who has called a judge, and when."""


class Round(Worded):
    number: RoundNumber
    closed_at: Moment | None
    seed: Count
    report: tuple[Sentence, ...]
    listed_days: Annotated[Annotated[int, Field(ge=0, le=366)], _IF_SET] = 0


class Placement(BaseModel):
    player: Count
    adjustment: Number
    ended_as: Status
    placeless: bool | None = None
    """Missing before version 0.4."""
    penalties: Annotated[tuple[tuple[Short, Number], ...], _IF_SET] = ()


class Group(Worded):
    name: Short
    format: Short
    division: Small
    up: Small
    down: Small
    members: tuple[Placement, ...]
    rounds: tuple[Round, ...]
    matches: tuple[Match, ...]
    by_layout: bool = False


class Stage(Worded):
    name: Short
    rounds: RoundNumber
    round: RoundNumber
    finished: bool
    groups: Annotated[tuple[Group, ...], Field(min_length=1)]
    qualifiers: tuple[Count, ...] | None = None


class Archive(BaseModel):
    version: Literal[1, 2, 3, 4, 5]
    """Version 2 adds the fields that have a default, 3 those of teams, 4 ladders, and 5 questions and judges."""
    name: Short
    format: Short
    settings: dict[str, Any]
    seed: Annotated[Count, PlainSerializer(str)]
    status: Literal["live", "finished", "cancelled"]
    first_at: Moment | None
    next_at: Moment | None
    breaks: Annotated[tuple[tuple[Day, Day], ...], Field(max_length=50)]
    players: tuple[Player, ...]
    stages: tuple[Stage, ...]
    templates: tuple[Sentence, ...] = ()
    invitations: Annotated[tuple[Invitation, ...], _IF_SET] = ()
    challenges: Annotated[tuple[Challenge, ...], _IF_SET] = ()
    had_roles: Annotated[bool, _IF_SET] = False
    """It had a judge role or a required one. Roles belong to a server, so they are not kept."""
    questions: Annotated[tuple[Question, ...], _IF_SET, Field(max_length=MAX_QUESTIONS)] = ()


class Summary(NamedTuple):
    """What staff is shown before an import."""

    name: str
    status: str
    players: int
    matches: int
    results: int
    entrants: int
    """With the members of teams. `matches` counts all else that takes an id, such as boards and answers."""
    teams: bool
    had_roles: bool
    was_public: bool


def summary_of(saved: Archive) -> Summary:
    games = [game for stage in saved.stages for group in stage.groups for game in group.matches]
    rows = (
        len(games) + sum(len(game.boards) for game in games) + len(saved.invitations) + len(saved.challenges)
    )
    rows += sum(len(player.answers) + len(player.sanctions) for player in saved.players)
    players = sum(each.role != "member" for each in saved.players)
    results = sum(bool(game.result) for game in games)
    teams, public = (bool(saved.settings.get(name)) for name in ("team_size", "public"))
    return Summary(
        saved.name, saved.status, players, rows, results, len(saved.players), teams, saved.had_roles, public
    )


def is_archive(data: bytes) -> bool:
    return data[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_archive(data: bytes) -> Archive:
    """Raises `Refusal`, naming the first fault."""
    try:
        document = from_json(decode(data))
    except ValueError as error:
        raise Refusal(
            "This is not a whole JSON file: {why}. Export the event again.", why=str(error)
        ) from None
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise Refusal("This event is from a newer Roundkeeper (format {n}). Upgrade to import it.", n=version)
    try:
        saved = Archive.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = clean(".".join(map(str, fault["loc"])))[:100]
        why = clean(fault["msg"])[:200].rstrip(".")
        raise Refusal(
            "This is not a Roundkeeper event.json: at {place}, {why}.", place=place, why=why
        ) from None
    if saved.version < 2:
        _add_bracket_keys(saved)
    return saved


def _add_bracket_keys(saved: Archive) -> None:
    """Version 1 knew a place in a bracket by its English label."""
    brackets = [group for stage in saved.stages for group in stage.groups if group.format == "knockout"]
    for group in brackets:
        for match in group.matches:
            slot = {"Final": "1", "Third place": "2"}.get(match.label, match.label.rpartition(" ")[2])
            match.key = f"{match.round}.{slot}"
