import pytest
from simcord.http.router import RequestContext

from tests.support.rooms import Server


@pytest.fixture
async def server(club, monkeypatch):
    """The club's server, where the bot has exactly the permissions of the link for rooms and roles."""
    require = RequestContext.require_guild_permissions

    def as_discord_does(context, guild_id, *names):
        # simcord wants Manage Events. For a bot's own scheduled events, Discord takes Create Events.
        require(context, guild_id, *(name.replace("manage_events", "create_events") for name in names))

    monkeypatch.setattr(RequestContext, "require_guild_permissions", as_discord_does)
    found = Server(club)
    await found.allow()
    return found
