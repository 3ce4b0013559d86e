"""Where an event posts, and whom and where it tells as its staff."""

from engine.errors import Refusal
from engine.messages import Text, Value, channel, say, sentences
from league.actions.base import staff_action
from league.scope import Scope
from storage import resources
from storage.transaction import Tx


async def require_not_handed_out(tx: Tx, guild_id: int, *roles: int | None) -> None:
    """Or joining an event would be a way to become staff."""
    for role in filter(None, roles):
        if await resources.is_handed_out(tx, guild_id, role):
            raise Refusal(
                "I hand that role out to players, so it cannot be staff's or the judges'. Choose another."
            )


@staff_action
async def set_staff(
    scope: Scope, role_id: int | None, channel_id: int | None, judges: int | None = None
) -> Text:
    """Naming the event's own channel goes back to having no staff channel, and `judges` 0 to having no judge role."""
    event = scope.event
    if not role_id and not channel_id and judges is None:
        raise Refusal("Give a role, a channel, or the role of the judges.")
    await require_not_handed_out(scope.tx, event.guild_id, role_id, judges)
    if role_id:
        event.staff_role_id = role_id
        scope.log(say("The staff role is now {role}.", role=Value("role", role_id)))
    if judges:
        event.judge_role_id, event.settings = judges, event.settings | {"judge_calls": True}
        scope.reload_settings()
        scope.log(
            say("The judge role is now {role}, and players can call a judge.", role=Value("role", judges))
        )
    elif judges == 0:
        event.judge_role_id = None
        scope.log(say("There is no judge role now, so only staff judges."))
    if channel_id:
        event.staff_channel_id = None if channel_id == event.channel_id else channel_id
        scope.log(say("Notices for staff go to {channel} from now on.", channel=channel(channel_id)))
    return sentences(*scope.logged)


@staff_action
async def set_channel(
    scope: Scope,
    channel_id: int,
    parent_id: int | None,
    division: int | None,
    *,
    private_thread: bool = False,
) -> Text:
    """`parent_id` is the channel or forum above a thread."""
    scope.require_live()
    event, name = scope.event, say("Division {n}", n=division) if division else scope.event.name
    if division is None:
        if channel_id == event.channel_id:
            raise Refusal("{name} posts in {channel} already.", name=name, channel=channel(channel_id))
        event.channel_id, event.parent_id, event.private_thread = channel_id, parent_id, private_thread
    else:
        scope.stage.intake.require_divisions()
        if parent_id:
            raise Refusal(
                "A division needs an ordinary text channel. Only a whole event can live in a thread."
            )
        event.channels = tuple(sorted((dict(event.channels) | {division: channel_id}).items()))
    text = scope.log(say("{name} posts in {channel} from now on.", name=name, channel=channel(channel_id)))
    absent = division and event.stage and all(group.division != division for group in await scope.groups())
    return sentences(text, say("This season has no such division.") if absent else "")
