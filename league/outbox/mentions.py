"""How many people one post can notify."""

from dataclasses import replace

from engine.limits import MAX_AT_A_MATCH
from storage import entrants, posts
from storage.posts import LIVE, PostRow
from storage.transaction import Tx

MENTIONS_PER_POST = 50
MENTIONS_PER_ROUND_POST = MAX_AT_A_MATCH
"""With its lead, as many as a message's 2,000 characters hold."""


async def within_limit(tx: Tx, post: PostRow, team_size: int) -> list[PostRow]:
    """As many copies as it takes to notify those who have an account."""
    # A post about one match has room for all its teams, and is never copied.
    whole = post.kind in ("round", "thread", *LIVE) or len(post.covers) == 1
    most = MENTIONS_PER_ROUND_POST if whole else MENTIONS_PER_POST
    if len(post.mentions) * team_size <= most:
        return [post]
    known = await entrants.identities(tx, post.guild_id, post.mentions)
    batches: list[list[int]] = []
    room = 0
    for entrant in post.mentions:
        if users := len(known[entrant][1]) if entrant in known else 0:
            if users > room:
                batches.append([])
                room = most
            batches[-1].append(entrant)
            room -= users
    batches = batches or [list(post.mentions[:most])]
    return [replace(post, mentions=tuple(batch), key=posts.new_key()) for batch in batches]
