"""Getting an event's posts out again after a channel, a post or a role was lost."""

from engine.errors import Refusal
from engine.messages import Text, channel, plural, say, sentences
from league.access.actors import Member, System
from league.actions.base import action
from league.director.rounds import opening
from league.outbox.claims import while_same
from league.scope import Scope
from league.service import Request, Service
from storage import events, matches, posts
from storage.events import EVENTS, EventRow
from storage.posts import POSTS, PostKind, PostRow


async def report_deletion(service: Service, guild_id: int, deleted: int, usable: list[int]) -> None:
    """Tell the staff of each live event that used a deleted channel or role."""
    if not usable:
        return
    async with service.database.read() as tx:
        hit = [event.id for event in await events.of_server(tx, guild_id) if _loss(event, deleted)]
    for event_id in hit:
        async with Request(service, System(guild_id), event_id).write() as scope:
            # Staff may have mended it meanwhile.
            if (loss := _loss(event := scope.event, deleted)) is None:
                continue
            if deleted == event.staff_channel_id:
                event.staff_channel_id = None
            home = event.channel_id in usable or (
                event.parent_id and deleted not in (event.channel_id, event.parent_id)
            )
            place = event.staff_channel_id or (event.channel_id if home else usable[0])
            kind, columns, text = loss
            scope.post(kind, scope.log(text), to=place, claim=while_same(EVENTS, event, *columns))


def _loss(event: EventRow, deleted: int) -> tuple[PostKind, list[str], Text] | None:
    """The notice that the event is due: its kind, the columns whose change ends it, and its words."""
    if event.status != "live":
        return None
    if deleted == event.staff_role_id:
        text = say(
            "The staff role was deleted, so only Manage Server is staff now. Name another with /event staff."
        )
        return "broken", ["staff_role_id"], text
    if deleted == event.required_role_id:
        text = say(
            "The role that it takes to join was deleted, so nobody can. Press Repair to let anybody join."
        )
        return "broken", ["required_role_id"], text
    if deleted == event.judge_role_id:
        text = say("The judge role was deleted, so only staff judges now. Name another with /event staff.")
        return "broken", ["judge_role_id"], text
    if deleted in (event.channel_id, event.parent_id, *dict(event.channels).values()):
        text = say("A channel of this event was deleted. Nothing is lost. Press Repair to carry on.")
        return "broken", ["channel_id", "channels"], text
    if deleted == event.staff_channel_id:
        text = say("The staff channel was deleted. Name another with /event staff.")
        return "staff", ["staff_channel_id"], text
    return None


@action
async def repair(scope: Scope, here: Member, roles: set[int], usable: set[int]) -> Text:
    """Send what is parked. What belongs in a channel that cannot be used comes to the user's channel."""
    scope.require_staff()
    tx, event = scope.tx, scope.event
    if event.staff_role_id and event.staff_role_id not in roles:
        event.staff_role_id = None
        scope.log(say("The deleted staff role is cleared; name a new one with /event staff."))
    if event.judge_role_id and event.judge_role_id not in roles:
        event.judge_role_id = None
        scope.log(say("The deleted judge role is cleared; name a new one with /event staff."))
    if event.required_role_id and event.required_role_id not in roles:
        event.required_role_id = None
        scope.log(say("No role is needed to join now; name one with /event sign-up."))
    if event.staff_channel_id and event.staff_channel_id not in usable:
        event.staff_channel_id = None
        scope.log(say("Notices for staff come with the rest now; name a new channel with /event staff."))
    moved = {group.id: group for group in await scope.groups() if scope.channel_for(group) not in usable}
    for division in (n for n, place in event.channels if place not in usable):
        scope.log(say("Division {n} now posts with the rest.", n=division))
    event.channels = tuple(each for each in event.channels if each[1] in usable)
    if event.channel_id not in usable:
        if here.channel_id == event.staff_channel_id:
            raise Refusal(
                "I cannot post in {channel}. Mend that, or use /event panel and Repair where the event is to go on.",
                channel=channel(event.channel_id),
            )
        event.channel_id, event.parent_id = here.channel_id, here.parent_id
        event.private_thread = here.in_private_thread
        scope.post("card")
        scope.log(say("The event now posts in {channel}.", channel=channel(here.channel_id)))
    reposted = [
        row
        for row in await matches.rounds_in(tx, event.id, "open")
        if row.group_id in moved and scope.has_rounds
    ]
    for row in reposted:
        own = await matches.of_round(tx, row.group_id, row.number)
        opening.post_round(scope, moved[row.group_id], row, own, set())
    parked = await posts.undelivered(tx, event.id)
    for post in parked:
        _requeue(post, usable, event.channel_id, {row.id for row in reposted})
    await POSTS.save(tx, *parked)
    if again := len(reposted) + sum(not post.problem for post in parked):
        scope.log(plural("I am sending {n} post again.", "I am sending {n} posts again.", again))
    elif parked and not scope.logged:
        scope.log(say("I have given up posts that nobody needs any more."))
    if not scope.logged:
        raise Refusal("Nothing needs repair.")
    return sentences(*scope.logged)


def _requeue(post: PostRow, usable: set[int], home: int, reposted: set[int]) -> None:
    lost_channel = post.channel_id not in usable
    replaced = post.kind == "card" or (post.kind == "round" and post.subject in reposted)
    if post.kind == "broken" or (lost_channel and (post.message_id or replaced)):
        post.problem, post.attempts = "retired", 0
        return
    if lost_channel or post.problem == "deleted":
        # A new key, or Discord could take the new message for a repeat of the old one.
        post.message_id, post.tried_at, post.key, post.digest = None, None, posts.new_key(), ""
        post.pinned = False
        post.channel_id = home if lost_channel else post.channel_id
    post.problem, post.detail, post.attempts, post.retry_at = "", "", 0, None
