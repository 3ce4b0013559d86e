"""A channel as plain text."""

import re
from collections.abc import Iterator
from time import gmtime, strftime

from cli.demo.reading import controls, texts
from cli.demo.simulation import Simulation

_TIME = "%a %d %b %H:%M UTC"


def transcript(simulation: Simulation) -> Iterator[str]:
    """Each public message, as it stands after its edits."""
    backend = simulation.env.backend

    def readable(text: str) -> str:
        text = re.sub(r"<@(\d+)>", lambda found: f"@{backend.get_user(int(found[1])).name}", text)
        text = re.sub(r"<t:(\d+):\w>", lambda found: strftime(_TIME, gmtime(int(found[1]))), text)
        return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", text)

    for message in backend.messages[simulation.channel.id].values():
        if not message.is_ephemeral:
            parts = [message.content]
            for embed in message.embeds:
                parts += [f"== {embed.get('title', '')} ==", embed.get("description", "")]
            parts += [*texts(message.components), *["(picture)"] * len(message.attachments)]
            parts.append(
                " ".join(dict.fromkeys(f"[{each['label']}]" for each in controls(message.components)))
            )
            yield readable("\n".join(filter(None, parts)))
