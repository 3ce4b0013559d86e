"""A channel as plain text."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from cli.demo.reading import controls, texts
from cli.demo.simulation import Simulation
from engine.messages import say


def transcript(simulation: Simulation) -> Iterator[str]:
    """Each public message, as it stands after its edits."""
    backend = simulation.env.backend

    def time_of(stamp: re.Match[str]) -> str:
        moment = datetime.fromtimestamp(int(stamp[1]), UTC)
        return f"{simulation.language.date(moment.date(), 'short day')} {moment:%H:%M} UTC"

    def readable(text: str) -> str:
        text = re.sub(r"<@(\d+)>", lambda found: f"@{backend.get_user(int(found[1])).name}", text)
        text = re.sub(r"<t:(\d+):\w>", time_of, text)
        return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", text)

    for message in backend.messages[simulation.channel.id].values():
        if not message.is_ephemeral:
            parts = [message.content]
            for embed in message.embeds:
                parts += [f"== {embed.get('title', '')} ==", embed.get("description", "")]
            parts += [
                *texts(message.components),
                *[simulation.words(say("(picture)"))] * len(message.attachments),
            ]
            parts.append(
                " ".join(dict.fromkeys(f"[{each['label']}]" for each in controls(message.components)))
            )
            yield readable("\n".join(filter(None, parts)))
