"""The application's settings in Discord's developer portal."""

from collections.abc import Iterator

import discord

from bot.checkup.findings import Finding
from bot.environment import PORTAL
from bot.permissions import lacking

_MOST_UNVERIFIED, _NEARLY = 100, 75


def review(app: discord.AppInfo, *, verified: bool) -> list[Finding]:
    found = [*_bot(app), *_installation(app), *_growth(app, verified)]
    if not found:
        return [Finding("ok", "Portal: the settings are right, and only you can add the bot to a server.")]
    return [*found, Finding("note", f"Portal: those pages are at {PORTAL}/{app.id}")]


def _bot(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield Finding(
            "FAIL",
            "Portal: an Interactions Endpoint URL is set, so no command or button reaches the bot. "
            "Clear it under General Information.",
        )
    if app.bot_require_code_grant:
        yield Finding(
            "FAIL",
            "Portal: Requires OAuth2 Code Grant is on, so the invite link adds no bot. Switch it off under Bot.",
        )
    if app.bot_public:
        yield Finding(
            "note",
            "Portal: Public Bot is on, so anybody can add the bot to a server and store events with you. Unless you "
            "want that, set Install Link to None under Installation, then switch Public Bot off under Bot.",
        )
    flags = app.flags
    intents = {
        "Presence": flags.gateway_presence or flags.gateway_presence_limited,
        "Server Members": flags.gateway_guild_members or flags.gateway_guild_members_limited,
        "Message Content": flags.gateway_message_content or flags.gateway_message_content_limited,
    }
    if needless := ", ".join(name for name, on in intents.items() if on):
        yield Finding(
            "note", f"Portal: the bot uses no privileged intent. Under Bot, switch these off: {needless}."
        )


def _installation(app: discord.AppInfo) -> Iterator[Finding]:
    in_servers, for_users = app.guild_integration_config, app.user_integration_config
    if for_users and not in_servers:
        yield Finding(
            "FAIL", "Portal: Guild Install is off, so no server can add the bot. Tick it under Installation."
        )
    if for_users:
        yield Finding(
            "note", "Portal: User Install is on, and gives a user no commands. Untick it under Installation."
        )
    defaults = (in_servers and in_servers.oauth2_install_params) or app.install_params
    if not defaults or app.custom_install_url:
        return
    if "bot" not in defaults.scopes:
        yield Finding(
            "note",
            "Portal: the Default Install Settings lack the scope bot, so Discord's Add App button gives a server "
            "commands that cannot post. Under Installation, add the scope, or set Install Link to None.",
        )
    elif not defaults.permissions.administrator and (missing := lacking(defaults.permissions)):
        yield Finding(
            "note", f"Portal: the Default Install Settings lack {missing}. Add that under Installation."
        )


def _growth(app: discord.AppInfo, verified: bool) -> Iterator[Finding]:
    count = app.approximate_guild_count
    if not verified and count >= _NEARLY:
        yield Finding(
            "note",
            f"Portal: the bot is in about {count} servers, and an unverified bot stops at {_MOST_UNVERIFIED}. "
            "Apply under App Verification.",
        )
