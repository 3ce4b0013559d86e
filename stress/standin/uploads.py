"""A stand-in that also serves the files which users upload."""

from aiohttp import web

from stress.standin import wire
from stress.standin.rest import Answer, Discord
from stress.standin.wire import User

_ATTACHMENT = 11


class DiscordWithFiles(Discord):
    def __init__(self) -> None:
        super().__init__()
        self._files: dict[str, bytes] = {}

    async def upload(self, user: User, name: str, content: bytes) -> Answer:
        """With `/event import`."""
        number = str(self.new_id())
        self._files[path := f"attachments/{number}"] = content
        url = f"{self.url}/api/v10/{path}"
        data = wire.command("event import", {"file": number})
        data["options"][0]["options"][0]["type"] = _ATTACHMENT
        file = {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        data["resolved"]["attachments"] = {number: file}
        return await self.interact(user, 2, data)

    async def _serve(self, request: web.Request) -> web.Response:
        content = self._files.pop(request.match_info["path"], None)
        return await super()._serve(request) if content is None else web.Response(body=content)
