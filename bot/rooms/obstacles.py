"""What can stand in the reconciler's way, and how staff is told. Each has a key, by which it is told once."""

from bot.rooms.resource_apis import ResourceApi
from engine.messages import Text, listed, say, sentences
from league.rooms.records import Obstacle
from storage.resources import ResourceRow

Found = dict[str, Obstacle]

_SETTINGS = {"players": "player_role", "division": "division_roles", "champion": "champion_role"}
_HARMLESS = say("Rounds and results are not affected.")


def no_permission(family: ResourceApi) -> Found:
    text = say(
        "I cannot look after this event's {what} without {permissions}. "
        "Give my role that, under Roles in Server Settings, and I go on by myself.",
        what=family.called,
        permissions=listed(family.lacking),
    )
    return {f"permission for {family.kinds[0]}": Obstacle(sentences(text, _HARMLESS))}


def no_space(family: ResourceApi) -> Found:
    text = sentences(
        family.full,
        say("Delete some that you do not need. While one is missing, I try again every hour."),
        _HARMLESS,
    )
    return {f"space for {family.kinds[0]}": Obstacle(text, recurs=True)}


def refused(family: ResourceApi) -> Found:
    text = say(
        "Discord refused a change to this event's {what}. Check that nothing denies me {permissions}. "
        "While it is refused, I try again every hour.",
        what=family.called,
        permissions=listed(family.needs.values(), "or"),
    )
    return {f"refusal of {family.kinds[0]}": Obstacle(sentences(text, _HARMLESS), recurs=True)}


def role_has_permissions(row: ResourceRow, name: Text) -> Found:
    text = say(
        "The role “{name}” has been given permissions, in the server or a moderator's in a channel, "
        "so I no longer hand it out. Take them off, and I go on by myself.",
        name=name,
    )
    return {f"permissions of {row.id}": Obstacle(text)}


def role_out_of_reach(row: ResourceRow, name: Text) -> Found:
    text = say(
        "The role “{name}” is not below mine, so I cannot give, take or delete it. "
        "Move it down, under Roles in Server Settings, and I go on by myself.",
        name=name,
    )
    return {f"position of {row.id}": Obstacle(text)}


def role_deleted(row: ResourceRow, name: Text) -> Found:
    text = say(
        "The role “{name}” was deleted. For a new one, switch {setting} off and on with /event settings.",
        name=name,
        setting=_SETTINGS[row.kind],
    )
    return {f"deletion of {row.id}": Obstacle(text)}
