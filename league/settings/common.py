"""The settings that every format has."""

import re
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from engine.errors import Invalid
from engine.limits import MAX_DESCRIPTION, MAX_ENTRANTS, MAX_GAME, MAX_RATING, MAX_ROUNDS
from engine.scoring.base import Unreported
from engine.settings.base import Settings
from engine.teams.size import TeamSize
from engine.text import clean, clean_lines
from league.time.rhythm import Rhythm
from league.time.zones import find_zone

_WEEK = 7 * 24 * 60
_LINK = re.compile(
    r"https?://([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+(:[0-9]{1,4})?([/?#]\S*)?", re.I
)


class EventSettings(Settings):
    pace: Literal["dates", "results", "staff"] = Field(
        "dates", description="What opens a round: its date, the last result, or /round next"
    )
    rhythm: str = Field("weekly", description="weekly, daily, every 3 days, or weekdays such as mon, thu")
    time_zone: str = Field("UTC", description="The zone in which league dates keep their time of day")
    unreported: Unreported = Field("forfeit", description="What an unreported match becomes at the deadline")
    confirm_minutes: int = Field(
        24 * 60, ge=1, le=_WEEK, description="How long until silence confirms a report"
    )
    review_minutes: int = Field(
        3, ge=0, le=_WEEK, description="The wait after the last result, at pace results"
    )
    round_minutes: int = Field(0, ge=0, le=24 * 60, description="A round timer, for evenings; 0 for none")
    show_up_minutes: int = Field(
        0, ge=0, le=24 * 60, description="Time to press I'm here before a match is forfeited; 0 for no limit"
    )
    cap: int = Field(0, ge=0, le=MAX_ENTRANTS, description="Most players, with a waiting list; 0 for no cap")
    team_size: str = Field("", description="Members in a team, such as 5, or 5-7 with substitutes")
    captain_reports: bool = Field(False, description="Only the captain reports and answers for a team")
    lock_rosters: bool = Field(False, description="Once a team plays, only staff can change its roster")
    stand_ins: bool = Field(True, description="A captain can bring in a stand-in for one round")
    game: Annotated[str, Field(max_length=MAX_GAME), AfterValidator(clean)] = Field(
        "", description="Events with the same game feed one list of ratings"
    )
    seed_by: Literal["auto", "server", "typed"] = Field(
        "auto", description="Which ratings seed it: the server's, or those that are typed"
    )
    check_in: Literal["off", "event", "round"] = Field(
        "off", description="Check in before the event, or before each round"
    )
    check_in_minutes: int = Field(60, ge=1, le=_WEEK, description="How long check-in is open")
    drafts: bool = Field(False, description="Staff sees each draw, and publishes it")
    threads: bool = Field(False, description="A private thread for each match")
    reminders: bool = Field(True, description="Remind players who have something to do")
    # Events from before version 0.4 do not store this, and have it on. `loading.DEFAULTS` switches it off for the rest.
    results_feed: bool = Field(True, description="Keep a line in the channel for each result")
    prospects: bool = Field(True, description="Whether /me tells a player what they need, near the end")
    no_show_limit: int = Field(3, ge=0, le=20, description="No-shows that drop a player; 0 for never")
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION), AfterValidator(clean_lines)] = Field(
        "", description="A few lines about the event, for its card"
    )
    rules_link: str = Field(
        "", max_length=500, description="The address of its rules, for a button on the card"
    )
    min_rating: int = Field(0, ge=0, le=MAX_RATING, description="The lowest rating that can join; 0 for any")
    max_rating: int = Field(0, ge=0, le=MAX_RATING, description="The highest rating that can join; 0 for any")
    approval: bool = Field(False, description="Staff approves each sign-up")
    entries_close: str = Field("", description="Sign-up closes after this round, or at the start")
    judge_calls: bool = Field(False, description="Players can call a judge to their match")
    voice_rooms: bool = Field(False, description="A voice channel for each table or match")
    player_role: bool = Field(False, description="A role for those who are playing")
    division_roles: bool = Field(False, description="A role for each division")
    champion_role: bool = Field(False, description="A role for the champion")
    scheduled_event: bool = Field(False, description="Show the next date among the server's events")

    language: str = Field("en", max_length=12, description="The language of its posts, pictures and pages")
    public: bool = Field(False, description="Anybody with its link can follow it on the web")
    public_ratings: bool = Field(False, description="Its pages show the game's whole list of ratings")

    @field_validator("rhythm")
    @classmethod
    def _rhythm(cls, typed: str) -> str:
        return str(Rhythm.read(typed))

    @field_validator("team_size", mode="before")
    @classmethod
    def _team_size(cls, typed: object) -> str:
        return str(TeamSize.read(str(typed)) or "")

    @cached_property
    def teams(self) -> TeamSize | None:
        return TeamSize.read(self.team_size)

    @field_validator("game")
    @classmethod
    def _game(cls, typed: str) -> str:
        return "" if typed.lower() in ("no", "off") else typed

    @field_validator("time_zone")
    @classmethod
    def _zone(cls, typed: str) -> str:
        return find_zone(typed).key

    @field_validator("rules_link")
    @classmethod
    def _link(cls, typed: str) -> str:
        link = clean(typed).removeprefix("<").removesuffix(">")
        if link and not _LINK.fullmatch(link):
            raise Invalid("It must be a whole address that begins with https://, without spaces.")
        return link

    @field_validator("entries_close", mode="before")
    @classmethod
    def _entries_close(cls, typed: object) -> str:
        words = clean(str(typed)).lower()
        if words in ("", "never", "no", "off"):
            return ""
        found = re.fullmatch(r"(?:at )?(?:the )?start|(?:after )?(?:round |r)?([0-9]{1,3})", words)
        if not found or int(found[1] or 0) > MAX_ROUNDS:
            raise Invalid("Write the number of a round, start, or none.")
        return str(int(found[1] or 0) or "start")

    @property
    def last_entry_round(self) -> int | None:
        """0 if entries close at the start."""
        return int(self.entries_close.replace("start", "0")) if self.entries_close else None
