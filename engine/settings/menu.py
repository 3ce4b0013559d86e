"""Where each setting is found in the menus, and what it is called there."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.languages import language
from engine.messages import Text, say


class SettingGroup(NamedTuple):
    key: str
    """Buttons hold it."""
    title: Text
    labels: Mapping[str, Text]
    """Its settings by name, in the order in which they are shown."""


GROUPS = (
    SettingGroup(
        "timing",
        say("Dates and pace"),
        {
            "pace": say("Pace"),
            "rhythm": say("Rhythm"),
            "time_zone": say("Time zone"),
            "review_minutes": say("Minutes for review"),
            "round_minutes": say("Minutes for a round"),
            "break_dates": say("Break between seasons"),
            "season_days": say("Days in a season"),
            "match_hours": say("Hours for a match"),
        },
    ),
    SettingGroup(
        "shape",
        say("Rounds and stages"),
        {
            "rounds": say("Rounds"),
            "legs": say("Legs"),
            "league_size": say("League size"),
            "table_size": say("Table size"),
            "seasons": say("Seasons"),
            "groups": say("Groups"),
            "advance": say("Qualifiers from each group"),
            "cut": say("Cut"),
            "cut_format": say("Bracket after the cut"),
            "rounds_by_field": say("Rounds by the field"),
            "cut_by_field": say("Cut by the field"),
            "final": say("Final"),
            "third_place": say("Match for third place"),
            "final_reset": say("Grand final reset"),
        },
    ),
    SettingGroup(
        "players",
        say("Sign-up and absences"),
        {
            "cap": say("Cap"),
            "team_size": say("Team size"),
            "approval": say("Approval"),
            "min_rating": say("Lowest rating"),
            "max_rating": say("Highest rating"),
            "entries_close": say("Entries close"),
            "check_in": say("Check-in"),
            "check_in_minutes": say("Minutes to check in"),
            "show_up_minutes": say("Minutes to show up"),
            "no_show_limit": say("No-show limit"),
            "inactive_after": say("Inactive after"),
            "recent_rounds": say("Recent rounds"),
            "half_point_byes": say("Half-point byes"),
            "late_entry_byes": say("Late-entry byes"),
        },
    ),
    SettingGroup(
        "teams",
        say("Teams"),
        {
            "boards": say("Boards"),
            "level_match": say("Level match"),
            "captain_reports": say("Only the captain reports"),
            "lock_rosters": say("Lock the rosters"),
            "stand_ins": say("Stand-ins"),
        },
    ),
    SettingGroup(
        "ladder",
        say("Challenges and the queue"),
        {
            "challenge_hours": say("Hours to answer a challenge"),
            "queue_minutes": say("Minutes in the queue"),
            "daily_limit": say("Games a day between two"),
            "inactive_days": say("Days until inactive"),
        },
    ),
    SettingGroup("ratings", say("Ratings"), {"game": say("Game"), "seed_by": say("Seed by")}),
    SettingGroup(
        "pairing",
        say("Pairing and seating"),
        {
            "drafts": say("Drafts"),
            "sides": say("Sides"),
            "side_rule": say("Side rule"),
            "courts": say("Courts"),
            "system": say("Pairing system"),
            "alternate_limit": say("Limit to alternate colours"),
            "equalise_limit": say("Limit to equalise colours"),
            "three_running_limit": say("Limit against three running"),
            "pair_by": say("Seat by"),
            "exact_tables": say("Full tables only"),
            "seat_names": say("Seat names"),
            "order": say("Order of the seating rules"),
        },
    ),
    SettingGroup(
        "results",
        say("Reporting results"),
        {
            "best_of": say("Best of"),
            "final_best_of": say("Best of, in the final"),
            "score": say("Score"),
            "max_score": say("Highest score"),
            "forfeit_score": say("Score of a forfeit"),
            "start_score": say("Starting score"),
            "draws": say("Draws"),
            "withdrawals": say("Withdrawals"),
            "confirm_minutes": say("Minutes to confirm"),
            "unreported": say("Unreported matches"),
            "judge_calls": say("Calls for a judge"),
        },
    ),
    SettingGroup(
        "points",
        say("Points and tie-breaks"),
        {
            "win_points": say("Win points"),
            "draw_points": say("Draw points"),
            "loss_points": say("Loss points"),
            "place_points": say("Place points"),
            "target_score": say("Target score"),
            "uma": say("Uma"),
            "game_win_vp": say("VPs for a game win"),
            "table_points": say("Table points"),
            "tiebreaks": say("Tie-breaks"),
            "wins_break_ties": say("Wins break ties"),
            "win_rate_breaks_ties": say("Opponents' win rate breaks ties"),
            "percentage_floor": say("Floor of a win rate"),
            "void_drops": say("Void drops"),
        },
    ),
    SettingGroup(
        "posts",
        say("Name and messages"),
        {
            "name": say("Name"),
            "language": say("Language"),
            "description": say("Description"),
            "rules_link": say("Link to the rules"),
            "results_feed": say("Results feed"),
            "reminders": say("Reminders"),
            "threads": say("Match threads"),
            "prospects": say("Prospects"),
            "hide_standings": say("Hide the standings"),
        },
    ),
    SettingGroup(
        "rooms",
        say("Rooms and roles"),
        {
            "voice_rooms": say("Voice rooms"),
            "player_role": say("Role for players"),
            "division_roles": say("Roles for divisions"),
            "champion_role": say("Role for the champion"),
            "scheduled_event": say("Scheduled event"),
        },
    ),
    SettingGroup("web", say("Web page"), {"public": say("Public"), "public_ratings": say("Public ratings")}),
)

OTHER = SettingGroup("other", say("Other settings"), {})
"""For the settings of a format that is defined outside the registry."""

_MEANINGS: dict[str, dict[str, Text]] = {
    "pace": {
        "dates": say("Rounds open on fixed dates, and have deadlines."),
        "results": say("A round opens once all results of the last one are in."),
        "staff": say("Staff opens each round with /round next."),
    },
    "unreported": {
        "forfeit": say("All its players lose."),
        "draw": say("It counts as a draw."),
        "hold": say("It waits for staff."),
    },
    "check_in": {
        "off": say("Nobody has to check in."),
        "event": say("Once, before the start. Whoever misses it leaves the event."),
        "round": say("Before each round. Whoever misses it sits that round out."),
    },
    "seed_by": {
        "auto": say("The server's ratings, unless somebody in the field has a typed one."),
        "server": say("The server's ratings. Typed ones are kept, and not used."),
        "typed": say("Typed ratings, and the lot for those who have none."),
    },
    "cut_format": {
        "knockout": say("Whoever loses is out."),
        "double-elimination": say("Whoever loses twice is out."),
    },
    "level_match": {
        "board count": say("Wins on higher boards count for more. If that parts nothing, a play-off."),
        "play-off": say("The top boards play one more game, which needs a winner."),
    },
    "pair_by": {
        "variety": say("Players meet as many others as they can, whatever their points."),
        "points": say("Players sit with others on similar points, whom they have not met."),
    },
    "system": {
        "uschess": say("US Chess rules: a switch for colours stays within rating limits."),
        "sliding": say("The limit on a switch grows with a player's claim to a colour."),
        "distance": say("The fewest wrong colours, with no rating limits."),
        "fide": say("FIDE's Dutch system."),
    },
}


def group_of(name: str) -> SettingGroup:
    return next((group for group in GROUPS if name in group.labels), OTHER)


def meaning(name: str, choice: str) -> Text:
    """What choosing this does, where the setting's description leaves that open."""
    if name == "language":
        return language(choice).name
    return _MEANINGS.get(name, {}).get(choice, "")
