"""A channel as plain text."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from cli.demo.simulation import Simulation


def transcript(simulation: Simulation) -> Iterator[str]:
    """Each public message, as it stands after its edits."""
    backend = simulation.env.backend

    def readable(text: str) -> str:
        text = re.sub(r"<@(\d+)>", lambda found: f"@{backend.get_user(int(found[1])).name}", text)
        text = re.sub(
            r"<t:(\d+):\w>",
            lambda found: f"{datetime.fromtimestamp(int(found[1]), UTC):%a %d %b %H:%M} UTC",
            text,
        )
        return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", text)

    for message in backend.messages[simulation.channel.id].values():
        if not message.is_ephemeral:
            parts = [message.content]
            for embed in message.embeds:
                parts += [f"== {embed.get('title', '')} ==", embed.get("description", "")]
            parts += ["(picture)"] * len(message.attachments)
            parts.append(
                " ".join(f"[{button['label']}]" for row in message.components for button in row["components"])
            )
            yield readable("\n".join(filter(None, parts)))
