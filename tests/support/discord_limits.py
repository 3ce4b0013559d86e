"""Discord's limits that simcord does not enforce."""

import re

import discord

from bot.rendering.markup import length
from cli.demo import reading


class _Watched(list):
    """Checks each request as it is made, while the bot's permissions are those of that moment."""

    def __init__(self, backend):
        super().__init__(backend.http_requests)
        self.backend, self.breaches = backend, []

    def append(self, request):
        super().append(request)
        self.breaches += [
            f"{request.method} {request.path}: {fault}" for fault in faults(request, self.backend)
        ]


def watch(env):
    env.backend.http_requests = _Watched(env.backend)
    return env.backend.http_requests.breaches


def faults(request, backend):
    body = request.json if isinstance(request.json, dict) else {}
    body = body.get("data") or body
    choices = body.get("choices", [])
    if len(choices) > 25 or any(
        not 0 < len(str(each[key])) <= 100 for each in choices for key in ("name", "value")
    ):
        yield "autocomplete past its limits"
    controls = reading.controls(body.get("components") or ())
    if any(each.get("min_values") == 0 and each.get("required", True) for each in controls):
        yield "a required menu that may be left empty"
    if len(str(body.get("nonce", ""))) > 25:
        yield "nonce too long"
    allowed = body.get("allowed_mentions", {})
    if len(allowed.get("users", ())) > 100 or allowed.get("parse"):
        yield "mentions not limited"
    if request.path.endswith("/threads") and not 0 < len(body["name"]) <= 100:
        yield "thread name past its limit"
    if len(body.get("attachments", ())) > 10 or any(
        len(each.get("description") or "") > 1024 for each in body.get("attachments", ())
    ):
        yield "attachments past their limits"
    if any(
        embed.get("description", "").endswith("…") and len(embed["description"]) > 4000
        for embed in body.get("embeds") or ()
    ):
        yield "text was cut to fit"
    if sum(map(length, reading.texts(body.get("components") or ()))) > 4000:
        yield "laid-out text past its limit"
    posted = re.fullmatch(r"/channels/(\d+)/messages(/\d+)?", request.path)
    channel = backend.channels.get(int(posted[1])) if posted and request.method != "GET" else None
    if channel and channel.guild_id:
        have = discord.Permissions(
            backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
        )
        if (body.get("embeds") and not have.embed_links) or (
            body.get("attachments") and not have.attach_files
        ):
            yield "sent without Embed Links or Attach Files"


def faults_at_the_end(env):
    oversized = [
        f"attachment too large: {a['filename']}"
        for c in env.backend.messages.values()
        for m in c.values()
        for a in m.attachments
        if a["size"] > 10 * 2**20
    ]
    silent = [each for each in env.backend.interactions.values() if not each.responded or each.loading]
    return [f"never answered: {each.command_name or each.type}" for each in silent] + oversized
